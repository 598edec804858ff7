"""Applies the rules to a play's events: each thing that may have ended it, and the call that would follow."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from controller.calls.call import Call, Kind
from controller.calls.confidence import chance_below_zero
from controller.calls.lines import forward_mm, gained_mm
from controller.calls.play import CallRules, Play, Toward
from controller.calls.tackling import Tackle, tackles
from vision.events import SLIGHT, Arrival, Crossing, Events, Fall, Line, Reach, Unseen
from vision.sightings import Extent, Gap
from vision.sizes import FieldSize

CONTACT_SIGMA_S, FALL_SIGMA_S = 0.008, 0.02
EARLY_FALL_S = 0.12
"""A fall is hard to time from above: one that seems to begin this long before a contact may be its result."""
SLOW_FALL_S = 0.2
"""And one may have begun this long before it showed."""
UNWATCHED_FALL = 0.15
"""The chance that either figure fell in a run-on whose end was not seen."""
_AT_LINE = {Line.GOAL: Kind.TOUCHDOWN, Line.SIDELINE: Kind.OUT_OF_BOUNDS, Line.OWN_END: Kind.SAFETY}


@dataclass(frozen=True, slots=True)
class Outcome:
    """A call that a candidate may come to, with its share of the candidate's chance."""

    share: float
    call: Call
    why: str = ""
    """Why it may be this, where another outcome is likelier."""


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """Something that may have ended the play, or interrupted it."""

    time_s: float
    sigma_s: float
    chance: float
    """Supposing that nothing came before it."""
    outcomes: tuple[Outcome, ...]
    why: str
    """What keeps it from being sure, in the referee's words."""
    findings: "Findings"
    by_now: float
    """The chance of this or of an earlier tackle in the same approach."""
    seen: bool = True
    """False for what may have happened unseen, which has no certain time or spot."""
    caused_until_s: float = -math.inf
    """A contact before this time comes first, as the cause of this fall."""

    @property
    def call(self) -> Call:
        """The likeliest."""
        return max(self.outcomes, key=lambda outcome: outcome.share).call


