"""From the side, one figure's body can hide the gap between his base and the one behind it."""

import math
from collections.abc import Iterator

import numpy as np

from controller.calls.doubts import Risk
from controller.review.clip_review import ClipVerdict
from vision.lens import Lens
from vision.scene import Scene
from vision.spotting.falls import BODY_MM, LIKELY

BODY_HALF_WIDTH_MM = 7.0
UNSEEN_END_MM, SIGMAS = 1.0, 2.0
"""A hidden end of a base is taken from the usual shape, which may be this far out beyond the gap's error."""
MISSED_TOUCH, SAME_S = 0.2, 0.15
"""The chance of a touch in such a gap. A call this soon after it is that touch."""


class HiddenGaps:
    """Owns the times at which each figure stood in line with the carrier, as the phone saw them."""

    def __init__(self, lens: Lens) -> None:
        self._lens = lens
        self._in_line_s: dict[int, list[float]] = {}

    def see(self, scene: Scene, carrier: int | None) -> None:
        places = {pose.player: np.array([pose.x_mm, pose.y_mm]) for pose in scene.poses}
        if carrier is None or (mine := places.pop(carrier, None)) is None:
            return
        body = BODY_MM * (mine - self._lens.below_mm) / self._lens.height_mm
        long_mm, bearing = math.hypot(*body), math.atan2(body[1], body[0])
        dx, dy = math.cos(bearing), math.sin(bearing)
        for player, theirs in places.items():
            x, y = (theirs - mine) / 2
            if abs(x * dx + y * dy) < long_mm and abs(x * dy - y * dx) < BODY_HALF_WIDTH_MM:
                self._in_line_s.setdefault(player, []).append(scene.time_s)

    def risks(self, verdict: ClipVerdict) -> Iterator[Risk]:
        """For each defender who seems to have missed him narrowly, where the gap could not be seen."""
        for approach in (one for found in verdict.findings for one in found.events.approaches):
            row = int(approach.gaps_mm.argmin())
            time_s, missed = float(approach.times_s[row]), approach.chances.sum((1, 2)).max() < LIKELY
            narrow = approach.gaps_mm[row] < UNSEEN_END_MM + SIGMAS * approach.sigmas_mm[row]
            hidden = any(abs(at_s - time_s) < SAME_S / 2 for at_s in self._in_line_s.get(approach.player, ()))
            if missed and narrow and hidden:
                why = "a body hid the gap to a defender who came very near"
                yield Risk(why, time_s + SAME_S, MISSED_TOUCH * approach.opponent)
