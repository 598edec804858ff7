"""The loop's side of the whole-rig benchmark: a USB camera that replays filmed plays, and pins in memory."""

import multiprocessing
import pickle
import time
from ctypes import Structure, c_bool, c_double, c_int
from functools import partial
from multiprocessing.sharedctypes import RawValue
from pathlib import Path
from typing import cast

from controller.board.drivers.guard import Guard
from controller.board.drivers.linked import LinkedBoard
from controller.board.drivers.pi_pins import Pins
from controller.calls.call import Signal
from controller.loop.frame_rate import FrameRate
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from vision.cameras.locked import LockedCamera
from vision.field import Field
from vision.frames import CameraLost, Frame
from vision.replay import Packed
from vision.scene import Scene

UNPLUGGED = -1


class _Readings(Structure):
    _fields_ = (
        ("now_s", c_double),
        ("picture", c_int),
        ("loop_cpu_s", c_double),  # As the latest frame arrived.
        ("arrived_s", c_double),
        ("motor_on", c_bool),
        ("stop_s", c_double),  # From the latest frame's arrival until the pin fell.
    )


class Lockstep:
    """Shared by both processes. Time moves a frame at a time, so that a slow machine leaves none out."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.readings = RawValue(_Readings)
        self.due, self.seen = context.Semaphore(0), context.Semaphore(0)

    def clock(self) -> float:
        return float(self.readings.now_s)


def filmed_rig(film: Path, lockstep: Lockstep) -> Rig:
    """`film` holds a field and JPEGs."""
    field, jpegs = pickle.loads(film.read_bytes())
    board = LinkedBoard(_GuardInMemory(lockstep), lockstep.clock)
    pipeline, frame_rate = partial(_ReportingPipeline, field, lockstep), partial(_ReportingRate, lockstep)
    return Rig(board, 0.5, _Camera(jpegs, lockstep), pipeline, make_frame_rate=frame_rate)


class _Camera(LockedCamera):
    def __init__(self, jpegs: list[bytes], lockstep: Lockstep) -> None:
        super().__init__()
        self._jpegs, self._lockstep = jpegs, lockstep

    def _next(self) -> Packed:
        self._lockstep.due.acquire()
        readings = self._lockstep.readings
        readings.loop_cpu_s, readings.arrived_s = time.process_time(), time.perf_counter()
        if readings.picture == UNPLUGGED:
            self._lockstep.seen.release()
            raise CameraLost("The next play is being set up.")
        return Packed(
            readings.now_s, bytes(memoryview(self._jpegs[readings.picture]))
        )  # A driver copies too.

    def _connect(self) -> None:
        pass

    def _disconnect(self) -> None:
        pass


class _ReportingRate(FrameRate):
    """A frame is done with once it has been passed over here, or by the pipeline, or has been seen."""

    def __init__(self, lockstep: Lockstep) -> None:
        super().__init__()
        self._lockstep = lockstep

    def wants(self, time_s: float) -> bool:
        if not (wanted := super().wants(time_s)):
            self._lockstep.seen.release()
        return wanted


class _ReportingPipeline(Pipeline):
    def __init__(self, field: Field, lockstep: Lockstep) -> None:
        super().__init__(field)
        self._lockstep = lockstep

    def needs(self, time_s: float, motor_on: bool | None) -> bool:
        if not (needed := super().needs(time_s, motor_on)):
            self._lockstep.seen.release()
        return needed

    def see(self, frame: Frame, motor_on: bool | None = None) -> tuple[Scene, Signal]:
        try:
            return super().see(frame, motor_on)
        finally:
            self._lockstep.seen.release()


class _GuardInMemory:
    """A link to the real guard, and that guard's pins."""

    silence = "The guard is silent."

    def __init__(self, lockstep: Lockstep) -> None:
        self._readings, self._said, self._stepped_s = lockstep.readings, b"", -1.0
        self._guard = Guard(cast(Pins, _Pins(lockstep)))

    def open(self) -> None:
        pass

    def read(self) -> bytes:
        if self._readings.now_s != self._stepped_s:
            self.write(b"")
        said, self._said = self._said, b""
        return said

    def write(self, data: bytes) -> None:
        self._stepped_s = self._readings.now_s
        self._said += self._guard.step(round(1000 * self._readings.now_s), data)

    def close(self) -> None:
        pass


class _Pins:
    def __init__(self, lockstep: Lockstep) -> None:
        self._readings = lockstep.readings

    def read(self) -> int:
        return 0

    def drive(self, level: float) -> None:
        readings = self._readings
        if readings.motor_on and not level:
            readings.stop_s = time.perf_counter() - readings.arrived_s
        readings.motor_on = level > 0
