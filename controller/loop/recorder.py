"""Everything since the last snap, on a reel. The loop only queues; `work` does the writing, elsewhere."""

import pickle
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path

import cv2
import numpy as np

from common.errors import BadInput
from vision.reel import MEASURES, PICTURE, SUFFIX, ReelWriter
from vision.replay import Packed

MEMORY_BYTES = 96 * 2**20
"""For frames that wait for a slow disk."""
LEAD_S = 0.5
"""Kept at the full rate before and after anything moves."""
STILL_S = 2.0
"""Between the frames that are kept while nothing moves."""
_MOVED = 18  # Grey levels, in a picture an eighth as wide, where a felt ball is still two pixels.


@dataclass(slots=True)
class _Piece:
    kind: bytes
    time_s: float
    data: bytes
    running: bool
    written: bool = False


class Recorder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.running = False
        self.trouble = ""
        self._waiting: deque[_Piece | Path] = deque()
        self._waiting_bytes = self._reels = 0
        self._changed = threading.Condition()
        self._recent: deque[_Piece] = deque()
        self._thumbnail: cv2.typing.MatLike | None = None
        self._moving_until_s = self._kept_s = -inf
        self.path = self._next_path()
        self._writer = ReelWriter(self.path)

    def keep(self, frame: Packed) -> None:
        self._queue(_Piece(PICTURE, frame.time_s, frame.jpeg, self.running))

    def note(self, time_s: float, measures: object) -> None:
        self._queue(_Piece(MEASURES, time_s, pickle.dumps(measures), self.running))

    def snap(self) -> None:
        self.path = self._next_path()
        with self._changed:
            self._waiting.append(self.path)

    def work(self, wait_s: float = 0.0) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting, wait_s)
        while self._waiting:
            with self._changed:
                piece = self._waiting.popleft()
                self._waiting_bytes -= 0 if isinstance(piece, Path) else len(piece.data)
            if isinstance(piece, Path):
                self._begin(piece)
            else:
                self._sift(piece)

    def close(self) -> None:
        self.work()
        self._writer.close()

    def _next_path(self) -> Path:
        self._reels += 1
        return self._folder / f"{time.time_ns()}-{self._reels}{SUFFIX}"

    def _queue(self, piece: _Piece) -> None:
        with self._changed:
            if self._waiting_bytes + len(piece.data) > MEMORY_BYTES:
                self.trouble = "The disk is too slow, so this replay has gaps."
                return
            self._waiting.append(piece)
            self._waiting_bytes += len(piece.data)
            self._changed.notify()

    def _begin(self, path: Path) -> None:
        """The reel before stays, for a snap that is undone."""
        last, self._writer, self.trouble = self._writer, ReelWriter(path), ""
        last.close()
        for old in self._folder.glob(f"*{SUFFIX}"):
            if old != last.path:
                with suppress(OSError):
                    old.unlink()
        for piece in self._recent:
            piece.written = False
            self._write(piece)

    def _sift(self, piece: _Piece) -> None:
        self._recent.append(piece)
        if piece.kind == PICTURE and (piece.running or self._moved(piece.data)):
            self._moving_until_s = piece.time_s + LEAD_S
        while self._recent[0].time_s < piece.time_s - LEAD_S:
            old = self._recent.popleft()
            if old.time_s == self._kept_s or (old.kind == PICTURE and old.time_s >= self._kept_s + STILL_S):
                self._write(old)
        if piece.time_s <= self._moving_until_s:
            for recent in self._recent:
                self._write(recent)

    def _moved(self, jpeg: bytes) -> bool:
        small = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_8) if jpeg else None
        before, self._thumbnail = self._thumbnail, small
        if small is None or before is None or small.shape != before.shape:
            return True
        return bool(cv2.absdiff(small, before).max() > _MOVED)

    def _write(self, piece: _Piece) -> None:
        if piece.written:
            return
        piece.written = True
        if piece.kind == PICTURE:
            self._kept_s = piece.time_s
        try:
            self._writer.add(piece.kind, piece.time_s, piece.data)
        except BadInput as refusal:
            self.trouble = str(refusal)
