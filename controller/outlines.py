"""Where every base lies in the picture. It is wanted for each frame, so all are worked out at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.lens import Floats, transform
from vision.pose_table import PoseTable

_PER_CORNER = 4
# For each point of an outline, clockwise from the front left. A place is a complex number: ahead, and right.
_CORNERS = np.repeat([1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j], _PER_CORNER)
_RADIUS_COLUMNS = np.repeat([2, 2, 3, 3], _PER_CORNER)
_OUTWARDS = np.exp(0.5j * math.pi * (np.arange(-1, 3)[:, None] + np.linspace(0, 1, _PER_CORNER))).ravel()


@dataclass(frozen=True, slots=True)
class Outlines:
    """One frame's bases in pixels, a row for each player."""

    players: tuple[int, ...]
    tops_px: Floats
    drops_px: Floats
    """From the top of each base to where it meets the board."""

    def tops(self) -> dict[int, Floats]:
        return dict(zip(self.players, self.tops_px, strict=True))

    def drops(self) -> dict[int, Floats]:
        return dict(zip(self.players, self.drops_px, strict=True))

    def moved(self, homography: Floats) -> "Outlines":
        middles = self.tops_px.mean(1)
        drops = transform(homography, middles + self.drops_px) - transform(homography, middles)
        return Outlines(self.players, transform(homography, self.tops_px), drops)


NO_OUTLINES = Outlines((), np.empty((0, 4 * _PER_CORNER, 2)), np.empty((0, 2)))


def outlines_of(table: PoseTable, height_mm: float, to_pixels: Callable[[Floats, Any], Floats]) -> Outlines:
    """`to_pixels` is given points and their heights."""
    poses, shapes = table.rows[:, None], table.rows["shape"]
    centres, radii = poses["x"] + 1j * poses["y"], np.minimum(shapes[:, _RADIUS_COLUMNS], shapes[:, 1:2])
    rims = (shapes[:, :1] - radii) * _CORNERS.real + 1j * (shapes[:, 1:2] - radii) * _CORNERS.imag
    rims = centres + (rims + radii * _OUTWARDS) * np.exp(1j * poses["heading"])
    places = np.hstack([rims, centres, centres])
    points = np.dstack([places.real, places.imag])
    heights_mm = np.full((points.shape[1], 1), height_mm, float)
    heights_mm[-1] = 0
    pixels = to_pixels(points, heights_mm)
    return Outlines(tuple(table.players), pixels[:, :-2], pixels[:, -1] - pixels[:, -2])
