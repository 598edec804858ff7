"""A few frames from a clip, and the sums that are done on them pixel by pixel."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import takewhile
from typing import Generic, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.fit import working_copy
from vision.frames import Frame, Image
from vision.lens import Floats

MOST_STILLS = 12
LONGEST_S = 20.0
"""Calibration reads no further into a clip."""
Mask = NDArray[np.bool_]
Kept = TypeVar("Kept")


class EvenlySpread(Generic[Kept]):
    """Owns a few frames, evenly spread over a run of unknown length."""

    def __init__(self, most: int) -> None:
        self.kept: list[Kept] = []
        self._most, self._every, self._count = most, 1, 0

    def see(self, frame: Kept) -> None:
        if self._count % self._every == 0:
            self.kept.append(frame)
        if len(self.kept) > self._most:
            self.kept, self._every = self.kept[::2], 2 * self._every
        self._count, self._last = self._count + 1, frame

    def chosen(self, count: int) -> list[Kept]:
        """No more than `count`, with the first and the last among them."""
        kept = self.kept if self.kept[-1] is self._last else [*self.kept, self._last]
        return [kept[k] for k in np.unique(np.linspace(0, len(kept) - 1, count).round().astype(int))]


def spread_out(frames: Iterable[Frame]) -> tuple[list[Frame], float | None]:
    """Evenly spaced frames, from the first, and the clip's frame rate."""
    stills, fps = EvenlySpread[Frame](MOST_STILLS), None
    for number, frame in enumerate(takewhile(lambda frame: frame.time_s <= LONGEST_S, frames)):
        fps = number / frame.time_s if frame.time_s else None
        stills.see(frame)
    return [Frame(still.time_s, working_copy(still.image)) for still in stills.kept], fps


def median(pictures: Iterable[Image], hidden: Sequence[Mask] | None = None) -> Image:
    """Pixel by pixel, leaving out what is hidden. White where every picture is."""
    layers = [picture.copy() for picture in pictures]
    counts = np.full(layers[0].shape[:2], len(layers), np.uint8)
    spare = np.full_like(layers[0], 255)
    for layer, mask in zip(layers, hidden or (), strict=False):
        cv2.copyTo(spare, mask.view(np.uint8), layer)
        counts -= mask
    # Sorting whole pictures against each other is ten times as fast as sorting each pixel's values.
    for turn in range(len(layers)):
        for k in range(turn % 2, len(layers) - 1, 2):
            low, high = layers[k : k + 2]
            layers[k : k + 2] = np.minimum(low, high, out=spare), np.maximum(low, high, out=high)
            spare = low
    lower, upper = layers[0], spare
    upper[:] = lower
    for k in range(1, len(layers) // 2 + 1):
        cv2.copyTo(layers[k], (counts > 2 * k).view(np.uint8), lower)
        cv2.copyTo(layers[k], (counts >= 2 * k).view(np.uint8), upper)
    return np.asarray(cv2.addWeighted(lower, 0.5, upper, 0.5, 0, dst=lower), np.uint8)


def filled(shape: tuple[int, ...], outlines: Iterable[Floats]) -> NDArray[np.uint8]:
    """One within the hull of each outline."""
    mask = np.zeros(shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, cv2.convexHull(outline.round().astype(np.int32)), [1])
    return mask


def coarse_pixels(shape: tuple[int, ...], step: int = 8) -> Floats:
    """A grid of pixels which `cv2.resize` spreads back over the whole picture."""
    xs, ys = ((np.arange(count := max(side // step, 1)) + 0.5) * side / count - 0.5 for side in shape[1::-1])
    return np.dstack(np.meshgrid(xs, ys))


def spread(coarse: Floats, shape: tuple[int, ...]) -> NDArray[np.float32]:
    return np.asarray(cv2.resize(coarse.astype(np.float32), shape[1::-1]), np.float32)


def quadratic(pixels: NDArray[np.floating], shape: tuple[int, ...]) -> Floats:
    x, y = np.moveaxis(2 * pixels / shape[1::-1] - 1, -1, 0)
    return np.stack([x**i * y**j for i in range(3) for j in range(3 - i)], -1)


def robust_fit(terms: Floats, values: Floats, tolerance: float) -> Floats:
    off = values - np.median(values, 0)
    for slack in (16, 8, 4, 2, 1, 1):
        weighted = terms.T / (1 + (off**2).sum(1) / (slack * tolerance) ** 2) ** 2
        fit = np.linalg.lstsq(weighted @ terms, weighted @ values)[0]
        off = values - terms @ fit
    return np.asarray(fit, float)


def unlike(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """At each pixel, the largest difference in any colour."""
    return np.asarray(reduce(cv2.max, cv2.split(cv2.absdiff(one, other))))
