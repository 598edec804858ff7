"""Synthetic patches of a table, each with its empty field and its truth, varied far beyond any one rig."""

import math
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training import figures
from training.solids import Floats, cast_capsules, cast_slabs, lamplight
from vision.tracking.outline import discs, gap_between

ART = 192
"""The side at which the field's paint is drawn."""
FROM_THE_SIDE = 0.45
"""The share that a phone took, from as low as 33 degrees, with no picture of the empty field."""


@dataclass(frozen=True)
class DrawnFigure:
    """The truth about one figure, in the drawing's pixels."""

    centre: Floats
    """Of his base's top, with its height above the others' tops."""
    heading: float
    shape: Floats
    """Half length, half width, front radius and back radius."""
    lean: Floats
    kit: figures.TrainingKit
    paint: Floats
    axis_known: bool


@dataclass(frozen=True)
class Setting:
    """The field under a drawing, and how it is seen. Colours run from 0 to 1."""

    turf: Floats
    ground: Floats
    slant: Floats
    from_the_side: bool
    clear_bases: float = 0.15
    """The share of teams on translucent bases."""
    guess: Floats | None = None
    """What is taken for the empty field, where that has lost some of the art."""


@dataclass(frozen=True)
class Drawing:
    """A patch before any camera has spoilt it. Colours run from 0 to 1."""

    frame: Floats
    ground: Floats
    heights: Floats
    slant: Floats
    aspect: float
    px_mm: float
    base_height_mm: float
    figures: list[DrawnFigure]
    from_the_side: bool
    guess: Floats | None


def draw(
    rng: Generator, side: int, base_px: float, counts: tuple[int, ...], setting: Setting | None = None
) -> Drawing:
    """`base_px` is the geometric mean of a usual base's sides, and one of `counts` the number of figures."""
    setting = setting or _any_setting(rng, side)
    ground, slant = setting.ground, setting.slant
    aspect = 1.0 if rng.random() < 0.08 else rng.uniform(1.25, 2.05)
    px_mm = base_px / rng.uniform(17.5, 25)
    floor = -rng.uniform(3.5, 6.5) * px_mm
    half = base_px / 2 * np.array([aspect**0.5, aspect**-0.5])
    pile = _pile(rng, half, px_mm, side, int(rng.choice(counts)))
    capsules, slabs, drawn = _players(rng, setting, pile, px_mm, floor)
    if rng.random() < 0.2:
        extra = np.array(figures.clutter(rng, side / px_mm))
        extra[:, :7] *= px_mm
        capsules = np.vstack([capsules, extra])

    def cast(way: Floats, paint: Floats | None) -> Floats:
        hits: Any = np.zeros((side, side, 7), np.float32)
        hits[..., 0], hits[..., 3] = floor, 1
        if paint is not None:
            hits[..., 4:] = paint
        cast_slabs(slabs, way, hits)
        cast_capsules(capsules, way, hits)
        return np.asarray(hits)

    hits = cast(slant, ground)
    ambient, lamps, raised = rng.uniform(0.25, 0.8), rng.choice([1, 1, 2]), hits[..., 0] > floor + 0.01
    solid = cv2.GaussianBlur(raised.astype(np.float32), (0, 0), rng.uniform(0.5, 2.5) * px_mm)
    nook = 1 - solid * ~raised * rng.uniform(0, 0.7)
    sky = rng.uniform(0, 0.6)
    light, gloss = ambient * nook * (1 - sky + sky * hits[..., 3].clip(0)), np.zeros((side, side), np.float32)
    for _ in range(lamps):
        lamp, soft, shine = rng.normal(0, 0.45, 2), rng.uniform(0, 4) * px_mm, rng.uniform(0, 0.3)
        lit = lamplight(hits, slant, cast(lamp, None)[..., 0].copy(), lamp, soft, shine, floor)
        light += lit[..., 0] * (1 - ambient) / lamps
        gloss += lit[..., 1]
    gamma = float(rng.choice([1.0, 2.2, 2.2]))
    frame = hits[..., 4:] * (light.clip(0, 1.3) ** (1 / gamma))[..., None] + gloss[..., None]
    seen = setting.from_the_side, setting.guess
    return Drawing(frame, ground, hits[..., 0], slant, aspect, px_mm, -floor / px_mm, drawn, *seen)


