"""The true time of a clip that plays slowed down, in whole or in part."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from vision.frames import Frame
from vision.pose_table import table_of
from vision.scene import Pose, Scene
from vision.sizes import BaseSize
from vision.spotting import measure
from vision.tracking.repeats import CopyWatch

WINDOW_S = 0.2
STILL_MM_S = 3.0
USUAL_MM_S, SLOWEST_MM_S = 90.0, 32.0
"""Of the fastest figure on a running board. A clip in which he is slower than the second has been slowed."""
PLAINLY_TRUE_MM_S = 60.0
"""No slowed clip shows a figure this fast, for none runs four times as fast."""
FREE_MM = 1.5
LEAST_WINDOWS, LEAST_CHANGE = 3, 2.8
"""A change of pace lasts this long, and is by this many times."""
STEP_S, LONGEST_STEP_S = 1 / 75, 1 / 20
"""Between the measured frames of a slowed clip, in true time. The second is for frames that repeat."""
REPEATED_LEVELS = 24
"""A figure who moves changes a frame by more than this."""


@dataclass(frozen=True)
class Timing:
    """How many times slower than life each part of a clip plays."""

    starts_s: tuple[float, ...] = (0.0,)
    """In the file."""
    slowed: tuple[float, ...] = (1.0,)

    @property
    def is_true(self) -> bool:
        return set(self.slowed) == {1}

    def times(self, factor: float) -> "Timing":
        return Timing(self.starts_s, tuple(max(one * factor, 1) for one in self.slowed))

    def true_s(self, file_s: float) -> float:
        ends = (*self.starts_s[1:], math.inf)
        parts = zip(self.starts_s, ends, self.slowed, strict=True)
        return sum(max(min(file_s, end) - start, 0) / slowed for start, end, slowed in parts)

    def file_s(self, true_s: float) -> float:
        parts = list(zip(self.starts_s, self.slowed, strict=True))
        start, slowed = next((part for part in parts[::-1] if self.true_s(part[0]) <= true_s), parts[0])
        return start + (true_s - self.true_s(start)) * slowed

    def thinned(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Those worth measuring: no more than a fast camera gives, and none that an editor repeated."""
        last_s, copies = -math.inf, CopyWatch(REPEATED_LEVELS)
        for frame in frames:
            if self.is_true:
                yield frame
                continue
            step_s = self.true_s(frame.time_s) - last_s
            if step_s >= STEP_S and copies.is_new(frame.image, anyway=step_s >= LONGEST_STEP_S):
                last_s = self.true_s(frame.time_s)
                yield frame


class PaceWatch:
    """Owns the figures' speeds through a clip, by the file's own time."""

    def __init__(self, base: BaseSize) -> None:
        self._base = base
        self._last: tuple[float, dict[int, Pose], set[int]] | None = None
        self._windows: list[tuple[float, float, dict[int, float]]] = []
        """Each one's start, its fastest figure's speed, and the speeds of those who ran free."""
        self._stood: set[int] = set()
        self._fell: set[int] = set()

    def see(self, time_s: float, scene: Scene) -> None:
        if self._last and time_s - self._last[0] < WINDOW_S - 1e-3:
            return
        self._fell |= {pose.player for pose in scene.poses if not pose.upright} & self._stood
        poses = {one.player: one for one in scene.poses if one.seen and one.upright and one.steady}
        self._stood |= poses.keys()
        table = table_of(scene.poses, self._base).rows[None]
        rooms = {one.player: measure.gaps_to(table, k, FREE_MM).min() for k, one in enumerate(scene.poses)}
        free = {player for player in poses if rooms[player] > FREE_MM}
        last, self._last = self._last, (time_s, poses, free)
        if last is None or scene.hands or scene.trouble:
            return
        speeds = {
            player: math.hypot(one.x_mm - was.x_mm, one.y_mm - was.y_mm) / (time_s - last[0])
            for player, one in poses.items()
            if (was := last[1].get(player))
        }
        moving = {player: speed for player, speed in speeds.items() if speed > STILL_MM_S}
        if runners := {player: moving[player] for player in moving.keys() & free & last[2]}:
            # A track that jumps is not the fastest figure.
            ordered = sorted(moving.values())
            self._windows.append((last[0], ordered[-2] if len(ordered) > 5 else ordered[-1], runners))

    def timing(self) -> Timing:
        if len(self._windows) < LEAST_WINDOWS:
            return Timing()
        fastest = self._fastest_mm_s()
        usual = 1 if fastest >= SLOWEST_MM_S else _doublings(USUAL_MM_S / fastest)
        quick = [runners for _, top, runners in self._windows if top > fastest / 2]
        starts, slowed = [0.0], [float(usual)]
        for slow, run in groupby(self._windows, lambda window: window[1] < fastest / LEAST_CHANGE):
            windows = list(run)
            times = usual * _slowing(quick, [runners for *_, runners in windows]) if slow else usual
            if times != slowed[-1] and (not slow or len(windows) >= LEAST_WINDOWS):
                starts.append(0.0 if windows[0] is self._windows[0] else windows[0][0] - WINDOW_S / 2 * slow)
                slowed.append(times)
        return Timing(tuple(starts), tuple(slowed))

    def others(self, involved: set[int]) -> list[Timing]:
        """What the pace could also be, if one of these figures fell. Only a fall's result depends on it."""
        timing, fell = self.timing(), self._fell & involved
        if not fell or len(self._windows) < LEAST_WINDOWS or self._fastest_mm_s() > PLAINLY_TRUE_MM_S:
            return []
        return [timing.times(4)] if timing.is_true else [timing.times(0.5), timing.times(2)]

    def _fastest_mm_s(self) -> float:
        return sorted(top for _, top, _ in self._windows)[-2]


def _slowing(quick: list[dict[int, float]], slow: list[dict[int, float]]) -> int:
    """By the figures who ran free at both paces. One alone may have been caught on something."""
    ratios = [
        np.median([one[player] for one in quick if player in one])
        / np.median([one[player] for one in slow if player in one])
        for player in set().union(*quick) & set().union(*slow)
    ]
    return _doublings(float(np.median(ratios))) if len(ratios) > 1 and np.median(ratios) > LEAST_CHANGE else 1


def _doublings(times: float) -> int:
    return int(2 ** round(math.log2(times)))
