"""The tracker on the simulated table. It gets only pixels."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Kind
from controller.calls.play import Play
from controller.calls.ruling import rule
from controller.pipeline import Pipeline
from simulator import Formation, Lamp, Scenario, SimulatedRig, line_up, scatter, stage, varied_design
from simulator.footage import film
from simulator.picture.models import sideline_props
from vision.calibration import calibrate
from vision.tracking.figure import COVERED, FALLEN, STANDING
from vision.tracking.finder import GLANCE_PX


@cache
def field_of(seed):
    return calibration_of(SimulatedRig(varied_design(seed) if seed else None))()


class Table:
    def __init__(self, seed=0):
        self.rig, self.pipeline = (
            SimulatedRig(varied_design(seed) if seed else None),
            Pipeline(field_of(seed)),
        )

    def look(self, seconds=0.0):
        for _ in range(max(1, round(seconds * self.rig.camera.fps))):
            scene, _ = self.pipeline.see(self.rig.camera.read(), self.rig.board.status().running)
            self.rig.board.renew()
        return scene

    def matched(self):
        """Each true figure with the nearest that was found, and the distance between them."""
        found = self.pipeline.scene.poses
        assert len(found) == len(self.rig.camera.true_poses)
        for real in self.rig.camera.true_poses:
            mine = min(found, key=lambda pose: math.hypot(pose.x_mm - real.x_mm, pose.y_mm - real.y_mm))
            yield real, mine, math.hypot(mine.x_mm - real.x_mm, mine.y_mm - real.y_mm)

    def worst_mm(self):
        return max(apart for _, _, apart in self.matched())

    def numbers(self):
        return {real.player: mine.player for real, mine, _ in self.matched()}


@pytest.fixture
def table():
    table = Table()
    table.rig.put_out(line_up(table.rig.design, Formation()))
    table.look()
    return table


@pytest.mark.parametrize("count", [2, 30])
def test_finds_every_base_with_its_heading_and_team(count):
    table = Table()
    table.rig.put_out(scatter(table.rig.design, count))
    table.look(0.1)
    for real, mine, apart in table.matched():
        assert apart < 0.5
        assert abs(math.sin(math.radians(mine.heading_deg - real.heading_deg))) < 0.04
        assert (mine.jersey, mine.upright) == (real.jersey, True)


def test_an_empty_field_with_chain_markers_and_ball_has_nobody_on_it():
    table = Table()
    table.rig.camera.props = sideline_props(table.rig.design.field, 300, 1)
    assert list(table.look(0.3).poses) == []


def test_identities_hold_through_a_scrimmage_and_fronts_are_learned(table):
    before = table.numbers()
    table.rig.board.start(0.5)
    table.look(1.2)
    assert table.numbers() == before
    assert np.median([apart for _, _, apart in table.matched()]) < 0.3
    sure = [(real, mine) for real, mine, _ in table.matched() if mine.front_sure]
    assert len(sure) >= 15
    assert all(math.cos(math.radians(mine.heading_deg - real.heading_deg)) > 0.9 for real, mine in sure)


def test_a_runner_who_is_found_again_keeps_his_front_whatever_the_finder_says(table):
    table.rig.board.start(0.5)
    table.look(1.0)
    tracker = table.pipeline.tracker
    roster, view = tracker._roster, tracker.view
    runner = roster.figures[roster.figures["forward"].argmax()]
    heading = float(runner["heading"])
    found = tracker._finder.find(view, runner["x"], runner["y"], GLANCE_PX, roster.base.brighten)
    him = min(found, key=lambda one: math.hypot(one.x - runner["x"], one.y - runner["y"]))
    runner["state"], runner["coasting"] = COVERED, True
    roster.reconcile(view, [replace(him, heading=heading + math.pi)], [], table.pipeline.scene.time_s, False)
    assert runner["state"] == STANDING and math.cos(runner["heading"] - heading) > 0.9


def test_far_figures_are_still_followed_while_they_are_spared(table):
    before, tracker = table.numbers(), table.pipeline.tracker
    tracker.sparing, tracker.focus = True, before[0]
    table.rig.board.start(0.5)
    for _ in range(30):
        table.pipeline.scene_from(table.rig.camera.read(), table.rig.board.status().running)
        table.rig.board.renew()
    table.rig.board.stop()
    table.look(0.2)
    assert table.numbers() == before
    assert table.worst_mm() < 1.5


def stand_up(rig):
    rig.table.stand_up(9)


def move_far(rig):
    rig.table.place(rig.table.figure(9).at(rig.table.figure(9).x_mm + 45, rig.table.figure(9).y_mm, 70))


@pytest.mark.parametrize(
    "job",
    [
        lambda rig: rig.table.turn(9, 120),
        lambda rig: rig.table.remove(9),
        lambda rig: rig.table.swap(9, 21),
        move_far,
        stand_up,
    ],
    ids=["turned", "removed", "swapped", "moved", "stood up"],
)
def test_figures_are_found_again_within_a_second_of_the_hand_leaving(table, job):
    rig, before = table.rig, table.numbers()
    if job is stand_up:
        rig.table.topple(9)
        assert sum(not pose.upright for pose in table.look(0.8).poses) == 1
    hand = rig.reach_in(9, lambda: job(rig))
    assert table.look((hand.end_s - rig.clock()) / 2).hands
    assert not table.look(hand.end_s - rig.clock() + 1).hands
    for real, mine, apart in table.matched():
        assert apart < 1
        assert (mine.jersey, mine.upright, mine.seen) == (real.jersey, True, True)
        assert real.player in (9, 21) or mine.player == before[real.player]


def test_mixed_jerseys_are_read_and_a_tap_corrects_the_team():
    table = Table()
    table.rig.put_out(line_up(table.rig.design, Formation(mixed_jerseys=True)))
    table.look()
    assert all(mine.jersey is real.jersey for real, mine, _ in table.matched())
    player = table.pipeline.figure_at(*table.rig.camera.tap(4))
    jersey = table.pipeline.pose(player).jersey
    table.pipeline.swap_jersey(player)
    table.look(1)
    assert (player, table.pipeline.pose(player).jersey) == (table.numbers()[4], jersey.other)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda rig: rig.camera.bump(6, -4, 0.3),
        lambda rig: rig.camera.bump(15, 10, 0.8),
        lambda rig: rig.camera.relight(
            Lamp(bearing_deg=200, brightness=1.3, gradient=0.3, tint=(0.85, 1, 1.05))
        ),
        lambda rig: rig.camera.relight(Lamp(brightness=0.6)),
    ],
    ids=["nudge", "bump", "lamp on", "lamp off"],
)
def test_small_changes_are_followed_from_the_painted_lines(table, mishap):
    before = table.numbers()
    mishap(table.rig)
    scene = table.look(0.7)
    assert (scene.trouble, scene.hands) == (None, False)
    assert table.numbers() == before
    assert table.worst_mm() < 1


def test_a_creeping_board_is_followed(table):
    table.rig.camera.creep_mm_s = (4.0, -3.0)
    table.rig.board.start(0.5)
    table.look(1)
    assert np.median([apart for _, _, apart in table.matched()]) < 0.3


def test_a_large_bump_silences_the_camera_until_it_is_put_back(table):
    table.pipeline.begin_play(Play(table.numbers()[0], Formation().toward))
    table.rig.camera.bump(90, 0)
    assert "Calibrate again" in table.look(0.7).trouble
    assert table.pipeline.outlines_px() == {}
    table.rig.camera.bump(-90, 0)
    assert table.look(0.7).trouble is None
    assert table.worst_mm() < 1


def test_a_video_that_is_the_middle_of_the_calibration_photo_has_not_moved(table):
    design, camera = table.rig.design, SimulatedRig().camera
    photo = np.pad(camera.empty_field(), ((180, 180), (0, 0), (0, 0)), "edge")
    corners = [(x, y + 180) for x, y in camera.corners()]
    table.pipeline = Pipeline(calibrate(photo, corners, design.field, design.base, camera.height_mm))
    table.rig.camera.bump(0, 30)
    assert table.look(0.3).trouble is None
    assert table.worst_mm() < 1


def test_another_field_is_not_measured():
    table = Table()
    assert table.pipeline.see(SimulatedRig(varied_design(5)).camera.read())[0].trouble


@pytest.mark.parametrize(
    ("seed", "situation"),
    [
        (1, Scenario.TACKLE),
        (2, Scenario.OUT_OF_BOUNDS),
        (3, Scenario.FUMBLE),
        (5, Scenario.BROKEN_TACKLE),
        (6, Scenario.NEAR_MISS),
        (9, Scenario.SAFETY),
        (10, Scenario.DOWN),
    ],
)
def test_calls_on_varied_rigs(seed, situation):
    table = Table(seed)
    rig, pipeline = table.rig, table.pipeline
    play = stage(rig.design, situation, seed)
    for number, frame in enumerate(film(rig, play)):
        pipeline.see(frame)
        if number == 0:
            pipeline.begin_play(Play(pipeline.figure_at(*rig.camera.tap(play.carrier)), play.toward))
    call, truth = rule(pipeline.take_run().findings()).verdict, rig.truth
    # Plays differ between processors, so a close one may be referred; it may never be miscalled.
    assert call.kind is truth.kind or not call.certain
    assert np.median([apart for real, _, apart in table.matched() if real.upright]) < 0.5
    if call.certain and truth.kind is not Kind.NONE:
        assert call.time_s == pytest.approx(truth.time_s, abs=0.15 if truth.kind is Kind.DOWN else 0.05)
        assert call.spot_yd == pytest.approx(truth.spot_yd, abs=0.7)


def test_a_runner_with_a_faint_rim_is_not_felled_by_the_finder_alone(table):
    roster, view = table.pipeline.tracker._roster, table.pipeline.tracker.view
    runner = roster.figures[0]
    found = table.pipeline.tracker._finder.find(view, runner["x"], runner["y"], GLANCE_PX, 1.0)
    lying = replace(
        min(found, key=lambda one: math.hypot(one.x - runner["x"], one.y - runner["y"])), lean=0.9
    )
    states = []
    for speed_mm_s in (100, 0):
        runner["shaken"], runner["support"] = True, 0.05
        runner["vx"], runner["vy"] = (speed_mm_s * way(runner["heading"]) for way in (math.cos, math.sin))
        for _ in range(3):
            roster.reconcile(view, [lying], [0], table.pipeline.scene.time_s, False)
        states.append(runner["state"])
    assert states == [STANDING, FALLEN]
