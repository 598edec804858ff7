"""Where every base lies in the picture. It is wanted for each frame, so all are worked out at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.lens import Floats, transform

_PER_CORNER = 4
# For each point of an outline, clockwise from the front left. A place is a complex number: ahead, and right.
_CORNERS = np.repeat([1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j], _PER_CORNER)
_RADIUS_COLUMNS = np.repeat([5, 5, 6, 6], _PER_CORNER)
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


def outlines_of(
    players: tuple[int, ...], rows: Floats, height_mm: float, to_pixels: Callable[[Floats, Any], Floats]
) -> Outlines:
    """Each row is an `outline_row`. `to_pixels` is given points and their heights."""
    centres = rows[:, :1] + 1j * rows[:, 1:2]
    radii = np.minimum(rows[:, _RADIUS_COLUMNS], rows[:, 4:5])
    rims = (rows[:, 3:4] - radii) * _CORNERS.real + 1j * (rows[:, 4:5] - radii) * _CORNERS.imag
    rims = centres + (rims + radii * _OUTWARDS) * np.exp(1j * rows[:, 2:3])
    places = np.hstack([rims, centres, centres])
    points = np.dstack([places.real, places.imag])
    heights_mm = np.full((points.shape[1], 1), height_mm, float)
    heights_mm[-1] = 0
    pixels = to_pixels(points, heights_mm)
    return Outlines(players, pixels[:, :-2], pixels[:, -1] - pixels[:, -2])
