"""How much a knock proves, where it may have another cause or the poses may be false."""

import numpy as np

from vision.lens import Floats
from vision.spotting import pair as p
from vision.spotting.window import Flags

NO_PROOF, TOO_SOON = 0.85, 0.5
"""What is left of a touch's chance in such a case, and where the gap had yet to close."""
OVERLAP_MM, VAGUE_MM = 4.0, 1.1
"""A gap that overlaps by more than the first, or whose error is over the second, proves no touch."""
SAME_MOMENT_S = 0.1
SOON_S, LATER_S, STILL_OPEN_MM = 0.055, 0.6, 0.5
"""A gap that is this much wider over the first of these times than within the second has yet to close."""
LEAP_RADIANS, LEAP_MM = 0.25, 2.0
"""No base turns this far from one frame to the next, and changes a gap by this much."""


def proof(path: Floats, rows: np.ndarray, stood: bool) -> Floats:
    """The share of its chance that a touch keeps in each row. `stood` is false if he may have been down."""
    false_pose = _twisted(path, rows) | (path[rows, p.GAP] < -OVERLAP_MM) | (path[rows, p.SIGMA] > VAGUE_MM)
    doubtful = false_pose | _otherwise_stopped(path, rows) | (not stood)
    return np.select([_stopped_short(path, rows), doubtful], [TOO_SOON, NO_PROOF], 1.0)


def _otherwise_stopped(path: Floats, rows: np.ndarray) -> Flags:
    """Whether the gap stayed open by more than its error, as the board or a blocker halted the defender."""
    round_s = path[rows, p.TIME] + [[-SAME_MOMENT_S], [SAME_MOMENT_S]]
    before, after = path[np.searchsorted(path[:, p.TIME], round_s).clip(0, len(path) - 1)]
    halted = (before[:, p.RUNNING] > after[:, p.RUNNING]) & (after[:, p.GAP] > after[:, p.SIGMA])
    blocked_mm = np.maximum(after[:, p.BLOCK_GAP], 0) + after[:, p.SIGMA]
    return np.asarray(halted | (np.minimum(path[rows, p.GAP], after[:, p.GAP]) > blocked_mm))


def _stopped_short(path: Floats, rows: np.ndarray) -> Flags:
    """Whether a third base may have given the carrier the knock, while this gap had yet to close."""
    soon_mm, later_mm = _least_gaps(path, rows, SOON_S), _least_gaps(path, rows, LATER_S)
    third_is_near = path[rows, p.CARRIER + p.THIRD_GAP] < soon_mm.clip(STILL_OPEN_MM)
    return np.asarray(third_is_near & (soon_mm > later_mm + STILL_OPEN_MM))


def _least_gaps(path: Floats, rows: np.ndarray, within_s: float) -> Floats:
    spans = np.column_stack([rows, np.searchsorted(path[:, p.TIME], path[rows, p.TIME] + within_s)])
    return np.minimum.reduceat(np.append(path[:, p.GAP], np.inf), spans.ravel())[::2]


def _twisted(path: Floats, rows: np.ndarray) -> Flags:
    """Whether an outline snapped round at about that time, and so was false before or after."""
    turns = np.abs(np.diff(path[:, [p.CARRIER + p.HEADING, p.DEFENDER + p.HEADING]], axis=0)).max(1)
    leaps_s = path[1:, p.TIME][(turns > LEAP_RADIANS) & (np.abs(np.diff(path[:, p.GAP])) > LEAP_MM)]
    return np.asarray((np.abs(path[rows, p.TIME, None] - leaps_s) < SAME_MOMENT_S).any(1))
