"""Compiled geometry of pixels. A shape's cover of one comes from its distance, so edges fall exactly.

The kernels here and in `brushes` use plain loops: Numba takes seconds to compile each array expression.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from simulator.figures import Floats
from vision.frames import Image

Layer = NDArray[np.float32]
Box = tuple[int, int, int, int]
Boxes = NDArray[np.int64]


@njit(cache=True, fastmath=True)
def cover(outside_px: float, soft_px: float) -> float:
    """1 well inside a shape, a half on its edge and 0 from `soft_px` outside."""
    part = min(max(0.5 - outside_px / (2 * soft_px), 0.0), 1.0)
    return part * part * (3 - 2 * part)


@njit(cache=True)
def bounds(points: Floats, pad: float, height: int, width: int) -> Box:
    """Left, top, and one past right and bottom, kept inside the picture."""
    low_u, low_v, high_u, high_v = float(width), float(height), -1.0, -1.0
    for k in range(len(points)):
        low_u, high_u = min(low_u, points[k, 0] - pad), max(high_u, points[k, 0] + pad)
        low_v, high_v = min(low_v, points[k, 1] - pad), max(high_v, points[k, 1] + pad)
    left, top = max(math.ceil(low_u), 0), max(math.ceil(low_v), 0)
    return left, top, max(min(int(high_u) + 1, width), left), max(min(int(high_v) + 1, height), top)


@njit(cache=True)
def hull_edges(points: Floats) -> Floats:
    """The convex hull as rows (a, b, c), where a u + b v + c is the distance outside an edge."""
    order = np.empty(len(points), np.int64)
    for k in range(len(points)):
        place, key = k, points[k, 0] + 1e-6 * points[k, 1]
        while place and points[order[place - 1], 0] + 1e-6 * points[order[place - 1], 1] > key:
            order[place] = order[place - 1]
            place -= 1
        order[place] = k
    chain = np.empty((2 * len(points), 2))
    edges = np.empty((2 * len(points), 3))
    count = 0
    for half in range(2):
        size = 0
        for k in range(len(points)):
            index = order[len(points) - 1 - k] if half else order[k]
            u, v = points[index, 0], points[index, 1]
            while size > 1:
                du, dv = chain[size - 1, 0] - chain[size - 2, 0], chain[size - 1, 1] - chain[size - 2, 1]
                if du * (v - chain[size - 2, 1]) - dv * (u - chain[size - 2, 0]) > 1e-6:
                    break
                size -= 1
            chain[size, 0], chain[size, 1] = u, v
            size += 1
        for k in range(size - 1):
            du, dv = chain[k + 1, 0] - chain[k, 0], chain[k + 1, 1] - chain[k, 1]
            length = math.hypot(du, dv)
            if length > 1e-4:
                a, b = dv / length, -du / length
                edges[count, 0], edges[count, 1] = a, b
                edges[count, 2] = -a * chain[k, 0] - b * chain[k, 1]
                count += 1
    return edges[:count]


@njit(cache=True, fastmath=True)
def distances(edges: Floats, box: Box) -> Layer:
    """How far outside a convex shape each pixel of a box lies."""
    left, top, right, bottom = box
    count = (bottom - top) * (right - left)
    us, vs, out = np.empty(count, np.float32), np.empty(count, np.float32), np.empty(count, np.float32)
    for row in range(bottom - top):
        for column in range(right - left):
            i = row * (right - left) + column
            us[i], vs[i], out[i] = column, row, -1e6 if len(edges) else 1e6
    for k in range(len(edges)):
        a, b = np.float32(edges[k, 0]), np.float32(edges[k, 1])
        c = np.float32(edges[k, 2] + edges[k, 0] * left + edges[k, 1] * top)
        for i in range(count):
            distance = a * us[i] + b * vs[i] + c
            out[i] = distance if distance > out[i] else out[i]
    return out.reshape(bottom - top, right - left)


@njit(cache=True, fastmath=True)
def shifted(source: Image, target: Image, du: float, dv: float) -> None:
    """Copy a picture moved by any part of a pixel. The border that comes into view is left unmoved."""
    height, width = source.shape[0], source.shape[1]
    whole_u, whole_v = math.floor(-du), math.floor(-dv)
    across, down = np.float32(-du - whole_u), np.float32(-dv - whole_v)
    old, new = source.reshape(height, width * 3), target.reshape(height, width * 3)
    first = 3 * min(max(-whole_u, 0), width)
    last = max(3 * min(width - whole_u - 1, width), first)
    for v in range(height):
        above = old[min(max(v + whole_v, 0), height - 1)]
        below = old[min(max(v + whole_v + 1, 0), height - 1)]
        for k in range(first):
            new[v, k] = above[k]
        for k in range(last, 3 * width):
            new[v, k] = above[k]
        start = max(first + 3 * whole_u, 0)
        a, b, c, d, out = above[start:], above[start + 3 :], below[start:], below[start + 3 :], new[v, first:]
        for k in range(last - first):
            upper = np.float32(a[k]) + across * (np.float32(b[k]) - np.float32(a[k]))
            lower = np.float32(c[k]) + across * (np.float32(d[k]) - np.float32(c[k]))
            out[k] = np.uint8(np.int32(upper + down * (lower - upper) + np.float32(0.5)))
