"""Seeded harsh rigs. Each draws every hardship on its own, so most have several."""

from dataclasses import fields, replace

import numpy as np

from simulator.design import WHITE, Colour, RigDesign, Sensor
from simulator.figures import Base
from simulator.harsh.design import Fitting, HarshDesign, Make, Printing, Processing
from simulator.variety import BRIGHTS, DARKS, Trait, near, pick, varied_design
from vision.sizes import BaseSize

_TRAIT_SHARES = {Trait.TRIPOD: 0.15, Trait.POOR_LIGHT: 0.12, Trait.SMALL_PICTURE: 0.12}
_BLACK: Colour = (30, 30, 32)


def harsh_design(seed: int) -> HarshDesign:
    rng = np.random.default_rng([seed, 32])
    plain = varied_design(seed, frozenset(t for t, share in _TRAIT_SHARES.items() if rng.random() < share))
    length = rng.uniform(24, 30)
    typed = BaseSize(round(length, 1), round(length * rng.uniform(0.54, 0.7), 1), pick(rng, (4, 4.5, 5, 5.5)))
    if rng.random() < 0.05:
        typed = BaseSize(22, 22, 4.5)
    turf = plain.art.turf
    # Many owners have one colour of base for both teams.
    shared = _base_colour(rng, turf, WHITE) if rng.random() < 0.4 else None
    spread_mm = pick(rng, (0.2, 0.8, 1.5, 1.5))
    dark, white = (
        _makes(rng, typed, spread_mm, shared or _base_colour(rng, turf, kit.jersey), turf)
        for kit in (plain.dark, plain.white)
    )
    design = HarshDesign(
        **{part.name: getattr(plain, part.name) for part in fields(RigDesign)},
        dark_makes=dark,
        white_makes=white,
        bulk=rng.uniform(0.95, 1.35),
        spares=pick(rng, (0, 6, 12)),
        printing=Printing(
            grass=pick(rng, (0.0, 0.05, 0.1, 0.16)),
            blade_mm=rng.uniform(0.6, 2.0),
            logo_share=pick(rng, (0.0, 0.08, 0.12, 0.18)),
            photograph=rng.random() < 0.4,
            wear=pick(rng, (0.0, 0.03, 0.1)),
        ),
        processing=Processing(
            gamma=rng.uniform(1.0, 1.8),
            sharpening=pick(rng, (0.0, 0.4, 0.8, 1.2)),
            sharpening_px=rng.uniform(0.9, 1.6),
            jpeg_quality=int(rng.integers(45, 90)),
            h264_qp=int(rng.integers(22, 33)) if rng.random() < 0.6 else None,
        ),
    )
    return replace(design, base=typed, sensor=_sensor(rng, plain.sensor))


def _sensor(rng: np.random.Generator, plain: Sensor) -> Sensor:
    fps = pick(rng, (30, 30, 30, 30, 60))
    exposure_s = pick(rng, (0.002, 0.004, 0.008, 0.008, 0.5 / fps))
    readout_s = pick(rng, (0.0, rng.uniform(0.4, 0.9))) * (1 / fps - exposure_s)
    return Sensor(fps, plain.noise, rng.uniform(0.55, 0.95), exposure_s, readout_s)


def _base_colour(rng: np.random.Generator, turf: Colour, jersey: Colour) -> Colour:
    colour = pick(rng, (turf, turf, WHITE, WHITE, _BLACK, jersey, pick(rng, DARKS), pick(rng, BRIGHTS)))
    return near(rng, colour, 14)


def _makes(
    rng: np.random.Generator, typed: BaseSize, spread_mm: float, colour: Colour, turf: Colour
) -> tuple[Make, ...]:
    """A team's makes. Most are of the team's colour, so that a colour does not tell a size."""
    opacity = rng.uniform(0.45, 0.75) if rng.random() < 0.15 else 1.0
    makes = []
    for _ in range(pick(rng, (1, 2, 3, 4))):
        own = colour if rng.random() < 0.8 else _base_colour(rng, turf, colour)
        other = near(rng, pick(rng, (*DARKS, *BRIGHTS, _BLACK)), 10)
        skirt, shoulder = pick(rng, ((own, own), (own, own), (own, own), (other, own), (other, other)))
        makes.append(
            Make(
                _shape(rng, typed, spread_mm),
                skirt=skirt,
                top=own,
                shoulder=shoulder,
                bevel_mm=pick(rng, (0.0, rng.uniform(0.3, 1.0), rng.uniform(0.8, 2.0))),
                skirt_share=rng.uniform(0.3, 0.85),
                opacity=opacity,
                fittings=_fittings(rng, own, turf),
            )
        )
    return tuple(makes)


def _shape(rng: np.random.Generator, typed: BaseSize, spread_mm: float) -> Base:
    length, width = (size + rng.uniform(-spread_mm, spread_mm) for size in (typed.length_mm, typed.width_mm))
    height = typed.height_mm + rng.uniform(-0.4, 0.4) * spread_mm
    if typed.length_mm == typed.width_mm:
        return Base(length, length, height, length / 2, length / 2)
    front = pick(rng, (rng.uniform(0.8, 3), rng.uniform(2, 6), rng.uniform(0.8, width / 2 - 0.3)))
    back = pick(rng, (front, rng.uniform(0.8, 4)))
    return Base(length, width, height, min(front, width / 2 - 0.3), min(back, width / 2 - 0.3))


def _fittings(rng: np.random.Generator, own: Colour, turf: Colour) -> tuple[Fitting, ...]:
    fittings = []
    if rng.random() < 0.7:  # The figure's own plate.
        colour = near(rng, pick(rng, (own, turf, WHITE, pick(rng, DARKS))), 12)
        length, width = rng.uniform(0.45, 0.85, 2).tolist()
        ahead = rng.uniform(-0.4, 0.4) * (1 - length)
        fittings.append(Fitting(colour, ahead, length, width, rng.uniform(0.6, 1.3), rng.random() < 0.4))
    if rng.random() < 0.4:  # A dial that steers the prongs.
        colour = pick(rng, (WHITE, _BLACK, pick(rng, BRIGHTS)))
        fittings.append(Fitting(colour, pick(rng, (-0.33, 0.33)), 0.3, 0.5, 1.4, rounded=True))
    if rng.random() < 0.4:  # A label with his number.
        fittings.append(Fitting(WHITE, -0.4, 0.13, rng.uniform(0.35, 0.7), 0.1))
    return tuple(fittings)
