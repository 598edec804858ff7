"""From an offer to its button, and the screen that holds all the rarer ones."""

from collections.abc import Callable, Mapping
from functools import partial

from game.action import Action, Do
from game.offers.offer import Need, Offer
from gui.game.ask_page import AskPage
from gui.model.game import places
from gui.model.game.presses import Presses
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, function_keys, grid, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice, Slots

Chooser = Callable[[Offer], object]
_SHORTER = {
    "Play on": "Not down: play on",
    "Home challenges": "Challenge, Home",
    "Away challenges": "Challenge, Away",
    "Run: hand over the switch": "He runs: hand over",
    "Home won the toss: takes the ball": "Home won: receive",
    "Away won the toss: takes the ball": "Away won: receive",
    "Home won the toss: gives it up": "Home won: kick",
    "Away won the toss: gives it up": "Away won: kick",
}


def open_speed(navigator: Navigator) -> None:
    from gui.set_up.speed_page import SpeedPage  # It loads the plots.

    navigator.open(SpeedPage(navigator))


def choose(navigator: Navigator, presses: Presses, offer: Offer) -> None:
    if Need.SPEED in offer.needs:
        open_speed(navigator)
    elif not presses.choose(offer):
        navigator.open(AskPage(navigator, presses, offer))


def choice(presses: Presses, place: str, chooser: Chooser) -> Choice:
    """The button for one of `places`, dimmed unless its offer is legal."""
    offer, names = presses.offers().get(place), presses.live_game.open_game.setup.names
    label = offer.label if offer else place
    action = partial(chooser, offer) if offer else None
    return Choice(names.put_in(_SHORTER.get(label, label)), action, place in places.LIKELY)


class MorePage(Page):
    """Every offer that has no button on the game screen, by kind."""

    def __init__(
        self,
        navigator: Navigator,
        presses: Presses,
        chooser: Chooser,
        tabs: Mapping[str, places.Places] = places.TABS,
        tab: str | None = None,
    ) -> None:
        super().__init__(navigator)
        self._presses, self._chooser, self._tabs = presses, chooser, list(tabs.values())
        self.tabs = Options(list(tabs), function_keys(1, len(tabs)), lambda _: self.refresh())
        self.slots = Slots(numbered(max(map(len, self._tabs))), self.clock, tall=True, size=theme.SMALL)
        self._redo = Button(key="X", action=self._redo_it, size=theme.SMALL)
        self._fix = Button("Fix a figure's team", "V", self._fix_team, size=theme.SMALL)
        self.tabs.mark(list(tabs).index(tab) if tab else 0)
        top = [row(*self.tabs.buttons)] if len(tabs) > 1 else []
        plain = presses.live_game.open_game.setup.plain
        bar = [(self._redo, 2)] if plain else [(self._redo, 2), (self._fix, 1)]
        self.lay_out("", *top, (grid(self.slots.buttons, 4), 1), bar=bar)

    def refresh(self) -> None:
        presses, live_game = self._presses, self._presses.live_game
        shown = self._tabs[self.tabs.chosen or 0]
        self.slots.fill([choice(presses, place, self._choose) for place in shown], asked_for=True)
        redo = live_game.open_game.redo_label
        self._redo.show_as(f"Redo: {live_game.open_game.setup.names.put_in(redo)}" if redo else "Redo")
        self._redo.setEnabled(redo is not None)
        self._fix.setEnabled(bool(live_game.link.state.figures) and not live_game.state.board_on)

    def _choose(self, offer: Offer) -> None:
        self.navigator.back()
        self._chooser(offer)

    def _redo_it(self) -> None:
        self._presses.live_game.redo()
        self.navigator.back()

    def _fix_team(self) -> None:
        self._presses.fixing_team = not self._presses.fixing_team
        self.navigator.back()


class GameBar:
    """Undo and Pause, which every kind of game has."""

    def __init__(self, presses: Presses) -> None:
        self._live_game = presses.live_game
        self.undo = Button(key="Z", action=self._live_game.undo, size=theme.SMALL)
        self.pause = Button(key="P", action=self._pause, size=theme.SMALL)

    def refresh(self) -> None:
        open_game, state = self._live_game.open_game, self._live_game.state
        undo = open_game.undo_label
        self.undo.show_as(f"Undo: {open_game.setup.names.put_in(undo)}" if undo else "Undo")
        self.undo.setEnabled(undo is not None)
        self.pause.show_as(*(("Resume", theme.AMBER) if state.clocks.held else ("Pause", theme.BUTTON)))
        self.pause.setEnabled(not state.board_on)

    def _pause(self) -> None:
        self._live_game.do(Action(Do.RESUME if self._live_game.state.clocks.held else Do.HOLD))
