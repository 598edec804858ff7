"""The game screen: the call, the field, and what can be done next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from controller.loop import messages as loop
from game.offers.offer import Need
from game.open_game import throw
from game.teams import Team
from game.words import clock_text
from gui.game.headline import Headline, ReplayButton
from gui.game.offers import GameBar, MorePage, choice, choose, open_speed
from gui.game.play_view import PlayView
from gui.game.player_names import PlayerNames
from gui.menus import next_game, open_record, open_tally, review_page
from gui.model import starts
from gui.model.game import banner, place, places, rare_places, readings
from gui.model.game.likeliest import likeliest
from gui.model.game.place import Place
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, grid, row
from gui.widgets.notice import LOOKS
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import ScoreStrip, team_colours
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text

_STEPS_PX = 204


class GamePage(Page):
    """A game whose plays are recorded. Its buttons keep their places, and at most one is green."""

    takes_pedals = shows_the_score = True

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__(navigator)
        self.presses, self._live_game = presses, presses.live_game
        self._choose = partial(choose, navigator, presses)
        self.stoppages = Slots("QWE", self.clock, size=theme.TINY, quiet=True)
        home, away, ready = self.stoppages.buttons
        self.strip, self.headline = ScoreStrip((home, away, ready)), Headline()
        self.message_place = self.headline
        self.replay = ReplayButton("Replay", "R", self._replay, icon="replay", size=theme.TINY, quiet=True)
        self.replay.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.view, self.players = PlayView(navigator, presses, self.replay), PlayerNames(navigator, presses)
        self.field, self._bar = self.view.field, GameBar(presses)
        self.large = Slots("12", self.clock, tall=True, size=theme.LARGE - 2)
        self.medium = Slots("3456", self.clock, tall=True, size=theme.SMALL + 1)
        self.small = Slots("7890", self.clock, size=theme.TINY, quiet=True)
        self.prompt = Slots("N", self.clock, tall=True, size=theme.LARGE)
        """For a step that is rarely due, and then comes before the snap."""
        self.switch = Button(
            key="Space", action=self._switch, size=theme.TITLE, tall=True, acts_on_press=True
        )
        self._solitaire = self.application.solitaire
        if self._solitaire:
            self.switch.steady = self._solitaire.steady
        self.status = Text(size=theme.TINY, colour=theme.QUIET, align=text.CENTRE, height=theme.TOUCH_PX)
        more = Button("More…", "A", self._more, icon="dots-horizontal", size=theme.TINY, quiet=True)
        self.broadcast = Button(
            key="O",
            action=navigator.open_broadcast,
            identifier="broadcast",
            icon="broadcast",
            size=theme.TINY,
            quiet=True,
        )
        self._steps = QWidget()
        self._steps.setLayout(self._steps_layout())
        table = column(
            row((self.headline, 13), (self.replay, 2)),
            (self.field, 1),
            row((self.players.layout, 1), (self.view.tools, 0)),
        )
        self.lay_out(
            "",
            self.strip,
            (row((table, 1), (self._steps, 0)), 1),
            bar=[
                (self._bar.pause, 3),
                (more, 3),
                (self.broadcast, 3),
                (self._bar.undo, 12),
                (self.status, 7),
            ],
        )

    def refresh(self) -> None:
        live_game, presses, settings = self._live_game, self.presses, self.application.settings
        advice, own, likely = presses.adviser.before_the_snap(), self._own_actions(), likeliest(presses)
        if self._solitaire and self._solitaire.next_step():
            likely = place.SWITCH
        steps = places.beside_the_field(
            live_game.state,
            live_game.open_game.rules,
            live_game.link.connected,
            place.KNEE.id in presses.offers(),
        )
        choices = [self._choice(step, own, likely) for step in steps]
        self.large.fill(choices[: places.LARGE])
        self.medium.fill([one._replace(icon="") for one in choices[places.LARGE : -places.SMALL]])
        self.small.fill(choices[-places.SMALL :])
        timeouts = [self._choice(place.TIMEOUTS[team], own, likely) for team in Team]
        ready = self._choice(place.READY, own, likely)._replace(icon="skip-next")
        self.stoppages.fill(
            [*(one._replace(icon="timer-outline", caption="Timeout") for one in timeouts), ready]
        )
        self._show_prompt(own, likely)
        self._show_switch(likely)
        words, scorer = (
            banner.banner(presses, advice, self.application.handed_in),
            banner.just_scored(live_game),
        )
        if self._solitaire:
            words = self._solitaire.banner(words, advice)
        cheered = scorer is not None and words.tone is Tone.SUCCESS
        self.headline.present(
            words, team_colours(settings, live_game.open_game)[scorer] if scorer and cheered else None
        )
        self.strip.present(live_game.open_game, settings)
        self.replay.setEnabled(
            live_game.footage.take(live_game.state) is not None and not live_game.state.board_on
        )
        self.replay.setVisible(live_game.link.connected)
        self.players.refresh()
        self.view.refresh(advice)
        self._bar.refresh()
        self.broadcast.show_as("On air" if self.navigator.on_air else "Broadcast")
        self.broadcast.lie_on(theme.SKY if self.navigator.on_air else theme.QUIET)
        self._show_status()

    def key(self, name: str) -> bool:
        return self.view.key(name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._steps.setFixedWidth(round(_STEPS_PX * theme.unit(self)))

    def _steps_layout(self) -> QBoxLayout:
        return column(
            (row(*self.large.buttons), 10),
            (grid(self.medium.buttons, 2), 11),
            row(*self.small.buttons),
            (column((self.prompt.buttons[0], 1), (self.switch, 1)), 11),
        )

    def _own_actions(self) -> dict[str, Callable[[], object] | None]:
        """For the places that hold no offer, by identifier."""
        live_game, navigator, link = self._live_game, self.navigator, self._live_game.link
        speed = None if live_game.state.in_play else partial(open_speed, navigator)
        overrule = partial(self._more, rare_places.OVERRULE_TAB)
        tap = partial(link.send, loop.Request.TAP_BOARD) if self.presses.bases_are_close() else None
        return {
            place.CHANGE.id: overrule if place.REPLAY_DOWN.id in self.presses.offers() else None,
            place.TOSS.id: self._toss,
            place.SPEED.id: speed,
            place.ADJUST_SPEED.id: speed,
            place.TAP_BOARD.id: tap,
            place.CLEAR_FAULT.id: partial(link.send, loop.Request.CLEAR_FAULT),
            place.BOX_SCORE.id: partial(open_record, navigator, live_game.path),
            place.TALLY.id: partial(open_tally, navigator, live_game),
            place.NEXT_GAME.id: partial(next_game, navigator),
        }

    def _choice(self, step: Place, own: dict[str, Callable[[], object] | None], likely: Place) -> Choice:
        found, live = choice(self.presses, step, self._choose), self._live_game.state.live
        if step.id in own:
            found = found._replace(action=own[step.id])
        called = live is not None and step.id in (live.play, f"two_points_{live.play}")
        return found._replace(likely=step.id == likely.id, chosen=called and found.action is None)

    def _show_prompt(self, own: dict[str, Callable[[], object] | None], likely: Place) -> None:
        step = likely if likely in (place.CLEAR_FAULT, place.RESUME) else None
        if self._live_game.state.situation.toss_due and self._live_game.state.live is None:
            step = step or place.TOSS
        due = [self._choice(step, own, likely)] if step else []
        self.prompt.fill(due)
        self.prompt.buttons[0].setVisible(bool(due))

    def _show_switch(self, likely: Place) -> None:
        live_game, ground = self._live_game, theme.BUTTON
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
        self.switch.identifier = identifier
        self.switch.show_as(label, ground)
        untapped = identifier == "snap" and ground == theme.BUTTON and live_game.link.state.figures
        self.switch.decorate(
            icon, detail="Tap the carrier first" if untapped and banner.wants_tap(self.presses) else ""
        )

    def _show_status(self) -> None:
        live_game, client = self._live_game, self.application.client
        holder, health = live_game.open_game.switch, readings.health(live_game.link)
        words = [f"Switch: {live_game.open_game.setup.names[Team(holder)]}"] if holder else []
        if client and (round_clock := client.round_clock):
            words.append(f"Round: {clock_text(round_clock.left_s)}")
        self.status.say(f"{'  ·  '.join(words)}\n{health}".strip())
        self.status.tint(LOOKS[Tone.PROBLEM].accent if "✗" in health else theme.QUIET)

    def _switch(self) -> None:
        if self._live_game.running:
            self._live_game.stop()
        elif step := self._solitaire and self._solitaire.next_step():
            step.action()
        else:
            self._live_game.start()

    def _toss(self) -> None:
        side = throw(Need.COIN, self.application.factories.dice)["value"]
        winner = self.presses.toss_winner = Team.HOME if side == "heads" else Team.AWAY
        words = f"{side.capitalize()}: {self._live_game.open_game.setup.names[winner]} won the toss."
        if announcer := self.application.announcer:
            announcer.add(words)

    def _replay(self) -> None:
        self.navigator.open(review_page(self.navigator, self.presses))

    def _more(self, tab: str | None = None) -> None:
        self.navigator.open(MorePage(self.navigator, self.presses, self._choose, tab=tab))
