"""Where the camera stands and how it projects. Heights are millimetres above the field."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from simulator.figures import Floats
from vision.sizes import FieldSize


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """A camera's place, aim and distortion."""

    size_px: tuple[int, int] = (1920, 1080)
    height_mm: float = 1050.0
    offset_mm: tuple[float, float] = (12.0, 25.0)
    """From above the middle of the field. A tripod stands several hundred millimetres down."""
    aim_mm: tuple[float, float] = (3.0, -2.0)
    """The point in the middle of the picture, from the middle of the field."""
    roll_deg: float = 0.7
    barrel: float = 0.03
    """How much further out a ray in the picture's corner points than it would through a pinhole."""
    fill: float = 0.9
    """The share of the picture's width or height that the field and its end zones take."""
    focal_px: float | None = None
    """In place of `fill`, for a view of only a part."""


class SimulatedLens:
    """Pixel centres are at whole numbers."""

    def __init__(self, view: Viewpoint, field: FieldSize, focal_px: float | None = None) -> None:
        width, height = self.size_px = view.size_px
        middle = np.array([field.length_mm / 2, field.width_mm / 2, 0.0])
        self.position = middle + np.array([*view.offset_mm, view.height_mm])
        ahead = middle + np.array([*view.aim_mm, 0.0]) - self.position
        ahead /= np.linalg.norm(ahead)
        right = np.array([1.0, 0.0, 0.0]) - ahead[0] * ahead
        right /= np.linalg.norm(right)
        down = np.cross(right, ahead)
        cos, sin = math.cos(math.radians(view.roll_deg)), math.sin(math.radians(view.roll_deg))
        self._axes = np.array([cos * right + sin * down, cos * down - sin * right, ahead])
        focal_px = focal_px or view.focal_px
        if focal_px is None:
            ends = (-field.end_zone_mm, field.length_mm + field.end_zone_mm)
            rays = (
                np.array([(x, y, 0) for x in ends for y in (0, field.width_mm)]) - self.position
            ) @ self._axes.T
            focal_px = view.fill / float(np.abs(rays[:, :2] / rays[:, 2:] / (width / 2, height / 2)).max())
        self.focal_px = focal_px
        self.px_per_mm = focal_px / float(np.linalg.norm(self.position - middle))
        self._bend = view.barrel / ((width / 2) ** 2 + (height / 2) ** 2)
        self.shift_px = (0.0, 0.0)
        """Moves the whole picture, as a shaking or creeping board does."""

    def pixel(self, x_mm: float, y_mm: float, z_mm: float = 0.0) -> tuple[float, float]:
        u, v, _ = self.pixels(np.array([x_mm, y_mm, z_mm], dtype=float)).tolist()
        return u, v

    def pixels(self, points: Floats) -> Floats:
        """For each x, y and z: its column, its row, and the pixels per millimetre there."""
        rays = (points - self.position) @ self._axes.T
        scale = self.focal_px / np.maximum(rays[..., 2], 1.0)
        u, v = rays[..., 0] * scale, rays[..., 1] * scale
        bend, shrink = np.maximum(self._bend * (u * u + v * v), -0.1), np.ones_like(u)
        for _ in range(3):
            bent = bend * shrink * shrink
            shrink = shrink - (shrink * (1 + bent) - 1) / (1 + 3 * bent)
        centre_u, centre_v = self._centre()
        return np.stack([centre_u + u * shrink, centre_v + v * shrink, scale * shrink], axis=-1)

    def ground(self, u: ArrayLike, v: ArrayLike) -> tuple[Floats, Floats]:
        """The field point seen at each pixel."""
        centre_u, centre_v = self._centre()
        du, dv = np.asarray(u) - centre_u, np.asarray(v) - centre_v
        spread = (1 + self._bend * (du * du + dv * dv)) / self.focal_px
        du, dv = du * spread, dv * spread
        x, y, z = (du * a + dv * b + c for a, b, c in self._axes.T.tolist())
        at_x, at_y, height = self.position.tolist()
        reach = height / np.maximum(-z, 1e-3)
        return at_x + x * reach, at_y + y * reach

    def _centre(self) -> tuple[float, float]:
        return (self.size_px[0] - 1) / 2 + self.shift_px[0], (self.size_px[1] - 1) / 2 + self.shift_px[1]
