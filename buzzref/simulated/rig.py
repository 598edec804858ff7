"""The simulator as a rig: calibrated from its own picture, and paced to the wall clock for the window."""

import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from buzzref.simulated.coaches import Coaches
from controller.board.interface import BoardStatus
from controller.loop.messages import LetRun, LetThrow, LineUp
from controller.loop.rig import LinedUp, Rig, pipeline_for
from simulator import NORMAL_LEVEL, SimulatedRig, scatter
from vision.calibration import calibrate
from vision.field import Field
from vision.frames import Frame

_RESTING_S = 0.1


def calibration_of(simulator: SimulatedRig) -> Callable[[], Field]:
    """Takes now what a user would give: a picture, four rough taps and a ruler's measures."""
    camera, design = simulator.camera, simulator.design
    return partial(
        calibrate, camera.empty_field(), camera.corners(), design.field, design.base, camera.height_mm
    )


def live_simulated_rig() -> Rig:
    simulator = SimulatedRig()
    calibration = calibration_of(simulator)
    _rehearse(simulator)
    live = _Live(simulator)
    return Rig(live, NORMAL_LEVEL, live, lambda: pipeline_for(calibration()), live.line_up, live.let_run)


def _rehearse(simulator: SimulatedRig) -> None:
    """The first run compiles the simulator's loops, which in a play would pass for a lost camera."""
    simulator.put_out(scatter(simulator.design, 4))
    simulator.table.topple(0)
    simulator.board.start(NORMAL_LEVEL)
    for _ in range(3):
        simulator.camera.read()
    simulator.put_out([])


class _Live:
    """A board and a camera. Orders wait for the camera's thread, so the loop never waits for a picture.

    Where the machine cannot film in real time, the play slows down.
    """

    def __init__(self, simulator: SimulatedRig) -> None:
        self._simulator, self._coaches = simulator, Coaches(simulator)
        self._filming, self._ordering = threading.Lock(), threading.Lock()
        self._orders: deque[Callable[[], None]] = deque()
        self._running = False
        self._due_s = self._rests_at_s = 0.0

    def line_up(self, order: LineUp) -> LinedUp:
        with self._filming:
            return self._coaches.line_up(order)

    def let_run(self, order: LetRun | LetThrow) -> None:
        self._orders.append(partial(self._coaches.let_run, order))

    def read(self) -> Frame:
        # Filming a still table at full rate would only slow the tracker's first start and drain a battery.
        resting = not self._running and self._simulator.clock() > self._rests_at_s
        time.sleep(_RESTING_S if resting else max(self._due_s - time.monotonic(), 0.001))
        self._due_s = max(self._due_s + 1 / self._simulator.camera.fps, time.monotonic())
        with self._filming:
            self._simulator.clock.advance(_RESTING_S * resting)
            with self._ordering:
                while self._orders:
                    self._orders.popleft()()
                self._running = self._simulator.board.status().running
            if self._running or self._simulator.camera.hands:
                self._rests_at_s = self._simulator.clock() + 1
            return self._simulator.camera.read()

    def start(self, level: float, run_s: float | None = None) -> None:
        self._order(partial(self._simulator.board.start, level, run_s), running=True)

    def renew(self) -> None:
        self._orders.append(self._simulator.board.renew)

    def stop(self) -> None:
        self._order(self._simulator.board.stop, running=False)

    def status(self) -> BoardStatus:
        return BoardStatus(self._running)

    def close(self) -> None:
        self.stop()

    def _order(self, order: Callable[[], None], running: bool) -> None:
        with self._ordering:
            self._orders.append(order)
            self._running = running
