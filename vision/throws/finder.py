"""Frames of a stopped board in, flights out."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.frames import Image
from vision.lens import Floats, Lens
from vision.scene import Pose
from vision.sightings import Flight, Streak
from vision.sizes import FieldSize
from vision.throws.first_touch import flight_of
from vision.throws.paths import PathFinder, is_unbroken
from vision.throws.streaks import StreakFinder

RUNNERS, RUN_MM = 4, 4.0
"""So many figures moving this far during a flight mean that the board runs, and their glints are no ball."""
REMEMBERED_S = 2.0


class ThrowFinder:
    """Owns the search for one stop of the board. It shares nothing, so any thread may use it."""

    def __init__(self, lens: Lens, size: FieldSize, size_px: tuple[int, int]) -> None:
        px_per_mm = float(lens.px_per_mm([size.length_mm / 2, size.width_mm / 2]))
        self._streaks, self._paths = StreakFinder(lens, size_px, px_per_mm), PathFinder()
        self._lens, self.size_px = lens, self._streaks.size_px
        self._bounds_mm = _bounds_mm(size)
        self._last_s, self._frame_s = -math.inf, 1 / 20
        self._stood: deque[tuple[float, Sequence[Pose]]] = deque()

    def see(self, time_s: float, image: Image, poses: Sequence[Pose]) -> Flight | None:
        """The picture may have been made as small as `size_px`."""
        if time_s <= self._last_s:
            return None
        self._last_s, self._frame_s = time_s, min(self._frame_s, max(time_s - self._last_s, 1 / 250))
        self._stood.append((time_s, poses))
        while time_s - self._stood[0][0] > REMEMBERED_S:
            self._stood.popleft()
        return self._flight(self._paths.see(time_s, self._streaks.see(time_s, image)), poses)

    def finish(self, poses: Sequence[Pose]) -> Flight | None:
        return self._flight(self._paths.see(math.inf, ()), poses)

    def _flight(self, path: list[Streak] | None, poses: Sequence[Pose]) -> Flight | None:
        if path is None or not self._could_be_thrown(path) or self._board_ran(path[0].time_s, poses):
            return None
        return flight_of(path, poses, self._lens, self._bounds_mm, self._frame_s)

    def _could_be_thrown(self, path: list[Streak]) -> bool:
        """It starts over the field."""
        (left, top), (right, bottom) = self._bounds_mm.tolist()
        unbroken = is_unbroken(path, round((path[-1].time_s - path[0].time_s) / self._frame_s) + 1)
        return bool(unbroken and left < path[0].x_mm < right and top < path[0].y_mm < bottom)

    def _board_ran(self, since_s: float, poses: Sequence[Pose]) -> bool:
        then = {
            one.player: one for one in next((stood for at_s, stood in self._stood if at_s >= since_s), ())
        }
        moved = [(one, then[one.player]) for one in poses if one.player in then]
        return sum(math.hypot(a.x_mm - b.x_mm, a.y_mm - b.y_mm) > RUN_MM for a, b in moved) >= RUNNERS


def quickened(flight: Flight, times: float, lens: Lens, size: FieldSize) -> Flight:
    """The flight weighed again, if its frames were so many times closer together."""
    path = [replace(streak, time_s=streak.time_s / times) for streak in flight.streaks]
    return flight_of(path, flight.poses, lens, _bounds_mm(size), flight.frame_s / times)


def _bounds_mm(size: FieldSize) -> Floats:
    return np.array([(-size.end_zone_mm, 0), (size.length_mm + size.end_zone_mm, size.width_mm)])
