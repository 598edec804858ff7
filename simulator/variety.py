"""Seeded rigs that differ as widely as real tables do."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

import numpy as np

from simulator.design import WHITE, Colour, FieldArt, Kit, Lamp, RigDesign, Sensor
from simulator.picture.lens import Viewpoint
from simulator.vibration import Vibration
from vision.sizes import BaseSize, FieldSize

T = TypeVar("T")
DARKS = (
    (110, 42, 20),
    (32, 26, 150),
    (30, 30, 30),
    (44, 74, 18),
    (104, 30, 72),
    (40, 22, 98),
    (160, 70, 20),
)
BRIGHTS = (WHITE, (40, 190, 232), (24, 108, 232), (176, 172, 170), (214, 170, 108), (96, 160, 190))
_NAMES = ("HORNETS", "COMETS", "MILLERS", "OTTERS", "RAMS", "PILOTS", "FORGE", "BISON", "TIDE")
_FIELDS = ((762, 406, 76), (700, 373, 70), (914, 488, 91), (610, 330, 61), (762, 406, 60))
_BASES = ((27, 16, 5), (25.5, 14, 4.5), (29, 19, 5.5), (26, 15, 5), (28, 17, 4))


class Trait(StrEnum):
    """Something that makes a rig hard for a camera."""

    GREEN_ON_GREEN = "green_on_green"
    TRANSLUCENT = "translucent"
    ROUND = "round"
    BLUR = "blur"
    ROLLING_SHUTTER = "rolling_shutter"
    TRIPOD = "tripod"
    PROPS = "props"
    MIXED_BASES = "mixed_bases"
    POOR_LIGHT = "poor_light"
    SMALL_PICTURE = "small_picture"


def traits_of(seed: int) -> frozenset[Trait]:
    """Any ten seeds in a row hold every trait. From 11 on, each has a second at random."""
    traits = list(Trait)
    second = [pick(np.random.default_rng([seed, 7]), traits)] if seed > len(traits) else []
    return frozenset([traits[(seed - 1) % len(traits)], *second])


def varied_design(seed: int, traits: frozenset[Trait] | None = None) -> RigDesign:
    traits = traits_of(seed) if traits is None else traits
    rng = np.random.default_rng([seed, 8])
    field = FieldSize(*pick(rng, _FIELDS))
    base = BaseSize(22, 22, 4.5) if Trait.ROUND in traits else BaseSize(*pick(rng, _BASES))
    art = _art(rng)
    dark, white = (_kit(rng, jersey, art.turf, traits) for jersey in (pick(rng, DARKS), WHITE))
    poor = Trait.POOR_LIGHT in traits
    sensor = Sensor(
        fps=pick(rng, (30, 30, 50, 60)) if Trait.BLUR not in traits else 30,
        noise=rng.uniform(4, 6) if poor else rng.uniform(1.2, 3),
        blur_px=rng.uniform(0.5, 0.85),
        exposure_s=rng.uniform(0.012, 0.02) if Trait.BLUR in traits else 0.0,
    )
    if Trait.ROLLING_SHUTTER in traits:
        sensor = replace(sensor, readout_s=0.9 * (1 / sensor.fps - sensor.exposure_s))
    return RigDesign(
        seed=seed,
        field=field,
        base=base,
        dark=dark,
        white=white,
        art=art,
        lamp=_lamp(rng, poor),
        view=_view(rng, field, traits),
        sensor=sensor,
        vibration=Vibration(strength=rng.uniform(0.8, 1.25), unevenness=rng.uniform(0.05, 0.18), seed=seed),
        shake_mm=rng.uniform(0.15, 0.3) if poor else rng.uniform(0.02, 0.12),
        props=Trait.PROPS in traits,
    )


def crowd_design(count: int) -> RigDesign:
    """The default rig, on a field big enough to scatter `count` figures with room to run."""
    design, grow = RigDesign(), max(math.sqrt(count / 110), 1.0)
    field = FieldSize(round(762 * grow), round(406 * grow), 76)
    return replace(design, field=field, view=replace(design.view, height_mm=round(1050 * grow)))


def pick(rng: np.random.Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def near(rng: np.random.Generator, colour: Colour, spread: float) -> Colour:
    blue, green, red = np.clip(colour + rng.uniform(-spread, spread, 3), 0, 255).astype(int).tolist()
    return blue, green, red


def _art(rng: np.random.Generator) -> FieldArt:
    turf = near(rng, pick(rng, ((60, 130, 50), (48, 100, 36), (70, 150, 84), (78, 120, 40))), 10)
    zones = (*DARKS, turf, (30, 140, 190))
    return FieldArt(
        turf=turf,
        stripes=pick(rng, (0.0, 0.03, 0.07)),
        sideline_mm=pick(rng, (2.5, 4.0, 8.0, 13.0)),
        goal_line_mm=rng.uniform(1.6, 4),
        yard_line_mm=rng.uniform(0.9, 2),
        end_zones=(pick(rng, zones), pick(rng, zones)),
        names=(pick(rng, _NAMES), pick(rng, _NAMES)),
        logo_points=pick(rng, (0, 4, 5, 8, 12)),
        logo_mm=pick(rng, (0.0, 35.0, 50.0, 70.0)),
        apron=pick(rng, (turf, turf, pick(rng, DARKS))),
        rim=pick(rng, (*DARKS[:3], (175, 170, 168), (220, 220, 220))),
        table=near(rng, pick(rng, ((60, 92, 130), (185, 188, 190), (45, 45, 48), (130, 170, 200))), 12),
    )


def _kit(rng: np.random.Generator, jersey: Colour, turf: Colour, traits: frozenset[Trait]) -> Kit:
    colours = (*DARKS, *BRIGHTS)
    bases: tuple[Colour, ...] = (pick(rng, colours),)
    if Trait.GREEN_ON_GREEN in traits:
        bases = (near(rng, turf, 14),)
    elif Trait.MIXED_BASES in traits:
        bases = (*bases, pick(rng, colours), near(rng, turf, 25))
    return Kit(
        jersey=jersey,
        helmet=pick(rng, colours),
        trousers=pick(rng, colours),
        bases=bases,
        plate=pick(rng, (None, None, near(rng, (60, 128, 50), 20), pick(rng, colours))),
        base_opacity=rng.uniform(0.4, 0.65) if Trait.TRANSLUCENT in traits else 1.0,
    )


def _lamp(rng: np.random.Generator, poor: bool) -> Lamp:
    warmth = rng.uniform(-0.05, 0.14 if poor else 0.07)
    return Lamp(
        bearing_deg=rng.uniform(0, 360),
        elevation_deg=rng.uniform(35, 50) if poor else rng.uniform(50, 80),
        softness=rng.uniform(0.03, 0.1) if poor else rng.uniform(0.08, 0.3),
        shadow=rng.uniform(0.45, 0.6) if poor else rng.uniform(0.2, 0.45),
        brightness=rng.uniform(0.55, 0.7) if poor else rng.uniform(0.85, 1.03),
        gradient=rng.uniform(0.3, 0.5) if poor else rng.uniform(0, 0.2),
        glare=rng.uniform(30, 55) if poor else rng.uniform(0, 25),
        flicker=rng.uniform(0.02, 0.04) if poor else rng.uniform(0, 0.01),
        tint=(1 - warmth, 1.0, 1 + warmth / 3),
    )


def _view(rng: np.random.Generator, field: FieldSize, traits: frozenset[Trait]) -> Viewpoint:
    tripod = Trait.TRIPOD in traits
    height = round(field.length_mm * (rng.uniform(1.1, 1.3) if tripod else rng.uniform(1.1, 1.6)), -1)
    return Viewpoint(
        size_px=(1280, 720) if Trait.SMALL_PICTURE in traits else (1920, 1080),
        height_mm=height,
        offset_mm=(rng.uniform(-50, 50), height * rng.uniform(0.45, 0.7) if tripod else rng.uniform(-70, 70)),
        aim_mm=(rng.uniform(-10, 10), rng.uniform(-10, 10)),
        roll_deg=rng.uniform(-2.5, 2.5),
        barrel=rng.uniform(-0.01, 0.07),
        fill=rng.uniform(0.86, 0.95),
    )
