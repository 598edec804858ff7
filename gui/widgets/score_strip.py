"""The score and the clocks, in the teams' colours: a scoreboard's tiles, and the strip on each page."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from game.open_game import OpenGame
from game.teams import Team
from gui.model.game import readings
from gui.model.game.readings import Reading, Urgency
from gui.model.settings import ConsoleSettings, SavedTeam
from gui.widgets import text, theme
from gui.widgets.layouts import Part, column, row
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


def team_colour(settings: ConsoleSettings, name: str, side: Team) -> str:
    chosen = settings.saved_teams.get(settings.saved_name(name), SavedTeam()).colour
    return theme.TEAM_COLOURS.get(chosen, theme.TEAM_COLOURS[USUAL_COLOURS[side]])


def team_colours(settings: ConsoleSettings, open_game: OpenGame) -> dict[Team, str]:
    return {team: team_colour(settings, open_game.setup.squad(team).name, team) for team in Team}


class Tile(QWidget):
    """A patch of colour under a few lines of text."""

    def __init__(self) -> None:
        super().__init__()
        self.ground = theme.PANEL

    def fill(self, *parts: Part) -> None:
        layout = column(*parts)
        layout.setSpacing(0)
        self.setLayout(layout)

    def tint(self, ink: str, ground: str) -> None:
        for words in self.findChildren(Text):
            words.tint(ink)
        if ground != self.ground:
            self.ground = ground
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side, top = (round(px * theme.unit(self)) for px in (8, 2))
        self.setContentsMargins(side, top, side, top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text.paint_ground(painter, self, self.ground)


class TeamTile(Tile):
    """One team's name, score and timeouts."""

    def __init__(self, team: Team, large: bool = False) -> None:
        super().__init__()
        self._team, self._large = team, large
        align = text.CENTRE if large else text.LEFT
        self.name = Text(size=theme.TITLE if large else theme.LARGE, bold=True, align=align)
        self.allowances = Text(size=theme.SMALL if large else theme.TINY, align=align)
        if large:
            self.score = Text(size=2 * theme.POSTER, bold=True, align=align)
            self.fill((self.name, 4), (self.score, 11), (self.allowances, 3))
        else:
            self.score = Text(size=theme.SCORE, bold=True, align=text.RIGHT)
            words = column((self.name, 3), (self.allowances, 2))
            words.setSpacing(0)
            self.fill(row((words, 3), (self.score, 1)))

    def present(self, open_game: OpenGame, settings: ConsoleSettings) -> None:
        reading = readings.side(open_game, self._team, self._large)
        self.name.say(reading.name)
        self.score.say(reading.score)
        self.allowances.say(reading.allowances)
        colour = team_colour(settings, open_game.setup.squad(self._team).name, self._team)
        if colour != self.ground:
            self.tint(theme.ink_on(colour), colour)


class ReadingTile(Tile):
    """A clock, or the down, under its caption."""

    def __init__(self, size: float = theme.TITLE, caption_size: float = theme.TINY) -> None:
        super().__init__()
        self.caption = Text(size=caption_size, align=text.CENTRE)
        self.value = Text(size=size, bold=True, align=text.CENTRE)
        self.urgency: Urgency | None = None
        self.fill((self.caption, 1), (self.value, 2 if size <= theme.SCORE else 4))

    def present(self, reading: Reading) -> None:
        self.caption.say(reading.caption)
        self.value.say(reading.value)
        if reading.urgency is not self.urgency:
            self.urgency = reading.urgency
            self.tint(*CLOCK_LOOKS[reading.urgency])


class ScoreStrip(QWidget):
    """The score, the down and the clocks in one line."""

    def __init__(self) -> None:
        super().__init__()
        self.teams = [TeamTile(team) for team in Team]
        self.down, self.game_clock, self.countdown = ReadingTile(), ReadingTile(), ReadingTile()
        teams = ((tile, 27) for tile in self.teams)
        self.setLayout(row(*teams, (self.down, 20), (self.game_clock, 13), (self.countdown, 13)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(STRIP_PX * theme.unit(self)))

    def present(self, open_game: OpenGame, settings: ConsoleSettings) -> None:
        state = open_game.state
        for tile in self.teams:
            tile.present(open_game, settings)
        self.down.present(readings.down(open_game))
        self.game_clock.present(readings.game_clock(state, open_game.setup))
        self.countdown.present(readings.countdown(state, open_game.setup))
