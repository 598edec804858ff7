"""Whether a figure fell: his base stopped lying flat and stayed so, and the finder saw him on his side."""

import math
from dataclasses import dataclass

import numpy as np

from vision.hindsight.tracks import FLAT, Track
from vision.lens import Floats
from vision.tracking.finder import Found

SIGNS = ("always", "lasted", "recovered", "flat", "lean", "stands", "called live")
WEIGHTS = np.array([-1.14, 0.91, -4.31, -3.19, 4.47, -1.22, 2.16])
"""Log odds of a fall for each sign, from `training.fit_confidence`."""
LANDED_S = 0.3
"""A fall is over in this time."""
TOPPLE_MM = 26.0
"""How far from where it stood a base may land."""
BLINK_S = 0.1
RECOVERY_S = 0.15
"""A tumbling figure can pass for a flat base for less than this."""
STEADY, TIPPING_S = 0.9, 0.2
"""A base that has begun to tip is less surely flat than this, for up to this long."""


@dataclass(frozen=True, slots=True)
class Topple:
    """A stretch of a track in which he may have been off his feet."""

    began: int
    """The last row in which he was quite steady, and the last in which his base passed for flat."""
    stood: int
    signs: tuple[float, ...]

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-float(WEIGHTS @ self.signs)))


def topples(track: Track, strays: dict[int, list[Found]]) -> list[Topple]:
    """`strays` are the figures that the finder saw and no sound pose explains, by frame."""
    found = []
    for start, end in _stretches(track):
        lasted_s, recovered = track.times[end - 1] - track.times[max(start - 1, 0)], end < len(track.times)
        if start == 0 or (recovered and lasted_s < BLINK_S):
            continue
        late = [row for row in range(start, end) if track.times[row] - track.times[start] >= lasted_s / 3]
        leans = [
            _lean(track.places[[start - 1, row]], strays[track.frames[row]])
            for row in late
            if track.frames[row] in strays
        ]
        seen = [lean for lean in leans if lean is not None]
        signs = (
            1.0,
            min(lasted_s / LANDED_S, 1.0),
            float(recovered),
            float(track.flat[start:end].mean()),
            min(max(seen, default=0.0), 1.0),
            sum(lean < 0.25 for lean in seen) / max(len(leans), 1),
            float(any(not pose.upright for pose in track.live[start:end])),
        )
        found.append(Topple(_began(track, start - 1), start - 1, signs))
    return found


def _stretches(track: Track) -> list[list[int]]:
    """Runs of rows in which his base was not flat, or was beginning to tip as the track ended."""
    sound = track.flat > FLAT
    if len(sound) > 1:
        sound[-1] &= track.flat[-1] > STEADY
    stretches: list[list[int]] = []
    for start, end in np.flatnonzero(np.diff(sound, prepend=True, append=True)).reshape(-1, 2).tolist():
        if stretches and stretches[-1][0] and track.times[start] - track.times[stretches[-1][1]] < RECOVERY_S:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    if stretches and stretches[-1][1] < len(sound) and not track.live[-1].upright:
        stretches[-1][1] = len(sound)
    return stretches


def _began(track: Track, stood: int) -> int:
    row = stood
    while row and track.times[stood] - track.times[row] < TIPPING_S:
        if track.flat[row] > STEADY and track.live[row].steady:
            break
        row -= 1
    return row


def _lean(places: Floats, strays: list[Found]) -> float | None:
    near = [one for one in strays if np.hypot(*(places[:, :2] - (one.x, one.y)).T).min() < TOPPLE_MM]
    return max(near, key=lambda one: one.sureness).lean if near else None
