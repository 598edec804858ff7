"""Noise, partial frames and stale frames never start the motor, and never keep it going."""

import random

import pytest

from controller.board.drivers.protocol import Clear, Go, Renew, Stop, encode
from scripts.measuring.board.chip import sealed


def stamp(chip):
    return chip.reports[-1].stamp


def never_started(chip):
    """And the same chip does start for a sound frame, so the test could have failed."""
    chip.run(0.03)
    quiet = chip.edges == [(0, 0)]
    chip.send(Go((chip.reports[-1].run + 1) % 65536, stamp(chip), 500, 0))
    chip.run(0.02)
    return quiet and chip.on


def test_noise(chip):
    noise = random.Random(1)
    chip.feed(noise.randbytes(4000) + bytes(noise.choices(b"$1,G*\n0123456789ABCDEF", k=4000)))
    while chip.simavr.chip_unread():
        chip.run(0.05)
    assert never_started(chip)


def test_every_cut_and_every_flipped_bit_of_a_start(chip):
    for place in range(len(encode(Go(1, stamp(chip), 500, 0))) - 1):
        for bit in [None, *range(8)]:
            frame = bytearray(encode(Go(1, stamp(chip), 500, 0)))
            if bit is None:
                del frame[place:-1]
            else:
                frame[place] ^= 1 << bit
            chip.feed(bytes(frame))
            chip.run(0.006)
    assert never_started(chip)


@pytest.mark.parametrize(
    "body",
    [
        *(b"2,G,1,%d,500,0", b"1,G,1,%d,0,0", b"1,G,1,%d,1001,0", b"1,G,1,%d,500,60001", b"1,G,1,%d,500"),
        *(b"1,G,1,%d,500,0,0", b"1,G,65537,%d,500,0", b"1,G,1,%d,4294967796,0", b"1,G,1,%d,,0", b"1,R,1,%d"),
        *(b"1,G,0,%d,500,0", b"1,G,1,%d,-500,0", b"1,g,1,%d,500,0"),
    ],
)
def test_a_sound_checksum_on_an_unsound_frame(chip, body):
    chip.feed(sealed(body % stamp(chip)))
    assert never_started(chip)


@pytest.mark.parametrize("offset_ms", [-101, -65536, 1000])
def test_a_stale_or_invented_stamp(chip, offset_ms):
    chip.send(Go(1, (stamp(chip) + offset_ms) % 2**32, 500, 0))
    assert never_started(chip)


def test_a_frame_from_before_a_reset_at_the_same_moment_after_it(chip):
    frame = Go(1, stamp(chip), 500, 0)
    chip.simavr.chip_reset()
    for _ in range(20):
        chip.run(0.01)
        chip.send(frame)
    assert never_started(chip)


def test_a_start_that_its_stop_overtook(chip):
    chip.send(Stop(1))
    chip.send(Go(1, stamp(chip), 500, 0))
    assert never_started(chip)


def test_a_repeated_start_runs_once(chip):
    frame = Go(1, stamp(chip), 500, 10)
    for _ in range(3):
        chip.send(frame)
        chip.run(0.02)
    assert len(chip.runs) == 1


def test_stale_renewals_and_those_of_another_run_do_not_hold_the_lease(chip):
    old = stamp(chip)
    chip.run(0.12)
    chip.send(Go(1, stamp(chip), 500, 0))
    for _ in range(15):
        chip.send(Renew(1, old))
        chip.send(Renew(2, stamp(chip)))
        chip.run(0.02)
    ((on, off),) = chip.runs
    assert off - on < 0.201


def test_the_chip_itself_refuses_a_start_while_latched_and_a_stale_clear(chip):
    old = stamp(chip)
    for closed in False, True:
        chip.ground("STOP", closed)
        chip.run(0.1)
    chip.send(Clear(old))
    chip.send(Go(1, stamp(chip), 500, 0))
    chip.run(0.03)
    chip.send(Clear(stamp(chip)))
    assert never_started(chip)
