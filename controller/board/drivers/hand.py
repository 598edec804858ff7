"""A board with its own switch: the rig only advises, and sees from the picture when it runs."""

import math
from collections import deque

from controller.board.interface import LEASE_S, BoardStatus, StartRefused, faults_in
from vision.scene import Pose, Scene

SWITCH_ON = "Switch the board on."
SWITCH_OFF = "Switch the board off!"
_WINDOW_S = 0.2
_LEAST_MOVE_MM = 0.8


class HandBoard:
    """Its only clock is the camera's. With no camera it never shows as running."""

    def __init__(self) -> None:
        self._scenes: deque[Scene] = deque(maxlen=120)
        self._running = False
        self._advice: str | None = None
        self._run_s: float | None = None
        self._since_s = 0.0
        self._asked_s: float | None = None

    def start(self, level: float, run_s: float | None = None) -> None:
        if reasons := faults_in(level, run_s):
            raise StartRefused(reasons)
        self._advice = None if self._running else SWITCH_ON
        self._run_s = run_s
        self._since_s = self._asked_s = self._scenes[-1].time_s if self._scenes else 0.0

    def renew(self) -> None:
        if self._asked_s is not None and self._scenes:
            self._asked_s = self._scenes[-1].time_s

    def stop(self) -> None:
        self._advice = SWITCH_OFF if self._running else None
        self._run_s = self._asked_s = None

    def status(self) -> BoardStatus:
        return BoardStatus(running=self._running, has_levels=False, advice=self._advice)

    def close(self) -> None:
        self.stop()

    def see(self, scene: Scene) -> None:
        if self._scenes and scene.time_s <= self._scenes[-1].time_s:
            self._scenes.clear()  # The camera came back with a new clock.
        if not self._scenes and self._asked_s is not None:
            self._asked_s = scene.time_s
        self._scenes.append(scene)
        while len(self._scenes) > 2 and scene.time_s - self._scenes[1].time_s >= _WINDOW_S:
            self._scenes.popleft()
        running = self._seen_running()
        if running != self._running:
            self._running, self._since_s, self._advice = running, scene.time_s, None
            if not running:
                self._run_s = self._asked_s = None
        time_up = running and self._run_s is not None and scene.time_s - self._since_s >= self._run_s
        lapsed = self._asked_s is not None and scene.time_s - self._asked_s > LEASE_S
        if time_up or lapsed:
            self.stop()

    def _seen_running(self) -> bool:
        before, now = self._scenes[0], self._scenes[-1]
        if before is now or before.trouble or now.trouble:
            return self._running
        earlier = {pose.player: pose for pose in before.poses if pose.upright}
        moves = [_moved(earlier[pose.player], pose) for pose in now.poses if pose.player in earlier]
        if not moves:
            return False
        # Late in a play most figures are jammed, so it takes fewer to stay on than to come on.
        if self._running:
            return sum(moves) >= min(2, math.ceil(len(moves) / 4))
        handled = any(scene.hands for scene in self._scenes)
        return not handled and sum(moves) >= len(moves) / 4


def _moved(before: Pose, now: Pose) -> bool:
    noise_mm = 4 * math.hypot(before.sigma_mm, now.sigma_mm)
    return math.hypot(now.x_mm - before.x_mm, now.y_mm - before.y_mm) > max(_LEAST_MOVE_MM, noise_mm)
