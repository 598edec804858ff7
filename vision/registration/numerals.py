"""Which yard line is which, from the numerals beside the lines in a view from above."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.calibration.stills import Mask
from vision.lens import Floats
from vision.paint import layout
from vision.registration.top_view import Plan

FONTS = (
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSerif",
    "DejaVuSerif-Bold",
    "STIXGeneralBol",
    "cmss10",
    "cmb10",
)
"""Matplotlib brings these with it."""
GLYPH_PX = (14, 20)
LEAST_LIKENESS = 0.62
MOST_COST = 0.2
"""What one misread numeral can count against the truth, in likeness."""
LEAST_MARGIN = 0.3


class Numeral(NamedTuple):
    """A painted shape beside a line, and how like it is to each of 0 to 5, upright and upside down."""

    line: int
    on_left: bool
    likeness: Floats


def yards_at_zero(plan: Plan) -> int | None:
    """How far the line at the phone's x = 0 is from the left goal line, if the numerals settle that."""
    numerals = list(_numerals(plan))
    costs = {yards: sum(_cost(one, yards) for one in numerals) for yards in range(-100, 201, 5)}
    best, second = sorted(costs, key=costs.__getitem__)[:2]
    read = {one.line for one in numerals if _cost(one, best) == 0 and one.likeness.max(0).argmax() > 0}
    return best if len(read) >= 2 and costs[second] - costs[best] >= LEAST_MARGIN else None


def _cost(numeral: Numeral, yards_at_zero: int) -> float:
    tens, rest = divmod(yards_at_zero + 5 * numeral.line, 10)
    if rest or not 1 <= tens <= 9:
        return MOST_COST
    digit = min(tens, 10 - tens)
    upright, upside_down = (digit, 0) if numeral.on_left else (0, digit)
    wanted = max(numeral.likeness[0, upright], numeral.likeness[1, upside_down])
    return min(float(numeral.likeness.max() - wanted), MOST_COST)


def _numerals(plan: Plan) -> Iterator[Numeral]:
    view, seen, step_mm = plan.view, plan.seen, plan.step_mm
    white, step_px = np.minimum.reduce(cv2.split(plan.empty)), step_mm * view.px_per_mm
    xs, ys = (np.arange(low + 1, high, 2.0) for low, high in zip(view.low_mm, view.high_mm, strict=True))
    labelled = np.nan_to_num(plan.chances(layout.NUMERAL, 0, xs, ys))
    within = (cv2.resize(cv2.dilate(labelled, np.ones((5, 5))), white.shape[::-1]) > 0.4) & seen
    if not within.any():
        return
    # Against the turf and the paint close by, since the light is uneven.
    square = np.ones((round(step_px / 2) | 1,) * 2, np.uint8)
    smooth = cv2.blur(white, (3, 3))
    turf, paint = cv2.morphologyEx(smooth, cv2.MORPH_OPEN, square), cv2.dilate(smooth, square)
    mask = (within & (white > cv2.addWeighted(turf, 0.45, paint, 0.55, 0))).astype(np.uint8)
    x_mm = view.low_mm[0] + np.arange(mask.shape[1]) / view.px_per_mm
    mask[:, np.abs((x_mm / step_mm + 0.5) % 1 - 0.5) < 0.035] = 0
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    for label, (left, top, width, height, _) in enumerate(boxes.tolist()):
        if not (0.2 < height / step_px < 1.1 and 0.25 < width / height < 1.3):
            continue
        place = x_mm[left + width // 2] / step_mm
        if not seen[max(top - 3, 0) : top + height + 3, max(left - 3, 0) : left + width + 3].all():
            continue
        likeness = (_templates() @ _described(labels[top : top + height, left : left + width] == label)).max(
            0
        )
        if likeness.max() > LEAST_LIKENESS:
            yield Numeral(round(place), place < round(place), likeness)


def _described(shape: Mask) -> Floats:
    small = cv2.resize(shape.astype(np.float32), GLYPH_PX, interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small, (3, 3), 0.7).ravel()
    return np.asarray((soft - soft.mean()) / (np.linalg.norm(soft - soft.mean()) + 1e-6), float)


@cache
def _templates() -> Floats:
    """By font, way up and digit."""
    fonts, spec = [], find_spec("matplotlib")  # To import it would take longer than to read the numerals.
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    for name in FONTS:
        font = ImageFont.truetype(folder / f"{name}.ttf", 80)
        pages = [Pillow.new("L", (120, 120)) for _ in range(6)]
        for digit, page in enumerate(pages):
            ImageDraw.Draw(page).text((10, 10), str(digit), 255, font)
        fonts.append([np.array(page.crop(page.getbbox())) > 127 for page in pages])
    return np.array(
        [[[_described(np.rot90(one, turns)) for one in font] for turns in (0, 2)] for font in fonts]
    )
