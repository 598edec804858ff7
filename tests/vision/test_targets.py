"""The target of a pass by stick, found in the simulated camera's pictures."""

import math

import pytest

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Kind
from controller.calls.play import Play, Toward
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, Request
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from simulator import NORMAL_LEVEL, SimulatedFigure, SimulatedRig
from simulator.camera import TARGET_RADIUS_MM
from vision.scene import Jersey
from vision.targets import target_at


@pytest.fixture(scope="module")
def field():
    return calibration_of(SimulatedRig())()


@pytest.fixture
def rig():
    rig = SimulatedRig()
    rig.put_out([SimulatedFigure(0, 290, 203), SimulatedFigure(11, 300, 300, 180, Jersey.WHITE, False)])
    return rig


@pytest.mark.parametrize("place", [(355, 100), (381, 203), (457.2, 60), (-30, 200)], ids=str)
def test_a_rough_tap_finds_it_on_any_paint(rig, field, place):
    rig.camera.target_mm, pipeline = place, Pipeline(field)
    scene, _ = pipeline.see(rig.camera.read())
    target = target_at(pipeline.tracker.steadier, scene.poses, field.base, (place[0] + 5, place[1] - 4))
    assert math.dist((target.x_mm, target.y_mm), place) < 1
    assert target.half_width_mm == pytest.approx(TARGET_RADIUS_MM, abs=1)


def test_the_loop_notices_it_when_it_is_laid_and_calls_the_catch(rig, field):
    runner = InProcessLoop(Rig(rig.board, NORMAL_LEVEL, rig.camera, lambda: Pipeline(field)), rig.clock)

    def wait(seconds):
        for _ in range(round(seconds * rig.camera.fps)):
            runner.step()
        return runner.loop.state()

    wait(0.1)
    receiver = runner.pipeline.figure_at(*rig.camera.tap(0))
    runner.brief(Brief(play=Play(receiver, Toward.RIGHT, stick_mm=38.1), in_play=True))
    assert wait(0.6).target_mm is None
    rig.camera.target_mm = (346, 203)
    found_mm = wait(0.9).target_mm
    assert found_mm == pytest.approx((346, 203), abs=1)
    runner.brief(Brief(play=Play(receiver, Toward.RIGHT, stick_mm=38.1, target_mm=found_mm), in_play=True))
    runner.send(Request.SNAP)
    call = wait(1.3).account.verdict
    assert (call.kind, call.certain, rig.board.status().running) == (Kind.COMPLETE, True, False)
