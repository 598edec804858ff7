"""A play from figures that were lined up under the camera."""

import math
from collections.abc import Sequence
from statistics import median, median_high, median_low

from common.errors import BadInput
from common.text import counted
from game.advice.lineup import Ruler
from game.solitaire.placing import reach_mm
from game.solitaire.plays import MOST_FIGURES, BookPlay, PlayKind, Spot
from vision.scene import Pose, Scene

FEWEST_FIGURES = 5
_ON_THE_LINE_BASES = 0.3
_STRAIGHT_DEG = 7


def side_of(scene: Scene, player: int, ruler: Ruler) -> list[Pose]:
    """The figures on the field that wear the same jersey as this one."""
    jersey = next((pose.jersey for pose in scene.poses if pose.player == player), None)
    return [pose for pose in scene.poses if pose.jersey is jersey and 0 <= pose.y_mm <= ruler.field.width_mm]


def captured(scene: Scene, ruler: Ruler, name: str, kind: PlayKind, tapped: Sequence[int]) -> BookPlay:
    """`tapped` is the carrier of a run, the passer and then his targets, or any one defender."""
    side = _checked_side(scene, ruler, kind, tapped)
    forward = 1 if sum(math.cos(math.radians(pose.heading_deg)) for pose in side) >= 0 else -1
    fronts = {pose.player: _front_mm(pose, forward, ruler) for pose in side}
    ball_mm = _ball_mm(side, forward, ruler, offense=kind is not PlayKind.DEFENSE)
    others = [pose for pose in scene.poses if pose not in side and 0 <= pose.y_mm <= ruler.field.width_mm]
    if kind is PlayKind.DEFENSE and len(others) >= FEWEST_FIGURES:  # The offense shows where the ball is.
        ball_mm = _ball_mm(others, -forward, ruler, offense=True)
    jobs = _jobs(kind, tapped)
    spots = []
    for number, pose in enumerate(sorted(side, key=lambda pose: abs(pose.y_mm - ball_mm)), 1):
        back = (max(fronts.values()) - fronts[pose.player]) / ruler.base.length_mm
        turn_deg = (pose.heading_deg - (90 - 90 * forward) + 180) % 360 - 180
        spots.append(
            Spot(
                name=jobs.get(pose.player, f"Figure {number}"),
                back=0.0 if back < _ON_THE_LINE_BASES else round(back, 2),
                right=round(forward * (pose.y_mm - ball_mm) / ruler.base.width_mm, 2) + 0.0,
                turn_deg=0.0 if abs(turn_deg) < _STRAIGHT_DEG else float(round(turn_deg)),
                has_ball=kind is not PlayKind.DEFENSE and pose.player == tapped[0],
                target=tapped.index(pose.player) if kind is PlayKind.PASS and pose.player in tapped else 0,
            )
        )
    return BookPlay(name, name, kind, tuple(spots))


def _checked_side(scene: Scene, ruler: Ruler, kind: PlayKind, tapped: Sequence[int]) -> list[Pose]:
    if scene.trouble or scene.hands:
        raise BadInput(
            scene.trouble or "Take your hands off the field, so that the camera sees every figure."
        )
    side = side_of(scene, tapped[0], ruler) if tapped else []
    if not side or (kind is PlayKind.PASS and len(tapped) < 2):
        whom = {
            PlayKind.RUN: "the ball carrier",
            PlayKind.PASS: "the passer, and then his receivers, first choice first",
            PlayKind.DEFENSE: "one of the defenders",
        }
        raise BadInput(f"Tap {whom[kind]}.")
    if not FEWEST_FIGURES <= len(side) <= MOST_FIGURES:
        raise BadInput(
            f"The camera sees {counted(len(side), 'figure')} of that team, and a formation has "
            f"{FEWEST_FIGURES} to {MOST_FIGURES}. Check that each has an outline, and remove spares."
        )
    if not set(tapped) <= {pose.player for pose in side}:
        raise BadInput(
            "A figure that you tapped is not of the passer's team, or has left the field. Tap again."
        )
    if not all(pose.upright for pose in side):
        raise BadInput("A figure has fallen. Stand him up.")
    return side


def _front_mm(pose: Pose, forward: int, ruler: Ruler) -> float:
    return forward * pose.x_mm + reach_mm(pose.heading_deg, ruler)


def _ball_mm(side: Sequence[Pose], forward: int, ruler: Ruler, offense: bool) -> float:
    """Across the field: in the middle of the figures on the line, and for an offense at its center."""
    front_mm = max(_front_mm(pose, forward, ruler) for pose in side)
    reach_of_line = _ON_THE_LINE_BASES * ruler.base.length_mm
    line = [pose.y_mm for pose in side if front_mm - _front_mm(pose, forward, ruler) < reach_of_line]
    if not offense:
        return median(line)
    # Of two middle linemen, the center is the one whom the backs stand behind.
    backs = median([pose.y_mm for pose in side if pose.y_mm not in line] or line)
    return min(median_low(line), median_high(line), key=lambda y_mm: abs(y_mm - backs))


def _jobs(kind: PlayKind, tapped: Sequence[int]) -> dict[int, str]:
    if kind is PlayKind.DEFENSE:
        return {}
    if kind is PlayKind.RUN:
        return {tapped[0]: "Runner"}
    return {tapped[0]: "Quarterback"} | {player: f"Receiver {n}" for n, player in enumerate(tapped[1:], 1)}
