"""The score and the clocks, in the teams' colours: a scoreboard's tiles, and the strip on each page."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from game.open_game import OpenGame
from game.teams import Team
from gui.model.game import readings
from gui.model.game.readings import Reading, Urgency
from gui.model.settings import ConsoleSettings, SavedTeam
from gui.widgets import icons, text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import Part, column, row
from gui.widgets.notice import paint_progress
from gui.widgets.text import Text

STRIP_PX = 50
USUAL_COLOURS = {Team.HOME: "Navy", Team.AWAY: "White"}
CLOCK_LOOKS = {
    Urgency.STILL: (theme.QUIET, theme.PANEL),
    Urgency.RUNNING: (theme.TEXT, theme.PANEL),
    Urgency.LOW: (theme.GOLD, theme.PANEL),
    Urgency.EXPIRED: (theme.BACK, theme.GOLD),
}
"""Ink and ground."""
_MOST_BARS = 5


def team_colour(settings: ConsoleSettings, name: str, side: Team) -> str:
    chosen = settings.saved_teams.get(settings.saved_name(name), SavedTeam()).colour
    return theme.TEAM_COLOURS.get(chosen, theme.TEAM_COLOURS[USUAL_COLOURS[side]])


def team_colours(settings: ConsoleSettings, open_game: OpenGame) -> dict[Team, str]:
    return {team: team_colour(settings, open_game.setup.squad(team).name, team) for team in Team}


class Tile(QWidget):
    """A patch of colour under a few lines of text."""

    def __init__(self, padding: tuple[int, int] = (8, 2)) -> None:
        """`padding` is at the sides, and above and below."""
        super().__init__()
        self.ink, self.ground, self._padding = theme.TEXT, theme.PANEL, padding

    def fill(self, *parts: Part) -> None:
        layout = column(*parts)
        layout.setSpacing(0)
        self.setLayout(layout)

    def tint(self, ink: str, ground: str) -> None:
        for words in self.findChildren(Text):
            words.tint(ink)
        for button in self.findChildren(Button):
            button.lie_on(ink)
        if (ink, ground) != (self.ink, self.ground):
            self.ink, self.ground = ink, ground
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side, top = (round(px * theme.unit(self)) for px in self._padding)
        self.setContentsMargins(side, top, side, top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text.paint_ground(painter, self, self.ground)


class TeamName(Text):
    """With a football beside it while the team has the ball."""

    has_ball = False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.has_ball:
            room, words = self._room(), text.extent(self.fitted(), self._room())
            centred = bool(self._align & Qt.AlignmentFlag.AlignHCenter)
            right = (self.width() + words.width()) // 2 if centred else words.width()
            side = self._ball_px()
            with QPainter(self) as painter:
                ball = QRect(right + side // 4, room.center().y() - side // 2 + 1, side, side)
                icons.paint(painter, "football", ball, self._colour)

    def _ball_px(self) -> int:
        return round(0.8 * self._size * theme.unit(self))

    def _room(self) -> QRect:
        clear = self._ball_px() * 5 // 4
        return self.rect().adjusted(clear if self._align & Qt.AlignmentFlag.AlignHCenter else 0, 0, -clear, 0)


class Allowances(Text):
    """A bar for each timeout that is left, as on television, and then words."""

    timeouts = allowed = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        step, high = self._step_px(), 0.3 * self._size * theme.unit(self)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._colour))
            alone = not self.words and self._align != text.LEFT
            painter.translate((self.width() - (self.allowed - 0.28) * step) / 2 if alone else 0, 0)
            for bar in range(self.allowed):
                painter.setOpacity(1.0 if bar < self.timeouts else 0.25)
                room = QRectF(bar * step, (self.height() - high) / 2, 0.72 * step, high)
                painter.drawRoundedRect(room, high / 2, high / 2)

    def _step_px(self) -> float:
        return 1.05 * self._size * theme.unit(self)

    def _room(self) -> QRect:
        return self.rect().adjusted(round((self.allowed + 0.2) * self._step_px()), 0, 0, 0)


class TeamTile(Tile):
    """One team's name, score and timeouts."""

    def __init__(self, team: Team, large: bool = False, button: Button | None = None) -> None:
        super().__init__((12, 6) if large else (8, 2))
        self._team, self._large = team, large
        self.name = TeamName(
            size=theme.TITLE if large else theme.LARGE, bold=True, align=text.CENTRE if large else text.LEFT
        )
        self.allowances = Allowances(
            size=theme.TITLE if large else theme.TINY, align=text.RIGHT if large else text.LEFT
        )
        if large:
            self.score = Text(size=2 * theme.POSTER, bold=True, align=text.CENTRE)
            self.fill((self.name, 4), (self.score, 11), (self.allowances, 3))
        else:
            self.score = Text(size=theme.SCORE, bold=True, align=text.RIGHT)
            words = column((self.name, 3), (self.allowances, 2))
            words.setSpacing(0)
            line = row((words, 22), *([(button, 9)] if button else []), (self.score, 9))
            line.setSpacing(0)
            self.fill(line)

    def present(self, open_game: OpenGame, settings: ConsoleSettings) -> None:
        reading, bars = readings.side(open_game, self._team, self._large), self.allowances
        self.name.say(reading.name)
        self.score.say(reading.score)
        allowed = max(open_game.rules.timeouts, reading.timeouts)
        in_words = allowed > _MOST_BARS
        bars.say(reading.allowances.replace("\n", " · ") if in_words else reading.others)
        shown = (reading.has_ball, reading.timeouts, 0 if in_words else allowed)
        if shown != (self.name.has_ball, bars.timeouts, bars.allowed):
            self.name.has_ball, bars.timeouts, bars.allowed = shown
            self.update()
        colour = team_colour(settings, open_game.setup.squad(self._team).name, self._team)
        if colour != self.ground:
            self.tint(theme.ink_on(colour), colour)


