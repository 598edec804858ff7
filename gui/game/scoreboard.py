"""The score and the clocks: a strip for the referee, and a whole display for the room."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent, QScreen
from PySide6.QtWidgets import QBoxLayout, QWidget

from game.open_game import OpenGame
from game.teams import Team
from game.words import clock_text
from gui.model.game import readings
from gui.replay.replay_view import ReplayView
from gui.widgets import text, theme
from gui.widgets.layouts import column, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text


class Figures:
    """The widgets, at `size` times the strip's type."""

    def __init__(self, size: float = 1.0) -> None:
        def words(points: float, colour: str = theme.TEXT, bold: bool = True) -> Text:
            return Text(size=points * size, bold=bold, colour=colour, align=text.CENTRE)

        self.names, self.scores = [words(15) for _ in Team], [words(34 * size**0.6, theme.GOLD) for _ in Team]
        self.allowances = [words(11, theme.QUIET, bold=False) for _ in Team]
        self.captions = [words(12, theme.QUIET, bold=False) for _ in range(4)]
        self.values = [words(27) for _ in range(4)]

    def cell(self, place: int) -> QBoxLayout:
        """The down, then the three clocks."""
        cell = column((self.captions[place], 1), (self.values[place], 2))
        cell.setSpacing(0)
        cell.setContentsMargins(4, 0, 4, 0)  # Or '1st and 10' runs into '2 to play'.
        return cell

    def present(self, open_game: OpenGame) -> None:
        for place, team in enumerate(Team):
            shown = (self.names[place], self.scores[place], self.allowances[place])
            for widget, words in zip(shown, readings.side(open_game, team), strict=True):
                widget.say(words)
        for place, reading in enumerate((readings.down(open_game), *readings.clocks(open_game))):
            self.captions[place].say(reading.caption)
            self.values[place].say(reading.value)


def strip(figures: Figures) -> QBoxLayout:
    teams = [column((figures.names[side], 2), (figures.allowances[side], 3)) for side in range(2)]
    for team in teams:
        team.setSpacing(0)
    cells = [(figures.cell(place), share) for place, share in enumerate((17, 12, 10, 10))]
    return row((teams[0], 16), (figures.scores[0], 6), *cells, (figures.scores[1], 6), (teams[1], 16))


class ScoreboardPage(Page):
    takes_pedals = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        figures = self.figures = Figures(2.0)
        self.replay, self.news = ReplayView(), Text(size=22, align=text.CENTRE)
        self.replay.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._small, self._large, self._strip = Figures(), QWidget(), QWidget()
        home, away = (
            column((figures.names[n], 2), (figures.scores[n], 6), (figures.allowances[n], 2)) for n in (0, 1)
        )
        middle = column((figures.cell(1), 3), (row(figures.cell(2), figures.cell(3)), 2))
        self._large.setLayout(column((row((home, 3), (middle, 4), (away, 3)), 5), (figures.cell(0), 2)))
        self._strip.setLayout(strip(self._small))
        self.lay_out("", (self._strip, 1), (self.replay, 6), (self._large, 7), (self.news, 1))

    def refresh(self) -> None:
        application = self.application
        shown = (page.findChild(ReplayView) for page in self.navigator.pages if page is not self)
        source = next(filter(None, shown), None)
        replaying = source is not None and source.picture is not None
        for widget, wanted in (
            (self.replay, replaying),
            (self._strip, replaying),
            (self._large, not replaying),
        ):
            widget.setVisible(wanted)
        if source:
            self.replay.mirror(source)
        news = [source.verdict] if source else []
        if live_game := application.live_game:
            (self._small if replaying else self.figures).present(live_game.open_game)
            news = news or [live_game.open_game.headline]
        if application.client and (round_clock := application.client.round_clock):
            news.append(f"Round: {clock_text(round_clock.left_s)}")
        self.news.say(application.announcement or "  ·  ".join(news) or "Buzzref")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isWindow():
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
