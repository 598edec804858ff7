"""The printed field, and the picture of it with nobody on it."""

import math

import cv2
import numpy as np

from simulator.design import WHITE, Colour, Lamp, RigDesign
from simulator.figures import Floats
from simulator.picture.lens import SimulatedLens
from simulator.table import MARGIN_MM
from vision.frames import Image
from vision.sizes import FieldSize

RIM_MM = 14.0


class Sheet:
    """The field as a flat print, a little finer than the camera sees it."""

    def __init__(self, design: RigDesign, px_per_mm: float) -> None:
        field, art = design.field, design.art
        self._scale = scale = 1.6 * px_per_mm
        border = MARGIN_MM + RIM_MM + 4
        self._left, self._top = -field.end_zone_mm - border, -border
        size = round((field.width_mm + 2 * border) * scale), round((field.length_mm - 2 * self._left) * scale)
        self._print: Image = np.empty((*size, 3), np.uint8)
        cv2.rectangle(self._print, (0, 0), size[::-1], art.table, -1)
        self._table = art.table
        self._paint_ground(design)
        self._paint_lines(design)
        self._paint_logo(design)
        # Resampling blurs too, by about 0.3 px.
        sigma = 1.6 * math.sqrt(max(design.sensor.blur_px**2 - 0.1, 0.05))
        cv2.GaussianBlur(self._print, (0, 0), sigma, dst=self._print)

    def seen_at(self, x_mm: Floats, y_mm: Floats) -> Image:
        u, v = (x_mm - self._left) * self._scale - 0.5, (y_mm - self._top) * self._scale - 0.5
        maps = u.astype(np.float32), v.astype(np.float32)
        return np.asarray(cv2.remap(self._print, *maps, cv2.INTER_LINEAR, borderValue=self._table), np.uint8)

    def _paint_ground(self, design: RigDesign) -> None:
        art, length, width = design.art, design.field.length_mm, design.field.width_mm
        zone = design.field.end_zone_mm
        for out, colour in ((MARGIN_MM + RIM_MM, art.rim), (MARGIN_MM, art.apron), (art.sideline_mm, WHITE)):
            self._box(-zone - out, -out, length + zone + out, width + out, colour)
        self._box(-zone, 0, length / 2, width, art.end_zones[0])
        self._box(length / 2, 0, length + zone, width, art.end_zones[1])
        self._box(-art.goal_line_mm, -1, length + art.goal_line_mm, width + 1, WHITE)
        self._box(0, 0, length, width, art.turf)
        mown = tuple(round(part * (1 + 2 * art.stripes)) for part in art.turf)
        for stripe in range(1, 19, 2):
            self._box(length * stripe / 20, 0, length * (stripe + 1) / 20, width, (mown[0], mown[1], mown[2]))
        for name, x, turns in zip(art.names, (-zone / 2, length + zone / 2), (1, 3), strict=True):
            self._write(name, x, width / 2, zone * 0.45, turns)

    def _paint_lines(self, design: RigDesign) -> None:
        width, half = design.field.width_mm, design.art.yard_line_mm / 2
        tick = width / 64
        for yard in range(1, 100):
            x = yard * design.field.yard_mm
            marks = [(y, y + tick) for y in (2, width * 0.42 - tick, width * 0.58, width - 2 - tick)]
            for top, bottom in marks if yard % 5 else [(-1, width + 1)]:
                self._box(x - half, top, x + half, bottom, WHITE)
            if yard % 10 == 0:
                for y, turns in ((width * 0.18, 2), (width * 0.82, 0)):
                    self._write(f"{min(yard, 100 - yard) // 10} 0", x, y, width / 26, turns)

    def _paint_logo(self, design: RigDesign) -> None:
        art, x, y = design.art, design.field.length_mm / 2, design.field.width_mm / 2
        rings = [(np.ones(90) * part, colour) for part, colour in ((1, WHITE), (0.93, art.end_zones[0]))]
        star = np.tile([0.85, 0.4], art.logo_points) if art.logo_points else np.full(90, 0.6)
        for radii, colour in [*rings, (star, art.end_zones[1])] if art.logo_mm else []:
            angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
            points = art.logo_mm * radii[:, None] * np.column_stack([np.sin(angles), -np.cos(angles)])
            points = (points + np.array([x - self._left, y - self._top])) * self._scale - 0.5
            cv2.fillPoly(self._print, [np.round(points * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)
        if art.logo_mm:
            self._write(design.art.names[0][0], x, y, art.logo_mm * 0.4, 0)

    def _box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        """Edge pixels get their exact share of the paint."""
        u0, u1 = (left - self._left) * self._scale, (right - self._left) * self._scale
        v0, v1 = (top - self._top) * self._scale, (bottom - self._top) * self._scale
        for row, rows, high in _spans(v0, v1):
            for column, columns, wide in _spans(u0, u1):
                if high * wide == 1:
                    cv2.rectangle(self._print, (column, row), (columns - 1, rows - 1), colour, -1)
                else:
                    part = self._print[row:rows, column:columns]
                    part[:] = np.rint(part + high * wide * (np.array(colour) - part))

    def _write(self, text: str, x_mm: float, y_mm: float, height_mm: float, turns: int) -> None:
        ink = np.zeros((160, 110 * len(text)), np.uint8)
        cv2.putText(ink, text, (12, 120), cv2.FONT_HERSHEY_DUPLEX, 3, (255,), 8, cv2.LINE_AA)
        left, top, wide, high = cv2.boundingRect(ink)
        zoom = height_mm * self._scale / high
        letters = cv2.resize(
            ink[top : top + high, left : left + wide], None, None, zoom, zoom, cv2.INTER_AREA
        )
        cover = np.rot90(letters, turns)[..., None] / 255
        row = max(round((y_mm - self._top) * self._scale - cover.shape[0] / 2), 0)
        column = round((x_mm - self._left) * self._scale - cover.shape[1] / 2)
        part = self._print[row : row + cover.shape[0], column : column + cover.shape[1]]
        part[:] = np.rint(part + cover[: part.shape[0]] * (np.array(WHITE) - part))


def _spans(start: float, end: float) -> list[tuple[int, int, float]]:
    """Runs of pixels between two edges, each with the share of a pixel that is covered."""
    first, last = math.floor(start), math.floor(end)
    if first == last:
        return [(first, first + 1, end - start)]
    runs = [(first, first + 1, first + 1 - start), (first + 1, last, 1.0), (last, last + 1, end - last)]
    return [run for run in runs if run[1] > run[0]]


def light_at(lamp: Lamp, field: FieldSize, x_mm: Floats, y_mm: Floats) -> Floats:
    cos, sin = math.cos(math.radians(lamp.bearing_deg)), math.sin(math.radians(lamp.bearing_deg))
    away = ((x_mm - field.length_mm / 2) * cos + (y_mm - field.width_mm / 2) * sin) / field.length_mm
    return lamp.brightness * (1 - lamp.gradient * np.clip(away, -1, 1))


def empty_field(design: RigDesign, sheet: Sheet, lens: SimulatedLens) -> Image:
    """Lit, but without the sensor's noise."""
    width, height = lens.size_px
    field, lamp = design.field, design.lamp
    x, y = lens.ground(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None])
    picture = sheet.seen_at(x, y)
    # Light and wear change slowly, so work them out on a coarse grid.
    x, y = x[2::4, 2::4], y[2::4, 2::4]
    wear = np.random.default_rng([design.seed, 2]).normal(1, 0.012, (64, 64)).astype(np.float32)
    worn = cv2.remap(
        wear, np.asarray(x / 22), np.asarray(y / 22), cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP
    )
    gain = (light_at(lamp, field, x, y) * worn)[..., None] * np.array(lamp.tint)
    bearing = math.radians(lamp.bearing_deg)
    across = x / field.length_mm - 0.5 + 0.25 * math.cos(bearing)
    down = (y - field.width_mm / 2) / field.length_mm + 0.15 * math.sin(bearing)
    glare = np.repeat(lamp.glare * np.exp(-(across**2 + down**2) / 0.02)[..., None], 3, axis=2)
    lit = cv2.multiply(picture, cv2.resize(gain.astype(np.float32), (width, height)), dtype=cv2.CV_32F)
    glaring = cv2.add(lit, cv2.resize(glare.astype(np.float32), (width, height)), dtype=cv2.CV_8U)
    return np.asarray(glaring, np.uint8)
