"""One figure of a harsh rig, in its own axes: a base in two tiers, its fittings, and a body."""

import math
from dataclasses import dataclass, replace

import numpy as np

from simulator.design import WHITE
from simulator.figures import Base, Floats, SimulatedFigure
from simulator.harsh.design import Fitting, HarshDesign
from simulator.picture import models

FITTING_POINTS = 12


@dataclass(frozen=True, slots=True)
class FigureModel:
    """Colours are amounts of light, as the design's gamma has them."""

    rings: Floats
    """Points round the foot of the skirt, its upper edge, and the top."""
    paint: Floats
    """The colours of the skirt, the shoulder and the top; opacity; and the shoulder's slope from upright."""
    fittings: Floats
    """For each, a lower and an upper ring."""
    fitting_colours: Floats
    rods: Floats


def in_light(colours: Floats, gamma: float) -> Floats:
    return np.asarray(255 * (colours / 255) ** gamma)


def model_of(design: HarshDesign, figure: SimulatedFigure) -> FigureModel:
    make, base, gamma = design.make_for(figure.player, figure.jersey), figure.base, design.processing.gamma
    top = _set_in(base, make.bevel_mm)
    tiers = ((base, 0.0), (base, make.skirt_share * base.height_mm), (top, base.height_mm))
    rings = [np.insert(models.outline(shape), 2, z, axis=1) for shape, z in tiers]
    slope = math.atan2(make.bevel_mm, (1 - make.skirt_share) * base.height_mm)
    colours = in_light(np.array([*make.skirt, *make.shoulder, *make.top]), gamma)
    rods = _body(design, figure)
    rods[:, 7:] = in_light(rods[:, 7:], gamma)
    return FigureModel(
        np.array(rings),
        np.array([*colours, make.opacity, slope]),
        np.array([_fitting(fitting, top) for fitting in make.fittings]).reshape(-1, 2 * FITTING_POINTS, 3),
        in_light(np.array([fitting.colour for fitting in make.fittings]).reshape(-1, 3), gamma),
        rods,
    )


def _set_in(base: Base, by_mm: float) -> Base:
    return replace(
        base,
        length_mm=base.length_mm - 2 * by_mm,
        width_mm=base.width_mm - 2 * by_mm,
        front_radius_mm=max(base.front_radius_mm - by_mm, 0.3),
        back_radius_mm=max(base.back_radius_mm - by_mm, 0.3),
    )


def _fitting(fitting: Fitting, top: Base) -> Floats:
    angles = (np.arange(FITTING_POINTS) + 0.5) * 2 * np.pi / FITTING_POINTS
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    if not fitting.rounded:
        ring = np.sign(ring) * np.abs(ring) ** 0.25
    ring = (ring * (fitting.length, fitting.width) / 2 + (fitting.ahead, 0)) * (top.length_mm, top.width_mm)
    # On a base with a round end, draw in any corner that would overhang it.
    rim = models.outline(top)
    outward = (np.roll(rim, -1, axis=0) - rim)[:, ::-1] * (1, -1)
    reach = (rim * outward).sum(axis=1)
    ring /= np.maximum((ring @ outward[reach > 1e-6].T / reach[reach > 1e-6]).max(axis=1) / 0.95, 1)[:, None]
    return np.concatenate([np.insert(ring, 2, top.height_mm + z, axis=1) for z in (0, fitting.height_mm)])


def _body(design: HarshDesign, figure: SimulatedFigure) -> Floats:
    """No two stand alike: each is clipped on a little askew, with his own arms and a number on his back."""
    rng, kit = np.random.default_rng([design.seed, figure.player, 36]), design.kit(figure.jersey)
    skin = models.SKINS[int(rng.integers(len(models.SKINS)))]
    rods = models.body(figure.stance, kit, skin, figure.base.height_mm).copy()
    rods[:, 6] *= design.bulk
    for upper_arm in (9, 14):
        elbow = rng.normal(0, 1.2, 3)
        rods[upper_arm, 3:6] += elbow
        rods[upper_arm + 1, :3] += elbow
        rods[upper_arm + 1, 3:6] += elbow + rng.normal(0, 2, 3)
    trim = design.dark.jersey if kit.jersey == design.white.jersey else WHITE
    hip, neck, proud = rods[1, :3], rods[1, 3:6], np.array([-0.6, 0, 0.6]) * rods[1, 6]
    marks = []
    for side in (-1, 1):
        digit, shoulder = proud + np.array([0, 1.3 * side, 0]), rods[2, :3] if side < 0 else rods[2, 3:6]
        stripe = shoulder + np.array([0, 0, 0.8 * rods[2, 6]])
        marks.append(models.rod(0.6 * hip + 0.4 * neck + digit, neck + digit, 0.6, trim))
        marks.append(models.rod(stripe - (1.5, 0, 0), stripe + np.array([1.5, 0, 0]), 0.55, trim))
    rods = np.concatenate([rods, marks])
    yaw, place = rng.normal(0, 0.15), np.array([rng.uniform(-2.5, 2.5), rng.uniform(-0.7, 0.7)])
    turn = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
    for end in (slice(0, 2), slice(3, 5)):
        rods[:, end] = rods[:, end] @ turn + place
    return rods
