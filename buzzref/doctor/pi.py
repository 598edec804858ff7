"""A Raspberry Pi's power and heat. It slows itself down when either is wrong."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from enum import IntFlag
from pathlib import Path

from gui.model.set_up.checkup import Finding, Severity

SYSFS = Path("/sys")
_SLOWS_AT_C, _WARM_C = 80, 75
_SUPPLY = (
    "Use the official power supply: 27 W for a Pi 5, 15 W for a Pi 4. A phone charger is not enough, "
    "and the board's motor needs a supply of its own."
)
_COOLING = "Fit a fan, such as the Active Cooler, and keep the case's vents clear."


class _Trouble(IntFlag):
    """The low bits of `vcgencmd get_throttled` tell of now. 16 bits up, the same tell of since boot."""

    LOW_VOLTAGE = 1
    CAPPED = 2
    THROTTLED = 4
    SOFT_HEAT_LIMIT = 8


def power_and_heat() -> Iterator[Finding]:
    if not _read(SYSFS / "firmware/devicetree/base/model").startswith("Raspberry Pi"):
        for check in ("power", "heat"):
            yield Finding(check, Severity.SKIPPED, "This is checked only on a Raspberry Pi.")
        return
    bits = _throttled()
    now, since_boot = (_Trouble((bits or 0) >> shift & 0xF) for shift in (0, 16))
    alarm = _voltage_alarm()
    if _Trouble.LOW_VOLTAGE in now or alarm == "1":
        yield Finding("power", Severity.PROBLEM, "The voltage is too low, so the Pi slows down.", _SUPPLY)
    elif _Trouble.LOW_VOLTAGE in since_boot:
        yield Finding("power", Severity.WARNING, "The voltage has dipped since the Pi started.", _SUPPLY)
    elif bits is not None:
        yield Finding("power", Severity.OK, "The voltage has held since the Pi started.")
    elif alarm == "0":
        yield Finding("power", Severity.OK, "The voltage is holding now.")
    else:
        remedy = "Run scripts/set-up-pi and restart, so that 'vcgencmd' may be used."
        yield Finding("power", Severity.SKIPPED, "The Pi does not tell its voltage.", remedy)
    yield _heat(now, since_boot)


def _heat(now: _Trouble, since_boot: _Trouble) -> Finding:
    reading = _read(SYSFS / "class/thermal/thermal_zone0/temp")
    celsius = int(reading) / 1000 if reading.isdecimal() else None
    at = "The Pi gives no temperature." if celsius is None else f"The Pi is at {celsius:.0f} °C."
    if _too_hot(now) or (celsius or 0) >= _SLOWS_AT_C:
        return Finding("heat", Severity.PROBLEM, f"{at} It is slowing down to keep cool.", _COOLING)
    if _too_hot(since_boot):
        return Finding("heat", Severity.WARNING, f"{at} It has had to slow down since it started.", _COOLING)
    if (celsius or 0) >= _WARM_C:
        return Finding("heat", Severity.WARNING, f"{at} It slows down at {_SLOWS_AT_C}.", _COOLING)
    return Finding("heat", Severity.SKIPPED if celsius is None else Severity.OK, at)


def _too_hot(trouble: _Trouble) -> bool:
    """Low voltage throttles it too, and a fan would not help with that."""
    return _Trouble.SOFT_HEAT_LIMIT in trouble or bool(trouble and _Trouble.LOW_VOLTAGE not in trouble)


def _throttled() -> int | None:
    with suppress(OSError, subprocess.TimeoutExpired, ValueError):
        done = subprocess.run(["vcgencmd", "get_throttled"], input=b"", capture_output=True, timeout=5)
        return int(done.stdout.partition(b"throttled=")[2], 16)
    return None


def _voltage_alarm() -> str:
    """Anyone may read this. The older file `get_throttled` makes the kernel log a warning."""
    monitors = (one for one in SYSFS.glob("class/hwmon/*") if _read(one / "name") == "rpi_volt")
    return next((_read(one / "in0_lcrit_alarm") for one in monitors), "")


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
