"""A phone that somebody holds at the side of the table, close to the play. It shakes, pans and zooms."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from simulator.design import RigDesign
from simulator.figures import Floats
from simulator.footage import film
from simulator.picture.lens import Viewpoint
from simulator.plays.rehearsal import StagedPlay
from simulator.rig import SimulatedRig
from vision.frames import Frame
from vision.lens import transform

Design = TypeVar("Design", bound=RigDesign)
MARGIN = 1.25
"""The table is drawn so much wider than the phone sees, to leave room for its sway."""


def from_the_side(design: Design, play: StagedPlay, seed: int, elevation_deg: float | None = None) -> Design:
    """The same table, with its camera aimed a little ahead of the carrier."""
    rng, field = np.random.default_rng([seed, 40]), design.field
    carrier = next(figure for figure in play.figures if figure.player == play.carrier)
    heading = math.radians(carrier.heading_deg)
    aim = np.array([carrier.x_mm - field.length_mm / 2, carrier.y_mm - field.width_mm / 2])
    aim += 35 * np.array([math.cos(heading), math.sin(heading)]) + rng.uniform(-20, 20, 2)
    drawn_deg, bearing = rng.uniform(42, 72), math.radians(rng.uniform(-25, 25))
    elevation, distance_mm = math.radians(elevation_deg or drawn_deg), rng.uniform(430, 620)
    x, y = aim + distance_mm * math.cos(elevation) * np.array([math.sin(bearing), math.cos(bearing)])
    width, height = (1080, 1920) if rng.random() < 0.3 else (1920, 1080)
    view = Viewpoint(
        (16 * round(width * MARGIN / 16), 16 * round(height * MARGIN / 16)),
        distance_mm * math.sin(elevation),
        (float(x), float(y)),
        (float(aim[0]), float(aim[1])),
        roll_deg=-math.degrees(bearing) * math.sin(elevation) + rng.uniform(-4, 4),
        barrel=0.0,
        focal_px=distance_mm * rng.uniform(2.8, 4.6),
    )
    return replace(design, view=view)


class HandHeld:
    """Owns the sway of the hand that holds a rig's camera."""

    def __init__(self, rig: SimulatedRig, seed: int) -> None:
        self._rig, view, rng = rig, rig.design.view, np.random.default_rng([seed, 41])
        self.size_px = (1920, 1080) if view.size_px[0] > view.size_px[1] else (1080, 1920)
        self._focal_px = view.focal_px or 0.0
        self._hz, self._phases = rng.uniform(0.5, 5, (3, 3)), rng.uniform(0, 2 * np.pi, (3, 3))
        self._pan, self._zoom = rng.uniform(-0.012, 0.012, 3), rng.uniform(0, 0.06)
        self.tap_px = (0.0, 0.0)
        """On the carrier, in the first frame."""

    def film(self, play: StagedPlay) -> Iterator[Frame]:
        """Times run from zero."""
        first_s = None
        for frame in film(self._rig, play):
            if first_s is None:
                first_s = self.first_s = frame.time_s
                x, y = transform(self._sway(0), np.array(self._rig.camera.tap(play.carrier))).tolist()
                self.tap_px = x, y
            image = cv2.warpPerspective(
                frame.image, self._sway(frame.time_s - first_s), self.size_px, flags=cv2.INTER_CUBIC
            )
            yield Frame(frame.time_s - first_s, np.asarray(image, np.uint8))

    def _sway(self, time_s: float) -> Floats:
        tremor = (0.002 / self._hz * np.sin(2 * np.pi * self._hz * time_s + self._phases)).sum(1)
        turn = Rotation.from_rotvec(tremor + self._pan * min(time_s, 3)).as_matrix()
        drawn = _sensor(self._focal_px, self._rig.design.view.size_px)
        return np.asarray(
            _sensor(self._focal_px * (1 + self._zoom * time_s), self.size_px) @ turn @ np.linalg.inv(drawn)
        )


def _sensor(focal_px: float, size_px: tuple[int, int]) -> Floats:
    return np.array([[focal_px, 0, (size_px[0] - 1) / 2], [0, focal_px, (size_px[1] - 1) / 2], [0, 0, 1]])
