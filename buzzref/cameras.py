"""From a camera's name on the command line to its driver, with the settings of the empty field's picture."""

import json
import math
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from buzzref.home import home
from common.errors import BadInput
from common.files import replacing
from vision.cameras.locked import FLICKER_MS, MAINS_HZ, CameraSettings, LockedCamera
from vision.cameras.pi import PiCamera
from vision.cameras.usb import UsbCamera

FORMAT = 1


def open_camera(spec: str, *, meter_again: bool = False) -> LockedCamera:
    """`usb`, `usb:N` or `pi`. It connects at the first read, so it may be plugged in later."""
    if not re.fullmatch(r"pi|usb(:[0-9]{1,3})?", spec):
        raise BadInput(f"There is no camera called '{spec}'. Use usb, usb:N (such as usb:2) or pi.")
    settings = None if meter_again else _remembered(spec)
    if spec == "pi":
        return PiCamera(settings, mains_hz=_mains_hz(spec))
    _, _, number = spec.partition(":")
    return UsbCamera(int(number) if number else None, settings, mains_hz=_mains_hz(spec))


def remember(spec: str, settings: CameraSettings, mains_hz: int | None = None) -> None:
    """Play must look like the picture that was calibrated, and a change of focus also changes the scale."""
    stored = {"format": FORMAT, **asdict(settings)}
    if (mains_hz := mains_hz or _mains_hz(spec)) != MAINS_HZ:
        stored["mains_hz"] = mains_hz
    with replacing(_file(spec)) as scratch:
        scratch.write_text(json.dumps(stored) + "\n")


def _mains_hz(spec: str) -> int:
    """It outlasts a new metering, which must also work when the file is damaged."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        if (hertz := json.loads(_file(spec).read_bytes())["mains_hz"]) in FLICKER_MS:
            return int(hertz)
    return MAINS_HZ


def _remembered(spec: str) -> CameraSettings | None:
    path = _file(spec)
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise BadInput(f"The camera settings in '{path}' are from a newer Buzzref. Upgrade.")
        numbers = [
            None if stored[key] is None else _number(stored[key]) for key in ("exposure_ms", "gain", "focus")
        ]
        balance = stored["white_balance"]
        return CameraSettings(numbers[0], numbers[1], numbers[2], balance and tuple(map(_number, balance)))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise BadInput(
            f"The camera settings in '{path}' cannot be read. Run 'buzzref camera' to make them again."
        ) from error


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(value)
    return value


def _file(spec: str) -> Path:
    return home() / f"camera-{spec.replace(':', '-')}.json"
