"""The chance that two bases touched, and how, from the gaps between them and from how they moved.

Touches and misses of half a millimetre look alike in any one frame. But a knock, a push that lasts and a turn
all tell of contact, unless somebody else was there to cause them. They also tell which part was hit, and
whether a blocker held the defender. A small network weighs all of these.
"""

from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.spotting import pair as p
from vision.tracking.kernel import kernel

TOUCH_S = 0.05
"""A frame's chance is that of a touch within this long of it."""
TICKS_S = np.array([-12, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6]) / 30
"""The moments round a frame at which the pair is looked at."""
EARLY, BEFORE, NOW, LATE = 2, 4, 6, 10
"""Places in `TICKS_S`. A figure's course is taken between the first two."""
ABOUT = slice(NOW - 2, NOW + 3)
OUT_OF_REACH_MM, OUT_OF_REACH_SIGMAS = 1.2, 4.0
"""A gap wider than both together is a miss, whatever happened."""
USUAL_MM, USUAL_SIGMA_MM, USUAL_MM_S, USUAL_ARM_MM, USUAL_TURN = 0.5, 0.3, 15.0, 8.0, 0.033
"""The network's inputs are in these units."""
SLACK_MM, OVERLAP_MM, OVERSHOOT_MM, SAME_MOMENT_S, LONGEST_TOUCH_S = 0.25, 1.0, 0.5, 0.02, 0.2
"""For timing a touch: how near its least a gap must come, how far below zero that may be, how far a track
overshoots in a knock, how exactly it is timed, and how far back its beginning is sought."""


def within_reach(gap_mm: Floats, sigma_mm: Floats) -> NDArray[np.bool_]:
    return np.asarray(gap_mm < OUT_OF_REACH_MM + OUT_OF_REACH_SIGMAS * sigma_mm)


def touch_chances(path: Floats, rows: NDArray[np.int64], toppled: bool = False) -> Floats:
    """`Approach.chances` for these rows of a path. If `toppled`, it ends because one of the two fell."""
    values = features(path, rows, path[0, p.TIME], path[-1, p.TIME], toppled)
    *hidden, last = _layers()
    for table in hidden:
        values = np.maximum(values @ table[:-1] + table[-1], 0)
    odds = np.exp((values @ last[:-1] + last[-1]).clip(-30, 30), dtype=float)
    return np.asarray(odds[:, 1:] / odds.sum(1, keepdims=True)).reshape(-1, 2, 3)


def features(
    path: Floats,
    rows: NDArray[np.int64],
    first_s: float | Floats,
    last_s: float | Floats,
    toppled: bool | NDArray[np.bool_],
) -> NDArray[np.float32]:
    """The network's inputs for each row, from the part of the path between two times."""
    times, here = path[:, p.TIME], path[rows]
    now_s = here[:, p.TIME]
    before_s, after_s = np.minimum(now_s - first_s, -TICKS_S[0]), np.minimum(last_s - now_s, TICKS_S[-1])
    ticks_s = TICKS_S.clip(-before_s[:, None], after_s[:, None])
    shown = np.abs(ticks_s - TICKS_S) < SAME_MOMENT_S / 4
    place = np.interp(now_s[:, None] + ticks_s, times, np.arange(len(times)))
    earlier, part = place.astype(int), (place % 1)[..., None]
    ticks = path[earlier] * (1 - part) + path[np.minimum(earlier + 1, len(path) - 1)] * part
    gaps, blocks, sigma = ticks[..., p.GAP], ticks[..., p.BLOCK_GAP], here[:, p.SIGMA]
    near = shown & (gaps < here[:, p.GAP, None] + USUAL_MM)
    mean_gap, mean_block = ((values * near).sum(1) / near.sum(1) for values in (gaps, blocks))
    step_s = now_s - times[np.maximum(rows - 1, 0)]
    in_usual_units = [
        gaps * shown / USUAL_MM,
        blocks * shown / USUAL_MM,
        (ticks[:, ABOUT, p.FRONT_GAP] - gaps[:, ABOUT]) / SLACK_MM,
        ticks[:, ABOUT, p.DEPTH],
        (here[:, p.SIDE_GAP] - here[:, p.GAP]) / SLACK_MM,
        here[:, p.NEXT_BLOCK_GAP] / USUAL_MM,
        here[:, [p.SIGMA, p.BLOCK_SIGMA]] / USUAL_SIGMA_MM,
        here[:, p.CORNER],
        gaps[:, NOW - 1 : NOW + 2].min(1) / sigma,
        mean_gap / sigma,
        (mean_gap - np.maximum(mean_block, 0)) / sigma,
        np.median(np.abs(np.diff(gaps[:, EARLY : LATE + 1], 2)), 1) / SLACK_MM,
        mean_block / (here[:, p.BLOCK_SIGMA] + USUAL_SIGMA_MM / 3),
        *_motion(ticks, ticks_s, shown, p.CARRIER, 1),
        *_motion(ticks, ticks_s, shown, p.DEFENDER, -1),
    ]
    shares = [
        here[:, [p.BLOCK_AHEAD, p.BLOCK_PUSH, p.SQUEEZE]],
        ticks[:, [NOW - 1, NOW + 1, -1], p.RUNNING],
        near.mean(1),
        before_s / -TICKS_S[0],
        after_s / TICKS_S[-1],
        np.minimum(np.column_stack([after_s, step_s]) / TICKS_S[NOW + 1], 2),
        toppled & (after_s < TICKS_S[-1]),
    ]
    return np.column_stack([np.arcsinh(np.column_stack(in_usual_units)), *shares]).astype(np.float32)


