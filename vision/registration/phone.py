"""Where a phone was held over the field, and its projection."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from vision.lens import Floats, transform

USUAL_YARD_MM = 7.62
USUAL_FOCAL = 1.05
"""In lengths of the picture: a phone's main camera, filming, and often zoomed a little."""


@dataclass(frozen=True)
class Phone:
    """A camera with square pixels and no distortion, as phones save video. Its scale is a usual yard's."""

    size_px: tuple[int, int]
    focal_px: float
    axes: Floats
    """Its columns are the field's x, y and straight down, as the camera sees them."""
    x_mm: float
    """Of the point under it, from a yard line. That point is at y = 0."""
    height_mm: float

    @property
    def sensor(self) -> Floats:
        (width, height), focal = self.size_px, self.focal_px
        return np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])

    @property
    def ground(self) -> Floats:
        """Homography from the field to pixels."""
        from_the_foot = np.array([[1, 0, -self.x_mm], [0, 1, 0], [0, 0, self.height_mm]])
        return np.asarray(self.sensor @ self.axes @ from_the_foot)

    def to_field(self, points_px: ArrayLike) -> Floats:
        return transform(np.linalg.inv(self.ground).astype(float), np.asarray(points_px, float))

    def px_per_mm(self, point_mm: Floats) -> tuple[float, float]:
        """Along the field, and across it."""
        here, *beside = transform(self.ground, point_mm + np.array([[0, 0], [1, 0], [0, 1]]))
        along, across = np.linalg.norm(beside - here, axis=1).tolist()
        return along, across

    def scaled(self, times: float) -> "Phone":
        """Over a field that is so much larger."""
        return replace(self, x_mm=self.x_mm * times, height_mm=self.height_mm * times)

    def elevation_deg(self, point_mm: Floats) -> float:
        return math.degrees(math.atan2(self.height_mm, math.dist(point_mm, (self.x_mm, 0))))
