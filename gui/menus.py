"""The first screen and the menu. Screens that load the tracker or the plots are imported when they open."""

from collections.abc import Callable
from pathlib import Path

from gui.game.new_game_page import NewGamePage
from gui.game.offers import open_speed
from gui.game.records_pages import PastGamesPage, RecordPage
from gui.game.team_pages import TeamsPage
from gui.game.tournament_page import TournamentPage
from gui.model.game.live_game import LiveGame
from gui.model.game.presses import Presses
from gui.model.settings import RigKind
from gui.set_up.preferences_page import PreferencesPage
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import VIDEOS, FilesPage
from gui.widgets.layouts import grid, numbered
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice
from gui.widgets.text import Text


def review_page(navigator: Navigator, presses: Presses) -> Page:
    from gui.replay.review_pages import ChallengePage

    return ChallengePage(navigator, presses)


def video_page(navigator: Navigator, path: Path) -> Page:
    from gui.replay.review_pages import VideoPage

    return VideoPage(navigator, path)


def open_video(navigator: Navigator) -> None:
    title = "Choose a video, or drop one on this window"
    navigator.open(
        FilesPage(navigator, title, lambda path: navigator.open(video_page(navigator, path)), VIDEOS)
    )


def set_up(navigator: Navigator) -> None:
    from gui.set_up.set_up_pages import SetUp

    SetUp(navigator)


def open_doctor(navigator: Navigator) -> None:
    from gui.set_up.doctor_page import DoctorPage

    navigator.open(DoctorPage(navigator))


def open_camera_check(navigator: Navigator) -> None:
    from gui.set_up.camera_check_page import CameraCheckPage

    navigator.open(CameraCheckPage(navigator))


def open_tally(navigator: Navigator, live_game: LiveGame) -> None:
    from gui.game.tally_page import TallyPage

    navigator.open(TallyPage(navigator, live_game))


def open_backup(navigator: Navigator) -> None:
    from gui.set_up.backup_page import BackupPage

    navigator.open(BackupPage(navigator))


def open_record(navigator: Navigator, game: Path) -> None:
    navigator.open(RecordPage(navigator, game))


def next_game(navigator: Navigator) -> None:
    onward = TournamentPage if navigator.application.client else StartPage
    navigator.open(onward(navigator))


def _buttons(choices: list[Choice], size: float, lead: bool = False) -> list[Button]:
    return [
        Button(
            choice.label,
            key,
            choice.action or (lambda: None),
            size=size,
            tall=True,
            ground=theme.GREEN if lead and key == "1" else theme.BUTTON,
        )
        for choice, key in zip(choices, numbered(len(choices)), strict=True)
    ]


class StartPage(Page):
    """The ways to begin."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        application, choices = self.application, []
        unfinished = application.settings.unfinished
        if unfinished and application.live_game is None and Path(unfinished.path).exists():
            name = self._game_name(Path(unfinished.path))
            choices.append(Choice(f"Resume the game\n{name}", self._then_play(application.resume)))
        if application.own_parts:
            choices.append(Choice(f"New game on {application.own_name}", lambda: self._new_game("own")))
        if application.client:
            choices.append(Choice("Tournament", lambda: navigator.open(TournamentPage(navigator))))
        choices += [
            Choice("Try the simulated rig", self._then_play(application.practice)),
            Choice("Scoreboard only\nClocks and points", lambda: self._new_game("clocks", plain=True)),
            Choice("Record plays\nDowns and stats, no camera", lambda: self._new_game("clocks")),
            Choice("Review a video", lambda: open_video(navigator)),
            Choice("Set up my rig", lambda: set_up(navigator)),
        ]
        simulated = Button(
            "New game on the simulated rig", "S", lambda: self._new_game("simulated"), size=theme.SMALL
        )
        self.lay_out(
            "",
            Text("Buzzref", theme.SCORE, height=46, bold=True, colour=theme.GOLD, align=text.CENTRE),
            Text(
                "The officiating rig for electric football",
                theme.BODY,
                height=28,
                colour=theme.QUIET,
                align=text.CENTRE,
            ),
            (grid(_buttons(choices, theme.LARGE, lead=True), 2), 1),
            bar=[Text(height=1), simulated],
        )

    def _game_name(self, path: Path) -> str:
        """A tournament's game is filed under its ticket."""
        client = self.application.client
        if client and (game := client.next_game) and client.game_path(game) == path:
            return f"{game.away.name} at {game.home.name}"
        return path.stem

    def _new_game(self, rig: RigKind, plain: bool = False) -> None:
        self.navigator.open(NewGamePage(self.navigator, rig, plain))

    def _then_play(self, opening: Callable[[], None]) -> Callable[[], None]:
        def play() -> None:
            opening()
            self.navigator.home()

        return play


class MenuPage(Page):
    """Everything that is not the game."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        application, live_game = self.application, self.application.live_game
        choices = []
        if live_game:
            choices += [
                Choice(
                    "Play-by-play and box score",
                    lambda: navigator.open(RecordPage(navigator, live_game.path)),
                ),
                Choice(
                    "Close the scoreboard" if navigator.scoreboard_is_open else "Scoreboard",
                    navigator.toggle_scoreboard,
                ),
                Choice("The camera's calls", lambda: open_tally(navigator, live_game)),
                Choice("New game", lambda: navigator.open(StartPage(navigator))),
            ]
        if application.link.failure:
            choices.append(Choice("Start the rig again", self._restart_rig))
        choices += [
            Choice("Board speed", lambda: open_speed(navigator)),
            Choice("Teams", lambda: navigator.open(TeamsPage(navigator))),
            Choice("Past games", lambda: navigator.open(PastGamesPage(navigator))),
            Choice("Review a video", lambda: open_video(navigator)),
            Choice("Tournament", lambda: navigator.open(TournamentPage(navigator))),
            Choice("Sound, pedals and clips", lambda: navigator.open(PreferencesPage(navigator))),
            Choice("Set up my rig", lambda: set_up(navigator)),
            Choice("Check my rig", lambda: open_doctor(navigator)),
            Choice("Check my camera", lambda: open_camera_check(navigator)),
            Choice("Back up or restore", lambda: open_backup(navigator)),
            Choice("Full screen (F11)", navigator.toggle_full_screen),
            Choice("Quit", navigator.close),
        ]
        self.lay_out("Menu", (grid(_buttons(choices, theme.BODY), 4), 1))

    def _restart_rig(self) -> None:
        self.application.use_rig(self.application.kind)
        self.navigator.home()
