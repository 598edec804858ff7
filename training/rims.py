"""What the rim network learns from: strips round outlines that are a little wrong, and how wrong."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numba import njit
from numpy.random import Generator

from training.drawings import draw, film
from training.solids import Floats
from vision.tracking import strips as s
from vision.tracking.finder import brightening
from vision.tracking.kernel import FrameView

SIDE_PX, BASE_PX = 320, 76.0
FAR_MM = 1e6
"""A camera so high that its rays are parallel, as the drawings' are."""
REACH_MM = 3.8
FLAT, TIPPED = 0.02, 0.22
"""Leans. Between them a base is neither, and teaches nothing."""


@dataclass(frozen=True)
class Shot:
    """A drawing as one camera filmed it."""

    frame: bytes
    empty: bytes
    px_mm: float
    slant: Floats
    height_mm: float
    bases: Floats
    """Rows of x, y, heading, shape (4) and lean, in millimetres from the picture's corner."""


def shots(seed: int, count: int = 2) -> list[Shot]:
    rng = np.random.default_rng([seed, 1])
    drawing = draw(rng, SIDE_PX, BASE_PX, (4, 7, 9, 11))
    side_mm, rows = SIDE_PX / drawing.px_mm, []
    for one in drawing.figures:
        place = (one.centre[:2] + one.centre[2] * drawing.slant + 0.5) / drawing.px_mm
        lean = math.hypot(*one.lean)
        if np.abs(place - side_mm / 2).max() < side_mm / 2 - 10 and not FLAT < lean < TIPPED:
            rows.append(np.hstack([place, one.heading, one.shape / drawing.px_mm, lean]))
    taken = []
    for _ in range(count if rows else 0):
        close = rng.random() < (0.7 if drawing.from_the_side else 0.15)
        side = round(side_mm * (rng.uniform(2.1, 3.2) if close else rng.uniform(1.05, 2.1)))
        frame, empty, _ = film(rng, drawing, side, 0.35 + 0.8 * rng.random() ** 2)
        taken.append(
            Shot(frame, empty, side / side_mm, drawing.slant, drawing.base_height_mm, np.array(rows))
        )
    return taken


def examples(rng: Generator, shot: Shot) -> tuple[Floats, Floats, Floats]:
    """Strips, hints, and for each point its true offset, whether it is in the picture and whether flat."""
    order, gain = rng.permutation(3) if rng.random() < 0.3 else np.arange(3), rng.uniform(0.75, 1.15, 3)
    pictures = (np.asarray(cv2.imdecode(np.frombuffer(one, np.uint8), 1)) for one in (shot.frame, shot.empty))
    frame, empty = (np.asarray(cv2.transform(one, np.diag(gain)[order]), np.uint8) for one in pictures)
    height = shot.height_mm * rng.uniform(0.88, 1.12)
    ground = np.diag([shot.px_mm, shot.px_mm, 1.0])
    ground[:2, 2] = -0.5 - shot.px_mm * height * shot.slant
    lens = np.hstack([ground.ravel(), 0, 0, np.eye(3).ravel(), -shot.slant * FAR_MM, FAR_MM])
    light = np.zeros((3, 6))
    light[:, 0] = 1
    empty = np.roll(empty, rng.integers(-1, 2, 2) * (rng.random() < 0.1), (0, 1))
    view = FrameView(frame, empty, lens, np.zeros((2, 6)), light, 1.0, *rng.normal(0, 0.15, 2))
    count = len(shot.bases)
    # Mostly as a track errs, sometimes as the finder or a typed size does, and now and then no base at all.
    slip = rng.choice([0.3, 0.7, 1.3, 6.0], (count, 1), p=[0.35, 0.36, 0.24, 0.05])
    guesses = shot.bases[:, :7] + rng.normal(0, 1, (count, 7)) * slip * [1, 1, 0.06, 0, 0, 0, 0]
    guesses[:, 3:5] += rng.normal(0, 0.6, (count, 2)) * slip.clip(0, 1.5)
    guesses[:, 5:7] = (guesses[:, 5:7] + rng.normal(0, 1.6, (count, 2)) * slip.clip(0.9, 1.5)).clip(0.4)
    guesses[:, 3] = guesses[:, 3:5].max(1)
    return _unroll(view, height, brightening(empty) * rng.uniform(0.85, 1.15), shot.bases, guesses)


@njit(fastmath=True)
def _unroll(
    view: FrameView, height: float, brighten: float, bases: Floats, guesses: Floats
) -> tuple[Floats, Floats, Floats]:
    strips = np.empty((len(bases), s.POINTS, s.SAMPLES, s.CHANNELS), np.float32)
    hints = np.empty((len(bases), s.POINTS, s.HINTS), np.float32)
    truth, edges = np.empty((len(bases), s.POINTS, 3), np.float32), np.empty((s.POINTS, s.COLUMNS))
    for k in range(len(bases)):
        guess, base = guesses[k], bases[k]
        s.lay_out(guess[3:], edges)
        s.read_strip(view, (guess[0], guess[1], guess[2]), height, brighten, edges, strips[k], hints[k])
        cos, sin = math.cos(guess[2]), math.sin(guess[2])
        for i in range(s.POINTS):
            offset = 0.0
            for _ in range(4):
                a = edges[i, s.ALONG] + offset * edges[i, s.NORMAL_A]
                b = edges[i, s.ACROSS] + offset * edges[i, s.NORMAL_B]
                offset -= _outside(base, guess[0] + a * cos - b * sin, guess[1] + a * sin + b * cos)
                offset = min(max(offset, -REACH_MM), REACH_MM)
            truth[k, i, 0], truth[k, i, 1] = offset, edges[i, s.VARIANCE] == 0
        astray = np.mean(np.abs(truth[k, :, 0]) >= REACH_MM) > 0.4
        truth[k, :, 2] = base[7] <= FLAT and not astray
    return strips, hints, truth  # type: ignore[return-value]


@njit(fastmath=True)
def _outside(base: Floats, x: float, y: float) -> float:
    cos, sin = math.cos(base[2]), math.sin(base[2])
    along, across = (x - base[0]) * cos + (y - base[1]) * sin, (y - base[1]) * cos - (x - base[0]) * sin
    radius = base[5] if along > 0 else base[6]
    a, b = abs(along) - base[3] + radius, abs(across) - base[4] + radius
    return float(math.hypot(max(a, 0.0), max(b, 0.0)) + min(max(a, b), 0.0) - radius)
