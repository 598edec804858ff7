"""Learned bases and the second look, on a harsh simulated table. Tracks are spoilt to see what is mended."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Kind
from controller.calls.play import Play
from controller.pipeline import Pipeline
from simulator.footage import film
from simulator.harsh import CloseScenario, HarshRig, harsh_design, stage_close
from vision.hindsight.recording import MOST_PATCHES, Recording
from vision.hindsight.second_look import SecondLook
from vision.sizes import BaseSize

SEED = 12


@cache
def field():
    return calibration_of(HarshRig(harsh_design(SEED)))()


@cache
def filmed(situation):
    rig = HarshRig(harsh_design(SEED))
    play = stage_close(rig.design, situation, figures=6)
    frames = film(rig, play)
    first, tap, true = next(frames), rig.camera.tap(play.carrier), rig.camera.true_poses
    return play, tap, true, [first, *frames], rig.truth


class Spoilt(SecondLook):
    def __init__(self, spoil):
        super().__init__(field())
        self._spoil = spoil

    def over(self, recording):
        for frame in recording.frames:
            poses = (self._spoil(pose, frame) for pose in frame.scene.poses)
            frame.scene = replace(frame.scene, poses=tuple(filter(None, poses)))
        return super().over(recording)


def watched(situation, spoil=lambda pose, frame: pose, base=None):
    play, tap, _, frames, _ = filmed(situation)
    pipeline = Pipeline(replace(field(), base=base or field().base), second_look=Spoilt(spoil))
    pipeline.see(frames[0])
    found = pipeline.scene.poses
    pipeline.set_jersey(pipeline.figure_at(*tap), play.offense)
    pipeline.begin_play(Play(pipeline.figure_at(*tap), play.toward))
    for frame in frames[1:]:
        pipeline.see(frame)
    return found, pipeline.second_look()[0]().verdict


@pytest.mark.parametrize("off_mm", [-2.5, 2.5])
def test_each_base_is_learned_whatever_size_was_typed(off_mm):
    play, _, true, _, truth = filmed(CloseScenario.TACKLE)
    typed = field().base
    found, call = watched(
        CloseScenario.TACKLE, base=BaseSize(typed.length_mm + off_mm, typed.width_mm + off_mm, 5)
    )
    for figure, real in zip(play.figures, true, strict=True):
        mine = min(found, key=lambda pose: math.hypot(pose.x_mm - real.x_mm, pose.y_mm - real.y_mm))
        assert mine.size_mm == pytest.approx((figure.base.length_mm, figure.base.width_mm), abs=0.8)
    assert (call.kind, call.certain) == (Kind.TACKLE, True)
    assert call.time_s == pytest.approx(truth.time_s, abs=0.04)


def test_a_defender_with_no_track_is_never_a_certain_no_tackle():
    _, call = watched(
        CloseScenario.TACKLE, lambda pose, frame: pose if pose.player == frame.carrier else None
    )
    assert not call.certain
    assert "could not be measured" in call.reason


def test_a_track_that_slipped_at_the_contact_is_carried_through_it_from_both_sides():
    time_s = filmed(CloseScenario.TACKLE)[-1].time_s

    def slipped(pose, frame):
        if pose.player == frame.carrier or abs(frame.time_s - time_s) > 0.08:
            return pose
        mine = next(one for one in frame.scene.poses if one.player == frame.carrier)
        away = np.array([pose.x_mm - mine.x_mm, pose.y_mm - mine.y_mm])
        x, y = np.array([pose.x_mm, pose.y_mm]) + 9 * away / np.linalg.norm(away)
        return replace(pose, x_mm=x, y_mm=y, steady=False, flat=0.0)

    _, call = watched(CloseScenario.TACKLE, slipped)
    assert call.kind is Kind.TACKLE
    assert call.time_s == pytest.approx(time_s, abs=0.04)


def test_a_tackler_whose_track_stayed_upright_is_still_seen_to_fall():
    _, call = watched(
        CloseScenario.BROKEN_TACKLE, lambda pose, frame: replace(pose, upright=True, steady=True)
    )
    assert call.kind is Kind.BROKEN_TACKLE or not call.certain


def test_a_long_run_keeps_the_pixels_of_its_closest_moment_and_no_more_than_its_share():
    play, tap, _, frames, truth = filmed(CloseScenario.TACKLE)
    pipeline, recording = Pipeline(field()), Recording()
    pipeline.see(frames[0])
    carrier, tracker = pipeline.figure_at(*tap), pipeline.tracker
    pipeline.begin_play(Play(carrier, play.toward))
    for frame in frames[1:]:
        pipeline.see(frame)
    kept = pipeline._recording.frames
    far = next(one for one in kept if one.seen.running)
    for number, one in enumerate([*kept, *(far for _ in range(3 * MOST_PATCHES))]):
        scene = one.scene if number < len(kept) else replace(one.scene, time_s=10 + number / 30)
        recording.keep(scene, carrier, one.seen, tracker.view, tracker.base_model, 0.0)
    assert sum(one.patch is not None for one in recording.frames) == MOST_PATCHES
    assert all(one.patch for one in recording.frames if abs(one.time_s - truth.time_s) < 0.05)
