"""Finds a base's rim, where it would touch another, at each point round its outline.

A small network reads the strip beside the empty field's. It was taught bevels, two tones, plates, shadows
and bodies in the way, and it says how far each answer may be out: green on green with no visible edge gives
a wide error instead of a wrong place.
"""

import math
import threading
from importlib import resources

import cv2
import numpy as np

from vision.lens import Floats
from vision.tracking import strips as s
from vision.tracking.figure import Model
from vision.tracking.kernel import FrameView, inline, kernel
from vision.tracking.rim_layout import FLAT, LOG_SCALE, OFFSET

UNSEEN_MM2 = 1e4
SIGMAS_PER_SCALE = 1.25
"""A standard deviation over the mean error, which is what the network gives."""
BATCH = 8
"""More bases at once would outgrow the processor's cache."""


class _Network(threading.local):
    """One for each thread, since a second look runs beside the live pass."""

    def __init__(self) -> None:
        self._by_count: dict[int, cv2.dnn.Net] = {}
        """A copy for each number of bases: OpenCV lays its memory out anew whenever that changes."""

    def run(self, strips: s.Singles, hints: s.Singles) -> s.Singles:
        if (copy := self._by_count.get(len(strips))) is None:
            weights = resources.files(__package__).joinpath("rims.onnx").read_bytes()
            copy = self._by_count[len(strips)] = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        copy.setInput(strips, "strips")
        copy.setInput(hints, "hints")
        return np.asarray(copy.forward(), np.float32)


_network = _Network()


def find_edges(view: FrameView, base: Model, outlines: Floats) -> tuple[Floats, Floats]:
    """Each row of `outlines` is a base's x, y and heading, then its shape.

    Gives for each its table of edges, with every point's offset to the rim in millimetres outward and the
    variance of that; and the chance that a base lies flat about there.
    """
    edges, flat = np.empty((len(outlines), s.POINTS, s.COLUMNS)), np.empty(len(outlines))
    for first in range(0, len(outlines), BATCH):
        batch = slice(first, first + BATCH)
        strips, hints = _read_strips(view, base.height, base.brighten, outlines[batch], edges[batch])
        _note_rims(_network.run(strips, hints), edges[batch], flat[batch])
    return edges, flat


@kernel
def _read_strips(
    view: FrameView, height: float, brighten: float, outlines: Floats, edges: Floats
) -> tuple[s.Singles, s.Singles]:
    strips = np.empty((len(outlines), s.POINTS, s.SAMPLES, s.CHANNELS), np.float32)
    hints = np.empty((len(outlines), s.POINTS, s.HINTS), np.float32)
    for k in range(len(outlines)):
        s.lay_out(outlines[k, 3:], edges[k])
        pose = outlines[k, 0], outlines[k, 1], outlines[k, 2]
        s.read_strip(view, pose, height, brighten, edges[k], strips[k], hints[k])
    return strips, hints


@inline
def _note_rims(outputs: s.Singles, edges: Floats, flat: Floats) -> None:
    for k in range(len(edges)):
        odds = 0.0
        for i in range(s.POINTS):
            sigma = SIGMAS_PER_SCALE * math.exp(min(max(outputs[k, i, LOG_SCALE], -3.2), 1.5))
            edges[k, i, s.OFFSET] = outputs[k, i, OFFSET]
            edges[k, i, s.VARIANCE] = UNSEEN_MM2 if edges[k, i, s.VARIANCE] < 0 else sigma * sigma
            odds += outputs[k, i, FLAT] / s.POINTS
        flat[k] = 1 / (1 + math.exp(-odds))
