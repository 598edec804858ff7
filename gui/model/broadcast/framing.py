"""Which part of the camera's picture is shown. The real camera stands still, so this pans and zooms."""

import math
from typing import NamedTuple

import numpy as np

from gui.model.broadcast.turf import Turf
from vision.lens import Floats

ASPECT = 2.0
"""Width to height of the picture above the score bug."""
FOLLOWING_BASES, CLOSE_BASES = 17.0, 10.0
"""The width that is shown round a runner, and at the deciding moment, in lengths of a base."""
_MARGIN_BASES = 2.0
_EASE_S = 0.3


class View(NamedTuple):
    """The middle and the width of what is shown, in the camera's pixels."""

    x: float
    y: float
    width: float


def fitting(left: float, top: float, right: float, bottom: float) -> View:
    return View((left + right) / 2, (top + bottom) / 2, max(right - left, (bottom - top) * ASPECT))


def around(turf: Turf, points_px: Floats, least_bases: float) -> View:
    margin_px = _MARGIN_BASES * turf.base_px
    view = fitting(*(points_px.min(0) - margin_px).tolist(), *(points_px.max(0) + margin_px).tolist())
    return on_the_field(turf, view._replace(width=max(view.width, least_bases * turf.base_px)))


def on_the_field(turf: Turf, view: View) -> View:
    """Moved and narrowed, so that it shows as little as it can of the room round the board."""
    left, top, right, bottom = turf.bounds_px
    width = min(view.width, fitting(*turf.bounds_px).width)
    return View(_within(view.x, width, left, right), _within(view.y, width / ASPECT, top, bottom), width)


def _within(middle: float, length: float, low: float, high: float) -> float:
    if length >= high - low:
        return (low + high) / 2
    return min(max(middle, low + length / 2), high - length / 2)


class Follower:
    """Moves the view towards a target, with a gentle start and a gentle stop."""

    def __init__(self, view: View, now_s: float) -> None:
        self._leading, self._view, self._at_s = np.array(view), np.array(view), now_s

    def towards(self, target: View, now_s: float) -> View:
        share, self._at_s = 1 - math.exp(-max(now_s - self._at_s, 0) / _EASE_S), now_s
        self._leading += share * (np.array(target) - self._leading)
        self._view += share * (self._leading - self._view)
        return View(*self._view.tolist())
