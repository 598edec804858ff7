"""The live loop on the simulated rig in simulated time, with a referee who taps the carrier and snaps."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from buzzref.simulated.rig import calibration_of
from controller.board.gate import REST_S
from controller.calls.call import Call, Kind
from controller.calls.play import Play, Toward
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, LineUp, Phase, Request
from controller.loop.play_phase import SETTLE_S
from controller.loop.rig import LinedUp, Rig, pipeline_for
from simulator import NORMAL_LEVEL, SimulatedRig, StagedPlay, nth_play

_HUDDLE_FRAMES = 10
_PATIENCE_S = 0.3
"""How long the referee lets a play run past its rehearsed end before he stops it himself."""


@dataclass(frozen=True, slots=True)
class DemoPlay:
    """One simulated play: what was called, and what really happened."""

    call: Call
    """The play's first event."""
    toward: Toward
    true_call: Kind
    stop_ms: float | None

    @property
    def right(self) -> bool:
        return self.call.certain and self.call.kind is self.true_call


class Demo:
    """`work_s` measures processing. The simulated board runs on for as long as each frame's work took."""

    def __init__(self, seed: int, work_s: Callable[[], float] = time.process_time) -> None:
        self._seed, self._work_s = seed, work_s
        self.simulator = simulator = SimulatedRig()
        self._play: StagedPlay | None = None
        self._working_since_s: float | None = None
        self._pipeline = pipeline_for(calibration_of(simulator)())
        self._pipeline.warm_up()
        rig = Rig(simulator.board, NORMAL_LEVEL, simulator.camera, lambda: self._pipeline, self._line_up)
        self._runner = InProcessLoop(rig, self._now)

    def plays(self, count: int) -> Iterator[DemoPlay]:
        for number in range(count):
            self._play = nth_play(self.simulator.design, self._seed, number)
            yield self._run(self._play)

    def _run(self, play: StagedPlay) -> DemoPlay:
        runner, loop, simulator = self._runner, self._runner.loop, self.simulator
        simulator.clock.advance(REST_S)
        runner.send(LineUp())
        for _ in range(_HUDDLE_FRAMES):
            self._step()
        carrier = self._pipeline.figure_at(*simulator.camera.tap(play.carrier))
        runner.brief(Brief(play=None if carrier is None else Play(carrier, play.toward)))
        runner.send(Request.SNAP)
        given_up_s = simulator.clock() + play.run_s + _PATIENCE_S
        while loop.phase is Phase.RUNNING and simulator.clock() < given_up_s:
            self._step()
        stopped_s = simulator.board.stopped_s
        runner.send(Request.STOP)
        settled_s = simulator.clock() + SETTLE_S
        while simulator.clock() < settled_s:
            self._step()
        runner.brief(Brief())  # The play is over.
        truth = simulator.truth
        unseen = Call(Kind.NONE, False, loop.state().camera_trouble or "The carrier was not found.")
        call = loop.follower.account.verdict or unseen
        # Play goes on after a broken tackle, so any stop belongs to a later event.
        if stopped_s is None or truth.time_s is None or call.kind is Kind.BROKEN_TACKLE:
            return DemoPlay(call, play.toward, truth.kind, None)
        return DemoPlay(call, play.toward, truth.kind, 1000 * (stopped_s - truth.time_s))

    def _step(self) -> None:
        frame = self.simulator.camera.read()
        self._working_since_s = self._work_s()
        self._runner.step(frame)
        self._now()
        self._working_since_s = None

    def _now(self) -> float:
        if self._working_since_s is not None:
            since_s, self._working_since_s = self._working_since_s, self._work_s()
            self.simulator.clock.advance(self._working_since_s - since_s)
        return self.simulator.clock()

    def _line_up(self, _: LineUp) -> LinedUp:
        assert self._play
        self.simulator.set_up(self._play)
        return LinedUp(self.simulator.clock() + 1e-6, None)
