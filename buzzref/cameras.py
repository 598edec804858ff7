"""From a camera's name on the command line to its driver, with the settings of the empty field's picture."""

import json
import re
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from buzzref.home import home
from common.errors import BadInput
from common.file_names import file_name
from common.files import replacing
from common.text import MOST_NAME
from common.versioned import JsonFormat
from vision.cameras.listing import attached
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
    """`usb`, `usb:NAME`, `usb:N` or `pi`. It connects at the first read, so it may be plugged in later."""
    kind, _, name = spec.partition(":")
    by_name = kind == "usb" and len(name) <= MOST_NAME and any(map(str.isalpha, name))
    if not (by_name or re.fullmatch(r"pi|usb(:[0-9]{1,3})?", spec)):
        names = "".join(f'"usb:{camera.name}", ' for camera in attached())
        raise BadInput(f"There is no camera called '{spec}'. Use {names}usb, usb:N (such as usb:2) or pi.")
    settings = None if meter_again else _remembered(spec)
    camera: LockedCamera
    if kind == "pi":
        camera = PiCamera(settings, mains_hz=_mains_hz(spec))
    else:
        which = name if by_name else int(name) if name else None
        camera = UsbCamera(which, settings, mains_hz=_mains_hz(spec))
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
        if (hertz := _STORED.read(_stored_file(spec), _Mains).mains_hz) in FLICKER_MS:
            return hertz
    return _local_mains_hz()


def _local_mains_hz() -> int:
    """A first guess. The Americas mostly have 60, and the rest of the world 50. UTC is a clock never set."""
    hours_west = time.timezone / 3600
    return MAINS_HZ if 3 <= hours_west <= 10 or time.tzname[0] == "UTC" else 50


def _remembered(spec: str) -> CameraSettings | None:
    if not (path := _stored_file(spec)).exists():
        return None
    stored = _STORED.read(path, _Metered)
    return CameraSettings(stored.exposure_ms, stored.gain, stored.focus, stored.white_balance)


def _stored_file(spec: str) -> Path:
    """Its own, or else that of the same camera under another of its names."""
    specs, cameras = [spec], attached() if spec != "pi" and not _file(spec).exists() else []
    for camera in cameras:
        same = [f"usb:{camera.name}", f"usb:{camera.number}", *(["usb"] if len(cameras) == 1 else [])]
        if _file(spec) in map(_file, same):
            specs += same
    return next((path for path in map(_file, specs) if path.exists()), _file(spec))


def _file(spec: str) -> Path:
    return home() / f"camera-{file_name(spec.replace(':', '-').casefold())}.json"
