"""One picture with its own time, and what every live camera offers."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A picture, its time, and the JPEG that it came as, if it did."""

    time_s: float
    image: Image
    jpeg: bytes | None = None
    """The camera's own bytes, where it sends JPEG: replay keeps them without encoding again."""


class CameraLost(Exception):
    """The camera stopped sending pictures. The message gives cause and remedy."""


class Camera(Protocol):
    """Gives frames as they come."""

    def read(self) -> Frame:
        """Wait for the next frame. Raises `CameraLost`; a later call tries to connect again."""

    def close(self) -> None: ...
