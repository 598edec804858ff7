"""Finds a base's rim, where it would touch another, at each point round its outline.

A small network reads the strip beside the empty field's. It was taught bevels, two tones, plates, shadows
and bodies in the way, and it says how far each answer may be out: green on green with no visible edge gives
a wide error instead of a wrong place.
"""

import math

import numpy as np

from vision.lens import Floats
from vision.tracking import strips as s
from vision.tracking.figure import Model
from vision.tracking.kernel import FrameView, kernel
from vision.tracking.rim_layout import (
    FINE,
    FIRST_PLACES,
    FIRST_SPAN,
    FLAT,
    LOG_SCALE,
    OFFSET,
    OUTPUTS,
    SECOND_PLACES,
    SECOND_SPAN,
    STEPS,
    WIDE,
)

UNSEEN_MM2 = 1e4
SIGMAS_PER_SCALE = 1.25
"""A standard deviation over the mean error, which is what the network gives."""


@kernel
def find_edges(
    view: FrameView, base: Model, pose: tuple[float, float, float], shape: Floats, edges: Floats
) -> float:
    """Fill in each point's offset to the rim, in millimetres outward, and the variance of that.

    Gives the chance that a base lies flat about here.
    """
    strip = np.empty((s.POINTS, s.SAMPLES, s.CHANNELS), np.float32)
    hints = np.empty((s.POINTS, s.HINTS), np.float32)
    s.lay_out(shape, edges)
    s.read_strip(view, pose, base.height, base.brighten, edges, strip, hints)
    outputs, flat = _network(base.rim_weights, strip, hints), 0.0
    for i in range(s.POINTS):
        sigma = SIGMAS_PER_SCALE * math.exp(min(max(outputs[i, LOG_SCALE], -3.2), 1.5))
        edges[i, s.OFFSET] = outputs[i, OFFSET]
        edges[i, s.VARIANCE] = UNSEEN_MM2 if edges[i, s.VARIANCE] < 0 else sigma * sigma
        flat += outputs[i, FLAT] / s.POINTS
    return 1 / (1 + math.exp(-flat))


@kernel
def _network(weights: s.Singles, strip: s.Singles, hints: s.Singles) -> s.Singles:
    """As `training.train_rims.RimNetwork`."""
    rows = _windows(strip.reshape(s.POINTS, -1), FIRST_PLACES, 2 * s.CHANNELS, FIRST_SPAN * s.CHANNELS)
    fine, weights = _layer(weights, rows, FINE, 0.0)
    rows = _windows(fine.reshape(s.POINTS, -1), SECOND_PLACES, FINE, SECOND_SPAN * FINE)
    fine, weights = _layer(weights, rows, FINE, 0.0)
    across, rows = (
        fine.reshape(s.POINTS, -1),
        np.empty((s.POINTS, SECOND_PLACES * FINE + s.HINTS), np.float32),
    )
    for i in range(s.POINTS):
        for k in range(SECOND_PLACES * FINE):
            rows[i, k] = across[i, k]
        for k in range(s.HINTS):
            rows[i, SECOND_PLACES * FINE + k] = hints[i, k]
    wide, weights = _layer(weights, rows, WIDE, 0.0)
    rows = np.empty((s.POINTS, 3 * WIDE), np.float32)
    for step in STEPS:
        for i in range(s.POINTS):
            before, after = wide[i - step], wide[(i + step) % s.POINTS]
            for k in range(WIDE):
                rows[i, k], rows[i, WIDE + k], rows[i, 2 * WIDE + k] = before[k], wide[i, k], after[k]
        heard, weights = _layer(weights, rows, WIDE, 0.0)
        mean = np.zeros((1, WIDE), np.float32)
        for i in range(s.POINTS):
            for k in range(WIDE):
                wide[i, k] += heard[i, k]
                mean[0, k] += wide[i, k] * np.float32(1 / s.POINTS)
        if step == STEPS[0]:
            whole, weights = _layer(weights, mean, WIDE, -1e30)
            for i in range(s.POINTS):
                for k in range(WIDE):
                    wide[i, k] += whole[0, k]
    wide, weights = _layer(weights, wide, WIDE, 0.0)
    return _layer(weights, wide, OUTPUTS, -1e30)[0]


@kernel
def _windows(rows: s.Singles, places: int, step: int, span: int) -> s.Singles:
    out = np.empty((len(rows) * places, span), np.float32)
    for i in range(len(rows)):
        for place in range(places):
            source, window = rows[i, place * step :], out[i * places + place]
            for k in range(span):
                window[k] = source[k]
    return out


@kernel
def _layer(weights: s.Singles, rows: s.Singles, outputs: int, least: float) -> tuple[s.Singles, s.Singles]:
    """Uses up the first of the weights, and gives back the rest."""
    count = rows.shape[1] * outputs
    out, bias = np.dot(rows, weights[:count].reshape(-1, outputs)), weights[count : count + outputs]
    floor = np.float32(least)
    for i in range(len(out)):
        for k in range(outputs):
            out[i, k] = max(out[i, k] + bias[k], floor)
    return out, weights[count + outputs :]
