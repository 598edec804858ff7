"""Where the painted lines really are, near where a lens expects them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d, map_coordinates

from vision.frames import Image
from vision.lens import Floats, Lens
from vision.sizes import FieldSize

STEP_PX = 0.25
FAINTEST = 4.0
"""Grey levels per pixel: a gentler slope is not paint."""


@dataclass(frozen=True)
class PaintMarks:
    """Points on the lines that every field has."""

    at_mm: Floats
    outward: Floats
    line: NDArray[np.int_]
    """0 to 3 for the boundaries, clockwise from the top sideline; then the yard lines."""

    @property
    def on_yard_line(self) -> NDArray[np.bool_]:
        return self.line > 3


def marks(size: FieldSize) -> PaintMarks:
    length, width = size.length_mm, size.width_mm
    rows = []
    for yard in np.arange(0.5, 100):  # Between the ticks that fields have at each yard.
        rows += [(yard * size.yard_mm, 0, 0, -1, 0), (yard * size.yard_mm, width, 0, 1, 2)]
    for y in np.linspace(0.02, 0.98, 50) * width:
        rows += [(length, y, 1, 0, 1), (0, y, -1, 0, 3)]
    for line in range(1, 20):
        rows += [(line * length / 20, y, 1, 0, 3 + line) for y in np.linspace(0.04, 0.96, 20) * width]
    table = np.array(rows)
    return PaintMarks(table[:, :2], table[:, 2:4], table[:, 4].astype(int))


def grey(picture: Image) -> NDArray[np.float32]:
    """In linear light, where a lens blurs: in the picture's own levels white paint looks wider than it is."""
    light = cv2.cvtColor((picture / np.float32(255)) ** 2.2, cv2.COLOR_BGR2GRAY)
    return np.asarray(light * (220 / max(float(np.percentile(light[::4, ::4], 98)), 0.01)), np.float32)


def normals(lens: Lens, spots: PaintMarks) -> tuple[Floats, Floats]:
    """Each mark's pixel, and the unit normal of its line there."""
    at = lens.to_pixels(spots.at_mm)
    along = lens.to_pixels(spots.at_mm + spots.outward[:, ::-1] * [-1, 1]) - at
    return at, along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True)


def profiles(
    shades: NDArray[np.float32], at: Floats, normal: Floats, reach_px: float
) -> tuple[Floats, Floats]:
    """Offsets along the normals, and the grey levels there: NaN outside the picture."""
    offsets = np.arange(-reach_px, reach_px + STEP_PX / 2, STEP_PX)
    beside = np.array([-1.0, 0, 1])[:, None, None, None] * (normal[:, ::-1] * [1, -1])[:, None]
    points = at[:, None] + offsets[:, None] * normal[:, None] + beside
    return offsets, map_coordinates(shades, [points[..., 1], points[..., 0]], float, 1, cval=np.nan).mean(0)


def find_paint(
    shades: NDArray[np.float32], lens: Lens, spots: PaintMarks, reach_px: float
) -> tuple[Floats, Floats]:
    """The pixel of the paint at each mark (NaN where there is none), and the normal it was sought along.

    That is the inner edge of a boundary, and the middle of a yard line.
    """
    at, normal = normals(lens, spots)
    spare = 5 * max(1.0, float(np.median(lens.px_per_mm(spots.at_mm))) / 2)
    offsets, levels = profiles(shades, at, normal, reach_px + spare)
    slope = np.nan_to_num(gaussian_filter1d(levels, 0.6 / STEP_PX, order=1) / STEP_PX)
    ridge = np.nan_to_num(-gaussian_filter1d(levels - levels[:, :1], spare / 4 / STEP_PX, order=2))
    ridge *= spare / 4 / STEP_PX**2
    response = np.where(spots.on_yard_line[:, None], ridge, slope)
    peak = np.where(np.abs(offsets) <= reach_px, response, -np.inf).argmax(1).clip(1, len(offsets) - 2)
    before, best, after = (response[np.arange(len(at)), peak + step] for step in (-1, 0, 1))
    found = (best > FAINTEST) & (best >= before) & (best > after)
    shift = offsets[peak] + STEP_PX * (after - before) / np.where(
        found, 2 * (2 * best - before - after), np.nan
    )
    return at + shift[:, None] * normal, normal
