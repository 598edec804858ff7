"""What a challenge can need of the video: runs of the board, throws and kicks.

Every frame is held in memory for some seconds. The loop only notes which are wanted, and `work`, on another
thread, copies those to the play's reel.
"""

import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

import cv2

from common.errors import BadInput
from controller.loop.recent import Recent
from vision.frames import Frame
from vision.reel import MEASURES, PICTURE, SUFFIX, ReelWriter, new_reel
from vision.replay import Packed

MEMORY_BYTES, MEMORY_S = 256 * 2**20, 20.0
"""That is 14 seconds of 1080p at 60 frames a second."""
KICK_S = 600.0
"""A kick is entered after it was made, and a disputed one long after. Its frames are held for this long."""
REEL_BYTES = 2**30
FIDGET_BYTES = REEL_BYTES // 2
"""Past this, a wait for a throw is kept only from `THROW_S` before its end, to leave room for the run."""
LEAD_S, AFTER_S, THROW_S = 0.5, 1.0, 8.0
_MOVED = 30  # Levels of any colour, in a picture an eighth as wide, where a felt ball is still two pixels.


@dataclass(slots=True)
class _Stretch:
    after_s: float
    until_s: float


@dataclass(slots=True)
class _Filling:
    """A reel, and what it has yet to be given."""

    writer: ReelWriter
    wanted: deque[_Stretch] = field(default_factory=deque)
    kick: list[tuple[float, bytes]] = field(default_factory=list)
    """Pictures from before those that are wanted."""
    written_s: dict[bytes, float] = field(default_factory=lambda: {PICTURE: -inf, MEASURES: -inf})


