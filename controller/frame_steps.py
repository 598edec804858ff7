"""How long the tracker may wait for its next frame. Frames in between are kept, but not decoded."""

import math

from vision.scene import Scene

EVERY_FRAME, IN_THE_OPEN_S, STOPPED_S, AT_REST_S = 0.0, 0.025, 0.058, 0.19
"""The least step. Each is a little short of a whole number of frames: for 30, 15 and 5 a second."""
COASTING_S = 0.5
"""After the motor stops, a figure may still slide or fall for this long."""
STIRRED_MM, QUIET_S = 1.0, 2.0
"""The board is at rest once no hand has shown, and nobody has moved this far, for this long."""


class FrameSteps:
    """Owns the times at which the board last ran, and anything on it last stirred."""

    def __init__(self) -> None:
        self.seen_s = self._ran_s = self._stirred_s = -math.inf
        self._places: dict[int, tuple[float, float]] = {}

    def see(self, scene: Scene, motor_on: bool | None) -> None:
        """With `motor_on` unknown, figures who move with no hand in view show that the board runs."""
        moved = False
        if not motor_on:
            places = {pose.player: (pose.x_mm, pose.y_mm) for pose in scene.poses if pose.seen}
            moved = places.keys() != self._places.keys() or any(
                math.dist(place, self._places[player]) > STIRRED_MM for player, place in places.items()
            )
            self._places = places if moved else self._places
        self.seen_s = scene.time_s
        if motor_on or (motor_on is None and moved and not scene.hands):
            self._ran_s = scene.time_s
        if motor_on or moved or scene.hands or scene.spoilt:
            self._stirred_s = scene.time_s

    def least_s(self, motor_on: bool | None, in_play: bool, urgent: bool) -> float:
        """A frame that comes sooner after the last is not needed. `urgent` if the play could end by then."""
        if motor_on or 0 <= self.seen_s - self._ran_s < COASTING_S or (motor_on is None and in_play):
            return EVERY_FRAME if urgent else IN_THE_OPEN_S
        may_start_unseen = motor_on is None or in_play
        at_rest = self.seen_s - self._stirred_s > QUIET_S and not may_start_unseen
        return AT_REST_S if at_rest else STOPPED_S
