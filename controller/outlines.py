"""Where every base lies in the picture. It is wanted for each frame, so all are worked out at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.lens import Floats, transform

_PER_CORNER = 4
_TURNS = (np.arange(4)[:, None] + np.linspace(0, 1, _PER_CORNER)) * math.pi / 2 - math.pi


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
    players: tuple[int, ...],
    centres_mm: Floats,
    footprints: Floats,
    height_mm: float,
    to_pixels: Callable[[Floats, Any], Floats],
) -> Outlines:
    """Each footprint is four discs, clockwise. `to_pixels` is given points and their heights."""
    across = footprints[:, 1, :2] - footprints[:, 0, :2]
    angles = np.arctan2(across[:, 1], across[:, 0])[:, None, None] + _TURNS
    rims = footprints[..., None, :2] + footprints[..., None, 2:] * np.stack(
        [np.cos(angles), np.sin(angles)], -1
    )
    points = np.hstack([rims.reshape(len(players), -1, 2), centres_mm[:, None], centres_mm[:, None]])
    heights_mm = np.full((points.shape[1], 1), height_mm, float)
    heights_mm[-1] = 0
    pixels = to_pixels(points, heights_mm)
    return Outlines(players, pixels[:, :-2], pixels[:, -1] - pixels[:, -2])
