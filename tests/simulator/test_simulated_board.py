import pytest

from controller.board.interface import LEASE_S, StartRefused
from simulator import RigDesign, SimulatedBoard, SimulatedClock, SimulatedFigure, Tabletop


@pytest.fixture
def clock():
    return SimulatedClock(50.0)


@pytest.fixture
def board(clock):
    table = Tabletop(RigDesign().field)
    table.set_up([SimulatedFigure(0, 100, 200)])
    return SimulatedBoard(table, clock)


def test_the_motor_stops_when_its_lease_ends_and_a_late_renewal_does_not_start_it(board, clock):
    board.start(0.5)
    clock.advance(3)
    board.renew()
    assert not board.status().running
    assert board.stopped_s == pytest.approx(50 + LEASE_S)
    assert board.table.running_s == pytest.approx(LEASE_S)


def test_a_timed_run_ends_on_time_despite_renewals(board, clock):
    board.start(0.5, run_s=1.0)
    for _ in range(20):
        clock.advance(0.07)
        board.renew()
    assert board.stopped_s == pytest.approx(51)
    assert board.table.running_s == pytest.approx(1)


@pytest.mark.parametrize("kick", [True, False])
def test_a_low_level_starts_only_with_a_kick(board, clock, kick):
    board = SimulatedBoard(board.table, clock, kick=kick)
    board.start(0.15)
    clock.advance(0.19)
    board.stop()
    assert (board.table.poses()[0].x_mm > 101) is kick


def test_a_blocker_stops_the_motor_and_refuses_a_start(board):
    board.start(0.5)
    board.blockers, board.switches = ("The emergency stop is down.",), (False, True)
    assert not board.status().running
    assert board.status().switches == (False, True)
    with pytest.raises(StartRefused, match="emergency"):
        board.start(0.5)


def test_a_closed_board_and_a_bad_level_are_refused(board):
    with pytest.raises(ValueError, match="nan"):
        board.start(float("nan"))
    board.close()
    with pytest.raises(StartRefused, match="closed"):
        board.start(0.5)
