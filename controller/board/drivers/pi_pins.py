"""The Pi's pins, by their GPIO numbers. Only the guard process opens them."""

import os
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from common.errors import BadInput
from controller.board.drivers.protocol import Input

# All of these are pulled down while the Pi boots, and GPIO12 is PWM channel 0 on every model.
GPIO = {"RELAY": 17, "PWM": 12, "HOME": 23, "AWAY": 24, "STOP": 25}
SYSFS_PWM = Path("/sys/class/pwm")
_DEBIAN_PYTHON = "/usr/lib/python3/dist-packages"
_PERIOD_NS = 40_000
_SOFTWARE_HZ = 2000
# By address, because chip numbers move between kernels and a Pi 5's other chip runs its fan.
_PWM_DEVICES = ("20c000.pwm", "00098000.pwm")


class HardwarePwm:
    """25 kHz through sysfs, where the `pwm-2chan` overlay is on."""

    def __init__(self, chip: Path) -> None:
        self._channel = chip / "pwm0"
        if not self._channel.exists():
            (chip / "export").write_text("0")
        for _ in range(100):  # udev takes a moment to hand a new channel to the gpio group.
            if os.access(self._channel / "enable", os.W_OK):
                break
            time.sleep(0.02)
        with suppress(OSError):  # Refused on a new channel, whose period is still 0.
            self.set(0)
        (self._channel / "period").write_text(str(_PERIOD_NS))
        self.set(0)
        (self._channel / "enable").write_text("1")

    def set(self, level: float) -> None:
        (self._channel / "duty_cycle").write_text(str(round(level * _PERIOD_NS)))


class Pins:
    """Owns the motor's output and the switches' inputs."""

    def __init__(self, factory: Any, pwm: bool, sysfs: Path = SYSFS_PWM) -> None:
        from gpiozero import InputDevice, OutputDevice, PWMOutputDevice

        self._level = 0.0
        self._hardware = self._software = self._relay = None
        if not pwm:
            # Active high only: an active-low relay clicks on while the pin is being set up.
            self._relay = OutputDevice(GPIO["RELAY"], initial_value=False, pin_factory=factory)
        elif chip := _pwm_chip(sysfs):
            self._hardware = HardwarePwm(chip)
        else:
            self._software = PWMOutputDevice(GPIO["PWM"], frequency=_SOFTWARE_HZ, pin_factory=factory)
        # Polled, because lgpio's debouncing delays every edge and drops short presses.
        self._home, self._away, self._stop = (
            InputDevice(GPIO[name], pull_up=True, pin_factory=factory) for name in ("HOME", "AWAY", "STOP")
        )

    def drive(self, level: float) -> None:
        if level == self._level:
            return
        if self._relay is not None:
            self._relay.value = level > 0
        elif self._hardware is not None:
            self._hardware.set(level)
        elif self._software is not None:
            # gpiozero truncates to whole percent, which would turn 0.29 into 28.
            self._software.value = min(1, (max(1, round(level * 100)) + 0.01) / 100) if level else 0
        self._level = level

    def read(self) -> int:
        return int(
            Input.HOME.value * self._home.is_active
            + Input.AWAY.value * self._away.is_active
            + Input.EMERGENCY_STOP.value * (not self._stop.is_active)
            + Input.ON_OFF.value * (self._relay is not None)
        )


def open_pins(pwm: bool) -> Pins:
    # lgpio comes from apt. An environment that shared all of apt's libraries would mix them with NumPy 2.
    sys.path.append(_DEBIAN_PYTHON)
    try:
        with warnings.catch_warnings(action="ignore"):
            import lgpio  # type: ignore[import-not-found,import-untyped,unused-ignore]
            from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise BadInput(
            f"GPIO pins need a Raspberry Pi with '{error.name}'. On a Pi, run 'sudo apt install "
            "python3-lgpio', and use the system's own Python. Elsewhere, choose the board 'serial' or 'hand'."
        ) from error
    try:
        return Pins(LGPIOFactory(chip=header_chip(lgpio)), pwm)
    except BadInput:
        raise
    except Exception as error:  # lgpio, gpiozero and sysfs each have their own kind.
        raise BadInput(
            f"Cannot use the Pi's pins: {error}. Close any other copy of Buzzref, "
            "and check that you are in the group 'gpio'."
        ) from error


def header_chip(lgpio: Any, dev: Path = Path("/dev")) -> int:
    """The chip behind the 40-pin header, by its label."""
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in dev.glob("gpiochip[0-9]*")):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"):
                return number
    raise BadInput(
        "No Raspberry Pi pins can be opened. On a Pi, run 'sudo adduser $USER gpio' and log in again. "
        "Elsewhere, choose the board 'serial' or 'hand'."
    )


def _pwm_chip(sysfs: Path) -> Path | None:
    chips = sorted(sysfs.glob("pwmchip*"))
    return next((chip for chip in chips if (chip / "device").resolve().name.endswith(_PWM_DEVICES)), None)
