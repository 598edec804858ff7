"""Crowds of bases that run into each other, as a tracker would report them. No pictures are drawn.

The physics shares no code with the simulator's, and grip, bounce, friction and wander differ in every melee.
"""

import math

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from training.solids import Floats
from vision.spotting import touch as t
from vision.tracking.outline import gap_between, outline_of

STEP_S, STEPS, FIGURES = 1 / 600, 900, 10
TOUCH_MM = 0.05
FAR_MM = 9.0


def melee(seed: int) -> tuple[Floats, NDArray[np.bool_]]:
    """Rows of features, each for a frame in which two bases were close, and whether they touched."""
    rng = np.random.default_rng([seed, 2])
    shapes = _shapes(rng)
    pace = rng.choice([35, 60, 90, 150])
    speeds = pace * rng.uniform(0.3, 1.7, FIGURES) * (rng.random(FIGURES) > 0.08)
    gaits = np.column_stack([speeds, rng.normal(0, 0.25, FIGURES), rng.normal(0, 0.06, FIGURES)])
    board = np.array(
        [
            rng.uniform(0.01, 0.06),  # Grip, seconds.
            rng.uniform(0, 0.5) * (rng.random() < 0.6),  # Bounce.
            rng.uniform(0.05, 0.7),  # Friction.
            rng.uniform(1.5, 14),  # Wander, mm/s.
            rng.uniform(0.005, 0.12),  # How long a wander lasts, seconds.
            rng.uniform(0.5, 3),  # How a base resists turning, beside a plain slab.
        ]
    )
    on, off = int(rng.choice([0, 150])), int(rng.choice([STEPS, rng.uniform(500, 800)]))
    poses, gaps = _run(
        _places(rng, shapes), shapes, gaits, board, on, off, rng.normal(0, 1, (STEPS, FIGURES, 3))
    )
    steps = np.arange(rng.integers(10), STEPS, rng.choice([20, 20, 20, 24, 12, 10, 10]))
    steps = steps[rng.random(len(steps)) > 0.15 * (rng.random() < 0.1)]
    lag = rng.choice([0, 40])  # The picture tells late that a board has started or stopped.
    running = ((steps > on + lag / 2) & (steps < off + lag)).astype(float)
    seen, sigmas = _as_tracked(rng, poses[steps], shapes, steps * STEP_S)
    known = (rng.random(FIGURES) < 0.8).astype(float)
    return _examples(seed, steps, running, seen, sigmas, known, gaps)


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
) -> tuple[Floats, Floats]:
    """Every pose, and every gap, at every step."""
    grip, bounce, friction, wander, lasting, stiffness = board
    bodies, speeds, wanders = np.hstack((places, shapes)), np.zeros((FIGURES, 3)), noise[-1].copy()
    poses, gaps = np.empty((STEPS, FIGURES, 3)), np.full((STEPS, FIGURES, FIGURES), FAR_MM)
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
                    gap = _collide(bodies, speeds, light, nimble, i, j, bounce, friction)
                    gaps[step, i, j] = gaps[step, j, i] = min(gap, FAR_MM)
        poses[step] = bodies[:, :3]
    return poses, gaps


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
) -> float:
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
    return float(gap)


