"""All that one console has open: its settings, its rig, its game and its place in a tournament."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from datetime import date
from math import inf
from pathlib import Path
from typing import Any

from common.errors import BadInput
from common.file_names import unused
from common.saver import Saver
from controller.board.speed.pace import Heat
from controller.board.speed.store import SIMULATED, UNNAMED, board_name
from controller.loop import messages as loop
from game import rulesets
from game.action import Action, Do
from game.open_game import OpenGame
from game.records import store
from game.records.game import Game, Setup
from game.row import PlayType, Row
from game.situation import Next
from game.teams import Squad
from gui.model import saved
from gui.model.background import in_background
from gui.model.factories import Factories, Parts
from gui.model.game.announcer import Announcer
from gui.model.game.live_game import LiveGame, Sound
from gui.model.game.presses import Presses
from gui.model.hosting.hosting import Hosting
from gui.model.loop_link import LoopLink, RunningLoop
from gui.model.replay.clips import ClipStore
from gui.model.replay.footage import Footage, sweep
from gui.model.settings import RigKind, SettingsFile, Unfinished
from gui.model.solitaire.solitaire import Solitaire
from league.network.client import BoardClient

_ANNOUNCED_S = 30.0
_BRIEF_WAIT_S = 0.2
_RESTART_EVERY_S = 60.0
"""A loop that dies again sooner than this waits for the referee."""
_RESTARTED = "The rig failed, and is being started again. The board is off, and the game is safe."
_HORNETS = {"12": "Dart", "22": "Swift", "34": "Bull", "81": "Reach", "88": "Stretch"}
_COMETS = {"7": "Ace", "25": "Flash", "44": "Tank", "80": "Glue", "85": "Wheels"}
_log = logging.getLogger(__name__)


class Application:
    """Owns the settings, the link to the rig, the open game and the tournament's client."""

    def __init__(self, factories: Factories) -> None:
        self.saver = Saver(factories.clock)
        """Everything that is synced goes through this, so that a slow disk never freezes the window."""
        self.factories, self.file = factories, SettingsFile(factories.home, self.saver)
        self.settings, self.games, self.reels = (
            self.file.settings,
            factories.home / "games",
            factories.home / "reels",
        )
        self._live_reels = factories.live_reels or self.reels
        self.clips = ClipStore(factories.home / "clips", self.settings.clips_gb * 1e9)
        self.kind: RigKind = "clocks"
        self.link = LoopLink()
        self._parts: Parts | None = None
        self.released: Future[Any] = in_background(lambda: None)
        """Done once the last rig has let go of its camera and its port."""
        self.presses: Presses | None = None
        self.announcer: Announcer | None = None
        self.solitaire: Solitaire | None = None
        self.heats: list[Heat | str] = []
        self.client: BoardClient | None = None
        self.hosting = Hosting(factories, self.saver)
        self._announced = ("", 0.0)
        self._restarted_s, self._remembered = -inf, self.settings.unfinished
        self._refusal = self._disk_refusal = ""
        self.folder = Path.home()
        """Where a file was last looked for."""
        self.notices = [self.file.trouble] if self.file.trouble else []
        """What has gone wrong, for the window to show."""
        self.news: list[str] = []
        for folder in (self.games, self.reels, factories.home / "boards"):
            with suppress(OSError):  # Whatever needs it names the cause.
                folder.mkdir(parents=True, exist_ok=True)
        for folder in (self.reels, self._live_reels):
            sweep(folder)
        with self._noticing():
            self.client = BoardClient.resume(factories.home)

    @property
    def live_game(self) -> LiveGame | None:
        return self.presses.live_game if self.presses else None

    def field_path(self, board: str) -> Path:
        return saved.field_path(self.factories.home, board)

    @property
    def own_parts(self) -> Parts | None:
        return self.factories.given or saved.saved_parts(self.factories.home, self.settings)

    @property
    def own_name(self) -> str:
        if given := self.factories.given:
            return board_name(given.field)
        return self.settings.board or UNNAMED

    @property
    def board_name(self) -> str:
        """In the store of speeds."""
        return SIMULATED if self.kind == "simulated" else self.own_name

    @property
    def announcement(self) -> str:
        """The host's latest, for as long as the room should see it."""
        words, until_s = self._announced
        return words if self.factories.clock() < until_s else ""

    @property
    def handed_in(self) -> bool | None:
        """Whether the host has all of the open game. None for a game that is not a host's."""
        hosts = self.live_game is not None and self.live_game.path.parent != self.games
        return self.client.settled and not self.saver.saving if self.client and hosts else None

    def use_rig(self, kind: RigKind) -> None:
        if self.live_game and self.live_game.open_game.setup.plain:
            kind = "clocks"
        parts = self.own_parts if kind == "own" else None
        kind = "clocks" if kind == "own" and parts is None else kind
        if (kind, parts) == (self.kind, self._parts) and not self.link.failure:
            return
        self.link.send(loop.Request.STOP)
        old, earlier = self.link, self.released

        def release() -> None:
            earlier.exception()  # Waits, however it ended.
            old.close()

        released = self.released = in_background(release)

        def start() -> RunningLoop:
            released.result()
            return self.factories.open_loop(parts, self._live_reels)

        self.kind, self._parts = kind, parts
        self.link = LoopLink(None if kind == "clocks" else in_background(start))
        if live_game := self.live_game:
            self._seat_at(live_game.open_game, live_game.path).unsaved += (
                *live_game.unsaved,
                loop.Switched(on=False),
            )

    def new_game(self, setup: Setup) -> None:
        name = f"{date.today()} {setup.away.name} at {setup.home.name}"
        path = unused(self.games, name, store.SUFFIX, lambda path: self.saver.has(path) or path.exists())
        self.load_game(path, setup)

    def practice(self) -> None:
        """A game on the simulated rig that starts at a first down, so that the first tap plays one."""
        self.new_game(Setup(rulesets.load(), Squad("Hornets", _HORNETS), Squad("Comets", _COMETS)))
        assert self.live_game
        self.use_rig("simulated")
        for row in (
            Row(PlayType.TOSS, "home"),
            Row(PlayType.KICKOFF, roll=100),
            Row(PlayType.SET, "ball_on", value="35"),
        ):
            self.live_game.do(Action(Do.ENTER, row))

    def load_game(self, path: Path, setup: Setup | None = None) -> None:
        """Where it was left. Give `setup` for a game that may not exist yet."""
        if self.live_game and self.live_game.path == path:
            return
        clock, saver = self.factories.clock, self.saver
        if saver.has(path):
            saver.wait(_BRIEF_WAIT_S)
        if saver.has(path):
            raise BadInput(saver.refusal or f"'{path.stem}' is still being saved. Try again in a moment.")
        if setup and not path.exists():
            open_game = OpenGame.new(path, setup, clock, saver)
        else:
            open_game = OpenGame(path, clock, saver)
        self.close_game()
        self._seat_at(open_game, path)
        self.announcer = Announcer(open_game)

    def read_game(self, path: Path) -> Game:
        """For another thread. The open game is not read from its file, which may be behind."""
        if (live_game := self.live_game) and live_game.path == path:
            return live_game.open_game.game()
        if self.saver.has(path):
            self.saver.wait()
        return store.read(path)

    def resume(self) -> None:
        game = self.settings.unfinished
        assert game
        if game.board in self.settings.boards:
            self.settings.board = game.board
        self.load_game(Path(game.path))
        self.use_rig("own" if self.factories.given else game.rig)

    def close_game(self) -> None:
        if live_game := self.live_game:
            self.presses = self.announcer = self.solitaire = None
            live_game.close()

    def step(self) -> list[Sound]:
        """Each part takes its turn, whatever a full disk does to the others."""
        pace = self.link.state.frame_rate_words
        news = self.link.poll()
        if self.link.state.frame_rate_words not in (pace, ""):
            self.notices.append(self.link.state.frame_rate_words)
            _log.warning("%s", self.link.state.frame_rate_words)
        self.heats += [one.result for one in news if isinstance(one, loop.HeatOver)]
        sounds = [Sound.WHISTLE for one in news if isinstance(one, loop.Whistle)]
        if presses := self.presses:
            if presses.pending and any(isinstance(one, loop.Switched) and one.on for one in news):
                with suppress(BadInput):
                    presses.skip_tap()
            with self._noticing():
                sounds += presses.live_game.step(news)
                if (words := presses.marking.step()) and self.announcer:
                    self.announcer.add(words)
                self._remember(presses.live_game)
                if self.solitaire and self.announcer and (words := self.solitaire.step()):
                    self.announcer.add(words)
        with self._noticing():
            sounds += self._hear_the_host()
        with self._noticing():
            self._look_after_the_clips()
        self._tell_of_the_disk()
        if self.link.died:
            self._restart_the_rig()
        return sounds

    def stop(self) -> None:
        if self.live_game:
            self.live_game.stop()
        else:
            self.link.send(loop.Request.STOP)

    def close(self) -> None:
        self.link.send(loop.Request.STOP)
        self.close_game()
        if self.client:
            self.client.close()
        self.hosting.close()
        # A rig that is still starting must not keep the window waiting, nor its camera and port.
        if self.link.starting:
            in_background(self.link.close)
        else:
            self.link.close()
        self.saver.close()
        self.clips.close()
        sweep(self._live_reels)

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except BadInput as refusal:
            self.notices.append(str(refusal))
            if str(refusal) != self._refusal:
                _log.warning("%s", refusal)
            self._refusal = str(refusal)

    def _look_after_the_clips(self) -> None:
        live_game, room = self.live_game, self.clips.room
        self.clips.field = self.link.field
        room.open_game = live_game.path.stem if live_game else ""
        self.notices += room.step(idle=not (live_game and live_game.state.in_play))
        self.clips.check()

    def _tell_of_the_disk(self) -> None:
        before, self._disk_refusal = self._disk_refusal, self.saver.refusal
        if self._disk_refusal and self._disk_refusal != before:
            _log.warning("%s", self._disk_refusal)
            if self._disk_refusal not in self.notices:
                self.notices.append(self._disk_refusal)

    def _hear_the_host(self) -> list[Sound]:
        self.client = self.hosting.step(self.client)
        open_game, path = (self.live_game.open_game, self.live_game.path) if self.live_game else (None, None)
        said = self.client.poll(open_game, path) if self.client else []
        self.news += [f"From the host: {text}" for text in said]
        if said:
            self._announced = (" ".join(said), self.factories.clock() + _ANNOUNCED_S)
        return [Sound.CHIME] if said else []

    def _restart_the_rig(self) -> None:
        self.link.died, now_s = False, self.factories.clock()
        if now_s - self._restarted_s >= _RESTART_EVERY_S:
            self._restarted_s = now_s
            self.notices.append(_RESTARTED)
            self.use_rig(self.kind)

    def _seat_at(self, open_game: OpenGame, path: Path) -> LiveGame:
        if self.live_game:
            self.live_game.footage.close()
        live_game = LiveGame(open_game, path, self.link, Footage(path, self.clips, self._live_reels))
        live_game.coaches = self.factories.coaches(live_game)
        self.presses = Presses(live_game)
        if open_game.setup.solitaire:
            self.solitaire = Solitaire(self.presses, self.factories.home, self.factories.dice)
        with self._noticing():
            stored = self.factories.speed_store.page(self.board_name).speed
            live_game.usual_level = stored.level if stored else None
        return live_game

    def _remember(self, live_game: LiveGame) -> None:
        over = live_game.state.situation.next is Next.FINAL
        game = None if over else Unfinished(str(live_game.path), self.kind, self.settings.board)
        if game != self._remembered:
            self.settings.unfinished = game
            self.file.save()
            self._remembered = game
