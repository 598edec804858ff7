"""Poses as rows of a table. The tracker fills one for each frame, and the compiled loops read it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vision.scene import SIDES, Jersey, Pose
from vision.sizes import USUAL_BASE, BaseSize

POSE = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("heading", "f8"),  # Radians.
        ("shape", "f8", 4),  # Half length, half width, and the radii of the front and back corners.
        ("spread", "f4", 9),
        ("clarity", "f4", SIDES),
        ("flat", "f4"),
        ("white", "f4"),  # Log odds of a white jersey.
        ("front_odds", "f4"),
        ("tracked", "?"),  # False in a frame that has no pose for this player.
        ("seen", "?"),
        ("upright", "?"),
        ("steady", "?"),
    ],
    align=True,
)
Poses: TypeAlias = NDArray[np.void]
PoseRow: TypeAlias = Any

SURE_JERSEY, SURE_FRONT = 3.0, 3.0
"""Log odds at which the live pass acts on them."""
FIT_SCALE = 0.7
"""The error of a place, as a share of what its fit says."""
EDGE_RADIUS_MM = 0.5
"""Of the corners of a fallen base, which stands on its edge."""
PLAIN = (1e6,) * SIDES
"""The clarity of a rim whose edges were not measured from a picture."""


class PoseTable(Sequence[Pose]):
    """One frame's poses. Most frames are read only as rows, so each `Pose` waits until it is asked for."""

    def __init__(self, players: Sequence[int], rows: Poses) -> None:
        self.players, self.rows = players, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Pose]:
        return iter(self._poses)

    def __getitem__(self, index: Any) -> Any:
        return self._poses[index]

    def __reduce__(self) -> tuple[Any, ...]:
        """NumPy takes longer to pickle the names of the columns than all of the rows."""
        return _unpickled, (self.players, bytearray(self.rows.tobytes()))

    @cached_property
    def _poses(self) -> list[Pose]:
        return list(map(_pose, self.players, self.rows.tolist()))


def table_of(poses: Iterable[Pose], base: BaseSize = USUAL_BASE) -> PoseTable:
    """`base` is for a pose that has no size of its own."""
    if isinstance(poses, PoseTable):
        return poses
    players, rows = [], []
    for pose in poses:
        x, y, heading, *shape = outline_row(pose, base)
        variance = (pose.sigma_mm / FIT_SCALE) ** 2
        spread = pose.spread or (variance, 0, 0, 0, variance, 0, 0, 0, 0)
        odds = pose.jersey_odds if pose.jersey is Jersey.WHITE else -pose.jersey_odds, pose.front_odds
        flags = True, pose.seen, pose.upright, pose.steady
        players.append(pose.player)
        rows.append(
            (x, y, heading, shape, spread, pose.clarity or PLAIN, pose.flat * pose.upright, *odds, *flags)
        )
    return PoseTable(players, np.array(rows, POSE))


def pose_of(poses: Sequence[Pose], player: int | None) -> Pose | None:
    if isinstance(poses, PoseTable) and player is not None and player in poses.players:
        return _pose(player, poses.rows[poses.players.index(player)].item())
    return None if player is None else next((pose for pose in poses if pose.player == player), None)


def outline_row(pose: Pose, base: BaseSize) -> tuple[float, ...]:
    """His place, heading and shape, for a base as it meets the board: a fallen one stands on its edge."""
    length_mm, width_mm = pose.size_mm or (base.length_mm, base.width_mm)
    across, corners = (width_mm, pose.corners_mm) if pose.upright else (base.height_mm, (EDGE_RADIUS_MM,) * 2)
    return pose.x_mm, pose.y_mm, math.radians(pose.heading_deg), length_mm / 2, across / 2, *corners


def _pose(player: int, row: tuple[Any, ...]) -> Pose:
    x, y, heading, shape, spread, clarity, flat, white, front_odds, _, seen, upright, steady = row
    half_length, half_width, front_mm, back_mm = shape.tolist()
    spread = tuple(spread.tolist())
    return Pose(
        player=player,
        x_mm=x,
        y_mm=y,
        heading_deg=math.degrees(heading),
        jersey=Jersey.WHITE if white > 0 else Jersey.DARK,
        upright=upright,
        sigma_mm=math.sqrt(max(spread[0], spread[4])),
        corners_mm=(front_mm, back_mm),
        spread=spread,
        seen=seen,
        steady=steady,
        jersey_sure=abs(white) > SURE_JERSEY,
        front_sure=front_odds > SURE_FRONT,
        size_mm=(2 * half_length, 2 * half_width),
        jersey_odds=abs(white),
        front_odds=front_odds,
        flat=flat,
        clarity=tuple(clarity.tolist()),
    )


def _unpickled(players: Sequence[int], rows: bytearray) -> PoseTable:
    return PoseTable(players, np.frombuffer(rows, POSE))
