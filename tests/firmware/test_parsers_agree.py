"""The parsers of firmware and driver on the same mangled frames, most of them with a sound checksum."""

import random
import subprocess
from dataclasses import astuple
from pathlib import Path

from controller.board.drivers.protocol import Clear, Go, Reader, Renew, Stop
from scripts.measuring.board.chip import FIRMWARE, sealed

HOST = Path(__file__).parent / "host"
FRAMES = 30_000
CHECKS = ["-fsanitize=undefined", "-fno-sanitize-recover"]
NUMBERS = [b"0", b"1", b"500", b"65536", b"4294967295", b"4294967296", b"0000000007", b"00000000007", b""]
SCRAPS = [*NUMBERS, b"00", b",", b"$", b"*", b"\r", b"\n", b"\0", b"\xff", b"-", b" ", b"G", b"9" * 60]


def mangled(dice):
    kind, count = dice.choice([(b"G", 4), (b"R", 2), (b"X", 1), (b"C", 1), (b"S", 6), (b"G", 5), (b"X", 0)])
    version = dice.choice([b"1", b"1", b"1", b"2", b"0001", b"0000000001"])
    frame = b",".join([version, kind, *dice.choices(NUMBERS, k=count)])
    for seal, slips in (sealed, dice.choice([0, 0, 1, 2])), (bytes, dice.choice([0, 0, 0, 1])):
        for _ in range(slips):
            at = dice.randrange(len(frame) + 1)
            frame = frame[:at] + dice.choice(SCRAPS) + frame[at + dice.randrange(3) :]
        frame = seal(frame)
    return frame


def test_both_obey_the_same_frames(tmp_path):
    listener = tmp_path / "listener"
    subprocess.run(
        ["gcc", *CHECKS, "-I", HOST, "-I", FIRMWARE, HOST / "listener.c", "-o", listener], check=True
    )
    dice = random.Random(0)
    stream = b"".join(mangled(dice) for _ in range(FRAMES))
    obeyed = subprocess.check_output([listener], input=stream).decode().splitlines()
    reader = Reader()
    heard = [message for at in range(0, len(stream), 37) for message in reader.feed(stream[at : at + 37])]
    orders = [message for message in heard if isinstance(message, Go | Renew | Stop | Clear)]
    assert len(obeyed) == len(orders) > FRAMES / 20
    assert obeyed == [" ".join(map(str, [type(order).__name__, *astuple(order)])) for order in orders]
