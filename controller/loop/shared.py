"""The memory that the loop and the window share: two pictures, and the window's heartbeat.

It has no lock, so neither side can hold the other up: the loop writes a picture only when asked, in the
place of the one before last, which the window no longer draws.
"""

from ctypes import c_double
from dataclasses import dataclass
from multiprocessing.sharedctypes import RawArray, RawValue

import cv2
import numpy as np

from vision.frames import Image

_PIXELS = 1920 * 1200


@dataclass(frozen=True, slots=True)
class Shape:
    """The size of a shared picture, and where it lies in the camera's frame."""

    width: int
    height: int
    scale: float
    """Its pixels for each of the camera's."""
    place: int


def for_display(image: Image, spent: Image | None = None) -> Image:
    """A copy with four bytes a pixel, the one form that a screen draws quickly, written over `spent`."""
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA, spent), np.uint8).view()


class Shared:
    """Owns that memory. It is made by the window, and handed to the loop's process as that starts."""

    def __init__(self) -> None:
        self._places = [RawArray("B", _PIXELS * 4) for _ in range(2)]
        self._written = 0
        self.heartbeat_s = RawValue(c_double)

    def write(self, image: Image, scale: float = 1.0) -> Shape:
        height, width = image.shape[:2]
        scale = min(scale, (_PIXELS / (width * height)) ** 0.5)
        self._written += 1
        shape = Shape(int(width * scale), int(height * scale), scale, self._written % 2)
        while image.shape[1] >= 2 * shape.width:  # Halving first keeps thin lines whole.
            image = np.asarray(cv2.resize(image, None, fx=0.5, fy=0.5), np.uint8)
        if image.shape[:2] != (shape.height, shape.width):
            image = np.asarray(cv2.resize(image, (shape.width, shape.height)), np.uint8)
        for_display(image, self.view(shape))
        return shape

    def view(self, shape: Shape) -> Image:
        pixels = np.frombuffer(
            memoryview(self._places[shape.place]), np.uint8, shape.width * shape.height * 4
        )
        return pixels.reshape(shape.height, shape.width, 4)
