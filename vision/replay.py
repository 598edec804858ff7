"""Frames kept as JPEGs, and a clip made of them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, pairwise
from pathlib import Path

import av
import cv2
import simplejpeg

from common.errors import BadInput
from common.files import replacing
from vision.frames import Frame

_TICK = Fraction(1, 90_000)
_MOST_PIXELS = 50_000_000  # A glitch in a header can claim thousands of millions.


@dataclass(frozen=True, slots=True)
class Packed:
    """A frame that is still a JPEG."""

    time_s: float
    jpeg: bytes

    @classmethod
    def of(cls, frame: Frame) -> "Packed":
        jpeg = frame.jpeg or cv2.imencode(".jpg", frame.image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
        return cls(frame.time_s, jpeg)

    def unpack(self, least_px: tuple[int, int] = (0, 0)) -> Frame | None:
        """None where the bytes are not a whole picture. Given a size, it is made nearly that small."""
        if b"\xff\xd9" not in self.jpeg:
            return None
        try:
            if math.prod(simplejpeg.decode_jpeg_header(self.jpeg, strict=False)[:2]) > _MOST_PIXELS:
                return None
            # Colour is not smoothed as it is enlarged. That saves a tenth, and figures are placed as well.
            image = simplejpeg.decode_jpeg(
                self.jpeg,
                "BGR",
                fastupsample=True,
                min_width=least_px[0],
                min_height=least_px[1],
                strict=False,
            )
        except (ValueError, KeyError):  # The second is for a form of colour that it has no name for.
            return None
        return Frame(self.time_s, image, self.jpeg)


def save_clip(frames: Iterable[Packed], path: Path) -> None:
    """Write the JPEGs as they are, each with its own time, into a QuickTime file."""
    whole = (frame for frame in frames if b"\xff\xd9" in frame.jpeg)
    first = next(filter(None, map(Packed.unpack, whole)), None)
    if first is None:
        raise BadInput("There is no video to save. Run a play with the camera on first.")
    with replacing(path) as scratch, scratch.open("wb") as file, av.open(file, "w", format="mov") as clip:
        stream = clip.add_stream("mjpeg", time_base=_TICK)
        assert isinstance(stream, av.VideoStream)
        stream.height, stream.width = first.image.shape[:2]
        stream.pix_fmt = "yuvj420p"
        for frame, following in pairwise(chain([Packed.of(first)], whole, [None])):
            assert frame
            packet = av.Packet(frame.jpeg)
            packet.stream, packet.time_base, packet.is_keyframe = stream, _TICK, True
            packet.pts = packet.dts = round((frame.time_s - first.time_s) / _TICK)
            packet.duration = round((following.time_s - frame.time_s) / _TICK) if following else 1500
            clip.mux(packet)
