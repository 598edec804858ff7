"""The USB cable to the microcontroller."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import serial
from serial.tools import list_ports

from controller.board.drivers.linked import LinkDown
from controller.board.drivers.protocol import BAUD

_MAKERS = {0x2341, 0x2A03}  # Arduino's two vendor numbers.
_ADAPTERS = {(0x1A86, 0x7523), (0x0403, 0x6001), (0x10C4, 0xEA60)}  # CH340, FT232R, CP2102.
NO_ARDUINO = (
    "No Arduino was found. Plug it in with a USB data cable. "
    "If it is a clone and is plugged in, the package 'brltty' may have taken it."
)
_UNSURE = "Buzzref cannot tell which USB device is the Arduino. Unplug it, count to three, and plug it in."


def arduino_ports() -> list[str]:
    """Found by their USB chip, because names change on a replug and clones have no serial number."""
    found = list_ports.comports()
    return sorted(port.device for port in found if port.vid in _MAKERS or (port.vid, port.pid) in _ADAPTERS)


def open_port(name: str) -> serial.Serial:
    try:
        # With no write timeout at all, pyserial spins for ever on a full buffer.
        return serial.Serial(name, BAUD, timeout=0, write_timeout=0.002, exclusive=True)
    except Exception as error:  # pyserial lets termios.error and ValueError through as well.
        code = _errno_of(error)
        remedy = {
            errno.EACCES: "Run 'sudo adduser $USER dialout', then log in again.",
            errno.EBUSY: "Close the other program that is using it.",
            errno.EAGAIN: "Close the other copy of Buzzref that is using it.",
        }.get(code, "Check the USB cable and the port's name.")
        cause = os.strerror(code) if code else "not a serial port"
        if code in (errno.EAGAIN, errno.EBUSY):
            cause = "it is in use"
        raise LinkDown(f"Cannot open the port '{name}': {cause}. {remedy}") from error


def _errno_of(error: Exception) -> int:
    """On Windows pyserial only quotes the system's error, and there a port that is in use is 'denied'."""
    if quoted := re.search(r"^could not open port .*: \w+Error\((\d+),", str(error)):
        return errno.EBUSY if int(quoted[1]) == errno.EACCES else int(quoted[1])
    return getattr(error, "errno", None) or 0


class SerialLink:
    """With no port named, it opens only one that must be the Arduino.

    Opening a port resets what is on it, and 3D printers have the same USB chips.
    """

    def __init__(self, port: str | None = None) -> None:
        self._named = port
        self._others: set[str] = set()
        """Ports that were there before the Arduino was plugged in."""
        self._serial = serial.Serial()

    @property
    def silence(self) -> str:
        return (
            f"The Arduino on '{self._serial.port}' does not answer. "
            "Unplug it and plug it in again. If it is new, run 'buzzref flash'."
        )

    def open(self) -> None:
        self._serial = open_port(self._named or self._find())

    def read(self) -> bytes:
        data = b""
        with self._unplugging():
            while len(data) < 1 << 17 and (more := self._serial.read(4096)):
                data += more
        return data

    def write(self, data: bytes) -> None:
        with self._unplugging():
            self._serial.write(data)

    def close(self) -> None:
        with self._unplugging():
            self._serial.close()

    def _find(self) -> str:
        ports = set(arduino_ports())
        self._others &= ports
        if len(new := ports - self._others) == 1:
            return new.pop()
        self._others = ports
        raise LinkDown(_UNSURE if ports else NO_ARDUINO)

    @contextmanager
    def _unplugging(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException:
            pass  # A lost frame: the driver repeats what matters, and the lease covers the rest.
        except Exception as error:  # SerialException, OSError or termios.error, by the moment of the pull.
            raise LinkDown(
                f"The Arduino on '{self._serial.port}' was unplugged. Plug it in again."
            ) from error
