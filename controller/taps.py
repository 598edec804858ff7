"""From a finger on the picture to a figure. Seen from the side, a body stands well away from its base."""

import math
from collections.abc import Container, Mapping

import cv2
import numpy as np

from vision.lens import Floats
from vision.sizes import BaseSize

POINTER_REACH = 0.7
FINGER_REACH = 3.0
"""In base lengths: on the Pi's display a finger is as wide as that."""
_BODY_MM = np.array([0.0, 12.0, 24.0])
"""Above the base: feet, waist and helmet."""
_OFF_THE_BASE_MM = np.array([0.0, 0.5, 1.5])
"""Where a helmet covers another figure's base, the base is meant."""
_UNEXPECTED_MM = 3.0


def figure_at(
    tap_px: tuple[float, float],
    outlines_px: Mapping[int, Floats],
    drops_px: Mapping[int, Floats],
    base: BaseSize,
    expected: Container[int] | None = None,
    reach: float = FINGER_REACH,
) -> int | None:
    """Whoever is tapped, base or body. `drops_px` lead from the top of each base to the board.

    A figure who is not `expected` must be hit squarely: the camera may have him in the wrong team.
    """
    apart_mm = {}
    for player, outline in outlines_px.items():
        rim = outline.astype(np.float32)
        px_per_mm = math.sqrt(max(cv2.contourArea(rim), 1) / (base.length_mm * base.width_mm))
        body = outline.mean(0) - np.outer(_BODY_MM / base.height_mm, drops_px.get(player, (0, 0)))
        mm = float((np.linalg.norm(body - tap_px, axis=1) / px_per_mm + _OFF_THE_BASE_MM).min())
        if expected is None or player in expected:
            if mm < reach * base.length_mm:
                apart_mm[player] = mm
        elif mm < base.width_mm / 2 or cv2.pointPolygonTest(rim, tap_px, False) >= 0:
            apart_mm[player] = mm + _UNEXPECTED_MM
    return min(apart_mm, key=apart_mm.__getitem__, default=None)
