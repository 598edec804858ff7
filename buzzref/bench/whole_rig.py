"""What every process together spends on a camera's frame, with the real window open and a play running."""

import pickle
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import median_low
from typing import Any

import numpy as np

from buzzref.bench.filmed_rig import UNPLUGGED, Lockstep, filmed_rig
from buzzref.bench.stages import yardstick
from buzzref.memory_folder import memory_folder
from buzzref.rigs import factories
from buzzref.simulated.rig import calibration_of
from controller.board.speed.store import SpeedStore
from controller.loop.process import LoopProcess
from game.action import Action, Do
from game.row import PlayType
from gui.console import Console
from gui.model.application import Application
from gui.widgets.drawing import DISPLAY_PX, qt_application
from simulator import RigDesign, Scenario, SimulatedRig, stage
from simulator.footage import STILL_S, film
from vision.replay import Packed

FPS = 60
_SCENARIOS = (Scenario.TACKLE, Scenario.PILE, Scenario.RETURN)
_DECODE_EVERY = 4
_PATIENCE_S = 900  # The first start on a Pi compiles the tracker.


@dataclass(frozen=True, slots=True)
class FilmedPlay:
    """Its pictures, by their places in the film."""

    still: int
    running: range
    carrier_px: tuple[float, float]


@dataclass
class _Costs:
    frames_s: list[float] = field(default_factory=list)
    window_s: float = 0.0
    decodes_s: list[float] = field(default_factory=list)
    stops_s: list[float] = field(default_factory=list)


