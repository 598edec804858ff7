"""The speed logic, on the simulator's true positions."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import BadInput
from controller.board.speed.curve import Curve
from controller.board.speed.field_map import COLUMNS, ROWS, map_field
from controller.board.speed.lineups import Lineup
from controller.board.speed.match import MOST_RUNS, LevelMatch, ScrewMatch
from controller.board.speed.pace import Stopwatch
from controller.board.speed.trial import Complaint, Step, Trial
from scripts.measuring.board.tables import TrueTable, board_of
from simulator.figures import SimulatedFigure
from vision.scene import Jersey, Pose, Scene

EVEN = board_of(unevenness=0)
YARD = EVEN.field.yard_mm
FOUR_WAYS = Lineup.RIGHT, Lineup.LEFT, Lineup.DOWN, Lineup.UP


def test_only_running_in_the_clear_is_timed():
    free = SimulatedFigure(0, 100, 60, speed_mm_s=10 * YARD)
    blocked = (
        SimulatedFigure(1, 100, 200, speed_mm_s=10 * YARD),
        SimulatedFigure(2, 220, 200, stationary=True),
    )
    at_the_rim = SimulatedFigure(3, 700, 340, speed_mm_s=10 * YARD)
    heat = TrueTable(EVEN).run([free, *blocked, at_the_rim], 0.5, 4)
    assert [runner.yd_s for runner in heat.runners] == pytest.approx([10, 10, 0, 10], abs=0.4)
    assert [runner.creeps for runner in heat.runners] == [False, False, True, False]


def test_only_a_fall_without_contact_counts():
    alone = SimulatedFigure(0, 100, 60, falls_at_s=1.0)
    hit = SimulatedFigure(1, 100, 200, felled_by=2), SimulatedFigure(2, 220, 200, 180)
    table = TrueTable(EVEN)
    heat = table.run([alone, *hit], 0.5)
    assert [pose.upright for pose in table.table.poses()] == [False, False, True]
    assert [runner.fell_untouched for runner in heat.runners] == [True, False, False]


def test_a_hand_a_gap_in_the_pictures_and_trouble_are_not_timed():
    for spoil in {"hands": True}, {"trouble": "dark"}, {"time_s": 0}:
        watch = Stopwatch(EVEN.field, EVEN.base)
        for frame in range(60):
            watch.see(replace(Scene(frame / 30, (Pose(0, 100 + frame, 99, 0, Jersey.DARK),)), **spoil))
        assert watch.heat().yd_s is None


def test_a_trial_recommends_the_levels_between_creeping_and_falling():
    table = TrueTable(board_of(1.2))
    trial = Trial(tuple(Step(level, table.heat(level)) for level in (0.9, 0.12, 0.3, 0.5)))
    assert [step.verdict for step in trial.ordered] == ["too_slow", "fair", "fair", "too_fast"]
    assert trial.words.startswith("Neither team suffers at level 30% to 50% (")
    for steps, remedy in (
        (trial.steps[:1], "slower"),
        (trial.steps[1:2], "faster"),
        (trial.steps[:2], "between"),
    ):
        assert remedy in Trial(steps).words


def test_one_team_can_suffer_alone_and_a_complaint_gives_both_teams():
    dark = [SimulatedFigure(n, 50, 50 + 70 * n, speed_mm_s=10 * YARD) for n in range(4)]
    white = [
        SimulatedFigure(4 + n, 400, 50 + 70 * n, jersey=Jersey.WHITE, speed_mm_s=yd_s * YARD)
        for n, yd_s in enumerate([1, 1, 5, 5])
    ]
    table = TrueTable(EVEN)
    heat = table.run(dark + white, 0.5)
    assert Step(0.5, heat).verdict == "too_slow"
    assert Complaint(heat).grossly_affected == [Jersey.WHITE]
    assert "0 of 4 creeping" in Complaint(heat).words and "2 of 4 creeping" in Complaint(heat).words
    assert not Complaint(table.run(dark + white[1:], 0.5)).grossly_affected


@given(st.floats(0, 0.3), st.floats(0.5, 2), st.floats(0.35, 0.95), st.floats(0.1, 1))
def test_match_finds_the_level_whatever_the_motors_law(stall, bend, hidden, first):
    def yd_s(level):
        return 20 * max(level - stall, 0) ** bend

    search = LevelMatch(yd_s(hidden), round(first, 3))
    while (level := search.next_level) is not None:
        search = search.tried(level, yd_s(level))
    assert abs(search.error) <= 0.05 and len(search.tries) <= MOST_RUNS


def test_match_gives_up_soon_on_a_board_that_is_too_weak():
    search = LevelMatch(20)
    while (level := search.next_level) is not None:
        search = search.tried(level, 10 * level)
    assert (search.best, len(search.tries)) == ((1, 10), 3)


@given(st.floats(3, 16), st.floats(3, 20), st.booleans())
def test_the_screw_is_turned_the_right_way_whichever_way_it_works(yd_s, per_turn, clockwise_faster):
    search = ScrewMatch(8).tried(yd_s)
    for _ in range(11):
        if search.matched:
            break
        assert ("counter-clockwise" in search.words) == (search.turn < 0)
        yd_s = max(0, yd_s + search.turn * per_turn * (1 if clockwise_faster else -1))
        search = search.tried(yd_s)
    assert search.matched and search.clockwise_faster in (None, clockwise_faster)


def test_a_known_screw_needs_no_guess():
    assert ScrewMatch(8, False).tried(6).words == (
        "6.0 yd/s is 25% too slow. Turn the screw a quarter turn counter-clockwise."
    )


def mapped(design, teams=0):
    table = TrueTable(design, teams)
    return map_field([table.heat(0.5, lineup, 5) for lineup in FOUR_WAYS], design.field)


def test_the_map_shows_the_sheets_own_dead_and_fast_spots():
    design = board_of(unevenness=0.4, seed=1)
    field_map, field = mapped(design), design.field
    places = (
        (np.arange(COLUMNS) + 0.5) * field.length_mm / COLUMNS,
        (np.arange(ROWS) + 0.5) * field.width_mm / ROWS,
    )
    truth = np.array([[design.vibration.liveliness(x, y) for x in places[0]] for y in places[1]])
    truth /= np.median(truth)
    shares = np.array(field_map.shares, float)
    assert np.isfinite(shares).sum() >= 45
    assert np.nanmedian(abs(shares / truth - 1)) < 0.1
    assert field_map.dead and all(truth[patch] < 0.8 for patch in field_map.dead)
    assert field_map.fast and all(truth[patch] > 1.25 for patch in field_map.fast)


def test_slow_bases_make_no_dead_spots_on_an_even_field():
    assert mapped(EVEN).words.endswith("None of them is dead or fast.")
    assert map_field([], EVEN.field).words.startswith("0 of 50")


@pytest.mark.parametrize(("deg_s", "words"), [(12, "to its right"), (-12, "to its left"), (0, "straight")])
def test_one_base_is_timed_and_its_curve_measured(deg_s, words):
    figure = SimulatedFigure(0, 20, 200, -1, speed_mm_s=10 * YARD, curve_deg_s=deg_s)
    curve = Curve.of(TrueTable(EVEN).run([figure], 0.5, 5))
    assert math.isclose(curve.yd_s, 10, rel_tol=0.02)
    assert curve.deg_per_10_yd == pytest.approx(deg_s, abs=1.5)
    assert words in curve.words


def test_a_curve_needs_exactly_one_figure():
    with pytest.raises(BadInput, match="22 figures were timed"):
        Curve.of(TrueTable(EVEN).heat(0.3))


def test_a_coachs_switch_and_a_lapsed_lease_each_end_a_heat_with_the_board_off():
    table = TrueTable(EVEN)
    table.board.switches = False, True
    with pytest.raises(BadInput, match="switch stopped the heat"):
        table.heat(0.5)
    assert table.board.started_s is None
    table.board.switches = False, False
    table.clock.advance = lambda _, advance=table.clock.advance: advance(0.3)
    with pytest.raises(BadInput, match="too slowly"):
        table.heat(0.5)
    assert not table.board.status().running
