"""A camera that sharpens and compresses, and draws afresh only the part of a frame where figures are."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.board import SimulatedBoard, SimulatedClock
from simulator.camera import SimulatedCamera
from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure
from simulator.harsh.compression import Compression
from simulator.harsh.design import harsh
from simulator.harsh.printing import tone_curve
from simulator.harsh.studio import HarshStudio
from simulator.rig import SimulatedRig
from simulator.table import MARGIN_MM
from vision.frames import Image
from vision.scene import Jersey

_STILL, _SHAKEN = (0, 1), (2, 3, 4)
"""The backdrops of a board at rest, and of one that runs."""
_BLOCK_PX = 16
_ROOM_TO_RUN_MM = 25.0
Window = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The empty table at one moment of its shake and of the lamp's flicker."""

    shift_px: tuple[float, float]
    gain: float
    light: Image
    finished: Image


class HarshCamera(SimulatedCamera):
    """Outside a window round the figures, each frame is one of five finished pictures of the empty table."""

    studio_type = HarshStudio

    def __init__(self, design: RigDesign, board: SimulatedBoard, clock: SimulatedClock) -> None:
        super().__init__(design, board, clock)
        self._processing = harsh(design).processing
        self._curve = tone_curve(1 / self._processing.gamma)
        self._backdrops: list[Backdrop] = []
        self._made_for: object = None
        self._shown = 0
        self._window: Window = (0, 0, 0, 0)
        self._framed: object = None
        self._compression = Compression(self._processing)

    def _picture(self, time_s: float, states: Floats) -> Image:
        backdrop, lens = self._next_backdrop(), self._studio.lens
        lens.shift_px = u, v = backdrop.shift_px
        image = backdrop.finished.copy()
        if not self._table.figures:
            return image
        left, top, right, bottom = self._frame_figures(states[len(states) // 2], self._other_rods(time_s))
        late_s = self._readout_s(states)
        lens.shift_px = u - left, v - top
        part = backdrop.light[top:bottom, left:right].copy()
        self._expose(part, time_s, states, late_s, self._looks(states))
        lens.shift_px = u, v
        image[top:bottom, left:right] = self._compression.through(self._develop(part, backdrop.gain))
        return image

    def _develop(self, image: Image, gain: float) -> Image:
        cv2.LUT(image, self._curve, dst=image)
        super()._develop(image, gain)
        if amount := self._processing.sharpening:
            soft = cv2.GaussianBlur(image, (7, 7), self._processing.sharpening_px)
            cv2.addWeighted(image, 1 + amount, soft, -amount, 0, dst=image)
        return image

    def _looks(self, states: Floats) -> int:
        """Enough that the fastest base, or falling helmet, moves about a pixel and a half between them."""
        sensor, moved = self._sensor, np.abs(states[-1] - states[0])
        if not sensor.exposure_s:
            return 1
        moved_mm = float((np.hypot(moved[:, 0], moved[:, 1]) + 15 * moved[:, 5:].sum(axis=1)).max())
        share = sensor.exposure_s / (sensor.exposure_s + sensor.readout_s)
        return min(max(math.ceil(moved_mm * share * self._studio.lens.px_per_mm / 1.5), 1), 4)

    def _frame_figures(self, state: Floats, rods: Floats) -> Window:
        """Keep the window while it holds every figure, rod and shadow. A new one starts with a key frame."""
        lamp, lens = self._studio.design.lamp, self._studio.lens
        heads = np.column_stack([state[:, :2], np.zeros(len(state))]) + 38 * state[:, 5:8]
        points = np.concatenate([heads - 38 * state[:, 5:8], heads, rods[:, :3], rods[:, 3:6]])
        bearing, stretch = math.radians(lamp.bearing_deg), 1 / math.tan(math.radians(lamp.elevation_deg))
        shadows = points + points[:, 2:] * (stretch * math.cos(bearing), stretch * math.sin(bearing), -1)
        pixels = lens.pixels(np.concatenate([points, shadows]))[:, :2]
        reach_mm = 22 + 3 * rods[:, 6].max(initial=0)

        def window(margin_mm: float) -> Window:
            margin = margin_mm * lens.px_per_mm
            low = np.floor((pixels.min(axis=0) - margin) / _BLOCK_PX) * _BLOCK_PX
            high = np.ceil((pixels.max(axis=0) + margin) / _BLOCK_PX) * _BLOCK_PX
            low = np.clip(low, 0, np.array(self.size_px) - _BLOCK_PX)
            left, top, right, bottom = (int(x) for x in (*low, *np.clip(high, low + _BLOCK_PX, self.size_px)))
            return left, top, right, bottom

        needed, held = window(reach_mm), self._window
        outgrown = needed[0] < held[0] or needed[1] < held[1] or needed[2] > held[2] or needed[3] > held[3]
        if outgrown or self._framed is not self._table.figures:
            self._window, self._framed = window(reach_mm + _ROOM_TO_RUN_MM), self._table.figures
            self._compression = Compression(self._processing)
        return self._window

    def _next_backdrop(self) -> Backdrop:
        if self._made_for != (scene := (self._studio.design, self._crept_mm.tolist())):
            self._made_for, compression = scene, Compression(self._processing)
            self._backdrops = [self._backdrop(number, compression) for number in (*_STILL, *_SHAKEN)]
        others = [n for n in (_SHAKEN if self._table.spinning else _STILL) if n != self._shown]
        self._shown = int(self._rng.choice(others))
        return self._backdrops[self._shown]

    def _backdrop(self, number: int, compression: Compression) -> Backdrop:
        design, phase = harsh(self._studio.design), 2 * math.pi * number / len(_SHAKEN) + 0.5
        swing = design.shake_mm if number in _SHAKEN else 0.0
        shift = self._shift(self._crept_mm + swing * np.array([math.sin(phase), 0.7 * math.cos(phase)]))
        light, bench = self._studio.background(shift), design.new_table()
        bench.rim = bench.rim + np.array([-100, -100, 100, 100])
        bench.set_up(_spares(design))
        self._studio.paint(light, bench, bench.state())
        gain = 1 + design.lamp.flicker * math.sin(phase)
        return Backdrop(shift, gain, light, compression.through(self._develop(light.copy(), gain)))


def _spares(design: RigDesign) -> list[SimulatedFigure]:
    """Each team's substitutes, in a row beyond its rim."""
    field, figures = design.field, []
    for number in range(harsh(design).spares):
        place, far = divmod(number, 2)
        jersey, player = Jersey.WHITE if far else Jersey.DARK, 22 + number
        y_mm = field.width_mm + MARGIN_MM + 32 if far else -MARGIN_MM - 32
        figure = SimulatedFigure(player, 0, 0, jersey=jersey, base=design.base_for(player, jersey))
        figures.append(
            figure.at(0.2 * field.length_mm + 31 * place, y_mm, 90 + 180 * far + 9 * math.sin(player))
        )
    return figures


class HarshRig(SimulatedRig):
    """The rig of a `HarshDesign`."""

    camera_type = HarshCamera
