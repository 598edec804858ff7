from dataclasses import replace

import pytest

from controller.calls.call import Kind
from controller.calls.play import Toward
from simulator import RigDesign, SimulatedFigure, Tabletop, Vibration
from simulator.truth import Witness

CARRIER = SimulatedFigure(0, 300, 200)


def defender(x, y, heading, **more):
    return SimulatedFigure(11, x, y, heading, offense=False, **more)


def truth_of(*figures, toward=Toward.RIGHT):
    table = Tabletop(RigDesign().field, Vibration(unevenness=0))
    table.set_up(figures)
    witness = Witness(table, 0, toward)
    table.advance(1.0, 0.5)
    return witness.truth


def test_a_tackle_has_the_time_and_spot_of_the_contact():
    truth = truth_of(CARRIER, defender(367, 200, 180, stationary=True))
    assert (truth.kind, truth.tackler, truth.engaged, truth.doubts) == (Kind.TACKLE, 11, False, ())
    assert truth.time_s == pytest.approx(0.52, abs=0.03)
    assert truth.spot_yd == pytest.approx(353.5 / 7.62, abs=0.05)


@pytest.mark.parametrize(
    ("start", "toward", "kind", "spot"),
    [
        ((720, 200, 0), Toward.RIGHT, Kind.TOUCHDOWN, 100),
        ((42, 200, 180), Toward.LEFT, Kind.TOUCHDOWN, 0),
        ((373, 40, 270), Toward.RIGHT, Kind.OUT_OF_BOUNDS, 50),
        ((389, 366, 90), Toward.LEFT, Kind.OUT_OF_BOUNDS, 50),
        ((-30, 200, 180), Toward.RIGHT, Kind.SAFETY, -6.4),
        ((800, 40, 270), Toward.LEFT, Kind.SAFETY, 103.9),
    ],
)
def test_lines_end_the_play(start, toward, kind, spot):
    truth = truth_of(SimulatedFigure(0, *start), toward=toward)
    assert (truth.kind, truth.spot_yd) == (kind, pytest.approx(spot, abs=0.3))


def test_a_teammate_does_not_tackle():
    assert truth_of(CARRIER, SimulatedFigure(1, 350, 200, 180)).kind is Kind.NONE


def test_who_falls_and_from_where_he_was_hit_decide_the_call():
    unsteady = replace(CARRIER, felled_by=11)
    plain = truth_of(CARRIER, defender(367, 200, 180))
    fumble = truth_of(unsteady, defender(367, 200, 180))
    broken = truth_of(CARRIER, defender(367, 200, 180, felled_by=0))
    assert (plain.kind, fumble.kind, broken.kind) == (Kind.TACKLE, Kind.FUMBLE, Kind.BROKEN_TACKLE)
    assert plain.time_s == fumble.time_s == broken.time_s
    assert truth_of(unsteady, defender(260, 200, 0, speed_mm_s=120)).kind is Kind.DOWN
    assert truth_of(unsteady, defender(350, 200, 90, stationary=True)).kind is Kind.DOWN


def test_an_untouched_fall_is_down_where_it_began():
    truth = truth_of(replace(CARRIER, falls_at_s=0.5))
    assert (truth.kind, truth.tackler, truth.time_s) == (Kind.DOWN, None, pytest.approx(0.5, abs=0.005))


def test_an_engaged_defender_tackles_with_his_front_only():
    sideways, facing = defender(380, 200, 90, stationary=True), defender(380, 200, 180, stationary=True)
    assert truth_of(CARRIER, sideways).kind is Kind.TACKLE
    brushed = truth_of(CARRIER, sideways, SimulatedFigure(1, 380, 228, 270))
    assert brushed.kind is Kind.NONE
    assert brushed.brushed_s == pytest.approx(0.75, abs=0.05)
    tackled = truth_of(CARRIER, facing, SimulatedFigure(1, 380, 223, 270))
    assert (tackled.kind, tackled.engaged) == (Kind.TACKLE, True)


def test_two_events_close_together_are_in_doubt():
    truth = truth_of(SimulatedFigure(0, 720, 200), defender(762 + 13.5 + 0.5, 200, 180, stationary=True))
    assert truth.kind is Kind.TOUCHDOWN
    assert "a second event with 11" in truth.doubts
