"""The frames between a driver and whatever owns the pins: see docs/reference/serial-protocol.md."""

import re
from binascii import crc_hqx
from dataclasses import astuple, dataclass, fields
from enum import IntEnum, IntFlag

VERSION = 1
BAUD = 115_200
FRESH_MS = 100
"""A frame that echoes an older stamp than this is stale."""
REPORT_MS = 20
KICK_MS = 30
"""Full power at each start, since a motor will not start at a level at which it keeps running."""
FULL = 1000
NO_KNOB = 9999
RUNS = 2**16
STAMPS = 2**32
_LONGEST_FRAME = 64
_FRAME = re.compile(rb"\$(\d{1,10}),([A-Z])((?:,\d{1,10})*)\*([0-9A-F]{4})\r?")


class MotorState(IntEnum):
    """Running, or else why not."""

    RESET = 0
    RUNNING = 1
    STOPPED = 2
    TIME_UP = 3
    LEASE = 4
    EMERGENCY_STOP = 5


class BoardFault(IntEnum):
    """Why the motor is latched off."""

    NONE = 0
    EMERGENCY_STOP = 1
    HANG = 2


class Input(IntFlag):
    """The switches that read as closed."""

    HOME = 1
    AWAY = 2
    EMERGENCY_STOP = 4
    ON_OFF = 8


@dataclass(frozen=True, slots=True)
class Go:
    """Starts a run at a level, for at most `ms`."""

    run: int
    stamp: int
    level: int
    ms: int


@dataclass(frozen=True, slots=True)
class Renew:
    """Extends a run's lease."""

    run: int
    stamp: int


@dataclass(frozen=True, slots=True)
class Stop:
    """Ends a run."""

    run: int


@dataclass(frozen=True, slots=True)
class Clear:
    """Lifts a latched fault."""

    stamp: int


@dataclass(frozen=True, slots=True)
class StatusReport:
    """The motor's state and the inputs, as the pins' owner last saw them."""

    stamp: int
    run: int
    state: int
    fault: int
    inputs: int
    knob: int


@dataclass(frozen=True, slots=True)
class OtherVersion:
    """A sound frame of a protocol version that is not ours."""

    version: int


Message = Go | Renew | Stop | Clear | StatusReport
_KINDS: dict[bytes, type[Message]] = {b"G": Go, b"R": Renew, b"X": Stop, b"C": Clear, b"S": StatusReport}
_LETTERS = {kind: letter for letter, kind in _KINDS.items()}


def encode(message: Message) -> bytes:
    body = b",".join([b"%d" % VERSION, _LETTERS[type(message)], *(b"%d" % n for n in astuple(message))])
    return b"$%s*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def is_later(run: int, than: int) -> bool:
    return 0 < (run - than) % RUNS < RUNS // 2


class Reader:
    """Finds the whole, sound frames in a stream, however it is cut up."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[Message | OtherVersion]:
        *lines, rest = (self._rest + data).split(b"\n")
        self._rest = rest[-_LONGEST_FRAME:]
        decoded = (_decode(line[-_LONGEST_FRAME:]) for line in lines)
        return [message for message in decoded if message is not None]


def _decode(line: bytes) -> Message | OtherVersion | None:
    frame = line[line.rfind(b"$") :]
    found = _FRAME.fullmatch(frame)
    if not found or crc_hqx(frame[1 : found.end(3)], 0xFFFF) != int(found[4], 16):
        return None
    if int(found[1]) != VERSION:
        return OtherVersion(int(found[1]))
    kind = _KINDS.get(found[2])
    numbers = [int(number) for number in found[3].split(b",")[1:]]
    if kind is None or len(numbers) != len(fields(kind)) or max(numbers) >= STAMPS:
        return None
    return kind(*numbers)
