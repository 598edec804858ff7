"""How a board turns the motor's level into crawling."""

import math
from dataclasses import dataclass

import numpy as np
from numba import njit

from simulator.figures import Floats

NORMAL_LEVEL = 0.5
"""On a board of strength 1, figures run at their own speed at this level. Plays are rehearsed at it."""
TOP_SPEED_MM_S = 300.0
GRIP_S = 0.02
"""How long the prongs take to bring a base to its speed."""


@dataclass(frozen=True, slots=True)
class Vibration:
    """One board's strength, and its fast and dead spots."""

    strength: float = 1.0
    """Multiplies the level."""
    kick_level: float = 0.22
    """A motor at rest needs this level to start."""
    stall_level: float = 0.08
    unevenness: float = 0.1
    """Standard deviation of the logarithm of speed over the field. 0.5 has plain dead and fast spots."""
    seed: int = 0

    def pace(self, level: float) -> float:
        """Speed as a multiple of a figure's own."""
        return max(level * self.strength - self.stall_level, 0.0) / (NORMAL_LEVEL - self.stall_level)

    def falls_per_s(self, level: float) -> float:
        """How often each figure is shaken off its feet."""
        return 2.0 * max(level * self.strength - 0.7, 0.0) ** 2

    def waves(self) -> Floats:
        """Standing waves in the sheet, as x and y wave numbers, phase and height."""
        rng = np.random.default_rng([self.seed, 1])
        number, angle = 2 * np.pi / rng.uniform(300, 700, 6), rng.uniform(0, 2 * np.pi, 6)
        height = np.full(6, self.unevenness / math.sqrt(3))
        return np.column_stack([number * np.cos(angle), number * np.sin(angle), rng.uniform(0, 7, 6), height])

    def liveliness(self, x_mm: float, y_mm: float) -> float:
        """Below 1 in a dead spot and above 1 in a fast one."""
        return float(_liveliness(self.waves(), x_mm, y_mm))


@njit(cache=True)
def _liveliness(waves: Floats, x: float, y: float) -> float:
    total = 0.0
    for k in range(len(waves)):
        total += waves[k, 3] * math.sin(waves[k, 0] * x + waves[k, 1] * y + waves[k, 2])
    return math.exp(total)


@njit(cache=True)
def drive(bodies: Floats, gaits: Floats, jitter: Floats, waves: Floats, pace: float) -> None:
    """Fill in the force and torque of the prongs.

    A body is x, y, heading, their three rates, force and torque. A gait is speed, curve, drift, mass, moment.
    """
    for i in range(len(gaits)):
        speed, curve, drift, mass, moment = gaits[i, 0], gaits[i, 1], gaits[i, 2], gaits[i, 3], gaits[i, 4]
        here = pace * _liveliness(waves, bodies[i, 0], bodies[i, 1]) if speed > 0 else 0.0
        speed, shake = min(speed * here, TOP_SPEED_MM_S), min(here, 2.0)
        way = bodies[i, 2] + drift
        bodies[i, 6] = mass * (speed * math.cos(way) + 11 * shake * jitter[i, 0] - bodies[i, 3]) / GRIP_S
        bodies[i, 7] = mass * (speed * math.sin(way) + 11 * shake * jitter[i, 1] - bodies[i, 4]) / GRIP_S
        bodies[i, 8] = moment * (curve * here + 0.35 * shake * jitter[i, 2] - bodies[i, 5]) / GRIP_S
