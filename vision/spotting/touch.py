"""The chance that two bases touched, from the gap between them and from how they moved.

Touches and misses of half a millimetre look alike in any one frame. But a knock, a push that lasts, a turn
and a fall all tell of contact, unless somebody else was there to cause them. A small network weighs these.
"""

import math
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.scene import Pose
from vision.sizes import BaseSize
from vision.spotting import measure
from vision.tracking.kernel import inline, kernel
from vision.tracking.outline import gap_between, outline_of, outline_row

TOUCH_S = 0.05
"""A frame's chance is that of a touch within this long of it."""
TICK_S = 1 / 30
TICKS = (-6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6)
"""The moments round a frame at which the pair is looked at."""
WINDOW_S = 6 * TICK_S
CROWD_MM = 4.0
"""A third base further off than this explains nothing."""
OUT_OF_REACH_MM, OUT_OF_REACH_SIGMAS = 1.2, 4.0
"""A gap wider than both together is a miss, whatever happened."""
SLACK_MM, OVERLAP_MM, SAME_MOMENT_S = 0.25, 1.0, 0.02
"""For timing a touch: how near its least a gap must come, how far below zero that may be, and how exactly."""

# A pair's path has a row for each frame. A figure's part is `outline_row`, then whether his front is known
# and the gap to the nearest third base.
TIME, GAP, SIGMA, RUNNING, MINE = range(5)
FRONT_KNOWN, THIRD_GAP, PER_FIGURE = 7, 8, 9
THEIRS = MINE + PER_FIGURE
COLUMNS = THEIRS + PER_FIGURE
FEATURES = 3 * len(TICKS) + 2 * 6 + 11


def path_row(
    time_s: float,
    mine: Pose,
    theirs: Pose,
    others: Sequence[Pose],
    running: bool,
    base: BaseSize,
    doubt_mm: float,
) -> list[float]:
    gap = measure.between(mine, theirs, base).gap.widened(doubt_mm)
    row = [time_s, gap.mm, gap.sigma_mm, float(running)]
    third = [pose for pose in others if pose.player not in (mine.player, theirs.player)]
    for pose in (mine, theirs):
        row += [*outline_row(pose, base), float(pose.front_sure), measure.room(pose, third, base, CROWD_MM)]
    return row


def within_reach(gap_mm: float | Floats, sigma_mm: float | Floats) -> NDArray[np.bool_]:
    return np.asarray(gap_mm < OUT_OF_REACH_MM + OUT_OF_REACH_SIGMAS * sigma_mm)


def touch_chances(path: Floats, frames: NDArray[np.int64], toppled: bool = False) -> Floats:
    """For these rows of a path. `toppled` says that it ends because one of the two began to fall."""
    said = describe(path, frames, toppled)
    *hidden, last = _layers()
    for table in hidden:
        said = np.maximum(said @ table[:-1] + table[-1], 0)
    return np.asarray(1 / (1 + np.exp(-(said @ last[:-1] + last[-1])[:, 0].clip(-12, 12))))


def met_s(path: Floats, frame: int) -> float:
    """When a touch near this row began: as the gap came close to the least that it reached."""
    times, gaps, sigma_mm = path[:, TIME], path[:, GAP], path[frame, SIGMA]
    soon = np.flatnonzero((times >= times[frame]) & (times <= times[frame] + 2.5 * TOUCH_S))
    # A track may overshoot in a hard knock or a fall, and bases do not overlap.
    floor_mm = max(gaps[soon].min(), min(gaps[soon].min() + 0.5, 0.0), -max(sigma_mm, OVERLAP_MM))
    # A fast approach that stops short by no more than the gap's error has been stopped.
    before = max(int(np.searchsorted(times, times[frame] - 2 * TOUCH_S)) - 1, 0)
    closed_mm = (gaps[before] - gaps[frame]) * SAME_MOMENT_S / max(times[frame] - times[before], 1e-6)
    slack_mm = max(min(closed_mm, 2 * sigma_mm), SLACK_MM)
    k = int(soon[np.argmax(gaps[soon] <= floor_mm + slack_mm)])
    while k and gaps[k - 1] <= floor_mm + slack_mm and times[frame] - times[k - 1] < WINDOW_S:
        k -= 1
    if k < 2 or gaps[k - 1] <= floor_mm + slack_mm:
        return float(times[k])
    closing = (gaps[k - 2] - gaps[k - 1]) / (times[k - 1] - times[k - 2])
    return float(min(times[k - 1] + (gaps[k - 1] - floor_mm) / max(closing, 1e-6), times[k]))


@cache
def _layers() -> list[Floats]:
    with resources.files(__package__).joinpath("touch.npz").open("rb") as file, np.load(file) as tables:
        return [tables[name].astype(float) for name in sorted(tables)]


