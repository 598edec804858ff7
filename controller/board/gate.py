"""The one gate for every start of the motor. Pure: presses and their times go in, and an order comes out.

As BAEFL plays it, one coach holds the switch, and the board runs while he presses it. Any press stops a
running board. A start needs a game that is waiting for that start, and a fresh press, made while the
board was off and had rested.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf

from controller.board.switch import Coach, Switch, SwitchButton

REST_S = 0.8
"""A press this soon after a stop was meant to stop the board too, so it starts nothing."""
FRESH_S = 0.6
"""Whoever pressed longer ago than this may have a hand on the field by now."""
_WIRED = (Switch(SwitchButton.HOME, wired=True), Switch(SwitchButton.AWAY, wired=True))


class Start(StrEnum):
    """What a run of the board is for."""

    SNAP = "snap"
    """A kick's hang time and a test buzz begin as one too."""
    PLAY_ON = "play_on"
    TAP = "tap"
    HEAT = "heat"
    CHECK = "check"
    """A step of the wiring check."""


class Order(StrEnum):
    """What the motor must do now."""

    START = "start"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Expect:
    """The starts that the game is waiting for. Every other start is refused."""

    starts: frozenset[Start] = frozenset()
    why_not: str = "The rig is still busy with the last play. Press again in a moment."
    """What to tell somebody who asks for another."""


@dataclass(frozen=True, slots=True)
class Refused:
    """A press started nothing."""

    why: str


Answer = Order | Refused | None
TOO_OLD = Refused("That press arrived too late. Press again.")
TOO_SOON = Refused("The board has only just stopped. Let go, then press again.")
NOT_HIS = Refused("The other coach has the switch.")


@dataclass(frozen=True, slots=True)
class Gate:
    """Decides whether a press starts or stops the board. Tell it of each stop that it did not order."""

    expect: Expect = Expect()
    holder: Coach | None = None
    """With no holder, either coach may start the board."""
    rest_s: float = REST_S
    running: bool = False
    last_start: Start | None = None
    driver: Switch | None = None
    """The one whose release stops the board. None in a run that the screen or a click began."""
    down: frozenset[Switch] = frozenset()
    stopped_s: float = -inf
    let_go: Switch | None = None
    """Its release made the last stop, so it need not wait: that is how a coach taps the board."""
    read_s: float | None = None
    """When the wired switches were last read."""

    def press(self, switch: Switch, start: Start, pressed_s: float, now_s: float) -> tuple["Gate", Answer]:
        """`start` is what a run that began now would be."""
        if switch in self.down:
            return self, None
        gate = replace(self, down=self.down | {switch})
        if self.running:
            if self._takes_over(switch):
                return replace(gate, driver=switch), None
            return gate.stopped(now_s), Order.STOP
        if refusal := self.refusal(start, pressed_s, now_s, switch):
            return gate, refusal
        return replace(gate.started(start), driver=switch), Order.START

    def release(self, switch: Switch, now_s: float) -> tuple["Gate", Answer]:
        gate = replace(self, down=self.down - {switch})
        if switch == self.driver:
            return replace(gate.stopped(now_s), let_go=switch), Order.STOP
        return gate, None

    def click(self, start: Start, pressed_s: float, now_s: float) -> tuple["Gate", Answer]:
        """A clicker cannot be held: one click starts the board and the next stops it."""
        if self.running:
            return self.stopped(now_s), Order.STOP
        return self.ask(start, pressed_s, now_s)

    def ask(self, start: Start, pressed_s: float, now_s: float) -> tuple["Gate", Answer]:
        """A press on the screen. It stops a run that a coach began before the screen knew of it."""
        if self.running:
            return (self.stopped(now_s), Order.STOP) if self.driver else (self, None)
        if refusal := self.refusal(start, pressed_s, now_s):
            return self, refusal
        return self.started(start), Order.START

    def read(self, switches: tuple[bool, bool], start: Start, now_s: float) -> tuple["Gate", Answer]:
        """Take `BoardStatus.switches`. A press may be as old as the reading before this one."""
        gate = replace(self, read_s=now_s)
        if self.read_s is None and not self.running:  # Nobody has pressed a switch that was down already.
            held = {switch for switch, is_down in zip(_WIRED, switches, strict=True) if is_down}
            return replace(gate, down=self.down | held), None
        answer: Answer = None
        # Presses go first, so that a hand-over within one reading does not stop the board.
        for switch, is_down in sorted(zip(_WIRED, switches, strict=True), key=lambda pair: not pair[1]):
            if is_down:
                gate, given = gate.press(switch, start, self.read_s or 0.0, now_s)
            else:
                gate, given = gate.release(switch, now_s)
            answer = given if isinstance(given, Order) else answer or given
        return gate, answer

    def refusal(
        self, start: Start, pressed_s: float, now_s: float, switch: Switch | None = None
    ) -> Refused | None:
        """Why a press may not start the stopped board, if it may not."""
        tapping = (switch is not None and switch == self.let_go) or start is self.last_start is Start.TAP
        if pressed_s < self.stopped_s + (0 if tapping else self.rest_s):
            return TOO_SOON
        if start not in self.expect.starts:
            return Refused(self.expect.why_not)
        if switch and not self._holds(switch.button):
            return NOT_HIS
        return TOO_OLD if now_s - pressed_s > FRESH_S else None

    def started(self, start: Start) -> "Gate":
        """A game waits for one snap. Before the next it must have heard of this one, and ask again."""
        expect = Expect() if start is Start.SNAP else self.expect
        return replace(self, running=True, last_start=start, expect=expect)

    def stopped(self, now_s: float) -> "Gate":
        """The board is off, for whatever cause."""
        return replace(self, running=False, driver=None, stopped_s=now_s, let_go=None)

    def refused(self) -> "Gate":
        """The board would not start."""
        return replace(self, running=False, driver=None)

    def _holds(self, button: SwitchButton) -> bool:
        return self.holder is None or button is SwitchButton.SHARED or button.value == self.holder.value

    def _takes_over(self, switch: Switch) -> bool:
        """In a play, the board runs on under the old holder's thumb until the new holder presses."""
        handed_over = self.driver is not None and not self._holds(self.driver.button)
        return handed_over and self._holds(switch.button)
