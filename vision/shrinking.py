"""Making a play's clip small. It is saved as the camera's JPEGs, which is quick but takes much room."""

import os
from fractions import Fraction
from pathlib import Path

import av
from av.video.reformatter import Colorspace

from common.errors import BadInput
from common.files import replacing
from vision.clip import Clip

_TICK = Fraction(1, 90_000)
_QUALITY = {"crf": "21", "preset": "veryfast", "g": "60"}
"""About what a phone records. A key frame in every 60 keeps seeking quick."""
_BT709 = 1


def can_shrink(path: Path) -> bool:
    try:
        with Clip(path).video_stream() as video:
            return video.codec_context.name == "mjpeg"
    except BadInput:
        return False


def shrink(path: Path) -> None:
    """Slow. In place, as H.264 with every frame at its own time and size. The file keeps its date."""
    before = path.stat()
    with replacing(path) as scratch:
        with Clip(path) as clip, scratch.open("wb") as file, av.open(file, "w", "mov") as small:
            count = _encode(clip, small)
        with Clip(scratch) as written:
            if sum(1 for _ in written.times_s()) != count or scratch.stat().st_size >= before.st_size:
                raise BadInput(f"'{path}' cannot be made smaller, and is left as it was.")
        os.utime(scratch, ns=(before.st_atime_ns, before.st_mtime_ns))


def _encode(clip: Clip, small: av.container.OutputContainer) -> int:
    stream = small.add_stream("libx264", options=_QUALITY, time_base=_TICK)
    stream.width, stream.height, stream.pix_fmt = clip.width, clip.height, "yuv420p"
    codec = stream.codec_context
    codec.thread_count = 1
    codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
    count = 0
    for frame in clip.frames():
        picture = av.VideoFrame.from_ndarray(frame.image, format="bgr24")
        picture = picture.reformat(format="yuv420p", dst_colorspace=Colorspace.ITU709)
        picture.pts, picture.time_base = round(frame.time_s / _TICK), _TICK
        small.mux(stream.encode(picture))
        count += 1
    small.mux(stream.encode())
    return count