@dataclass(frozen=True, eq=False)
class Findings:
    """What was seen of one carrier in one run of the board, and the rules that it is to be called by."""

    play: Play
    events: Events
    rules: CallRules
    size: FieldSize

    def candidates(self) -> list[Candidate]:
        """In order. Calls that the league leaves to people are left out."""
        events, play, found = self.events, self.play, []
        falls = [] if play.passing else [fall for fall in events.falls if fall.player == play.carrier]
        others = [*map(self._crossing, events.crossings), *map(self._down, falls)]
        others += [*map(self._unseen, events.unseen), *map(self._arrival, events.arrivals)]
        for one in (*self._tackles(), *others):
            kept = [outcome for outcome in one.outcomes if outcome.call.kind not in self.rules.ignored]
            share = sum(outcome.share for outcome in kept)
            if one.chance * share > SLIGHT:
                outcomes = tuple(replace(outcome, share=outcome.share / share) for outcome in kept)
                chance, by_now = one.chance * share, one.by_now * share
                found.append(replace(one, chance=chance, by_now=by_now, outcomes=outcomes))
        return sorted(found, key=lambda one: one.time_s)

    def call(self, kind: Kind, reason: str, time_s: float, gap: Gap | None = None) -> Call:
        """At the carrier's spot at that time. Only a ruling can make it certain."""
        call = Call(kind, False, reason, time_s, carrier=self.play.carrier)
        if gap:
            call = replace(call, gap_mm=gap.mm, gap_sigma_mm=gap.sigma_mm)
        extent = self.events.path.at(time_s)
        return self._spotted(call, extent, self.play.toward) if extent else call

    def _spotted(self, call: Call, extent: Extent, toward: Toward) -> Call:
        across = (extent.top + extent.bottom) / 2 / self.size.width_mm
        spot_yd = forward_mm(extent, toward) / self.size.yard_mm
        return replace(call, spot_yd=spot_yd, across=min(max(across, 0), 1))

    def _downed(self, share: float, call: Call, why: str = "") -> list[Outcome]:
        """A run that ends in his own end zone is a safety."""
        extent, toward = self.events.path.at(call.time_s or 0), self.play.toward
        if extent is None or call.kind in (Kind.TOUCHDOWN, Kind.SAFETY):
            return [Outcome(share, call, why)]
        inside = chance_below_zero(gained_mm(forward_mm(extent, toward), toward, self.size), extent.sigma_mm)
        safety = replace(call, kind=Kind.SAFETY, reason=f"{call.reason} He was in his own end zone.")
        why = "he was right on his own goal line" if SLIGHT < inside < 1 - SLIGHT else why
        return [Outcome(share * (1 - inside), call, why), Outcome(share * inside, safety, why)]

    def _tackles(self) -> Iterator[Candidate]:
        for approach in self.events.approaches:
            before = 0.0
            for tackle in tackles(approach, self.rules.tackling):
                chance = max(tackle.chance - before, 0) / max(1 - before, SLIGHT)
                before = max(before, tackle.chance)
                outcomes = tuple(self._after(tackle, approach.player, approach.upright))
                yield Candidate(tackle.time_s, CONTACT_SIGMA_S, chance, outcomes, tackle.doubt, self, before)

    def _after(self, tackle: Tackle, tackler: int, upright: bool) -> list[Outcome]:
        """Who falls in the run-on decides what a contact comes to."""
        call = self.call(Kind.TACKLE, tackle.how, tackle.time_s, tackle.gap)
        call = replace(call, tackler=tackler, frame_s=tackle.frame_s)
        carrier_fell = self._felled(self.play.carrier, tackle.time_s)
        tackler_fell = self._felled(tackler, tackle.time_s) * upright
        fumble_why = down_why = "the carrier may have been knocked over"
        broken_why = "the tackler may have fallen in the collision"
        if carrier_fell > 0.5:
            fumble_why = down_why = "it is not clear that the defender's front hit his front or side"
            broken_why = "the tackler fell too"
            fell = " The carrier fell, but a fumble takes a defender's front on his front or side."
            call = replace(call, reason=call.reason + fell)
        elif tackler_fell > 0.5:
            down_why = "the tackler may have stayed on his feet"
        elif self.events.end_s < tackle.time_s + self.rules.run_on_s - 2 * CONTACT_SIGMA_S:
            carrier_fell, tackler_fell = max(carrier_fell, UNWATCHED_FALL), max(tackler_fell, UNWATCHED_FALL)
            fumble_why = broken_why = "the picture ends before a fumble or a broken tackle would show"
        broken = tackler_fell * (1 - carrier_fell / 2)
        fumble = (1 - broken) * carrier_fell * tackle.head_on
        knocked_over = "The front of a defender's base knocked the carrier over."
        goes_on = "The tackler fell in the collision, so the play goes on."
        return [
            *self._downed(1 - broken - fumble, call, down_why),
            Outcome(fumble, replace(call, kind=Kind.FUMBLE, reason=knocked_over), fumble_why),
            Outcome(broken, replace(call, kind=Kind.BROKEN_TACKLE, reason=goes_on), broken_why),
        ]

    def _felled(self, player: int, touched_s: float) -> float:
        """The chance that he fell of a contact at that time."""
        chances, over_s = [0.0], touched_s + self.rules.run_on_s
        for fall in self.events.falls:
            if fall.player == player and fall.latest_s > touched_s - EARLY_FALL_S:
                in_time = 1.0 if fall.time_s <= over_s else 0.5 * (fall.time_s < over_s + SLOW_FALL_S)
                chances.append(fall.chance * in_time)
        return max(chances)

    def _crossing(self, crossing: Crossing) -> Candidate:
        line, reach = crossing.line, crossing.reach
        call = self.call(_AT_LINE[line], f"The carrier's base reached {line}.", reach.time_s, reach.gap)
        why = _near("his base", reach, line)
        outcomes = tuple(self._downed(1.0, replace(call, frame_s=reach.frame_s)))
        return Candidate(reach.time_s, reach.sigma_s, reach.chance, outcomes, why, self, reach.chance)

    def _arrival(self, arrival: Arrival) -> Candidate:
        reach, toward = arrival.reach, self.play.toward

        def outcome(share: float, kind: Kind, reason: str, why: str = "") -> Outcome:
            call = self.call(kind, reason, reach.time_s, None if arrival.missed else reach.gap)
            call = replace(call, carrier=arrival.player, frame_s=reach.frame_s)
            way = toward.other if kind is Kind.INTERCEPTION else toward
            return Outcome(share, self._spotted(call, arrival.extent, way), why)

        why = _near("a base", reach, "the target")
        if arrival.missed:
            why = "the receiver may not yet have gone far enough past the target"
            outcomes = [outcome(1.0, Kind.INCOMPLETE, "The receiver missed the target.")]
        elif arrival.player == self.play.carrier:
            outcomes = [outcome(1.0, Kind.COMPLETE, "The receiver reached the target first.")]
        else:
            ours, jerseys = 1 - arrival.opponent, "the jerseys cannot be told apart"
            mate = "A team-mate of the receiver reached the target first."
            mate_why = jerseys if arrival.opponent > 0.5 else "he catches it if he is eligible"
            outcomes = [
                outcome(arrival.opponent, Kind.INTERCEPTION, "A defender reached the target first.", jerseys),
                outcome(ours / 2, Kind.INCOMPLETE, mate, mate_why),
                outcome(ours / 2, Kind.COMPLETE, mate, mate_why),
            ]
        return Candidate(reach.time_s, reach.sigma_s, reach.chance, tuple(outcomes), why, self, reach.chance)

    def _down(self, fall: Fall) -> Candidate:
        reason = "The carrier fell with no tackle." if fall.touched else "The carrier fell untouched."
        outcomes = tuple(self._downed(1.0, self.call(Kind.DOWN, reason, fall.time_s)))
        why, caused_s, chance = "the carrier may have fallen", fall.latest_s + EARLY_FALL_S, fall.chance
        return Candidate(fall.time_s, FALL_SIGMA_S, chance, outcomes, why, self, chance, True, caused_s)

    def _unseen(self, unseen: Unseen) -> Candidate:
        kind = _AT_LINE[unseen.line] if unseen.line else Kind.TACKLE
        outcomes = tuple(self._downed(1.0, self.call(kind, "", unseen.time_s)))
        into_s = unseen.start_s - self.events.start_s
        could = f"he could have reached {unseen.line}" if unseen.line else "he could have been stopped"
        if self.play.stick_mm is not None:
            could = "somebody could have reached the target"
            outcomes = (Outcome(1.0, self.call(Kind.COMPLETE, "", unseen.time_s)),)
        lasted_s = round(unseen.end_s - unseen.start_s, 1)
        lasted = f"{lasted_s} s" if lasted_s else "a moment"
        cause = f"{unseen.cause} for {lasted}" if unseen.end_s > unseen.start_s else unseen.cause
        why = f"{cause}, {into_s:.1f} s in, when {could}"
        # It is put at the stretch's start, so that nothing which is seen later passes for the first event.
        return Candidate(unseen.start_s - FALL_SIGMA_S, 0.0, unseen.chance, outcomes, why, self, 0.0, False)


def _near(base: str, reach: Reach, what: str) -> str:
    """Why it is in doubt that a base reached a line or a target."""
    if not reach.was_short:
        return f"{base} was over {what}, but was not seen to reach it"
    if reach.gap.mm < 0:
        return f"{base} was only {replace(reach.gap, mm=-reach.gap.mm)} over {what}"
    return f"{base} came within {reach.gap} of {what}"
