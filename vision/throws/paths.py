"""Strings streaks together: a ball starts fast, goes straight until it touches something, and only slows."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from vision.sightings import Streak

SLOWEST_MM_S, FASTEST_MM_S = 850.0, 5000.0
"""Of a ball as it is thrown."""
LEAST_STREAKS, SHORTEST_MM = 4, 55.0
LONG_PATH = 7
LONGEST_GAP_S = 0.075
SLACK_MM = 9.0
"""By which a step may be longer than the last speed allows, as paint hides the ends of streaks."""
FAINT = 0.15
SLID_MM_S, STEADY = 1200.0, 0.65
"""What is slower than this, and keeps this share of its speed, is being slid. So slow a ball soon lands."""
LOOK_S = 0.32
"""A flight and its first bounces are over in this time."""


class PathFinder:
    """Owns the recent streaks that are not yet known to be a ball or to be nothing."""

    def __init__(self) -> None:
        self._streaks: list[Streak] = []
        self._quiet_until_s = -math.inf

    def see(self, time_s: float, streaks: Sequence[Streak]) -> list[Streak] | None:
        """Gives a ball's streaks, once. A `time_s` of infinity says that no more frames will come."""
        self._streaks += [streak for streak in streaks if streak.time_s > self._quiet_until_s]
        while self._streaks and time_s - self._streaks[0].time_s > LOOK_S:
            path, stale_s = _best_path(self._streaks), self._streaks[0].time_s + LOOK_S / 4
            if path[0].time_s <= stale_s and _is_a_ball(path):
                self._streaks, self._quiet_until_s = [], time_s + 2 * LOOK_S
                return path
            self._streaks = [streak for streak in self._streaks if streak.time_s > stale_s]
        return None


def velocity(one: Streak, other: Streak) -> complex:
    """In millimetres a second: x, and y as the imaginary part."""
    return complex(other.x_mm - one.x_mm, other.y_mm - one.y_mm) / (other.time_s - one.time_s)


def is_unbroken(path: Sequence[Streak], frames: int) -> bool:
    """It spans so many `frames`. A few streaks with frames missing between them are fingertips."""
    return frames - len(path) <= 1 or len(path) >= LONG_PATH


def _best_path(streaks: Sequence[Streak]) -> list[Streak]:
    """For each streak and each one that may come before it, the best path that ends with those two."""
    paths: list[list[tuple[float, list[Streak]]]] = []
    for streak in streaks:
        worth = 1 + 0.4 * math.log(streak.strength)
        ending = [(worth, [streak])]
        for earlier, its in zip(streaks, paths, strict=False):
            if 0 < streak.time_s - earlier.time_s < LONGEST_GAP_S:
                score, path = max(
                    ((score - _cost(path, streak), path) for score, path in its), key=lambda one: one[0]
                )
                ending += [(score + worth, [*path, streak])] if score > -math.inf else []
        paths.append(ending)
    path = max((one for ending in paths for one in ending), key=lambda one: one[0])[1]
    # A twitch of the passer's fingers is no part of it.
    while len(path) > LEAST_STREAKS and path[0].strength < FAINT * median(one.strength for one in path[1:4]):
        path = path[1:]
    return path


def _cost(path: list[Streak], streak: Streak) -> float:
    last = path[-1]
    new, step_s = velocity(last, streak), streak.time_s - last.time_s
    if abs(new) > FASTEST_MM_S:
        return math.inf
    cost = 10 * step_s + _askew(last, new) * (len(path) == 1)
    if len(path) == 1:
        return cost
    old = velocity(path[-2], last)
    # The first streak is cut short by the release, and one that turns a corner falls short too.
    fastest = max(abs(velocity(*pair)) for pair in pairwise(path[-3:]))
    if abs(new) > (2.2 if len(path) == 2 else 1.2) * fastest + SLACK_MM / step_s:
        return math.inf
    return cost + 1.2 * min(abs(new - old) / (abs(old) + SLACK_MM / step_s), 1.0)


def _askew(streak: Streak, way: complex) -> float:
    """From 0 to 1, how far a long streak lies across the way in which it is supposed to go."""
    long = min(max(streak.length_mm / streak.width_mm - 1.5, 0), 1)
    return long * abs(math.sin(streak.heading - math.atan2(way.imag, way.real)))


def _is_a_ball(path: list[Streak]) -> bool:
    steps = [(one, other, velocity(one, other)) for one, other in pairwise(path)]
    travel_mm = sum(abs(way) * (other.time_s - one.time_s) for one, other, way in steps)
    if len(path) < LEAST_STREAKS or travel_mm < SHORTEST_MM:
        return False
    speeds = [abs(way) for *_, way in steps]
    if median(speeds) < SLID_MM_S and speeds[-1] > STEADY * median(speeds[:3]):
        return False
    return any(abs(way) > SLOWEST_MM_S and _askew(one, way) < 0.5 for one, _, way in steps[:2])
