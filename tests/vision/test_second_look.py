"""Learned bases and the second look, on a harsh simulated table. Tracks are spoilt to see what is mended."""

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
from simulator.footage import film
from simulator.harsh import CloseScenario, HarshRig, harsh_design, stage_close
from vision.hindsight.recording import MOST_PATCHES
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


def kept_run(situation, base=None):
    """The poses of the first frame, and all that the live pass kept."""
    play, tap, _, frames, _ = filmed(situation)
    pipeline = Pipeline(replace(field(), base=base or field().base))
    pipeline.see(frames[0])
    found = pipeline.scene.poses
    pipeline.set_jersey(pipeline.figure_at(*tap), play.offense)
    pipeline.begin_play(Play(pipeline.figure_at(*tap), play.toward))
    for frame in frames[1:]:
        pipeline.see(frame)
    return found, pipeline.take_run()


def watched(situation, spoil=lambda window, carrier: None, base=None):
    found, run = kept_run(situation, base)
    window = run.recording.poses.window()
    spoil(window, window.players.index(run.plays[0][1].carrier))
    return found, rule(run.findings()).verdict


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
    def alone(window, carrier):
        others = np.arange(len(window.players)) != carrier
        window.poses["tracked"][:, others] = window.poses["seen"][:, others] = False

    _, call = watched(CloseScenario.TACKLE, alone)
    assert not call.certain
    assert "could not be measured" in call.reason


def test_a_track_that_slipped_at_the_contact_is_carried_through_it_from_both_sides():
    time_s = filmed(CloseScenario.TACKLE)[-1].time_s

    def slipped(window, carrier):
        for poses in (window.poses[k] for k in np.flatnonzero(abs(window.times_s - time_s) <= 0.08)):
            for pose in (poses[k] for k in range(len(poses)) if k != carrier):
                away = np.array([pose["x"] - poses[carrier]["x"], pose["y"] - poses[carrier]["y"]])
                pose["x"], pose["y"] = np.array([pose["x"], pose["y"]]) + 9 * away / np.linalg.norm(away)
                pose["steady"], pose["flat"] = False, 0.0

    _, call = watched(CloseScenario.TACKLE, slipped)
    assert call.kind is Kind.TACKLE
    assert call.time_s == pytest.approx(time_s, abs=0.04)


def test_a_tackler_whose_track_stayed_upright_is_still_seen_to_fall():
    def upright(window, carrier):
        window.poses["upright"] = window.poses["steady"] = True

    _, call = watched(CloseScenario.BROKEN_TACKLE, upright)
    assert call.kind is Kind.BROKEN_TACKLE or not call.certain


def test_a_long_run_keeps_the_pixels_of_its_closest_moment_and_no_more_than_its_share():
    play, tap, _, frames, truth = filmed(CloseScenario.TACKLE)
    pipeline = Pipeline(field())
    pipeline.see(frames[0])
    pipeline.begin_play(Play(pipeline.figure_at(*tap), play.toward))
    waiting = [replace(frames[k % 2], time_s=k / 30) for k in range(1, 2 * MOST_PATCHES)]
    for frame in (*waiting, *(replace(frame, time_s=frame.time_s + 10) for frame in frames)):
        pipeline.see(frame, True)
    kept = pipeline.take_run().recording.patches
    assert len(kept) == MOST_PATCHES
    assert all(frame.time_s + 10 in kept for frame in frames if abs(frame.time_s - truth.time_s) < 0.05)
