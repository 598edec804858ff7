"""Finds the yard lines in one picture: lines that meet at one point, and are evenly spaced in perspective.

That fixes all of a camera but its focal length, which is first taken as usual.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from vision.frames import Image
from vision.lens import Floats, resizing, transform
from vision.registration.phone import USUAL_FOCAL, USUAL_YARD_MM, Phone

STEP_MM = 5 * USUAL_YARD_MM
WORKING_PX = 960
LEAST_LINES = 4
RIDGE_PX = 1.5
"""The blur at which thin lines are looked for, in the working picture."""
LEAST_RIDGE = 1.5
_BIN = 1 / 900
"""Radians, about a pixel of the working picture."""


@dataclass(frozen=True)
class Ridges:
    """Points on the middles of thin bright lines, in the frame's pixels, and the direction across each."""

    points: Floats
    normals: Floats
    px: float
    """The frame's pixels for each of the working picture's."""


def whiteness(image: Image) -> Image:
    return np.asarray(np.minimum.reduce(cv2.split(image)), np.uint8)


def first_guess(image: Image) -> tuple[Phone, Ridges] | None:
    shrink = min(WORKING_PX / max(image.shape), 1)
    small = whiteness(np.asarray(cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)))
    to_frame, size_px = resizing(small.shape, image.shape), (image.shape[1], image.shape[0])
    points, normals = _ridges(small)
    ridges = Ridges(transform(to_frame, points), normals, 1 / shrink)
    level = Phone(size_px, USUAL_FOCAL * max(size_px), np.eye(3), 0, 1)
    to_rays = np.linalg.inv(level.sensor).astype(float)
    segments = cv2.createLineSegmentDetector().detect(small)[0]
    if segments is None or len(points) < 100:
        return None
    ends = _rays(transform(to_frame, segments.reshape(-1, 2, 2).astype(float)), to_rays)
    rays = _rays(ridges.points, to_rays)
    found = (_spaced(level, rays, normals, along) for along in _directions(ends))
    best = max(filter(None, found), key=lambda one: one[0], default=None)
    return (best[1], ridges) if best else None


def _ridges(grey: Image) -> tuple[Floats, Floats]:
    """Where the brightness curves most steeply down to both sides, to a fraction of a pixel."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), RIDGE_PX)
    dx, dy = (cv2.Sobel(smooth, -1, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    xx, xy, yy = (cv2.Sobel(smooth, -1, *order, scale=1 / 4) for order in ((2, 0), (1, 1), (0, 2)))
    curve = (xx + yy) / 2 - np.hypot((xx - yy) / 2, xy)
    v, u = np.nonzero(curve < -LEAST_RIDGE)
    angle = np.arctan2(-2 * xy[v, u], yy[v, u] - xx[v, u]) / 2
    normals = np.column_stack([np.cos(angle), np.sin(angle)]).astype(float)
    offsets = -(dx[v, u] * normals[:, 0] + dy[v, u] * normals[:, 1]) / curve[v, u]
    on = np.abs(offsets) < 0.55
    return (np.column_stack([u, v]) + offsets[:, None] * normals)[on], normals[on]


def _rays(points_px: Floats, to_rays: Floats) -> Floats:
    flat = transform(to_rays, points_px)
    return np.concatenate([flat, np.ones_like(flat[..., :1])], -1)


def _directions(ends: Floats) -> Iterator[Floats]:
    """The three directions in space that the most straight edge runs along."""
    planes = np.cross(ends[:, 0], ends[:, 1])
    lengths = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    left = np.flatnonzero(lengths > 20 * _BIN)
    for _ in range(3):
        longest = left[np.argsort(-lengths[left])[:40]]
        if len(longest) < 4:
            return
        tries = np.array([np.cross(planes[a], planes[b]) for a, b in combinations(longest, 2)])
        along = tries[np.argmax((_astray(ends[left], tries) < _BIN) @ lengths[left])]
        for _ in range(3):
            agree = left[_astray(ends[left], along[None])[0] < _BIN]
            along = np.linalg.svd(planes[agree])[2][-1]
        yield along
        left = np.setdiff1d(left, agree)


def _astray(ends: Floats, directions: Floats) -> Floats:
    """How far each edge's end lies from the line through its middle that runs in each direction."""
    lines = np.cross(ends.mean(1), directions[:, None])
    return np.asarray(
        np.abs((lines * ends[:, 0]).sum(-1)) / (np.linalg.norm(lines[..., :2], axis=-1) + 1e-12)
    )


def _spaced(level: Phone, rays: Floats, normals: Floats, along: Floats) -> tuple[float, Phone] | None:
    """The camera for which most ridges of this direction lie on yard lines, and how well they do."""
    ahead = np.array([0, 0, 1.0]) - along[2] * along
    if np.linalg.norm(ahead) < 0.2:
        return None
    ahead /= np.linalg.norm(ahead)
    aside = np.cross(along, ahead)
    lines = np.cross(rays, along)[:, :2]
    runs = np.abs((lines * normals).sum(1)) > 0.985 * np.linalg.norm(lines, axis=1)
    angles = np.arctan2(rays[runs] @ aside, rays[runs] @ ahead)
    counts = gaussian_filter1d(np.bincount(((angles + np.pi) / _BIN).astype(int), minlength=1) * 1.0, 1.5)
    peaks = find_peaks(counts, height=max(0.12 * counts.max(), 6), distance=7)[0]
    if not LEAST_LINES <= len(peaks) <= 60:
        return None
    slopes, weights = np.tan((peaks + 0.5) * _BIN - np.pi), np.sqrt(counts[peaks])
    spacings = (_spacing(slopes, weights, first) for first in range(len(peaks) - 2))
    if (best := max(filter(None, spacings), key=lambda one: one[0], default=None)) is None:
        return None
    score, (a, b, c) = best
    # The ray to line k is k steps along the field from the ray to the first.
    step, first = a * aside + c * ahead, b * aside + ahead
    to_mm = STEP_MM / np.linalg.norm(step)
    x = step / np.linalg.norm(step) * np.sign(step[0] or 1)
    down = first - (first @ x) * x
    height_mm = float(np.linalg.norm(down))
    axes = np.column_stack([x, np.cross(down, x) / height_mm, down / height_mm])
    return score, Phone(level.size_px, level.focal_px, axes, -float(first @ x * to_mm), height_mm * to_mm)


def _spacing(slopes: Floats, weights: Floats, first: int) -> tuple[float, Floats] | None:
    """From three lines in a row, the slope (a k + b) / (c k + 1) of line k, and a score for the rest."""
    chosen, numbers = np.arange(first, first + 3), np.arange(3.0)
    for reach in (2, 4, 8, 25, 25):
        terms = np.column_stack([numbers, np.ones_like(numbers), -numbers * slopes[chosen]])
        a, b, c = fit = np.linalg.lstsq(terms, slopes[chosen])[0]
        places = (slopes - b) / (a - c * slopes)
        on = (np.abs(places - places.round()) < 0.08) & (np.abs(places - 1) < reach + 0.5)
        chosen, numbers = np.flatnonzero(on), places[on].round()
        if len(set(numbers)) < 3:
            return None
    if len(set(numbers)) < LEAST_LINES or abs(c) > 1.2 * abs(a):
        return None
    missing = np.ptp(numbers) + 1 - len(set(numbers))
    return float(weights[chosen].sum() - 0.7 * missing * np.median(weights[chosen])), fit
