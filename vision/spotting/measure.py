"""Gaps and extents of bases, each with its uncertainty."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from vision.lens import Floats
from vision.pose_table import FIT_SCALE, PoseRow, Poses, table_of
from vision.scene import SIDES, Pose, Scene
from vision.sightings import Answer, Extent, Gap, Standing
from vision.sizes import BaseSize, FieldSize
from vision.tracking.kernel import kernel
from vision.tracking.outline import discs, gap_between

# A fit's own covariance forgets that an edge errs the same way frame after frame, and the more so the fainter
# it is. With `FIT_SCALE`, these put about 95% of true gaps within two sigma, by scripts/check-gaps.
FAINT_SCALE = 1.3
FAINTEST_MM = 0.8
FLOOR_MM = 0.08
"""For each base: no moulding is quite the shape that is fitted to it."""
FALLEN_MM = 3.0
RIMLESS_MM, RIMLESS_CLARITY = 2.5, 2.5
"""The added error below this mean clarity, where the outline may be that of his plate, body or shadow."""
PAINT_MM = 0.1
"""How exactly a painted line has an edge."""
LARGER = 1.1
"""How much larger than his a neighbour's base may be."""
TOUCHING_SIGMAS, TOUCHING_MM, APART_SIGMAS = 1.5, 0.6, 3.0
"""At rest, bases touch if their gap is under both of the first two, and are apart if it is over the last."""
BLOCKING_MM = 2.0
"""A base further off than this is not against him."""


@kernel
def outline(pose: PoseRow) -> Floats:
    return discs(pose.x, pose.y, pose.heading, pose.shape[0], pose.shape[1], pose.shape[2], pose.shape[3])


@kernel
def measure_gap(mine: PoseRow, theirs: PoseRow) -> tuple[float, float, float, float, float, float]:
    """The gap, its standard deviation, the direction across it from mine, and the point in its middle."""
    mm, nx, ny, x, y = gap_between(outline(mine), outline(theirs))
    return mm, math.sqrt(_variance(mine, nx, ny, x, y) + _variance(theirs, -nx, -ny, x, y)), nx, ny, x, y


@kernel
def gaps_to(poses: Poses, column: int, within_mm: float) -> Floats:
    """From one column of a window to every pose in it. Infinite for those who are plainly further off."""
    gaps = np.full(poses.shape, np.inf)
    for k in range(poses.shape[0]):
        mine = poses[k, column]
        for j in range(poses.shape[1] * mine.tracked):
            theirs = poses[k, j]
            if j != column and theirs.tracked and may_be_within(mine, theirs, within_mm):
                gaps[k, j] = gap_between(outline(mine), outline(theirs))[0]
    return gaps


@kernel
def may_be_within(mine: PoseRow, theirs: PoseRow, within_mm: float) -> bool:
    reach_mm = math.hypot(mine.shape[0], mine.shape[1]) + math.hypot(theirs.shape[0], theirs.shape[1])
    return bool(math.hypot(mine.x - theirs.x, mine.y - theirs.y) < reach_mm + within_mm)


@kernel
def edges_of(poses: Poses, field_error_mm: float) -> Floats:
    """A row for each pose, with the fields of an `Extent`."""
    edges = np.zeros((len(poses), 5))
    for k in range(len(poses)):
        corners, variance = outline(poses[k]), 0.0
        for side, (nx, ny) in enumerate(((-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0))):
            reach, x, y = -math.inf, 0.0, 0.0
            for corner in corners:
                if corner[0] * nx + corner[1] * ny + corner[2] > reach:
                    reach, x, y = corner[0] * nx + corner[1] * ny + corner[2], corner[0], corner[1]
            edges[k, side] = reach * (nx + ny)
            variance += _variance(poses[k], nx, ny, x, y) / 4
        edges[k, 4] = math.sqrt(variance + field_error_mm**2 + PAINT_MM**2)
    return edges


@kernel
def _variance(pose: PoseRow, nx: float, ny: float, x: float, y: float) -> float:
    """Of the outline at a point, along its outward normal."""
    if not pose.upright:
        return FALLEN_MM**2
    s, arm = pose.spread, (x - pose.x) * ny - (y - pose.y) * nx
    fit = s[0] * nx * nx + s[4] * ny * ny + s[8] * arm * arm
    fit += 2 * (s[1] * nx * ny + s[2] * nx * arm + s[5] * ny * arm)
    side = round((math.atan2(ny, nx) - pose.heading) / math.tau * SIDES) % SIDES
    faint = 1 / (pose.clarity[side] + 1 / FAINTEST_MM**2)
    rimless = min(max(RIMLESS_CLARITY - pose.clarity.mean(), 0.0), 1.0)
    return float(FIT_SCALE**2 * fit + FAINT_SCALE**2 * faint + (RIMLESS_MM * rimless) ** 2 + FLOOR_MM**2)


def between(mine: Pose, theirs: Pose, base: BaseSize) -> Gap:
    return Gap(*measure_gap(*table_of((mine, theirs), base).rows)[:2])


def extent(pose: Pose, base: BaseSize, field_error_mm: float) -> Extent:
    return Extent(*edges_of(table_of([pose], base).rows, float(field_error_mm))[0].tolist())


def neighbours(pose: Pose, poses: Iterable[Pose], base: BaseSize, within_mm: float) -> Iterator[Pose]:
    """Everyone whose base could be within `within_mm` of his."""
    reach = LARGER * math.hypot(*pose.size_mm or (base.length_mm, base.width_mm)) + within_mm
    for other in poses:
        if math.hypot(other.x_mm - pose.x_mm, other.y_mm - pose.y_mm) < reach and other.player != pose.player:
            yield other


def standings(scene: Scene, base: BaseSize, size: FieldSize, field_error_mm: float) -> dict[int, Standing]:
    """Who is engaged and who is in bounds, on a board at rest."""
    rows = {}
    for pose in scene.poses:
        reach, engaged = extent(pose, base, field_error_mm), Answer.NO
        ends = reach.left + size.end_zone_mm, size.length_mm + size.end_zone_mm - reach.right
        inside = min(reach.top, size.width_mm - reach.bottom, *ends)
        for other in neighbours(pose, scene.poses, base, BLOCKING_MM):
            opposed = Answer.of(pose.jersey != other.jersey, pose.jersey_sure and other.jersey_sure)
            engaged |= opposed & _touching(between(pose, other, base))
        in_bounds = Answer.of(inside > 0, pose.seen and abs(inside) > 2 * reach.sigma_mm)
        rows[pose.player] = Standing(engaged, in_bounds)
    return rows


def _touching(gap: Gap) -> Answer:
    """Bases that push settle against each other, so a tiny gap is seldom a miss."""
    if gap.mm < min(TOUCHING_SIGMAS * gap.sigma_mm, TOUCHING_MM):
        return Answer.YES
    return Answer.NO if gap.mm > APART_SIGMAS * gap.sigma_mm else Answer.UNSURE