class Recorder:
    """Owns the recent frames and the reels that are made of them."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Lock()
        self.trouble = ""
        self._running = self._throwing = self._kicking = False
        self._recent = {
            PICTURE: Recent(MEMORY_BYTES, MEMORY_S),
            MEASURES: Recent(MEMORY_BYTES // 8, MEMORY_S),
        }
        self._moved_s: deque[float] = deque()
        self._thumbnail: cv2.typing.MatLike | None = None
        self._fillings: deque[_Filling] = deque()
        self._begin(new_reel(folder))

    @property
    def wants_every_frame(self) -> bool:
        with self._lock:
            wanted, newest_s = self._fillings[-1].wanted, self._recent[PICTURE].newest_s
            trailing = bool(wanted) and newest_s < wanted[-1].until_s
            # A kick at the goal may be entered only after it was made.
            moving = bool(self._moved_s) and newest_s < self._moved_s[-1] + LEAD_S
            return self._running or self._throwing or self._kicking or trailing or moving

    def keep(self, frame: Packed) -> None:
        with self._lock:
            self._recent[PICTURE].add(frame.time_s, frame.jpeg)
            if self._running:
                self._want(frame.time_s - LEAD_S, frame.time_s + AFTER_S)
            elif self._kicking and self._moved_s:
                self._hold_for_a_kick(self._moved_s[-1])

    def note(self, time_s: float, measures: bytes) -> None:
        with self._lock:
            self._recent[MEASURES].add(time_s, measures)

    def watch(self, frame: Frame) -> None:
        """For movement on a stopped board."""
        if self._running or not self._differs(frame):
            return
        with self._lock:
            self._moved_s.append(frame.time_s)
            while self._moved_s[0] < frame.time_s - MEMORY_S:
                self._moved_s.popleft()
            if self._throwing and self._fillings[-1].writer.size < FIDGET_BYTES:
                self._want(frame.time_s - LEAD_S, frame.time_s + LEAD_S)

    def follow(self, running: bool, throwing: bool, kicking: bool = False) -> None:
        """Whether a play is running, or is stopped for a throw, or a kick at goal is due with no snap."""
        with self._lock:
            if self._throwing and not throwing:
                self._want_movement(THROW_S)
            self._running, self._throwing, self._kicking = running, throwing, kicking

    def snap(self) -> None:
        with self._lock:
            self._begin(new_reel(self._folder))

    def keep_recent(self, reel: Path) -> None:
        """For a play that had no snap, such as a kick: whatever has moved, on a reel of its own."""
        with self._lock:
            kick = self._kick.between(-inf, inf)
            self._begin(reel)
            filling = self._fillings[-1]
            if kick:
                filling.kick, filling.written_s[PICTURE] = kick, kick[-1][0]
            self._want_movement(MEMORY_S)
            if not (kick or filling.wanted):
                now_s = self._recent[PICTURE].newest_s
                self._want(now_s - LEAD_S, now_s + LEAD_S)

    def frames(self, after_s: float, until_s: float = inf) -> list[Packed]:
        """Every frame that is still in memory, wanted or not. It never waits for a disk."""
        with self._lock:
            return [Packed(*held) for held in self._recent[PICTURE].between(after_s, until_s)]

    def work(self) -> None:
        while len(self._fillings) > 1:
            self._fill(done := self._fillings[0])
            done.writer.close()
            with self._lock:
                self._fillings.popleft()
                kept = {done.writer.path, *(filling.writer.path for filling in self._fillings)}
            self.trouble = ""
            # The reel before stays, for a snap that is undone.
            for old in set(self._folder.glob(f"*{SUFFIX}")) - kept:
                with suppress(OSError):
                    old.unlink()
        self._fill(self._fillings[0])

    def close(self) -> None:
        self.work()
        self._fillings[0].writer.close()

    def _begin(self, reel: Path) -> None:
        self.path, self._kick = reel, Recent(MEMORY_BYTES, KICK_S)
        self._fillings.append(_Filling(ReelWriter(reel, REEL_BYTES)))

    def _hold_for_a_kick(self, moved_s: float) -> None:
        after_s = max(moved_s - LEAD_S, self._kick.newest_s)
        if self._recent[PICTURE].newest_s <= moved_s + 2 * LEAD_S:
            for picture in self._recent[PICTURE].between(after_s, moved_s + LEAD_S):
                self._kick.add(*picture)

    def _want_movement(self, last_s: float) -> None:
        since_s = self._recent[PICTURE].newest_s - last_s
        for time_s in self._moved_s:
            if time_s > since_s:
                self._want(time_s - LEAD_S, time_s + LEAD_S)

    def _want(self, after_s: float, until_s: float) -> None:
        wanted, after_s = self._fillings[-1].wanted, max(after_s, self._recent[PICTURE].dropped_s + LEAD_S)
        if wanted and after_s <= wanted[-1].until_s:
            wanted[-1].until_s = max(wanted[-1].until_s, until_s)
        elif after_s < until_s:
            wanted.append(_Stretch(after_s, until_s))

    def _differs(self, frame: Frame) -> bool:
        small = cv2.resize(frame.image, None, fx=1 / 8, fy=1 / 8)
        before, self._thumbnail = self._thumbnail, small
        if before is None or small.shape != before.shape:
            return False
        return cv2.norm(small, before, cv2.NORM_INF) > _MOVED

    def _fill(self, filling: _Filling) -> None:
        for kind, time_s, data in self._unwritten(filling):
            try:
                filling.writer.add(kind, time_s, data)
            except BadInput as refusal:
                self.trouble = str(refusal)

    def _unwritten(self, filling: _Filling) -> list[tuple[bytes, float, bytes]]:
        with self._lock:
            pieces, filling.kick = [(PICTURE, *picture) for picture in filling.kick], []
            for stretch in filling.wanted:
                for kind, recent in self._recent.items():
                    after_s = max(stretch.after_s, filling.written_s[kind])
                    if kind == PICTURE and after_s < min(recent.dropped_s, stretch.until_s - LEAD_S):
                        self.trouble = "The disk is too slow, so this replay has gaps."
                    for time_s, data in recent.between(after_s, stretch.until_s):
                        pieces.append((kind, time_s, data))
                        filling.written_s[kind] = time_s
            # A frame's measures follow its picture, so a stretch is not let go at once.
            while filling.wanted and filling.wanted[0].until_s + LEAD_S < self._recent[PICTURE].newest_s:
                filling.wanted.popleft()
        return pieces
