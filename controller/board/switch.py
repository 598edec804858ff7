"""The switch, as BAEFL plays it. Pure: presses go in, and an order for the board comes out.

One coach holds the switch, and the board runs while he presses it. Either coach can always stop the board.
Only a fresh press starts it, so a switch that is still down after a stop does nothing.
"""

from dataclasses import dataclass, replace
from enum import StrEnum


class Coach(StrEnum):
    HOME = "home"
    AWAY = "away"


class SwitchButton(StrEnum):
    """A hand switch, or a pedal or clicker that the window sees as a key."""

    HOME = "home"
    AWAY = "away"
    SHARED = "shared"
    """One button that is passed from hand to hand, so it is always the holder's."""


class Order(StrEnum):
    START = "start"
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Switch:
    """Tell it of every start and stop that it did not order, a refused start included."""

    holder: Coach | None = None
    """With no holder, either coach may start the board."""
    running: bool = False
    driver: SwitchButton | None = None
    """The button whose release stops the board. None in a run that the rig or a click began."""
    down: frozenset[SwitchButton] = frozenset()
    sensed: tuple[bool, bool] | None = None
    """The last reading of the wired hand switches."""

    def press(self, button: SwitchButton) -> tuple["Switch", Order | None]:
        if button in self.down:  # A keyboard repeats a held key.
            return self, None
        pressed = replace(self, down=self.down | {button})
        if not self.running:
            if self._may_start(button):
                return replace(pressed, running=True, driver=button), Order.START
            return pressed, None
        if self._takes_over(button):
            return replace(pressed, driver=button), None
        return pressed.stopped(), Order.STOP

    def release(self, button: SwitchButton) -> tuple["Switch", Order | None]:
        released = replace(self, down=self.down - {button})
        if button is self.driver:
            return released.stopped(), Order.STOP
        return released, None

    def click(self, button: SwitchButton) -> tuple["Switch", Order | None]:
        """A clicker cannot be held: one click starts the board and the next stops it."""
        if self.running:
            return self.stopped(), Order.STOP
        if self._may_start(button):
            return self.started(), Order.START
        return self, None

    def read(self, switches: tuple[bool, bool]) -> tuple["Switch", Order | None]:
        """Take `BoardStatus.switches`. A switch that is down at the first reading starts nothing."""
        switch = replace(self, sensed=switches)
        if self.sensed is None:
            return switch, None
        edges = zip((SwitchButton.HOME, SwitchButton.AWAY), self.sensed, switches, strict=True)
        changed = [(button, now) for button, before, now in edges if now != before]
        order = None
        # Presses go first, so that a hand-over within one reading does not stop the board.
        for button, now in sorted(changed, key=lambda edge: not edge[1]):
            if now and order is Order.STOP:
                switch = replace(switch, down=switch.down | {button})
                continue
            switch, next_order = switch.press(button) if now else switch.release(button)
            order = next_order or order
        return switch, order

    def hand_to(self, coach: Coach | None) -> "Switch":
        """In a play, the board runs on under the old holder's thumb until the new holder presses."""
        return replace(self, holder=coach)

    def started(self) -> "Switch":
        """The rig started the board: the referee's snap, or a timed run."""
        return replace(self, running=True, driver=None)

    def stopped(self) -> "Switch":
        """The board is off, for whatever cause."""
        return replace(self, running=False, driver=None)

    def _may_start(self, button: SwitchButton) -> bool:
        return self.holder is None or button is SwitchButton.SHARED or button.value == self.holder.value

    def _takes_over(self, button: SwitchButton) -> bool:
        handed_over = self.driver is not None and not self._may_start(self.driver)
        return handed_over and self._may_start(button)
