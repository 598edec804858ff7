"""How the camera sees the board: millimetres to pixels and back."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def transform(homography: Floats, points: Floats) -> Floats:
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _inverse(homography: Floats) -> Floats:
    return np.asarray(np.linalg.inv(homography), float)


@dataclass(frozen=True)
class Lens:
    """One camera's projection of the board, and of points above it."""

    ground: Floats
    """Homography from the board's surface to the picture of an ideal lens of focal length 1."""
    bend: tuple[float, float]
    """Radial distortion, k1 and k2."""
    sensor: Floats
    """Homography from there to pixels, whose centres are whole numbers."""
    below_mm: tuple[float, float]
    """The point of the board straight under the camera."""
    height_mm: float

    def to_pixels(self, points_mm: ArrayLike, height_mm: float = 0.0) -> Floats:
        below = np.array(self.below_mm)
        behind = below + (np.asarray(points_mm, float) - below) * self.height_mm / (
            self.height_mm - height_mm
        )
        ideal = transform(self.ground, behind)
        return transform(self.sensor, ideal * self._swell(ideal))

    def to_field(self, points_px: ArrayLike, height_mm: float = 0.0) -> Floats:
        ideal = bent = transform(_inverse(self.sensor), np.asarray(points_px, float))
        for _ in range(20):
            ideal = bent / self._swell(ideal).clip(0.3, 3)
        below = np.array(self.below_mm)
        behind = transform(_inverse(self.ground), ideal)
        return np.asarray(below + (behind - below) * (1 - height_mm / self.height_mm))

    def px_per_mm(self, points_mm: ArrayLike) -> Floats:
        at = np.asarray(points_mm, float)
        here = self.to_pixels(at)
        along, across = (
            self.to_pixels(at + np.array([1, 0])) - here,
            self.to_pixels(at + np.array([0, 1])) - here,
        )
        return np.asarray(np.sqrt(np.abs(along[..., 0] * across[..., 1] - along[..., 1] * across[..., 0])))

    def moved(self, homography: Floats) -> "Lens":
        """The same view after the picture has been scaled, shifted or turned."""
        return replace(self, sensor=homography @ self.sensor)

    def packed(self) -> Floats:
        """The form that `kernel.project` takes."""
        return np.concatenate(
            [self.ground.ravel(), self.bend, self.sensor.ravel(), self.below_mm, [self.height_mm]]
        )

    def _swell(self, ideal: Floats) -> Floats:
        square = (ideal**2).sum(-1, keepdims=True)
        return np.asarray(1 + square * (self.bend[0] + square * self.bend[1]))


def resizing(before: tuple[int, ...], after: tuple[int, ...]) -> Floats:
    """The homography between two sizes of one picture, each given as an array's shape."""
    x, y = after[1] / before[1], after[0] / before[0]
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])
