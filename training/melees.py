"""Crowds of bases that run into each other. No pictures are drawn.

The physics shares no code with the simulator's, and grip, bounce, friction and wander differ in every melee.
"""

import math

import numpy as np
from numba import njit
from numpy.random import Generator

from training.solids import Floats
from training.touches import TrueRun, outline_of
from vision.tracking.outline import gap_between

STEP_S, STEPS, FIGURES = 1 / 600, 900, 10


def melee(seed: int) -> TrueRun:
    rng = np.random.default_rng([seed, 2])
    shapes = _shapes(rng)
    pace = rng.choice([35, 60, 90, 150])
    speeds = pace * rng.uniform(0.3, 1.7, FIGURES) * (rng.random(FIGURES) > 0.12)
    gaits = np.column_stack([speeds, rng.normal(0, 0.25, FIGURES), rng.normal(0, 0.06, FIGURES)])
    board = np.array(
        [
            rng.uniform(0.01, 0.06),  # Grip, seconds.
            rng.uniform(0, 0.5) * (rng.random() < 0.6),  # Bounce.
            rng.uniform(0.05, 0.7),  # Friction.
            rng.uniform(1.5, 14),  # Wander, mm/s.
            rng.uniform(0.005, 0.12),  # How long a wander lasts, seconds.
            math.exp(rng.uniform(-0.7, 2)),  # How a base resists turning, beside a plain slab.
        ]
    )
    on, off = int(rng.choice([0, 150])), int(rng.choice([STEPS, rng.uniform(500, 800)]))
    places = _places(rng, shapes)
    poses = _run(places, shapes, gaits, board, on, off, rng.normal(0, 1, (STEPS, FIGURES, 3)))
    # Most figures play for the side on which they stand.
    white = (places[:, 0] > 0) ^ (rng.random(FIGURES) < 0.2)
    return TrueRun(STEP_S, poses, shapes, white, on * STEP_S, off * STEP_S)


def _shapes(rng: Generator) -> Floats:
    half_length = rng.uniform(12, 15)
    half_width = half_length * rng.uniform(0.53, 0.7)
    radii = rng.uniform(0.6, rng.choice([3, half_width]), (FIGURES, 2))
    if rng.random() < 0.06:
        return np.full((FIGURES, 4), 11.0)
    return np.column_stack([np.full(FIGURES, half_length), np.full(FIGURES, half_width), radii])


def _places(rng: Generator, shapes: Floats) -> Floats:
    """Some in two lines that meet, some side by side with little room, and some from all round."""
    places, reach = np.zeros((FIGURES, 3)), rng.uniform(45, 110)
    lanes = rng.random() < 0.5
    for k in range(FIGURES):
        for attempt in range(1000):
            x, y = rng.uniform(-1, 1, 2) * (reach + attempt)
            heading = math.atan2(-y, -x) + rng.normal(0, 0.6)
            if lanes:
                heading = math.pi * (x > 0) + rng.normal(0, 0.05)
                if k and rng.random() < 0.6:
                    y = places[rng.integers(k), 1] + rng.choice([-1, 1]) * (
                        2 * shapes[k, 1] + rng.uniform(0, 3)
                    )
            places[k] = x, y, heading
            mine = outline_of(np.hstack([places[k], shapes[k]]))
            others = (outline_of(np.hstack([places[j], shapes[j]])) for j in range(k))
            if all(gap_between(mine, other)[0] > 0.1 for other in others):
                break
    return places


@njit(fastmath=True)
def _run(
    places: Floats, shapes: Floats, gaits: Floats, board: Floats, on: int, off: int, noise: Floats
) -> Floats:
    """Every pose at every step."""
    grip, bounce, friction, wander, lasting, stiffness = board
    bodies, speeds, wanders = np.hstack((places, shapes)), np.zeros((FIGURES, 3)), noise[-1].copy()
    poses = np.empty((STEPS, FIGURES, 3))
    light = np.where(gaits[:, 0] > 0, 1.0, 0.02)
    nimble = light * 3 / (stiffness * (shapes[:, 0] ** 2 + shapes[:, 1] ** 2))
    keep = math.exp(-STEP_S / lasting)
    for step in range(STEPS):
        wanders = keep * wanders + math.sqrt(1 - keep * keep) * noise[step]
        for i in range(FIGURES):
            driven, way = (on <= step < off) * (gaits[i, 0] > 0), bodies[i, 2] + gaits[i, 2]
            wanted = (
                gaits[i, 0] * math.cos(way) + wander * wanders[i, 0],
                gaits[i, 0] * math.sin(way) + wander * wanders[i, 1],
                gaits[i, 1] + wander / 30 * wanders[i, 2],
            )
            for c in range(3):
                speeds[i, c] += (driven * wanted[c] - speeds[i, c]) * STEP_S / grip
                bodies[i, c] += speeds[i, c] * STEP_S
        for i in range(FIGURES):
            for j in range(i):
                if math.hypot(bodies[i, 0] - bodies[j, 0], bodies[i, 1] - bodies[j, 1]) < 40:
                    _collide(bodies, speeds, light, nimble, i, j, bounce, friction)
        poses[step] = bodies[:, :3]
    return poses


@njit(fastmath=True)
def _collide(
    bodies: Floats,
    speeds: Floats,
    light: Floats,
    nimble: Floats,
    i: int,
    j: int,
    bounce: float,
    friction: float,
) -> None:
    gap, nx, ny, x, y = gap_between(outline_of(bodies[i]), outline_of(bodies[j]))
    pressed = 0.0
    for along in range(2 if gap < 0 else 0):
        dx, dy = (-ny, nx) if along else (nx, ny)
        my_arm = (x - bodies[i, 0]) * dy - (y - bodies[i, 1]) * dx
        their_arm = (x - bodies[j, 0]) * dy - (y - bodies[j, 1]) * dx
        give = light[i] + light[j] + nimble[i] * my_arm**2 + nimble[j] * their_arm**2
        closing = (speeds[i, 0] - speeds[j, 0]) * dx + (speeds[i, 1] - speeds[j, 1]) * dy
        closing += speeds[i, 2] * my_arm - speeds[j, 2] * their_arm
        if along:
            blow, shove = min(max(closing / give, -friction * pressed), friction * pressed), 0.0
        else:
            pressed = blow = max(closing, 0.0) * (1 + bounce * (closing > 15)) / give
            shove = -gap / give
        for k, way, arm in ((i, -1.0, my_arm), (j, 1.0, their_arm)):
            for c, lever in enumerate((light[k] * dx, light[k] * dy, nimble[k] * arm)):
                speeds[k, c] += way * blow * lever
                bodies[k, c] += way * shove * lever
