"""The real loop, stepped by its caller: for a clip, the simulator, and jobs at a terminal."""

from collections.abc import Callable
from dataclasses import replace

from controller.board.gate import Expect, Start
from controller.loop.core import Loop
from controller.loop.messages import Brief, Command, News
from controller.loop.process import LoopView
from controller.loop.recorder import Recorder
from controller.loop.rig import Rig
from vision.frames import CameraLost, Frame, Image
from vision.replay import Packed


class InProcessLoop:
    """Does in one thread what the loop's own process does in several. It can stand behind a window too."""

    def __init__(self, rig: Rig, clock: Callable[[], float], recorder: Recorder | None = None) -> None:
        self.rig, self._clock, self.recorder = rig, clock, recorder
        self.loop = Loop(rig, clock, recorder)
        self.pipeline = rig.make_pipeline() if rig.make_pipeline else None
        self._picture: Image | None = None
        if self.pipeline:
            self.loop.appoint(self.pipeline)

    @property
    def rested(self) -> bool:
        """The board has been off for long enough to start again."""
        gate = self.loop.motor.gate
        return not gate.running and self._clock() >= gate.stopped_s + gate.rest_s

    def send(self, command: Command, age_s: float = 0.0) -> None:
        self.loop.handle(command, self._clock() - age_s)

    def brief(self, brief: Brief, start: Start | None = None) -> None:
        """From a caller who has taken in all the news, and waits for `start` or else for the play's."""
        self.send(replace(brief, heard=self.loop.outbox.told))
        self.send(Expect(frozenset({start or (Start.PLAY_ON if brief.in_play else Start.SNAP)})))

    def step(self, frame: Frame | None = None) -> tuple[News, ...]:
        """One turn, for a caller who stands in for the window."""
        self.turn(frame, heartbeat=True)
        return self.loop.outbox.fetch()

    def turn(self, frame: Frame | None = None, heartbeat: bool = False) -> None:
        """See the frame that is given, or else the camera's next, and tend the motor."""
        if frame is None and self.rig.camera:
            try:
                frame = self.rig.camera.read()
            except CameraLost as lost:
                self.loop.lose_camera(str(lost))
        if frame:
            self._picture = frame.image
            if self.recorder:
                self.recorder.keep(Packed.of(frame))
            self.loop.see(frame)
        if heartbeat:
            self.loop.hear(self._clock())
        self.loop.tick()
        if self.recorder:
            self.recorder.work()

    def poll(self) -> LoopView:
        """As a window asks, which is also its heartbeat."""
        self.loop.hear(self._clock())
        return LoopView(self.loop.state(), self._picture, news=self.loop.outbox.fetch())

    def close(self) -> None:
        """The board and the camera stay open: they are the caller's."""
        self.loop.motor.stop()
        if self.recorder:
            self.recorder.close()
