"""Lightens the tracker's load on a machine that cannot keep up with its camera."""

from collections import deque
from itertools import pairwise
from statistics import median

MOST_FAR_EVERY = 3
FRAMES = 20


class LoadShedder:
    """Owns the measure of how far behind the tracker is."""

    def __init__(self) -> None:
        self.far_every = 1
        """Figures away from the carrier should be measured once in this many frames."""
        self._frames: deque[tuple[float, float]] = deque()

    def took(self, frame_s: float, work_s: float) -> None:
        self._frames.append((frame_s, work_s))
        if len(self._frames) < FRAMES:
            return
        times, works = zip(*self._frames, strict=True)
        self._frames.clear()
        # The camera's own interval is the shortest: the longer ones are frames that came while we worked.
        interval_s = min(later - earlier for earlier, later in pairwise(times))
        if median(works) > 0.7 * interval_s:
            self.far_every = min(self.far_every + 1, MOST_FAR_EVERY)
        elif median(works) < 0.35 * interval_s:
            self.far_every = max(self.far_every - 1, 1)
