"""All that has been seen of one play, and the calls that follow from it.

Sightings arrive out of order: a knock is sure some frames after it, a fall later still. So the calls are
drawn afresh from the whole timeline at each frame.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from controller.calls import tackling
from controller.calls.call import Call, Kind
from controller.calls.doubts import INSTANT_S, Doubt, Doubts, doubted
from controller.calls.lines import Crossing
from controller.calls.play import CallRules, Play
from controller.calls.spot import Spot
from vision.sightings import Answer, Contact, Fall
from vision.sizes import FieldSize

CONTACT_GIVE_S, FALL_GIVE_S = 0.015, 0.04
EARLY_FALL_S = 0.12
"""A fall is hard to time from above: one that seems to begin this long before a contact may be its result."""
UNSETTLED_S = 0.22


@dataclass(frozen=True, slots=True)
class TimedCall:
    """A call, with what is needed to put it in order among others."""

    call: Call
    time_s: float
    give_s: float
    """How far its time may be out."""


class Timeline:
    """Owns one play's contacts, falls, crossings and doubts."""

    def __init__(self, rules: CallRules, size: FieldSize) -> None:
        self._rules, self._size = rules, size
        self.doubts = Doubts()
        self.crossings: list[TimedCall] = []
        self.falls: dict[int, Fall] = {}
        self._downs: list[TimedCall] = []
        self._tackles: list[tuple[Contact, Play, float]] = []
        """Each with the time at which it was sure."""
        self._stood_s: dict[int, float] = {}
        self.now_s = 0.0
        self.brushed = False
        """A defender touched him in a way that is no tackle."""

    def add_frame(self, now_s: float, standing: Iterable[int]) -> None:
        self.now_s = now_s
        self._stood_s |= dict.fromkeys(standing, now_s)

    def add_crossing(self, crossing: Crossing, play: Play) -> None:
        spot, line, gap = (
            Spot(play, self._size, crossing.extent, crossing.time_s),
            crossing.line,
            crossing.gap,
        )
        call = spot.call(crossing.kind, f"The carrier's base reached {line}.", gap)
        if call.kind in self._rules.ignored:
            return
        if crossing.sure:
            self.doubts.crossed(line, self.now_s)
            self.crossings.append(
                TimedCall(replace(call, called_s=self.now_s), crossing.time_s, crossing.give_s)
            )
        elif gap.mm < -3 * gap.sigma_mm:
            self.doubts.add(
                line, call, f"his base was over {line}, but was not seen to cross it", self.now_s, True
            )
        else:
            self.doubts.add(line, call, f"his base came within {gap} of {line}", self.now_s, gap.mm <= 0)

    def add_contact(self, contact: Contact, play: Play) -> bool:
        """Whether it is a tackle, unless somebody falls."""
        counts = tackling.tackles(contact, self._rules)
        if contact.sure:
            self.doubts.knocked(contact)
            self.brushed |= counts is Answer.NO
        if contact.sure and counts is Answer.YES:
            self._tackles.append((contact, play, self.now_s))
            return True
        if counts is not Answer.NO and Kind.TACKLE not in self._rules.ignored:
            likely = contact.sure or contact.gap.mm < contact.gap.sigma_mm / 2
            why = tackling.doubt_about(contact, self._rules)
            guess = self._call_at(contact, play, Kind.TACKLE, "")
            self.doubts.add(contact.player, guess, why, contact.time_s, likely, knocked=contact.sure)
        return False

    def add_fall(self, fall: Fall, play: Play) -> None:
        self.falls[fall.player] = fall
        if fall.player == play.carrier and not play.passing:
            reason = "The carrier fell with no tackle." if fall.touched else "The carrier fell untouched."
            call = Spot(play, self._size, fall.extent, fall.time_s).call(Kind.DOWN, reason)
            self._downs.append(TimedCall(replace(call, called_s=self.now_s), fall.time_s, FALL_GIVE_S))

    def calls(self, doubts_before_s: float) -> list[Call]:
        """Broken tackles and open doubts in order, then what ended the play, if anything has.

        A doubt that began after `doubts_before_s` is left out, unless an event follows it.
        """
        # A fall that a tackle caused is part of that tackle.
        felled = {
            play.carrier for contact, play, _ in self._tackles if self._felled(contact.time_s, play.carrier)
        }
        downs = [event for event in self._downs if event.call.carrier not in felled]
        events = [self._outcome(*tackle) for tackle in self._tackles] + self.crossings + downs
        events = [event for event in events if event.call.kind not in self._rules.ignored]
        events.sort(key=lambda event: event.time_s)
        calls, doubts = [], self.doubts.in_order()
        for k, event in enumerate(events):
            call = event.call
            calls += [self._question(doubt) for doubt in doubts if doubt.precedes(call, event.time_s)]
            calls.append(replace(self._weighed(event, events[k + 1 :]), key=f"event {event.time_s:.4f}"))
            if call.kind is not Kind.BROKEN_TACKLE:
                return calls
            doubts = [
                doubt
                for doubt in doubts
                if not doubt.precedes(call, event.time_s)
                and not (doubt.about == call.tackler and doubt.first_s < event.time_s + INSTANT_S)
            ]
        return calls + [self._question(doubt) for doubt in doubts if doubt.first_s < doubts_before_s]

    def _question(self, doubt: Doubt) -> Call:
        guess = replace(doubt.guess, key=f"doubt {doubt.about} {doubt.first_s:.4f}")
        if self._toppled(doubt):
            return replace(guess, kind=Kind.BROKEN_TACKLE, doubt_of=Kind.BROKEN_TACKLE)
        return guess

    def _weighed(self, event: TimedCall, later: list[TimedCall]) -> Call:
        call = event.call
        for doubt in self.doubts.all:
            if doubt.precedes(call, event.time_s):
                continue
            rival = doubt.about != call.tackler and doubt.first_s < event.time_s + event.give_s
            if rival and call.kind is Kind.TACKLE and self._toppled(doubt):
                return doubted(call, "in the same instant another defender was knocked over")
        for other in later:
            if other.call.kind is not call.kind and other.time_s - event.time_s < max(
                event.give_s, other.give_s
            ):
                return doubted(call, f"in the same instant {other.call.reason.split('.')[0].lower()}")
        return call

    def _outcome(self, contact: Contact, play: Play, called_s: float) -> TimedCall:
        kind, reason, why = Kind.TACKLE, tackling.how(contact, self._rules), None
        tackler_fell = contact.upright and self._felled(contact.time_s, contact.player)
        if self._felled(contact.time_s, play.carrier):
            forced = tackling.forces_fumble(contact, self._rules)
            if forced is Answer.NO:
                reason += ". The carrier fell, but a fumble takes a defender's front on his front or side"
            else:
                kind, reason = Kind.FUMBLE, "The front of a defender's base knocked the carrier over"
            if forced is Answer.UNSURE:
                why = "it is not clear that the defender's front hit his front or side"
            if tackler_fell:
                why = "the tackler fell too"
        elif tackler_fell:
            kind, reason = Kind.BROKEN_TACKLE, "The tackler fell in the collision, so the play goes on"
        elif self._unsettled(contact, play.carrier):
            why = "the carrier may have been knocked over"
        elif contact.upright and self._unsettled(contact, contact.player):
            why = "the tackler may have fallen in the collision"
        call = replace(self._call_at(contact, play, kind, reason + "."), called_s=called_s)
        return TimedCall(doubted(call, why) if why else call, contact.time_s, CONTACT_GIVE_S)

    def _call_at(self, contact: Contact, play: Play, kind: Kind, reason: str) -> Call:
        call = Spot(play, self._size, contact.carrier, contact.time_s).call(kind, reason, contact.gap)
        return replace(call, tackler=contact.player)

    def _felled(self, touched_s: float, player: int) -> bool:
        fall = self.falls.get(player)
        return fall is not None and -EARLY_FALL_S < fall.time_s - touched_s <= self._rules.run_on_s

    def _toppled(self, doubt: Doubt) -> bool:
        """A defender who may have touched the carrier fell just then."""
        called = Kind.BROKEN_TACKLE not in self._rules.ignored
        return called and isinstance(doubt.about, int) and self._felled(doubt.first_s, doubt.about)

    def _unsettled(self, contact: Contact, player: int) -> bool:
        """He left his feet in the run-on, or just after it, and has not been seen on them since."""
        stood_s = max(self._stood_s.get(player, 0.0), contact.time_s)
        return stood_s < contact.time_s + self._rules.run_on_s + 0.05 and self.now_s - stood_s > UNSETTLED_S
