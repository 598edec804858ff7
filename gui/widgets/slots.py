"""Places for buttons whose meaning follows the game."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from gui.widgets import theme
from gui.widgets.button import Button

STEADY_S = 0.6
"""A finger that lands sooner than this after a change was on its way to the old button."""


class Choice(NamedTuple):
    """What one place shows and does."""

    label: str
    action: Callable[[], object] | None = None
    """With none, it is dimmed."""
    likely: bool = False
    chosen: bool = False
    identifier: str = ""
    """What a press means. With none, a new label is taken for a new meaning."""
    icon: str = ""
    caption: str | None = None


class Slots:
    """Buttons that keep their places and keys. One whose meaning has just changed ignores presses."""

    def __init__(
        self,
        keys: Sequence[str],
        clock: Callable[[], float],
        *,
        tall: bool = False,
        size: float = theme.BODY,
        quiet: bool = False,
    ) -> None:
        self.buttons = [Button(key=key, tall=tall, size=size, quiet=quiet) for key in keys]
        self._clock, self._changed_s = clock, [-inf for _ in keys]
        for place, button in enumerate(self.buttons):
            button.steady = partial(self._steady, place)

    def fill(self, choices: Sequence[Choice], asked_for: bool = False) -> None:
        """A change that was `asked_for`, as by a tab, surprises nobody."""
        for place, button in enumerate(self.buttons):
            choice = choices[place] if place < len(choices) else Choice("")
            meaning = choice.identifier or choice.label
            if meaning != button.identifier and button.identifier and not asked_for:
                self._changed_s[place] = self._clock()
            button.identifier, button.action = meaning, choice.action or (lambda: None)
            green = choice.likely and choice.action is not None
            button.show_as(choice.label, theme.GREEN if green else theme.BUTTON, choice.chosen)
            button.decorate(choice.icon, choice.caption)
            button.setEnabled(choice.action is not None)

    def _steady(self, place: int) -> bool:
        return self._clock() - self._changed_s[place] >= STEADY_S
