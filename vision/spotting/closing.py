"""Whether something is about to happen to the carrier, so that no frame should be passed over."""

import numpy as np

from vision.sizes import FieldSize
from vision.spotting import measure
from vision.spotting.lines import margins
from vision.spotting.window import Window

AHEAD_S, MARGIN_MM = 0.05, 2.0
"""He is closing on whatever he could come this near to in this long: until the next frame but two, at 60."""
NEAR_MM = 15.0
TEAM_MATE_ODDS = 3.0
"""With lower log odds of the carrier's jersey, a figure may be a defender."""


def is_closing(window: Window, carrier: int, way: int, size: FieldSize) -> bool:
    """By the last two frames. It is also so while he, or a defender near him, is hidden or may be falling."""
    if carrier not in window.players or len(window.frames) < 2:
        return True
    column, (before, now) = window.players.index(carrier), window.poses[-2:]
    gaps_mm = measure.gaps_to(window.poses[-1:], column, NEAR_MM)[0]
    involved = (gaps_mm < NEAR_MM) & (now["white"] * np.sign(now["white"][column]) < TEAM_MATE_ODDS)
    involved[column] = True
    if not (now["seen"] & now["steady"] & before["tracked"])[involved].all():
        return True
    steps = (now["x"] - before["x"]) + 1j * (now["y"] - before["y"])
    ahead = steps * (AHEAD_S / (window.times_s[-1] - window.times_s[-2]))
    if (gaps_mm < MARGIN_MM + np.abs(ahead - ahead[column]))[involved].any():
        return True
    to_lines = margins(measure.edges_of(now[column : column + 1], 0.0)[0], way, size)
    return bool(min(map(float, to_lines.values())) < MARGIN_MM + abs(ahead[column]))
