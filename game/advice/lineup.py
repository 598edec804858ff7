"""The figures as a coach sees them: in yards from a team's own goal line, with their bases' outlines."""

import math
from dataclasses import dataclass

from controller.calls.play import Toward
from game.situation import Situation
from game.teams import Team
from vision.scene import Jersey, Pose
from vision.sizes import BaseSize, FieldSize

SLACK_YD = 0.1
"""Nobody places a figure better than this, so less is no fault."""


@dataclass(frozen=True, slots=True)
class PlacedFigure:
    """One figure's base, in yards along and across the field."""

    player: int
    jersey: Jersey | None
    """None where the camera is not sure."""
    upright: bool
    along: float
    """Its centre, in yards toward the goal that the viewing team attacks."""
    across: float
    """Yards from the top sideline."""
    heading_deg: float
    """0 faces that goal."""
    half_along: float
    half_across: float
    doubt: float
    """How far off the measurement may be."""

    @property
    def front(self) -> float:
        return self.along + self.half_along

    @property
    def back(self) -> float:
        return self.along - self.half_along

    def in_file_with(self, other: "PlacedFigure") -> bool:
        return abs(self.across - other.across) < self.half_across + other.half_across - self.doubt

    def distance(self, other: "PlacedFigure") -> float:
        """Between the bases, each taken as its bounding box."""
        along = abs(self.along - other.along) - self.half_along - other.half_along
        across = abs(self.across - other.across) - self.half_across - other.half_across
        return math.hypot(max(along, 0), max(across, 0))


@dataclass(frozen=True, slots=True)
class Ruler:
    """Turns the camera's millimetres into yards."""

    field: FieldSize
    base: BaseSize

    @property
    def base_yd(self) -> float:
        return self.base.length_mm / self.field.yard_mm

    @property
    def width_yd(self) -> float:
        return self.field.width_mm / self.field.yard_mm

    def figure(self, pose: Pose, now: Situation, team: Team) -> PlacedFigure:
        yard, turn = self.field.yard_mm, math.radians(pose.heading_deg)
        cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
        length, width = self.base.length_mm / yard / 2, self.base.width_mm / yard / 2
        heading = pose.heading_deg if now.toward(team) is Toward.RIGHT else 180 - pose.heading_deg
        return PlacedFigure(
            player=pose.player,
            jersey=pose.jersey if pose.jersey_sure else None,
            upright=pose.upright,
            along=now.from_left(team, float(pose.x_mm / yard)),
            across=float(pose.y_mm / yard),
            heading_deg=(heading + 180) % 360 - 180,
            half_along=length * cos + width * sin,
            half_across=length * sin + width * cos,
            doubt=max(SLACK_YD, 2 * pose.sigma_mm / yard),
        )
