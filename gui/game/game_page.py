"""The game screen: the score, the call, the field, and what can be done next."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from game.advice.formation import Advice
from game.teams import Team
from game.words import clock_text
from gui.game.headline import Headline, ReplayButton
from gui.game.offers import GameBar, choice, choose, open_more
from gui.game.play_view import PlayView
from gui.game.player_names import PlayerNames
from gui.game.step_buttons import StepButtons
from gui.menus import review_page
from gui.model.game import banner, place, readings
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, row
from gui.widgets.notice import LOOKS
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import ScoreStrip, team_colours
from gui.widgets.slots import Slots
from gui.widgets.text import Text

_STOPPAGES = (*place.TIMEOUTS.values(), place.READY)


class GamePage(Page):
    """A game whose plays are recorded."""

    takes_pedals = shows_the_score = True

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__(navigator)
        self.presses, self._live_game = presses, presses.live_game
        self.stoppages = Slots("QWE", self.clock, size=theme.TINY, quiet=True)
        home, away, ready = self.stoppages.buttons
        self.strip, self.headline = ScoreStrip((home, away, ready)), Headline()
        self.message_place = self.headline
        self.replay = ReplayButton("Replay", "R", self._replay, icon="replay", size=theme.TINY, quiet=True)
        self.replay.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.view, self.players = PlayView(navigator, presses, self.replay), PlayerNames(navigator, presses)
        self.field, self.steps, self._bar = self.view.field, StepButtons(navigator, presses), GameBar(presses)
        self.switch = self.steps.switch
        self.status = Text(size=theme.TINY, colour=theme.QUIET, align=text.CENTRE, height=theme.TOUCH_PX)
        more, self.broadcast = (
            Button(label, key, action, icon=icon, size=theme.TINY, quiet=True)
            for label, key, action, icon in (
                ("More…", "A", partial(open_more, navigator, presses), "dots-horizontal"),
                ("Broadcast", "O", navigator.open_broadcast, "broadcast"),
            )
        )
        table = column(
            row((self.headline, 13), (self.replay, 2)),
            (self.field, 1),
            row((self.players.layout, 1), (self.view.tools, 0)),
        )
        self.lay_out(
            "",
            self.strip,
            (row((table, 1), (self.steps, 0)), 1),
            bar=[
                (self._bar.pause, 3),
                (more, 3),
                (self.broadcast, 3),
                (self._bar.undo, 12),
                (self.status, 7),
            ],
        )

    def refresh(self) -> None:
        live_game, presses, on_air = self._live_game, self.presses, self.navigator.on_air
        advice, chooser = presses.adviser.before_the_snap(), partial(choose, self.navigator, presses)
        self.strip.present(live_game.open_game, self.application.settings)
        self.stoppages.fill([choice(presses, stoppage, chooser) for stoppage in _STOPPAGES])
        self._show_headline(advice)
        filmed = live_game.footage.take(live_game.state) is not None
        self.replay.setEnabled(filmed and not live_game.state.board_on)
        self.replay.setVisible(live_game.link.connected)
        self.steps.refresh()
        self.players.refresh()
        self.view.refresh(advice)
        self._bar.refresh()
        self.broadcast.show_as("On air" if on_air else "Broadcast")
        self.broadcast.lie_on(theme.SKY if on_air else theme.QUIET)
        self._show_status()

    def refresh_picture(self) -> None:
        self.view.follow_the_figures()

    def key(self, name: str) -> bool:
        return self.view.key(name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.steps.fit_the_window()

    def _show_headline(self, advice: list[Advice]) -> None:
        application, live_game = self.application, self._live_game
        words = banner.banner(self.presses, advice, application.handed_in)
        if application.solitaire:
            words = application.solitaire.banner(words, advice)
        scorer = banner.just_scored(live_game) if words.tone is Tone.SUCCESS else None
        colour = team_colours(application.settings, live_game.open_game)[scorer] if scorer else None
        self.headline.present(words, colour)

    def _show_status(self) -> None:
        live_game, client = self._live_game, self.application.client
        holder, health = live_game.open_game.switch, readings.health(live_game.link)
        words = [f"Switch: {live_game.open_game.setup.names[Team(holder)]}"] if holder else []
        if client and (round_clock := client.round_clock):
            words.append(f"Round: {clock_text(round_clock.left_s)}")
        self.status.say(f"{'  ·  '.join(words)}\n{health}".strip())
        self.status.tint(LOOKS[Tone.PROBLEM].accent if "✗" in health else theme.QUIET)

    def _replay(self) -> None:
        self.navigator.open(review_page(self.navigator, self.presses))
