"""Gaps, extents and faces of bases in one scene, each with its uncertainty."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from vision.scene import SIDES, Pose, Scene
from vision.sightings import Answer, Extent, Face, Gap, Standing
from vision.sizes import BaseSize, FieldSize
from vision.tracking.figure import ROUND_ASPECT
from vision.tracking.outline import closest_part, discs, footprint, gap_between

# A fit's own covariance forgets that an edge errs the same way frame after frame, and the more so the fainter
# it is. These make about 95% of true gaps fall within two sigma; scripts/check-gaps measures that.
FIT_SCALE, FAINT_SCALE = 0.7, 1.3
FAINTEST_MM = 0.8
FLOOR_MM = 0.08
"""For each base: no moulding is quite the shape that is fitted to it."""
FALLEN_MM = 1.2
BODY_MM = 33.0
ROUND_RAD = 1.0
"""A round base can spin in a block with nothing to show for it, so its front may be this far out."""
LARGER = 1.1
"""How much larger than his a neighbour's base may be."""


class Between(NamedTuple):
    """The gap between two bases, with its direction and its place."""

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
    side = round((math.atan2(ny, nx) - math.radians(pose.heading_deg)) / math.tau * SIDES) % SIDES
    faint = 1 / (pose.clarity[side] + 1 / FAINTEST_MM**2) if pose.clarity else 0.0
    return FIT_SCALE**2 * fit + FAINT_SCALE**2 * faint + FLOOR_MM**2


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
    length_mm, width_mm = mine.size_mm or (base.length_mm, base.width_mm)
    if length_mm < ROUND_ASPECT * width_mm:
        radius = length_mm / 2
        first, last = (math.acos(min(max(1 - depth / radius, -1), 1)) for depth in (least, most))
        least, most = (
            radius * (1 - math.cos(min(max(turn, 0), math.pi)))
            for turn in (first - ROUND_RAD, last + ROUND_RAD)
        )
    return Face(least, most, length_mm, mine.front_sure)


def neighbours(pose: Pose, poses: Iterable[Pose], base: BaseSize, within_mm: float) -> Iterator[Pose]:
    """Everyone whose base could be within `within_mm` of his."""
    reach = LARGER * math.hypot(*pose.size_mm or (base.length_mm, base.width_mm)) + within_mm
    x, y, player = pose.x_mm, pose.y_mm, pose.player
    return (
        other
        for other in poses
        if math.hypot(other.x_mm - x, other.y_mm - y) < reach and other.player != player
    )


def room(pose: Pose, poses: Iterable[Pose], base: BaseSize, most_mm: float) -> float:
    """The gap to the nearest other base, up to `most_mm`."""
    near = [footprint(other, base) for other in neighbours(pose, poses, base, most_mm)]
    mine = footprint(pose, base)
    return min([most_mm, *(gap_between(mine, other)[0] for other in near)])


def pose_at(path: Sequence[tuple[float, Pose]], time_s: float) -> Pose:
    """Between the frames of one figure's path."""
    later = min(bisect_left(path, time_s, key=lambda frame: frame[0]), len(path) - 1)
    (first_s, a), (last_s, b) = path[max(later - 1, 0)], path[later]
    part = min(max((last_s - time_s) / max(last_s - first_s, 1e-6), 0), 1)
    return replace(b, x_mm=b.x_mm + part * (a.x_mm - b.x_mm), y_mm=b.y_mm + part * (a.y_mm - b.y_mm))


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
