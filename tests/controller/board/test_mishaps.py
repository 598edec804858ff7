"""Kill the application, freeze it and pull the cable, each while the motor runs."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from buzzref.boards import connected, open_board
from controller.board.drivers import serial_link
from controller.board.drivers.linked import CONNECTING, HANDSHAKE_S, LinkedBoard
from controller.board.drivers.serial_link import SerialLink
from controller.board.interface import Ended, StartRefused
from scripts.measuring.board import mishaps
from scripts.measuring.board.chip import Chip
from scripts.measuring.board.mishaps import SIGNALS


@pytest.fixture
def chip(tmp_path):
    chip = Chip(tmp_path / "ttyUSB0")
    yield chip
    chip.unplug()


@pytest.mark.parametrize("fate", ["killed", "frozen"])
def test_the_chip_stops_the_motor_of_an_application_that_is(fate, tmp_path):
    assert mishaps.signal_the_serial_app(tmp_path, SIGNALS[fate]) < 0.25  # Cycle time.


@pytest.mark.parametrize("fate", ["killed", "frozen"])
def test_the_guard_stops_the_motor_of_an_application_that_is(fate, tmp_path):
    mishaps.signal_the_gpio_app(tmp_path, SIGNALS[fate])
    assert [line[-1] for line in (tmp_path / "pin").read_text().splitlines()[-2:]] == ["1", "0"]


@pytest.mark.parametrize("fate", SIGNALS)
def test_the_motor_goes_off_when_the_guard_itself_is(fate, tmp_path):
    mishaps.signal_the_guard(tmp_path, SIGNALS[fate])
    assert not mishaps.relay(tmp_path / "pin")[2]


def test_a_pulled_cable_stops_the_motor_and_it_reconnects_under_a_new_name_off(chip, monkeypatch):
    def comports():
        others = [SimpleNamespace(device="/no/modem", vid=0x12D1, pid=1)]
        return others + [SimpleNamespace(device=str(chip.port), vid=0x1A86, pid=0x7523)] * chip.port.exists()

    monkeypatch.setattr(serial_link.list_ports, "comports", comports)
    with closing(LinkedBoard(SerialLink(), clock=lambda: chip.now)) as board:
        chip.until(lambda: not board.status().blockers)
        assert mishaps.pull_the_cable(chip, board) < 0.25
        assert board.status().ended is Ended.LINK_LOST
        with pytest.raises(StartRefused, match="Plug it in"):
            board.start(0.5)
        chip.port = chip.port.with_name("ttyUSB1")
        chip.ground("HOME")
        chip.simavr.chip_reset()
        chip.plug()
        chip.until(lambda: board.renew() or not board.status().blockers)
        chip.hold(board, 0.2)
        assert len(chip.runs) == 1 and not chip.on
        assert board.status().switches == (False, False)  # Held all along, so not a press.
        board.start(0.5)
        chip.hold(board, 0.05)
        assert chip.on


def test_a_lost_start_and_a_lost_stop_are_both_sent_again(chip, monkeypatch):
    with closing(chip.driver()) as board:
        for order, on in (lambda: board.start(0.5), True), (board.stop, False):
            with monkeypatch.context() as cable:
                cable.setattr(SerialLink, "write", lambda *_: None)
                order()
            chip.hold(board, 0.1)
            assert chip.on is on


def test_a_start_does_not_come_true_after_a_freeze(chip, monkeypatch):
    with closing(chip.driver()) as board:
        with monkeypatch.context() as cable:
            cable.setattr(SerialLink, "write", lambda *_: None)
            board.start(0.5)
        chip.run(0.3)
        chip.hold(board, 0.1)
        assert chip.edges == [(0, 0)] and not board.status().running


def test_a_jab_between_two_polls_is_seen(chip):
    with closing(chip.driver()) as board:
        for closed in True, False:
            chip.ground("AWAY", closed)
            chip.run(0.02)
        assert [board.status().switches for _ in range(2)] == [(False, True), (False, False)]


def test_a_silent_arduino_is_told_to_be_flashed(chip):
    ticks = iter(range(10**6))
    with closing(LinkedBoard(SerialLink(str(chip.port)), lambda: next(ticks) * HANDSHAKE_S / 5)) as board:
        assert "buzzref flash" in connected(board).blockers[0]


def test_a_second_copy_cannot_take_the_board(chip):
    with closing(chip.driver()), closing(open_board(f"serial:{chip.port}")) as second:
        (blocker,) = connected(second).blockers
        assert "in use" in blocker and blocker != CONNECTING
