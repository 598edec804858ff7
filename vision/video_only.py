"""Copying a clip without its sound, its location or anything else that a ruling does not need."""

import io
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import av

from common.errors import BadInput
from vision.clip import Clip

_KEPT_TAGS = ("com.android.capture.fps",)
"""How a phone says that a clip is slowed. Rotation and colour are not tags, and stay with the stream."""
_MP4_CODECS = ("h264", "hevc", "vp9", "av1")
_WEBM_CODECS = ("vp8", "vp9", "av1")


def copy_video(source: Path, target: BinaryIO) -> None:
    """Write the frames as they are, with their times, into a new file. `target` must be able to seek."""
    try:
        _copy(Clip(source), target)
    except OSError:  # The disk's fault, not the video's.
        raise
    except (av.FFmpegError, ValueError) as error:
        raise BadInput(
            f"Cannot take the sound and location out of '{source}'. Save it as an H.264 MP4."
        ) from error


def video_only(data: bytes, name: str) -> bytes:
    """The same for a clip in memory, which messages call `name`."""
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        source, copy = Path(folder, "video"), io.BytesIO()
        source.write_bytes(data)
        try:
            copy_video(source, copy)
        except BadInput as error:
            raise BadInput(str(error).replace(str(source), name)) from error
        return copy.getvalue()


def _copy(clip: Clip, target: BinaryIO) -> None:
    needed, lead = _survey(clip)
    with clip.video_stream() as video:
        form, tags = _container_for(video), video.container.metadata
        options = {"movflags": "use_metadata_tags"} if form in ("mp4", "mov") else {}
        with av.open(target, "w", form, {"fflags": "bitexact", **options}) as new:
            new.metadata.update({tag: tags[tag] for tag in _KEPT_TAGS if tag in tags})
            copy = new.add_stream_from_template(video, opaque=True)
            if video.sample_aspect_ratio:  # The file's, which overrules the one inside the frames.
                copy.codec_context.sample_aspect_ratio = video.sample_aspect_ratio
            if form == "mp4" and video.codec_context.codec_tag == "hvc1":
                copy.codec_context.codec_tag = "hvc1"  # An iPhone plays HEVC under no other name.
            for packet in islice(_packets(video), needed):
                packet.stream = copy
                packet.dts = None if packet.dts is None else packet.dts - lead
                new.mux(packet)


def _survey(clip: Clip) -> tuple[int, int]:
    """How many packets reach the last frame that is shown, and how many ticks earlier all must be decoded.

    A phone that trims a clip leaves hidden frames at its end. An iPhone stamps some frames to be shown before
    they are decoded, which FFmpeg will not write.
    """
    needed = lead = 0
    with clip.video_stream() as video:
        for count, packet in enumerate(_packets(video), 1):
            if not packet.is_discard:
                needed = count
            if packet.dts is not None and packet.pts is not None:
                lead = max(lead, packet.dts - packet.pts)
    return needed, lead


def _packets(video: av.VideoStream) -> Iterator["av.Packet[av.VideoStream]"]:
    assert isinstance(video.container, av.container.InputContainer)
    return (packet for packet in video.container.demux(video) if packet.size)


def _container_for(video: av.VideoStream) -> str:
    """Of the old one's family, which keeps time in the same way, and playable in a browser if it can be."""
    old, codec = video.container.format.name.partition(",")[0], video.codec_context.codec.canonical_name
    if old == "mov" and codec in _MP4_CODECS:
        return "mp4"
    return "webm" if old == "matroska" and codec in _WEBM_CODECS else old
