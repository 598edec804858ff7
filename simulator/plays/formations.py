"""Line-ups. Players 0 to 10 are the offense, and 0 carries the ball."""

import math
from dataclasses import dataclass

import numpy as np

from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import SimulatedFigure, Stance
from vision.scene import Jersey

Spots = tuple[tuple[float, float], ...]
"""Depth behind the line in base lengths, and distance to the side in linemen's splits."""

_LINE: Spots = ((0, 0), (0, -1), (0, 1), (0, -2), (0, 2))
OFFENSES: dict[str, Spots] = {
    "I formation": ((3.5, 0), *_LINE, (0, 3), (0, -6.5), (1.15, 0), (2.3, 0), (0.7, 6)),
    "pro set": ((2.3, 1.4), *_LINE, (0, 3), (0, -6.5), (1.15, 0), (2.3, -1.4), (0.7, 6)),
    "single back": ((2.5, 0), *_LINE, (0, 3), (0, -6.8), (1.15, 0), (0.7, -4.6), (0.7, 6.3)),
    "shotgun": ((2, 1.5), *_LINE, (0, 6.8), (0, -6.8), (2, 0), (0.7, -4.5), (0.7, 4.5)),
    "goal line": ((1.3, 2.2), *_LINE, (0, 3), (0, -3), (1.15, 0), (1.3, -2.2), (0.8, -4.2)),
}
_FOUR: Spots = ((0, -2.3), (0, -0.7), (0, 0.7), (0, 2.3))
_CORNERS: Spots = ((0.6, -6.5), (0.9, 6.2))
DEFENSES: dict[str, Spots] = {
    "4-3": (*_FOUR, (1.5, -2.6), (1.5, 0), (1.5, 2.6), *_CORNERS, (3.4, -2.6), (3.2, 2.8)),
    "3-4": (
        (0, -1.8),
        (0, 0),
        (0, 1.8),
        (0.5, -3.6),
        (1.5, -1),
        (1.5, 1),
        (0.5, 4),
        *_CORNERS,
        (3.4, -2.6),
        (3.4, 2.6),
    ),
    "nickel": (*_FOUR, (1.5, -1.2), (1.5, 1.2), (1.1, -4.5), *_CORNERS, (3.6, -3), (3.6, 3)),
    "goal line": (*_FOUR, (0, -3.7), (0, 3.7), (1.3, -1.5), (1.3, 1.5), (1.1, -5.2), (1.1, 5.2), (1.6, 0)),
}
_RETURNERS: Spots = (
    (6, 0.5),
    (0, -6),
    (0, -3),
    (0, 0),
    (0, 3),
    (0, 6),
    (2, -4.5),
    (2, -1.2),
    (2, 1.8),
    (2, 4.5),
    (5, -3),
)
_COVER: Spots = ((2.4, 0), *((1.2, side * wide) for side in (-1, 1) for wide in (1.4, 2.9, 4.4, 5.9, 7.4)))
OFFENSES["kick return"], DEFENSES["kickoff"] = _RETURNERS, _COVER


@dataclass(frozen=True, slots=True)
class Formation:
    """Both teams' line-ups, and where on the field they stand."""

    offense: str = "pro set"
    defense: str = "4-3"
    scrimmage_yd: float = 35.0
    """From the left goal line. For a kickoff, the line on which the receivers' front row stands."""
    toward: Toward = Toward.RIGHT
    jersey: Jersey = Jersey.DARK
    """The offense's."""
    across: float = 0.5
    """Where the ball lies, from 0 at the top sideline to 1 at the bottom one."""
    strong_side: int = 1
    """1 puts the tight end toward the bottom sideline, -1 toward the top."""
    mixed_jerseys: bool = False
    """Two players of each team wear the other colour, as special teams may."""


def line_up(design: RigDesign, formation: Formation, seed: int = 0) -> list[SimulatedFigure]:
    """22 figures, put down by hand and so never quite square."""
    rng, field = np.random.default_rng([seed, 5]), design.field
    length, split = design.base.length_mm, design.base.width_mm + 5
    figures: list[SimulatedFigure] = []
    for offense, spots in ((True, OFFENSES[formation.offense]), (False, DEFENSES[formation.defense])):
        facing = formation.toward.sign * (1 if offense else -1)
        for rank, (depth, wide) in enumerate(spots):
            x = formation.scrimmage_yd * field.yard_mm - facing * (
                length * (depth + 0.5) + rng.uniform(1.5, 3)
            )
            y = formation.across * field.width_mm + formation.strong_side * wide * split + rng.uniform(-1, 1)
            inset = length * 0.7
            x = min(max(x, inset - field.end_zone_mm), field.length_mm + field.end_zone_mm - inset)
            y = min(max(y, inset), field.width_mm - inset)
            lineman = depth == 0 and abs(wide) < 4
            heading = (0 if facing > 0 else 180) + rng.normal(0, 3 if lineman else 7)
            swapped = formation.mixed_jerseys and rank in (4, 9)
            jersey = formation.jersey if offense != swapped else formation.jersey.other
            skilled = (Stance.RUNNER if abs(wide) < 4 else Stance.RECEIVER) if offense else Stance.ARMS_OUT
            stance = Stance.LINEMAN if lineman else skilled
            figures.append(_recruit(design, rng, len(figures), jersey, offense, stance).at(x, y, heading))
    return figures


def scatter(design: RigDesign, count: int, seed: int = 0) -> list[SimulatedFigure]:
    """Any number of figures spread over the field, facing every way. Even players are the dark offense."""
    rng, field = np.random.default_rng([seed, 6]), design.field
    diagonal = math.hypot(design.base.length_mm, design.base.width_mm)
    pitch = max(math.sqrt(field.length_mm * field.width_mm / max(count, 1)) * 0.7, diagonal + 1)
    columns, rows = int(field.length_mm / pitch), int(field.width_mm / pitch)
    if not 0 <= count <= max(columns * rows, 1):
        raise ValueError(f"{count} figures do not fit on this field. Use a bigger one.")
    figures = []
    for player, cell in enumerate(rng.permutation(max(columns * rows, 1))[:count].tolist()):
        x, y = (np.array(divmod(cell, max(rows, 1))) + 0.5) * pitch + rng.uniform(-0.5, 0.5, 2) * (
            pitch - diagonal
        )
        jersey = Jersey.WHITE if player % 2 else Jersey.DARK
        figure = _recruit(
            design, rng, player, jersey, player % 2 == 0, Stance(int(rng.integers(len(Stance))))
        )
        figures.append(figure.at(x, y, rng.uniform(0, 360)))
    return figures


def _recruit(
    design: RigDesign, rng: np.random.Generator, player: int, jersey: Jersey, offense: bool, stance: Stance
) -> SimulatedFigure:
    return SimulatedFigure(
        player,
        0.0,
        0.0,
        jersey=jersey,
        offense=offense,
        base=design.base_for(player, jersey),
        stance=stance,
        speed_mm_s=rng.uniform(40, 65) if stance is Stance.LINEMAN else rng.uniform(55, 110),
        curve_deg_s=rng.normal(0, 7),
        drift_deg=rng.normal(0, 2),
    )
