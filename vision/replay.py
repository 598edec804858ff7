"""Frames kept as JPEGs, and a clip made of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, pairwise
from pathlib import Path

import av
import cv2

from common.errors import BadInput
from common.files import replacing
from vision.frames import Frame
from vision.jpeg import decode, ffmpeg_takes, with_end_marker

QUALITY = 90
_TICK = Fraction(1, 90_000)


@dataclass(frozen=True, slots=True)
class Packed:
    """A frame that is still a JPEG."""

    time_s: float
    jpeg: bytes

    @classmethod
    def of(cls, frame: Frame) -> "Packed":
        jpeg = (
            frame.jpeg or cv2.imencode(".jpg", frame.image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
        )
        return cls(frame.time_s, jpeg)

    def unpack(self, least_px: tuple[int, int] = (0, 0)) -> Frame | None:
        """None where the bytes are not a whole picture. Given a size, it is made nearly that small."""
        jpeg = with_end_marker(self.jpeg)
        image = decode(jpeg, least_px)
        return None if image is None else Frame(self.time_s, image, jpeg)


def save_clip(frames: Iterable[Packed], path: Path) -> None:
    """Write the JPEGs as they are, each with its own time, into a QuickTime file. Torn ones are left out."""
    whole = _whole(frames)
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


def _whole(frames: Iterable[Packed]) -> Iterator[Packed]:
    """One torn frame would make the whole clip unreadable."""
    for frame in frames:
        jpeg = with_end_marker(frame.jpeg)
        if decode(jpeg, least_px=(1, 1)) is not None and ffmpeg_takes(jpeg):
            yield Packed(frame.time_s, jpeg)
