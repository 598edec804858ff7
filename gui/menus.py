"""The first screen and the menu. Screens that load the tracker or the plots are imported when they open."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from controller.console.game.referee import Referee
from controller.console.settings import RigKind
from gui.game.new_game_page import NewGamePage
from gui.game.offers import Choice
from gui.game.records_pages import PastGamesPage, RecordPage
from gui.game.scoreboard import toggle_scoreboard
from gui.game.tournament_page import TournamentPage
from gui.set_up.preferences_page import PreferencesPage
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.page import Page, grid, numbered
from gui.widgets.text import Text

if TYPE_CHECKING:
    from gui.console import Console

_VIDEOS = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".3gp", ".mts", ".mpg", ".wmv")


def review_page(console: "Console", referee: Referee) -> Page:
    from gui.replay.review_pages import ChallengePage

    return ChallengePage(console, referee)


def video_page(console: "Console", path: Path) -> Page:
    from gui.replay.review_pages import VideoPage

    return VideoPage(console, path)


def open_video(console: "Console") -> None:
    title = "Choose a video, or drop one on this window"
    console.open(FilesPage(console, title, lambda path: console.open(video_page(console, path)), _VIDEOS))


def set_up(console: "Console") -> None:
    from gui.set_up.set_up_pages import SetUp

    SetUp(console)


def open_speed(console: "Console") -> None:
    from gui.set_up.speed_page import SpeedPage

    console.open(SpeedPage(console))


def open_doctor(console: "Console") -> None:
    from gui.set_up.doctor_page import DoctorPage

    console.open(DoctorPage(console))


def open_backup(console: "Console") -> None:
    from gui.set_up.backup_page import BackupPage

    console.open(BackupPage(console))


def after_the_game(console: "Console", game: Path) -> list[Choice]:
    onward = TournamentPage if console.venue.seat else StartPage
    return [
        Choice("Box score", lambda: console.open(RecordPage(console, game))),
        Choice("Next game", lambda: console.open(onward(console))),
    ]


def _buttons(choices: list[Choice], size: float, lead: bool = False) -> list[Button]:
    return [
        Button(
            label,
            key,
            action,
            size=size,
            tall=True,
            ground=theme.GREEN if lead and key == "1" else theme.BUTTON,
        )
        for (label, action), key in zip(choices, numbered(len(choices)), strict=True)
    ]


class StartPage(Page):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        venue, choices = self.venue, []
        unfinished = venue.settings.unfinished
        if unfinished and venue.sitting is None and Path(unfinished.path).exists():
            name = self._game_name(Path(unfinished.path))
            choices.append(Choice(f"Resume the game\n{name}", self._then_play(venue.resume)))
        if venue.own_parts:
            choices.append(Choice(f"New game on {venue.own_name}", lambda: self._new_game("own")))
        if venue.seat:
            choices.append(Choice("Tournament", lambda: console.open(TournamentPage(console))))
        choices += [
            Choice("Try the simulated rig", self._then_play(venue.practice)),
            Choice("Keep clocks and score only", lambda: self._new_game("clocks")),
            Choice("Review a video", lambda: open_video(console)),
            Choice("Set up my rig", lambda: set_up(console)),
        ]
        simulated = Button("New game on the simulated rig", "S", lambda: self._new_game("simulated"), size=13)
        self.lay_out(
            "",
            Text("Buzzref", 40, height=60, bold=True, colour=theme.GOLD, align=text.CENTRE),
            Text(
                "The officiating rig for electric football",
                16,
                height=32,
                colour=theme.QUIET,
                align=text.CENTRE,
            ),
            (grid(_buttons(choices, 21, lead=True), 2), 1),
            bar=[Text(height=1), simulated],
        )

    def _game_name(self, path: Path) -> str:
        """A tournament's game is filed under its ticket."""
        seat = self.venue.seat
        if seat and (game := seat.next_game) and seat.game_path(game) == path:
            return f"{game.away.name} at {game.home.name}"
        return path.stem

    def _new_game(self, rig: RigKind) -> None:
        self.console.open(NewGamePage(self.console, rig))

    def _then_play(self, opening: Callable[[], None]) -> Callable[[], None]:
        def play() -> None:
            opening()
            self.console.home()

        return play


class MenuPage(Page):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        venue, sitting = self.venue, self.venue.sitting
        choices = []
        if sitting:
            choices += [
                Choice("Play-by-play and box score", lambda: console.open(RecordPage(console, sitting.path))),
                Choice("Close the scoreboard" if console.scoreboard else "Scoreboard", self._scoreboard),
                Choice("New game", lambda: console.open(StartPage(console))),
            ]
        if venue.link.failure:
            choices.append(Choice("Start the rig again", self._restart_rig))
        choices += [
            Choice("Board speed", lambda: open_speed(console)),
            Choice("Past games", lambda: console.open(PastGamesPage(console))),
            Choice("Review a video", lambda: open_video(console)),
            Choice("Tournament", lambda: console.open(TournamentPage(console))),
            Choice("Sound, pedals and clips", lambda: console.open(PreferencesPage(console))),
            Choice("Set up my rig", lambda: set_up(console)),
            Choice("Check my rig", lambda: open_doctor(console)),
            Choice("Back up or restore", lambda: open_backup(console)),
            Choice("Full screen (F11)", console.toggle_full_screen),
            Choice("Quit", console.close),
        ]
        self.lay_out("Menu", (grid(_buttons(choices, 18), 3), 1))

    def _scoreboard(self) -> None:
        toggle_scoreboard(self.console)

    def _restart_rig(self) -> None:
        self.venue.use_rig(self.venue.kind)
        self.console.home()
