"""First guesses at a camera, from labelled yard lines: they meet at one point, and are evenly spaced.

That fixes all of a camera but its focal length, which is first taken as usual.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.ndimage import gaussian_filter1d

from vision.lens import Floats, transform
from vision.paint.labels import Ridges
from vision.peaks import peaks_of
from vision.registration.phone import USUAL_FOCAL, USUAL_YARD_MM, Phone

STEP_MM = 5 * USUAL_YARD_MM
LEAST_LINES = 4
_BIN = 1 / 900
"""Radians."""


def first_guesses(lines: Ridges, size_px: tuple[int, int]) -> Iterator[Phone]:
    level = Phone(size_px, USUAL_FOCAL * max(size_px), np.eye(3), 0, 1)
    to_rays = np.linalg.inv(level.sensor).astype(float)
    strokes = np.unique(lines.strokes)
    if len(strokes) < LEAST_LINES:
        return
    ends = _rays(np.array([_ends(lines.points[lines.strokes == k]) for k in strokes]), to_rays)
    ways = lines.along - lines.points
    normals = ways[:, ::-1] * [1, -1] / np.linalg.norm(ways, axis=1, keepdims=True)
    for along in _directions(ends):
        if (phone := _spaced(level, _rays(lines.points, to_rays), normals, along)) is not None:
            yield phone


def _ends(points: Floats) -> Floats:
    """Of the straight line through them."""
    middle = points.mean(0)
    way = np.linalg.svd(points - middle, full_matrices=False)[2][0]
    return np.asarray(middle + np.percentile((points - middle) @ way, [0, 100])[:, None] * way)


def _rays(points_px: Floats, to_rays: Floats) -> Floats:
    flat = transform(to_rays, points_px)
    return np.concatenate([flat, np.ones_like(flat[..., :1])], -1)


def _directions(ends: Floats) -> Iterator[Floats]:
    """The two directions in space that the most line runs along."""
    planes = np.cross(ends[:, 0], ends[:, 1])
    lengths = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    left = np.flatnonzero(lengths > 20 * _BIN)
    for _ in range(2):
        longest = left[np.argsort(-lengths[left])[:40]]
        if len(longest) < 4:
            return
        tries = np.array([np.cross(planes[a], planes[b]) for a, b in combinations(longest, 2)])
        along = tries[np.argmax((_astray(ends[left], tries) < 1.5 * _BIN) @ lengths[left])]
        for _ in range(3):
            agree = left[_astray(ends[left], along[None])[0] < 1.5 * _BIN]
            along = np.linalg.svd(planes[agree])[2][-1] if len(agree) > 1 else along
        yield along
        left = np.setdiff1d(left, agree)


def _astray(ends: Floats, directions: Floats) -> Floats:
    """How far each edge's end lies from the line through its middle that runs in each direction."""
    lines = np.cross(ends.mean(1), directions[:, None])
    return np.asarray(
        np.abs((lines * ends[:, 0]).sum(-1)) / (np.linalg.norm(lines[..., :2], axis=-1) + 1e-12)
    )


def _spaced(level: Phone, rays: Floats, normals: Floats, along: Floats) -> Phone | None:
    """The camera for which most ridges of this direction lie on yard lines."""
    ahead = np.array([0, 0, 1.0]) - along[2] * along
    if np.linalg.norm(ahead) < 0.2:
        return None
    ahead /= np.linalg.norm(ahead)
    aside = np.cross(along, ahead)
    lines = np.cross(rays, along)[:, :2]
    runs = np.abs((lines * normals).sum(1)) > 0.97 * np.linalg.norm(lines, axis=1)
    angles = np.arctan2(rays[runs] @ aside, rays[runs] @ ahead)
    counts = gaussian_filter1d(np.bincount(((angles + np.pi) / _BIN).astype(int), minlength=1) * 1.0, 1.5)
    peaks = peaks_of(counts, max(0.1 * counts.max(), 2), 7)
    if not LEAST_LINES <= len(peaks) <= 60:
        return None
    slopes, weights = np.tan((peaks + 0.5) * _BIN - np.pi), np.sqrt(counts[peaks])
    spacings = (_spacing(slopes, weights, first) for first in range(len(peaks) - 2))
    if (best := max(filter(None, spacings), key=lambda one: one[0], default=None)) is None:
        return None
    a, b, c = best[1]
    # The ray to line k is k steps along the field from the ray to the first.
    step, first = a * aside + c * ahead, b * aside + ahead
    to_mm = STEP_MM / np.linalg.norm(step)
    x = step / np.linalg.norm(step) * np.sign(step[0] or 1)
    down = first - (first @ x) * x
    height_mm = float(np.linalg.norm(down))
    axes = np.column_stack([x, np.cross(down, x) / height_mm, down / height_mm])
    return Phone(level.size_px, level.focal_px, axes, -float(first @ x * to_mm), height_mm * to_mm)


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
