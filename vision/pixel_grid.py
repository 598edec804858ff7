"""A numbered grid over a picture, from which a person can read a figure's pixel."""

import cv2
import numpy as np

from vision.frames import Image

_YELLOW, _BLACK = (0, 255, 255), (0, 0, 0)


def with_grid(picture: Image) -> Image:
    """The same size, so that a viewer which shows the pointer's place agrees with the numbers."""
    height, width = picture.shape[:2]
    step = next((step for step in (50, 100, 200) if max(height, width) <= 20 * step), 400)
    size, pen = step / 140, max(step // 100, 1)
    lined = picture.copy()
    lined[::step], lined[:, ::step] = _YELLOW, _YELLOW
    shown = np.asarray(cv2.addWeighted(picture, 0.3, lined, 0.7, 0), np.uint8)
    # Only round the edge, where no number can hide the ball carrier.
    for x in range(step, width - step // 2, step):
        _label(shown, x, (x, 0), size, pen)
        _label(shown, x, (x, height), size, pen)
    for y in range(step, height - step // 2, step):
        _label(shown, y, (0, y), size, pen)
        _label(shown, y, (width, y), size, pen)
    return shown


def _label(picture: Image, number: int, at: tuple[int, int], size: float, pen: int) -> None:
    """Centred on `at`, or as near as the picture's edge allows."""
    font, margin = cv2.FONT_HERSHEY_SIMPLEX, 4 * pen
    box = np.add(cv2.getTextSize(str(number), font, size, pen)[0], 2 * margin)
    corner = np.minimum(np.maximum(at - box // 2, 0), picture.shape[1::-1] - box)
    (left, top), (right, bottom) = corner.tolist(), (corner + box).tolist()
    cv2.rectangle(picture, (left, top), (right, bottom), _BLACK, cv2.FILLED)
    cv2.putText(picture, str(number), (left + margin, bottom - margin), font, size, _YELLOW, pen, cv2.LINE_AA)
