"""Tells a frame that only repeats the last one, as from a stalled camera, from a board that has stopped."""

import cv2
import numpy as np

from vision.frames import Image

EVERY_PX = 10
CHANGED_LEVELS = 30
"""A sampled pixel that differs by more than this shows something moving."""
MOVING, STILL = 20, 1
"""Counts of such pixels."""
FULL_PACE = 0.6
"""A motor runs down, so the last step before a real stop is less than this share of the one before."""
NOISE_LEVELS = 0.5
"""Two real exposures differ by more than this on average, unless an encoder has smoothed them."""


class RepeatWatch:
    """Owns a sample of the last new picture, and how much had changed in the last two."""

    def __init__(self) -> None:
        self._last = np.zeros((0, 0), np.uint8)
        self._changed = 0, 0

    def repeats(self, image: Image) -> bool:
        sample = np.ascontiguousarray(image[::EVERY_PX, ::EVERY_PX, 1])
        difference = cv2.absdiff(sample, self._last if sample.shape == self._last.shape else sample)
        changed, (before, last) = int(np.count_nonzero(difference > CHANGED_LEVELS)), self._changed
        at_full_pace = min(before, last) >= MOVING and last >= FULL_PACE * before
        if at_full_pace and changed <= STILL and difference.mean() < NOISE_LEVELS:
            return True
        self._last, self._changed = sample, (last, changed)
        return False