def _as_tracked(rng: Generator, poses: Floats, shapes: Floats, times: Floats) -> tuple[Floats, Floats]:
    """Outlines that err as a tracker's do, mostly alike from frame to frame; and their stated errors."""
    sigmas = np.exp(rng.normal(math.log(0.23), 0.3) + rng.normal(0, 0.35, FIGURES)).clip(0.1, 1.2)
    sigmas = np.where(rng.random(FIGURES) < 0.04, rng.uniform(0.6, 1.6, FIGURES), sigmas)
    real = sigmas * np.exp(rng.normal(-0.15, 0.3, FIGURES)) * np.where(rng.random(FIGURES) < 0.04, 2.5, 1)
    near = np.exp(-(((times[:, None] - times) / rng.uniform(0.06, 0.4)) ** 2))
    drifting = np.tensordot(near / np.linalg.norm(near, axis=1)[:, None], rng.normal(0, 1, poses.shape), 1)
    jitter = rng.uniform(0.1, 0.45) * rng.standard_t(4, poses.shape)
    errors = (0.5 * drifting * real[:, None] + jitter * np.sqrt(0.18 * sigmas[:, None])) * [1, 1, 0.08]
    # A rolling shutter or a smear puts a base early or late on its path.
    errors += np.gradient(poses, times, axis=0) * rng.normal(0, 0.0012, (len(times), FIGURES, 1))
    misshapen = shapes + rng.normal(0, 1, shapes.shape) * real[:, None] * [0.65, 0.6, 2, 2]
    misshapen[:, :2] += rng.normal(0, 0.04)
    misshapen[:, 2:] = misshapen[:, 2:].clip(0.3)
    return np.dstack([poses + errors, np.broadcast_to(misshapen, (len(times), FIGURES, 4))]), sigmas


@njit(fastmath=True)
def _examples(
    seed: int,
    steps: NDArray[np.int64],
    running: Floats,
    seen: Floats,
    sigmas: Floats,
    known: Floats,
    gaps: Floats,
) -> tuple[Floats, NDArray[np.bool_]]:
    np.random.seed(seed)
    chance = np.random.random  # Numba's own generator.
    count, reach = len(steps), round(t.TOUCH_S / STEP_S)
    measured = np.full((count, FIGURES, FIGURES), 99.0)
    for k in range(count):
        for i in range(FIGURES):
            for j in range(i):
                gap = gap_between(outline_of(seen[k, i]), outline_of(seen[k, j]))[0]
                measured[k, i, j] = measured[k, j, i] = gap
    features, touched, made = np.empty((4000, t.FEATURES)), np.empty(4000, np.bool_), 0
    for i in range(FIGURES):
        for j in range(FIGURES):
            sigma = math.hypot(sigmas[i], sigmas[j])
            close = measured[:, i, j] < t.OUT_OF_REACH_MM + t.OUT_OF_REACH_SIGMAS * sigma
            if not close.any():
                continue
            path = np.empty((count, t.COLUMNS))
            path[:, t.TIME], path[:, t.GAP] = steps * STEP_S, measured[:, i, j]
            path[:, t.SIGMA], path[:, t.RUNNING] = sigma, running
            for part, me, other in ((t.MINE, i, j), (t.THEIRS, j, i)):
                path[:, part : part + t.FRONT_KNOWN], path[:, part + t.FRONT_KNOWN] = seen[:, me], known[me]
                third = np.arange(FIGURES) != other
                for k in range(count):
                    path[k, part + t.THIRD_GAP] = min(measured[k, me][third].min(), t.CROWD_MM)
            for k in [row for row in range(count) if close[row]]:
                around = gaps[max(steps[k] - reach, 0) : steps[k] + reach, i, j]
                if made == len(touched) or chance() > 0.35:
                    continue
                # The whistle has only the frames so far, and a fall ends a path. Most falls come of a touch.
                toppled = chance() < (0.06 if around.min() <= TOUCH_MM else 0.004)
                last = min(k + 1 + int(chance() * 5), count) if toppled or chance() < 0.4 else count
                first = max(k - int(chance() * 5), 0) if chance() < 0.04 else 0
                features[made] = t.describe(path[first:last].copy(), np.array([k - first]), toppled)[0]
                # A touch that is still to come is not one to whistle for.
                until = steps[k] + reach if toppled else min(steps[k] + reach, steps[last - 1] + 1)
                touched[made] = gaps[max(steps[k] - reach, 0) : until, i, j].min() <= TOUCH_MM
                made += 1
    return features[:made].copy(), touched[:made].copy()
