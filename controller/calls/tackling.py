"""Which touches are tackles, and when in a defender's approach he made one."""

from dataclasses import dataclass

import numpy as np

from controller.calls.play import Tackling
from vision.events import BACK, ENGAGED, FREE, FRONT, SIDE, SLIGHT, Approach, Floats
from vision.sightings import Gap

BEGUN = 0.7
"""A tackle is dated from the first frame with this share of its greatest chance."""
SOONER_S, LATER_S = 0.13, 0.2
"""A touch this long before that, or after it, would be another tackle at another spot."""
SHOWN_S = 0.1
"""The frame that backs a tackle is the one with the least gap, within this long of its beginning."""
_PARTS = {
    Tackling.BAEFL: ((FRONT, SIDE, BACK), (FRONT,)),
    Tackling.FRONT_ONLY: ((FRONT,), (FRONT,)),
    Tackling.NOT_THE_BACK: ((FRONT, SIDE), (FRONT, SIDE)),
    Tackling.ANY_CONTACT: ((FRONT, SIDE, BACK), (FRONT, SIDE, BACK)),
}
"""The parts with which a free defender tackles, and an engaged one."""


@dataclass(frozen=True, slots=True)
class Tackle:
    """One moment of an approach at which a tackle may have been made."""

    time_s: float
    chance: float
    """That it was made by now."""
    frame_s: float
    gap: Gap
    """In that frame."""
    head_on: float
    """The chance that his front hit the carrier's front or side, as a fumble needs."""
    how: str
    doubt: str
    """What keeps it from being sure."""


def tackles(approach: Approach, tackling: Tackling) -> list[Tackle]:
    """In order, each likelier than the one before."""
    counts = np.zeros((2, 3))
    if approach.upright or tackling is Tackling.ANY_CONTACT:
        for state, parts in zip((FREE, ENGAGED), _PARTS[tackling], strict=True):
            counts[state, list(parts)] = 1
    else:
        counts[FREE] = 1
    return _between(approach, approach.chances * counts, 0, len(approach.times_s))


def _between(approach: Approach, tackling: Floats, start: int, end: int) -> list[Tackle]:
    """One error spoils every frame of an approach alike, so its chance is that of its likeliest frame."""
    times_s, chances = approach.times_s, tackling.sum((1, 2))
    if start >= end or chances[start:end].max() * approach.opponent <= SLIGHT:
        return []
    first = start + int(np.argmax(chances[start:end] >= BEGUN * chances[start:end].max()))
    time_s, shares = float(approach.began_s[first]), chances / approach.chances.sum((1, 2))
    began = min(int(np.searchsorted(times_s, time_s)), first)
    # A touch that began on a part that does not tackle is a tackle only from when it counts.
    if began < start or shares[began] < BEGUN * shares[start + chances[start:end].argmax()]:
        time_s = max(time_s, float(times_s[first]))
    sooner = max(min(int(np.searchsorted(times_s, time_s - SOONER_S)), first), start)
    later = min(int(np.searchsorted(times_s, max(time_s, times_s[first]) + LATER_S)), end)
    best = first + int(chances[first:later].argmax())
    shown = np.flatnonzero(np.abs(times_s - time_s - SHOWN_S / 2) <= SHOWN_S * 0.6).tolist() or [best]
    row = min(shown, key=approach.gaps_mm.__getitem__)
    gap = Gap(float(approach.gaps_mm[row]), float(approach.sigmas_mm[row]))
    front = tackling[best, :, FRONT].sum() / chances[best] * approach.upright
    tackle = Tackle(
        time_s,
        float(chances[best]) * approach.opponent,
        float(times_s[row]),
        gap,
        float(front * (1 - approach.from_behind[row])),
        _how(approach, tackling[best], gap),
        _doubt(approach, best, float(shares[best]), gap),
    )
    after = [one for one in _between(approach, tackling, later, end) if one.chance > tackle.chance]
    return [*_between(approach, tackling, start, sooner), tackle, *after]


def _how(approach: Approach, tackling: Floats, gap: Gap) -> str:
    words = f"A {'' if approach.upright else 'fallen '}defender's base touched the carrier's."
    if tackling[ENGAGED, FRONT] > tackling.sum() / 2:
        words = "An engaged defender touched the carrier with the front of his base."
    if gap.is_open:
        words += " The call rests on the knock, which shows in how the bases moved, and not on the gap."
    return words


def _doubt(approach: Approach, row: int, counts: float, gap: Gap) -> str:
    """Whichever of the touch, the team and the rule is least sure."""
    touches = approach.chances[row]
    touched = float(touches.sum())
    if touched <= min(approach.opponent, counts):
        return f"the gap to a defender came down to {gap}, with no clear knock"
    if approach.opponent <= counts:
        return "the bases touched, but the jerseys cannot be told apart"
    engaged, front = touches[ENGAGED].sum() / touched, touches[:, FRONT].sum() / touched
    if abs(engaged - 0.5) < abs(front - 0.5):
        return "the bases touched, but the defender may have been engaged"
    return "the bases touched, but it is not clear with which part of the defender's"
