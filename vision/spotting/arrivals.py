"""A pass by stick: whose base reached the target, and when the receiver had plainly missed it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vision.events import Arrival, Unseen
from vision.field import Field
from vision.lens import Floats
from vision.pose_table import POSE, table_of
from vision.scene import Jersey, Pose
from vision.sightings import Extent
from vision.spotting import measure
from vision.spotting.lines import reaches
from vision.spotting.unseen import UnseenTime
from vision.spotting.window import Flags, Window
from vision.targets import Target

NEAR_MM = 12.0
BASE_MM = 0.4
"""The error of a base that has not been measured closely."""


def find_arrivals(
    window: Window,
    field: Field,
    target: Target,
    receiver: int,
    rivals: Floats,
    missed_mm: float,
    watched: Flags,
) -> Iterator[Arrival]:
    """`receiver` is a column. He has missed once he is `missed_mm` further off than he has been."""
    poses, times_s = _with_target(window, field, target).poses, window.times_s
    gaps_mm = measure.gaps_to(poses, len(window.players), math.inf)
    sigma_mm = math.hypot(target.sigma_mm, BASE_MM)
    for column in {receiver, *np.flatnonzero(gaps_mm.min(0) < NEAR_MM).tolist()}:
        rows = np.flatnonzero(poses["seen"][:, column] & ~window.frames["handled"])
        away_mm = gaps_mm[rows, column]
        series = [(away_mm, False)]
        if column == receiver:
            series.append((missed_mm - away_mm + np.minimum.accumulate(away_mm), True))
        for margins_mm, missed in series:
            for reach in reaches(times_s[rows], margins_mm, np.full(len(rows), sigma_mm), watched[rows]):
                then = poses[np.searchsorted(times_s, [reach.time_s]).clip(0, len(poses) - 1), column]
                extent = Extent(*measure.edges_of(then, float(field.error_mm))[0].tolist())
                yield Arrival(window.players[column], float(rivals[column]), missed, reach, extent)


def unseen_at_target(window: Window, field: Field, target: Target) -> list[Unseen]:
    """Anybody who was not measured may have reached it, as he might have reached a carrier."""
    everyone = np.append(np.ones(len(window.players)), 0)
    stretches = UnseenTime(_with_target(window, field, target), field, len(window.players), 1, everyone, ())
    return [one for one in stretches.stretches() if one.line is None]


def _with_target(window: Window, field: Field, target: Target) -> Window:
    """The target as one more figure, in the last column."""
    size_mm, radii_mm = (2 * target.half_length_mm, 2 * target.half_width_mm), (target.half_width_mm,) * 2
    place = target.x_mm, target.y_mm, math.degrees(target.heading)
    pose = Pose(-1, *place, Jersey.DARK, corners_mm=radii_mm, size_mm=size_mm)
    column = table_of([pose], field.base).rows.repeat(len(window.poses))
    column["seen"] = window.frames["spoilt"] == ""
    poses = np.zeros((len(column), len(window.players) + 1), POSE)
    poses[:, :-1], poses[:, -1] = window.poses, column
    return replace(window, players=[*window.players, pose.player], poses=poses, detections={})
