"""A few frames from a clip, each laid exactly over the first however the camera moved."""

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


def spread_out(frames: Iterable[Frame]) -> tuple[list[Image], float | None]:
    """Evenly spaced pictures, from the first, and the clip's frame rate."""
    stills, fps = EvenlySpread[Image](MOST_STILLS), None
    for number, frame in enumerate(takewhile(lambda frame: frame.time_s <= LONGEST_S, frames)):
        fps = number / frame.time_s if frame.time_s else None
        stills.see(frame.image)
    return [working_copy(still) for still in stills.kept], fps


def aligned(stills: Sequence[Image], corners: Floats | None) -> list[Image]:
    """Any that cannot be laid over the first is left out. Only what lies within `corners` guides the rest."""
    first = cv2.cvtColor(stills[0], cv2.COLOR_BGR2GRAY)
    within = None if corners is None else cv2.dilate(filled(first.shape, [corners]), np.ones((31, 31)))
    found = cv2.goodFeaturesToTrack(first, 700, 0.02, max(first.shape) / 100, mask=within)
    if found is None or len(found) < 40:
        return [stills[0]]
    points = np.asarray(found, np.float32).reshape(-1, 2)
    terms, warp, kept = quadratic(points, first.shape), np.zeros((6, 2)), [stills[0]]
    for still in stills[1:]:
        guess = (points + terms @ warp).astype(np.float32)
        grey = cv2.cvtColor(still, cv2.COLOR_BGR2GRAY)
        moved, seen, _ = cv2.calcOpticalFlowPyrLK(
            first, grey, points, guess, maxLevel=4, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        moved = moved.reshape(-1, 2)
        agree = cv2.findHomography(points, moved, cv2.RANSAC, 1.5)[1]
        if agree is None or (good := (agree.ravel() * seen.ravel()) > 0).mean() < 0.3:
            continue
        # A quadratic, since a lens bends the picture differently in each place that the field moves to.
        warp = robust_fit(terms[good], np.asarray(moved - points, float)[good], 0.25)
        kept.append(still if np.abs(terms @ warp).max() < 0.2 else _warped(still, warp))
    return kept


def median(pictures: Sequence[Image], hidden: Sequence[Mask] | None = None) -> Image:
    """Pixel by pixel, leaving out what is hidden. White where every picture is."""
    layers = [picture.copy() for picture in pictures]
    counts = np.full(layers[0].shape[:2], len(layers), np.uint8)
    white = np.full_like(layers[0], 255)
    for layer, mask in zip(layers, hidden or (), strict=False):
        cv2.copyTo(white, mask.astype(np.uint8), layer)
        counts -= mask
    # Sorting whole pictures against each other is ten times as fast as sorting each pixel's values.
    for turn in range(len(layers)):
        for k in range(turn % 2, len(layers) - 1, 2):
            low, high = layers[k : k + 2]
            layers[k : k + 2] = np.minimum(low, high), np.maximum(low, high, out=high)
    lower, upper = layers[0].copy(), layers[0].copy()
    for k, layer in enumerate(layers):
        cv2.copyTo(layer, ((counts - 1) // 2 == k).astype(np.uint8), lower)
        cv2.copyTo(layer, (counts // 2 == k).astype(np.uint8), upper)
    return np.asarray(cv2.addWeighted(lower, 0.5, upper, 0.5, 0), np.uint8)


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


def _warped(still: Image, warp: Floats) -> Image:
    grid = coarse_pixels(still.shape)
    where = spread(grid + quadratic(grid, still.shape) @ warp, still.shape)
    return np.asarray(
        cv2.remap(still, where[..., 0], where[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE),
        np.uint8,
    )


def unlike(one: cv2.typing.MatLike, other: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """At each pixel, the largest difference in any colour."""
    return np.asarray(reduce(cv2.max, cv2.split(cv2.absdiff(one, other))))
