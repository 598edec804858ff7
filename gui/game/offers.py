"""From an offer to its button, and the screen that holds all the rarer ones."""

from collections.abc import Callable, Mapping
from functools import partial

from game.action import Action, Do
from game.offers.offer import Need, Offer
from gui.game.ask_page import AskPage
from gui.model.game import rare_places
from gui.model.game.place import Place
from gui.model.game.places import Places
from gui.model.game.presses import Presses
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, function_keys, grid, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice, Slots

Chooser = Callable[[Offer], object]


def open_speed(navigator: Navigator) -> None:
    from gui.set_up.speed_page import SpeedPage  # It loads the plots.

    navigator.open(SpeedPage(navigator))


def choose(navigator: Navigator, presses: Presses, offer: Offer) -> None:
    if Need.SPEED in offer.needs:
        open_speed(navigator)
    elif not presses.choose(offer):
        navigator.open(AskPage(navigator, presses, offer))


def open_more(navigator: Navigator, presses: Presses, tab: str | None = None) -> None:
    navigator.open(MorePage(navigator, presses, partial(choose, navigator, presses), tab=tab))


def choice(presses: Presses, place: Place, chooser: Chooser) -> Choice:
    """The button for a place, dimmed unless its offer is legal."""
    offer, names = presses.offers().get(place.id), presses.live_game.open_game.setup.names
    return Choice(
        names.put_in(place.label or (offer.label if offer else "")),
        partial(chooser, offer) if offer else None,
        identifier=place.id,
        icon=place.icon,
        caption=place.caption and names.put_in(place.caption),
    )


class MorePage(Page):
    """Every offer that has no button on the game screen, by kind."""

    def __init__(
        self,
        navigator: Navigator,
        presses: Presses,
        chooser: Chooser,
        tabs: Mapping[str, Places] = rare_places.TABS,
        tab: str | None = None,
    ) -> None:
        super().__init__(navigator)
        self._presses, self._chooser, self._tabs = presses, chooser, list(tabs.values())
        self.tabs = Options(list(tabs), function_keys(1, len(tabs)), lambda _: self.refresh())
        self.slots = Slots(numbered(max(map(len, self._tabs))), self.clock, tall=True)
        self._redo = Button(key="X", action=self._redo_it, icon="redo", size=theme.SMALL, quiet=True)
        self._fix = Button(
            "Fix a figure's team", "V", self._fix_team, icon="swap-horizontal", size=theme.SMALL, quiet=True
        )
        self.tabs.mark(list(tabs).index(tab) if tab else 0)
        top = [row(*self.tabs.buttons)] if len(tabs) > 1 else []
        plain = presses.live_game.open_game.setup.plain
        bar = [(self._redo, 2)] if plain else [(self._redo, 2), (self._fix, 1)]
        self.lay_out("Correct" if plain else "More", *top, (grid(self.slots.buttons, 6), 1), bar=bar)

    def refresh(self) -> None:
        presses, live_game = self._presses, self._presses.live_game
        shown = self._tabs[self.tabs.chosen or 0]
        in_words = (place._replace(icon="", caption=None) for place in shown)
        self.slots.fill([choice(presses, place, self._choose) for place in in_words], asked_for=True)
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
        self.undo = Button(
            key="Z", action=self._live_game.undo, identifier="undo", icon="undo", size=theme.SMALL, quiet=True
        )
        self.pause = Button(key="P", action=self._pause, size=theme.TINY, quiet=True)

    def refresh(self) -> None:
        open_game, state = self._live_game.open_game, self._live_game.state
        undo = open_game.undo_label
        self.undo.show_as(f"Undo: {open_game.setup.names.put_in(undo)}" if undo else "Undo")
        self.undo.setEnabled(undo is not None)
        self.pause.show_as("Resume" if state.clocks.held else "Pause")
        self.pause.decorate("play" if state.clocks.held else "pause")
        self.pause.setEnabled(not state.board_on)

    def _pause(self) -> None:
        self._live_game.do(Action(Do.RESUME if self._live_game.state.clocks.held else Do.HOLD))
