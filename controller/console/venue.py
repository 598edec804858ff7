"""All that one console has open: its settings, its rig, its game and its seat at a tournament."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from datetime import date
from math import inf
from pathlib import Path
from typing import Any

from controller import rulesets
from controller.board.speed import book
from controller.board.speed.pace import Heat
from controller.console import saved
from controller.console.background import in_background
from controller.console.game.referee import Referee
from controller.console.game.sitting import Sitting, Sound
from controller.console.loop_link import LoopLink, RunningLoop
from controller.console.replay.clips import ClipStore
from controller.console.replay.footage import Footage, sweep
from controller.console.settings import RigKind, SettingsFile, Unfinished
from controller.console.workshop import Parts, Workshop
from controller.desk import Desk
from controller.file_names import unused
from controller.game.action import Action, Do
from controller.game.row import PlayType, Row
from controller.game.situation import Next
from controller.game.teams import Squad
from controller.link.seat import Seat
from controller.loop import messages as loop
from controller.records import store
from controller.records.game import Setup
from vision.errors import BadInput

_ANNOUNCED_S = 30.0
_RESTART_EVERY_S = 60.0
"""A loop that dies again sooner than this waits for the referee."""
_RESTARTED = "The rig failed, and is being started again. The board is off, and the game is saved."
_log = logging.getLogger(__name__)


class Venue:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop, self.file = workshop, SettingsFile(workshop.home)
        self.settings, self.games, self.reels = (
            self.file.settings,
            workshop.home / "games",
            workshop.home / "reels",
        )
        self.clips = ClipStore(workshop.home / "clips", self.settings.clips_gb * 1e9)
        self.kind: RigKind = "clocks"
        self.link = LoopLink()
        self._parts: Parts | None = None
        self.released: Future[Any] = in_background(lambda: None)
        """Done once the last rig has let go of its camera and its port."""
        self.referee: Referee | None = None
        self.heats: list[Heat | str] = []
        self.seat: Seat | None = None
        self._announced = ("", 0.0)
        self._restarted_s, self._remembered = -inf, self.settings.unfinished
        self._refusal = ""
        self.folder = Path.home()
        """Where a file was last looked for."""
        self.notices = [self.file.trouble] * bool(self.file.trouble)
        for folder in (self.games, self.reels, workshop.home / "boards"):
            with suppress(OSError):  # Whatever needs it names the cause.
                folder.mkdir(parents=True, exist_ok=True)
        sweep(self.reels)
        with self._noticing():
            self.seat = Seat.resume(workshop.home)

    @property
    def sitting(self) -> Sitting | None:
        return self.referee.sitting if self.referee else None

    def field_path(self, board: str) -> Path:
        return saved.field_path(self.workshop.home, board)

    @property
    def own_parts(self) -> Parts | None:
        return self.workshop.given or saved.saved_parts(self.workshop.home, self.settings)

    @property
    def own_name(self) -> str:
        if given := self.workshop.given:
            return book.board_name(given.field)
        return self.settings.board or book.UNNAMED

    @property
    def board_name(self) -> str:
        """In the book of speeds."""
        return book.SIMULATED if self.kind == "simulated" else self.own_name

    @property
    def announcement(self) -> str:
        """The host's latest, for as long as the room should see it."""
        words, until_s = self._announced
        return words if self.workshop.clock() < until_s else ""

    @property
    def handed_in(self) -> bool | None:
        """Whether the host has all of the open game. None for a game that is not a host's."""
        hosts = self.sitting is not None and self.sitting.path.parent != self.games
        return self.seat.settled if self.seat and hosts else None

    def use_rig(self, kind: RigKind) -> None:
        parts = self.own_parts if kind == "own" else None
        kind = "clocks" if kind == "own" and parts is None else kind
        if (kind, parts) == (self.kind, self._parts) and not self.link.failure:
            return
        self.link.send(loop.Do.STOP)
        old, earlier = self.link, self.released

        def release() -> None:
            earlier.exception()  # Waits, however it ended.
            old.close()

        released = self.released = in_background(release)

        def start() -> RunningLoop:
            released.result()
            return self.workshop.open_loop(parts, self.reels)

        self.kind, self._parts = kind, parts
        self.link = LoopLink(None if kind == "clocks" else in_background(start))
        if sitting := self.sitting:
            self._seat_at(sitting.desk, sitting.path).unsaved += (*sitting.unsaved, loop.Switched(on=False))

    def new_game(self, setup: Setup) -> None:
        path = unused(self.games, f"{date.today()} {setup.away.name} at {setup.home.name}", store.SUFFIX)
        self.open_game(path, setup)

    def practice(self) -> None:
        """A game on the simulated rig that starts at a first down, so that the first tap plays one."""
        self.new_game(Setup(rulesets.load(), Squad("Hornets"), Squad("Comets")))
        assert self.sitting
        self.use_rig("simulated")
        for row in (
            Row(PlayType.TOSS, "home"),
            Row(PlayType.KICKOFF, roll=100),
            Row(PlayType.SET, "ball_on", value="35"),
        ):
            self.sitting.do(Action(Do.ENTER, row))

    def open_game(self, path: Path, setup: Setup | None = None) -> None:
        """Where it was left. Give `setup` for a game that may not exist yet."""
        if self.sitting and self.sitting.path == path:
            return
        clock = self.workshop.clock
        desk = Desk.new(path, setup, clock) if setup and not path.exists() else Desk(path, clock)
        self.close_game()
        self._seat_at(desk, path)

    def resume(self) -> None:
        game = self.settings.unfinished
        assert game
        if game.board in self.settings.boards:
            self.settings.board = game.board
        self.open_game(Path(game.path))
        self.use_rig("own" if self.workshop.given else game.rig)

    def close_game(self) -> None:
        if sitting := self.sitting:
            self.referee = None
            sitting.close()

    def step(self) -> list[Sound]:
        """Each part takes its turn, whatever a full disk does to the others."""
        news = self.link.poll()
        self.heats += [one.result for one in news if isinstance(one, loop.HeatOver)]
        sounds = [Sound.WHISTLE for one in news if isinstance(one, loop.Whistle)]
        if referee := self.referee:
            if referee.pending and any(isinstance(one, loop.Switched) and one.on for one in news):
                with suppress(BadInput):
                    referee.skip_tap()
            with self._noticing():
                sounds += referee.sitting.step(news)
                self._remember(referee.sitting)
        with self._noticing():
            sounds += self._hear_the_host()
        with self._noticing():
            self.clips.check()
        if self.link.died:
            self._restart_the_rig()
        return sounds

    def stop(self) -> None:
        self.sitting.stop() if self.sitting else self.link.send(loop.Do.STOP)

    def close(self) -> None:
        self.link.send(loop.Do.STOP)
        self.close_game()
        if self.seat:
            self.seat.close()
        # A rig that is still starting must not keep the window waiting, nor its camera and port.
        in_background(self.link.close) if self.link.starting else self.link.close()
        self.clips.close()

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except BadInput as refusal:
            self.notices.append(str(refusal))
            if str(refusal) != self._refusal:
                _log.warning("%s", refusal)
            self._refusal = str(refusal)

    def _hear_the_host(self) -> list[Sound]:
        desk, path = (self.sitting.desk, self.sitting.path) if self.sitting else (None, None)
        said = self.seat.poll(desk, path) if self.seat else []
        self.notices += [f"From the host: {text}" for text in said]
        if said:
            self._announced = (" ".join(said), self.workshop.clock() + _ANNOUNCED_S)
        return [Sound.CHIME] * bool(said)

    def _restart_the_rig(self) -> None:
        self.link.died, now_s = False, self.workshop.clock()
        if now_s - self._restarted_s >= _RESTART_EVERY_S:
            self._restarted_s = now_s
            self.notices.append(_RESTARTED)
            self.use_rig(self.kind)

    def _seat_at(self, desk: Desk, path: Path) -> Sitting:
        if self.sitting:
            self.sitting.footage.close()
        sitting = Sitting(desk, path, self.link, Footage(path, self.clips, self.reels))
        self.referee = Referee(sitting)
        with self._noticing():
            stored = self.workshop.speed_book.page(self.board_name).speed
            sitting.usual_level = stored.level if stored else None
        return sitting

    def _remember(self, sitting: Sitting) -> None:
        over = sitting.state.situation.next is Next.FINAL
        game = None if over else Unfinished(str(sitting.path), self.kind, self.settings.board)
        if game != self._remembered:
            self.settings.unfinished = game
            self.file.save()
            self._remembered = game
