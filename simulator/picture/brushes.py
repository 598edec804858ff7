"""Compiled brushes for shadows, bases and rods. Points are rows of column, row and pixels per millimetre.

A `lamp` is the unit vector toward it, then the share of the light that a shadow takes.
"""

import math

import numpy as np
from numba import njit

from simulator.figures import Floats
from simulator.picture.raster import Boxes, Layer, bounds, cover, distances, hull_edges
from vision.frames import Image


@njit(cache=True, fastmath=True)
def shade_hulls(shade: Layer, shapes: Floats, soft_px: Floats, depth: float) -> Boxes:
    boxes = np.empty((len(shapes), 4), np.int64)
    for i in range(len(shapes)):
        box = left, top, right, bottom = bounds(shapes[i], soft_px[i], shade.shape[0], shade.shape[1])
        boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3] = box
        outside = distances(hull_edges(shapes[i]), box)
        for v in range(top, bottom):
            for u in range(left, right):
                shade[v, u] = max(shade[v, u], depth * cover(float(outside[v - top, u - left]), soft_px[i]))
    return boxes


@njit(cache=True, fastmath=True)
def shade_rods(shade: Layer, ends: Floats, radii: Floats, soft_px: Floats) -> Boxes:
    boxes = np.empty((len(ends), 4), np.int64)
    for i in range(len(ends)):
        radius, soft = radii[i], soft_px[i]
        box = left, top, right, bottom = bounds(ends[i], radius + soft, shade.shape[0], shade.shape[1])
        boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3] = box
        u0, v0 = ends[i, 0, 0], ends[i, 0, 1]
        du, dv = ends[i, 1, 0] - u0, ends[i, 1, 1] - v0
        depth = min(1.5 * radius / soft, 1.0)  # A thin rod hides only part of a wide lamp.
        for v in range(top, bottom):
            row = shade[v, left:right]
            for k in range(right - left):
                x, y = _off_axis(left + k - u0, v - v0, du, dv)
                row[k] = max(row[k], depth * cover(math.sqrt(x * x + y * y) - radius, soft))
    return boxes


@njit(cache=True, fastmath=True)
def darken(image: Image, shade: Layer, boxes: Boxes, strength: float) -> None:
    """Apply shadows and wipe them, so that boxes may overlap."""
    for i in range(len(boxes)):
        for v in range(boxes[i, 1], boxes[i, 3]):
            for u in range(boxes[i, 0], boxes[i, 2]):
                if shade[v, u] > 0:
                    keep = 1 - strength * shade[v, u]
                    shade[v, u] = 0
                    for channel in range(3):
                        image[v, u, channel] = np.uint8(image[v, u, channel] * keep + 0.5)


@njit(cache=True)
def paint_in_order(
    image: Image,
    shade: Layer,
    order: Boxes,
    bases: tuple[Floats, Floats],
    rods: tuple[Floats, Floats],
    lamp: Floats,
    soft_px: float,
) -> None:
    """Bases and rods are each points and paint. `order` numbers the bases first."""
    count = len(bases[0])
    for i in order:
        if i < count:
            _paint_base(image, shade, bases[0][i], bases[1][i], lamp, soft_px)
        else:
            _paint_rod(image, rods[0][i - count], rods[1][i - count], lamp, soft_px)


@njit(cache=True, fastmath=True)
def _off_axis(x: float, y: float, du: float, dv: float) -> tuple[float, float]:
    along = min(max((x * du + y * dv) * (1 / (du * du + dv * dv + 1e-9)), 0.0), 1.0)
    return x - along * du, y - along * dv


@njit(cache=True, fastmath=True)
def _paint_rod(image: Image, ends: Floats, paint: Floats, lamp: Floats, soft_px: float) -> None:
    """`paint` is the radius in millimetres and the colour."""
    radius = paint[0] * (ends[0, 2] + ends[1, 2]) / 2
    left, top, right, bottom = bounds(ends, radius + soft_px, image.shape[0], image.shape[1])
    u0, v0 = ends[0, 0], ends[0, 1]
    du, dv = ends[1, 0] - u0, ends[1, 1] - v0
    for v in range(top, bottom):
        for u in range(left, right):
            x, y = _off_axis(u - u0, v - v0, du, dv)
            squared = x * x + y * y
            if squared >= (radius + soft_px) ** 2:
                continue
            distance = math.sqrt(squared)
            part, size = cover(distance - radius, soft_px), 1 / max(radius, distance)
            z = math.sqrt(max(1 - squared * size * size, 0.0))
            facing = max((x * lamp[0] + y * lamp[1]) * size + z * lamp[2], 0.0)
            light, shine = 0.42 + 0.16 * z + 0.46 * facing, 28 * facing**16
            for channel in range(3):
                under = image[v, u, channel]
                lit = min(paint[1 + channel] * light + shine, 255.0)
                image[v, u, channel] = np.uint8(under + part * (lit - under) + 0.5)


@njit(cache=True, fastmath=True)
def _paint_base(
    image: Image, shade: Layer, rims: Floats, paint: Floats, lamp: Floats, soft_px: float
) -> None:
    """`paint` is the colour, the plate's colour, opacity, the face's light, and whether it is the top."""
    count, opacity, top_seen = len(rims) // 2, paint[6], paint[8] > 0
    face = rims[count:] if top_seen else rims[:count]
    box = left, top, right, bottom = bounds(rims, soft_px, image.shape[0], image.shape[1])
    face_edges = hull_edges(face)
    outside, off_face = distances(hull_edges(rims), box), distances(face_edges, box)
    plated = top_seen and (paint[0], paint[1], paint[2]) != (paint[3], paint[4], paint[5])
    off_plate = distances(hull_edges(_plate(face)), box) if plated else off_face
    # More plastic lies along a ray through a wall, so a clear base shows most at its edge.
    dense = math.sqrt(opacity)
    for v in range(top, bottom):
        for u in range(left, right):
            whole = cover(float(outside[v - top, u - left]), soft_px)
            if whole == 0:
                continue
            flat = min(cover(float(off_face[v - top, u - left]), soft_px), whole)
            plate = cover(float(off_plate[v - top, u - left]), soft_px) if plated else 0.0
            light = paint[7] * (1 - lamp[3] * shade[v, u])
            wall = (whole - flat) * _wall_light(face_edges, u, v, lamp) if whole > flat + 0.002 else 0.0
            hidden = (flat - plate) * opacity + (whole - flat) * dense + plate
            for channel in range(3):
                own = paint[channel] * ((flat - plate) * light * opacity + wall * dense)
                own += paint[3 + channel] * plate * light
                image[v, u, channel] = np.uint8(min(image[v, u, channel] * (1 - hidden) + own + 0.5, 255.0))


@njit(cache=True)
def _plate(face: Floats) -> Floats:
    plate = np.empty((len(face), 2))
    for axis in range(2):
        middle = 0.0
        for k in range(len(face)):
            middle += face[k, axis] / len(face)
        for k in range(len(face)):
            plate[k, axis] = middle + 0.72 * (face[k, axis] - middle)
    return plate


@njit(cache=True, fastmath=True)
def _wall_light(edges: Floats, u: int, v: int, lamp: Floats) -> float:
    """A wall faces the same way as the edge of the top that it hangs from."""
    best, facing = -1e9, 0.0
    for k in range(len(edges)):
        distance = edges[k, 0] * u + edges[k, 1] * v + edges[k, 2]
        if distance > best:
            best, facing = distance, edges[k, 0] * lamp[0] + edges[k, 1] * lamp[1]
    return 0.52 + 0.5 * max(facing, 0.0)