@kernel
def describe(path: Floats, frames: NDArray[np.int64], toppled: bool) -> Floats:
    """What the network is told of each frame."""
    out, times = np.zeros((len(frames), FEATURES)), path[:, TIME]
    for row in range(len(frames)):
        k, said = frames[row], out[row]
        now, here = times[k], path[k]
        before, after = min(now - times[0], WINDOW_S), min(times[-1] - now, WINDOW_S)
        _, nx, ny, x, y = gap_between(outline_of(here[MINE:]), outline_of(here[THEIRS:]))
        for i in range(len(TICKS)):
            if -before - 0.004 < TICKS[i] * TICK_S < after + 0.004:
                said[i] = math.asinh(2 * _at(path, GAP, now + TICKS[i] * TICK_S))
        at = len(TICKS)
        for part, way in ((MINE, 1.0), (THEIRS, -1.0)):
            at = _describe_figure(path, k, part, (way * nx, way * ny, x, y), before, after, said, at)
        least, total, count = here[GAP], 0.0, 0
        for j in range(len(times)):
            if abs(times[j] - now) <= TOUCH_S:
                least = min(least, path[j, GAP])
            if abs(times[j] - now) <= WINDOW_S and path[j, GAP] < here[GAP] + 0.5:
                total, count = total + path[j, GAP], count + 1
        step = (times[-1] - times[0]) / max(len(times) - 1, 1)
        said[at], said[at + 1] = math.log(here[SIGMA] / 0.3), math.asinh(least / here[SIGMA])
        said[at + 2], said[at + 3] = math.asinh(total / count / here[SIGMA]), count * step / WINDOW_S
        said[at + 4], said[at + 5] = before / WINDOW_S, after / WINDOW_S
        said[at + 6], said[at + 7] = min(after / TICK_S, 2.0), min(step / TICK_S, 2.0)
        said[at + 8], said[at + 9] = here[RUNNING], _at(path, RUNNING, now + after)
        said[at + 10] = toppled and after < WINDOW_S
    return out


@inline
def _describe_figure(
    path: Floats,
    k: int,
    part: int,
    contact: tuple[float, float, float, float],
    before: float,
    after: float,
    said: Floats,
    at: int,
) -> int:
    """How the point of his base at the gap left its course, along the line across the gap."""
    (nx, ny, x, y), here, now = contact, path[k], path[k, TIME]
    arm = (x - here[part]) * ny - (y - here[part + 1]) * nx
    start, end = now - min(before, 4 * TICK_S), now - min(before / 2, 2 * TICK_S)
    span, late = max(end - start, 0.01), now + min(after, 4 * TICK_S)
    vx = (_at(path, part, end) - _at(path, part, start)) / span
    vy = (_at(path, part + 1, end) - _at(path, part + 1, start)) / span
    spin = (_turned(path, part + 2, k, end) - _turned(path, part + 2, k, start)) / span
    for i in range(len(TICKS)):
        then = now + TICKS[i] * TICK_S
        if -before - 0.004 < then - now < after + 0.004:
            dx = _at(path, part, then) - _at(path, part, end) - vx * (then - end)
            dy = _at(path, part + 1, then) - _at(path, part + 1, end) - vy * (then - end)
            turn = _turned(path, part + 2, k, then) - _turned(path, part + 2, k, end) - spin * (then - end)
            said[at + i] = math.asinh(2 * (dx * nx + dy * ny + arm * turn))
    at += len(TICKS)
    turn = _turned(path, part + 2, k, late) - _turned(path, part + 2, k, end) - spin * (late - end)
    said[at], said[at + 1] = (
        math.asinh((vx * nx + vy * ny + arm * spin) / 15),
        math.asinh(abs(vx * ny - vy * nx) / 15),
    )
    said[at + 2], said[at + 3] = math.asinh(30 * turn * math.copysign(1.0, arm)), abs(arm) / 8
    said[at + 4] = here[part + FRONT_KNOWN] * (math.cos(here[part + 2]) * nx + math.sin(here[part + 2]) * ny)
    room = min(_at(path, part + THIRD_GAP, now - TICK_S), _at(path, part + THIRD_GAP, now + TICK_S))
    said[at + 5] = math.asinh(min(room, here[part + THIRD_GAP]))
    return at + 6


@inline
def _row_before(path: Floats, time_s: float) -> tuple[int, int, float]:
    j = 0
    while j < len(path) - 2 and path[j + 1, TIME] <= time_s:
        j += 1
    later = min(j + 1, len(path) - 1)
    return (
        j,
        later,
        min(max((time_s - path[j, TIME]) / max(path[later, TIME] - path[j, TIME], 1e-9), 0.0), 1.0),
    )


@inline
def _at(path: Floats, column: int, time_s: float) -> float:
    j, later, part = _row_before(path, time_s)
    return float(path[j, column] + part * (path[later, column] - path[j, column]))


@inline
def _turned(path: Floats, column: int, k: int, time_s: float) -> float:
    """Since row `k`. Half a turn is the tracker changing its mind about his front."""
    j, later, part = _row_before(path, time_s)
    first = (path[j, column] - path[k, column] + math.pi / 2) % math.pi - math.pi / 2
    second = (path[later, column] - path[k, column] + math.pi / 2) % math.pi - math.pi / 2
    return float(first + part * (second - first))