class ReadingTile(Tile):
    """A clock, or the down, under its caption. A countdown has a bar that runs out."""

    def __init__(self, button: Button | None = None) -> None:
        super().__init__((4, 2))
        self.caption = Text(size=theme.TINY, align=text.CENTRE)
        self.value = Text(size=theme.TITLE - 2, bold=True, align=text.CENTRE)
        self.urgency: Urgency | None = None
        self._left: float | None = None
        words = column((self.caption, 1), (self.value, 2))
        words.setContentsMargins(0, 0, 0, 2)
        words.setSpacing(0)
        self.fill(row((words, 2), (button, 1)) if button else words)

    def present(self, reading: Reading) -> None:
        self.caption.say(reading.caption)
        self.value.say(reading.value)
        if reading.urgency is not self.urgency:
            self.urgency = reading.urgency
            self.tint(*CLOCK_LOOKS[reading.urgency])
        if (left := round(reading.left, 2) if reading.left else None) != self._left:
            self._left = left
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._left is not None:
            unit, under = theme.unit(self), self.value.geometry()
            foot = self.height() - text.inset(self)
            track = QRectF(under.left() + 6 * unit, foot - 3 * unit, under.width() - 12 * unit, 3 * unit)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                running = self.urgency is Urgency.RUNNING
                paint_progress(painter, track, self._left, theme.SKY if running else self.ink)


class ScoreStrip(QWidget):
    """The score, the down and the clocks in one line."""

    def __init__(self, buttons: tuple[Button, Button, Button] | None = None) -> None:
        """The game screen puts buttons in it: each team's timeout, and one beside the countdown."""
        super().__init__()
        home, away, ready = buttons or (None, None, None)
        self.teams = [TeamTile(Team.HOME, button=home), TeamTile(Team.AWAY, button=away)]
        self.down, self.game_clock, self.countdown = ReadingTile(), ReadingTile(), ReadingTile(button=ready)
        teams = ((tile, 54) for tile in self.teams)
        self.setLayout(row(*teams, (self.down, 33), (self.game_clock, 21), (self.countdown, 36)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(STRIP_PX * theme.unit(self)))

    def present(self, open_game: OpenGame, settings: ConsoleSettings) -> None:
        state = open_game.state
        for tile in self.teams:
            tile.present(open_game, settings)
        self.down.present(readings.down_of(state, open_game.setup))
        self.game_clock.present(readings.game_clock(state, open_game.setup))
        self.countdown.present(readings.countdown(state, open_game.setup))
