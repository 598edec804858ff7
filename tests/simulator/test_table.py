import math
from dataclasses import replace

import numpy as np
import pytest

from simulator import (
    FallSide,
    Formation,
    RigDesign,
    SimulatedFigure,
    Tabletop,
    Vibration,
    line_up,
    scatter,
    varied_design,
)
from simulator.engine import STEP_S
from simulator.outlines import extent, gaps_from, placed
from simulator.plays.formations import DEFENSES, OFFENSES

DESIGN = RigDesign()
EVEN = Vibration(unevenness=0)


def table_of(*figures, vibration=EVEN):
    table = Tabletop(DESIGN.field, vibration)
    table.set_up(figures)
    return table


def run_mm(level, vibration=EVEN, at=(100, 200), speed=80):
    table = table_of(SimulatedFigure(0, *at, speed_mm_s=speed), vibration=vibration)
    table.advance(STEP_S, 1.0)
    table.advance(0.5, level)
    return math.dist(at, table.state()[0, :2])


def test_speed_rises_with_the_level_from_a_creep_to_a_limit():
    steady = replace(EVEN, strength=0.7)  # Too weak to shake anyone over.
    runs = [run_mm(level, steady) for level in (0.13, 0.3, 0.5, 0.75, 1.0)]
    assert runs == sorted(runs)
    assert runs[0] < 3
    assert run_mm(0.5) == pytest.approx(40, abs=3)
    assert run_mm(0.7, speed=400) == pytest.approx(150, abs=8)


def test_a_motor_at_rest_needs_a_kick():
    table = table_of(SimulatedFigure(0, 100, 200))
    table.advance(1, 0.2)
    assert table.poses()[0].x_mm == 100
    table.advance(0.02, 0.3)
    table.advance(1, 0.2)
    assert table.poses()[0].x_mm > 115


def test_dead_and_fast_spots_follow_the_map():
    rough = Vibration(unevenness=0.5, seed=4)
    spots = sorted(
        ((x, y) for x in range(50, 700, 50) for y in (80, 200, 320)), key=lambda at: rough.liveliness(*at)
    )
    assert run_mm(0.5, rough, spots[0]) < 30 < 55 < run_mm(0.5, rough, spots[-1])


def test_figures_stand_still_when_the_motor_is_off():
    table = table_of(*line_up(DESIGN, Formation()))
    table.advance(0.51, 0.5)
    before = table.poses()
    table.advance(5, 0)
    assert table.poses() == before


def test_only_a_board_turned_too_high_shakes_figures_over():
    fallen = []
    for level in (0.5, 1.0):
        table = table_of(*(replace(f, speed_mm_s=1) for f in scatter(DESIGN, 30)))
        table.advance(2, level)
        fallen.append(sum(not pose.upright for pose in table.poses()))
    assert fallen[0] == 0
    assert fallen[1] >= 4


def test_the_faster_figure_pushes_the_slower_back_but_not_a_stand():
    runner = SimulatedFigure(0, 100, 200, speed_mm_s=110)
    table = table_of(runner, SimulatedFigure(1, 128, 200, 180, speed_mm_s=50))
    table.advance(0.5, 0.5)
    assert table.poses()[1].x_mm > 136
    assert table.gap_mm(0, 1) <= 0.05
    table = table_of(runner, SimulatedFigure(1, 128, 200, 180, stationary=True))
    table.advance(0.5, 0.5)
    assert table.poses()[1].x_mm == pytest.approx(128, abs=1)


def test_a_hard_blow_topples_the_less_steady_figure_in_a_quarter_second():
    table = table_of(SimulatedFigure(0, 100, 200, topples_at_mm_s=50), SimulatedFigure(1, 150, 200, 180))
    table.advance(0.25, 0.5)
    assert [pose.upright for pose in table.poses()] == [False, True]
    assert 0 < table.state()[0, 3] < 1
    table.advance(0.25, 0)
    assert table.state()[0, 3] > math.pi / 2


@pytest.mark.parametrize(("seed", "level"), [(1, 0.5), (3, 0.5), (4, 1.0), (5, 0.8)])
def test_bases_never_sink_into_each_other_or_the_rim(seed, level):
    design = varied_design(seed)
    table = Tabletop(design.field, design.vibration)
    table.set_up(line_up(design, Formation(scrimmage_yd=90), seed), seed)
    least = math.inf
    for _ in range(120):
        table.advance(5 * STEP_S, level)
        world = placed(table.footprints, table.stepped)
        least = min(least, *(gaps_from(world, i).min() for i in range(22)))
        edges = np.array([extent(outline) for outline in world])
        assert (edges[:, :2] > table.rim[:2] - 0.1).all() and (edges[:, 2:] < table.rim[2:] + 0.1).all()
    assert -0.1 < least <= 0.05


def test_the_run_is_the_same_at_any_frame_rate_and_through_a_pause():
    ends = []
    for fps in (24, 60):
        table = table_of(*line_up(DESIGN, Formation(), 2))
        for frame in range(fps * 3 // 2):
            table.advance(1 / fps, 0.5)
            table.advance(0.3 * (frame == 20), 0)
        ends.append(table.state())
    np.testing.assert_allclose(*ends, atol=1e-6)


def test_a_coach_can_turn_stand_up_swap_and_remove():
    table = table_of(
        SimulatedFigure(0, 100, 200), SimulatedFigure(1, 200, 100, 90), SimulatedFigure(2, 300, 300)
    )
    table.topple(0, FallSide.LEFT)
    table.advance(1, 0)
    table.turn(1, 45)
    table.remove(2)
    assert [(p.player, p.heading_deg, p.upright) for p in table.poses()] == [(0, 0, False), (1, 45, True)]
    table.stand_up(0)
    table.swap(0, 1)
    assert [(p.x_mm, p.y_mm, p.upright) for p in table.poses()] == [(200, 100, True), (100, 200, True)]


@pytest.mark.parametrize("offense", OFFENSES)
@pytest.mark.parametrize("defense", DEFENSES)
def test_formations_have_eleven_a_side_with_nobody_offside_or_touching(offense, defense):
    figures = line_up(DESIGN, Formation(offense, defense, scrimmage_yd=40))
    table = table_of(*figures)
    world = placed(table.bases, table.stepped)
    assert [figure.offense for figure in figures] == [True] * 11 + [False] * 11
    assert max(extent(o)[2] for o in world[:11]) < 40 * 7.62 < min(extent(o)[0] for o in world[11:])
    assert min(gaps_from(world, i).min() for i in range(22)) > 0


def test_too_many_figures_are_refused():
    with pytest.raises(ValueError, match="900 figures"):
        scatter(DESIGN, 900)
