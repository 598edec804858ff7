"""A base's outline is the hull of four discs, one at each corner. That makes gaps exact and cheap."""

import math

import numpy as np

from vision.lens import Floats
from vision.pose_table import outline_row
from vision.scene import Pose
from vision.sizes import BaseSize
from vision.tracking.kernel import inline, kernel, length


@kernel
def discs(
    x: float, y: float, heading: float, half_length: float, half_width: float, front: float, back: float
) -> Floats:
    """Rows of x, y and radius, clockwise from the front left corner."""
    cos, sin, rows = math.cos(heading), math.sin(heading), np.empty((4, 3))
    for k in range(4):
        radius = min(front if k < 2 else back, half_width - 1e-3)
        along, across = (
            (half_length - radius) * (1 if k < 2 else -1),
            (half_width - radius) * (1 if 0 < k < 3 else -1),
        )
        rows[k, 0], rows[k, 1], rows[k, 2] = (
            x + along * cos - across * sin,
            y + along * sin + across * cos,
            radius,
        )
    return rows


@kernel
def gap_between(mine: Floats, theirs: Floats) -> tuple[float, float, float, float, float]:
    """The gap (negative for an overlap), the direction across it from mine, and the point in its middle."""
    best = (-1e9, 1.0, 0.0, 0.0, 0.0)
    for k in range(24):
        if k < 16:
            nx, ny = theirs[k % 4, 0] - mine[k // 4, 0], theirs[k % 4, 1] - mine[k // 4, 1]
        else:
            # The ends join discs of one radius, so they give the base's axes.
            rows, quarter = mine if k < 20 else theirs, k % 4
            nx, ny = rows[1, 0] - rows[0, 0], rows[1, 1] - rows[0, 1]
            for _ in range(quarter):
                nx, ny = -ny, nx
        apart = length(nx, ny)
        if apart == 0:
            continue
        nx, ny = nx / apart, ny / apart
        far, near, a, b = -1e9, 1e9, 0, 0
        for m in range(4):
            reach = mine[m, 0] * nx + mine[m, 1] * ny + mine[m, 2]
            if reach > far:
                far, a = reach, m
            reach = theirs[m, 0] * nx + theirs[m, 1] * ny - theirs[m, 2]
            if reach < near:
                near, b = reach, m
        if near - far > best[0] + 1e-9:
            corner = theirs[b] if 16 <= k < 20 else mine[a]
            out = (corner[2] + (near - far) / 2) * (-1 if 16 <= k < 20 else 1)
            best = (near - far, nx, ny, corner[0] + nx * out, corner[1] + ny * out)
    return best


@inline
def distance_to(corners: Floats, x: float, y: float) -> float:
    """From a point to an outline. It is negative inside."""
    ax, ay = corners[1, 1] - corners[0, 1], corners[0, 0] - corners[1, 0]
    ax, ay = ax / length(ax, ay), ay / length(ax, ay)
    ahead = (x - corners[0, 0]) * ax + (y - corners[0, 1]) * ay - corners[0, 2]
    behind = (corners[3, 0] - x) * ax + (corners[3, 1] - y) * ay - corners[3, 2]
    left, right = (corners[0], corners[1]) if ahead > behind else (corners[3], corners[2])
    a = max(ahead, behind) + left[2]
    b = max((x - left[0]) * ay - (y - left[1]) * ax, (y - right[1]) * ax - (x - right[0]) * ay)
    return float(length(max(a, 0.0), max(b, 0.0)) + min(max(a, b), 0.0) - left[2])


def footprint(pose: Pose, base: BaseSize) -> Floats:
    return discs(*map(float, outline_row(pose, base)))


def rim(corners: Floats, per_corner: int = 6) -> Floats:
    """Points round an outline, clockwise."""
    across = corners[1, :2] - corners[0, :2]
    start = math.atan2(across[1], across[0]) - math.pi
    angles = start + (np.arange(4)[:, None] + np.linspace(0, 1, per_corner)) * math.pi / 2
    return np.asarray(
        corners[:, None, :2] + corners[:, None, 2:] * np.dstack([np.cos(angles), np.sin(angles)])
    ).reshape(-1, 2)
