"""Figures and props as rods: capsules given as two ends, a radius and a colour, in ten numbers."""

from functools import lru_cache

import numpy as np

from simulator.design import Colour, Kit
from simulator.figures import Base, Floats, Stance
from vision.sizes import FieldSize

SKINS: tuple[Colour, ...] = ((140, 172, 220), (84, 118, 168), (52, 72, 108))
ARC_POINTS = 9
RODS = 16
"""In one figure."""
Point = tuple[float, float, float]

# Forward, rightward and up from the top of the base: hip, neck, helmet, then the left and the right side's
# foot, knee, elbow and hand.
_JOINTS: dict[Stance, tuple[Point, ...]] = {
    Stance.LINEMAN: (
        *((-2.5, 0, 12), (4.5, 0, 18.5), (8, 0, 22)),
        *((-3, -4, 1), (1, -4.2, 7), (7, -8, 14.5), (11, -2.5, 15.5)),
        *((-5, 4, 1), (-0.5, 4.2, 6.5), (7, 8, 14.5), (11, 2.5, 15.5)),
    ),
    Stance.RUNNER: (
        *((-0.5, 0, 13), (2, 0, 20.5), (3.2, 0, 25)),
        *((-7, -2, 1), (-3, -2, 7), (5, -6.5, 17), (10, -6, 19)),
        *((3, 2.2, 1), (5, 2.2, 8), (-2, 6.5, 16.5), (2.5, 5, 15)),
    ),
    Stance.ARMS_OUT: (
        *((-1, 0, 12.5), (1, 0, 20.3), (2, 0, 24.8)),
        *((-1, -4.5, 1), (1.5, -3.6, 7), (2, -9, 18.5), (5.5, -12.5, 18)),
        *((-1, 4.5, 1), (1.5, 3.6, 7), (2, 9, 18.5), (5.5, 12.5, 18)),
    ),
    Stance.RECEIVER: (
        *((0, 0, 13), (0.5, 0, 20.7), (0.8, 0, 25.2)),
        *((4, -2, 1), (3.5, -2, 7.5), (5, -5.5, 21), (9, -2.5, 25)),
        *((-6, 2, 1), (-2, 2, 7), (5, 5.5, 21), (9, 2.5, 25)),
    ),
}


def rod(start: Point | Floats, end: Point | Floats, radius: float, colour: Colour) -> list[float]:
    return [*start, *end, radius, *colour]


@lru_cache(maxsize=256)
def body(stance: Stance, kit: Kit, skin: Colour, base_height_mm: float) -> Floats:
    hip, neck, head, *limbs = np.array(_JOINTS[stance]) + np.array([0, 0, base_height_mm])
    right, ahead, up = np.array([0.0, 1, 0]), np.array([1.0, 0, 0]), np.array([0.0, 0, 1])
    rods = [
        rod(hip - 1.2 * right, hip + 1.2 * right, 2.7, kit.trousers),
        rod(hip + 0.3 * (neck - hip), neck - 0.15 * (neck - hip), 3.4, kit.jersey),
        rod(neck - 3.8 * right, neck + 3.8 * right, 2.5, kit.jersey),
        rod(head - 0.3 * ahead, head + 0.3 * ahead, 2.9, kit.helmet),
        rod(head + 3 * ahead - right - up, head + 3 * ahead + right - up, 0.7, (150, 150, 150)),
        rod(head - 1.4 * ahead + 2.4 * up, head + 1.4 * ahead + 2.4 * up, 0.45, kit.trousers),
    ]
    for side, (foot, knee, elbow, hand) in ((-1, limbs[:4]), (1, limbs[4:])):
        rods += [
            rod(foot, foot + 2 * ahead, 1.1, (30, 30, 30)),
            rod(foot + up, knee, 1.4, kit.jersey),
            rod(knee, hip + 1.6 * side * right, 2.0, kit.trousers),
            rod(neck + 4.4 * side * right - up, elbow, 1.6, kit.jersey),
            rod(elbow, hand, 1.2, skin),
        ]
    return np.array(rods)


@lru_cache(maxsize=1024)
def outline(base: Base) -> Floats:
    """Points round a base, in its own axes."""
    step = np.pi / 2 / (ARC_POINTS - 1)
    angles = (np.arange(4)[:, None] - 1) * np.pi / 2 + np.arange(ARC_POINTS) * step
    # Chords cut inside the arc, so lift the points between the straight edges to make up for it.
    lift = np.array([1, *[1 + step**2 / 12] * (ARC_POINTS - 2), 1])
    x, y, radius = base.corners().T[..., None]
    return np.stack([x + radius * lift * np.cos(angles), y + radius * lift * np.sin(angles)], -1).reshape(
        -1, 2
    )


def chain(from_x_mm: float, to_x_mm: float, y_mm: float) -> Floats:
    """Two posts with a bead chain between them."""
    beads = [(x, y_mm, 0.8) for x in np.linspace(from_x_mm, to_x_mm, 32)]
    rods = [rod(bead, bead, 0.8, (175, 178, 180)) for bead in beads]
    return np.concatenate([np.array(rods), marker(from_x_mm, y_mm), marker(to_x_mm, y_mm)])


def marker(x_mm: float, y_mm: float) -> Floats:
    orange = (20, 110, 240)
    return np.array(
        [
            rod((x_mm - 4, y_mm, 2), (x_mm + 4, y_mm, 2), 3.0, (35, 35, 35)),
            rod((x_mm, y_mm, 4), (x_mm, y_mm, 36), 1.2, orange),
            rod((x_mm, y_mm, 40), (x_mm, y_mm, 41), 4.5, orange),
        ]
    )


def felt_ball(x_mm: float, y_mm: float) -> Floats:
    return np.array([rod((x_mm - 2.2, y_mm - 1, 2.2), (x_mm + 2.2, y_mm + 1, 2.2), 2.2, (38, 66, 122))])


def sideline_props(field: FieldSize, scrimmage_x_mm: float, sign: int) -> Floats:
    """The chain and the down marker beside the field, and a ball left lying on it."""
    return np.concatenate(
        [
            chain(scrimmage_x_mm, scrimmage_x_mm + sign * 10 * field.yard_mm, -16),
            marker(scrimmage_x_mm, field.width_mm + 16),
            felt_ball((scrimmage_x_mm + field.length_mm / 2) % field.length_mm, field.width_mm * 0.3),
        ]
    )
