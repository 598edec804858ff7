"""Choosing exposure and focus from the pictures, since a webcam seldom tells what its automatics chose."""

from bisect import bisect_left
from collections.abc import Callable

import cv2
import numpy as np

from vision.frames import Image

_LINES_LEVEL = 225
"""The painted lines should be bright, yet not burnt out, or their edges would move."""


def meter(
    picture_at: Callable[[float, float | None], Image],
    gains: tuple[float, float] | None,
    frame_ms: float,
    flicker_ms: float,
) -> tuple[float, float | None]:
    """The exposure in milliseconds and the gain. Gain is spent before blur, and frame rate never."""
    low, high = gains or (None, None)
    short = min(flicker_ms, frame_ms)
    ladder = [(round(float(ms), 1), low) for ms in np.geomspace(0.3, short, 16)]
    if gains:
        ladder += [(ladder[-1][0], float(round(gain))) for gain in np.linspace(*gains, 17)[1:]]
    ladder += [(round(short * flickers, 1), high) for flickers in (2, 3) if short * flickers <= frame_ms]
    too_bright = bisect_left(ladder, True, key=lambda rung: lines_level(picture_at(*rung)) > _LINES_LEVEL)
    return ladder[max(too_bright - 1, 0)]


def find_focus(picture_at: Callable[[float], Image], low: float, high: float) -> float:
    """The sharpest place of the lens, by a coarse sweep and then a fine one."""
    best, reach = (low + high) / 2, (high - low) / 2
    for steps in (11, 9):
        places = np.unique(np.linspace(max(best - reach, low), min(best + reach, high), steps).round())
        best = float(max(places, key=lambda place: _sharpness(picture_at(float(place)))))
        reach = (high - low) / 12
    return best


def lines_level(image: Image) -> float:
    return float(np.percentile(_middle(image)[::3, ::3], 98))


def _sharpness(image: Image) -> float:
    # Smoothed first, or noise would pass for detail.
    return float(cv2.Laplacian(cv2.GaussianBlur(_middle(image), (3, 3), 0), cv2.CV_32F).var())


def _middle(image: Image) -> Image:
    rows, columns = image.shape[0] // 8, image.shape[1] // 8
    return np.asarray(cv2.cvtColor(image[rows:-rows, columns:-columns], cv2.COLOR_BGR2GRAY), np.uint8)
