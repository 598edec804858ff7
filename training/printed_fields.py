"""Synthetic fields on their tables, as flat prints, varied far beyond any one maker's. Lengths are yards."""

import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import matplotlib
import numpy as np
from numpy.random import Generator
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from training.figures import any_colour, colour, white
from training.solids import Floats
from vision.frames import Image

PX_PER_YD = 14
MARGIN_YD = 32
"""Of the print, beyond each goal line and sideline."""


@dataclass(frozen=True)
class PrintedField:
    """A print, and the truth about its paint. Yards run from the left goal line and the far sideline."""

    picture: Image
    marks: Image
    """Two planes: where art covers the lines, and where the numerals are."""
    width_yd: float
    end_zone_yd: float
    hash_rows_yd: list[float]
    base_yd: float
    """How long a base is on it. That is what tells the smallest field from one of 60 inches."""


def printed_field(rng: Generator) -> PrintedField:
    width, zone = rng.uniform(42, 58), rng.uniform(6, 13)
    size = round((width + 2 * MARGIN_YD) * PX_PER_YD), (100 + 2 * MARGIN_YD) * PX_PER_YD
    page, covered, numerals = np.empty((*size, 3), np.uint8), *np.zeros((2, *size), np.uint8)
    turf = np.clip(colour(rng, rng.uniform(0.2, 0.44), 0.85) * 0.75 + [0.04, 0.14, 0.04], 0, 1)
    turf = colour(rng, top=0.7) if rng.random() < 0.06 else turf
    chalk, line = white(rng) * rng.uniform(0.85, 1.05), np.exp(rng.uniform(np.log(0.07), np.log(0.32)))
    _surround(rng, page, turf, width, zone)
    _turf(rng, page, turf, width)
    _boundaries(rng, page, turf, chalk, width, zone, line)
    art_on_top = rng.random() < 0.6
    if not art_on_top:
        _art(rng, page, covered.copy(), width)
    rows = _lines(rng, page, chalk, width, line)
    _numerals(rng, page, numerals, chalk, turf, width)
    if art_on_top:
        _art(rng, page, covered, width)
    grain = mottle(rng, (512, 512), rng.uniform(1.5, 8), rng.uniform(0, 0.7))
    gain = (128 * (1 + grain * rng.choice([0, 0.03, 0.08, 0.16]) * rng.uniform(0.5, 1))).clip(0, 255)
    tiled = np.tile(gain.astype(np.uint8), (size[0] // 512 + 1, size[1] // 512 + 1))[: size[0], : size[1]]
    cv2.multiply(page, cv2.cvtColor(tiled, cv2.COLOR_GRAY2BGR), page, 1 / 128)
    return PrintedField(page, np.dstack([covered, numerals]), width, zone, rows, rng.uniform(1.9, 5.5))


def mottle(rng: Generator, shape: tuple[int, ...], finest_px: float, roughness: float) -> Floats:
    """Noise at several sizes, with a standard deviation of one."""
    total: Any = np.zeros(shape[:2], np.float32)
    for times in (1, 3, 9, 27):
        cells = [max(round(side / finest_px / times), 2) for side in shape[:2]]
        total += cv2.resize(rng.standard_normal(cells, np.float32), shape[1::-1]) * times ** (roughness - 0.4)
    return np.asarray(total / (total.std() + 1e-6))


def _px(yards: float) -> float:
    return (yards + MARGIN_YD) * PX_PER_YD


def _part(page: Image, left: float, top: float, right: float, bottom: float) -> Image:
    return page[max(round(_px(top)), 0) : round(_px(bottom)), max(round(_px(left)), 0) : round(_px(right))]


def _box(page: Image, left: float, top: float, right: float, bottom: float, paint: Floats) -> None:
    """The pixels at its edges get their share of the paint."""
    (u0, u1, v0, v1), ink = map(_px, (left, right, top, bottom)), paint.clip(0, 1) * 255
    if min(u1 - u0, v1 - v0) > 12:
        cv2.rectangle(page, (round(u0), round(v0)), (round(u1) - 1, round(v1) - 1), ink.tolist(), -1)
        return
    us, vs = np.arange(int(u0), int(u1) + 1), np.arange(int(v0), int(v1) + 1)
    cover = np.outer(*(np.minimum(k + 1, b) - np.maximum(k, a) for k, a, b in ((vs, v0, v1), (us, u0, u1))))
    part = page[vs[0] : vs[-1] + 1, us[0] : us[-1] + 1]
    part[:] = part + cover[..., None] * (ink - part)


def _frame(page: Image, width: float, zone: float, out: float, thick: float, paint: Floats) -> None:
    """A border that begins `out` beyond the sidelines and the end lines."""
    left, top, right, bottom = -zone - out, -out, 100 + zone + out, width + out
    _box(page, left - thick, top - thick, right + thick, top, paint)
    _box(page, left - thick, bottom, right + thick, bottom + thick, paint)
    _box(page, left - thick, top, left, bottom, paint)
    _box(page, right, top, right + thick, bottom, paint)


def _photograph(rng: Generator, shape: tuple[int, ...]) -> Image:
    """Not a real one: patches of colour, shading, and fine strokes like fur or boards."""
    small = (max(shape[0] // 2, 8), max(shape[1] // 2, 8))
    shades = np.array([any_colour(rng) for _ in range(4)], np.float32) * 255
    areas = mottle(rng, small, rng.uniform(2, 12), 1.3)
    picture = cv2.blur(shades[np.digitize(areas, [-0.7, 0, 0.7])], (int(rng.integers(1, 12)),) * 2)
    picture = picture * (1 + rng.uniform(0.05, 0.3) * mottle(rng, small, 1.5, rng.random())[..., None])
    drawn = cv2.convertScaleAbs(picture)
    for start in rng.random((rng.choice([0, 5, 30]), 2)) * small[::-1]:
        ends = np.array([start, start + rng.normal(0, 30, 2)], np.int32)
        cv2.polylines(drawn, [ends], False, (255 * any_colour(rng)).tolist(), 1, cv2.LINE_AA)
    return np.asarray(cv2.resize(drawn, shape[1::-1]), np.uint8)


def _surround(rng: Generator, page: Image, turf: Floats, width: float, zone: float) -> None:
    """The table, the rail, and the apron with its benches and lettering."""
    shape, kind = (page.shape[0] // 3, page.shape[1] // 3), rng.integers(4)
    table = _photograph(rng, shape)
    if kind:
        grain = mottle(rng, (shape[0], shape[1] // 12) if kind == 1 else shape, 1.2, rng.uniform(0, 0.6))
        grain = 1 + rng.uniform(0, 0.25) * cv2.resize(grain, shape[::-1])
        table = np.asarray(cv2.convertScaleAbs(grain[..., None] * (255 * any_colour(rng)).astype(np.float32)))
    if kind == 2:  # Boards, tiles or a checked cloth, whose joints are evenly spaced too.
        pitch, joint = int(rng.integers(12, 50)), 255 * any_colour(rng)
        table[::pitch] = joint
        table[:, :: pitch * int(rng.choice([1, 50]))] = joint
    cv2.resize(table, page.shape[1::-1], page)
    apron = rng.uniform(1.5, 9)
    paint = turf * rng.uniform(0.7, 1.1) if rng.random() < 0.65 else any_colour(rng)
    _box(page, -zone - apron, -apron, 100 + zone + apron, width + apron, paint)
    out, rail = apron, any_colour(rng)
    for _ in range(rng.integers(1, 5)):
        thick = rng.uniform(0.15, 2.2)
        _frame(page, width, zone, out, thick, rail * rng.uniform(0.4, 1.3))
        out, rail = out + thick, rail if rng.random() < 0.7 else any_colour(rng)
    dash, gap, ink, away = rng.uniform(0.8, 3), rng.choice([0, 1]), any_colour(rng), rng.uniform(0.5, 0.9)
    for y in (-apron * away, width + apron * away) if rng.random() < 0.5 else ():
        for x in np.arange(25, 75, dash + gap).tolist():
            _box(page, x, y, x + dash, y + 0.2, ink)
        if rng.random() < 0.4:
            _lettering(rng, page, rng.uniform(10, 90), y, apron * 0.35, 0)


def _turf(rng: Generator, page: Image, turf: Floats, width: float) -> None:
    other = turf * rng.choice([1, 1, rng.uniform(0.6, 1.4)]) * rng.normal(1, rng.choice([0, 0.07]), 3)
    every = int(rng.choice([5, 5, 10]))
    for x in range(0, 100, every):
        _box(page, x, 0, x + every, width, other if x // every % 2 else turf)
    if rng.random() < 0.5:  # Printed grass.
        part = _part(page, -3, -3, 103, width + 3)
        grain = mottle(rng, (part.shape[0] // 2, part.shape[1] // 2), rng.uniform(1, 3), rng.uniform(0, 0.6))
        gain = cv2.merge([cv2.convertScaleAbs(grain, None, rng.uniform(8, 24), 128)] * 3)
        part[:] = cv2.multiply(part, cv2.resize(gain, part.shape[1::-1]), scale=1 / 128)


def _boundaries(
    rng: Generator, page: Image, turf: Floats, chalk: Floats, width: float, zone: float, line: float
) -> None:
    plain, striped, paint = rng.random() < 0.3, rng.random() < 0.2, any_colour(rng)
    goal = line * rng.choice([1, 2, rng.uniform(1.5, 5)])
    goal_paint = chalk if rng.random() < 0.9 else np.array([0.1, 0.85, 0.95])
    for left, edge, turns in ((-zone, -goal, 1), (100, 100, 3)):
        paint = paint if rng.random() < 0.5 else colour(rng)
        _box(page, left, 0, left + zone, width, turf if plain else paint)
        part = _part(page, left, 0, left + zone, width)
        if rng.random() < 0.1:
            part[:] = _photograph(rng, part.shape)
        for y in range(-200, len(part), 70) if striped else ():
            cv2.line(part, (0, y), (200, y + 200), (255 * chalk).tolist(), 3, cv2.LINE_AA)
        if rng.random() < 0.8:
            _lettering(rng, page, left + zone / 2, width / 2, zone * rng.uniform(0.35, 0.75), turns)
        _box(page, edge, 0, edge + goal, width, goal_paint)
    _frame(page, width, zone, 0, rng.choice([line, rng.uniform(0.3, 1), rng.uniform(1, 2.4)]), chalk)


def _lines(rng: Generator, page: Image, chalk: Floats, width: float, line: float) -> list[float]:
    """Returns the middle of each row of hash marks."""
    tick, inset, short = rng.uniform(0.55, 1.4), rng.uniform(0.1, 0.7), rng.choice([0, 0, 0, 0.25])
    inner = width * rng.uniform(0.3, 0.45)
    rows = [y for y in (inner, inset + tick / 2) if rng.random() < 0.88]
    rows += [width - y for y in rows]
    crossed, thin = rng.random() < 0.4, line * rng.uniform(0.7, 1.1)
    for yard in range(1, 100):
        if yard % 5 == 0:
            _box(page, yard - line / 2, short, yard + line / 2, width - short, chalk)
        for y in rows:
            if yard % 5:
                _box(page, yard - thin / 2, y - tick / 2, yard + thin / 2, y + tick / 2, chalk)
            elif crossed and 5 < y < width - 5:
                _box(page, yard - 0.4, y - thin / 2, yard + 0.4, y + thin / 2, chalk)
    return rows


def _numerals(rng: Generator, page: Image, marks: Image, chalk: Floats, turf: Floats, width: float) -> None:
    if rng.random() < 0.07:
        return
    font, high, gap = _any_font(rng), rng.uniform(1.7, 4.5), rng.uniform(0.2, 1)
    stretch, inset, arrows = rng.uniform(0.7, 1.3), width * rng.uniform(0.11, 0.24), rng.random() < 0.5
    outline = turf * 0.3 if rng.integers(3) == 2 else None
    for yard in range(10, 100, 10):
        for y, way in ((inset, -1), (width - inset, 1)):
            for digit, side in ((min(yard, 100 - yard) // 10, -way), (0, way)):
                ink = _sized(_ink(str(digit), font), high, stretch)[::way, ::way]
                x = yard + side * (gap + ink.shape[1] / PX_PER_YD / 2)
                _stamp(page, ink, x, y, chalk, outline)
                _part(marks, x - high * 0.3, y - high / 2, x + high * 0.3, y + high / 2)[:] = 255
            if arrows and yard != 50:
                point = np.sign(yard - 50)
                corners = np.array([[0, -0.35], [0, 0.35], [point * 0.8, 0]])
                corners += [yard + point * (gap + high * stretch * 0.8 + 0.3), y]
                corners = (corners + MARGIN_YD) * PX_PER_YD
                cv2.fillPoly(page, [corners.astype(np.int32)], (255 * chalk).tolist(), cv2.LINE_AA)


def _art(rng: Generator, page: Image, covered: Image, width: float) -> None:
    """An emblem at midfield, and smaller ones and lettering elsewhere."""
    places = [(50.0, width / 2, rng.uniform(4, 18))] * (rng.random() < 0.85)
    places += [(rng.uniform(12, 88), rng.uniform(10, width - 10), 4) for _ in range(rng.integers(4))]
    for x, y, half in places:
        box = x - half, y - (high := half * rng.uniform(0.55, 1)), x + half, y + high
        part = _part(page, *box)
        middle = np.array(part.shape[1::-1]) / 2
        angles = np.linspace(0, 2 * np.pi, rng.choice([4, 5, 10, 60, 60, 60]), endpoint=False) + np.pi / 4
        radii = 0.92 * (rng.uniform(0.5, 1, (len(angles), 1)) if len(angles) == 10 else 1)
        outline = (middle + middle * radii * np.c_[np.cos(angles), np.sin(angles)]).astype(np.int32)
        inside = cv2.fillPoly(np.zeros(part.shape[:2], np.uint8), [outline], (255,)) > 0
        part[inside] = _photograph(rng, part.shape)[inside] if rng.random() < 0.55 else 255 * any_colour(rng)
        for thick, paint in ((rng.integers(2, 20), white(rng)), (rng.integers(1, 9), any_colour(rng))):
            cv2.polylines(part, [outline], True, (255 * paint).tolist(), int(thick), cv2.LINE_AA)
        _part(covered, *box)[inside] = 255
        if rng.random() < 0.7:
            _lettering(rng, page, x, y + rng.uniform(-0.6, 0.6) * high, high * rng.uniform(0.25, 0.6), 0)
    for _ in range(rng.integers(4)):
        x, y = rng.uniform(15, 85), width * rng.uniform(0.3, 0.7)
        _lettering(rng, page, x, y, rng.uniform(1, 3), int(rng.choice([0, 2])))


def _lettering(rng: Generator, page: Image, x: float, y: float, high: float, turns: int) -> None:
    word = "".join(rng.choice(list(string.ascii_uppercase), rng.integers(3, 9)))
    ink = np.rot90(_sized(_ink(word, _any_font(rng)), high, rng.uniform(0.7, 1.1)), turns)
    paint = white(rng) if rng.random() < 0.4 else any_colour(rng)
    _stamp(page, ink, x, y, paint, any_colour(rng) if rng.random() < 0.5 else None)


def _any_font(rng: Generator) -> Path:
    fonts = _fonts()
    return fonts[rng.integers(len(fonts))]


@cache
def _fonts() -> list[Path]:
    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    names = ("DejaVu*", "STIXGeneral*", "cmb10*", "cmss10*", "cmtt10*", "cmr10*")
    return sorted(path for name in names for path in folder.glob(name) if "Display" not in path.name)


def _ink(text: str, font: Path) -> Image:
    page = Pillow.new("L", (70 * len(text) + 20, 90))
    ImageDraw.Draw(page).text((10, 5), text, 255, ImageFont.truetype(font, 60), stroke_width=1)
    return np.array(page.crop(page.getbbox()))


def _sized(ink: Image, high: float, stretch: float) -> Image:
    zoom = high * PX_PER_YD / len(ink)
    return np.asarray(cv2.resize(ink, None, None, zoom * stretch, zoom, cv2.INTER_AREA), np.uint8)


def _stamp(page: Image, ink: Image, x: float, y: float, paint: Floats, outline: Floats | None) -> None:
    ink = np.pad(ink, 3)
    top, left = max(round(_px(y) - ink.shape[0] / 2), 0), max(round(_px(x) - ink.shape[1] / 2), 0)
    part = page[top : top + ink.shape[0], left : left + ink.shape[1]]
    for cover, shade in ((cv2.dilate(ink, np.ones((5, 5))), outline), (ink, paint)):
        if shade is not None:
            share = cover[: part.shape[0], : part.shape[1], None] / np.float32(255)
            part[:] = part + share * (shade.clip(0, 1) * 255 - part)
