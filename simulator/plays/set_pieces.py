"""Line-ups for a game, wherever the ball is. Players 0 to 10 will have the ball, and 0 carries it."""

import math
from dataclasses import replace

import numpy as np

from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import SimulatedFigure
from simulator.plays.formations import Formation, line_up
from vision.scene import Jersey

CARRIER, PASSER = 0, 8
RECEIVERS = (CARRIER, 6, 7, 9, 10)
_FLANKER, _FRONT_SEVEN, _SAFETIES = 10, range(11, 18), (20, 21)


def scrimmage(
    design: RigDesign, line_yd: float, across: float, toward: Toward, jersey: Jersey, passing: bool, seed: int
) -> list[SimulatedFigure]:
    """`line_yd` is from the left goal line. A passer stands still, and a runner is aimed round one end."""
    rng = np.random.default_rng([seed, 20])
    to_goal = 100 - line_yd if toward is Toward.RIGHT else line_yd
    offense = "shotgun" if passing else str(rng.choice(["pro set", "single back"]))
    defense = "goal line" if to_goal <= 5 else str(rng.choice(["4-3", "3-4", "nickel"]))
    side = int(rng.choice([-1, 1]))
    figures = line_up(design, Formation(offense, defense, line_yd, toward, jersey, across, side), seed)
    for figure in figures[11:]:  # Leave the pop space, and a base's length behind the linemen.
        depth_mm = abs(figure.x_mm - line_yd * design.field.yard_mm)
        back_mm = 2.0 if depth_mm < 1.6 * design.base.length_mm else 0.6 * design.base.length_mm + 2
        if (
            depth_mm + back_mm + design.base.length_mm
            < to_goal * design.field.yard_mm + design.field.end_zone_mm
        ):
            figures[figure.player] = replace(figure, x_mm=figure.x_mm + toward.sign * back_mm)
    runner = figures[CARRIER]
    swerve = side * toward.sign * rng.uniform(35, 60)
    figures[CARRIER] = replace(
        runner, heading_deg=runner.heading_deg + swerve, curve_deg_s=-swerve * rng.uniform(0.15, 0.35)
    )
    figures[PASSER] = replace(figures[PASSER], stationary=True)
    if passing:
        return figures
    # The runner has a fast base, the flanker blocks for him, and the safeties come across to meet him.
    figures[CARRIER] = replace(figures[CARRIER], speed_mm_s=rng.uniform(90, 115))
    outermost = max((figures[player] for player in _FRONT_SEVEN), key=lambda one: side * one.y_mm)
    figures[_FLANKER] = _facing(figures[_FLANKER], outermost.x_mm - toward.sign * 20, outermost.y_mm)
    for player in _SAFETIES:
        x_mm = (line_yd + toward.sign * rng.uniform(3, 12)) * design.field.yard_mm
        y_mm = (across + side * rng.uniform(0.27, 0.42)) * design.field.width_mm
        figures[player] = _facing(figures[player], x_mm, y_mm)
    return figures


def _facing(figure: SimulatedFigure, x_mm: float, y_mm: float) -> SimulatedFigure:
    heading_deg = math.degrees(math.atan2(y_mm - figure.y_mm, x_mm - figure.x_mm))
    return replace(figure, heading_deg=heading_deg, curve_deg_s=0.0)


def kickoff(
    design: RigDesign, line_yd: float, caught_yd: float, toward: Toward, jersey: Jersey, seed: int
) -> list[SimulatedFigure]:
    """`toward` and `jersey` are the receivers'. The returner stands still until the ball comes down."""
    figures = line_up(design, Formation("kick return", "kickoff", 50.0, toward, jersey), seed)
    yard, width = design.field.yard_mm, design.field.width_mm
    half = design.base.length_mm / 2 + 1.5

    def put(player: int, edge_yd: float, share: float) -> SimulatedFigure:
        facing = toward.sign * (1 if player < 11 else -1)
        return figures[player].at(edge_yd * yard - facing * half, share * width, 90 - 90 * facing)

    def covering(figure: SimulatedFigure) -> SimulatedFigure:
        """He heads for where the returner will be."""
        meeting_mm = (caught_yd + toward.sign * rng.uniform(10, 25)) * yard
        return replace(_facing(figure, meeting_mm, width / 2), curve_deg_s=figure.curve_deg_s / 3)

    rng = np.random.default_rng([seed, 22])
    front_yd = line_yd - 20 * toward.sign
    return [
        replace(put(CARRIER, caught_yd, 0.5), stationary=True),
        *(put(1 + n, front_yd, 0.14 + 0.18 * n) for n in range(5)),
        *(put(6 + n, front_yd - 12 * toward.sign, 0.1 + 0.2 * n) for n in range(5)),
        *(covering(put(11 + n, line_yd, 0.075 + 0.085 * n)) for n in range(11)),
    ]
