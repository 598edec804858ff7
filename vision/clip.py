"""A saved video, read upright with each frame's own time."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from typing import Any, Self, TypeAlias, cast

import av
import cv2
import numpy as np
from av.stream import Disposition
from av.video.reformatter import VideoReformatter

from common.errors import BadInput
from vision import clip_file
from vision.frames import Frame, Image
from vision.hdr import tone_map

MOST_SIDE_PX = 8192
MOST_HOURS = 4
MOST_SLOWED = 32
_INSTANT_S = 1e-4
_LEAD_S = 2.0
"""A seek aims this early, as some containers land after the place that is asked for."""

# A playlist or a script could name other files and hosts, so only plain containers are let in.
_OPENING = {
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,nut",
    "protocol_whitelist": "none",
    "max_pixels": str(MOST_SIDE_PX**2),
}
# Phones write tags that are not UTF-8. PyAV 19 takes them without being told to.
_ODD_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
_Packet: TypeAlias = "av.Packet[av.VideoStream]"
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class Clip:
    """Opening checks the file and its first frame. Damage further in is found as the frames are read."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._readers: list[ExitStack] = []
        clip_file.check(self.path)
        self.estimated_frames = 0
        """From the file's header, for a progress bar; 0 if it does not say."""
        self.length_s = 0.0
        """From the same."""
        self.slowed: float | None = None
        """How many times, where the file's tags say that it plays slower than it was filmed."""
        self._first_stamp: int | None = None
        self._pixel_aspect = 1.0
        try:
            _, first = next(self._decoded())
        finally:
            self.close()
        self._stored = (first.width, first.height)
        self._mirrored, self._turns = _orientation(first)
        aspect = self._pixel_aspect
        self._square = (round(first.width * max(aspect, 1)), round(first.height / min(aspect, 1)))
        self._check_limits(*self._square, 0)
        self.width, self.height = self._square[::-1] if self._turns % 2 else self._square

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._readers:
            self._readers.pop().close()

    def frames(self, since_s: float = 0.0, until_s: float = inf, keys_only: bool = False) -> Iterator[Frame]:
        """In order, with square pixels. Each call starts again. Key frames alone are quick to read."""
        reformatter, (width, height) = VideoReformatter(), self._square
        for time_s, frame in self._decoded(since_s, keys_only):
            if time_s < since_s - _INSTANT_S:
                continue
            if time_s > until_s + _INSTANT_S:
                return
            if (frame.width, frame.height) != self._stored:
                raise BadInput(
                    f"'{self.path}' changes size to {frame.width}x{frame.height} at {time_s:.2f} s. "
                    "Use one unedited recording."
                )
            try:
                stored = reformatter.reformat(frame, width, height, "bgr24", threads=1).to_ndarray()
            except av.FFmpegError as error:
                raise BadInput(
                    f"Cannot read the colours of '{self.path}'. Save it as an H.264 MP4."
                ) from error
            image = tone_map(np.ascontiguousarray(stored, np.uint8), frame.color_trc, frame.color_primaries)
            yield Frame(time_s, self._upright(image))

    def times_s(self) -> Iterator[float]:
        """Each frame's own time, without the cost of making its picture."""
        return (time_s for time_s, _ in self._decoded())

    def stamped_times_s(self) -> list[float] | None:
        """The same from the file's stamps alone, at once, and so with no check of the pictures.

        None for a kind of file in which only decoding tells them.
        """
        with self.video_stream() as stream:
            if not stream.container.format.name.startswith(("mov", "matroska")):
                return None
            try:
                packets = cast(av.container.InputContainer, stream.container).demux(stream)
                stamps = {one.pts for one in packets if one.pts is not None and not one.is_discard}
            except (av.FFmpegError, OSError) as error:
                raise clip_file.damaged(self.path, "it breaks off") from error
            first, tick_s = self._first_stamp or 0, stream.time_base or 0
            return [float((stamp - first) * tick_s) for stamp in sorted(stamps) if stamp >= first]

    @contextmanager
    def video_stream(self) -> Iterator[av.VideoStream]:
        """The stream that the frames come from, for copying it without decoding."""
        with ExitStack() as reader:
            yield self._video_in(self._open(reader))

    def _upright(self, image: Image) -> Image:
        if self._mirrored:
            image = np.asarray(cv2.flip(image, 0), np.uint8)
        return np.asarray(cv2.rotate(image, _TURNS[self._turns]), np.uint8) if self._turns else image

    def _decoded(
        self, since_s: float = 0.0, keys_only: bool = False
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        with ExitStack() as reader:
            self._readers.append(reader)
            container = self._open(reader)
            stream = self._video_in(container)
            tick_s, last_s = stream.time_base or 0, -inf
            try:
                packets, first = container.demux(stream), self._first_stamp or 0
                if since_s > 2 * _LEAD_S and tick_s:
                    container.seek(first + int((since_s - _LEAD_S) / tick_s), stream=stream)
                    packets = _from_last_key(packets, first + int((since_s - _INSTANT_S) / tick_s))
                for stamp, frame in _stamped(packets, stream, keys_only):
                    self._first_stamp = stamp if self._first_stamp is None else self._first_stamp
                    time_s = float((stamp - self._first_stamp) * tick_s)
                    if frame.is_corrupt or time_s < last_s:
                        raise _Damaged
                    self._check_limits(frame.width, frame.height, time_s)
                    if time_s > last_s:
                        yield time_s, frame
                    last_s = time_s
            except (av.FFmpegError, OSError, _Damaged) as error:
                raise clip_file.damaged(self.path, f"it breaks off near {max(last_s, 0):.2f} s") from error
            if self._first_stamp is None:
                raise BadInput(f"'{self.path}' holds no frames of video. Record the play again.")

    def _open(self, reader: ExitStack) -> av.container.InputContainer:
        try:
            file = reader.enter_context(self.path.open("rb"))
            opened: av.container.InputContainer = av.open(file, "r", options=_OPENING, **_ODD_TAGS)
            return reader.enter_context(opened)
        except (av.FFmpegError, OSError) as error:
            raise clip_file.unreadable(self.path) from error

    def _video_in(self, container: av.container.InputContainer) -> av.VideoStream:
        videos = [
            video for video in container.streams.video if Disposition.attached_pic not in video.disposition
        ]
        if not videos:
            raise BadInput(f"'{self.path}' holds no video. Choose a recording of the play.")
        # A motion photo carries a second track of one or two stills.
        stream = max(videos, key=lambda video: video.frames)
        decoder = stream.codec_context
        if decoder is None:
            raise BadInput(
                f"'{self.path}' is in a kind of video that Buzzref cannot read. Save it as an H.264 MP4."
            )
        length_s = (container.duration or 0) / av.time_base
        self._check_limits(decoder.width, decoder.height, length_s)
        size = self.path.stat().st_size
        if any(entry.pos + entry.size > size for entry in stream.index_entries):
            raise clip_file.damaged(self.path, "it is shorter than its own index says")
        self.estimated_frames = stream.frames or round(length_s * (stream.average_rate or 0))
        self.length_s, self.slowed = length_s, _slowed(container, stream)
        self._pixel_aspect = float(stream.sample_aspect_ratio or 1)
        decoder.thread_count = 1  # Frame threads would go on working in the caller's CPU time.
        decoder.options = {"err_detect": "crccheck+explode", "max_pixels": _OPENING["max_pixels"]}
        return stream

    def _check_limits(self, width: int, height: int, length_s: float) -> None:
        if max(width, height) > MOST_SIDE_PX:
            raise BadInput(
                f"'{self.path}' is {width}x{height}; the limit is {MOST_SIDE_PX} pixels a side. "
                "Save it at a smaller size."
            )
        if length_s > MOST_HOURS * 3600:
            raise BadInput(
                f"'{self.path}' lasts {length_s / 3600:.1f} hours; the limit is {MOST_HOURS} hours. "
                "Trim it to the play."
            )


class _Damaged(Exception):
    pass


def _from_last_key(packets: Iterator[_Packet], stamp: int) -> Iterator[_Packet]:
    """Leaves out all before the last key frame that shows by `stamp`: nothing later rests on those."""
    held: list[_Packet] = []
    for packet in packets:
        reached = packet.pts is None or packet.pts > stamp
        if packet.is_keyframe and not reached:
            held.clear()
        held.append(packet)
        if reached:
            break
    yield from held
    yield from packets


def _stamped(
    packets: Iterator[_Packet], stream: av.VideoStream, keys_only: bool
) -> Iterator[tuple[int, av.VideoFrame]]:
    # AVI stores only the order of the packets, which is not that of the pictures in them.
    by_slot = stream.container.format.name == "avi"
    slots: deque[int] = deque()
    stamp, key_stamp = 0, inf
    for packet in packets:
        if packet.size:
            if packet.is_corrupt or clip_file.has_hole(bytes(packet), stream.codec_context.name):
                raise _Damaged
            if packet.is_keyframe and key_stamp == inf:
                key_stamp = -inf if packet.pts is None else packet.pts
            # After a cut or a seek, what shows before the first key frame rests on frames that are gone.
            leading = key_stamp == inf or (packet.pts is not None and packet.pts < key_stamp)
            if leading or (keys_only and not packet.is_keyframe):
                continue
            if by_slot and packet.dts is not None:
                slots.append(packet.dts)
        for frame in stream.decode(packet):
            if slots:
                stamp = slots.popleft()
            elif frame.pts is None:
                stamp += frame.duration
            else:
                stamp = frame.pts
            yield stamp, frame


def _slowed(container: av.container.InputContainer, stream: av.VideoStream) -> float | None:
    """Android tags the rate at which it filmed. An iPhone's own file keeps true time, and needs no tag."""
    try:
        filmed = float(container.metadata.get("com.android.capture.fps", 0))
    except ValueError:
        return None
    times = filmed / max(stream.average_rate or 0, stream.guessed_rate or 0, 1)
    return round(times) if 1.5 < times <= MOST_SLOWED else None


def _orientation(frame: av.VideoFrame) -> tuple[bool, int]:
    """Whether to flip top for bottom, then how many quarter turns to make, anticlockwise."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return False, 0
    a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].astype(float)
    return bool(a * d < b * c), round(-np.arctan2(b, a) / (np.pi / 2)) % 4
