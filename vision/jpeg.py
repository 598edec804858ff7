"""Decoding a webcam's JPEGs. Some arrive torn, and some cameras pad them or leave out their end marker."""

import math
import re

import av
import numpy as np
import simplejpeg

from vision.frames import Image

_RESTART_INTERVAL, _START_OF_SCAN, _END = b"\xff\xdd\0\4", b"\xff\xda", b"\xff\xd9"
_MOST_PIXELS = 50_000_000  # A glitch in a header can claim thousands of millions.
_PADDING, _AT_THE_END = re.compile(r"(\d+) extraneous bytes"), "before marker 0xd9"
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_BLOCK_PX = {"420": (16, 16), "422": (16, 8), "440": (8, 16), "411": (32, 8)}
"""By the colour's subsampling."""
_MOST_PADDING_BYTES, _MOST_END_PADDING_BYTES = 16, 4096
"""Before any marker, and before the last. More than this is what a tear left over."""
_KEPT_ZEROS = 4
"""The picture's own data can end in a few."""


def with_end_marker(jpeg: bytes) -> bytes:
    """With no run of zeros before it either, which a decoder would take for the rest of a torn picture."""
    if jpeg.endswith(_END) and not jpeg.endswith(bytes(_KEPT_ZEROS) + _END):
        return jpeg
    padded = jpeg.rstrip(b"\0")
    padded = padded.removesuffix(_END) if padded.endswith(_END) else jpeg
    return padded[: len(padded.rstrip(b"\0")) + _KEPT_ZEROS] + _END


def decode(jpeg: bytes, least_px: tuple[int, int] = (0, 0)) -> Image | None:
    """None where the bytes are not a whole picture. Given a size, it is made nearly that small."""
    least = {"min_width": least_px[0], "min_height": least_px[1]}
    try:
        if math.prod(simplejpeg.decode_jpeg_header(jpeg, strict=False)[:2]) > _MOST_PIXELS:
            return None
        image = np.empty((*simplejpeg.decode_jpeg_header(jpeg, strict=False, **least)[:2], 3), np.uint8)
        # Colour is not smoothed as it is enlarged. That saves a tenth, and figures are placed as well.
        options = {"fastupsample": True, "buffer": image, **least}
        try:
            simplejpeg.decode_jpeg(jpeg, "BGR", strict=True, **options)
        except ValueError as warning:
            if not _is_only_padding(str(warning), jpeg):
                return None
            if _AT_THE_END not in str(warning):  # Decoding stopped at the padding.
                simplejpeg.decode_jpeg(jpeg, "BGR", strict=False, **options)
    except (ValueError, KeyError):  # The second is for a form of colour that it has no name for.
        return None
    return image


def _is_only_padding(warning: str, jpeg: bytes) -> bool:
    padding = _PADDING.search(warning)
    most_bytes = _MOST_END_PADDING_BYTES if _AT_THE_END in warning else _MOST_PADDING_BYTES
    return padding is not None and int(padding[1]) <= most_bytes and _has_every_restart_marker(jpeg)


def _has_every_restart_marker(jpeg: bytes) -> bool:
    """The decoder gives only its first warning, so padding could hide a tear further on."""
    head, _, scan = jpeg.rpartition(_START_OF_SCAN)
    interval = int.from_bytes(head.partition(_RESTART_INTERVAL)[2][:2])
    if not interval:
        return True
    height, width, _, colour = simplejpeg.decode_jpeg_header(jpeg, strict=False)
    block_width, block_height = _BLOCK_PX.get(colour, (8, 8))
    blocks = math.ceil(width / block_width) * math.ceil(height / block_height)
    expected: int = math.ceil(blocks / interval) - 1
    return len(_RESTART.findall(scan.partition(_END)[0])) == expected


def ffmpeg_takes(jpeg: bytes) -> bool:
    """Clips are read by FFmpeg, which finds a few tears that `decode` does not."""
    decoder = av.CodecContext.create("mjpeg", "r")
    decoder.thread_count = 1
    decoder.options = {"err_detect": "crccheck+explode", "lowres": "3"}
    try:
        frames = decoder.decode(av.Packet(jpeg))
    except av.FFmpegError:
        return False
    return bool(frames) and not frames[0].is_corrupt
