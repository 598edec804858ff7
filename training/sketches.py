"""What the finder learns from: drawings at its own scale, with a row of truth for each figure."""

import cv2
import numpy as np

from training.drawings import draw, film
from training.phone_settings import phone_setting
from training.solids import Floats
from vision.frames import Image
from vision.tracking.finder import brightening
from vision.tracking.finder_layout import BASE_PX

SIZE = 96
FINE = 2 * SIZE
MOST = 20
"""Truth rows per patch: x, y, heading, lean (2), white, jersey colour, base colour, axis known, present."""


def sketch(seed: int, by_phone: bool = False) -> tuple[Image, Floats, Floats]:
    """The frame and the empty field as six channels, the view's three numbers, and the truth."""
    rng = np.random.default_rng(seed)
    setting = phone_setting(rng, seed, FINE) if by_phone else None
    drawing = draw(rng, FINE, 2 * BASE_PX * rng.uniform(0.92, 1.08), (2, 5, 9, 12, 16, MOST), setting)
    blur_px = rng.uniform(0.4, 1.0) if rng.random() < 0.8 else rng.uniform(1.0, 1.8)
    side = int(rng.uniform(100, FINE))
    if by_phone and rng.random() < 0.6:  # A phone is close to the play, so most of its pictures are sharp.
        side, blur_px = FINE, rng.uniform(0.3, 0.9)
    *jpegs, tint = film(rng, drawing, side, blur_px)
    pictures = [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in jpegs]
    small = [cv2.resize(np.asarray(one), (SIZE, SIZE), interpolation=cv2.INTER_AREA) for one in pictures]
    if setting:
        turf = cv2.convertScaleAbs((255 * setting.turf * tint).reshape(1, 1, 3))
        gain = 1 + (brightening(np.asarray(turf, np.uint8)) - 1) * rng.uniform(0.5, 1)
        small, tint = [cv2.convertScaleAbs(one, None, gain) for one in small], tint * gain
    rows = np.zeros((MOST, 14))
    for row, one in zip(rows, drawing.figures, strict=False):
        place = (one.centre[:2] + one.centre[2] * drawing.slant - 0.5) / 2
        u, v = (2 * place).clip(0, FINE - 1).astype(int)
        shown = drawing.heights[v, u] < 42 * drawing.px_mm  # Not one under a finger.
        colours = one.kit.jersey * tint, one.paint * tint
        row[:] = np.hstack([place, one.heading, one.lean, one.kit.is_white, *colours, one.axis_known, shown])
    view = np.array([*(drawing.slant + rng.normal(0, 0.02, 2)), drawing.aspect - 1.5])
    return np.dstack(small), view, rows
