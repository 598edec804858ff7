"""A frame as a Pi's camera gives it. Only those that are tracked are converted, and those kept encoded."""

from dataclasses import dataclass

import av
import numpy as np
import simplejpeg

from vision.frames import Frame, Image
from vision.replay import QUALITY, Packed


@dataclass(frozen=True, slots=True)
class Raw:
    """Full-range YUV 4:2:0, with no padding."""

    time_s: float
    planes: Image
    """The rows of Y, and then those of U and of V, two to a row."""
    picture_px: tuple[int, int]
    """The width and height that it is given, whatever its own."""

    def unpack(self) -> Frame:
        frame = av.VideoFrame.from_numpy_buffer(self.planes, format="yuvj420p")
        image = frame.reformat(*self.picture_px, format="bgr24", threads=1).to_ndarray()
        return Frame(self.time_s, np.ascontiguousarray(image, np.uint8))

    def pack(self) -> Packed:
        width, height = self.picture_px
        if self.planes.shape != (height * 3 // 2, width):
            return Packed.of(self.unpack())
        colours = self.planes[height:].reshape(2, height // 2, width // 2)
        return Packed(self.time_s, simplejpeg.encode_jpeg_yuv_planes(self.planes[:height], *colours, QUALITY))


Shot = Frame | Packed | Raw
"""A frame in whichever form its camera sends."""


def unpacked(shot: Shot) -> Frame | None:
    """None for a torn JPEG."""
    return shot if isinstance(shot, Frame) else shot.unpack()


def packed(shot: Frame | Raw) -> Packed:
    return Packed.of(shot) if isinstance(shot, Frame) else shot.pack()
