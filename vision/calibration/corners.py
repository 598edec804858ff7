"""Checking the corners that a user taps."""

import numpy as np
from numpy.typing import ArrayLike

from common.errors import BadInput
from vision.frames import Image
from vision.lens import Floats
from vision.sizes import FieldSize

ORDER = "Give them as top left, top right, bottom right, bottom left, with the first two on one sideline."


def quoted(corners: Floats) -> str:
    return "'" + " ".join(f"{x:g},{y:g}" for x, y in corners) + "'"


def checked(corners: ArrayLike, picture: Image, size: FieldSize) -> Floats:
    points = np.asarray(corners, float).reshape(4, 2)
    height, width = picture.shape[:2]
    for point in points:
        if not (-1 <= point[0] <= width and -1 <= point[1] <= height):
            raise BadInput(
                f"The corner {quoted(point[None])} is outside the picture, which is {width}x{height}. "
                "All four corners of the field must show."
            )
    sides = np.roll(points, -1, 0) - points
    lengths, following = np.linalg.norm(sides, axis=1), np.roll(sides, -1, 0)
    if lengths.min() < 40:
        raise BadInput(f"The corners {quoted(points)} are too close together. {ORDER}")
    clockwise = (sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0] > 0).all()
    upside_down = sides[0, 0] < -0.7 * lengths[0]
    sideways = size.length_mm > 1.3 * size.width_mm and lengths[::2].sum() < 0.9 * lengths[1::2].sum()
    if not clockwise or upside_down or sideways:
        raise BadInput(f"The corners {quoted(points)} are in the wrong order. {ORDER}")
    return points
