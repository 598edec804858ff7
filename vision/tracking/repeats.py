"""Frames that only repeat the last one: from a stalled camera, or from an editor that slowed a clip."""

import math

import cv2
import numpy as np

from vision.frames import Image

EVERY_PX = 10
CHANGED_LEVELS = 30
"""A sampled pixel that differs by more than this shows something moving."""
MOVING, FAINTLY_MOVING, STILL = 20, 4, 1
"""Counts of such pixels."""
FULL_PACE = 0.3
"""A motor runs down, so the last step before a real stop is less than this share of the one before. A buzz
that beats with the frame rate can halve a step at full pace."""
NOISE_LEVELS = 0.5
"""Two real exposures differ by more than this on average, unless an encoder has smoothed them."""
CELLS, COPIED_LEVELS = (16, 9), 0.05
"""A cell of the picture that changes by less than this on average is a copy."""
RUNNING_STEPS, COPIED_CELLS, COPIED_SHARE = 4, 5, 0.25
"""Of the cells with movement for so many steps, this many and this share become copies if a part froze."""


class RepeatWatch:
    """Tells a stalled camera from a board that has stopped, by how much changed in the last two steps."""

    def __init__(self) -> None:
        self._last = np.zeros((0, 0), np.uint8)
        self._changed, self._steps_s = (0, 0), (math.inf, math.inf)
        self._last_s, self._interval_s = -math.inf, math.inf
        self._moved_steps = np.zeros(CELLS[::-1], int)
        """For how many steps each cell has shown movement."""

    def repeats(self, image: Image, time_s: float, hands: bool = False) -> bool:
        """Whether all of the picture does, or a part in which figures were running, and not `hands`."""
        sample = np.ascontiguousarray(image[::EVERY_PX, ::EVERY_PX, 1])
        difference = cv2.absdiff(sample, self._last if sample.shape == self._last.shape else sample)
        rows, columns = np.divmod(np.flatnonzero(difference > CHANGED_LEVELS), sample.shape[1])
        changed, (before, last) = len(rows), self._changed
        # Where frames were passed over, all but one of the last step's may have been repeats already.
        share = self._interval_s / max(self._steps_s) if before else 1.0
        at_full_pace = min(before, last / share) >= MOVING and last >= FULL_PACE * share * before
        if at_full_pace and changed <= STILL and difference.mean() < NOISE_LEVELS:
            return True
        moved = np.zeros(CELLS[::-1], np.uint8)
        moved[rows * CELLS[1] // sample.shape[0], columns * CELLS[0] // sample.shape[1]] = 1
        # A dim picture shows little movement, but no real stop goes straight from any to an exact copy.
        exact_copy = not changed and min(before, last) > FAINTLY_MOVING and not difference.any()
        if not hands and (exact_copy or self._part_froze(difference, moved)):
            return True
        self._moved_steps = (self._moved_steps + 1) * moved * (not hands)
        step_s = max(abs(time_s - self._last_s), 1e-3)
        self._changed, self._steps_s = (last, changed), (self._steps_s[1], step_s)
        self._last, self._last_s, self._interval_s = sample, time_s, min(self._interval_s, step_s)
        return False

    def _part_froze(self, difference: cv2.typing.MatLike, moved: np.ndarray) -> bool:
        moving = self._moved_steps >= RUNNING_STEPS
        least = max(COPIED_CELLS, COPIED_SHARE * np.count_nonzero(moving))
        # What has only gone on into the next cell has not stopped.
        stopped = moving & (cv2.dilate(moved, np.ones((3, 3), np.uint8)) == 0)
        if np.count_nonzero(stopped) < least:
            return False
        levels = cv2.resize(difference.astype(np.float32), CELLS, interpolation=cv2.INTER_AREA)
        return bool(np.count_nonzero(stopped & (levels < COPIED_LEVELS)) >= least)


class CopyWatch:
    """Owns the last new picture, made small. One that differs nowhere by more than `levels` is a copy."""

    def __init__(self, levels: int) -> None:
        self._levels = levels
        self._last: cv2.typing.MatLike | None = None

    def is_new(self, image: Image, anyway: bool = False) -> bool:
        small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        new = anyway or self._last is None or cv2.norm(small, self._last, cv2.NORM_INF) > self._levels
        if new:
            self._last = small
        return new
