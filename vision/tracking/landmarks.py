"""Compiled loops that follow the painted lines and the light from frame to frame."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.frames import Image
from vision.lens import Floats
from vision.tracking.kernel import (
    FrameView,
    colour_at,
    dimming,
    drifted,
    kernel,
    quadratic,
    shade_at,
    solve,
    terms,
)

FAINT, SOLID = 1, 2
"""Faint may be only a shadow, or a green figure."""
REACH = 4
"""Pixels either side of a landmark in which its edge is sought."""


@kernel
def find_edges(view: FrameView, image: Image, landmarks: Floats, channel: int) -> Floats:
    """Landmark rows are a pixel, a normal and a slope. Gives offset, slope and blur; zeros for no edge."""
    found = np.zeros((len(landmarks), 3))
    levels = np.empty(2 * REACH + 3)
    for i in range(len(landmarks)):
        u, v = drifted(view, landmarks[i, 0], landmarks[i, 1])
        dim, nu, nv = dimming(view, u, v), landmarks[i, 2], landmarks[i, 3]
        for k in range(len(levels)):
            levels[k] = shade_at(image, u + (k - REACH - 1) * nu, v + (k - REACH - 1) * nv, dim)[channel]
        best = 1
        for k in range(2, len(levels) - 2):
            if levels[k + 1] - levels[k] > levels[best + 1] - levels[best]:
                best = k
        peak = levels[best + 1] - levels[best]
        if peak < 0.4 * landmarks[i, 4]:
            continue
        before = math.log(max(levels[best] - levels[best - 1], 0.05 * peak) / peak)
        after = math.log(max(levels[best + 2] - levels[best + 1], 0.05 * peak) / peak)
        if before <= 0 and after < 0:
            found[i, 0] = best - REACH - 0.5 + (before - after) / (2 * (before + after))
            found[i, 1], found[i, 2] = peak, math.sqrt(-1 / (before + after))
    return found


@kernel
def follow_lines(view: FrameView, landmarks: Floats) -> tuple[float, float]:
    """Correct `view.drift`. Gives the share of landmarks that lie on their edges, and how far they moved."""
    found = find_edges(view, view.image, landmarks, 0)
    step, row, share = np.zeros(12), np.empty(12), 0.0
    for tolerance in (2.0, 0.35):
        normal, pull, share = np.eye(12) * 0.5, np.zeros(12), 0.0
        for i in range(len(landmarks)):
            if found[i, 1] == 0:
                continue
            t, off = terms(view.image, landmarks[i, 0], landmarks[i, 1]), found[i, 0]
            for k in range(6):
                row[k], row[6 + k] = t[k] * landmarks[i, 2], t[k] * landmarks[i, 3]
                off -= row[k] * step[k] + row[6 + k] * step[6 + k]
            weight = 1 / (1 + (off / tolerance) ** 2)
            share += (abs(off) < 0.6) / len(landmarks)
            for k in range(12):
                pull[k] += weight * row[k] * found[i, 0]
                for m in range(12):
                    normal[k, m] += weight * row[k] * row[m]
        step = solve(normal, pull)
    moved = 0.0
    for k in range(12):
        view.drift[k // 6, k % 6] += step[k]
        moved += abs(step[k])
    return share, moved


@kernel
def search_shift(view: FrameView, landmarks: Floats, reach: int) -> None:
    """Shift `view.drift` to where the landmarks' edges are strongest, after a jolt too large to follow."""
    scores = np.zeros((2 * reach + 1, 2 * reach + 1))
    rows, columns = view.image.shape[:2]
    for i in range(0, len(landmarks), 4):
        u, v = drifted(view, landmarks[i, 0], landmarks[i, 1])
        du, dv = round(2 * landmarks[i, 2]), round(2 * landmarks[i, 3])
        left, top = round(u) - 2 * reach, round(v) - 2 * reach
        if not (2 <= left < columns - 4 * reach - 3 and 2 <= top < rows - 4 * reach - 3):
            continue
        for a in range(len(scores)):
            for b in range(len(scores)):
                y, x = top + 2 * a, left + 2 * b
                rise = float(view.image[y + dv, x + du, 1]) - float(view.image[y - dv, x - du, 1])
                scores[a, b] += max(-25.0, min(rise, 25.0))
    best = int(scores.argmax())
    view.drift[0, 0] += 2 * (best % len(scores) - reach)
    view.drift[1, 0] += 2 * (best // len(scores) - reach)


@kernel
def follow_light(view: FrameView, spots: Floats) -> None:
    """Correct `view.light`. Spot rows are a pixel and the empty field's colour there."""
    ratios = np.empty((len(spots), 3))
    for i in range(len(spots)):
        u, v = drifted(view, spots[i, 0], spots[i, 1])
        colour = colour_at(view.image, u, v)
        for c in range(3):
            ratios[i, c] = (colour[c] + 2) / (spots[i, 2 + c] + 2)
    for tolerance in (0.25, 0.05):
        normal, pulls = np.eye(6) * 0.02, np.zeros((3, 6))
        for i in range(len(spots)):
            t = terms(view.image, spots[i, 0], spots[i, 1])
            blue, green = (
                ratios[i, 0] - quadratic(view.light, 0, t),
                ratios[i, 1] - quadratic(view.light, 1, t),
            )
            red = ratios[i, 2] - quadratic(view.light, 2, t)
            weight = 1 / (1 + (0.3 * blue**2 + green**2 + 0.3 * red**2) / tolerance**2) ** 2
            for k in range(6):
                pulls[0, k] += weight * t[k] * blue
                pulls[1, k] += weight * t[k] * green
                pulls[2, k] += weight * t[k] * red
                for m in range(6):
                    normal[k, m] += weight * t[k] * t[m]
        for c in range(3):
            step = solve(normal, pulls[c])
            for k in range(6):
                view.light[c, k] += step[k]


@kernel
def find_covered(view: FrameView, grid: Floats, covered: NDArray[np.uint8]) -> None:
    """Mark the grid's spots that show something other than the field."""
    for i in range(grid.shape[0]):
        for j in range(grid.shape[1]):
            u, v = drifted(view, grid[i, j, 0], grid[i, j, 1])
            covered[i, j] = 0
            if not (0 <= u < view.image.shape[1] - 1 and 0 <= v < view.image.shape[0] - 1):
                continue
            dim, row, column = dimming(view, u, v), int(v + 0.5), int(u + 0.5)
            seen, usual, both = 0.0, 1.0, 0.0
            for c in range(3):
                level = view.image[row, column, c] * dim[c]
                seen, usual, both = (
                    seen + level**2,
                    usual + grid[i, j, 2 + c] ** 2,
                    both + level * grid[i, j, 2 + c],
                )
            shade, allowed = min(max(both / usual, 0.5), 1.15), 14 + 0.06 * usual**0.5 + grid[i, j, 5]
            if seen - 2 * shade * both + shade**2 * usual > allowed**2:
                covered[i, j] = SOLID
            elif seen - 2 * both + usual > (allowed + 6) ** 2:
                covered[i, j] = FAINT
