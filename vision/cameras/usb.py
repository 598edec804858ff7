"""A USB camera through OpenCV. Its controls and timestamps are those of Video4Linux."""

import os
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from vision.cameras.listing import Attached, attached
from vision.cameras.locked import FLICKER_MS, MAINS_HZ, CameraSettings, LockedCamera
from vision.cameras.metering import find_focus, meter
from vision.cameras.raw import unpacked
from vision.frames import CameraLost, Frame, Image
from vision.replay import Packed

_MJPG = int.from_bytes(b"MJPG", "little")
_ABSENT = -1  # OpenCV's reading of a control that the camera lacks.
_MANUAL = {
    "exposure": (cv2.CAP_PROP_AUTO_EXPOSURE, 1),
    "focus": (cv2.CAP_PROP_AUTOFOCUS, 0),
    "white balance": (cv2.CAP_PROP_AUTO_WB, 0),
}
_KELVIN = 4500.0  # Room light. Left to itself, a camera turns a green field grey.
_SETTLE_FRAMES = 8  # Four wait in OpenCV's queue; the sensor and the lens need a few more.


class UsbCamera(LockedCamera):
    """Owns the capture, and the settings locked in it."""

    def __init__(
        self,
        which: int | str | None = None,
        settings: CameraSettings | None = None,
        devices: Path = Path("/dev"),
        mains_hz: int = MAINS_HZ,
    ) -> None:
        """`which` is its name or its number. With neither, it is the first."""
        super().__init__(settings, mains_hz)
        self._which = which
        self._devices = devices
        self._link: Path | None = None
        self._capture = cv2.VideoCapture()
        self._linux = sys.platform == "linux"
        self._packed = False

    def _connect(self) -> None:
        self._open()
        capture = self._capture
        # The format goes first: it decides which sizes and rates there are.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        capture.set(cv2.CAP_PROP_FPS, self.most_fps)
        fps = capture.get(cv2.CAP_PROP_FPS)
        self.promised_fps = fps if fps > 0 else None
        if not self._linux:
            self.warnings.append(
                "Focus, exposure and white balance are locked only on Linux. Use the maker's program."
            )
            return
        self._packed = capture.get(cv2.CAP_PROP_FOURCC) == _MJPG and capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self._next()  # Some cameras forget their controls when the stream starts.
        self._lock()

    def _open(self) -> None:
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")
        camera = self._find(self._which) if isinstance(self._which, str) else None
        number = camera.number if camera else int(self._which or 0)
        if self._linux:
            device = self._devices / f"video{number}" if camera else self._followed(number)
            self.name = camera.name if camera else _name_of(device)
            if not os.access(device, os.R_OK | os.W_OK):
                raise CameraLost(
                    f"You may not use the camera '{self.name}'. Join the group 'video' and log in again."
                )
            self._capture.open(str(device.resolve()), cv2.CAP_V4L2)
        else:
            self.name = camera.name if camera else f"camera {number}"
            self._capture.open(number, camera.backend if camera else cv2.CAP_ANY)
        if not self._capture.isOpened():
            raise CameraLost(
                f"The USB camera '{self.name}' would not open. Close other programs that use it, or choose "
                "another camera."
            )

    def _find(self, name: str) -> Attached:
        for camera in attached():
            if camera.name.casefold() == name.casefold():
                return camera
        raise _missing(f"There is no camera called '{name}'.")

    def _followed(self, number: int) -> Path:
        """A camera can come back under another number, so it is followed by the link that names it."""
        numbered = self._devices / f"video{number}"
        if self._link is None:
            links = sorted((self._devices / "v4l/by-id").glob("*-video-index0"))
            chosen = (link for link in links if self._which is None or link.resolve() == numbered.resolve())
            self._link = next(chosen, None)
        device = self._link or numbered
        if not device.exists():
            which = f" called '{self.name}'" if self._link else f" number {number}" if number else ""
            raise _missing(f"There is no USB camera{which}.")
        return device

    def _lock(self) -> None:
        for control, manual in _MANUAL.values():
            self._capture.set(control, manual)
        self.settings = self.settings or self._choose()
        self._expose(self.settings.exposure_ms, self.settings.gain)
        self._put(cv2.CAP_PROP_FOCUS, self.settings.focus)
        self._put(cv2.CAP_PROP_WB_TEMPERATURE, next(iter(self.settings.white_balance or ()), None))
        self._settled()
        self.found = self._read_back()
        loose = [
            name for name, (control, manual) in _MANUAL.items() if self._get(control) not in (manual, None)
        ]
        # A lens with no control is fixed, but exposure and colour with none are automatic.
        loose += ["exposure"] if self.found.exposure_ms is None else []
        loose += ["white balance"] if self._get(cv2.CAP_PROP_AUTO_WB) is None else []
        self._warn_unlocked(loose + self.settings.differences(self.found))

    def _choose(self) -> CameraSettings:
        def exposed(exposure_ms: float, gain: float | None) -> Image:
            self._expose(exposure_ms, gain)
            return self._settled()

        def focused(place: float) -> Image:
            self._put(cv2.CAP_PROP_FOCUS, place)
            return self._settled()

        def set_exposure() -> None:
            if self._get(cv2.CAP_PROP_EXPOSURE) is not None:
                frame_ms = 1000 / (self.promised_fps or 30)
                gains = self._range(cv2.CAP_PROP_GAIN)
                self._expose(*meter(exposed, gains, frame_ms, FLICKER_MS[self.mains_hz]))

        self._put(cv2.CAP_PROP_WB_TEMPERATURE, _KELVIN)
        set_exposure()
        if places := self._range(cv2.CAP_PROP_FOCUS):
            self._put(cv2.CAP_PROP_FOCUS, find_focus(focused, *places))
            set_exposure()  # Sharp lines are brighter than blurred ones.
        return self._read_back()

    def _read_back(self) -> CameraSettings:
        exposure, kelvin = self._get(cv2.CAP_PROP_EXPOSURE), self._get(cv2.CAP_PROP_WB_TEMPERATURE)
        return CameraSettings(
            exposure_ms=None if exposure is None else exposure / 10,
            gain=self._get(cv2.CAP_PROP_GAIN),
            focus=self._get(cv2.CAP_PROP_FOCUS),
            white_balance=None if kelvin is None else (kelvin,),
        )

    def _expose(self, exposure_ms: float | None, gain: float | None) -> None:
        self._put(cv2.CAP_PROP_EXPOSURE, exposure_ms and exposure_ms * 10)
        self._put(cv2.CAP_PROP_GAIN, gain)

    def _range(self, control: int) -> tuple[float, float] | None:
        """OpenCV does not give a control's range, but the driver clamps what it is sent."""
        high, low = (self._get(control) if self._capture.set(control, far) else None for far in (0xFFFF, 0))
        if low is None or not high:
            return None
        # Rounding to a step can wrap a value from below the range round to its top.
        return low if low < high else 0, high

    def _get(self, control: int) -> float | None:
        value = self._capture.get(control)
        return None if value == _ABSENT else value

    def _put(self, control: int, value: float | None) -> None:
        if value is not None:
            self._capture.set(control, value)

    def _settled(self) -> Image:
        for count in range(5 * _SETTLE_FRAMES):
            shot = self._next()
            if count >= _SETTLE_FRAMES and (frame := unpacked(shot)):
                return frame.image
        raise CameraLost(f"The USB camera '{self.name}' sends only broken pictures. Try another socket.")

    def _next(self) -> Frame | Packed:
        try:
            arrived, data = self._capture.read()
        except cv2.error:
            arrived = False
        if not arrived:
            raise CameraLost(
                f"The USB camera '{self.name}' sends no pictures. Check its cable, and close other programs "
                "that use it."
            )
        stamp_ms = self._capture.get(cv2.CAP_PROP_POS_MSEC) if self._linux else 0
        time_s = stamp_ms / 1000 if stamp_ms > 0 else time.monotonic()
        return Packed(time_s, data.tobytes()) if self._packed else Frame(time_s, np.asarray(data, np.uint8))

    def _disconnect(self) -> None:
        self._capture.release()


def _name_of(link: Path) -> str:
    return link.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " ")


def _missing(cause: str) -> CameraLost:
    others = ", ".join(f"'{camera.name}'" for camera in attached())
    return CameraLost(f"{cause} Plug it in." + (f" This computer has {others}." if others else ""))
