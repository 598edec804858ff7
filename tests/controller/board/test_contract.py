"""One contract, for every driver."""

from contextlib import closing

import pytest

from controller.board.interface import Ended, Latching, StartRefused
from tests.controller.board.benches import GpioBench, GpioPwmBench, HandBench, SerialBench, SimulatedBench

GUARDED = [SerialBench, GpioBench, GpioPwmBench]
WIRED = [*GUARDED, SimulatedBench]


@pytest.fixture(params=[*WIRED, HandBench])
def bench(request, tmp_path):
    with closing(request.param(tmp_path)) as bench:
        yield bench


def started(bench, run_s=None):
    bench.board.start(0.6, run_s)
    bench.hold(0.1)
    assert bench.on() and bench.board.status().running


def is_off(bench):
    bench.hold(0.04 + bench.late_s)
    return not bench.on() and not bench.board.status().running


def test_it_begins_off_and_a_renewal_starts_nothing(bench):
    bench.hold(0.1)
    assert is_off(bench)
    assert bench.board.status().blockers == ()


def test_it_runs_for_as_long_as_it_is_renewed(bench):
    started(bench)
    bench.hold(0.5)
    assert bench.on()
    bench.run(0.24)
    assert not bench.on()
    assert is_off(bench)


def test_a_stop_stops_it_and_it_starts_again(bench):
    for _ in range(2):
        started(bench)
        bench.board.stop()
        bench.board.stop()
        assert is_off(bench)


def test_a_timed_run_ends_by_itself(bench):
    started(bench, 0.3)
    bench.hold(0.18)
    assert bench.on()
    bench.hold(0.04)
    assert is_off(bench)


def test_a_timed_run_still_needs_the_lease(bench):
    started(bench, 3.0)
    bench.run(0.24)
    assert not bench.on()


def test_closing_stops_it(bench):
    started(bench)
    bench.board.close()
    bench.run(0.04)
    assert not bench.on()


@pytest.mark.parametrize("level", [1.5, float("nan")])
def test_an_impossible_level_is_refused(bench, level):
    with pytest.raises(bench.refusal, match="level"):
        bench.board.start(level)
    assert is_off(bench)


@pytest.mark.parametrize("bench", WIRED, indirect=True)
def test_the_hand_switches_are_reported_and_start_nothing(bench):
    bench.press("AWAY")
    bench.run(0.04)
    assert bench.board.status().switches == (False, True)
    assert is_off(bench)


@pytest.mark.parametrize("bench", GUARDED, indirect=True)
def test_the_emergency_stop_latches_until_it_is_released_and_cleared(bench):
    assert isinstance(bench.board, Latching)
    started(bench)
    bench.press("STOP", closed=False)
    bench.run(0.01)
    assert not bench.on()
    bench.board.clear()
    bench.run(0.04)
    with pytest.raises(StartRefused) as refusal:
        bench.board.start(0.5)
    assert len(refusal.value.reasons) == 2
    bench.press("STOP")
    bench.run(0.04)
    status = bench.board.status()
    assert (status.latched, status.ended) == (True, Ended.EMERGENCY_STOP)
    bench.board.clear()
    assert is_off(bench)
    started(bench)
