"""Runs the paint network on a picture, and traces the lines that it labels."""

from dataclasses import dataclass
from importlib import resources

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from vision.frames import Image
from vision.lens import Floats, resizing, transform
from vision.paint import layout

LEAST_CHANCE = 0.3
"""On the crest of a labelled line."""
LEAST_STROKE = 12
"""Points. A shorter stroke is more often a limb or a blade of grass."""


@dataclass(frozen=True)
class Ridges:
    """Points along labelled lines, in a picture's pixels."""

    points: Floats
    along: Floats
    """For each, a point a little further along its line."""
    strokes: NDArray[np.int_]
    """For each, the number of the unbroken stroke that it is on."""

    def __len__(self) -> int:
        return len(self.points)

    def where(self, chosen: NDArray[np.bool_] | slice) -> "Ridges":
        return Ridges(self.points[chosen], self.along[chosen], self.strokes[chosen])

    @staticmethod
    def joined(parts: "list[Ridges]") -> "Ridges":
        """Their strokes are kept apart."""
        strokes = [part.strokes * len(parts) + k for k, part in enumerate(parts)]
        points, along = np.vstack([one.points for one in parts]), np.vstack([one.along for one in parts])
        return Ridges(points, along, np.concatenate(strokes))


@dataclass(frozen=True)
class Labels:
    """The chance of each kind of paint in `layout`, in each cell of a picture."""

    chances: NDArray[np.float32]
    to_picture: Floats
    """The homography from the cells to the picture's pixels."""

    @property
    def cell_px(self) -> float:
        return float(np.sqrt(np.abs(np.linalg.det(self.to_picture[:2, :2] / self.to_picture[2, 2]))))

    def moved(self, homography: Floats) -> "Labels":
        return Labels(self.chances, homography @ self.to_picture)

    def ridges(self, kind: int) -> Ridges:
        """Where the chance curves most steeply down to both sides, to a fraction of a cell."""
        chances = self.chances[kind]
        smooth = cv2.GaussianBlur(chances, (0, 0), 0.7)
        dx, dy = (cv2.Sobel(smooth, -1, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
        xx, xy, yy = (cv2.Sobel(smooth, -1, *order, scale=1 / 4) for order in ((2, 0), (1, 1), (0, 2)))
        curve = (xx + yy) / 2 - np.hypot((xx - yy) / 2, xy)
        painted = chances > LEAST_CHANCE
        v, u = np.add(np.nonzero((painted & (curve < -0.03))[3:-3, 3:-3]), 3)
        angle = np.arctan2(-2 * xy[v, u], yy[v, u] - xx[v, u]) / 2
        normals = np.column_stack([np.cos(angle), np.sin(angle)]).astype(float)
        offsets = -(dx[v, u] * normals[:, 0] + dy[v, u] * normals[:, 1]) / curve[v, u]
        points = np.column_stack([u, v]) + offsets[:, None] * normals
        along = points + normals[:, ::-1] * [1, -1]
        strokes = cv2.connectedComponents(painted.astype(np.uint8))[1][v, u].astype(int)
        found = Ridges(transform(self.to_picture, points), transform(self.to_picture, along), strokes)
        found = found.where(np.abs(offsets) < 0.55)
        return found.where(np.bincount(found.strokes)[found.strokes] >= LEAST_STROKE)


class PaintLabeller:
    """Owns the network."""

    def __init__(self) -> None:
        weights = resources.files(__package__).joinpath("paint.onnx").read_bytes()
        self._network = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))

    def label(self, image: Image, zoom: float = 1.0) -> Labels:
        """The network knows yard lines from 17 to 95 of its pixels apart. `zoom` brings others into that."""
        scale = zoom * layout.WORKING_PX / max(image.shape)
        size = [
            max(round(side * scale / layout.MULTIPLE_PX), 1) * layout.MULTIPLE_PX
            for side in image.shape[1::-1]
        ]
        small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
        brighten = np.clip(200 / max(float(np.percentile(small[::2, ::2, 1], 99)), 1), 1, 4)
        levels = np.minimum(np.arange(256) * (brighten / 63.75) - 2, 2).astype(np.float32)
        self._network.setInput(np.array([[cv2.LUT(plane, levels) for plane in cv2.split(small)]]))
        chances = expit(self._network.forward()[0]).astype(np.float32)
        return Labels(chances, resizing(chances.shape[1:], image.shape))
