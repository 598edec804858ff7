"""Random kits, figures and clutter, in millimetres, as solids for the ray caster."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from training.solids import Floats


def colour(rng: Generator, hue: float | None = None, top: float = 0.95) -> Floats:
    hue = rng.random() if hue is None else hue
    return np.array(colorsys.hsv_to_rgb(hue, rng.uniform(0.4, 1), rng.uniform(0.15, top)))[::-1]


def white(rng: Generator) -> Floats:
    return np.asarray(
        np.array([rng.uniform(0.84, 1), rng.uniform(0.96, 1), 1], float) * float(rng.uniform(0.8, 0.97))
    )


def any_colour(rng: Generator) -> Floats:
    pick = rng.random()
    if pick < 0.35:
        return white(rng) if pick < 0.17 else np.full(3, rng.uniform(0.05, 0.75) ** 1.5)
    return colour(rng)


def skin(rng: Generator) -> Floats:
    return np.asarray(
        np.array([rng.uniform(0.4, 0.7), rng.uniform(0.62, 0.8), 1], float) * float(rng.uniform(0.22, 1))
    )


@dataclass(frozen=True)
class TrainingMake:
    """One make of base: its paints, and the profile of its edge in millimetres."""

    top: Floats
    rim: Floats
    wall: Floats
    opacity: float = 1.0
    bevel: tuple[float, float] = (0.01, 0.01)
    """How far in and how far down."""
    rim_mm: float = 0.0
    shell_mm: float = 0.0
    """A clear base is denser this far in, where the light runs down its wall."""


def make(rng: Generator, paint: Floats, glassy: bool) -> TrainingMake:
    inward, downward = 0.01, 0.01
    if rng.random() < 0.55:
        inward = rng.uniform(0.15, 2.0)
        downward = inward * rng.uniform(0.6, 1.5) if rng.random() < 0.75 else rng.uniform(2, 3.5)
    rim, wall, rim_mm, pick = paint, paint, 0.0, rng.random()
    if pick < 0.45:
        # A black rim is easily taken for a shadow, so there are many.
        others = any_colour(rng), np.full(3, rng.uniform(0.03, 0.2)), paint * rng.uniform(0.3, 0.9)
        rim = wall = others[rng.choice([0, 0, 1, 1, 2])]
        rim_mm = inward if pick < 0.22 else inward + rng.uniform(0.3, 1.6) if pick < 0.41 else 0.0
    opacity = rng.uniform(0.2, 0.8) if glassy else 1.0
    return TrainingMake(paint, rim, wall, opacity, (inward, downward), rim_mm, max(rng.uniform(-1, 1.6), 0))


def slab(
    centre: Floats, turn: Floats, shape: Floats, thick: float, look: TrainingMake, px_mm: float
) -> Floats:
    """The middle of its top, a rotation, then half length, half width and two radii, all in pixels."""
    profile = px_mm * np.array([*look.bevel, look.rim_mm])
    paints = [*look.top, look.opacity, *profile, *look.rim, *look.wall, look.shell_mm * px_mm]
    return np.array([*centre, *turn.ravel(), *shape[:2], thick, *shape[2:], *paints])


@dataclass(frozen=True)
class TrainingKit:
    """One team's colours."""

    is_white: bool
    jersey: Floats
    trim: Floats
    helmet: Floats
    trousers: Floats
    socks: Floats
    bases: list[TrainingMake]
    plate: Floats | None


def kit(rng: Generator, is_white: bool, turf: Floats, clear_bases: float = 0.15) -> TrainingKit:
    """`clear_bases` is the chance that the team's are translucent."""

    def green() -> Floats:
        if rng.random() < 0.3:
            return turf * rng.uniform(0.25, 0.7) + rng.uniform(0.03, 0.2)
        return np.clip(turf * rng.uniform(0.7, 1.4) + rng.normal(0.02, 0.035, 3), 0.02, 1)

    dark = [colour(rng, top=0.85), np.full(3, rng.uniform(0.04, 0.25)), green() * 0.5][
        rng.choice([0, 0, 0, 0, 1, 2])
    ]
    jersey, trim = (white(rng), colour(rng)) if is_white else (dark, white(rng))
    trim = any_colour(rng) if rng.random() < 0.3 else trim
    glassy = rng.random() < clear_bases
    paints = [green() if rng.random() < 0.45 else any_colour(rng) for _ in range(rng.integers(1, 4))]
    if rng.random() < (0.5 if glassy else 0.12):
        paints = [white(rng) * rng.uniform(0.6, 1)]
    bases = [make(rng, paint, glassy) for paint in paints]
    plate = (green() if rng.random() < 0.5 else any_colour(rng)) if rng.random() < 0.5 else None
    helmet = [jersey, trim, any_colour(rng), any_colour(rng)][rng.integers(4)]
    trousers = [white(rng), trim, any_colour(rng), any_colour(rng)][rng.integers(4)]
    return TrainingKit(
        is_white, jersey, trim, helmet, trousers, [white(rng), jersey, trim][rng.integers(3)], bases, plate
    )


def capsule(
    start: Floats, end: Floats, radius: float, paint: Floats, stripe: Floats | None = None, pitch: float = 0
) -> Floats:
    return np.concatenate([start, end, [radius], paint, paint if stripe is None else stripe, [pitch]])


