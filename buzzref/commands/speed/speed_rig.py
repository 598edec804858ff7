"""A board, a camera and a tracker, joined to run heats."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from buzzref.boards import connected, open_board
from buzzref.cameras import open_camera
from buzzref.terminal import ask, say
from common.errors import BadInput
from controller.board.interface import Board, StartRefused, Watching
from controller.board.speed.lineups import Lineup
from controller.board.speed.pace import Heat
from controller.board.speed.runs import HEAT_S, HeatRun
from vision.cameras.locked import LockedCamera
from vision.field import Field
from vision.frames import Camera, CameraLost, Frame
from vision.replay import Packed
from vision.tracking import Tracker

_QUEUED_FRAMES = 12  # Taken while we waited for Enter, so they still show hands and the last heat.
_LEARNING_FRAMES = 5
_LEAST_STEP_S = 1 / 40


def by_hand(lineup: Lineup) -> None:
    ask(f"{lineup.value} Then take your hands away and press Enter.")


@dataclass(frozen=True, slots=True)
class SpeedRig:
    board: Board
    camera: Camera
    field: Field
    line_up: Callable[[Lineup], None] = by_hand

    @property
    def has_levels(self) -> bool:
        return self.board.status().has_levels

    def heat(self, level: float | None, lineup: Lineup = Lineup.RIGHT, seconds: float = HEAT_S) -> Heat:
        """With no level, the board runs as its screw is set."""
        self.line_up(lineup)
        try:
            for _ in range(_QUEUED_FRAMES):
                self.camera.read()
            # A new tracker, as every figure has been moved. Its slow first frames come before the start.
            tracker = Tracker(self.field)
            for _ in range(_LEARNING_FRAMES):
                tracker.see(self.camera.read())
            run, advice = HeatRun(self.board, self.field.size, self.field.base, level or 1, seconds), None
            counted = False
            while True:
                heat = run.see(tracker.see(self.camera.read(), run.status.running))
                if run.settling and not counted:
                    counted = True
                    tracker.find_again()  # A fresh look finds falls that following missed.
                before, advice = advice, run.status.advice
                if advice and advice != before:
                    say(f"\a{advice}")
                if heat is not None:
                    self._see_it_stop(tracker)
                    return heat
        except (StartRefused, CameraLost) as error:
            raise BadInput(str(error)) from error
        finally:
            self.board.stop()

    def _see_it_stop(self, tracker: Tracker) -> None:
        """A hand-switched board that was last seen running would seem to be running at the next heat."""
        while isinstance(self.board, Watching) and self.board.status().running:
            scene = tracker.see(self.camera.read())
            if scene.trouble:
                raise BadInput(scene.trouble)
            self.board.see(scene)


class _Thinned:
    """Leaves out the frames of a fast camera undecoded, so that none queue up behind the tracker."""

    def __init__(self, camera: LockedCamera) -> None:
        self._camera, self._last_s = camera, -math.inf

    def read(self) -> Frame:
        while (shot := self._camera.grab()).time_s - self._last_s < _LEAST_STEP_S:
            pass
        frame = (shot.unpack() if isinstance(shot, Packed) else shot) or self._camera.read()
        self._last_s = frame.time_s
        return frame

    def close(self) -> None:
        self._camera.close()


@contextmanager
def ready_board(spec: str) -> Iterator[Board]:
    with closing(open_board(spec)) as board:
        if blockers := connected(board).blockers:
            raise BadInput(" ".join(blockers))
        yield board


@contextmanager
def real_table(field: Path, camera: str, board: str) -> Iterator[SpeedRig]:
    calibrated = Field.load(field)
    with ExitStack() as stack:
        opened = stack.enter_context(closing(_Thinned(open_camera(camera))))
        try:
            opened.read()  # Before anyone has lined up 22 figures for nothing.
        except CameraLost as error:
            raise BadInput(str(error)) from error
        yield SpeedRig(stack.enter_context(ready_board(board)), opened, calibrated)