def _any_setting(rng: Generator, side: int) -> Setting:
    turf = np.clip(figures.colour(rng, rng.uniform(0.24, 0.42), 0.7) * 0.6 + [0.08, 0.2, 0.08], 0, 1)
    turf = figures.any_colour(rng) if rng.random() < 0.05 else turf
    slant = rng.normal(0, 0.2 if rng.random() < 0.8 else 0.36, 2).clip(-0.85, 0.85)
    if from_the_side := rng.random() < FROM_THE_SIDE:
        bearing = rng.uniform(0, 2 * np.pi)
        slant = rng.triangular(0.25, 0.6, 1.55) * np.array([np.cos(bearing), np.sin(bearing)])
    return Setting(turf, _field_art(rng, turf, side), slant, from_the_side)


def _field_art(rng: Generator, turf: Floats, side: int) -> Floats:
    art = np.empty((ART, ART, 3), np.uint8)
    art[:] = turf * 255

    def spot() -> tuple[int, int]:
        return int(rng.integers(-30, ART + 30)), int(rng.integers(-30, ART + 30))

    def paint(shade: Floats) -> list[float]:
        return [float(value) for value in shade * 255]

    chalk, pitch = paint(figures.white(rng)), int(rng.uniform(60, 110))
    for x in range(int(rng.integers(-pitch, 0)), ART, pitch):
        art[:, max(x, 0) : max(x + pitch, 0)] = (turf * 255 * rng.uniform(0.93, 1.07)).clip(0, 255)
        cv2.line(art, (x, 0), (x + int(rng.integers(-3, 4)), ART), chalk, int(rng.integers(2, 5)))
    row = int(rng.integers(-ART, ART))
    for x in range(0, ART, pitch // 5):
        cv2.line(art, (x, row), (x, row + 10), chalk, 2)
    for _ in range(rng.choice([0, 0, 0, 1, 2, 4])):
        shade = paint(figures.any_colour(rng))
        if rng.random() < 0.5:
            cv2.circle(art, spot(), int(rng.integers(20, 120)), shade, int(rng.choice([-1, -1, 8, 25])))
        else:
            cv2.fillPoly(art, [np.array([spot() for _ in range(4)], np.int32)], shade)
    if rng.random() < 0.15:
        cv2.line(art, (0, row % ART), (ART, row % ART), chalk, int(rng.integers(4, 26)))
    for _ in range(rng.choice([0, 0, 1, 2])):
        word = "".join(rng.choice(list("0123450HMSABE"), 2))
        cv2.putText(
            art, word, spot(), int(rng.integers(5)), rng.uniform(1.3, 3.5), chalk, int(rng.integers(3, 12))
        )
    ground = cv2.resize(art, (side, side), interpolation=cv2.INTER_CUBIC).astype(np.float32) / 255
    # Printed grass, and now and then a picture.
    for cells, most in ((24, 0.04), (int(rng.integers(40, 130)), 0.22 * (rng.random() < 0.45))):
        ground *= cv2.resize(rng.normal(1, rng.uniform(0, most), (cells, cells)), (side, side))[..., None]
    if rng.random() < 0.07:
        cells = int(rng.integers(5, 40))
        ground += cv2.resize(rng.normal(0, 0.2, (cells, cells, 3)), (side, side))
    return np.asarray(ground.clip(0.01, 1))


def _players(
    rng: Generator, setting: Setting, pile: list[Floats], px_mm: float, floor: float
) -> tuple[Floats, Floats, list[DrawnFigure]]:
    kits = [figures.kit(rng, is_white, setting.turf, setting.clear_bases) for is_white in (True, False)]
    if rng.random() < 0.15:
        kits[1] = replace(kits[1], bases=kits[0].bases)
    capsules, slabs, drawn = [np.zeros((0, 14))], [], []
    bulk, falling = rng.uniform(0.8, 1.35), 0.33 if rng.random() < 0.2 else 0.08
    thick = -floor - px_mm * max(rng.uniform(-1, 1.8), 0)  # The rest is prongs.
    for place in pile:
        (x, y, heading), shape, team = place[:3], place[3:], kits[rng.integers(2)]
        turn, centre = np.asarray(cv2.Rodrigues(np.array([0, 0, heading]))[0], float), np.array([x, y, 0.0])
        sideways = True
        if rng.random() < falling:
            tilt = min(rng.uniform(0.1, 3), rng.uniform(1.3, 1.75))
            sideways = rng.random() < 0.55
            way = rng.choice([-1, 1]) * (turn[:, 1] if sideways else turn[:, 0])
            pivot = centre + way * shape[int(sideways)] + [0, 0, floor]
            topple = cv2.Rodrigues(np.cross([0, 0, 1], way) * tilt)[0]
            turn, centre = topple @ turn, pivot + topple @ (centre - pivot)
        make = team.bases[rng.integers(len(team.bases))]
        slabs.append(figures.slab(centre, turn, shape, thick, make, px_mm))
        for middle, part, paint in _fittings(rng, team, shape / px_mm):
            plain = figures.TrainingMake(paint, paint, paint)
            at = centre + turn @ middle * px_mm
            slabs.append(figures.slab(at, turn, part * px_mm, middle[2] * px_mm, plain, px_mm))
        parts = figures.body(rng, team, bulk)
        parts[:, :7] *= px_mm * rng.uniform(0.92, 1.2)
        stance = turn @ cv2.Rodrigues(np.array([0, 0, rng.normal(0, 0.1)]))[0]
        parts[:, :6] = (parts[:, :6].reshape(-1, 3) @ stance.T + centre).reshape(-1, 6)
        capsules.append(parts)
        drawn.append(
            DrawnFigure(centre, heading, shape, turn[:2, 2], team, make.top, sideways and shape[0] > shape[1])
        )
    return np.vstack(capsules), np.array(slabs), drawn


def _fittings(
    rng: Generator, team: figures.TrainingKit, shape: Floats
) -> list[tuple[Floats, Floats, Floats]]:
    """A plate, a dial and a label on a base: the middle of each one's top, its shape and its paint."""
    parts = []
    if team.plate is not None:
        half = (shape[:2] - rng.uniform(1.3, [7, 4.5])).clip(2)
        radius = rng.uniform(0.3, 1) * min(half.min(), rng.uniform(1, 9))
        middle = np.array([rng.uniform(-1, 1) * (shape[0] - half[0] - 1), 0, rng.uniform(0.4, 1.4)])
        parts.append((middle, np.array([*half, radius, radius]), team.plate))
    for end in (-1, 1):
        if rng.random() < 0.25:
            half = rng.uniform(1, [2.5, 4])
            middle = np.array([end * (shape[0] - half[0] - rng.uniform(0.8, 3)), 0, rng.uniform(0.1, 0.8)])
            radius = half.min() * rng.choice([0.1, 1])
            parts.append((middle, np.array([*half, radius, radius]), figures.any_colour(rng)))
    return parts


def _pile(rng: Generator, half: Floats, px_mm: float, side: int, count: int) -> list[Floats]:
    """Places, headings and shapes of bases that do not overlap, most of them up against another."""
    placed: list[Floats] = []
    outlines: list[Floats] = []
    drift, spread = rng.uniform(0, 2 * np.pi), rng.choice([0.03, 0.3, 3])
    bluntest = rng.choice([2.5, 5, 8])
    for _ in range(count):
        mine = half + rng.normal(0, 0.4, 2) * px_mm
        shape = np.hstack([mine, np.minimum(rng.uniform(0.5, bluntest, 2) * px_mm, mine.min())])
        if half[0] == half[1]:
            shape[:] = mine[0]
        heading = drift + np.pi * rng.integers(2) + rng.normal(0, spread)
        x, y = rng.uniform(0.15 * side, 0.85 * side, 2)
        wanted = px_mm * max(rng.uniform(-1.5, 2), 0)
        for _ in range(12):
            outline = discs(x, y, heading, *shape)
            near = (
                other
                for at, other in zip(placed, outlines, strict=True)
                if math.dist(at[:2], (x, y)) < 3 * half[0]
            )
            gap, nx, ny, _, _ = min(
                (gap_between(other, outline) for other in near), default=(side, 0, 0, 0, 0)
            )
            if gap > wanted - 0.05:
                placed.append(np.hstack([x, y, heading, shape]))
                outlines.append(outline)
                break
            x, y = x + nx * (wanted - gap), y + ny * (wanted - gap)
    return placed


def film(rng: Generator, drawing: Drawing, side: int, blur_px: float) -> tuple[bytes, bytes, Floats]:
    """JPEGs of the frame and of the empty field, `side` pixels square, and the light's tint."""
    tint, haze = rng.uniform(0.55, 1.1) * rng.uniform(0.9, 1.08, 3), max(0, rng.normal(0, 0.04))
    frame, ground = drawing.frame.astype(np.float32), drawing.ground.astype(np.float32)
    if rng.random() < 0.25:
        frame = ground + cv2.filter2D(frame - ground, -1, _streak(rng, rng.uniform(0.3, 3) * drawing.px_mm))
    if drawing.guess is not None:
        ground = drawing.guess.astype(np.float32)
    elif rng.random() < (0.6 if drawing.from_the_side else 0.06):
        ground = _guessed(rng, drawing, ground, frame)
    in_light, sharpening = rng.random() < 0.5, max(rng.uniform(-1, 1.2), 0)
    jpegs = []
    picture: Any
    for picture, is_video in ((frame, True), (ground, False)):
        # A lens blurs light, not the numbers that stand for it, so bright things look larger.
        picture = cv2.resize(picture**2 if in_light else picture, (side, side), interpolation=cv2.INTER_AREA)
        picture = cv2.GaussianBlur(picture, (0, 0), blur_px * (1 if is_video else rng.uniform(0.7, 1.1)))
        picture = cv2.sqrt(np.abs(picture)) if in_light else picture
        picture = picture + sharpening * (picture - cv2.GaussianBlur(picture, (0, 0), 1.3))
        gain = tint * (1 if is_video else rng.normal(1, 0.03) * rng.normal(1, 0.012, 3))
        picture = cv2.transform(picture, np.column_stack([np.diag(gain), np.full(3, haze)]) * 255)
        picture += rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 5)
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(35, 95) if is_video else rng.uniform(75, 95))]
        jpegs.append(
            cv2.imencode(".jpg", picture.clip(0, 255).round().astype(np.uint8), quality)[1].tobytes()
        )
    return jpegs[0], jpegs[1], tint


