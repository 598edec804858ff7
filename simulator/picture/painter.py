"""Paints shadows, bases and rods over the empty field."""

import math

import numpy as np

from simulator.design import RigDesign
from simulator.figures import Floats
from simulator.picture.brushes import darken, paint_in_order, shade_hulls, shade_rods
from simulator.picture.lens import SimulatedLens
from simulator.picture.raster import Boxes, Layer
from vision.frames import Image

_THINNEST_SHADOW_MM = 0.75


class Painter:
    """Owns the empty field's picture, and paints each frame from it."""

    def __init__(self, design: RigDesign, lens: SimulatedLens) -> None:
        self._lens, self._lamp, self._base_mm = lens, design.lamp, design.base.height_mm
        bearing, elevation = math.radians(design.lamp.bearing_deg), math.radians(design.lamp.elevation_deg)
        level = -math.cos(elevation)
        self._sun = np.array([level * math.cos(bearing), level * math.sin(bearing), math.sin(elevation)])
        # This ramp spreads an edge as much as a Gaussian of `blur_px` does.
        self._soft_px = design.sensor.blur_px * math.sqrt(5)
        self._shade: Layer = np.zeros(lens.size_px[::-1], np.float32)

    def paint(self, image: Image, rims: Floats, paints: Floats, rods: Floats) -> None:
        """`rims` is each base's bottom and top ring of points; `paints` its colour, plate and opacity."""
        shade, depth = self._shade, self._lamp.shadow
        solids = rims.reshape(len(rims), 2 * rims.shape[2], 3)
        feet = rims[rims[:, 0, :, 2].max(axis=1) < 0.5, 0]
        boxes = [
            self._shade_hulls(solids, self._lamp.softness * solids[..., 2].max(axis=1), 1.0),
            # The room's light is shut out close to the foot of a base, on every side.
            self._shade_hulls(feet, np.full(len(feet), 1.2), 0.6),
            self._shade_rods(rods, 0.0),
        ]
        darken(image, shade, np.concatenate(boxes), depth)

        on_bases = self._shade_rods(rods, self._base_mm)
        middles, up = solids.mean(axis=1), rims[:, 1, 0] - rims[:, 0, 0]
        up /= np.linalg.norm(up, axis=1, keepdims=True)
        top_seen = (up * (self._lens.position - rims[:, 1, 0])).sum(axis=1) > 0
        light = np.where(top_seen, 0.55 + 0.45 * np.maximum(up @ self._sun / self._sun[2], 0), 0.45)
        # Every ray runs downhill, so paint from the lowest up. Of two level bases the nearer comes last.
        away = np.linalg.norm(middles[:, :2] - self._lens.position[:2], axis=1)
        heights = [middles[:, 2] - 1e-4 * away, (rods[:, 2] + rods[:, 5]) / 2 + 0.3 * rods[:, 6]]
        paint_in_order(
            image,
            shade,
            np.argsort(np.concatenate(heights)),
            (self._lens.pixels(solids), np.column_stack([paints, light, top_seen])),
            (self._lens.pixels(rods[:, :6].reshape(-1, 2, 3)), np.ascontiguousarray(rods[:, 6:])),
            np.array([*self._sun, depth]),
            self._soft_px,
        )
        darken(image, shade, on_bases, 0.0)

    def _shade_hulls(self, points: Floats, soft_mm: Floats, depth: float) -> Boxes:
        pixels = self._cast(points, 0.0)
        boxes: Boxes = shade_hulls(self._shade, pixels, self._soft_px + soft_mm * pixels[:, 0, 2], depth)
        return boxes

    def _shade_rods(self, rods: Floats, plane_mm: float) -> Boxes:
        above = (rods[:, 2] + rods[:, 5]) / 2 - plane_mm
        casting = (above > 0) & (rods[:, 6] >= _THINNEST_SHADOW_MM)
        pixels = self._cast(rods[casting, :6].reshape(-1, 2, 3), plane_mm)
        scale = pixels[:, 0, 2]
        soft_px = self._soft_px + scale * self._lamp.softness * above[casting]
        boxes: Boxes = shade_rods(self._shade, pixels, rods[casting, 6] * scale, soft_px)
        return boxes

    def _cast(self, points: Floats, plane_mm: float) -> Floats:
        """The pixels at which the points' shadows fall on a level plane."""
        return self._lens.pixels(
            points - np.maximum(points[..., 2:] - plane_mm, 0) * self._sun / self._sun[2]
        )
