"""Patches of a printed field as a camera sees them, with figures in the way, and the labels of its paint."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.figures import any_colour, skin, white
from training.printed_fields import MARGIN_YD, PX_PER_YD, PrintedField, mottle, printed_field
from training.solids import Floats
from vision.frames import Image
from vision.paint import layout

SIDE = 160
VIEWS_OF_EACH = 24
RIDGE_CELLS = 0.9
"""The standard deviation of a labelled ridge."""


def views(seed: int) -> list[tuple[Image, Image]]:
    """Pictures of one field, each with its labels from 0 to 255."""
    rng = np.random.default_rng([seed, 7])
    field = printed_field(rng)
    halved = cv2.resize(field.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return [_view(rng, field, np.asarray(halved, np.uint8)) for _ in range(VIEWS_OF_EACH)]


def _view(rng: Generator, field: PrintedField, halved: Image) -> tuple[Image, Image]:
    px_per_yd = np.exp(rng.uniform(np.log(3.4), np.log(19)))
    x, y = _ground(rng, field, px_per_yd)
    source, scale = (halved, PX_PER_YD / 2) if px_per_yd < 5.5 else (field.picture, PX_PER_YD)
    fine = [cv2.resize((one + MARGIN_YD) * scale - 0.5, (2 * SIDE, 2 * SIDE)) for one in (x, y)]
    picture: Any = cv2.remap(source, fine[0], fine[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    _figures(rng, picture, 2 * px_per_yd * field.base_yd)
    hand = np.zeros(picture.shape[:2], np.uint8)
    if rng.random() < 0.07:
        start, reach = rng.uniform(0, 2 * SIDE, 2), rng.normal(0, SIDE, 2)
        for finger in range(rng.integers(1, 5)):
            ends = np.array([start, start + reach]) + finger * 0.3 * reach[::-1] * [1, -1]
            cv2.polylines(hand, [ends.astype(np.int32)], False, (255,), int(5 * px_per_yd))
        picture[hand > 0] = 255 * skin(rng)
    labels = _labels(field, x, y) * (1 - cv2.resize(hand, x.shape) / 255)
    return _filmed(rng, picture), (255 * labels).round().astype(np.uint8)


def _ground(rng: Generator, field: PrintedField, px_per_yd: float) -> tuple[Floats, Floats]:
    """The yards that each cell of the answer looks at."""
    aim = rng.uniform([-8, -9], [108, field.width_yd + 9])
    if rng.random() < 0.2:
        aim[0] = rng.choice([0, 100]) + rng.normal(0, 30 / px_per_yd)
    cells = SIDE // layout.STRIDE
    steps = (np.arange(cells) - (cells - 1) / 2) * layout.STRIDE
    across, down = _turned(*np.meshgrid(steps, steps), rng.normal(0, 0.3))
    tilt, focal = np.radians(rng.triangular(0, 35, 66)), layout.WORKING_PX * rng.uniform(0.6, 1.6)
    depth = np.cos(tilt) + down / focal * np.sin(tilt)
    bearing = rng.normal(0, 0.4) if rng.random() < 0.8 else rng.uniform(0, np.pi)
    x, y = _turned(across * np.cos(tilt) / depth / px_per_yd, down / depth / px_per_yd, bearing)
    x, y = x + aim[0], y + aim[1]
    # A field that sinks in the middle bends its lines.
    sunk = np.sin(np.pi * (x / 100).clip(0, 1)) * np.sin(np.pi * (y / field.width_yd).clip(0, 1))
    shift = _turned(0 * sunk, sunk * np.tan(tilt) * max(rng.uniform(-0.8, 0.8), 0), bearing)
    return (x - shift[0]).astype(np.float32), (y - shift[1]).astype(np.float32)


def _turned(x: Floats, y: Floats, angle: float) -> tuple[Floats, Floats]:
    return x * np.cos(angle) - y * np.sin(angle), x * np.sin(angle) + y * np.cos(angle)


def _labels(field: PrintedField, x: Floats, y: Floats) -> Floats:
    def ridge(yards: Floats, lines: Any) -> Floats:
        apart = np.abs(yards[..., None] - np.array([*lines, 999], np.float32)).min(-1)
        return np.asarray(np.exp(-0.5 * (apart / np.hypot(*np.gradient(yards)) / RIDGE_CELLS) ** 2))

    at = [(one + MARGIN_YD) * PX_PER_YD - 0.5 for one in (x, y)]
    covered, numerals = np.moveaxis(cv2.remap(field.marks, at[0], at[1], cv2.INTER_LINEAR) / 255, 2, 0)
    between_sides, between_goals = (y > 0) & (y < field.width_yd), (x > 0) & (x < 100)
    on_board = np.abs(x - 50) < 50 + field.end_zone_yd
    labels = np.empty((layout.OUTPUTS, *x.shape))
    labels[layout.YARD_LINE] = ridge(x, range(5, 100, 5)) * between_sides * (1 - covered)
    labels[layout.HASH_ROW] = ridge(y, field.hash_rows_yd) * between_goals * (1 - covered)
    labels[layout.SIDELINE] = ridge(y, [0, field.width_yd]) * on_board
    labels[layout.GOAL_LINE] = ridge(x, [0, 100]) * between_sides
    labels[layout.NUMERAL] = numerals * (1 - covered)
    labels[layout.IN_PLAY] = between_sides & between_goals
    labels[layout.END_ZONE] = between_sides & on_board & ~between_goals
    return labels


def _figures(rng: Generator, picture: Image, base_px: float) -> None:
    """Rough ones, alone, in piles and in rows. They need only hide the paint, and look a little like it."""
    kits = [
        [any_colour(rng), jersey, any_colour(rng), any_colour(rng)]
        for jersey in (white(rng), any_colour(rng))
    ]
    middle, spread = rng.uniform(0, 2 * SIDE, 2), base_px * rng.uniform(0.3, 4, 2)
    lean = np.array([rng.normal(0, 0.25), -rng.uniform(0.2, 1.1)]) * base_px
    count = min(rng.choice([0, 0, 1, 3, 7, 16]), int(2 + (2 * SIDE / base_px) ** 2 / 2))

    def stroke(start: Floats, end: Floats, paint: Floats, thick: float) -> None:
        shade = (255 * paint * rng.uniform(0.6, 1.05)).tolist()
        ends = np.array([start, end], np.int32)
        cv2.polylines(picture, [ends], False, shade, max(round(thick * base_px), 1))

    for foot in sorted(middle + spread * rng.normal(0, 1, (count, 2)), key=lambda place: place[1]):
        base, jersey, trousers, helmet = kits[rng.integers(2)]
        corners = cv2.boxPoints((foot.tolist(), (base_px, 0.6 * base_px), rng.normal(0, 40)))
        for drop, shade in ((0.2, 0.15), (0.12, 0.6), (0, 1)):
            moved = corners + np.array([0, drop * base_px])
            cv2.fillConvexPoly(picture, moved.astype(np.int32), (255 * base * shade).tolist())
        hips, neck = foot + 0.45 * lean, foot + 0.85 * lean
        for _ in range(2):
            stroke(foot + rng.normal(0, 0.15 * base_px, 2), hips, trousers, 0.13)
            stroke(neck, neck + rng.normal(0, 0.25 * base_px, 2), skin(rng), 0.09)
        stroke(hips, neck, jersey, 0.3)
        stroke(foot + lean, foot + 1.05 * lean, helmet, 0.22)


def _filmed(rng: Generator, picture: Image) -> Image:
    """Uneven light, shadows, glare, blur, sharpening, noise and compression."""
    image: Any = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    light = 1 + 0.1 * rng.random() * mottle(rng, image.shape, 40, 1)
    if rng.random() < 0.2:
        light *= 1 - rng.uniform(0.1, 0.5) * (rng.uniform(1, 8) * mottle(rng, image.shape, 30, 1)).clip(0, 1)
    image *= light[..., None] * (rng.uniform(0.45, 1.25) * rng.uniform(0.88, 1.12, 3)).astype(np.float32)
    if rng.random() < 0.25:
        image += rng.uniform(0, 40) * (1 + mottle(rng, image.shape, 60, 1)).clip(0)[..., None]
    blur = rng.uniform(0.2, 0.7 if rng.random() < 0.8 else 1.6, 2)
    image = cv2.GaussianBlur(image, (0, 0), blur[0], sigmaY=blur[1])
    image += max(rng.uniform(-1, 1), 0) * (image - cv2.GaussianBlur(image, (0, 0), 1.2))
    image += rng.uniform(0, 4) * rng.standard_normal((SIDE, SIDE, 1), np.float32)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(55, 98))]
    saved = cv2.imencode(".jpg", image.clip(0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR), np.uint8)
