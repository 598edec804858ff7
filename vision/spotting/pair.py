"""What is measured of the carrier and one defender in each frame: their gap, the part, and his blockers."""

import math

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.pose_table import PoseRow, Poses
from vision.spotting.measure import may_be_within, measure_gap, outline
from vision.tracking.kernel import kernel
from vision.tracking.outline import distance_to

CROWD_MM = 4.0
"""A third base further off than this explains nothing."""
HIDDEN_MM = 1.0
"""The error that a blocker's place gains while he is not seen."""

# A pair's path has a row for each frame. The gap's normal points from the carrier to the defender.
TIME, GAP, SIGMA, RUNNING, NORMAL_X, NORMAL_Y = range(6)
FRONT_GAP, SIDE_GAP, DEPTH, CORNER, BEHIND_GAP = range(6, 11)
"""To the defender's front; to any part of him but the back; how far behind his front their closest point
lies; his front corners' radius; and from any part of the carrier but the back."""
BLOCK_GAP, BLOCK_SIGMA, NEXT_BLOCK_GAP, BLOCK_AHEAD, BLOCK_PUSH, SQUEEZE = range(11, 17)
"""From the defender to his nearest blocker, and to the next. Then three cosines: how squarely he faces that
blocker, how squarely the blocker faces him, and how squarely the carrier presses him on the blocker."""
X, Y, HEADING, ARM, THIRD_GAP, PER_FIGURE = range(6)
"""For each of the two. `ARM` is the lever of a push across the gap."""
CARRIER = 17
DEFENDER = CARRIER + PER_FIGURE
COLUMNS = DEFENDER + PER_FIGURE


@kernel
def pair_path(
    poses: Poses, carrier: int, defender: int, blockers: NDArray[np.bool_], wrap_mm: float
) -> Floats:
    """All but `TIME` and `RUNNING`. A base's front and back each reach `wrap_mm` along its sides."""
    path = np.zeros((len(poses), COLUMNS))
    for k in range(len(poses)):
        row, mine, theirs = path[k], poses[k, carrier], poses[k, defender]
        gap, row[SIGMA], nx, ny, x, y = measure_gap(mine, theirs)
        row[GAP], row[NORMAL_X], row[NORMAL_Y], row[CORNER] = gap, nx, ny, theirs.shape[2]
        dx, dy = nx * gap / 2, ny * gap / 2
        parts = _part_gaps(theirs, outline(mine), x + dx, y + dy, gap, wrap_mm)
        row[DEPTH], row[FRONT_GAP], row[SIDE_GAP] = parts
        row[BEHIND_GAP] = _part_gaps(mine, outline(theirs), x - dx, y - dy, gap, wrap_mm)[2]
        row[BLOCK_GAP] = row[NEXT_BLOCK_GAP] = CROWD_MM
        for at, me, way in ((CARRIER, mine, 1.0), (DEFENDER, theirs, -1.0)):
            row[at + X], row[at + Y], row[at + HEADING] = me.x, me.y, me.heading
            row[at + ARM], row[at + THIRD_GAP] = way * ((x - me.x) * ny - (y - me.y) * nx), CROWD_MM
            for j in range(poses.shape[1]):
                third = poses[k, j]
                if j in (carrier, defender) or not third.tracked or not may_be_within(me, third, CROWD_MM):
                    continue
                mm, sigma, bx, by, _, _ = measure_gap(me, third)
                row[at + THIRD_GAP] = min(row[at + THIRD_GAP], mm)
                if at == CARRIER or not blockers[j]:
                    continue
                row[NEXT_BLOCK_GAP] = min(row[NEXT_BLOCK_GAP], max(mm, row[BLOCK_GAP]))
                if mm < row[BLOCK_GAP]:
                    row[BLOCK_GAP], row[BLOCK_SIGMA] = mm, sigma + HIDDEN_MM * (not third.seen)
                    row[BLOCK_AHEAD] = bx * math.cos(me.heading) + by * math.sin(me.heading)
                    row[BLOCK_PUSH] = -bx * math.cos(third.heading) - by * math.sin(third.heading)
                    row[SQUEEZE] = bx * nx + by * ny
    for column in (CARRIER + HEADING, DEFENDER + HEADING):
        # Half a turn in one step is the tracker changing its mind about his front. Its last mind holds.
        for k in range(len(path) - 2, -1, -1):
            path[k, column] += math.pi * round((path[k + 1, column] - path[k, column]) / math.pi)
    return path


@kernel
def _part_gaps(
    pose: PoseRow, other: Floats, x: float, y: float, gap: float, wrap_mm: float
) -> tuple[float, float, float]:
    """`DEPTH`, `FRONT_GAP` and `SIDE_GAP`, for a base whose closest point to `other` is at `x`, `y`.

    Outlines are convex, so a part that does not hold that point is closest at one of its own ends.
    """
    half_length, half_width = pose.shape[0], pose.shape[1]
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    ahead = (x - pose.x) * cos + (y - pose.y) * sin
    gaps = np.full(2, gap)
    for end in range(2):
        along, radius = (half_length - wrap_mm) * (1 - 2 * end), min(pose.shape[2 + end], half_width)
        if ahead < along:
            across = half_width - radius + math.sqrt(max(radius**2 - max(radius - wrap_mm, 0.0) ** 2, 0.0))
            end_x, end_y = pose.x + along * cos, pose.y + along * sin
            left = distance_to(other, end_x + across * sin, end_y - across * cos)
            gaps[end] = max(min(left, distance_to(other, end_x - across * sin, end_y + across * cos)), gap)
    return half_length - ahead - wrap_mm, gaps[0], min(gaps[0], gaps[1])
