"""A link as a picture for a phone's camera."""

import numpy as np
import segno

from vision.frames import Image


def qr_code(url: str) -> Image:
    dark = np.array([list(line) for line in segno.make_qr(url).matrix_iter(scale=12)], bool)
    return np.repeat(np.where(dark, 0, 255).astype(np.uint8)[..., None], 3, 2)
