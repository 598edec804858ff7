"""Where a phone's drawings are set: on a piece of a printed field, of which a clip gives only a guess."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from training.drawings import Setting
from training.printed_fields import MARGIN_YD, PX_PER_YD, PrintedField, mottle, printed_field
from training.solids import Floats

ON_EACH_FIELD = 40
FROM_ABOVE, CLEAR_BASES = 0.2, 0.25
"""The shares of views from nearly straight above, and of teams on translucent bases."""


def phone_setting(rng: Generator, seed: int, side: int) -> Setting:
    """Neighbouring seeds share a field, since one takes long to print."""
    field, on_art = _field(seed // ON_EACH_FIELD), rng.random() < 0.35
    x_yd = rng.normal(50, 6) if on_art else rng.uniform(-6, 106)
    y_yd = field.width_yd * (rng.normal(0.5, 0.1) if on_art else rng.uniform(-0.08, 1.08))
    span_yd, turns = rng.uniform(9, 17), int(rng.integers(4))

    def piece(x: float) -> Floats:
        middle = (x + MARGIN_YD) * PX_PER_YD, (y_yd + MARGIN_YD) * PX_PER_YD
        cut = cv2.getRectSubPix(field.picture, (round(span_yd * PX_PER_YD),) * 2, middle)
        return np.asarray(np.rot90(cv2.resize(cut, (side, side)), turns) / 255).clip(0.01, 1)

    ground, guess = piece(x_yd), None
    if rng.random() < 0.45:
        # What nobody uncovers is copied from some tens of yards along, or smeared over.
        smear = cv2.GaussianBlur(ground, (0, 0), rng.uniform(5, 16))
        other = smear if rng.random() < 0.4 else piece(x_yd + 10 * rng.choice([1, 2]) * np.sign(50 - x_yd))
        lost = mottle(rng, ground.shape, rng.uniform(3, 9), 1.5) > rng.uniform(-2, 0.8)
        guess = np.where(lost[..., None], other, ground)
    bearing = rng.uniform(0, 2 * np.pi)
    lean = rng.uniform(0, 0.35) if rng.random() < FROM_ABOVE else rng.triangular(0.25, 0.6, 1.55)
    slant = lean * np.array([np.cos(bearing), np.sin(bearing)])
    return Setting(np.median(piece(22)[::8, ::8], (0, 1)), ground, slant, True, CLEAR_BASES, guess)


@lru_cache(maxsize=1)
def _field(seed: int) -> PrintedField:
    return printed_field(np.random.default_rng([seed, 7]))
