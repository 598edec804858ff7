"""A figure's portrait: the finder's picture of him, turned and scaled to put his chest in one place.

From the side, a body lies beside its base, further off the lower the view. That is hard for the finder to
allow for, so a second small network reads the jersey from this.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats

ROWS, COLUMNS, INPUTS = 32, 24, 5
"""Its planes are the frame's three colours, how far that is from the empty field, and the slant."""
ROUND_PX, TALL_PX = 13.0, 34.0
"""In the finder's pixels: the room round a figure, and his height."""
MOST_LEAN = 0.3
"""As the finder gives it. One who leans further has no portrait."""
_DOWN, _ACROSS = np.meshgrid(np.linspace(0, 1, ROWS), np.linspace(-1, 1, COLUMNS), indexing="ij")


def bounds(places_px: Floats, slants: Floats) -> tuple[Floats, Floats]:
    """The corners of a picture that holds these portraits."""
    ends = np.vstack([places_px, places_px + TALL_PX * slants])
    return ends.min(0) - 1.5 * ROUND_PX, ends.max(0) + 1.5 * ROUND_PX


def portraits(pictures: NDArray[np.float32], places_px: Floats, slants: Floats) -> NDArray[np.float32]:
    """`pictures` are the finder's planes. Each place is the middle of a base, with the slant there."""
    lean = np.linalg.norm(slants, axis=1)[:, None, None]
    bearing = np.arctan2(slants[:, 1], slants[:, 0])[:, None, None]
    up, side = (2 * ROUND_PX + TALL_PX * lean) * (1 - _DOWN) - ROUND_PX, ROUND_PX * _ACROSS
    u = places_px[:, 0, None, None] + up * np.cos(bearing) - side * np.sin(bearing)
    v = places_px[:, 1, None, None] + up * np.sin(bearing) + side * np.cos(bearing)
    at = [one.reshape(-1, COLUMNS).astype(np.float32) for one in (u, v)]
    cut = np.array([cv2.remap(plane, at[0], at[1], cv2.INTER_LINEAR) for plane in pictures[:6]])
    cut = cut.reshape(6, -1, ROWS, COLUMNS)
    planes = [*cut[:3], np.abs(cut[:3] - cut[3:]).max(0), np.broadcast_to(2 * lean - 1, u.shape)]
    return np.stack(planes, 1, dtype=np.float32)
