from dataclasses import replace

import numpy as np
import pytest

from controller.calls.candidates import Findings
from controller.calls.play import CallRules, Play, Toward
from controller.calls.wrong_way import wrong_way
from controller.pipeline import Pipeline
from controller.review.clip_review import ClipQuestion, review
from simulator import NORMAL_LEVEL, SimulatedFigure, SimulatedRig
from vision.events import CarrierPath, Events
from vision.field import Field
from vision.scene import Jersey
from vision.sizes import FieldSize


def test_a_touchdown_with_the_wrong_goal_given_is_a_doubt(footage):
    rig, field = SimulatedRig(), Field.load(footage.field)
    rig.put_out([SimulatedFigure(0, 725, 150), SimulatedFigure(11, 640, 250, 180, Jersey.WHITE, False)])
    frames, tap = [rig.camera.read() for _ in range(6)], rig.camera.tap(0)
    rig.board.start(NORMAL_LEVEL)
    for _ in range(18):
        frames.append(rig.camera.read())
        rig.board.renew()
    frames = [replace(frame, time_s=frame.time_s - frames[0].time_s) for frame in frames]
    right, wrong = (
        review(Pipeline(field), frames, ClipQuestion(tap, Jersey.DARK, toward)).call
        for toward in (Toward.RIGHT, Toward.LEFT)
    )
    assert (right.kind, right.certain) == ("touchdown", True)
    assert not wrong.certain and "only ever ran right" in wrong.reason


@pytest.mark.parametrize(
    ("path_mm", "call_s", "doubted"),
    [
        ([60, 40, 10, -20], None, True),
        ([60, 40, 10, -20], 3, True),  # It would be a safety.
        ([60, 40, 10, -20], 1, False),  # He was down before he got there.
        ([60, 80, 30, -20], 3, False),  # He advanced, and was driven back.
        ([-20, -30, -40], 2, False),  # He lined up in his own end zone.
        ([200, 150, 100], None, False),
    ],
)
@pytest.mark.parametrize("toward", Toward)
def test_only_a_run_that_is_all_backward_and_into_the_end_zone_is_doubted(path_mm, call_s, doubted, toward):
    middles_mm = np.array(path_mm) if toward is Toward.RIGHT else 762 - np.array(path_mm)
    path = CarrierPath(np.arange(len(path_mm)), middles_mm[:, None] + [-13.5, 13.5, 0, 0, 0])
    risks = wrong_way(Findings(Play(0, toward), Events(path), CallRules(), FieldSize(762, 406, 76)))
    assert any(call_s is None or risk.since_s <= call_s for risk in risks) == doubted
