import re
from binascii import crc_hqx
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from controller.board.drivers import protocol
from controller.board.drivers.protocol import (
    Clear,
    Go,
    OtherVersion,
    Reader,
    Renew,
    StatusReport,
    Stop,
    encode,
)
from controller.board.interface import LEASE_S

ROOT = Path(__file__).parents[3]
number = st.integers(0, 2**32 - 1)
short = st.integers(0, 2**16 - 1)
small = st.integers(0, 15)
messages = st.one_of(
    st.builds(Go, short, number, short, short),
    st.builds(Renew, short, number),
    st.builds(Stop, short),
    st.builds(Clear, number),
    st.builds(StatusReport, number, short, small, small, small, short),
)


@given(st.lists(st.tuples(st.binary(max_size=90), messages), max_size=6), st.integers(1, 70))
def test_frames_survive_noise_between_them_and_any_cutting(pairs, size):
    stream = b"".join(noise + encode(message) for noise, message in pairs)
    reader = Reader()
    heard = [message for at in range(0, len(stream), size) for message in reader.feed(stream[at : at + size])]
    assert heard == [message for _, message in pairs]


@given(messages, st.data())
def test_a_damaged_frame_is_dropped(message, data):
    frame = bytearray(encode(message))
    frame[data.draw(st.integers(0, len(frame) - 1))] ^= data.draw(st.integers(1, 255))
    assert Reader().feed(bytes(frame)) == []


def test_another_version_is_recognised_whatever_it_says():
    assert Reader().feed(b"$2,Q,7*%04X\n" % crc_hqx(b"2,Q,7", 0xFFFF)) == [OtherVersion(2)]


def test_the_manuals_examples_are_what_version_1_sends():
    examples = re.findall(r"^\$1,\S+", (ROOT / "docs/reference/serial-protocol.md").read_text(), re.MULTILINE)
    heard = Reader().feed("".join(f"{example}\n" for example in examples).encode())
    assert [encode(message).decode().strip() for message in heard] == examples
    assert {type(message) for message in heard} == {Go, Renew, Stop, Clear, StatusReport}


def test_firmware_and_driver_share_their_numbers():
    source = "".join(path.read_text() for path in (ROOT / "firmware").glob("*.c"))
    defined = {name: int(value) for name, value in re.findall(r"#define (\w+) (\d+)\b", source)}
    for name in "VERSION", "BAUD", "FRESH_MS", "REPORT_MS", "KICK_MS", "FULL", "NO_KNOB":
        assert defined[name] == getattr(protocol, name)
    assert defined["LEASE_MS"] == LEASE_S * 1000