def _motion(ticks: Floats, ticks_s: Floats, shown: NDArray[np.bool_], at: int, way: int) -> list[Floats]:
    """How one figure's point at the gap left its course, along the line across the gap."""
    here = ticks[:, NOW]
    nx, ny, arm = way * here[:, p.NORMAL_X, None], way * here[:, p.NORMAL_Y, None], here[:, at + p.ARM, None]
    x, y, turn = (ticks[..., at + column] - here[:, at + column, None] for column in (p.X, p.Y, p.HEADING))
    cos, sin = np.cos(here[:, at + p.HEADING, None]), np.sin(here[:, at + p.HEADING, None])
    moves = np.stack([x * nx + y * ny + arm * turn, turn * np.sign(arm), x * ny - y * nx, x * cos + y * sin])
    spans_s = np.maximum(ticks_s[:, [BEFORE, LATE]] - ticks_s[:, [EARLY, NOW]], SAME_MOMENT_S / 2)
    speeds = (moves[..., [BEFORE, LATE]] - moves[..., [EARLY, NOW]]) / spans_s
    off_course = moves - moves[..., [BEFORE]] - speeds[..., :1] * (ticks_s - ticks_s[:, [BEFORE]])
    return [
        off_course[0, :, 1:] * shown[:, 1:] / USUAL_MM,
        off_course[1, :, LATE] / USUAL_TURN,
        speeds[0, :, 0] / USUAL_MM_S,
        np.abs(speeds[2]) / USUAL_MM_S,
        speeds[3] / USUAL_MM_S,
        np.abs(arm) / USUAL_ARM_MM,
        cos * nx + sin * ny,
        ticks[:, NOW - 1 : NOW + 2, at + p.THIRD_GAP].min(1),
    ]


@kernel
def touch_began_s(path: Floats, rows: NDArray[np.int64]) -> Floats:
    """When a touch near each row began: as the gap came close to the least that it reached."""
    times, gaps, began_s = path[:, p.TIME], path[:, p.GAP], np.empty(len(rows))
    for at, row in enumerate(rows):
        sigma_mm, least_mm, before = path[row, p.SIGMA], gaps[row], row
        for k in range(row, len(path)):
            if times[k] > times[row] + 2.5 * TOUCH_S:
                break
            least_mm = min(least_mm, gaps[k])
        while before and times[before] >= times[row] - 2 * TOUCH_S:
            before -= 1
        # A track may overshoot in a hard knock or a fall, and bases do not overlap.
        floor_mm = max(least_mm, min(least_mm + OVERSHOOT_MM, 0.0), -max(sigma_mm, OVERLAP_MM))
        # A fast approach that stops short by no more than the gap's error has been stopped.
        closed_mm = (gaps[before] - gaps[row]) * SAME_MOMENT_S / max(times[row] - times[before], 1e-6)
        met_mm, k = floor_mm + max(min(closed_mm, 2 * sigma_mm), SLACK_MM), row
        while gaps[k] > met_mm:
            k += 1
        while k and gaps[k - 1] <= met_mm and times[row] - times[k - 1] < LONGEST_TOUCH_S:
            k -= 1
        began_s[at] = times[k]
        if k >= 2 and gaps[k - 1] > met_mm:
            closing = (gaps[k - 2] - gaps[k - 1]) / (times[k - 1] - times[k - 2])
            began_s[at] = min(times[k - 1] + (gaps[k - 1] - floor_mm) / max(closing, 1e-6), times[k])
    return began_s


@cache
def _layers() -> list[NDArray[np.float32]]:
    with resources.files(__package__).joinpath("touch.npz").open("rb") as file, np.load(file) as tables:
        return [tables[name] for name in sorted(tables)]
