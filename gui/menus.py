"""The first screen and the menu. Screens that load the tracker or the plots are imported when they open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QSizePolicy

from gui.game.new_game_page import NewGamePage
from gui.game.offers import open_speed
from gui.game.records_pages import PastGamesPage, RecordPage
from gui.game.team_pages import TeamsPage
from gui.game.tournament_page import TournamentPage
from gui.model.game.live_game import LiveGame
from gui.model.game.presses import Presses
from gui.model.settings import RigKind
from gui.quit_page import quit_unless_unsaved
from gui.set_up.preferences_page import PreferencesPage
from gui.solitaire.playbook_page import PlaybookPage
from gui.solitaire.start_page import PlayAlonePage
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import grid, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text
from gui.widgets.wordmark import Wordmark


def review_page(navigator: Navigator, presses: Presses) -> Page:
    from gui.replay.review_pages import ChallengePage

    return ChallengePage(navigator, presses)


def video_page(navigator: Navigator, path: Path) -> Page:
    from gui.replay.review_pages import VideoPage

    return VideoPage(navigator, path)


def open_video(navigator: Navigator) -> None:
    from gui.replay import get_clip_page

    get_clip_page.open_video(navigator, lambda path: video_page(navigator, path))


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


def _host(navigator: Navigator) -> None:
    from gui.hosting.pages import open_hosting

    open_hosting(navigator)


def _opener(navigator: Navigator, page: Callable[[Navigator], Page]) -> Callable[[], None]:
    return lambda: navigator.open(page(navigator))


def _tile(
    label: str, key: str, icon: str, action: Callable[[], object] | None, detail: str = "", **look: Any
) -> Button:
    """With no `action` it is dimmed, and keeps its place."""
    tile = Button(label, key, action or (lambda: None), icon=icon, detail=detail, tall=True, **look)
    tile.setEnabled(action is not None)
    return tile


class StartPage(Page):
    """The ways to begin. Each has one place and one key, and the likeliest is green."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        application, unfinished = self.application, self.application.settings.unfinished
        resume = Button(key="R", icon="play", size=theme.LARGE, ground=theme.GREEN, tall=True)
        resume.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        waiting = unfinished is not None and application.live_game is None and Path(unfinished.path).exists()
        if unfinished and waiting:
            resume.action = self._then_play(application.resume)
            resume.show_as("Resume the game")
            resume.decorate("play", detail=self._game_name(Path(unfinished.path)))
        has_a_rig = application.own_parts is not None
        own = _tile(
            f"New game on {application.own_name}" if has_a_rig else "Play on my board",
            "1",
            "football",
            partial(self._new_game, "own") if has_a_rig else partial(set_up, navigator),
            "With your rig" if has_a_rig else "It begins with setting up your rig",
            size=theme.TITLE,
        )
        practice = self._then_play(application.practice)
        simulated = _tile(
            "Try the simulated rig", "2", "strategy", practice, "No board needed", size=theme.TITLE
        )
        second = [
            _tile(
                "Scoreboard only",
                "3",
                "scoreboard-outline",
                partial(self._new_game, "clocks", plain=True),
                "Clocks and points",
            ),
            _tile(
                "Record plays",
                "4",
                "clipboard-text-outline",
                partial(self._new_game, "clocks"),
                "Downs and stats, no camera",
            ),
            _tile(
                "Play alone", "5", "account", _opener(navigator, PlayAlonePage), "Buzzref coaches against you"
            ),
        ]
        rarer = [
            _tile(label, key, icon, action, size=theme.BODY, quiet=True)
            for label, key, icon, action in (
                ("Review a video", "6", "video-outline", partial(open_video, navigator)),
                ("Tournament", "7", "tournament", _opener(navigator, TournamentPage)),
                ("Host a league", "8", "trophy", partial(_host, navigator)),
                ("Set up my rig", "9", "tools", partial(set_up, navigator)),
            )
        ]
        if not waiting:
            likeliest = rarer[1] if application.client else own if has_a_rig else simulated
            likeliest.show_as(likeliest.label, theme.GREEN)
        from_the_toss = partial(self._new_game, "simulated")
        whole_game = Button(
            "New game on the simulated rig", "S", from_the_toss, icon="strategy", size=theme.SMALL, quiet=True
        )
        self.message_place = Wordmark()
        self.lay_out(
            "",
            row((self.message_place, 2), *([(resume, 1)] if waiting else [])),
            (row(own, simulated), 9),
            (row(*second), 5),
            (row(*rarer), 3),
            bar=[Text(height=1), (whole_game, 2), Text(height=1)],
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
    """Everything that is not the game, in rows: this game, games and teams, the rig, and the program."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        application, live_game = self.application, self.application.live_game

        record = partial(open_record, navigator, live_game.path) if live_game else None
        tally = partial(open_tally, navigator, live_game) if live_game else None
        entries: list[tuple[str, str, Callable[[], object] | None]] = [
            (
                "Play-by-play and box score",
                "chart-box-outline",
                record,
            ),
            ("Broadcast", "broadcast", navigator.open_broadcast),
            ("The camera's calls", "whistle", tally),
            ("Review a video", "video-outline", partial(open_video, navigator)),
            ("New game", "football", _opener(navigator, StartPage)),
            ("Teams", "football-helmet", _opener(navigator, TeamsPage)),
            ("Past games", "history", _opener(navigator, PastGamesPage)),
            ("Playbook", "book-open-variant", _opener(navigator, PlaybookPage)),
            ("Tournament", "tournament", _opener(navigator, TournamentPage)),
            ("Host a league", "trophy", partial(_host, navigator)),
            ("Set up my rig", "tools", partial(set_up, navigator)),
            ("Board speed", "speedometer", partial(open_speed, navigator)),
            ("Check my rig", "stethoscope", partial(open_doctor, navigator)),
            ("Check my camera", "camera-outline", partial(open_camera_check, navigator)),
            ("Start the rig again", "restart", self._restart_rig if application.link.failure else None),
            ("Sound, pedals and clips", "volume-high", _opener(navigator, PreferencesPage)),
            ("Back up or restore", "backup-restore", partial(open_backup, navigator)),
            ("Full screen (F11)", "fullscreen", navigator.toggle_full_screen),
            ("Quit", "exit-to-app", lambda: quit_unless_unsaved(navigator)),
        ]
        tiles = [
            _tile(label, key, icon, action, size=theme.SMALL + 1)
            for (label, icon, action), key in zip(entries, numbered(len(entries)), strict=True)
        ]
        self.lay_out("Menu", (grid(tiles, 5), 1))

    def _restart_rig(self) -> None:
        self.application.use_rig(self.application.kind)
        self.navigator.home()
