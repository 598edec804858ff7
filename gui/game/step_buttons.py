"""The column beside the field: the steps that are legal now, and the board's switch under them."""

from collections.abc import Callable
from functools import partial
from math import inf

from PySide6.QtWidgets import QWidget

from controller.loop import messages as loop
from game.offers.offer import Need
from game.open_game import throw
from game.teams import Team
from gui.game.offers import choice, choose, open_more, open_speed
from gui.menus import next_game, open_record, open_tally
from gui.model import starts
from gui.model.game import banner, place, places, rare_places
from gui.model.game.likeliest import likeliest
from gui.model.game.place import Place
from gui.model.game.presses import Presses
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, grid, row
from gui.widgets.page import Navigator
from gui.widgets.slots import STEADY_S, Choice, Slots

_WIDTH_PX = 204
_Actions = dict[str, Callable[[], object] | None]


class StepButtons(QWidget):
    """Its buttons stay where `places` puts them, and at most one is green."""

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__()
        self._navigator, self._presses, self._live_game = navigator, presses, presses.live_game
        self._solitaire, self._clock = navigator.application.solitaire, navigator.application.factories.clock
        self.large = Slots("12", self._clock, tall=True, size=theme.LARGE - 2)
        self.medium = Slots("3456", self._clock, tall=True, size=theme.SMALL + 1)
        self.small = Slots("7890", self._clock, size=theme.TINY, quiet=True)
        self.prompt = Slots("N", self._clock, tall=True, size=theme.LARGE)
        """For a step that is rarely due, and then comes before the snap. It takes half the switch's room."""
        self._prompted_s = -inf
        self.switch = Button(
            key="Space", action=self._switch, size=theme.TITLE, tall=True, acts_on_press=True
        )
        self.switch.steady = self._switch_is_steady
        self.setLayout(
            column(
                (row(*self.large.buttons), 10),
                (grid(self.medium.buttons, 2), 11),
                row(*zip(self.small.buttons, (15, 15, 17, 17), strict=True)),
                (column((self.prompt.buttons[0], 1), (self.switch, 1)), 11),
            )
        )

    def refresh(self) -> None:
        live_game, own = self._live_game, self._own_actions()
        likely = place.SWITCH if self._solitaire and self._solitaire.next_step() else likeliest(self._presses)
        may_kneel = place.KNEE.id in self._presses.offers()
        steps = places.beside_the_field(
            live_game.state, live_game.open_game.rules, live_game.link.connected, may_kneel
        )
        choices = [self._choice(step, own, likely) for step in steps]
        self.large.fill(choices[: places.LARGE])
        self.medium.fill([one._replace(icon="") for one in choices[places.LARGE : -places.SMALL]])
        self.small.fill(choices[-places.SMALL :])
        self._show_prompt(own, likely)
        self._show_switch(likely)

    def fit_the_window(self) -> None:
        """A wider window gives its room to the picture."""
        self.setFixedWidth(round(_WIDTH_PX * theme.unit(self)))

    def _own_actions(self) -> _Actions:
        """For the places that hold no offer, by identifier."""
        live_game, navigator, link = self._live_game, self._navigator, self._live_game.link
        speed = None if live_game.state.in_play else partial(open_speed, navigator)
        overrule = partial(open_more, navigator, self._presses, rare_places.OVERRULE_TAB)
        tap = partial(link.send, loop.Request.TAP_BOARD) if self._presses.bases_are_close() else None
        return {
            place.CHANGE.id: overrule if place.REPLAY_DOWN.id in self._presses.offers() else None,
            place.TOSS.id: self._toss,
            place.SPEED.id: speed,
            place.ADJUST_SPEED.id: speed,
            place.TAP_BOARD.id: tap,
            place.CLEAR_FAULT.id: partial(link.send, loop.Request.CLEAR_FAULT),
            place.BOX_SCORE.id: partial(open_record, navigator, live_game.path),
            place.TALLY.id: partial(open_tally, navigator, live_game),
            place.NEXT_GAME.id: partial(next_game, navigator),
        }

    def _choice(self, step: Place, own: _Actions, likely: Place) -> Choice:
        found = choice(self._presses, step, partial(choose, self._navigator, self._presses))
        live = self._live_game.state.live
        if step.id in own:
            found = found._replace(action=own[step.id])
        called = live is not None and step.id in (live.play, f"two_points_{live.play}")
        return found._replace(likely=step.id == likely.id, chosen=called and found.action is None)

    def _show_prompt(self, own: _Actions, likely: Place) -> None:
        state = self._live_game.state
        step = likely if likely in (place.CLEAR_FAULT, place.RESUME) else None
        if step is None and state.situation.toss_due and state.live is None:
            step = place.TOSS
        self.prompt.fill([self._choice(step, own, likely)] if step else [])
        self.prompt.buttons[0].setVisible(step is not None)
        if step:
            self._prompted_s = self._clock()

    def _switch_is_steady(self) -> bool:
        """A second press on the prompt must not snap, once the switch has grown into its room."""
        if self._live_game.running or self.prompt.buttons[0].isVisible():
            return True
        settled = self._clock() - self._prompted_s >= STEADY_S
        return settled and (self._solitaire is None or self._solitaire.steady())

    def _show_switch(self, likely: Place) -> None:
        live_game, ground, detail = self._live_game, theme.BUTTON, ""
        if likely is place.SWITCH:
            ground = theme.GREEN
        elif starts.why_not(live_game.state, live_game.open_game.rules):
            ground = theme.PANEL
        if live_game.running:
            identifier, label, icon, ground = "switch_off", "Switch off", "power", theme.BLUE
        elif step := self._solitaire and self._solitaire.next_step():
            identifier, label, icon = "solitaire", step.label, "strategy"
        elif live_game.line_up_due:
            identifier, label, icon = "line_up", "Line up", "strategy"
        elif live_game.state.in_play:
            identifier, label, icon = "play_on", "Play on", "play"
        else:
            identifier, label, icon = "snap", "Snap", "play"
            if ground == theme.BUTTON and live_game.link.state.figures and banner.wants_tap(self._presses):
                detail = "Tap the carrier first"
        self.switch.identifier = identifier
        self.switch.show_as(label, ground)
        self.switch.decorate(icon, detail=detail)

    def _switch(self) -> None:
        if self._live_game.running:
            self._live_game.stop()
        elif step := self._solitaire and self._solitaire.next_step():
            step.action()
        else:
            self._live_game.start()

    def _toss(self) -> None:
        application = self._navigator.application
        side = throw(Need.COIN, application.factories.dice)["value"]
        winner = self._presses.toss_winner = Team.HOME if side == "heads" else Team.AWAY
        name = self._live_game.open_game.setup.names[winner]
        if application.announcer:
            application.announcer.add(f"{side.capitalize()}: {name} won the toss.")
