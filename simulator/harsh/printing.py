"""A field with printed grass, busy art and worn paint."""

import cv2
import numpy as np
from numpy.typing import NDArray

from simulator.design import WHITE, Colour, RigDesign
from simulator.harsh.design import harsh
from simulator.picture.turf import Sheet
from simulator.variety import BRIGHTS, DARKS, pick
from vision.frames import Image

_TILE_PX = 640
_FONTS = (cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX, cv2.FONT_HERSHEY_SCRIPT_COMPLEX)


def tone_curve(power: float) -> Image:
    return np.rint(255 * np.linspace(0, 1, 256) ** power).astype(np.uint8)


class BusySheet(Sheet):
    """Its values are amounts of light, as the design's gamma has them."""

    def _paint_ground(self, design: RigDesign) -> None:
        super()._paint_ground(design)
        printing, rng = harsh(design).printing, np.random.default_rng([design.seed, 34])
        if not printing.grass:
            return
        blade_px = printing.blade_mm * self._scale
        grain = sum(_blotches(rng, (_TILE_PX, _TILE_PX), blade_px * size) / size**0.3 for size in (1, 3, 12))
        gain = np.clip(128 * (1 + printing.grass * grain / np.std(grain)), 0, 255).astype(np.uint8)
        turf = self._part(0, 0, design.field.length_mm, design.field.width_mm)
        turf[:] = cv2.multiply(turf, _tiled(gain, turf), scale=1 / 128)

    def _paint_logo(self, design: RigDesign) -> None:
        field, printing = design.field, harsh(design).printing
        rng = np.random.default_rng([design.seed, 35])
        x, y = field.length_mm / 2, field.width_mm / 2
        if printing.logo_share:
            half = printing.logo_share * field.length_mm
            art = self._part(x - half, y - 0.65 * half, x + half, y + 0.65 * half)
            _emblem(rng, art, printing.photograph)
            _lettering(rng, art[art.shape[0] // 3 :], design.art.names[0])
            for share in (0.25, 0.75):
                at = share * field.length_mm
                _lettering(rng, self._part(at - 35, y - 9, at + 35, y + 9), design.art.names[1])
        else:
            super()._paint_logo(design)
        if printing.wear:
            rubbed = _blotches(rng, (_TILE_PX, _TILE_PX), self._scale) + _blotches(
                rng, (_TILE_PX, _TILE_PX), 40
            )
            gain = np.where(rubbed > np.quantile(rubbed, 1 - printing.wear), 100, 128).astype(np.uint8)
            paint = self._part(-field.end_zone_mm, 0, field.length_mm + field.end_zone_mm, field.width_mm)
            paint[:] = cv2.multiply(paint, _tiled(gain, paint), scale=1 / 128)
        curve = tone_curve(harsh(design).processing.gamma)
        cv2.LUT(self._print, curve, dst=self._print)
        blue, green, red = curve[list(self._table)].tolist()
        self._table = blue, green, red

    def _part(self, left: float, top: float, right: float, bottom: float) -> Image:
        columns = slice(*(round((x - self._left) * self._scale) for x in (left, right)))
        rows = slice(*(round((y - self._top) * self._scale) for y in (top, bottom)))
        return self._print[rows, columns]


def _blotches(rng: np.random.Generator, shape: tuple[int, ...], size_px: float) -> NDArray[np.float32]:
    coarse = rng.standard_normal([max(round(side / size_px), 2) for side in shape[:2]], np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def _tiled(gain: Image, like: Image) -> Image:
    height, width = like.shape[:2]
    tile = cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR)
    more = max(height - _TILE_PX, 0), max(width - _TILE_PX, 0)
    return np.asarray(cv2.copyMakeBorder(tile, 0, more[0], 0, more[1], cv2.BORDER_REFLECT)[:height, :width])


def _ink(rng: np.random.Generator) -> Colour:
    return pick(rng, (*DARKS, *BRIGHTS, WHITE))


def _emblem(rng: np.random.Generator, art: Image, photograph: bool) -> None:
    """An oval full of shapes, many of them about as big as a base."""
    height, width = art.shape[:2]
    inside = np.empty_like(art)
    inside[:] = _ink(rng)
    for _ in range(int(rng.integers(5, 40))):
        middle, size = rng.random(2) * (width, height), rng.uniform(0.04, 0.25) * height
        points = middle + size * rng.normal(0, 1, (int(rng.integers(3, 9)), 2))
        cv2.fillConvexPoly(inside, cv2.convexHull(points.astype(np.int32)), _ink(rng), cv2.LINE_AA)
    if photograph:
        shading = sum(_blotches(rng, art.shape, size) * size**0.4 for size in (3, 9, 27, 81))
        gain = np.asarray(0.9 + 0.25 * shading / np.std(shading))[..., None]
        inside = np.clip(cv2.blur(inside, (9, 9)) * gain, 0, 255).astype(np.uint8)
    oval = (width // 2, height // 2), (width // 2 - 12, height // 2 - 12), 0, 0, 360
    mask = cv2.ellipse(np.zeros((height, width), np.uint8), *oval, (255,), -1)
    art[mask > 0] = inside[mask > 0]
    for colour, thickness in ((WHITE, 16), (_ink(rng), 7)):
        cv2.ellipse(art, *oval, colour, thickness, cv2.LINE_AA)


def _lettering(rng: np.random.Generator, art: Image, text: str) -> None:
    """Outlined letters across the middle of `art`."""
    height, width = art.shape[:2]
    font = pick(rng, _FONTS)
    (wide, high), _ = cv2.getTextSize(text, font, 1, 1)
    zoom = min(0.9 * width / wide, 0.7 * height / high)
    ink = np.zeros((height, width), np.uint8)
    at = round((width - zoom * wide) / 2), round((height + zoom * high) / 2)
    cv2.putText(ink, text, at, font, zoom, (255,), max(round(2 * zoom), 1))
    art[cv2.dilate(ink, np.ones((9, 9), np.uint8)) > 127] = _ink(rng)
    art[ink > 127] = _ink(rng)
