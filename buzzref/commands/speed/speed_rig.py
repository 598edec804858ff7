"""A board, a camera and the loop, joined to run heats."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from buzzref.boards import connected, open_board
from buzzref.cameras import open_camera
from buzzref.home import home
from buzzref.terminal import ask, say
from common.errors import BadInput
from controller.board.gate import Start
from controller.board.interface import Board
from controller.board.speed.lineups import Lineup
from controller.board.speed.pace import HEAT_S, Heat
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, HeatOver, RunHeat
from controller.loop.rig import Rig, pipeline_for
from gui.model.set_up import off_is_off
from gui.model.settings import saved_settings
from vision.cameras.locked import LockedCamera
from vision.cameras.raw import unpacked
from vision.field import Field
from vision.frames import CameraLost, Frame

_QUEUED_FRAMES = 12  # Taken while we waited for Enter, so they still show hands and the last heat.
_LEAST_STEP_S = 1 / 40


def by_hand(lineup: Lineup) -> None:
    ask(f"{lineup.value} Then take your hands away and press Enter.")


class SpeedRig:
    """Runs heats from a terminal, through the same loop as the console does."""

    def __init__(
        self, rig: Rig, clock: Callable[[], float], line_up: Callable[[Lineup], None] = by_hand
    ) -> None:
        self._runner, self._line_up = InProcessLoop(rig, clock), line_up
        assert self._runner.pipeline
        self.board, self.field = rig.board, self._runner.pipeline.field
        self._advice = ""

    @property
    def has_levels(self) -> bool:
        return self._runner.loop.motor.status.has_levels

    def heat(self, level: float | None, lineup: Lineup = Lineup.RIGHT, seconds: float = HEAT_S) -> Heat:
        """With no level, the board runs as its screw is set."""
        self._line_up(lineup)
        runner, motor = self._runner, self._runner.loop.motor
        try:
            runner.brief(Brief(), Start.HEAT)
            for _ in range(_QUEUED_FRAMES):
                self._step()
            while not runner.rested:
                self._step()
            runner.send(RunHeat(level, seconds))
            while (result := self._step()) is None:
                pass
            # A hand-switched board that was last seen running would seem to be running at the next heat.
            while motor.by_hand and motor.status.running and not isinstance(result, str):
                self._step()
        finally:
            runner.close()
        if isinstance(result, str):
            raise BadInput(result)
        return result

    def _step(self) -> Heat | str | None:
        news, loop = self._runner.step(), self._runner.loop
        scene = loop.follower.scene
        if loop.camera_status.blind:
            raise BadInput(loop.camera_status.blind)
        if scene and scene.trouble and loop.motor.status.running:
            raise BadInput(scene.trouble)
        before, self._advice = self._advice, loop.motor.status.advice or ""
        if self._advice and self._advice != before:
            say(f"\a{self._advice}")
        return next((one.result for one in news if isinstance(one, HeatOver)), None)


class _Thinned:
    """Leaves out the frames of a fast camera undecoded, so that none queue up behind the tracker."""

    def __init__(self, camera: LockedCamera) -> None:
        self._camera, self._last_s = camera, -math.inf

    def read(self) -> Frame:
        while (shot := self._camera.grab()).time_s - self._last_s < _LEAST_STEP_S:
            pass
        frame = unpacked(shot) or self._camera.read()
        self._last_s = frame.time_s
        return frame

    def close(self) -> None:
        self._camera.close()


@contextmanager
def ready_board(spec: str) -> Iterator[Board]:
    if failure := off_is_off.failure(saved_settings(home()), spec):
        raise BadInput(f"{failure} Or run 'buzzref board check'.")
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
        pipeline = pipeline_for(calibrated)
        pipeline.warm_up()
        yield SpeedRig(
            Rig(stack.enter_context(ready_board(board)), 1.0, opened, lambda: pipeline), time.monotonic
        )
