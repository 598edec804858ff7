"""Guesses at the field's corners: where the labelled goal lines meet the labelled sidelines."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.frames import Image
from vision.lens import Floats, transform
from vision.paint import layout
from vision.paint.labels import Labels, PaintLabeller

ZOOMS = (1.0, 1.5, 2.2)
"""The larger ones are for a field that fills little of its picture, or has very thin lines."""
LEAST_SHARE = 0.03
"""Of the picture, that the field of play must fill."""
_LEAST_POINTS = 8


def proposals(picture: Image) -> Iterator[Floats]:
    """Likeliest first."""
    if min(picture.shape[:2]) < 100:
        return
    labeller = PaintLabeller()
    for zoom in ZOOMS:
        labels = labeller.label(picture, zoom)
        if (rough := _rough_corners(labels)) is not None:
            sides, goals = (labels.ridges(kind).points for kind in (layout.SIDELINE, layout.GOAL_LINE))
            yield np.array([_corner(rough, k, sides, goals) for k in range(4)])


def _rough_corners(labels: Labels) -> Floats | None:
    """Of the field of play, in the order in which they are tapped."""
    in_play = cv2.morphologyEx(labels.chances[layout.IN_PLAY], cv2.MORPH_OPEN, np.ones((5, 5))) > 0.5
    outlines = cv2.findContours(in_play.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    largest = max(outlines, key=cv2.contourArea, default=None)
    if largest is None or cv2.contourArea(largest) < LEAST_SHARE * in_play.size:
        return None
    points = transform(labels.to_picture, largest.reshape(-1, 2).astype(float))
    box = np.asarray(cv2.boxPoints(cv2.minAreaRect(points.astype(np.float32))), float)
    along = max(box[1] - box[0], box[2] - box[1], key=lambda side: float(side @ side))
    along = along * np.sign(along[np.abs(along).argmax()])
    across = np.array([-along[1], along[0]])
    diagonals = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return np.array([points[(points @ (x * along + y * across)).argmax()] for x, y in diagonals])


def _corner(rough: Floats, k: int, sides: Floats, goals: Floats) -> Floats:
    """Only the part of each line that is near the corner counts, since a lens bends the rest."""
    # From this corner along its sideline, and back along its goal line.
    order = [(0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)][k]
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    to_square = cv2.getPerspectiveTransform(rough[list(order)].astype(np.float32), square).astype(float)
    lines = []
    for points, low, high in ((sides, (0, -0.12), (0.25, 0.12)), (goals, (-0.06, 0), (0.06, 0.5))):
        at = transform(to_square, points)
        if len(near := points[((at > low) & (at < high)).all(1)]) < _LEAST_POINTS:
            return np.asarray(rough[k])
        dx, dy, x, y = cv2.fitLine(near.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.01).ravel()
        lines.append([dy, -dx, dx * y - dy * x])
    x, y, scale = np.cross(*np.array(lines, float))
    return np.array([x, y], float) / scale if abs(scale) > 0.3 else np.asarray(rough[k])
