"""How long the tracker may wait for its next frame. Frames in between are kept, but not decoded."""

import math
from itertools import compress

from vision.pose_table import table_of
from vision.scene import Scene

EVERY_FRAME, IN_TRAFFIC_S, IN_THE_OPEN_S, STOPPED_S, AT_REST_S = 0.0, 1 / 30, 1 / 20, 1 / 15, 1 / 5
"""The longest step from one tracked frame to the next."""
WARNING_S = 0.02
"""In a play, a step must end this long before the carrier could be reached."""
JITTER = 1.1
COASTING_S = 0.5
"""After the motor stops, a figure may still slide or fall for this long."""
STIRRED_MM, QUIET_S = 1.0, 2.0
"""The board is at rest once no hand has shown, and nobody has moved this far, for this long."""


class FrameSteps:
    """Owns the times at which the board last ran, and anything on it last stirred."""

    def __init__(self) -> None:
        self._seen_s = self._ran_s = self._stirred_s = -math.inf
        self._hidden = self._hands = False
        self._places: dict[int, tuple[float, float]] = {}

    def see(self, scene: Scene, motor_on: bool | None) -> None:
        """With `motor_on` unknown, figures who move with no hand in view show that the board runs."""
        table, moved = table_of(scene.poses), False
        seen = table.rows["seen"].tolist()
        if not motor_on:
            xs, ys = table.rows["x"].tolist(), table.rows["y"].tolist()
            places = dict(compress(zip(table.players, zip(xs, ys, strict=True), strict=True), seen))
            moved = places.keys() != self._places.keys() or any(
                math.dist(place, self._places[player]) > STIRRED_MM for player, place in places.items()
            )
            self._places = places if moved else self._places
        self._seen_s = scene.time_s
        self._hidden = not scene.trouble and not all(seen)
        self._hands = scene.hands
        if motor_on or (motor_on is None and moved and not scene.hands):
            self._ran_s = scene.time_s
        if motor_on or moved or scene.hands or scene.spoilt:
            self._stirred_s = scene.time_s

    def longest_s(self, motor_on: bool | None, in_play: bool, safe_s: float) -> float:
        """Nothing can end the play within `safe_s`."""
        running = motor_on or 0 <= self._seen_s - self._ran_s < COASTING_S or (motor_on is None and in_play)
        if self._hidden and (running or not self._hands):  # The finder brings back one figure in a frame.
            return EVERY_FRAME
        if running:
            steps = (step_s for step_s in (IN_THE_OPEN_S, IN_TRAFFIC_S) if step_s + WARNING_S <= safe_s)
            return next(steps, EVERY_FRAME)
        may_start_unseen = motor_on is None or in_play
        at_rest = self._seen_s - self._stirred_s > QUIET_S and not may_start_unseen
        return AT_REST_S if at_rest else STOPPED_S


class Thinning:
    """Picks from a camera's frames as few as keep each step within a limit."""

    def __init__(self) -> None:
        self.taken_s = self._asked_s = self._before_s = -math.inf

    def can_skip(self, time_s: float, longest_s: float) -> bool:
        """Whether the frame after this one will come soon enough. Ask of each frame, once or more."""
        if time_s != self._asked_s:
            self._before_s, self._asked_s = self._asked_s, time_s
        next_s = time_s + (time_s - max(self._before_s, self.taken_s))
        return self.taken_s < time_s < next_s <= self.taken_s + longest_s * JITTER
