"""What every process together spends on a camera's frame, with the real window open and a play running."""

import pickle
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import median_low
from typing import Any

import numpy as np

from buzzref.bench.broadcast import VIEWERS, WatchedBroadcast
from buzzref.bench.filmed_rig import UNPLUGGED, Lockstep, filmed_rig
from buzzref.bench.stages import yardstick
from buzzref.memory_folder import memory_folder
from buzzref.rigs import factories
from buzzref.simulated.rig import calibration_of
from controller.board.speed.store import SpeedStore
from controller.frame_steps import QUIET_S
from controller.loop.process import LoopProcess
from game.action import Action, Do
from game.row import PlayType
from gui.console import Console
from gui.model.application import Application
from gui.model.broadcast.shot import Badge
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
            summary = _summary(timed.costs)
            summary["between_plays"] = timed.between_plays(plays[0])
            summary["broadcast"] = timed.broadcast(plays[0])
    if reels:
        shutil.rmtree(reels, ignore_errors=True)
    return summary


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
        self._watched: WatchedBroadcast | None = None

    def run(self, play: FilmedPlay) -> None:
        self._snap(play)
        self._time(play.running)
        self._application.stop()

    def between_plays(self, play: FilmedPlay) -> dict[str, float]:
        """The mean cost of a frame on a stopped board: just after the figures were moved, and at rest."""
        self._line_up(play)
        means = {}
        for name, seconds in (("setting_up", QUIET_S * 0.75), ("", QUIET_S / 2), ("at_rest", 1.0)):
            self.costs = _Costs()
            self._time([play.still] * round(seconds * FPS))
            means[name] = _summary(self.costs)["mean"]
        return {name: mean for name, mean in means.items() if name}

    def broadcast(self, play: FilmedPlay) -> dict[str, Any]:
        """The play once more, on the air, and then its replay."""
        application, readings, self.costs = self._application, self._readings, _Costs()
        with closing(WatchedBroadcast(application, self._console)) as watched:
            self._watched = watched
            self._snap(play)
            before_s, pictures, started_s = watched.cpu_s, watched.pictures, readings.now_s
            self._time(play.running)
            live_s = readings.now_s - started_s
            live_cpu_s, pictures = watched.cpu_s - before_s, watched.pictures - pictures
            application.stop()
            self._until(lambda: not application.link.running, play.running[-1])
            if (live_game := application.live_game) and live_game.state.in_play:
                live_game.do(Action(Do.DOWN, spot=live_game.state.situation.ball_on))
            replay_cpu_s, replay_s = self._time_the_replay(watched)
            self._watched = None
        second_of_decodes_s = FPS * float(np.median(self.costs.decodes_s))
        return {
            "viewers": VIEWERS,
            "pictures_s": round(pictures / live_s, 1),
            "live": round(live_cpu_s / live_s / second_of_decodes_s, 3),
            "replay": round(replay_cpu_s / replay_s / second_of_decodes_s, 3),
        }

    def _time_the_replay(self, watched: WatchedBroadcast) -> tuple[float, float]:
        """CPU time and length, from its cutting until the broadcast is live again."""
        readings, on_air = self._readings, watched.broadcast
        before_s, started_s = watched.cpu_s, readings.now_s
        on_air.replay_again()
        aired = False
        while (replaying := on_air.shot is not None and on_air.shot.badge is Badge.REPLAY) or not aired:
            aired |= replaying
            if readings.now_s > started_s + _PATIENCE_S:
                raise TimeoutError("The broadcast showed no replay.")
            readings.now_s += self._console.timer.interval() / 1000
            watched.refresh()
            self._on_frame()
        return watched.cpu_s - before_s, readings.now_s - started_s

    def _line_up(self, play: FilmedPlay) -> None:
        self._application.practice()
        self._console.home()
        link = self._application.link
        self._until(lambda: link.field)
        self._show(UNPLUGGED)
        self._readings.now_s += 2
        self._until(lambda: not link.state.figures)
        self._until(lambda: link.state.figures, play.still)

    def _snap(self, play: FilmedPlay) -> None:
        self._line_up(play)
        application = self._application
        live_game, link = application.live_game, application.link
        assert live_game
        carrier = min(link.state.figures, key=lambda one: np.hypot(*one.outline_px.mean(0) - play.carrier_px))
        live_game.do(Action(Do.CALL, play=PlayType.RUN, figure=carrier.player))
        application.saver.wait()
        for _ in range(FPS // 4):
            self._show(play.still)
        live_game.start()
        self._until(lambda: link.running, play.still)

    def close(self) -> None:
        self._console.close()
        self._console.deleteLater()
        self._readings.picture = UNPLUGGED
        self._lockstep.due.release()

    def _time(self, pictures: Sequence[int]) -> None:
        costs, readings, windows_s, loop_cpus_s = self.costs, self._readings, [], []
        running = readings.motor_on
        for number, picture in enumerate(pictures):
            started_s = time.process_time()
            self._show(picture)
            windows_s.append(time.process_time() - started_s)
            loop_cpus_s.append(readings.loop_cpu_s)
            if number % _DECODE_EVERY == 0:  # In among the frames, so that the machine's mood falls on both.
                self._time_a_decode()
            if running and not readings.motor_on:
                costs.stops_s.append(readings.stop_s)
                break
        costs.frames_s += (np.diff(loop_cpus_s) + windows_s[:-1]).tolist()
        costs.window_s += sum(windows_s[:-1])

    def _time_a_decode(self) -> None:
        started_s = time.thread_time()
        self._decode()
        self.costs.decodes_s.append(time.thread_time() - started_s)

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
        self._console.tick()
        if self._watched:
            self._watched.refresh()
        qt_application().processEvents()
