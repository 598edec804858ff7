"""The compiled firmware on a simulated chip, with a pty for its USB cable. All times are cycle times."""

import ctypes
import functools
import os
import re
import subprocess
import tempfile
import time
import tty
from binascii import crc_hqx
from contextlib import suppress
from pathlib import Path

import firmware
from controller.board.drivers import flashing, protocol
from controller.board.drivers.linked import LinkedBoard
from controller.board.drivers.serial_link import SerialLink

HZ = 16_000_000
RELAY, PWM = 1, 2
FIRMWARE = Path(firmware.__file__).parent
PINS = {name: int(pin) for name, pin in re.findall(r"PIN_(\w+) (\d+)", (FIRMWARE / "pins.h").read_text())}


@functools.cache
def built():
    folder = tempfile.TemporaryDirectory(prefix="buzzref-chip-")
    library = Path(folder.name, "chip.so")
    source = Path(__file__).with_name("chip.c")
    subprocess.run(
        ["gcc", "-O2", "-shared", "-fPIC", "-I", FIRMWARE, source, "-lsimavr", "-o", library], check=True
    )
    simavr = ctypes.CDLL(str(library))
    simavr.chip_cycle.restype = ctypes.c_uint64
    return simavr, flashing.build(Path(folder.name)), folder


def sealed(body):
    return b"$%s*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def flash_of(image):
    """The chip's 32 KB, and the address of the program's first byte."""
    records = [bytes.fromhex(line[1:]) for line in image.read_text().split()]
    chunks = {int.from_bytes(record[1:3]): record[4:-1] for record in records if record[3] == 0}
    flash = bytearray(b"\xff" * 32768)
    for address, data in chunks.items():
        flash[address : address + len(data)] = data
    return bytes(flash), min(chunks)


class Chip:
    """One at a time. `edges` holds each change of the outputs, as (seconds, RELAY | PWM)."""

    def __init__(self, port, image=None):
        self.simavr, firmware_image, _ = built()
        self.simavr.chip_open(*flash_of(image or firmware_image))
        self.port = port
        self.edges = [(0.0, 0)]
        self.reports = []
        self.heard = []
        self.now = 0.0
        self._grounded, self._knob_mv = {"STOP"}, 5000
        self._master = None
        self._said, self._told = protocol.Reader(), protocol.Reader()
        self._buffer = (ctypes.c_uint64 * 65536)()
        self.ground("STOP")
        self.plug()

    def plug(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        """The worst case: the data goes, and the chip keeps its power."""
        if self._master is not None:
            self.port.unlink()
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    def ground(self, name, closed=True):
        self._grounded = self._grounded | {name} if closed else self._grounded - {name}
        self.simavr.chip_inputs(sum(1 << PINS[name] for name in self._grounded), self._knob_mv)

    def turn_knob(self, millivolts):
        self._knob_mv = millivolts
        self.ground("STOP", "STOP" in self._grounded)

    def feed(self, data):
        self.heard += [(self.now, message) for message in self._told.feed(data)]
        self.simavr.chip_feed(data, len(data))

    def send(self, message):
        self.feed(protocol.encode(message))

    def pull(self):
        """Take what the host has written, and say whether there was any."""
        with suppress(BlockingIOError):
            if self._master is not None:
                self.feed(os.read(self._master, 4096))
                return True
        return False

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end - 1e-6:
            self.pull()
            self.simavr.chip_run(ctypes.c_uint64(round(min(end, self.now + 0.02) * HZ)))
            self.now = self.simavr.chip_cycle() / HZ
            count = self.simavr.chip_take_edges(self._buffer)
            self.edges += [((edge >> 2) / HZ, edge & 3) for edge in self._buffer[:count]]
            said = ctypes.string_at(self._buffer, self.simavr.chip_take_bytes(self._buffer))
            self.reports += self._said.feed(said)
            with suppress(BlockingIOError):
                if self._master is not None:
                    os.write(self._master, said)

    @property
    def on(self):
        return bool(self.edges[-1][1])

    @property
    def runs(self):
        """When the motor came on and when it went off, for each run that has ended."""
        turns = [
            now[0]
            for before, now in zip(self.edges, self.edges[1:], strict=False)
            if bool(before[1]) != bool(now[1])
        ]
        return list(zip(turns[::2], turns[1::2], strict=False))

    def driver(self):
        """The real driver, connected, on this chip's clock."""
        board = LinkedBoard(SerialLink(str(self.port)), clock=lambda: self.now)
        self.until(lambda: (status := board.status()).latched or not status.blockers)
        return board

    def until(self, condition):
        """For what another thread or process must do. The chip runs no faster than the wall clock."""
        for _ in range(12_000):
            if condition():
                return
            time.sleep(0.005)
            self.run(0.005)
        raise AssertionError("It never happened.")

    def hold(self, board, seconds):
        """Renew at a camera's pace."""
        end = self.now + seconds
        while self.now < end - 1e-6:
            board.renew()
            self.run(min(1 / 30, end - self.now))
