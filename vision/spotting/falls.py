"""Whether a figure fell: his base stopped lying flat and stayed so, and the finder saw him on his side."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.special import expit

from vision.events import SLIGHT, Fall
from vision.pose_table import PoseRow, Poses
from vision.spotting.measure import BLOCKING_MM, RIMLESS_CLARITY, gaps_to, outline
from vision.spotting.window import Window, runs
from vision.tracking.finder import Found
from vision.tracking.outline import discs, gap_between

SIGNS = ("always", "lasted", "recovered", "flat", "lean", "stands", "tracked as fallen")
WEIGHTS = np.array([-1.14, 0.91, -4.31, -3.19, 4.47, -1.22, 2.16])
"""Log odds of a fall for each sign, from `training.fit_confidence`."""
LIKELY = 0.5
DISPUTED, SHAKEN = 0.96, 12
"""The most for a fall that only the finder saw begin, or that began as a poor picture unsettled more than so
many figures. That blows no whistle, and leaves it to the second look."""
FLAT, STEADY = 0.5, 0.9
"""Chances of a flat base: above the first the picture bears a pose out, and below the second it may tip."""
LANDED_S, TIPPING_S, TIPPED_S = 0.3, 0.2, 0.08
"""A fall is over in the first of these. A base may tip for the second before it stops passing for flat, and
after the third his lean shows."""
BLINK_S, RECOVERY_S = 0.1, 0.15
"""A base that is not flat for less than the first has not fallen. One that is tumbling can pass for flat
for less than the second."""
TOPPLE_MM = 26.0
"""How far from where it stood a base may land."""
STANDING_LEAN, LYING_LEAN = 0.25, 0.55
BODY_MM, BODY_WIDTH_MM, AGAINST_MM = 33.0, 8.0, 0.8
"""The size of a fallen figure's body, and how near a base is when it is against him."""


def find_falls(window: Window, columns: Iterable[int]) -> list[Fall]:
    """Of the figures in these columns, and of any others whom the tracker has seen go down. In order."""
    upright = window.poses["upright"]
    gone_down = np.flatnonzero(upright[0] & window.poses["seen"][-1] & ~upright[-1]).tolist()
    falls = [fall for column in {*columns, *gone_down} for fall in _falls_of(window, column)]
    return sorted((fall for fall in falls if fall.chance > SLIGHT), key=lambda fall: fall.time_s)


def _falls_of(window: Window, column: int) -> Iterator[Fall]:
    poses = window.poses[:, column]
    if (poses["flat"] * poses["seen"] > STEADY).all():
        return
    rows = np.flatnonzero(poses["tracked"] & (window.frames["spoilt"] == ""))
    poses, times_s, handled = poses[rows], window.times_s[rows], window.frames["handled"][rows]
    flat = poses["flat"] * poses["seen"]
    for start, end in _not_flat(flat, times_s):
        stood = began = start - 1
        if start == 0 or handled[stood : start + 1].any():
            continue
        end = start + int(np.append(handled[start:end], True).argmax())
        lasted_s = times_s[end - 1] - times_s[stood]
        # With no rim to see, almost anything can pass for a flat base.
        recovered = end < len(rows) and not handled[end] and poses["clarity"][end].mean() > RIMLESS_CLARITY
        recovered = recovered and not _lies_there(window, column, int(rows[stood]), int(rows[end]))
        if recovered and lasted_s < BLINK_S:
            continue
        fallen = not poses["upright"][start:end].all()
        # Once he has landed he may pass for one crouching, so the finder's view of his toppling counts too.
        tipped_s = min(lasted_s / 3, TIPPED_S)
        late = [row for row in range(start, end) if times_s[row] - times_s[start] >= tipped_s]
        searched = [row for row in late if rows[row] in window.detections]
        found = [_lean(poses[[stood, row]], window.detections[rows[row]]) for row in searched]
        leans = [lean for lean in found if lean is not None]
        signs = (
            1.0,
            min(lasted_s / LANDED_S, 1.0),
            float(recovered),
            float(flat[start:end].mean()),
            min(max(leans, default=0.0), 1.0) if searched else float(fallen),
            sum(lean < STANDING_LEAN for lean in leans) / max(len(searched), 1),
            float(fallen),
        )
        while began and times_s[stood] - times_s[began] < TIPPING_S:
            if flat[began] > STEADY and poses["steady"][began]:
                break
            began -= 1
        then = window.poses[rows[began] : rows[began] + 1]
        touched = bool(gaps_to(then, column, BLOCKING_MM).min() < BLOCKING_MM)
        times = float(times_s[began]), float(times_s[stood])
        disputed = flat[stood] > STEADY and not (poses["steady"][stood] or poses["upright"][start])
        everyone = window.poses[rows[start]]
        disputed |= (everyone["tracked"] & ~everyone["steady"]).sum() > SHAKEN
        chance = min(float(expit(WEIGHTS @ signs)), DISPUTED if disputed else 1.0)
        yield Fall(window.players[column], chance, *times, touched, signs)


def _not_flat(flat: np.ndarray, times_s: np.ndarray) -> list[tuple[int, int]]:
    """Runs of rows in which his base was not flat, or was beginning to tip as the frames ended."""
    tipped = flat <= FLAT
    tipped[-1:] = flat[-1:] <= STEADY
    joined: list[tuple[int, int]] = []
    for start, end in runs(tipped):
        if joined and joined[-1][0] and times_s[start] - times_s[joined[-1][1]] < RECOVERY_S:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _lies_there(window: Window, column: int, stood: int, row: int) -> bool:
    """A body on its side can pass for a flat base. So the finder has its say, unless another is down too."""
    mine, others = window.poses[[stood], column], np.delete(window.poses[row], column)
    others = others[others["tracked"] & (others["flat"] * others["seen"] < FLAT)]
    if (np.hypot(others["x"] - mine["x"], others["y"] - mine["y"]) < 2 * TOPPLE_MM).any():
        return False
    lying = {k: (_lean(mine, found) or 0) > LYING_LEAN for k, found in sorted(window.detections.items())}
    before, after = [lying[k] for k in lying if k < stood][-2:], [lying[k] for k in lying if k >= row][:2]
    return bool(after) and all(after) and not any(before)


def _lean(poses: Poses, detections: Sequence[Found]) -> float | None:
    """Of the surest figure that the finder saw near any of these poses."""
    near = [one for one in detections if np.hypot(poses["x"] - one.x, poses["y"] - one.y).min() < TOPPLE_MM]
    return max(near, key=lambda one: one.sureness).lean if near else None


def lies_against(fallen: PoseRow, others: Poses) -> bool:
    """Whether any of these bases is against a figure who is down. His body lies left of his heading."""
    way, half_mm = fallen["heading"] - math.pi / 2, BODY_MM / 2
    x, y = fallen["x"] + math.cos(way) * half_mm, fallen["y"] + math.sin(way) * half_mm
    parts = discs(x, y, way, half_mm, *[BODY_WIDTH_MM / 2] * 3), outline(fallen)
    bases = [outline(other) for other in others[others["seen"]]]
    return any(gap_between(part, base)[0] < AGAINST_MM for part in parts for base in bases)