def body(rng: Generator, team: TrainingKit, bulk: float) -> Floats:
    """Capsules of a player who faces +x and stands on z = 0."""
    crouch = rng.random() < 0.35
    lean = rng.uniform(0.6, 1.35) if crouch else rng.uniform(0, 0.65)
    hip = np.array([rng.uniform(-5.5, -1) if crouch else rng.uniform(-2.5, 1), rng.normal(0, 0.6), 0])
    hip[2] = rng.uniform(8, 13) if crouch else rng.uniform(11.5, 16)
    spine = np.array([np.sin(lean), rng.normal(0, 0.08), np.cos(lean)])
    neck = hip + spine * rng.uniform(7.5, 11)
    twist = rng.normal(0, 0.2)
    across = np.array([np.sin(twist), np.cos(twist), 0])
    head = neck + spine * rng.uniform(2, 3.5) + [rng.uniform(0, 1.5), 0, rng.uniform(1.2, 2.5)]
    span, flesh = rng.uniform(2.0, 4.6), skin(rng)
    pads = team.trim if rng.random() < 0.08 else team.jersey
    number = rng.choice([0, 7, 9, 12, 15])
    parts = [
        capsule(
            hip + spine * 2.5, neck - spine, rng.uniform(2.4, 3.9) * bulk, team.jersey, team.trim, number
        ),
        capsule(hip - across * 1.3, hip + across * 1.3, rng.uniform(2, 2.9) * bulk, team.trousers),
        capsule(neck - across * span, neck + across * span, rng.uniform(1.8, 2.9) * bulk, pads),
        capsule(
            head,
            head + np.array([0.5, 0, 0]),
            rng.uniform(2.3, 3.4),
            team.helmet,
            team.trim,
            rng.choice([0, 0, 14]),
        ),
    ]
    if rng.random() < 0.6:
        parts.append(
            capsule(head + np.array([2.5, -1, -1.2]), head + np.array([2.5, 1, -1.2]), 0.9, any_colour(rng))
        )
    stride, arms, armless = rng.uniform(-7, 7), rng.integers(4), rng.random() < 0.06
    # Most sleeves are short, so an arm is often the colour of the other team's jersey.
    sleeve = rng.choice([0.15, 0.3, 0.5, 0.7, 0.95, 1], p=[0.2, 0.25, 0.2, 0.1, 0.17, 0.08])
    stripes = rng.choice([0, 0, 9, 14])
    for side in (-1, 1):
        foot = np.array([side * stride + rng.normal(-1, 1.2), side * rng.uniform(1.5, 5), 1])
        knee = (foot + hip) / 2 + [rng.uniform(0.5, 4), side * rng.uniform(0, 1.5), 0]
        parts.append(capsule(hip + across * side * 1.6, knee, rng.uniform(1.6, 2.2) * bulk, team.trousers))
        parts.append(capsule(knee, foot, 1.4 * bulk, team.socks))
        parts.append(capsule(foot, foot + np.array([2.2, 0, 0]), 1.2, np.full(3, 0.1)))
        if armless:
            continue
        shoulder = neck + across * side * (span + 0.5)
        reach = [(0.2, side, -0.3), (1, side * 0.2, -0.3), (0.2, side * 0.4, -1), (side * stride, side, -3)][
            arms
        ]
        upper = np.array(reach) / np.linalg.norm(reach) + rng.normal(0, 0.25, 3)
        elbow = shoulder + upper / np.linalg.norm(upper) * rng.uniform(3.5, 5.5)
        lower = upper * rng.uniform(0, 1.5) + [
            rng.uniform(0, 1),
            -side * rng.uniform(0, 0.8),
            rng.normal(0, 0.4),
        ]
        hand = elbow + lower / np.linalg.norm(lower) * rng.uniform(3.5, 6)
        cuff = shoulder + (elbow - shoulder) * sleeve
        parts.append(capsule(shoulder, cuff, 1.7 * bulk, team.jersey, team.trim, stripes))
        parts.append(capsule(cuff, elbow, 1.55 * bulk, flesh if sleeve < 0.9 else team.jersey))
        parts.append(capsule(elbow, hand, 1.35 * bulk, team.jersey if sleeve == 1 else flesh))
    return np.array(parts)


def clutter(rng: Generator, extent_mm: float) -> list[Floats]:
    """Things that are no players: a felt ball, a chain, a marker's pole, fingers."""
    parts: list[Floats] = []
    at = np.array([*rng.uniform(0, extent_mm, 2), -2])
    angle = rng.uniform(0, 2 * np.pi)
    way = np.array([np.cos(angle), np.sin(angle), 0])
    kind = rng.integers(4)
    if kind == 0:
        parts.append(capsule(at, at + way * rng.uniform(2, 7), rng.uniform(2, 3.5), any_colour(rng)))
    elif kind == 1:
        paint = any_colour(rng)
        parts += [capsule(at + way * 2.2 * k, at + way * (2.2 * k + 0.6), 0.9, paint) for k in range(-20, 20)]
    elif kind == 2:
        paint, top = any_colour(rng), at + np.array([0, 0, rng.uniform(15, 45)])
        parts += [capsule(at, top, 1.3, paint), capsule(top, top + way, rng.uniform(2, 6), paint)]
        parts.append(capsule(at - [0, 0, 4], at - [0, 0, 4] + way, rng.uniform(4, 8), paint))
    else:
        flesh = skin(rng)
        for finger in range(rng.integers(1, 5)):
            tip = at + np.array([-way[1], way[0], 0]) * finger * 18 + [0, 0, 45]
            parts.append(capsule(tip, tip + way * 90 + [0, 0, 10], rng.uniform(7, 11), flesh))
    return parts