def measure(plays: int, on_frame: Callable[[], object]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="buzzref-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "film")
        return replay(path, film_plays(path, plays, on_frame), on_frame)


def film_plays(path: Path, count: int, on_frame: Callable[[], object]) -> list[FilmedPlay]:
    """Beforehand, so that the simulator's own work is not counted."""
    design = RigDesign()
    rig = SimulatedRig(design := replace(design, sensor=replace(design.sensor, fps=FPS)))
    calibrated, plays = calibration_of(rig)(), []
    jpegs: list[bytes] = []
    for number in range(count):
        play = stage(design, _SCENARIOS[number % len(_SCENARIOS)], number)
        frames, first = film(rig, play), len(jpegs)
        jpegs.append(Packed.of(next(frames)).jpeg)
        carrier_px = rig.camera.tap(play.carrier)
        for frame in frames:
            jpegs.append(Packed.of(frame).jpeg)
            on_frame()
        plays.append(FilmedPlay(first, range(first + round(STILL_S * FPS), len(jpegs)), carrier_px))
    path.write_bytes(pickle.dumps((calibrated, jpegs)))
    return plays


def replay(path: Path, plays: list[FilmedPlay], on_frame: Callable[[], object]) -> dict[str, Any]:
    qt_application()
    lockstep, home = Lockstep(), path.with_name("home")
    parts = replace(
        factories(),
        home=home,
        speed_store=SpeedStore(home / "speeds.json"),
        clock=lockstep.clock,
        open_loop=lambda _, reels: LoopProcess(partial(filmed_rig, path, lockstep), reels, lockstep.clock),
    )
    with memory_folder(home) as reels, closing(Application(replace(parts, live_reels=reels))) as application:
        application.settings.muted, application.clips.budget_bytes = True, 0
        with closing(_TimedConsole(application, lockstep, on_frame)) as timed:
            for play in plays:
                timed.run(play)
    if reels:
        shutil.rmtree(reels, ignore_errors=True)
    return _summary(timed.costs)


def _summary(costs: _Costs) -> dict[str, Any]:
    decode_s = float(np.median(costs.decodes_s))
    # The window draws every other frame, so each frame is charged the mean of itself and the one before.
    frames = np.convolve(costs.frames_s, (0.5, 0.5), "valid") / decode_s
    stops_ms = [round(1000 * stop_s, 1) for stop_s in costs.stops_s]
    return {
        "median": round(float(np.median(frames)), 3),
        "p99": round(float(np.percentile(frames, 99)), 3),
        "mean": round(float(frames.mean()), 3),
        "window_mean": round(costs.window_s / len(costs.frames_s) / decode_s, 3),
        "frames": len(costs.frames_s),
        "jpeg_decode_ms": round(1000 * decode_s, 2),
        "stop_ms": {"median": median_low(stops_ms), "most": max(stops_ms)} if stops_ms else None,
    }


class _TimedConsole:
    """Plays the referee, and gives the camera its beat."""

    def __init__(self, application: Application, lockstep: Lockstep, on_frame: Callable[[], object]) -> None:
        self._application, self._lockstep, self._on_frame = application, lockstep, on_frame
        self._readings, self._decode, self.costs = lockstep.readings, yardstick(), _Costs()
        self._console = Console(application)
        self._console.timer.stop()
        self._console.resize(*DISPLAY_PX)
        self._console.show()
        self._refresh_due_s = self._frame_due_s = 0.0

    def run(self, play: FilmedPlay) -> None:
        application = self._application
        application.practice()
        self._console.home()
        live_game, link = application.live_game, application.link
        assert live_game
        self._until(lambda: link.field)
        self._show(UNPLUGGED)
        self._readings.now_s += 2
        self._until(lambda: not link.state.figures)
        self._until(lambda: link.state.figures, play.still)
        carrier = min(link.state.figures, key=lambda one: np.hypot(*one.outline_px.mean(0) - play.carrier_px))
        live_game.do(Action(Do.CALL, play=PlayType.RUN, figure=carrier.player))
        application.saver.wait()
        for _ in range(FPS // 4):
            self._show(play.still)
        live_game.start()
        self._until(lambda: link.running, play.still)
        self._time(play.running)
        application.stop()

    def close(self) -> None:
        self._console.close()
        self._console.deleteLater()
        self._readings.picture = UNPLUGGED
        self._lockstep.due.release()

    def _time(self, pictures: range) -> None:
        costs, readings, windows_s, loop_cpus_s = self.costs, self._readings, [], []
        for picture in pictures:
            started_s = time.process_time()
            self._show(picture)
            windows_s.append(time.process_time() - started_s)
            loop_cpus_s.append(readings.loop_cpu_s)
            if picture % _DECODE_EVERY == 0:  # In among the frames, so that the machine's mood falls on both.
                started_s = time.thread_time()
                self._decode()
                costs.decodes_s.append(time.thread_time() - started_s)
            if not readings.motor_on:
                costs.stops_s.append(readings.stop_s)
                break
        costs.frames_s += (np.diff(loop_cpus_s) + windows_s[:-1]).tolist()
        costs.window_s += sum(windows_s[:-1])

    def _show(self, picture: int) -> None:
        """One frame's time: no quicker than a real camera, so that idle polling is counted too."""
        readings = self._readings
        time.sleep(max(self._frame_due_s - time.monotonic(), 0))
        self._frame_due_s = time.monotonic() + 1 / FPS
        readings.now_s, readings.picture = readings.now_s + 1 / FPS, picture
        self._lockstep.due.release()
        if not self._lockstep.seen.acquire(timeout=_PATIENCE_S):
            raise TimeoutError("The loop did not see a frame.")
        if readings.now_s >= self._refresh_due_s:
            every_s = self._console.timer.interval() / 1000
            self._refresh_due_s = max(self._refresh_due_s + every_s, readings.now_s)
            self._refresh()
        self._on_frame()

    def _until(self, happened: Callable[[], object], picture: int | None = None) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while not happened():
            if self._application.link.failure or time.monotonic() > deadline:
                raise TimeoutError(f"The rig did not get ready. {self._application.link.failure}")
            if picture is None:
                time.sleep(0.05)
                self._refresh()
            else:
                self._show(picture)

    def _refresh(self) -> None:
        self._console.refresh()
        qt_application().processEvents()
