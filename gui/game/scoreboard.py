"""The score and the clocks on a whole display, for the room."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from game.teams import Team
from game.words import clock_text
from gui.model.game import banner, readings
from gui.model.game.live_game import LiveGame
from gui.replay.replay_view import ReplayView
from gui.widgets import text, theme
from gui.widgets.layouts import column, row
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import ReadingTile, ScoreStrip, TeamTile, team_colours
from gui.widgets.text import Text


class ScoreboardPage(Page):
    """The whole scoreboard or, during a challenge, the replay under a strip of it."""

    takes_pedals = shows_the_score = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.teams = [TeamTile(team, large=True) for team in Team]
        self.game_clock = ReadingTile(2 * theme.POSTER, theme.LARGE)
        self.countdowns = [ReadingTile(theme.POSTER, theme.SMALL) for _ in range(2)]
        self.down = ReadingTile(theme.SCORE, theme.BODY)
        self.replay, self.news = ReplayView(), Text(size=theme.TITLE, bold=True, align=text.CENTRE)
        self.replay.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._strip, self._large = ScoreStrip(), QWidget()
        middle = column((self.game_clock, 4), (row(*self.countdowns), 3), (self.down, 2))
        self._large.setLayout(row((self.teams[0], 3), (middle, 4), (self.teams[1], 3)))
        self.lay_out("", self._strip, (self.replay, 6), (self._large, 6), (self.news, 1))

    def refresh(self) -> None:
        application, live_game = self.application, self.application.live_game
        shown = (page.findChild(ReplayView) for page in self.navigator.pages if page is not self)
        source = next(filter(None, shown), None)
        replaying = source is not None and source.picture is not None
        self.replay.setVisible(replaying)
        self._strip.setVisible(replaying and live_game is not None)
        self._large.setVisible(not replaying and live_game is not None)
        news, ground = [], None
        if live_game:
            self._present(live_game)
            news = [live_game.open_game.headline]
            if scorer := banner.just_scored(live_game):
                news = [f"TOUCHDOWN, {live_game.open_game.setup.names[scorer]}!"]
                ground = team_colours(application.settings, live_game.open_game)[scorer]
        if source:
            self.replay.mirror(source)
            news, ground = [source.verdict], None
        if application.client and (round_clock := application.client.round_clock):
            news.append(f"Round: {clock_text(round_clock.left_s)}")
        self.news.say(application.announcement or "  ·  ".join(filter(None, news)) or "Buzzref")
        self.news.tint(theme.ink_on(ground or theme.BACK), ground)

    def _present(self, live_game: LiveGame) -> None:
        open_game, settings = live_game.open_game, self.application.settings
        state = open_game.state
        self._strip.present(open_game, settings)
        for team in self.teams:
            team.present(open_game, settings)
        self.game_clock.present(readings.game_clock(state, open_game.setup))
        for tile, reading in zip(
            self.countdowns, readings.both_countdowns(state, open_game.setup), strict=True
        ):
            tile.present(reading)
        self.down.present(readings.down(open_game))
        self.down.setVisible(bool(self.down.value.words))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isWindow():
            margin = self.height() // 50
            self.setContentsMargins(margin, margin, margin, margin)
            self.setStyleSheet(theme.style_sheet(max(15, min(self.width() // 53, self.height() // 32))))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isWindow() and self.isActiveWindow():
            self.navigator.pages[-1].activateWindow()  # Typing belongs to the console.
        super().changeEvent(event)

    def fill_display(self, display: QScreen) -> None:
        self.setWindowTitle("Buzzref scoreboard")
        # It does not refuse the keyboard: some desktops give it that anyway, and Esc must still be heard.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setScreen(display)
        self.setGeometry(display.geometry())
        self.showFullScreen()
