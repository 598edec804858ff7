import math
from dataclasses import replace

import pytest

from simulator import FallSide, SimulatedFigure
from simulator.harsh import CloseScenario, HarshDesign, harsh_design, nth_close_play, stage_close
from simulator.plays.rehearsal import set_table

CALLS = {
    "tackle": "tackle soft_tackle push traffic turned pile rocked blocked_front",
    "broken_tackle": "broken_tackle pile_fall lean",
    "none": "near_miss graze sideline_miss blocked_side bump stumble",
}


@pytest.mark.parametrize("situation", CloseScenario)
def test_a_close_play_ends_as_asked_within_a_second_and_a_half(situation):
    play = stage_close(harsh_design(len(situation)), situation, 1)
    call = next((call for call, names in CALLS.items() if situation in names.split()), situation)
    assert play.truth.kind == call
    assert 6 <= len(play.figures) <= 10
    assert play.run_s < 1.5
    if situation == "graze":
        assert 0.15 <= play.truth.closest_mm <= 1


def test_a_seed_always_gives_the_same_rig_and_play():
    assert nth_close_play(harsh_design(3), 5) == nth_close_play(harsh_design(3), 5)


def test_some_runners_are_as_fast_as_contest_figures():
    design, speeds = harsh_design(2), []
    for seed in range(20):
        play = stage_close(design, CloseScenario.OUT_OF_BOUNDS, seed, figures=1)
        table = set_table(design, play.figures, play.seed)
        table.advance(0.1, play.level)
        before = table.stepped[0, :2].copy()
        table.advance(0.1, play.level)
        speeds.append(10 * math.dist(before, table.stepped[0, :2]))
    assert min(speeds) < 90 and 220 < max(speeds) <= 300


def test_teams_mix_sizes_near_the_typed_one():
    spreads = []
    for design in map(harsh_design, range(10)):
        lengths = [make.shape.length_mm for make in design.dark_makes + design.white_makes]
        assert lengths == pytest.approx([design.base.length_mm] * len(lengths), abs=1.5)
        spreads.append(max(lengths) - min(lengths))
    assert max(spreads) > 2


def run(*figures, seed=0, seconds=0.7):
    table = set_table(HarshDesign(), figures, seed)
    tilts = []
    while table.running_s < seconds:
        table.advance(0.02, 0.5)
        tilts.append(table.tilt_deg(0))
    return table, tilts


def test_figures_fall_in_every_direction_and_come_to_rest_on_the_field():
    quarters = set()
    for seed, side in enumerate([*[None] * 8, FallSide.BACK]):
        table = set_table(HarshDesign(), [SimulatedFigure(0, 300, 200)], seed)
        table.advance(0.05, 0.5)
        table.topple(0, side)
        while table.tilt_deg(0) < 30 and table.running_s < 0.5:
            table.advance(0.01, 0.5)
        up_x, up_y = table.state()[0, 5:7]
        quarters.add(round(math.atan2(up_y, up_x) / (math.pi / 2)) % 4)
        table.advance(0.5, 0.5)
        assert not table.poses()[0].upright
        assert 70 < table.tilt_deg(0) < 135 and 4 < table.state()[0, 4] < 20
    assert quarters == {0, 1, 2, 3}


def test_a_figure_who_only_rocks_stays_up_and_runs_on():
    table, tilts = run(SimulatedFigure(0, 300, 200, falls_at_s=0.05, rocks_deg=15))
    assert 12 < max(tilts) < 30 and tilts[-1] == 0
    assert table.poses()[0].upright and table.poses()[0].x_mm > 325


def test_a_rock_that_ends_in_a_fall_is_never_passed_off_as_no_fall():
    table, tilts = run(SimulatedFigure(0, 300, 200, falls_at_s=0.05, rocks_deg=70))
    assert max(tilts) > 30 and table.doubt_about_fall(0) == "a rock that went too far"
    design = harsh_design(3)
    play = stage_close(design, CloseScenario.STUMBLE, 17, clear=False)
    table = set_table(design, play.figures, play.seed)
    table.advance(play.run_s, play.level)
    assert table.tilt_deg(0) < 30


def test_a_neighbour_can_catch_a_fall():
    faller = SimulatedFigure(0, 300, 200, speed_mm_s=0)
    table = set_table(HarshDesign(), [faller, replace(faller, player=1, y_mm=228, stationary=True)], 0)
    table.topple(0, FallSide.RIGHT)
    table.advance(0.7, 0.5)
    assert 30 < table.tilt_deg(0) < 65
    assert table.doubt_about_fall(0) == "a leaning figure"
