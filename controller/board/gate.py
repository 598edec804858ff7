"""The one gate for every start of the motor. Pure: presses and their times go in, and an order comes out.

As BAEFL plays it, one coach holds the switch, and the board runs while he presses it. Any press stops a
running board. A start needs a fresh press, made while the board was off and had rested.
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


class Order(StrEnum):
    """What the motor must do now."""

    START = "start"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Gate:
    """Decides whether a press starts or stops the board. Tell it of each stop that it did not order."""

    holder: Coach | None = None
    """With no holder, either coach may start the board."""
    switches_start: bool = True
    """False while the switches are only being tried. They still stop."""
    rest_s: float = REST_S
    running: bool = False
    driver: Switch | None = None
    """The one whose release stops the board. None in a run that the screen or a click began."""
    down: frozenset[Switch] = frozenset()
    stopped_s: float = -inf
    let_go: Switch | None = None
    """Its release made the last stop, so it need not wait: that is how a coach taps the board."""
    read_s: float | None = None
    """When the wired switches were last read."""

    def press(self, switch: Switch, pressed_s: float, now_s: float) -> tuple["Gate", Order | None]:
        if switch in self.down:  # A keyboard repeats a held key.
            return self, None
        gate = replace(self, down=self.down | {switch})
        if self.running:
            if self._takes_over(switch):
                return replace(gate, driver=switch), None
            return gate.stopped(now_s), Order.STOP
        if self._holds(switch.button) and self.opens(pressed_s, now_s, switch):
            return replace(gate, running=True, driver=switch), Order.START
        return gate, None

    def release(self, switch: Switch, now_s: float) -> tuple["Gate", Order | None]:
        gate = replace(self, down=self.down - {switch})
        if switch == self.driver:
            return replace(gate.stopped(now_s), let_go=switch), Order.STOP
        return gate, None

    def click(self, button: SwitchButton, pressed_s: float, now_s: float) -> tuple["Gate", Order | None]:
        """A clicker cannot be held: one click starts the board and the next stops it."""
        if self.running:
            return self.stopped(now_s), Order.STOP
        return self.ask(pressed_s, now_s) if self._holds(button) else (self, None)

    def ask(self, pressed_s: float, now_s: float) -> tuple["Gate", Order | None]:
        """A press on the screen: a snap, a tap of the board or a heat."""
        if self.opens(pressed_s, now_s):
            return replace(self, running=True), Order.START
        return self, None

    def read(self, switches: tuple[bool, bool], now_s: float) -> tuple["Gate", Order | None]:
        """Take `BoardStatus.switches`. A press may be as old as the reading before this one."""
        pressed_s = -inf if self.read_s is None else self.read_s
        gate, order = replace(self, read_s=now_s), None
        # Presses go first, so that a hand-over within one reading does not stop the board.
        for switch, is_down in sorted(zip(_WIRED, switches, strict=True), key=lambda pair: not pair[1]):
            gate, given = gate.press(switch, pressed_s, now_s) if is_down else gate.release(switch, now_s)
            order = given or order
        return gate, order

    def opens(self, pressed_s: float, now_s: float, switch: Switch | None = None) -> bool:
        """Whether a press may start the board."""
        tapping = switch is not None and switch == self.let_go
        rested_s = self.stopped_s if tapping else self.stopped_s + self.rest_s
        return not self.running and pressed_s >= rested_s and now_s - pressed_s <= FRESH_S

    def stopped(self, now_s: float) -> "Gate":
        """The board is off, for whatever cause."""
        return replace(self, running=False, driver=None, stopped_s=now_s, let_go=None)

    def refused(self) -> "Gate":
        """The board would not start."""
        return replace(self, running=False, driver=None)

    def _holds(self, button: SwitchButton) -> bool:
        his = self.holder is None or button is SwitchButton.SHARED or button.value == self.holder.value
        return his and self.switches_start

    def _takes_over(self, switch: Switch) -> bool:
        """In a play, the board runs on under the old holder's thumb until the new holder presses."""
        handed_over = self.driver is not None and not self._holds(self.driver.button)
        return handed_over and self._holds(switch.button)
