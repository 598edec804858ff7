"""One heat of a speed trial, inside the loop."""

from common.errors import BadInput
from controller.board.gate import REST_S
from controller.board.speed.pace import SPIN_UP_S, Heat, Stopwatch
from controller.loop.messages import RunHeat
from controller.loop.motor import Motor
from controller.loop.play_follower import PlayFollower
from vision.scene import Scene

SWITCH_STOPPED = "A coach's switch stopped the heat. Let go of both switches and run it again."
_BUSY = "The rig was busy, so the heat did not start. Run it again."
_LEARNING_FRAMES = 5
_FINDING_S = 3.0
"""For the tracker to find everyone. Any later, and whoever asked for the heat has stopped expecting it."""
_SETTLE_S = REST_S + 0.05
"""The camera needs a while to be sure of a fall, and the next heat can then start at once."""
_WAIT_S = 20.0


class HeatRunner:
    """Finds the figures, runs the board and times them. A spoilt heat raises `BadInput`."""

    def __init__(self, order: RunHeat, motor: Motor, follower: PlayFollower, asked_s: float) -> None:
        if follower.pipeline is None or follower.scene is None:
            raise BadInput("Timing needs the camera and a calibrated field. Set up the rig first.")
        self._order, self._motor, self._pipeline, self._asked_s = order, motor, follower.pipeline, asked_s
        self._stopwatch = Stopwatch(self._pipeline.field.size, self._pipeline.field.base)
        self._frames, self._scene_s = 0, 0.0
        self._started_s: float | None = None
        self._moving_s: float | None = None
        self._ended_s: float | None = None
        self._pipeline.find_again()  # Every figure has been moved.

    @property
    def settling(self) -> bool:
        """The board has been told to stop, and the last falls are being counted."""
        return self._ended_s is not None

    def start_when_ready(self, now_s: float) -> None:
        """Call just after the switches were read. Raises `StartRefused` too."""
        if self._started_s is not None:
            return
        if any(self._motor.status.switches):
            raise BadInput(SWITCH_STOPPED)
        if now_s - self._asked_s > _FINDING_S:
            raise BadInput(_BUSY)
        if self._frames > _LEARNING_FRAMES:
            run_s = None if self._motor.by_hand else self._order.seconds
            self._motor.start(self._order.level or 1, run_s, from_window=True)
            self._started_s = self._scene_s
            self._moving_s = None if self._motor.by_hand else self._scene_s

    def see(self, scene: Scene) -> Heat | None:
        """The heat, once it is over."""
        self._frames, self._scene_s = self._frames + 1, scene.time_s
        if self._frames <= _LEARNING_FRAMES:
            return None
        if scene.trouble:
            raise BadInput(scene.trouble)
        if self._started_s is None:
            _check_line_up(scene)
        elif self._ended_s is None:
            self._time(scene, self._started_s)
        else:
            self._stopwatch.see(scene, timing=False)
            if scene.time_s - self._ended_s >= _SETTLE_S:
                return self._stopwatch.heat()
        return None

    def _time(self, scene: Scene, started_s: float) -> None:
        motor, seconds = self._motor, self._order.seconds
        running = motor.status.running if motor.by_hand else motor.on
        if self._moving_s is None:
            if not running:
                if scene.time_s - started_s > _WAIT_S:
                    raise BadInput(f"No figure moved in {_WAIT_S:g} s. Switch the board on, or turn it up.")
                return
            self._moving_s = scene.time_s
        elapsed_s = scene.time_s - self._moving_s
        if running and elapsed_s < seconds:
            self._stopwatch.see(scene, timing=elapsed_s >= SPIN_UP_S)
            return
        motor.stop()
        if elapsed_s < seconds / 2:
            cause = (
                "It was switched off" if motor.by_hand else "The pictures came too slowly to keep it running"
            )
            raise BadInput(f"The board stopped after {elapsed_s:.1f} of {seconds:g} s. {cause}. Try again.")
        self._ended_s = scene.time_s
        self._pipeline.find_again()  # A fresh look finds falls that following missed.


def _check_line_up(scene: Scene) -> None:
    if scene.hands:
        raise BadInput("A hand is over the field. Take it away, and run the heat again.")
    if not any(pose.upright for pose in scene.poses):
        raise BadInput("The camera sees no figures standing. Put them on the field and try again.")
