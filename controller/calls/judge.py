"""Follows one play: takes each frame's sightings, and says when to stop the board and what the call is."""

from dataclasses import replace
from itertools import takewhile
from math import inf

from controller.calls.account import Account
from controller.calls.call import Call, Kind, Signal
from controller.calls.doubts import doubted
from controller.calls.lines import LineJudge
from controller.calls.notices import Notices
from controller.calls.play import CallRules, Play, Toward
from controller.calls.spot import Spot
from controller.calls.timeline import Timeline
from vision.sightings import Extent, Gap, Sightings
from vision.sizes import FieldSize

BLINK_S = 0.1
"""Blind for less than this, nothing is missed: a contact would still show."""
SWAY_S = 0.12
"""How much longer the board runs on while the tackler looks like falling."""
PARTED_S = 0.3
DOUBT_S = 0.15
"""A doubt this old will not be settled by a knock."""
AFTER_WHISTLE_S = 1.0
"""A fall in progress lands in this time. After it, hands come in."""


class Judge:
    """Owns one play's account, and draws it afresh at each frame."""

    def __init__(self, play: Play, rules: CallRules, size: FieldSize) -> None:
        self.play, self.rules, self._size = play, rules, size
        self._timeline = Timeline(rules, size)
        self._lines = LineJudge(play.toward, size)
        self._notices = Notices(play, rules, size)
        self.account = Account()
        self._stopped_for: set[str] = set()
        """Doubts at which the board has been stopped once."""
        self._spent: dict[int, float] = {}
        """Tacklers who have not parted from the carrier since, and when they were last against him."""
        self._sighted_s: float | None = None
        self._stopped_s: float | None = None
        self._extent: Extent | None = None
        self._closest: Gap | None = None

    def hand_off(self, player: int, toward: Toward) -> None:
        """A pitch, a catch or an interception."""
        passing = self.play.passing and player == self.play.carrier
        self.play = replace(self.play, carrier=player, toward=toward, passing=passing)
        self._lines, self._spent, self._extent = LineJudge(toward, self._size), {}, None
        self._notices.hand_off(self.play)

    def watching(self, time_s: float) -> bool:
        return self._stopped_s is None or time_s - self._stopped_s <= AFTER_WHISTLE_S

    def see(self, seen: Sightings) -> Signal:
        if not self.watching(seen.time_s):
            return Signal()
        self._gather(seen, seen.standing)
        calls = self._timeline.calls(doubts_before_s=seen.time_s - DOUBT_S)
        ripe = tuple(takewhile(lambda call: self._ripe(call, seen), calls))
        self.account = Account(ripe)
        if self._stopped_s is not None:
            return Signal()
        notices = tuple(self._notices.see(seen))
        if calls and calls[-1].ends_the_play:
            self._stopped_s = seen.time_s if len(ripe) == len(calls) else None
            return Signal(self._stopped_s is not None, notices)
        close = {call.key for call in ripe if call.doubt_of and call.tackler is not None}
        stop = self.rules.stop_on_doubt and not close <= self._stopped_for
        self._stopped_for |= close
        return Signal(stop, notices)

    def hear(self, seen: Sightings, standing: frozenset[int]) -> None:
        """With hindsight: nothing is said until the close, and falls come dated, so nobody sways."""
        self._gather(seen, standing)

    @property
    def spent(self) -> frozenset[int]:
        return frozenset(self._spent)

    def close(self, brushed: bool = False) -> Account:
        """No more frames will come, so whatever was still being watched joins the account as it stands."""
        self._timeline.brushed |= brushed
        self.account = Account(tuple(map(self._cut_short, self._timeline.calls(inf))), self._at_rest())
        return self.account

    def _cut_short(self, call: Call) -> Call:
        watched_s = self._timeline.now_s - (call.time_s or 0)
        if call.kind is Kind.TACKLE and call.tackler is not None and watched_s < self.rules.run_on_s - 0.02:
            return doubted(call, "the picture ends before a fumble or a broken tackle would show")
        return call

    def _at_rest(self) -> Call:
        if self._extent is None:
            return doubted(
                Call(Kind.NONE, True, "No call.", carrier=self.play.carrier), "the carrier was not seen"
            )
        closest = f" The closest defender came to {self._closest}." if self._closest else ""
        if self._timeline.brushed:
            closest = " A defender touched him, but was engaged or did so with a part that does not tackle."
        spot = Spot(self.play, self._size, self._extent, None)
        return spot.call(Kind.NONE, "No tackle, no fall and no line." + closest, self._closest)

    def _gather(self, seen: Sightings, standing: frozenset[int]) -> None:
        timeline, play, now_s = self._timeline, self.play, seen.time_s
        timeline.add_frame(now_s, standing)
        self._extent = seen.carrier or self._extent
        if seen.nearest and (self._closest is None or seen.nearest.mm < self._closest.mm):
            self._closest = seen.nearest
        for fall in seen.falls:
            timeline.add_fall(fall, play)
        self._spent = {player: last_s for player, last_s in self._spent.items() if now_s - last_s < PARTED_S}
        for contact in seen.contacts:
            if contact.player in self._spent or timeline.add_contact(contact, play):
                self._spent[contact.player] = now_s
        for crossing in self._lines.see(now_s, seen.carrier):
            timeline.add_crossing(crossing, play)
        if self._sighted_s is None or not (seen.blind and seen.running):
            self._sighted_s = now_s
        elif now_s - self._sighted_s > BLINK_S:
            call = Spot(play, self._size, self._extent, self._sighted_s).call(Kind.NONE, "")
            timeline.doubts.add("hidden", call, seen.blind, now_s, likely=False)

    def _ripe(self, call: Call, seen: Sightings) -> bool:
        """A contact is marked silently, and called once the run-on has shown who stays on his feet."""
        if call.doubt_of or call.tackler is None or call.time_s is None:
            return True
        if call.kind in (Kind.FUMBLE, Kind.BROKEN_TACKLE):
            return True
        if self._stopped_s is not None or self._timeline.crossings:  # A line stops the board at once.
            return True
        swaying = call.tackler not in seen.standing and call.tackler not in self._timeline.falls
        return seen.time_s - call.time_s >= self.rules.run_on_s + SWAY_S * swaying
