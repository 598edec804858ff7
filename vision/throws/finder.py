"""Frames of a stopped board in, flights out."""

import math
from collections.abc import Sequence

import numpy as np

from vision.frames import Image
from vision.lens import Lens
from vision.scene import Pose
from vision.sightings import Flight, Streak
from vision.sizes import FieldSize
from vision.throws.first_touch import flight_of
from vision.throws.paths import PathFinder
from vision.throws.streaks import StreakFinder


class ThrowFinder:
    """Owns the search for one stop of the board. It shares nothing, so any thread may use it."""

    def __init__(self, lens: Lens, size: FieldSize, size_px: tuple[int, int]) -> None:
        px_per_mm = float(lens.px_per_mm([size.length_mm / 2, size.width_mm / 2]))
        self._streaks, self._paths = StreakFinder(lens, size_px, px_per_mm), PathFinder()
        self._lens, self.size_px = lens, self._streaks.size_px
        self._bounds_mm = np.array(
            [(-size.end_zone_mm, 0), (size.length_mm + size.end_zone_mm, size.width_mm)]
        )
        self._last_s, self._frame_s = -math.inf, 1 / 20

    def see(self, time_s: float, image: Image, poses: Sequence[Pose]) -> Flight | None:
        """The picture may have been made as small as `size_px`."""
        if time_s <= self._last_s:
            return None
        self._last_s, self._frame_s = time_s, min(self._frame_s, max(time_s - self._last_s, 1 / 250))
        return self._flight(self._paths.see(time_s, self._streaks.see(time_s, image)), poses)

    def finish(self, poses: Sequence[Pose]) -> Flight | None:
        return self._flight(self._paths.see(math.inf, ()), poses)

    def _flight(self, path: list[Streak] | None, poses: Sequence[Pose]) -> Flight | None:
        return flight_of(path, poses, self._lens, self._bounds_mm, self._frame_s) if path else None
