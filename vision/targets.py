"""Finds the target of a pass by stick: any small, flat thing that the empty field does not have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.lens import Floats
from vision.scene import Pose
from vision.sizes import BaseSize
from vision.tracking.outline import footprint, rim
from vision.tracking.steadier import Steadier

Point = tuple[float, float]
PX_PER_MM = 2.0
LEAST_MM, MOST_MM, LEAST_FILLED = 3.5, 26.0, 0.55
"""A target's width and length, and how much of the box round it it fills."""
DIFFERENT_LEVELS, PER_SLOPE = 26.0, 0.8
"""A pixel differs from the empty field by this much, and by more on an edge of the paint."""
SHADOW, TINT = 0.62, 0.1
"""A shadow leaves at least this share of the light, and changes the colour by less than that."""
FIGURE_MM, CLEAR_MM = 36.0, 1.5
"""How tall a figure is, and how far round him nothing is looked for."""
EDGE_MM = 0.6
"""How exactly a target's outline is known."""
TAP_MM, TAPPED_RADIUS_MM, TAPPED_SIGMA_MM = 14.0, 3.0, 2.5
"""How far from the target a tap may be. If nothing shows there, a disc of this size and error is assumed."""
RING_MM = 20.0
"""How far off the stick's length a target may be laid, and still be noticed."""


@dataclass(frozen=True, slots=True)
class Target:
    """Its outline is a rectangle with fully rounded ends."""

    x_mm: float
    y_mm: float
    heading: float = 0.0
    half_length_mm: float = TAPPED_RADIUS_MM
    half_width_mm: float = TAPPED_RADIUS_MM
    sigma_mm: float = TAPPED_SIGMA_MM


def target_at(steadier: Steadier | None, poses: Sequence[Pose], base: BaseSize, tap_mm: Point) -> Target:
    """The one that was tapped."""
    found = _flat_things(steadier, poses, base, tap_mm, TAP_MM + MOST_MM) if steadier else []
    near = [one for one in found if math.dist((one.x_mm, one.y_mm), tap_mm) < TAP_MM]
    return min(near, key=lambda one: math.dist((one.x_mm, one.y_mm), tap_mm), default=Target(*tap_mm))


def target_round(
    steadier: Steadier, poses: Sequence[Pose], base: BaseSize, receiver: Pose, stick_mm: float
) -> Target | None:
    """One that lies within a stick's length of the receiver, or a little beyond, if there is just one."""
    place, reach_mm = (receiver.x_mm, receiver.y_mm), stick_mm + base.length_mm / 2 + RING_MM
    found = _flat_things(steadier, poses, base, place, reach_mm + MOST_MM)
    near = [one for one in found if math.dist((one.x_mm, one.y_mm), place) < reach_mm]
    return near[0] if len(near) == 1 else None


def _flat_things(
    steadier: Steadier, poses: Sequence[Pose], base: BaseSize, middle: Point, half_mm: float
) -> list[Target]:
    corner = np.array(middle) - half_mm
    steps = np.arange(round(2 * half_mm * PX_PER_MM)) / PX_PER_MM
    seen, usual = steadier.from_above(corner + np.dstack(np.meshgrid(steps, steps)))
    slope = np.linalg.norm(cv2.morphologyEx(usual, cv2.MORPH_GRADIENT, np.ones((3, 3))), axis=-1) / 2
    light = (seen * usual).sum(-1) / ((usual**2).sum(-1) + 1)
    tint = np.linalg.norm(seen - light[..., None] * usual, axis=-1) / (np.linalg.norm(seen, axis=-1) + 1)
    shadow = (light > SHADOW) & (light < 1) & (tint < TINT)
    differs = (np.linalg.norm(seen - usual, axis=-1) > DIFFERENT_LEVELS + PER_SLOPE * slope) & ~shadow
    # Closing first joins a target across a painted line of its own colour.
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    mask = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_CLOSE, disc)
    figures = np.zeros_like(mask)
    for pose in poses:
        cv2.fillConvexPoly(
            figures, ((_hidden_by(steadier, pose, base) - corner) * PX_PER_MM).astype(np.int32), [1]
        )
    mask = cv2.morphologyEx(mask * (1 - figures), cv2.MORPH_OPEN, disc)
    beside_a_figure, found = cv2.dilate(figures, disc), []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        (x, y), sides, turn_deg = cv2.minAreaRect(outline)
        width_mm, length_mm = sorted((side + 1) / PX_PER_MM for side in sides)
        filled = cv2.contourArea(outline) / max(sides[0] * sides[1], 1)
        columns, rows = outline[:, 0].astype(int).T
        whole = not beside_a_figure[rows, columns].any()
        if whole and width_mm >= LEAST_MM and length_mm <= MOST_MM and filled > LEAST_FILLED:
            x_mm, y_mm = (corner + np.array([x, y]) / PX_PER_MM).tolist()
            heading = math.radians(turn_deg + 90 * (sides[1] > sides[0]))
            found.append(Target(x_mm, y_mm, heading, length_mm / 2, width_mm / 2, EDGE_MM))
    return found


def _hidden_by(steadier: Steadier, pose: Pose, base: BaseSize) -> Floats:
    """The outline of the part of the field that a figure may cover in the picture."""
    corners = footprint(pose, base)
    corners[:, 2] += CLEAR_MM if pose.upright else FIGURE_MM
    outline = rim(corners, 3)
    head = steadier.to_field(steadier.to_pixels(outline, FIGURE_MM))
    return np.asarray(cv2.convexHull(np.vstack([outline, head]).astype(np.float32))[:, 0], float)
