"""The compiled brush for a base in two tiers."""

import math

import numpy as np
from numba import njit

from simulator.figures import Floats
from simulator.picture.raster import Layer, bounds, cover, distances, hull_edges
from vision.frames import Image


@njit(cache=True, fastmath=True)
def paint_tiers(
    image: Image, shade: Layer, rings: Floats, paint: Floats, face_light: float, lamp: Floats, soft_px: float
) -> None:
    """`rings` holds three rings of pixels, from the furthest to the face that is seen.

    `paint` is the colour of the far tier, the near tier and the face; opacity; and the near tier's slope.
    Each takes its own share of a pixel, so the outline falls exactly however many edges meet there.
    """
    count, opacity = len(rings) // 3, paint[9]
    box = left, top, right, bottom = bounds(rings, soft_px, image.shape[0], image.shape[1])
    face_edges = hull_edges(rings[2 * count :])
    outside, off_near = distances(hull_edges(rings), box), distances(hull_edges(rings[count:]), box)
    off_face = distances(face_edges, box)
    dense, sin, cos = math.sqrt(opacity), math.sin(paint[10]), math.cos(paint[10])
    for v in range(top, bottom):
        for u in range(left, right):
            whole = cover(float(outside[v - top, u - left]), soft_px)
            if whole == 0:
                continue
            near = min(cover(float(off_near[v - top, u - left]), soft_px), whole)
            flat = min(cover(float(off_face[v - top, u - left]), soft_px), near)
            lit = 1 - lamp[3] * shade[v, u]
            facing = _facing(face_edges, u, v, lamp) if whole > flat + 0.002 else 0.0
            sloping = max(facing * cos + lamp[2] * sin, 0.0)
            far_part = (whole - near) * dense * (0.52 + 0.5 * max(facing, 0.0))
            near_part = (near - flat) * dense * (0.52 + 0.5 * sloping) * (1 - sin * (1 - lit))
            glint = (near - flat) * 60 * sloping**12
            hidden = (whole - flat) * dense + flat * opacity
            for channel in range(3):
                own = paint[channel] * far_part + paint[3 + channel] * near_part + glint
                own += paint[6 + channel] * flat * opacity * face_light * lit
                image[v, u, channel] = np.uint8(min(image[v, u, channel] * (1 - hidden) + own + 0.5, 255.0))


@njit(cache=True, fastmath=True)
def _facing(edges: Floats, u: int, v: int, lamp: Floats) -> float:
    """How squarely the nearest edge of the face looks toward the lamp."""
    best, facing = -1e9, 0.0
    for k in range(len(edges)):
        distance = edges[k, 0] * u + edges[k, 1] * v + edges[k, 2]
        if distance > best:
            best, facing = distance, edges[k, 0] * lamp[0] + edges[k, 1] * lamp[1]
    return facing
