"""Check my camera by touch, with the simulator's pixels going through the real tracker."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzref.rigs import pipeline_for
from controller.loop.rig import Rig
from gui.model.factories import Parts
from gui.model.set_up.camera_check import STEPS
from simulator import NORMAL_LEVEL, RigDesign, Sensor, SimulatedFigure, SimulatedRig
from tests.gui.room import Room
from vision.calibration.gap_check import widening_mm
from vision.field import Field, GapReading
from vision.scene import Jersey


@pytest.fixture
def checking(open_room, simulated_field, tmp_path):
    table, path = SimulatedRig(RigDesign(sensor=Sensor(fps=15))), tmp_path / "den.field"
    simulated_field.save(path)

    def rig():
        return Rig(table.board, NORMAL_LEVEL, table.camera, lambda: pipeline_for(Field.load(path)))

    room = open_room(Room, table.clock, rig, given=Parts(path, "usb", "serial"))
    room.table, room.path = table, path
    room.press("Menu", "Check my camera")
    room.wait(0.3)
    return room


def part_bases(room, gap_mm):
    """Side by side in the ring. A hand does it, once they are there."""
    rig, (x_mm, y_mm) = room.table, room.page.check.place_mm
    dark = SimulatedFigure(0, x_mm, y_mm - 8)
    white = SimulatedFigure(1, x_mm + 3, y_mm + 8 + gap_mm, jersey=Jersey.WHITE)
    if rig.table.figures and abs(rig.table.figure(0).x_mm - x_mm) < 1:
        rig.reach_in(1, lambda: rig.table.place(white))
        room.wait(1.6)
    else:
        rig.put_out([dark, white])
        room.wait(3, until=lambda: len(near(room, x_mm)) == 2)
        room.wait(0.3)


def near(room, x_mm):
    return [
        pose for pose in room.application.link.state.scene.poses if pose.seen and abs(pose.x_mm - x_mm) < 9
    ]


def measure(room):
    room.press("Measure")
    room.wait(1, until=lambda: not room.page.check.measuring)


def test_known_gaps_are_measured_and_what_is_unexplained_widens_the_errors(checking):
    room, check = checking, checking.page.check
    room.press("Measure")
    assert "no two bases together" in room.words()
    room.press("Coin: US nickel")
    for gap_mm in (0, 0.76, 1.75):
        part_bases(room, gap_mm)
        measure(room)
        assert check.readings[-1].true_mm == gap_mm
        assert abs(check.readings[-1].measured_mm - gap_mm) < 2 * check.readings[-1].sigma_mm < 1
        if not gap_mm:
            room.press("Measure")
            assert "Nothing has moved" in room.words()
    assert widening_mm(check.readings) == 0
    room.inspect()

    # Bases that truly stand apart when he says that they touch are what a camera that errs looks like.
    part_bases(room, 1.5)
    measure(room)
    room.press("Redo last")
    measure(room)
    assert len(check.readings) == 4 and "✗ 1." in room.words()
    check.readings += [replace(check.readings[3], true_mm=0.0)] * (STEPS - 4)
    room.inspect()
    assert "adds ± 1." in room.words()
    room.press("Keep this")
    room.finish_work()
    assert room.screen == "MenuPage" and room.application.kind == "clocks"
    stored = Field.load(room.path)
    assert stored.checked == tuple(check.readings) and 1 < stored.gap_doubt_mm < 1.5

    room.press("Check my camera")
    room.wait(0.3)
    assert f"The last check added ± {stored.gap_doubt_mm:.2f} mm" in room.words()


def test_there_must_be_a_camera_to_check(room):
    room.press("Menu", "Check my camera")
    assert room.screen == "MenuPage" and "no calibrated camera" in room.words()


@given(st.lists(st.tuples(st.floats(-8, 8), st.floats(0.05, 2)), min_size=1, max_size=9))
def test_the_widened_errors_cover_every_reading_and_are_no_wider_than_the_worst(misses):
    extra_mm = widening_mm([GapReading(1, 1 + miss, sigma) for miss, sigma in misses])
    assert all(abs(miss) <= 2.501 * (sigma**2 + extra_mm**2) ** 0.5 for miss, sigma in misses)
    assert extra_mm <= max(abs(miss) for miss, _ in misses) + 0.011
    assert extra_mm == 0 or any(abs(miss) > 0.999 * sigma for miss, sigma in misses)


def test_an_honest_camera_is_seldom_widened_and_one_that_errs_twice_as_much_nearly_always():
    def widened_share(times):
        misses = np.random.default_rng(0).normal(0, 0.25 * times, (200, STEPS))
        return np.mean([widening_mm([GapReading(1, 1 + one, 0.25) for one in row]) > 0 for row in misses])

    assert widened_share(1) < 0.2 and widened_share(2) > 0.85
