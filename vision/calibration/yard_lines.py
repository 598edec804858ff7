"""Where the yard lines really lie between the goal lines, whatever the fit expected."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from vision.lens import Floats, Lens
from vision.peaks import peaks_of
from vision.sizes import FieldSize

LEEWAY_YD = 0.4
"""A line further than this from its place would put a spot in the wrong half yard."""
_STEPS_A_YARD = 20
_FAINTEST = 12.0
"""Levels of `paint.grey` above the turf."""


def lines_seen_yd(shades: NDArray[np.float32], lens: Lens, size: FieldSize) -> Floats:
    """The lines that run from sideline to sideline, in hundredths of the field's length.

    Each place takes the middle value across the field, so numerals, figures and printed grass drop out.
    """
    yards = np.arange(1.5 * _STEPS_A_YARD, 98.5 * _STEPS_A_YARD) / _STEPS_A_YARD
    grid_mm = np.dstack(np.meshgrid(yards * size.yard_mm, np.linspace(0.04, 0.96, 47) * size.width_mm))
    at = lens.to_pixels(grid_mm)
    levels = map_coordinates(shades, [at[..., 1], at[..., 0]], float, 1, mode="nearest")
    reach = round(0.6 * _STEPS_A_YARD)
    beside = np.maximum(levels[:, : -2 * reach], levels[:, 2 * reach :])
    ridge = np.median(levels[:, reach:-reach] - beside, axis=0)
    peaks = peaks_of(ridge, max(_FAINTEST, 0.2 * ridge.max()), _STEPS_A_YARD)
    return np.asarray(yards[reach + peaks])


def painted(seen_yd: Floats, yards: Floats) -> NDArray[np.bool_]:
    """For each of `yards`, whether a line was seen there."""
    return np.asarray((np.abs(yards[:, None] - seen_yd) < LEEWAY_YD).any(axis=1))


def why_misplaced(seen_yd: Floats) -> str | None:
    """A field may have no lines, or only every tenth yard. It may not have them elsewhere."""
    missing = ~painted(seen_yd, np.arange(10.0, 100, 10))
    astray = ~painted(np.arange(5.0, 100, 5), seen_yd)
    if missing.sum() < 3 or astray.sum() < 3:
        return None
    stripes = round(100 / float(np.median(np.diff(seen_yd))))
    if stripes in (10, 20):
        return f"{astray.sum()} of the {len(seen_yd)} yard lines lie away from their places"
    return f"the yard lines cut it into {stripes} stripes, where 100 yards make 20"
