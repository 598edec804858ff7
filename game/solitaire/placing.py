"""Where a play's figures stand on this field, and which of them have been put there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from game import from_calls
from game.advice.lineup import Ruler
from game.rules import Rules
from game.situation import Situation
from game.solitaire.plays import BookPlay, Spot
from game.teams import Team
from vision.scene import Jersey, Pose, Scene

CLEAR_OF_THE_LINE_YD = 0.25
"""So that a figure which is put down a little carelessly is not offside."""
NEAR_ENOUGH_WIDTHS = 0.5
NEAR_ENOUGH_DEG = 20
_BOX_WIDTHS = 4.6
"""On a narrow field, the figures further from the ball than this are drawn in."""
_SIDELINE_WIDTHS = 1.0


class Placed(Enum):
    """How a figure stands on its outline."""

    NOT_YET = auto()
    FACING_WRONG = auto()
    RIGHT = auto()


@dataclass(frozen=True, slots=True)
class Outline:
    """One spot of a play on the field."""

    spot: Spot
    team: Team
    pose: Pose
    """Where the figure should be. Its number is the spot's place in the play."""
    placed: Placed = Placed.NOT_YET
    player: int | None = None
    """The tracker's number for the figure who stands on it, or nearly."""


def outlines(play: BookPlay, now: Situation, rules: Rules, ruler: Ruler) -> list[Outline]:
    team = now.possession if play.offense else now.possession.other
    forward, field, base = now.toward(team).sign, ruler.field, ruler.base
    gap_yd = CLEAR_OF_THE_LINE_YD + (0 if play.offense else rules.pop_space_yards)
    line_mm = (now.from_left(now.possession, now.ball_on) - forward * gap_yd) * field.yard_mm
    ball_mm = now.across * field.width_mm
    widest = max(abs(spot.right) for spot in play.spots)
    jersey = from_calls.jersey(now, team, rules) or Jersey.DARK
    found = []
    for place, spot in enumerate(play.spots):
        x_mm = line_mm - forward * (spot.back * base.length_mm + reach_mm(spot.turn_deg, ruler))
        to_sideline_mm = field.width_mm - ball_mm if forward * spot.right > 0 else ball_mm
        room = to_sideline_mm / base.width_mm - _SIDELINE_WIDTHS
        y_mm = ball_mm + forward * _drawn_in(spot.right, widest, room) * base.width_mm
        heading_deg = (90 - 90 * forward + spot.turn_deg) % 360
        found.append(Outline(spot, team, Pose(place, x_mm, y_mm, heading_deg, jersey)))
    return found


def reach_mm(turn_deg: float, ruler: Ruler) -> float:
    """From the middle of a base to its furthest point along the field."""
    turn = math.radians(turn_deg)
    return (ruler.base.length_mm * abs(math.cos(turn)) + ruler.base.width_mm * abs(math.sin(turn))) / 2


def overhang_mm(play: BookPlay, now: Situation, rules: Rules, ruler: Ruler) -> float:
    """How far the deepest figure would stand beyond the end line. 0 where the play fits."""
    field = ruler.field
    reaches = (
        abs(one.pose.x_mm - field.length_mm / 2) + reach_mm(one.spot.turn_deg, ruler)
        for one in outlines(play, now, rules, ruler)
    )
    return max(0.0, max(reaches) - field.length_mm / 2 - field.end_zone_mm)


def matched(wanted: Sequence[Outline], scene: Scene, ruler: Ruler) -> list[Outline]:
    """The outlines, each with the figure of its team that stands on it. The nearest pair up first."""
    # The hand that sets one figure down hides his neighbours, who stay lit.
    standing = [pose for pose in scene.poses if pose.upright and (pose.seen or scene.hands)]
    pairs = sorted(
        (math.hypot(pose.x_mm - outline.pose.x_mm, pose.y_mm - outline.pose.y_mm), place, at)
        for place, outline in enumerate(wanted)
        for at, pose in enumerate(standing)
        if pose.jersey is outline.pose.jersey or not pose.jersey_sure
    )
    found, taken = list(wanted), set()
    for apart_mm, place, at in pairs:
        if apart_mm <= ruler.base.length_mm and found[place].player is None and at not in taken:
            taken.add(at)
            near = apart_mm <= NEAR_ENOUGH_WIDTHS * ruler.base.width_mm
            placed = _facing(standing[at], wanted[place].pose) if near else Placed.NOT_YET
            found[place] = replace(wanted[place], placed=placed, player=standing[at].player)
    return found


def _facing(pose: Pose, wanted: Pose) -> Placed:
    off_deg = abs((pose.heading_deg - wanted.heading_deg + 180) % 360 - 180)
    if not pose.front_sure:
        off_deg = min(off_deg, 180 - off_deg)
    return Placed.RIGHT if off_deg <= NEAR_ENOUGH_DEG else Placed.FACING_WRONG


def _drawn_in(right: float, widest: float, room: float) -> float:
    """In base widths from the ball. The widest figure comes in to `room`, and others in proportion."""
    box = min(_BOX_WIDTHS, room)
    if widest <= room or abs(right) <= box:
        return right
    return math.copysign(box + (abs(right) - box) * (room - box) / (widest - box), right)