def _guessed(rng: Generator, drawing: Drawing, ground: NDArray[Any], frame: NDArray[Any]) -> NDArray[Any]:
    """An empty field that was pieced together from a clip. It loses art, and keeps those who stood still."""

    def patches(cells: int, share: float) -> Floats:
        chosen = (rng.random((cells, cells)) < share).astype(np.float32)
        return np.asarray(cv2.resize(chosen, ground.shape[:2])[..., None])

    fault = rng.random()
    if fault < 0.25:
        return np.asarray(ground + (ground.mean((0, 1)) - ground) * patches(3, 0.7))
    if fault < 0.6:
        reach = int(rng.uniform(2, 8) * drawing.px_mm) * 2 + 1
        hidden = cv2.blur((drawing.heights > drawing.heights.min() + 0.01).astype(np.float32), (reach, reach))
        smear = cv2.blur(ground, (3 * reach, 3 * reach))
        return np.asarray(ground + (smear - ground) * (4 * hidden).clip(0, 1)[..., None] * patches(4, 0.8))
    ghost = np.roll(frame, rng.integers(-6, 7, 2) * (rng.random() < 0.5), (0, 1))
    ghost = cv2.GaussianBlur(ghost, (0, 0), rng.uniform(0.2, 1.5) * drawing.px_mm)
    return np.asarray(ground + (ghost - ground) * patches(int(rng.integers(2, 7)), rng.uniform(0.3, 1)))


def _streak(rng: Generator, length_px: float) -> Floats:
    reach, angle = int(length_px / 2) + 1, rng.uniform(0, np.pi)
    x, y = np.meshgrid(np.arange(-reach, reach + 1), np.arange(-reach, reach + 1))
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    streak = (length_px / 2 + 0.5 - np.abs(along)).clip(0, 1) * (1 - np.abs(across)).clip(0)
    return np.asarray(streak / streak.sum())
