"""The moment of a call, slowed and annotated, as a video that any phone plays."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter
from numpy.typing import NDArray

from common.files import replacing
from controller.review.case import Case
from controller.review.picture import HEIGHT, WIDTH, zoomed
from vision.frames import Frame, Image

FPS, SLOWER = 30, 5
BEFORE_S, AFTER_S = 0.7, 0.6
FREEZE_S = 1.5
_LENGTHS = 8.0
_BT709 = 1
_SOUND_RATE = 44_100


class Soundtrack(NamedTuple):
    """One channel of sound, as long as the video."""

    samples: NDArray[np.int16]
    rate: int


def frames_shown(case: Case) -> range:
    return case.record.around(case.index, BEFORE_S, AFTER_S)


def write_slow_motion(case: Case, frames: Iterable[Frame], path: Path) -> None:
    """`frames` are those of the record, from its first. It freezes for a moment on the deciding one."""
    write_video(_pictures(case, frames), path)


def write_video(pictures: Iterable[tuple[Image, float]], path: Path, sound: Soundtrack | None = None) -> None:
    """An MP4 that phones play. Each picture comes with the time at which it gives way to the next."""
    with (
        replacing(path) as scratch,
        av.open(f"file:{scratch}", "w", "mp4", {"movflags": "faststart"}) as video,
    ):
        stream = video.add_stream("libx264", FPS, {"crf": "20", "preset": "veryfast", "profile": "main"})
        stream.width, stream.height, stream.pix_fmt = WIDTH, HEIGHT, "yuv420p"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        audio = video.add_stream("aac", _SOUND_RATE, layout="mono") if sound else None
        written = heard = 0
        converter = VideoReformatter()  # Setting one up takes longer than a picture does.
        for picture, until_s in pictures:
            frame = av.VideoFrame.from_numpy_buffer(picture, "bgr24" if picture.shape[2] == 3 else "bgra")
            frame = converter.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU709)
            frame.time_base = Fraction(1, FPS)
            # A steady rate, by repeats: some players and messengers mishandle a varying one.
            while written < round(until_s * FPS):
                frame.pts, written = written, written + 1
                video.mux(stream.encode(frame))
            if sound and audio and len(samples := sound.samples[heard : written * sound.rate // FPS]):
                block = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
                block.sample_rate, block.pts, block.time_base = sound.rate, heard, Fraction(1, sound.rate)
                video.mux(audio.encode(block))
                heard += len(samples)
        video.mux(stream.encode())
        if audio:
            video.mux(audio.encode())


def _pictures(case: Case, frames: Iterable[Frame]) -> Iterator[tuple[Image, float]]:
    """Each with the time in the new video at which it gives way to the next."""
    shown, times_s, until_s = frames_shown(case), case.record.times_s, 0.0
    for index, frame in enumerate(islice(frames, shown.start, shown.stop), shown.start):
        lasts_s = times_s[index + 1] - times_s[index] if index + 1 < shown.stop else 0.1
        until_s += min(lasts_s, 0.2) * SLOWER + FREEZE_S * (index == case.index)
        yield zoomed(case, index, frame.image, _LENGTHS), until_s
