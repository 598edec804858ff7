"""Knocks that no figure accounts for.

Where the empty field was guessed from a clip, a figure who never moved may have become part of it.
"""

import numpy as np

from vision.events import Floats, Unseen
from vision.spotting.window import Window

PACE_S = 0.15
"""The carrier's velocity is taken over this long before a frame, and again after it."""
RUNNING_MM_S, KEPT_BY_HIM = 30.0, 0.4
"""A knock leaves a carrier who ran at least this fast with under this share of his speed."""
EXPLAINED_MM = 5.0
"""Any base this near to his may have given the knock."""
KEPT_BY_ALL = 0.75
"""If the figures together kept less of their speed than this, it was the board that stopped."""
CHANCE = 0.3


def unexplained_knocks(window: Window, carrier: int, gaps_mm: Floats, standing: np.ndarray) -> list[Unseen]:
    """The first time that he was checked in open field. `carrier` is a column."""
    times_s, poses = window.times_s, window.poses
    places, rows = poses["x"] + 1j * poses["y"], np.arange(len(times_s))
    early, late = (np.searchsorted(times_s, times_s + way * PACE_S).clip(0, rows[-1]) for way in (-1, 1))
    whole = standing & standing[early] & standing[late] & (early > 0) & (late < rows[-1])
    whole &= standing[late[late]]  # One who is about to fall slows down too.
    for row in np.flatnonzero(whole).tolist():
        first, last = early[row], late[row]
        before = (places[row] - places[first]) / max(times_s[row] - times_s[first], PACE_S / 2)
        after = (places[last] - places[row]) / max(times_s[last] - times_s[row], PACE_S / 2)
        if abs(before[carrier]) < RUNNING_MM_S or gaps_mm[first : last + 1].min() < EXPLAINED_MM:
            continue
        measured = poses["seen"][[first, row, last]].all(0)
        board_ran = np.abs(after[measured]).mean() > KEPT_BY_ALL * np.abs(before[measured]).mean()
        if board_ran and (after[carrier] / before[carrier]).real < KEPT_BY_HIM:
            cause = "something that was not recognised held the carrier up"
            return [Unseen(float(times_s[row]), float(times_s[last]), cause, CHANCE, float(times_s[row]))]
    return []
