"""A figure on its base, and the room it takes up while standing, toppling and lying."""

import math
from dataclasses import dataclass, replace
from enum import Enum, IntEnum

import numpy as np
from numpy.typing import NDArray

from vision.scene import Jersey

Floats = NDArray[np.float64]
HEIGHT_MM = 33.0
FALL_S = 0.25


class Stance(IntEnum):
    """The poses that figures are moulded in."""

    LINEMAN = 0
    RUNNER = 1
    ARMS_OUT = 2
    RECEIVER = 3


class FallSide(Enum):
    """Which way a figure falls, as forward and rightward parts."""

    LEFT = (0, -1)
    RIGHT = (0, 1)
    BACK = (-1, 0)


@dataclass(frozen=True, slots=True)
class Base:
    """A rounded rectangle. It is round when both radii are half of both sizes."""

    length_mm: float = 27.0
    width_mm: float = 16.0
    height_mm: float = 5.0
    front_radius_mm: float = 3.0
    back_radius_mm: float = 2.0

    def corners(self) -> Floats:
        """The four corner circles as (forward, rightward, radius). Their hull is the outline."""
        x, y = self.length_mm / 2, self.width_mm / 2
        f, b = self.front_radius_mm, self.back_radius_mm
        return np.array([(x - f, f - y, f), (x - f, y - f, f), (b - x, y - b, b), (b - x, b - y, b)])

    def reach(self, side: FallSide) -> float:
        """From the centre to the edge about which the figure topples."""
        return (self.length_mm if side is FallSide.BACK else self.width_mm) / 2


@dataclass(frozen=True, slots=True)
class SimulatedFigure:
    """Where a coach puts a figure down, and how it runs."""

    player: int
    x_mm: float
    y_mm: float
    heading_deg: float = 0.0
    jersey: Jersey = Jersey.DARK
    offense: bool = True
    base: Base = Base()
    stance: Stance = Stance.RUNNER
    speed_mm_s: float = 80.0
    """At the normal level on an even board."""
    curve_deg_s: float = 0.0
    drift_deg: float = 0.0
    """Between the way it faces and the way it crawls."""
    stationary: bool = False
    """On a stand that does not crawl and is hard to push."""
    topples_at_mm_s: float = 190.0
    """A blow that changes its velocity by this much knocks it over."""
    felled_by: int | None = None
    """Any touch by this player knocks it over."""
    falls_at_s: float | None = None
    """It falls by itself when the board has run this long."""
    rocks_deg: float | None = None
    """On a table with 3D physics, what would knock it over only rocks it this far."""

    def at(self, x_mm: float, y_mm: float, heading_deg: float) -> "SimulatedFigure":
        return replace(self, x_mm=float(x_mm), y_mm=float(y_mm), heading_deg=float(heading_deg))


def tilt_after(side: FallSide, seconds: float) -> float:
    """Radians from upright. It gathers speed, and ends past 90 degrees with the helmet on the field."""
    part = min(max(seconds / FALL_S, 0.0), 1.0)
    return math.radians(108 if side is FallSide.BACK else 96) * (0.3 * part + 0.7 * part**2)


def toppled(base: Base, side: FallSide, tilt: float) -> Floats:
    """The 3 x 4 motion, in the base's own axes, of toppling about one of its bottom edges."""
    out, up = np.array([*side.value, 0.0]), np.array([0.0, 0.0, 1.0])
    sin, cos = math.sin(tilt), math.cos(tilt)
    turn = (
        np.eye(3)
        + (cos - 1) * (np.outer(out, out) + np.outer(up, up))
        + sin * (np.outer(out, up) - np.outer(up, out))
    )
    edge = out * base.reach(side)
    # Past 90 degrees it rolls on to the top edge of the base.
    return np.column_stack([turn, edge - turn @ edge + up * base.height_mm * max(-cos, 0.0)])


def footprint(base: Base, side: FallSide, tilt: float, *, body: bool) -> Floats:
    """Corner circles of a toppling base seen from above, with or without the body that it carries."""
    out = np.array(side.value, dtype=float)
    along = np.array([-out[1], out[0]])
    reach, sin = base.reach(side), math.sin(tilt)
    near, far = reach - 2 * reach * max(math.cos(tilt), 0.0), reach + base.height_mm * sin
    half = (base.width_mm if side is FallSide.BACK else base.length_mm) / 2
    head = reach - reach * math.cos(tilt) + (HEIGHT_MM + 1) * sin
    circles = base.corners()
    for circle in circles:
        radius = min(circle[2], (far - near) / 2)
        outer, flank = circle[:2] @ out > 0, math.copysign(1, circle[:2] @ along)
        if np.allclose(circle[:2], 0, atol=0.2):
            return _round_footprint(out, along, near, max(far, head) if body else far, half)
        depth, width = (far if outer else near), half
        if outer and body and head > far:
            depth, width = head, half + (min(half, 6.5) - half) * sin
        circle[:2] = out * (depth - radius if outer else depth + radius) + along * flank * (width - radius)
        circle[2] = radius
    return circles


def _round_footprint(out: Floats, along: Floats, near: float, far: float, half: float) -> Floats:
    radius = min(half, (far - near) / 2)
    ends = [(far - radius, -1), (far - radius, 1), (near + radius, 1), (near + radius, -1)]
    return np.array([(*(out * depth + along * flank * (half - radius)), radius) for depth, flank in ends])
