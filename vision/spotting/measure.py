"""Gaps, extents and faces of bases in one scene, each with its uncertainty."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vision.scene import Pose, Scene
from vision.sightings import Answer, Extent, Face, Gap, Standing
from vision.sizes import BaseSize, FieldSize
from vision.tracking.figure import is_round
from vision.tracking.outline import closest_part, discs, footprint, gap_between

# The filter's own covariance forgets that an edge errs the same way frame after frame. These two make about
# 95% of true gaps fall within two sigma; scripts/check-gaps measures that.
FIT_SCALE = 1.15
FLOOR_MM = 0.13
"""For each base: its moulding differs from the stated size, and its edge is never quite sharp."""
FALLEN_MM = 1.2
BODY_MM = 33.0
ROUND_RAD = 0.35


class Between(NamedTuple):
    gap: Gap
    nx: float
    ny: float
    x: float
    y: float


def between(mine: Pose, theirs: Pose, base: BaseSize) -> Between:
    mm, nx, ny, x, y = gap_between(footprint(mine, base), footprint(theirs, base))
    return Between(
        Gap(mm, math.sqrt(_variance(mine, nx, ny, x, y) + _variance(theirs, -nx, -ny, x, y))), nx, ny, x, y
    )


def _variance(pose: Pose, nx: float, ny: float, x: float, y: float) -> float:
    """Of the outline at a point, along its outward normal."""
    if not pose.upright:
        return FALLEN_MM**2
    if not pose.spread:
        return pose.sigma_mm**2 + FLOOR_MM**2
    s, arm = pose.spread, (x - pose.x_mm) * ny - (y - pose.y_mm) * nx
    fit = (
        s[0] * nx * nx
        + s[4] * ny * ny
        + s[8] * arm * arm
        + 2 * (s[1] * nx * ny + s[2] * nx * arm + s[5] * ny * arm)
    )
    cos, sin = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
    along, across = nx * cos + ny * sin, ny * cos - nx * sin
    corner = (abs(along) + abs(across) - 1) ** 2 * (s[9 if along > 0 else 10] + 0.1)
    return FIT_SCALE**2 * (fit + corner) + FLOOR_MM**2


def extent(pose: Pose, base: BaseSize, field_error_mm: float) -> Extent:
    corners = footprint(pose, base).tolist()
    reaches, variance = [], 0.0
    for nx, ny in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        reach, x, y = max((x * nx + y * ny + radius, x, y) for x, y, radius in corners)
        reaches.append(reach * (nx + ny))
        variance += _variance(pose, nx, ny, x, y) / 4
    left, right, top, bottom = reaches
    return Extent(left, right, top, bottom, math.sqrt(variance + field_error_mm**2 + 0.1**2))


def face(mine: Pose, theirs: Pose, base: BaseSize, slack_mm: float) -> Face:
    """The part of `mine` that is within `slack_mm` of being the closest to `theirs`."""
    least, most = closest_part(footprint(mine, base), footprint(theirs, base), slack_mm)
    if is_round(base):
        radius = base.length_mm / 2
        first, last = (math.acos(min(max(1 - depth / radius, -1), 1)) for depth in (least, most))
        least, most = (
            radius * (1 - math.cos(min(max(turn, 0), math.pi)))
            for turn in (first - ROUND_RAD, last + ROUND_RAD / 2)
        )
    return Face(least, most, base.length_mm, mine.front_sure)


def neighbours(pose: Pose, poses: Iterable[Pose], base: BaseSize, within_mm: float) -> Iterator[Pose]:
    """Everyone whose base could be within `within_mm` of his."""
    reach = math.hypot(base.length_mm, base.width_mm) + within_mm
    x, y, player = pose.x_mm, pose.y_mm, pose.player
    return (
        other
        for other in poses
        if math.hypot(other.x_mm - x, other.y_mm - y) < reach and other.player != player
    )


def touching(gap: Gap) -> Answer:
    """By the gap alone. Bases that push settle against each other, so a tiny gap is seldom a miss."""
    if gap.mm < min(1.5 * gap.sigma_mm, 0.6):
        return Answer.YES
    return Answer.NO if gap.mm > 3 * gap.sigma_mm else Answer.UNSURE


def opposed(mine: Pose, theirs: Pose) -> Answer:
    return Answer.of(mine.jersey != theirs.jersey, mine.jersey_sure and theirs.jersey_sure)


def engaged(pose: Pose, scene: Scene, base: BaseSize) -> Answer:
    answer = Answer.NO
    for other in neighbours(pose, scene.poses, base, 2):
        if opposed(pose, other) is not Answer.NO:
            answer |= opposed(pose, other) & touching(between(pose, other, base).gap)
    return answer


def on_body(fallen: Pose, other: Pose, base: BaseSize) -> bool:
    """Whether a base is against a fallen figure, whose body lies a quarter turn before its heading."""
    lean = math.radians(fallen.heading_deg - 90)
    x, y = fallen.x_mm + math.cos(lean) * BODY_MM / 2, fallen.y_mm + math.sin(lean) * BODY_MM / 2
    body = discs(x, y, lean, BODY_MM / 2, 4.0, 3.0, 3.0)
    return min(gap_between(part, footprint(other, base))[0] for part in (body, footprint(fallen, base))) < 0.8


def standings(scene: Scene, base: BaseSize, size: FieldSize, field_error_mm: float) -> dict[int, Standing]:
    rows = {}
    for pose in scene.poses:
        reach = extent(pose, base, field_error_mm)
        ends = reach.left + size.end_zone_mm, size.length_mm + size.end_zone_mm - reach.right
        inside = min(reach.top, size.width_mm - reach.bottom, *ends)
        in_bounds = Answer.of(inside > 0, pose.seen and abs(inside) > 2 * reach.sigma_mm)
        rows[pose.player] = Standing(engaged(pose, scene, base), in_bounds)
    return rows
