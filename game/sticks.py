"""The measuring for a pass by stick: which stick, and where its target may lie. All is in millimetres."""

import math

from game.rules import Rules
from vision.scene import Pose
from vision.sizes import BaseSize

INCH_MM = 25.4
SLACK_MM = 6.0
"""A tap, and a target laid by hand, may be this far off."""
_POINTS_PER_CORNER = 12

Point = tuple[float, float]


def stick_for(passer: Pose, receiver: Pose, base: BaseSize, rules: Rules) -> float:
    """Its inches, by the length of the pass, between the nearest points of the two bases."""
    length_mm = min(
        distance_mm(other, base, corner) - _radius_mm(one)
        for one, other in ((passer, receiver), (receiver, passer))
        for corner in _corners(one, base)
    )
    if length_mm < rules.medium_pass_in * INCH_MM:
        return rules.short_stick_in
    return rules.medium_stick_in if length_mm <= rules.long_pass_in * INCH_MM else rules.long_stick_in


def ring(receiver: Pose, base: BaseSize, inches: float) -> list[Point]:
    """The points that lie a stick's length from the nearest point of his base."""
    reach_mm, points = inches * INCH_MM + _radius_mm(receiver), []
    for quarter, (x, y) in enumerate(_corners(receiver, base)):
        for step in range(_POINTS_PER_CORNER + 1):
            angle = math.radians(receiver.heading_deg + 90 * (quarter + step / _POINTS_PER_CORNER))
            points.append((x + reach_mm * math.cos(angle), y + reach_mm * math.sin(angle)))
    return points


def too_near_mm(receiver: Pose, base: BaseSize, inches: float, target: Point) -> float:
    """By how much a target lies inside the ring. 0 if it does not, or too little to tell."""
    short_mm = inches * INCH_MM - distance_mm(receiver, base, target)
    return short_mm if short_mm > SLACK_MM else 0.0


def distance_mm(pose: Pose, base: BaseSize, point: Point) -> float:
    """From the nearest point of a base. 0 or less on the base."""
    half_length, half_width = _inner_halves(pose, base)
    turn, dx, dy = math.radians(pose.heading_deg), point[0] - pose.x_mm, point[1] - pose.y_mm
    along = abs(dx * math.cos(turn) + dy * math.sin(turn)) - half_length
    across = abs(dy * math.cos(turn) - dx * math.sin(turn)) - half_width
    return math.hypot(max(along, 0), max(across, 0)) - _radius_mm(pose)


def _radius_mm(pose: Pose) -> float:
    return sum(pose.corners_mm) / 2


def _inner_halves(pose: Pose, base: BaseSize) -> tuple[float, float]:
    """Half the length and width of the rectangle between the centres of a base's rounded corners."""
    length_mm, width_mm = pose.size_mm or (base.length_mm, base.width_mm)
    return max(length_mm / 2 - _radius_mm(pose), 0), max(width_mm / 2 - _radius_mm(pose), 0)


def _corners(pose: Pose, base: BaseSize) -> list[Point]:
    """Those centres, clockwise from the front right."""
    half_length, half_width = _inner_halves(pose, base)
    cos, sin = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
    return [
        (
            pose.x_mm + along * half_length * cos - across * half_width * sin,
            pose.y_mm + along * half_length * sin + across * half_width * cos,
        )
        for along, across in ((1, 1), (-1, 1), (-1, -1), (1, -1))
    ]
