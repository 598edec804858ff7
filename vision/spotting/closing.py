"""How soon something could happen to the carrier. Until then, frames can be passed over."""

import numpy as np

from vision.sizes import FieldSize
from vision.spotting import measure
from vision.spotting.lines import margins
from vision.spotting.window import Window

MARGIN_MM, LEAST_MM_S = 1.5, 20.0
"""For the error of a gap, and for a change of course."""
NEAR_MM = 20.0
TEAM_MATE_ODDS = 3.0
"""With lower log odds of the carrier's jersey, a figure may be a defender."""


def safe_for_s(window: Window, carrier: int, way: int, size: FieldSize) -> float:
    """By the last two frames. It is zero while he, or a defender near him, is hidden or may be falling."""
    if carrier not in window.players or len(window.frames) < 2:
        return 0.0
    column, (before, now) = window.players.index(carrier), window.poses[-2:]
    gaps_mm = measure.gaps_to(window.poses[-1:], column, NEAR_MM)[0]
    involved = (gaps_mm < NEAR_MM) & (now["white"] * np.sign(now["white"][column]) < TEAM_MATE_ODDS)
    involved[column] = True
    if not (now["seen"] & now["steady"] & before["tracked"])[involved].all():
        return 0.0
    steps = (now["x"] - before["x"]) + 1j * (now["y"] - before["y"])
    velocities = steps / (window.times_s[-1] - window.times_s[-2])
    closing_mm_s = np.abs(velocities - velocities[column])
    # His own column stands for the nearest line.
    gaps_mm[column] = min(margins(measure.edges_of(now[column : column + 1], 0.0)[0], way, size).values())
    closing_mm_s[column] = abs(velocities[column])
    return float(((gaps_mm - MARGIN_MM) / (closing_mm_s + LEAST_MM_S))[involved].min())
