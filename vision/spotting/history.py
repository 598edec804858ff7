"""The last moments of a play."""

import math
from collections import deque

from vision.scene import Pose, Scene

KEEP_S = 0.8
CRAWLING_MM_S = 12.0


class History:
    """Owns the scenes of the last `KEEP_S`."""

    def __init__(self) -> None:
        self._frames: deque[tuple[Scene, dict[int, Pose]]] = deque(maxlen=250)
        self._switched = deque([(-math.inf, False)], maxlen=20)

    def add(self, scene: Scene) -> None:
        self._frames.append((scene, {pose.player: pose for pose in scene.poses}))
        while len(self._frames) > 2 and not 0 <= scene.time_s - self._frames[0][0].time_s < KEEP_S:
            self._frames.popleft()

    @property
    def step_s(self) -> float:
        return self._frames[-1][0].time_s - self._frames[-2][0].time_s if len(self._frames) > 1 else 0.0

    def at(self, time_s: float) -> tuple[Scene, dict[int, Pose]]:
        """The frame nearest to a time."""
        best = self._frames[-1]
        for frame in reversed(self._frames):
            if abs(frame[0].time_s - time_s) > abs(best[0].time_s - time_s):
                break
            best = frame
        return best

    def back(self, frames: int) -> tuple[Scene, dict[int, Pose]]:
        return self._frames[max(-1 - frames, -len(self._frames))]

    def since(self, time_s: float, *players: int) -> list[tuple[Scene, dict[int, Pose]]]:
        """The unbroken run of frames up to now in which all these players were seen."""
        run = []
        for scene, poses in reversed(self._frames):
            if scene.time_s < time_s or not all(player in poses and poses[player].seen for player in players):
                break
            run.append((scene, poses))
        return run[::-1]

    def note_running(self, running: bool) -> None:
        """Whether the board ran in the latest frame."""
        if running != self._switched[-1][1]:
            self._switched.append((self._frames[-1][0].time_s, running))

    def was_running(self, time_s: float) -> bool:
        return next((running for since_s, running in reversed(self._switched) if since_s <= time_s), False)

    def crawling(self, start_s: float, end_s: float) -> float:
        """The share of the figures that were on the move between two times."""
        (first, before), (last, after) = self.at(start_s), self.at(end_s)
        least = max(CRAWLING_MM_S * (last.time_s - first.time_s), 0.5)
        moved = [
            math.hypot(pose.x_mm - before[player].x_mm, pose.y_mm - before[player].y_mm) > least
            for player, pose in after.items()
            if pose.seen and pose.upright and player in before and before[player].seen
        ]
        return sum(moved) / max(len(moved), 1)
