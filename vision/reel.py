"""A scratch file of frames and what was measured in them, which one process writes while another reads.

Each piece is a head (kind, time, length) and its bytes. It is never kept: a clip is what lasts.
"""

import shutil
import struct
import threading
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self
from uuid import uuid4

from common.errors import BadInput
from vision.frames import Frame
from vision.replay import Packed

SUFFIX = ".reel1"
MOST_BYTES = 4 * 2**30
SPARE_BYTES = 200 * 2**20
"""Left free on the disk, so that video never crowds out the game's record."""

PICTURE, MEASURES = b"P", b"M"
_UNCHECKED_BYTES = 8 * 2**20
_HEAD = struct.Struct("<cdI")


def new_reel(folder: Path) -> Path:
    return folder / f"{uuid4().hex}{SUFFIX}"


class ReelWriter:
    """Adds to one reel, as far as there is room."""

    def __init__(self, path: Path, most_bytes: int = MOST_BYTES) -> None:
        self.path, self._most_bytes = path, most_bytes
        self.size = 0
        self._room_until = 0
        self._file: BinaryIO | None = None

    def add(self, kind: bytes, time_s: float, data: bytes) -> None:
        try:
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self.path.open("ab")
            if self.size > self._most_bytes:
                raise BadInput(f"The replay stops at {self._most_bytes // 2**30} GB of video.")
            if self.size >= self._room_until:
                if shutil.disk_usage(self.path.parent).free < SPARE_BYTES:
                    raise BadInput("The disk is nearly full, so there is no replay. Free some space.")
                self._room_until = self.size + _UNCHECKED_BYTES
            self.size += self._file.write(_HEAD.pack(kind, time_s, len(data))) + self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise BadInput(
                f"Cannot keep the replay in '{self.path.parent}': {error.strerror}. Free some space."
            ) from error

    def close(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()


class Reel:
    """Only an index is held in memory. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.times_s: list[float] = []
        self._pieces: dict[tuple[bytes, float], tuple[int, int]] = {}
        self._file: BinaryIO | None = None
        self._end = 0
        self._lock = threading.Lock()

    def refresh(self) -> Self:
        """Take in what has been written since."""
        with self._lock, suppress(OSError):
            file = self._file = self._file or self.path.open("rb", buffering=0)
            size = file.seek(0, 2)
            while self._end + _HEAD.size <= size:
                file.seek(self._end)
                kind, time_s, length = _HEAD.unpack(file.read(_HEAD.size))
                start = self._end + _HEAD.size
                if start + length > size or kind not in (PICTURE, MEASURES):
                    break
                self._pieces[kind, time_s], self._end = (start, length), start + length
                if kind == PICTURE and (not self.times_s or time_s > self.times_s[-1]):
                    self.times_s.append(time_s)
        return self

    def __len__(self) -> int:
        return len(self.times_s)

    def __del__(self) -> None:
        # A screen and a clip that is being saved may share a reel: the last to let go closes it.
        if self._file:
            self._file.close()

    def index_at(self, time_s: float) -> int:
        """The first frame at or after a time; failing that, the last."""
        return min(bisect_left(self.times_s, time_s - 1e-4), len(self) - 1)

    def packed(self, index: int) -> Packed:
        return Packed(self.times_s[index], self._read(PICTURE, index))

    def picture_bytes(self, index: int) -> int:
        return self._pieces[PICTURE, self.times_s[index]][1]

    def frames(self) -> Iterator[Frame]:
        """One for each index: a broken picture is replaced by a whole one beside it."""
        whole = next(filter(None, (self.packed(index).unpack() for index in range(len(self)))), None)
        for index in range(len(self)):
            if whole := self.packed(index).unpack() or whole:
                yield Frame(self.times_s[index], whole.image)

    def measures(self, index: int) -> bytes:
        """Empty for a frame that was not tracked."""
        return self._read(MEASURES, index)

    def _read(self, kind: bytes, index: int) -> bytes:
        with self._lock:
            place = self._pieces.get((kind, self.times_s[index]))
            if place is None or self._file is None:
                return b""
            self._file.seek(place[0])
            return self._file.read(place[1])
