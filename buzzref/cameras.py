"""From a camera's name on the command line to its driver, with the settings of the empty field's picture."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from buzzref.home import home
from common.errors import BadInput
from common.files import replacing
from common.versioned import JsonFormat
from vision.cameras.locked import FLICKER_MS, MAINS_HZ, CameraSettings, LockedCamera
from vision.cameras.pi import PiCamera
from vision.cameras.usb import UsbCamera

FORMAT = 1
_STORED = JsonFormat(FORMAT, "Run 'buzzref camera' to make the camera's settings again.")
_Finite = Annotated[float, Meta(ge=-1e12, le=1e12)]


class _Metered(Struct):
    exposure_ms: _Finite | None
    gain: _Finite | None
    focus: _Finite | None
    white_balance: tuple[_Finite, ...] | None


class _Mains(Struct):
    mains_hz: int = MAINS_HZ


def open_camera(spec: str, *, meter_again: bool = False, most_fps: int | None = None) -> LockedCamera:
    """`usb`, `usb:N` or `pi`. It connects at the first read, so it may be plugged in later."""
    if not re.fullmatch(r"pi|usb(:[0-9]{1,3})?", spec):
        raise BadInput(f"There is no camera called '{spec}'. Use usb, usb:N (such as usb:2) or pi.")
    settings = None if meter_again else _remembered(spec)
    kind, _, number = spec.partition(":")
    camera: LockedCamera
    if kind == "pi":
        camera = PiCamera(settings, mains_hz=_mains_hz(spec))
    else:
        camera = UsbCamera(int(number) if number else None, settings, mains_hz=_mains_hz(spec))
    camera.most_fps = most_fps or camera.most_fps
    return camera


def remember(spec: str, settings: CameraSettings, mains_hz: int | None = None) -> None:
    """Play must look like the picture that was calibrated, and a change of focus also changes the scale."""
    stored = {"format": FORMAT, **asdict(settings)}
    if (mains_hz := mains_hz or _mains_hz(spec)) != MAINS_HZ:
        stored["mains_hz"] = mains_hz
    with replacing(_file(spec)) as scratch:
        scratch.write_text(json.dumps(stored) + "\n")


def _mains_hz(spec: str) -> int:
    """It outlasts a new metering, which must also work when the file is damaged."""
    with suppress(BadInput):
        if (hertz := _STORED.read(_file(spec), _Mains).mains_hz) in FLICKER_MS:
            return hertz
    return MAINS_HZ


def _remembered(spec: str) -> CameraSettings | None:
    if not _file(spec).exists():
        return None
    stored = _STORED.read(_file(spec), _Metered)
    return CameraSettings(stored.exposure_ms, stored.gain, stored.focus, stored.white_balance)


def _file(spec: str) -> Path:
    return home() / f"camera-{spec.replace(':', '-')}.json"
