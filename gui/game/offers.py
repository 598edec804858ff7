"""Buttons for what is legal now, and the screen that lists all of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.offers.offer import Group, Need, Offer
from gui.game.ask_page import AskPage
from gui.model.game.presses import Presses
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, function_keys, grid, numbered, row
from gui.widgets.page import Navigator, Page

_TABS = {
    "Play": (Group.PLAY,),
    "Overrule": (Group.REVIEW,),
    "Timeouts, penalties": (Group.STOPPAGE,),
    "Clocks": (Group.CLOCK,),
    "Correct": (Group.CORRECTION,),
    "Speed": (Group.SPEED,),
}


class Choice(NamedTuple):
    label: str
    action: Callable[[], object]


class Slots:
    """Buttons that keep their places and keys, whatever they offer."""

    def __init__(self, keys: Sequence[str], *, tall: bool = False, size: float = 15) -> None:
        self.buttons = [Button(key=key, tall=tall, size=size) for key in keys]

    def fill(self, choices: Sequence[Choice], lead: bool = False) -> None:
        for place, button in enumerate(self.buttons):
            label, button.action = choices[place] if place < len(choices) else ("", lambda: None)
            if label != button.label:
                button.setDown(False)  # A finger on its way up had chosen something else.
            button.show_as(label, theme.GREEN if lead and not place else theme.BUTTON)
            button.setEnabled(bool(label))


def choose(navigator: Navigator, presses: Presses, offer: Offer) -> None:
    if Need.SPEED in offer.needs:
        from gui.set_up.speed_page import SpeedPage

        navigator.open(SpeedPage(navigator))
    elif not presses.choose(offer):
        navigator.open(AskPage(navigator, presses, offer))


def choices(navigator: Navigator, presses: Presses, offers: Sequence[Offer]) -> list[Choice]:
    return [Choice(offer.label, partial(choose, navigator, presses, offer)) for offer in offers]


class MorePage(Page):
    def __init__(self, navigator: Navigator, presses: Presses, chooser: Callable[[Offer], object]) -> None:
        super().__init__(navigator)
        self._presses, self._chooser = presses, chooser
        self.tabs = Options(list(_TABS), function_keys(1, len(_TABS)), lambda _: self.refresh())
        self.tabs.mark(0)
        self.slots = Slots(numbered(24), tall=True)
        self._redo = Button(key="X", action=self._redo_it, size=13)
        self.lay_out("", row(*self.tabs.buttons), (grid(self.slots.buttons, 4), 1), bar=[self._redo])

    def refresh(self) -> None:
        groups, redo = (
            list(_TABS.values())[self.tabs.chosen or 0],
            self._presses.live_game.open_game.redo_label,
        )
        offers = self._presses.offers()
        self.slots.fill(
            [Choice(one.label, partial(self._choose, one)) for one in offers if one.group in groups]
        )
        for button, its in zip(self.tabs.buttons, _TABS.values(), strict=True):
            button.setEnabled(any(offer.group in its for offer in offers))
        self._redo.show_as(f"Redo: {redo}" if redo else "")

    def _choose(self, offer: Offer) -> None:
        self.navigator.back()
        self._chooser(offer)

    def _redo_it(self) -> None:
        self._presses.live_game.redo()
        self.navigator.back()
