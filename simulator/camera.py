"""A camera over the simulated table, in simulated time."""

import math
from dataclasses import replace

import cv2
import numpy as np

from simulator.ball import Ball
from simulator.board import SimulatedBoard, SimulatedClock
from simulator.design import Lamp, RigDesign
from simulator.figures import Floats
from simulator.hand import Hand
from simulator.mishaps import Mishap
from simulator.picture.studio import NO_RODS, Studio
from vision.frames import CameraLost, Frame, Image
from vision.scene import Pose

TARGET_RADIUS_MM = 4.0
_TARGET_COLOUR = (40, 190, 240)
_SHAKE_HZ = 47.3
_SPARE_NOISE = 1 << 18


class SimulatedCamera:
    """A `Camera`. Reading never sleeps: it moves the clock on to the next frame.

    Frames whose time the clock has already passed are dropped. Set `plugged_in` to false to lose the camera,
    and `creep_mm_s` to make the board walk while its motor runs.
    """

    studio_type = Studio

    def __init__(self, design: RigDesign, board: SimulatedBoard, clock: SimulatedClock) -> None:
        self._board, self._table, self._clock = board, board.table, clock
        self._studio, self._sensor = self.studio_type(design), design.sensor
        self.fps, self.size_px, self.height_mm = design.sensor.fps, design.view.size_px, design.view.height_mm
        self.plugged_in = True
        self.creep_mm_s = (0.0, 0.0)
        self.props: Floats = NO_RODS
        self.hands: list[Hand] = []
        self.ball: Ball | None = None
        self.mishap: Mishap | None = None
        self.target_mm: tuple[float, float] | None = None
        """Where the target of a pass by stick lies."""
        self.true_poses: tuple[Pose, ...] = ()
        """At the time of the last frame read."""
        self._crept_mm = np.zeros(2)
        self._number, self._last_s = -1, clock()
        self._rng = np.random.default_rng([design.seed, 3])
        width, height = self.size_px
        grain = self._rng.standard_normal(width * height * 3 + _SPARE_NOISE, np.float32)
        self._noise = np.clip(np.rint(grain * design.sensor.noise + 128), 0, 255).astype(np.uint8)

    def read(self) -> Frame:
        """The next frame that `mishap` lets through, as that leaves it."""
        while True:
            frame = self._film()
            if spoilt := (self.mishap.spoil(frame) if self.mishap else frame):
                return spoilt

    def _film(self) -> Frame:
        """A frame's time is that of the middle row, half way through its exposure."""
        span = self._sensor.exposure_s + self._sensor.readout_s
        self._number = max(self._number + 1, math.ceil(self._clock() * self.fps - 1e-6))
        times = self._number / self.fps + (np.linspace(0, span, 5) if span else np.zeros(1))
        time_s = float(times[len(times) // 2])
        for hand in self.hands:
            hand.act(time_s)
        self.hands = [hand for hand in self.hands if hand.end_s > time_s]
        states = []
        for moment in times.tolist():
            self._clock.advance(moment - self._clock())
            self._board.catch_up()
            states.append(self._table.state())
            if moment == time_s:
                self.true_poses = self._table.poses()
        if self._table.spinning:
            self._crept_mm += np.multiply(self.creep_mm_s, time_s - self._last_s)
        self._last_s = time_s
        if not self.plugged_in:
            raise CameraLost("The simulated camera is unplugged. Plug it in again.")
        image, lamp = self._picture(time_s, np.array(states)), self._studio.design.lamp
        if self.ball and time_s < self.ball.end_s:
            bearing = math.radians(lamp.bearing_deg)
            stretch = np.array([math.cos(bearing), math.sin(bearing)]) / math.tan(
                math.radians(lamp.elevation_deg)
            )
            self.ball.paint(image, self._studio.lens, time_s, self._sensor, stretch)
        return Frame(time_s, image)

    def close(self) -> None:
        self.plugged_in = False

    def empty_field(self) -> Image:
        """The picture to calibrate from, whatever is on the table."""
        return self._develop(self._studio.background(self._shift(self._crept_mm)), 1.0)

    def pixel(self, x_mm: float, y_mm: float, z_mm: float = 0.0) -> tuple[float, float]:
        """Exactly where a point appears in the last picture taken."""
        return self._studio.lens.pixel(x_mm, y_mm, z_mm)

    def corners(self, slip_px: float = 3.0) -> list[tuple[float, float]]:
        """A user's taps where goal lines meet sidelines: top left, top right, bottom right, bottom left."""
        design = self._studio.design
        length, width = design.field.length_mm, design.field.width_mm
        exact = np.array([self.pixel(*at) for at in ((0, 0), (length, 0), (length, width), (0, width))])
        slips = np.random.default_rng([design.seed, 4]).uniform(-slip_px, slip_px, (4, 2))
        return [(u, v) for u, v in (exact + slips).tolist()]

    def tap(self, player: int) -> tuple[float, float]:
        """The pixel at which a user would tap a figure: on its body."""
        return self.pixel(*self._studio.chest(self._table, player))

    def bump(self, x_mm: float, y_mm: float, roll_deg: float = 0.0) -> None:
        """Knock the camera, so that it looks at a point this far from the last."""
        design = self._studio.design
        x, y = design.view.aim_mm
        view = replace(design.view, aim_mm=(x + x_mm, y + y_mm), roll_deg=design.view.roll_deg + roll_deg)
        self._studio.rearrange(replace(design, view=view))

    def relight(self, lamp: Lamp) -> None:
        self._studio.rearrange(replace(self._studio.design, lamp=lamp))

    def _picture(self, time_s: float, states: Floats) -> Image:
        design = self._studio.design
        swing = design.shake_mm * self._table.vibration.pace(self._board.level) * self._table.spinning
        phase = 2 * math.pi * _SHAKE_HZ * time_s
        shake = swing * np.array([math.sin(phase), 0.7 * math.sin(1.31 * phase + 1)])
        image = self._studio.background(self._shift(self._crept_mm + shake))
        self._expose(image, time_s, states, self._readout_s(states), 4 if self._sensor.exposure_s else 1)
        return self._develop(image, 1 + design.lamp.flicker * math.sin(2 * math.pi * 100.3 * time_s))

    def _readout_s(self, states: Floats) -> Floats:
        """How long after the top row each figure's row is read."""
        if not self._sensor.readout_s:
            return np.zeros(states.shape[1])
        rows = np.array([self.pixel(x, y)[1] for x, y in states[2, :, :2]]) / self.size_px[1]
        return np.asarray(self._sensor.readout_s * np.clip(rows, 0, 1))

    def _expose(self, image: Image, time_s: float, states: Floats, late_s: Floats, looks: int) -> None:
        """Paint the figures on `image`, as the mean of `looks` moments of the exposure."""
        sensor, studio = self._sensor, self._studio
        if self.target_mm:
            middle = [round(16 * px) for px in self.pixel(*self.target_mm)]
            radius = round(16 * TARGET_RADIUS_MM * studio.lens.px_per_mm)
            cv2.circle(image, middle, radius, _TARGET_COLOUR, -1, cv2.LINE_AA, shift=4)
        if len(states) == 1:
            studio.paint(image, self._table, states[0], self._other_rods(time_s))
            return
        pictures = [image, *(image.copy() for _ in range(looks - 1))]
        for look, picture in enumerate(pictures):
            open_s = sensor.exposure_s * (look + 0.5) / looks
            place = 4 * (late_s + open_s) / (sensor.exposure_s + sensor.readout_s)
            weights = np.maximum(1 - np.abs(place - np.arange(5)[:, None]), 0)
            state = (states * weights[..., None]).sum(axis=0)
            studio.paint(
                picture, self._table, state, self._other_rods(time_s + open_s - sensor.exposure_s / 2)
            )
            if look:
                cv2.addWeighted(image, look / (look + 1), picture, 1 / (look + 1), 0, dst=image)

    def _other_rods(self, time_s: float) -> Floats:
        return np.concatenate([self.props, *(hand.rods(time_s) for hand in self.hands)])

    def _shift(self, moved_mm: Floats) -> tuple[float, float]:
        u, v = (moved_mm * self._studio.lens.px_per_mm).tolist()
        return u, v

    def _develop(self, image: Image, gain: float) -> Image:
        start = int(self._rng.integers(_SPARE_NOISE))
        cv2.addWeighted(
            image, gain, self._noise[start : start + image.size].reshape(image.shape), 1, -128, image
        )
        return image
