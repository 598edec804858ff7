"""The process that owns the Pi's pins. It does the firmware's job and speaks its protocol over pipes.

A Pi keeps a pin's level when its owner dies, so the application never touches one.
"""

import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from common import logs
from common.errors import BadInput
from controller.board.drivers import protocol
from controller.board.drivers.pi_pins import Pins, open_pins
from controller.board.drivers.protocol import (
    BoardFault,
    Clear,
    Go,
    Input,
    MotorState,
    Renew,
    StatusReport,
    Stop,
)
from controller.board.interface import LEASE_S, LONGEST_TIMED_RUN_S

_DEBOUNCE_MS = 10
_STOP_MS = 3  # Long enough that a spike from the motor is no emergency.
_INPUT_BITS = [one.value for one in Input]
_LEASE_MS = round(LEASE_S * 1000)


class Guard:
    """Owns the motor's lease and the latched fault."""

    def __init__(self, pins: Pins) -> None:
        self._pins = pins
        self._reader = protocol.Reader()
        self._state, self._fault = MotorState.RESET, BoardFault.NONE
        self._go = Go(0, 0, 0, 0)
        self._run = 0
        self._inputs = pins.read()
        self._differed_since: dict[int, int] = {}
        self._now = self._started = self._renewed = 0
        self._reported: StatusReport | None = None

    def step(self, now_ms: int, received: bytes) -> bytes:
        """Call every millisecond or two. Returns what to send back."""
        self._now = now_ms
        self._sense()
        self._expire()
        for message in self._reader.feed(received):
            self._obey(message)
        kicking = now_ms - self._started < protocol.KICK_MS
        level = protocol.FULL if kicking else self._go.level
        self._pins.drive(level / protocol.FULL if self._state is MotorState.RUNNING else 0)
        return self._report()

    def _sense(self) -> None:
        """Each input is filtered by itself, so that a chattering switch cannot delay the emergency stop."""
        raw = self._pins.read()
        differing = raw ^ self._inputs
        self._differed_since = {
            bit: self._differed_since.get(bit, self._now) for bit in _INPUT_BITS if differing & bit
        }
        for bit, since_ms in list(self._differed_since.items()):
            stopping = bit & raw == Input.EMERGENCY_STOP
            if self._now - since_ms >= (_STOP_MS if stopping else _DEBOUNCE_MS):
                self._inputs ^= bit
                del self._differed_since[bit]
        if self._inputs & Input.EMERGENCY_STOP:
            self._fault = BoardFault.EMERGENCY_STOP
            self._end(MotorState.EMERGENCY_STOP)

    def _expire(self) -> None:
        if self._go.ms and self._now - self._started >= self._go.ms:
            self._end(MotorState.TIME_UP)
        if self._now - self._renewed >= _LEASE_MS:
            self._end(MotorState.LEASE)

    def _obey(self, message: object) -> None:
        match message:
            case Stop(run):
                self._end(MotorState.STOPPED)
                if run < protocol.RUNS and protocol.is_later(run, self._run):
                    self._run = run
            case Go(run, stamp, level, ms) if self._fresh(stamp) and not self._fault:
                sound = (
                    run < protocol.RUNS and 0 < level <= protocol.FULL and ms <= LONGEST_TIMED_RUN_S * 1000
                )
                if sound and protocol.is_later(run, self._run):
                    self._go, self._run, self._state = message, run, MotorState.RUNNING
                    self._started = self._renewed = self._now
            case Renew(run, stamp) if self._fresh(stamp) and run == self._run:
                self._renewed = self._now
            case Clear(stamp) if self._fresh(stamp) and not self._inputs & Input.EMERGENCY_STOP:
                self._fault = BoardFault.NONE

    def _fresh(self, stamp: int) -> bool:
        return (self._now - stamp) % protocol.STAMPS <= protocol.FRESH_MS

    def _end(self, state: MotorState) -> None:
        if self._state is MotorState.RUNNING:
            self._state = state

    def _report(self) -> bytes:
        facts = self._run, self._state, self._fault, self._inputs, protocol.NO_KNOB
        last = self._reported
        due = last is None or (self._now - last.stamp) % protocol.STAMPS >= protocol.REPORT_MS
        if last and not due and StatusReport(last.stamp, *facts) == last:
            return b""
        self._reported = StatusReport(self._now % protocol.STAMPS, *facts)
        return protocol.encode(self._reported)


def serve(pins: Pins, clock: Callable[[], float] = time.monotonic) -> None:
    """Guard the pins until standard input closes or a signal comes. They are left off."""
    if sys.platform == "win32":
        raise BadInput("GPIO pins need a Raspberry Pi.")
    leaving: list[int] = []
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        signal.signal(number, lambda caught, _: leaving.append(caught))
    os.set_blocking(1, False)  # A frozen application stops reading, and that must not freeze us.
    try:
        guard = Guard(pins)
        while not leaving:
            received = b""
            if select.select([0], [], [], 0.002)[0] and not (received := os.read(0, 1 << 16)):
                return
            if answer := guard.step(round(clock() * 1000), received):
                with suppress(BlockingIOError, BrokenPipeError):
                    os.write(1, answer)
    finally:
        pins.drive(0)


if __name__ == "__main__":
    with logs.kept("guard"):
        try:
            serve(open_pins(pwm=sys.argv[1] == "pwm"))
        except BadInput as error:
            sys.exit(str(error))
