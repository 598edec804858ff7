"""The poses of consecutive frames as one table, which is all that the detector is given."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.pose_table import POSE, Poses, table_of
from vision.scene import Scene
from vision.sizes import BaseSize
from vision.tracking.finder import Found
from vision.tracking.kernel import inline, length

Flags = NDArray[np.bool_]
MOST_FRAMES = 3600
"""This bounds the memory. Past it, the older half of the frames goes."""
CRAWL_MM, CRAWL_S = 0.5, 0.03
"""A figure who moves this far in this time is crawling."""
CRAWLING_SHARE, CRAWLING_SHARE_UNDER_HANDS = 0.15, 0.3
"""With more of the measured figures than this crawling, the board runs. Fingers move some figures too."""
SEEN_SHARE = 0.4
"""With fewer of the figures than this in view, the picture does not say whether the board runs."""
SHORTEST_PAUSE_S = 1.2
"""Nobody stops the board, reaches in and starts it again in less time than this."""
COASTING_S = 0.4
"""Figures may move or topple by themselves for this long after the motor stops."""
IDLE_S, STIRRED_MM = 0.8, 0.6
"""Frames are left out once the board has stood this long, while nobody moves this far."""
FRAME = np.dtype([("time_s", "f8"), ("running", "f8"), ("handled", "?"), ("hands", "?"), ("spoilt", "O")])
"""`running` is NaN where neither the motor nor the picture says. `handled` frames are no part of a play."""


@dataclass(frozen=True)
class Window:
    """A row for each frame, and in `poses` a column for each player."""

    frames: NDArray[np.void]
    players: Sequence[int]
    poses: Poses
    detections: Mapping[int, Sequence[Found]] = field(default_factory=dict)
    """For each frame that was searched round the carrier, the figures found there that no pose explains."""

    @property
    def times_s(self) -> Floats:
        return np.asarray(self.frames["time_s"])

    @cached_property
    def running(self) -> Flags:
        """Where the picture does not say, the board may have run unless it stood both before and after."""
        running = self.frames["running"]
        if math.isnan(running.sum()):
            known = np.flatnonzero(~np.isnan(running))
            running = np.interp(np.arange(len(running)), [-1, *known, len(running)], [0, *running[known], 1])
        flags, times_s = np.asarray(running > 0), self.times_s
        for start, end in runs(~flags) if self.frames["hands"].any() else ():
            brief = start > 0 and end < len(flags) and times_s[end] - times_s[start] < SHORTEST_PAUSE_S
            flags[start:end] = brief and self.frames["hands"][start:end].any()
        return flags


class PoseLog:
    """Owns the poses of one run of the board, frame by frame, in bounded memory."""

    def __init__(self, base: BaseSize) -> None:
        self._base = base
        self._columns: dict[int, int] = {}
        self._frames, self._poses = np.zeros(0, FRAME), np.zeros((0, 0), POSE)
        self._count = 0
        self._ran_s = -math.inf

    def __len__(self) -> int:
        return self._count

    def add(self, scene: Scene, motor_on: bool | None) -> None:
        """With `motor_on` unknown, the poses tell whether the board runs."""
        if self._count and scene.time_s <= self._frames[self._count - 1]["time_s"]:
            return
        table = table_of(scene.poses, self._base)
        columns = [self._columns.setdefault(player, len(self._columns)) for player in table.players]
        self._make_room()
        row = np.zeros(self._poses.shape[1], POSE)
        row[columns] = table.rows
        spoilt = scene.spoilt or ("the camera lost the field" if scene.trouble else "")
        row["seen"] &= not spoilt
        running = self._crawling(row, scene) if motor_on is None else float(motor_on)
        if running != 0 or not self._count:
            self._ran_s = scene.time_s
        still_s = scene.time_s - self._ran_s
        handled = running == 0 and (scene.hands or (motor_on is False and still_s > COASTING_S))
        if still_s > IDLE_S and self._count > 2 and self._repeats_the_last(row, handled):
            self._count -= 1
        self._frames[self._count] = scene.time_s, running, handled, scene.hands, spoilt
        self._poses[self._count] = row
        self._count += 1

    def window(self, since_s: float = -math.inf) -> Window:
        """It shares the log's memory, so it holds only until the next frame is added."""
        rows = slice(bisect_left(self._frames["time_s"], since_s, hi=self._count), self._count)
        return Window(self._frames[rows], list(self._columns), self._poses[rows, : len(self._columns)])

    def _make_room(self) -> None:
        if self._count == MOST_FRAMES:
            # The very first frame stays, so that those which go count as missing.
            self._count = MOST_FRAMES // 2
            self._frames[1 : self._count] = self._frames[self._count + 1 :]
            self._poses[1 : self._count] = self._poses[self._count + 1 :]
            self._frames["running"][1] = 1
        rows, columns = self._poses.shape
        if self._count == rows or len(self._columns) > columns:
            size = min(2 * rows + 64, MOST_FRAMES) if self._count == rows else rows
            frames, poses = np.zeros(size, FRAME), np.zeros((size, len(self._columns)), POSE)
            frames[:rows], poses[:rows, :columns] = self._frames, self._poses
            self._frames, self._poses = frames, poses

    def _crawling(self, row: Poses, scene: Scene) -> float:
        times_s = self._frames["time_s"][: self._count]
        for earlier in range(bisect_left(times_s, scene.time_s - CRAWL_S) - 1, -1, -1):
            if not any(row["seen"]):
                return math.nan
            if any(self._poses[earlier]["seen"]):
                measured, crawling = _count_moves(self._poses[earlier], row, CRAWL_MM)
                share = CRAWLING_SHARE_UNDER_HANDS if scene.hands else CRAWLING_SHARE
                enough = measured > SEEN_SHARE * len(scene.poses)
                return float(crawling > share * measured) if enough else math.nan
        return 0.0

    def _repeats_the_last(self, row: Poses, handled: bool) -> bool:
        before = self._count - 2
        if handled:
            return bool(self._frames["handled"][before : self._count].all())
        return not _count_moves(self._poses[before], row, STIRRED_MM)[1]


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and the end of each run of true flags."""
    if not flags.any():
        return []
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


@inline
def _count_moves(before: Poses, after: Poses, least_mm: float) -> tuple[int, int]:
    """How many were seen standing in both frames, and how many of those moved further than `least_mm`."""
    measured = moved = 0
    for k in range(len(after)):
        if before[k].seen and after[k].seen and after[k].upright:
            measured += 1
            moved += length(after[k].x - before[k].x, after[k].y - before[k].y) > least_mm
    return measured, moved
