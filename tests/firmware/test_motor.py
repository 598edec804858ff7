"""The compiled image, driven by the real driver over a pty, and judged on its pins."""

from itertools import pairwise

import pytest

from controller.board.drivers.protocol import BoardFault, MotorState
from controller.board.interface import Ended, StartRefused
from controller.board.tapping import PULSE_S
from scripts.measuring.board.chip import PWM, RELAY


def start(chip, board, level=0.5):
    board.start(level)
    chip.hold(board, 0.1)
    assert chip.on


def test_nothing_is_driven_at_power_up_or_on_connecting(chip, board):
    chip.hold(board, 0.3)
    assert chip.edges == [(0, 0)]


@pytest.mark.parametrize("level", [0.05, 0.29, 0.6, 0.95])
def test_a_kick_at_full_power_is_followed_by_inaudible_pwm(chip, board, level):
    start(chip, board, level)
    assert all(outputs & RELAY for _, outputs in chip.edges[1:])
    turns = [(at, now & PWM) for (_, before), (at, now) in pairwise(chip.edges) if (before ^ now) & PWM]
    assert turns[1][0] - turns[0][0] == pytest.approx(0.030, abs=0.002)
    rises = [at for at, high in turns[2:] if high]
    falls = [at for at, high in turns[2:] if not high]
    period = (rises[-1] - rises[0]) / (len(rises) - 1)
    assert 1 / period == pytest.approx(31_250, rel=0.001)
    highs = [fall - rise for rise, fall in zip(rises, falls, strict=False)]
    assert sum(highs) / len(highs) / period == pytest.approx(level, abs=0.01)


def test_a_new_level_takes_over_without_a_break(chip, board):
    # Also the only way to see level 0.5: simavr misses a duty that changes in its high byte alone.
    start(chip, board, 0.29)
    start(chip, board, 0.5)
    last = chip.edges[-1001:]
    high = sum(after - at for (at, outputs), (after, _) in pairwise(last) if outputs & PWM)
    assert high / (last[-1][0] - last[0][0]) == pytest.approx(0.5, abs=0.01)
    assert not chip.runs


def test_full_level_is_steady(chip, board):
    start(chip, board, 1)
    assert [outputs for _, outputs in chip.edges] == [0, RELAY, RELAY | PWM]


def test_the_mains_build_gets_the_relay_and_never_pwm(chip, board):
    chip.ground("ON_OFF")
    chip.run(0.03)
    start(chip, board)
    assert [outputs for _, outputs in chip.edges] == [0, RELAY]
    assert not board.status().has_levels


@pytest.mark.parametrize("run_s", [None, 3.0])
def test_off_within_250_ms_of_the_last_renewal_even_in_a_timed_run(chip, board, run_s):
    board.start(0.5, run_s)
    chip.hold(board, 0.6)
    board.renew()
    renewed = chip.now
    chip.run(0.4)
    ((_, off),) = chip.runs
    assert 0.19 < off - renewed < 0.25
    assert board.status().ended is Ended.LEASE


@pytest.mark.parametrize("run_s", [PULSE_S, 1.0, 2.0, 3.0])
def test_timed_runs_are_right_to_5_ms(chip, board, run_s):
    board.start(0.5, run_s)
    chip.hold(board, run_s + 0.3)
    ((on, off),) = chip.runs
    assert off - on == pytest.approx(run_s, abs=0.005)
    assert not chip.on
    assert board.status().ended is Ended.TIME_UP


def test_a_stop_takes_under_5_ms(chip, board):
    start(chip, board)
    board.stop()
    chip.run(0.005)
    assert not chip.on


@pytest.mark.parametrize("flood", [b"", b"$1,R,1,1*0000\n" * 100])
def test_the_emergency_stop_cuts_within_10_ms_and_latches(chip, board, flood):
    start(chip, board)
    chip.feed(flood)
    chip.ground("STOP", False)
    pressed = chip.now
    chip.hold(board, 0.3)
    assert chip.runs[0][1] - pressed < 0.010
    board.stop()
    board.clear()  # Too soon: it is still down.
    chip.run(0.03)
    chip.ground("STOP")
    chip.run(0.3)
    assert (chip.reports[-1].state, chip.reports[-1].fault) == (
        MotorState.EMERGENCY_STOP,
        BoardFault.EMERGENCY_STOP,
    )
    with pytest.raises(StartRefused, match="emergency stop was pressed"):
        board.start(0.5)
    board.clear()
    chip.hold(board, 0.1)
    assert len(chip.runs) == 1 and not chip.on
    start(chip, board)


def test_a_spike_on_the_emergency_stops_wire_is_ignored(chip, board):
    start(chip, board)
    chip.ground("STOP", False)
    chip.run(0.001)
    chip.ground("STOP")
    chip.hold(board, 0.1)
    assert chip.on


def test_a_reset_leaves_it_off_though_renewals_go_on(chip, board):
    start(chip, board)
    chip.simavr.chip_reset()
    reset = chip.now
    chip.hold(board, 0.5)
    ((_, off),) = chip.runs
    assert off - reset < 0.001 and not chip.on
    assert board.status().ended is Ended.LINK_LOST
    start(chip, board)


@pytest.mark.parametrize("interrupts_off", [False, True])
def test_a_hang_cuts_the_motor(chip, board, interrupts_off):
    start(chip, board)
    chip.simavr.chip_hang(interrupts_off)
    hung = chip.now
    chip.hold(board, 0.4)
    ((_, off),) = chip.runs
    assert off - hung < 0.1 and not chip.on
    assert not board.status().running


def test_the_first_cause_is_kept(chip, board):
    chip.simavr.chip_hang(False)
    chip.run(0.1)
    chip.ground("STOP", False)
    chip.run(0.05)
    assert chip.reports[-1].fault == BoardFault.HANG
    with pytest.raises(StartRefused) as refusal:
        board.start(2, 99)
    causes = "emergency stop is down", "hung", "'200%'", "'99' s"
    assert all(cause in reason for cause, reason in zip(causes, refusal.value.reasons, strict=True))


def test_a_latched_emergency_stop_outlasts_a_hang(chip):
    for closed in False, True:
        chip.ground("STOP", closed)
        chip.run(0.03)
    chip.simavr.chip_hang(False)
    chip.run(0.15)
    assert chip.reports[-1].fault == BoardFault.EMERGENCY_STOP


def test_hand_switches_are_debounced_and_start_nothing_by_themselves(chip, board):
    for closed in (True, False) * 5:
        chip.ground("HOME", closed)
        chip.run(0.002)
    chip.run(0.03)
    assert not any(report.inputs for report in chip.reports)
    for name, switches in ("HOME", (True, False)), ("AWAY", (True, True)):
        chip.ground(name)
        chip.run(0.02)
        assert board.status().switches == switches
    assert chip.edges == [(0, 0)]


@pytest.mark.parametrize(("millivolts", "knob"), [(0, 0), (2275, 0.5), (4600, 1), (5000, None)])
def test_the_knob(chip, board, millivolts, knob):
    chip.turn_knob(millivolts)
    chip.run(0.08)
    assert board.status().knob == pytest.approx(knob, abs=0.01)
