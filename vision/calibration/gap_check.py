"""Holding the gaps that the rig measures against gaps that its owner knows."""

import math
from collections.abc import Sequence
from itertools import combinations, count

from scipy.special import chdtri

from common.errors import BadInput
from vision.field import GapReading
from vision.scene import Pose, Scene
from vision.sizes import BaseSize
from vision.spotting import measure

NEAR_MM = 70.0
"""From the marked place to each base of the pair."""
WIDEST_MM = 8.0
WORST_SIGMAS = 2.5
"""No reading may lie further than this from the truth, once the errors are widened."""
BY_LUCK = 0.1
"""How often an honest camera may have its errors widened."""
_STEP_MM = 0.01


def pair_near(scene: Scene, x_mm: float, y_mm: float, base: BaseSize) -> tuple[Pose, Pose]:
    """The two figures who stand together at a place."""
    if scene.trouble:
        raise BadInput(scene.trouble)
    if scene.hands:
        raise BadInput("A hand is over the field. Take it out of the picture, then measure again.")
    standing = (pose for pose in scene.poses if pose.seen and pose.upright)
    near = [pose for pose in standing if math.hypot(pose.x_mm - x_mm, pose.y_mm - y_mm) < NEAR_MM]
    pairs = [pair for pair in combinations(near, 2) if measure.between(*pair, base).mm < WIDEST_MM]
    if len(pairs) > 1:
        raise BadInput("More than two figures stand together at the ring. Take the others away.")
    if not pairs:
        raise BadInput("The camera sees no two bases together at the ring. Wait until both have an outline.")
    return pairs[0]


def widening_mm(readings: Sequence[GapReading]) -> float:
    """The least standard deviation that, added to each stated one in quadrature, makes them all honest.

    Honest errors are one standard deviation large on the whole, and none is more than `WORST_SIGMAS`.
    A few readings are often larger than that by luck alone, which is no cause to widen any.
    """

    def honest(extra_mm: float, most: float = len(readings)) -> bool:
        misses = [abs(r.measured_mm - r.true_mm) / math.hypot(r.sigma_mm, extra_mm) for r in readings]
        return sum(miss**2 for miss in misses) <= most and max(misses, default=0) <= WORST_SIGMAS

    if honest(0.0, chdtri(len(readings), BY_LUCK)):
        return 0.0
    return round(next(extra_mm for step in count() if honest(extra_mm := step * _STEP_MM)), 2)
