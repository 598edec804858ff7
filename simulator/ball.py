"""A felt ball that is flicked across the stopped board. It flies, bounces, and glances off figures."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.design import Colour, Sensor
from simulator.figures import Floats, SimulatedFigure
from simulator.picture.lens import SimulatedLens
from simulator.table import Tabletop
from vision.frames import Image

GRAVITY = np.array([0, 0, -9810.0])
RADIUS_MM, LENGTH_MM = 3.0, 10.0
RELEASE_MM = 34.0
"""The height of the passer's hand."""
BODY_MM, HELMET_MM = 4.5, 31.0
"""A figure is a post this thick from its middle, and this tall, on his base."""
STEP_S, LASTS_S = 0.0005, 0.7
SHORTEST_EXPOSURE_S = 0.004
FELTS: tuple[Colour, ...] = ((225, 232, 235), (38, 66, 122))


@dataclass(frozen=True)
class Ball:
    """One flight, worked out to its end. The figures do not move."""

    release_s: float
    path_mm: Floats
    """x, y and height, at each step."""
    touch_s: float
    touched: int | None
    """Whom it touched first. None is the field, or the table."""
    felt: Colour

    @property
    def end_s(self) -> float:
        return self.release_s + LASTS_S

    def paint(
        self, image: Image, lens: SimulatedLens, time_s: float, sensor: Sensor, stretch: Floats
    ) -> None:
        """As a streak, with its shadow. `stretch` is how far a shadow falls for each millimetre of height."""
        row = lens.pixels(self._at(np.array([time_s])))[0, 1] / image.shape[0]
        exposure_s = max(sensor.exposure_s, SHORTEST_EXPOSURE_S)
        times = time_s + sensor.readout_s * (row - 0.5) + exposure_s * np.linspace(-0.5, 0.5, 24)
        if times[-1] < self.release_s - 0.3:
            return
        places, spin = self._at(times), 45 * (times - self.release_s).clip(0, 0.3)
        tips = np.column_stack([np.cos(spin), np.sin(spin), 0 * spin]) * (LENGTH_MM / 2 - RADIUS_MM)
        shadows = np.column_stack([places[:, :2] + places[:, 2:] * stretch, 0 * spin])
        _smear(image, lens.pixels(shadows - tips), lens.pixels(shadows + tips), (0, 0, 0), 0.2)
        _smear(image, lens.pixels(places - tips), lens.pixels(places + tips), self.felt, 0.95)

    def _at(self, times: Floats) -> Floats:
        steps = ((times - self.release_s) / STEP_S).clip(0, len(self.path_mm) - 1).astype(int)
        return np.asarray(self.path_mm[steps])


def aimed(start: Floats, target: Floats, speed_mm_s: float) -> Floats:
    """The velocity that takes a ball there, at this speed over the ground."""
    lasts_s = math.dist(start[:2], target[:2]) / speed_mm_s
    return np.asarray((target - start) / lasts_s - GRAVITY * lasts_s / 2)


def flown(
    table: Tabletop,
    passer: int,
    start: Floats,
    velocity: Floats,
    release_s: float,
    rng: np.random.Generator,
    felt: Colour,
) -> Ball:
    figures = [figure for figure in table.standing() if figure.player != passer]
    middles = np.array([(figure.x_mm, figure.y_mm) for figure in figures]).reshape(-1, 2)
    place, speed, path = start.copy(), velocity.copy(), []
    bounce, first = rng.uniform(0.2, 0.45), None
    for step in range(round(LASTS_S / STEP_S)):
        path.append(place)
        speed = speed + GRAVITY * STEP_S
        place = place + speed * STEP_S
        met: list[tuple[int | None, Floats]] = [(None, np.array([0, 0, 1.0]))] if place[2] < RADIUS_MM else []
        for k in np.flatnonzero(np.abs(middles - place[:2]).max(1) < 22):
            met += [(figures[k].player, normal) for normal in _against(figures[k], place)]
        for who, normal in met:
            if (closing := -float(speed @ normal)) > 0:
                first = first or (release_s + step * STEP_S, who)
                sliding = speed + closing * normal
                grip = min(0.5 * (1 + bounce) * closing / (np.linalg.norm(sliding) + 1e-6), 0.45)
                # A pointed ball comes off a little askew.
                speed = (1 - grip) * sliding + bounce * closing * normal + rng.normal(0, 0.06 * closing, 3)
    touch_s, touched = first or (release_s + LASTS_S, None)
    return Ball(release_s, np.array(path), touch_s, touched, felt)


def _against(figure: SimulatedFigure, place: Floats) -> list[Floats]:
    """The directions in which his body and his base push a ball that is here."""
    cos, sin = math.cos(math.radians(figure.heading_deg)), math.sin(math.radians(figure.heading_deg))
    axes, base = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]), figure.base
    local = axes @ (place - [figure.x_mm, figure.y_mm, 0])
    half = np.array([base.length_mm / 2, base.width_mm / 2, base.height_mm])
    parts = (
        (local - [0, 0, min(local[2], HELMET_MM - BODY_MM)], BODY_MM),
        (local - local.clip(-half, half), 0),
    )
    return [
        away @ axes / apart
        for away, reach in parts
        if 0 < (apart := float(np.linalg.norm(away))) < reach + RADIUS_MM
    ]


def _smear(image: Image, tails: Floats, noses: Floats, colour: Colour, opacity: float) -> None:
    radius = RADIUS_MM * float(tails[0, 2])
    ends = np.vstack([tails, noses])[:, :2]
    left, top = (ends.min(0) - radius - 3).clip(0).astype(int).tolist()
    right, bottom = (ends.max(0) + radius + 3).clip(0).astype(int).tolist()
    if not (part := image[top:bottom, left:right]).size:
        return
    cover = np.zeros(part.shape[:2], np.float32)
    for tail, nose in zip(tails[:, :2], noses[:, :2], strict=True):
        one, other = (((end - (left, top)) * 16).astype(int).tolist() for end in (tail, nose))
        cover += cv2.line(
            np.zeros(cover.shape, np.uint8), one, other, [255], round(2 * radius), cv2.LINE_AA, 4
        )
    alpha = cv2.GaussianBlur(cover, (5, 5), 0.7)[..., None] * opacity / 255 / len(tails)
    part[:] = part + alpha * (np.array(colour) - part) + 0.5
