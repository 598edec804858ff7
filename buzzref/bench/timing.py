"""Films plays and times each frame. The filming itself is not counted."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from buzzref.bench.stage_timer import StageTimer
from buzzref.bench.stages import OTHER, STAGES, Job, yardstick
from buzzref.simulated.rig import calibration_of
from controller.calls.play import Play, Toward
from controller.calls.ruling import rule
from controller.pipeline import Pipeline
from simulator import NORMAL_LEVEL, RigDesign, SimulatedRig, nth_play, scatter
from simulator.footage import film
from vision.frames import Frame

TOTAL, DECODE, SECOND_LOOK = "total", "decode", "second look"
_DECODE_EVERY = 3


@dataclass
class Timings:
    """The CPU time of each stage of each frame that is tracked, beside that of a JPEG decode."""

    laps: list[dict[str, float]] = field(default_factory=list)
    """For each frame, milliseconds by stage."""
    followed: list[int] = field(default_factory=list)
    second_looks_ms: list[float] = field(default_factory=list)
    """For each play."""

    def ms(self, stage: str) -> list[float]:
        return [lap.get(stage, 0.0) for lap in self.laps]

    @property
    def decode_ms(self) -> float:
        return float(np.median([lap[DECODE] for lap in self.laps if DECODE in lap]))

    def second_look(self) -> dict[str, float]:
        decodes = np.array(self.second_looks_ms or [0]) / self.decode_ms
        return {"median": round(float(np.median(decodes)), 1), "most": round(float(decodes.max()), 1)}

    def ratios(self, stage: str) -> dict[str, float]:
        median, p99 = (np.percentile(self.ms(stage), [50, 99]) / self.decode_ms).round(3).tolist()
        return {"median": median, "p99": p99}


class Bench:
    """Owns the simulated rig on which plays and crowds are timed."""

    def __init__(
        self,
        design: RigDesign,
        on_frame: Callable[[], object],
        beside: Mapping[str, Callable[[Pipeline], Job]] | None = None,
    ) -> None:
        self.rig = SimulatedRig(design)
        self.field = calibration_of(self.rig)()
        self._on_frame, self._beside = on_frame, beside or {}
        self._watch, self._timings = StageTimer(), Timings()
        Pipeline(self.field).warm_up()

    def plays(self, count: int) -> Timings:
        """Real formations, from the snap to the call."""
        self._timings = Timings()
        for number in range(count):
            play = nth_play(self.rig.design, 0, number)
            self._time(film(self.rig, play), play.carrier, play.toward, look_again=True)
        return self._timings

    def crowd(self, figures: int, frames: int) -> Timings:
        """Any number of figures, running every way."""
        rig, self._timings = self.rig, Timings()
        rig.put_out(scatter(rig.design, figures))

        def running() -> Iterable[Frame]:
            yield rig.camera.read()
            rig.board.start(NORMAL_LEVEL)
            for _ in range(frames):
                yield rig.camera.read()
                rig.board.renew()

        self._time(running(), 0, Toward.RIGHT)
        return self._timings

    def _time(self, frames: Iterable[Frame], carrier: int, toward: Toward, look_again: bool = False) -> None:
        """The first frame, in which everyone is found, is left out: it comes before the snap."""
        pipeline, watch, frames = Pipeline(self.field), self._watch, iter(frames)
        pipeline.see(next(frames))
        if (tapped := pipeline.figure_at(*self.rig.camera.tap(carrier))) is not None:
            pipeline.begin_play(Play(tapped, toward))
        see, decode = watch.timed(OTHER, pipeline.see), watch.timed(DECODE, yardstick())
        jobs = [watch.timed(name, make(pipeline)) for name, make in self._beside.items()]
        with watch.watching(STAGES):
            for number, frame in enumerate(frames):
                if not pipeline.needs(frame.time_s, None):
                    continue
                see(frame)
                lap = watch.lap()
                lap[TOTAL] = sum(lap.values())
                for job in jobs:
                    job(frame)
                # In among the frames, so that the machine's mood falls on both alike.
                if number % _DECODE_EVERY == 0:
                    decode()
                self._timings.laps.append(lap | watch.lap())
                self._on_frame()
        if look_again and (run := pipeline.take_run()):
            watch.timed(SECOND_LOOK, lambda: rule(run.findings()))()
            self._timings.second_looks_ms.append(watch.lap()[SECOND_LOOK])
        self._timings.followed.append(sum(pose.seen for pose in pipeline.scene.poses))
