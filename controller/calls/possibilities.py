"""What a second look found, as things that happened or did not, each with its chance under the rules."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from controller.calls import tackling
from controller.calls.judge import PARTED_S
from controller.calls.play import CallRules
from vision.sightings import Answer, Brush, Contact, Face, Fall, Mystery, Retrospect

ODDS_OF = {Answer.NO: 0.0, Answer.UNSURE: 0.5, Answer.YES: 1.0}
SLIGHT = 0.001
BEGUN = 0.7
"""A tackle is dated from the first frame with this share of its greatest chance."""
SOONER_S = 0.13
"""A touch this long before that would be another tackle, at another spot."""
UNSEEN_FALL_S = 0.2
"""A slow fall may have begun this long before it showed, and so within the run-on."""
BLURRED_S = 0.25
"""A fast tackler may look unsteady for this long before a hit. If he still stood at it, he fell after."""


@dataclass(frozen=True, slots=True)
class Possibility:
    """A contact that would be a tackle, a fall, or something unseen."""

    what: Contact | Fall | Mystery
    chance: float
    why: str
    """What keeps it from being sure, in the referee's words."""

    @property
    def likely(self) -> bool:
        return self.chance > 0.5


def possibilities(
    seen: Retrospect, rules: CallRules, carriers: Collection[int], spent: Collection[int]
) -> list[Possibility]:
    """`spent` are tacklers who fell in an earlier run, and had not parted from the carrier since."""
    found = []
    for approach in seen.approaches:
        if not (
            approach[0].contact.player in spent and approach[0].time_s < seen.frames[0].time_s + PARTED_S
        ):
            found += _tackles(list(approach), rules)
    tackles = [one.what for one in found if one.likely and isinstance(one.what, Contact)]
    for one in seen.falls:
        carried = one.fall.player in carriers
        why = "the carrier may have fallen" if carried else "the tackler may have fallen in the collision"
        fall, chance = one.fall, one.chance
        for contact in tackles:
            late_s = fall.time_s - contact.time_s - rules.run_on_s
            if (carried or contact.player == fall.player) and 0 < late_s < UNSEEN_FALL_S:
                fall, chance = replace(fall, time_s=fall.time_s - late_s - 1e-3), chance / 2
            if (
                contact.player == fall.player
                and contact.upright
                and 0 < contact.time_s - fall.time_s < BLURRED_S
            ):
                fall = replace(fall, time_s=contact.time_s)
        found.append(Possibility(fall, chance, why))
    found += [Possibility(one, one.chance, one.why) for one in seen.mysteries]
    return sorted((one for one in found if one.chance > SLIGHT), key=lambda one: one.what.time_s)


def _tackles(brushes: list[Brush], rules: CallRules) -> list[Possibility]:
    """One error spoils every frame of an approach alike, so its chance is that of its likeliest frame."""
    if not brushes:
        return []
    chances = [brush.touched * brush.opponent * _counts(brush, rules) for brush in brushes]
    most = max(chances)
    first = next(k for k, chance in enumerate(chances) if chance >= BEGUN * most)
    brush, best = brushes[first], brushes[chances.index(most)]
    # A touch that began on a part that does not tackle is a tackle only from when it counts.
    counted = first == 0 or _counts(brushes[first - 1], rules) >= BEGUN * _counts(brush, rules)
    time_s, extent = (brush.met_s, brush.met) if counted else (brush.contact.time_s, brush.contact.carrier)
    told = brush if _counts(brush, rules) > BEGUN else best
    contact = replace(told.contact, time_s=time_s, carrier=extent, sure=True, opponent=Answer.YES)
    blocked = replace(contact, engaged=Answer.YES)
    if told.engaged > 0.5 and tackling.tackles(blocked, rules) is Answer.YES:
        contact = blocked
    sooner = [one for one in brushes[:first] if one.time_s < time_s - SOONER_S]
    return [*_tackles(sooner, rules), Possibility(contact, most, _why(best, rules))]


def _counts(brush: Brush, rules: CallRules) -> float:
    """The chance that an opponent's touch in this frame is a tackle."""
    face, total = replace(brush.contact.face, front_sure=True), 0.0
    turned = Face(face.length_mm - face.most_mm, face.length_mm - face.least_mm, face.length_mm)
    for engaged, its_chance in ((Answer.YES, brush.engaged), (Answer.NO, 1 - brush.engaged)):
        for side, share in ((face, brush.front_right), (turned, 1 - brush.front_right)):
            contact = replace(brush.contact, opponent=Answer.YES, engaged=engaged, face=side)
            total += its_chance * share * ODDS_OF[tackling.tackles(contact, rules)]
    return total


def _why(brush: Brush, rules: CallRules) -> str:
    """Whichever of the touch, the team and the rule is least sure."""
    parts = brush.touched, brush.opponent, _counts(brush, rules)
    weakest = parts.index(min(parts))
    if weakest == 0:
        return f"the gap to a defender came down to {brush.contact.gap}, with no clear knock"
    engaged = Answer.UNSURE if 0.02 < brush.engaged < 0.98 else Answer.of(brush.engaged > 0.5)
    opponent = Answer.UNSURE if weakest == 1 else Answer.YES
    return tackling.doubt_about(replace(brush.contact, sure=True, opponent=opponent, engaged=engaged), rules)
