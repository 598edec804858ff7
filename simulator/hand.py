"""A coach's hand that reaches in over the nearer sideline, does one thing and leaves."""

from collections.abc import Callable

import numpy as np

from simulator.figures import Floats
from simulator.picture.models import SKINS, rod
from vision.sizes import FieldSize

REACH_S, HOLD_S = 0.45, 0.4
VISIT_S = 2 * REACH_S + HOLD_S


class Hand:
    """`work` is called while the fingers are down, with the share of the job done, and last with 1."""

    def __init__(
        self, field: FieldSize, x_mm: float, y_mm: float, start_s: float, work: Callable[[float], None]
    ) -> None:
        self.start_s, self.end_s = start_s, start_s + VISIT_S
        self._work, self._done = work, 0.0
        self._target = np.array([x_mm, y_mm, 0.0])
        side = 1.0 if y_mm > field.width_mm / 2 else -1.0
        back = np.array([0.3 if x_mm > field.length_mm / 2 else -0.3, side, 0.0])
        back /= np.linalg.norm(back)
        self._axes = np.array([back, (-back[1], back[0], 0), (0, 0, 1)])
        self._travel_mm = min(y_mm, field.width_mm - y_mm) + 0.55 * field.width_mm

    def act(self, now_s: float) -> None:
        done = min((now_s - self.start_s - REACH_S) / HOLD_S, 1.0)
        if done > self._done:
            self._done = done
            self._work(done)

    def rods(self, now_s: float) -> Floats:
        if not self.start_s < now_s < self.end_s:
            return np.empty((0, 10))
        away = max(1 - min(now_s - self.start_s, self.end_s - now_s) / REACH_S, 0.0)
        away = away * away * (3 - 2 * away)
        skin = SKINS[0]
        # Back toward the elbow, sideways, and up.
        rods = [
            rod((100, 0, 84), (230, 8, 125), 26, skin),
            rod((230, 8, 130), (520, 25, 210), 36, (96, 74, 66)),
            rod((78, -24, 66), (36, -32, 46), 10.5, skin),
            rod((36, -32, 46), (3, -12, 28), 9, skin),
        ]
        for finger in range(4):
            side, curl = -8 + 17 * finger, 9 * finger
            knuckle, joint = (32 + 3 * finger, side, 80), (-4 + curl, side + 8, 64)
            rods += [
                rod((92, side * 0.4, 82), knuckle, 14, skin),
                rod(knuckle, joint, 9, skin),
                rod(joint, (-4 + curl, side + 19, 29 + curl), 8, skin),
            ]
        hand = np.array(rods, dtype=float)
        offset = np.array([away * self._travel_mm, 0, 40 * min(4 * away, 1)])
        for end in (slice(0, 3), slice(3, 6)):
            hand[:, end] = (hand[:, end] + offset) @ self._axes + self._target
        return hand
