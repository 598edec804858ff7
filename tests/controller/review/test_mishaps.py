"""Whatever is done to the video, no call is both certain and wrong."""

import json
from dataclasses import replace

import pytest

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Kind
from controller.pipeline import Pipeline
from controller.review.clip_review import ClipQuestion, review
from simulator import SimulatedRig, stage
from simulator.footage import STILL_S, film
from simulator.harsh import HarshRig, harsh_design, nth_close_play
from simulator.harsh.whole_plays import nth_whole_play
from simulator.mishaps import KINDS, Mishap, spoilt
from training.called_plays import called_play, mishap_in

HARSH_SEEDS = (701, 702)


@pytest.fixture(scope="module")
def harsh_rigs():
    rigs = [HarshRig(harsh_design(seed)) for seed in HARSH_SEEDS]
    return [(rig, calibration_of(rig)()) for rig in rigs]


@pytest.mark.parametrize("seed", range(len(KINDS)), ids=KINDS)
def test_no_call_is_both_certain_and_wrong(harsh_rigs, seed):
    rig, field = harsh_rigs[seed % len(harsh_rigs)]
    situation, play = nth_close_play(rig.design, seed)
    called = called_play(situation, rig, field, play, mishap_in(rig, play, seed), whole=False)
    assert called.verdict != "wrong", (called.truth, called.call)


@pytest.mark.parametrize(
    "number, kind, lasts_s", [(511, "moth", 1.2), (546, "sleeve", 1.2), (605, "moth", 0.43)]
)
def test_a_plain_cover_is_not_measured_as_the_carrier(number, kind, lasts_s):
    rig = HarshRig(harsh_design(number // 5))
    situation, play = nth_close_play(rig.design, number)
    cover = replace(mishap_in(rig, play, number), kind=kind, lasts_s=lasts_s)
    called = called_play(situation, rig, calibration_of(rig)(), play, cover, whole=False)
    assert called.verdict == "referred" and called.call.unseen_s, called.call


def test_a_fallen_tackler_with_no_rim_to_see_has_not_got_up_again():
    rig = HarshRig(harsh_design(19))
    situation, play = nth_close_play(rig.design, 97)
    called = called_play(situation, rig, calibration_of(rig)(), play, None, whole=False)
    assert called.truth.kind is Kind.BROKEN_TACKLE and called.verdict != "wrong", called.call


@pytest.mark.parametrize(
    "number, kind",
    [
        pytest.param(8274, "shadow", id="a defender is found again under a team-mate's name"),
        pytest.param(8528, None, id="a fallen defender passes for standing"),
        pytest.param(10801, None, id="his own blocker stops the carrier short"),
        pytest.param(11002, None, id="an outline lies askew"),
    ],
)
def test_a_misleading_whole_play_is_not_called_wrong(number, kind):
    rig = HarshRig(harsh_design(number // 5))
    situation, play = nth_whole_play(rig.design, number)
    mishap = mishap_in(rig, play, number // 3) if kind else None
    assert mishap is None or mishap.kind == kind
    called = called_play(situation, rig, calibration_of(rig)(), play, mishap, whole=True)
    assert called.verdict != "wrong", called.call


@pytest.fixture(scope="module")
def tackle():
    rig = SimulatedRig()
    field, play = calibration_of(rig)(), stage(rig.design, "tackle", 1)
    frames = film(rig, play)
    first = next(frames)
    question = ClipQuestion(rig.camera.tap(play.carrier), play.offense, play.toward)
    frames = [replace(frame, time_s=frame.time_s - first.time_s) for frame in (first, *frames)]
    return field, frames, question, rig.truth.timed_from(first.time_s)


@pytest.mark.parametrize(
    "kind", ["jolt", "knock", "flash", "blackout", "lamp", "sleeve", "dropped", "frozen"]
)
def test_a_mishap_in_open_field_is_survived_while_the_board_runs(tackle, kind):
    field, frames, question, truth = tackle
    mishap = Mishap(kind, STILL_S + 0.2, 0.15, at_px=question.carrier_px)
    call = review(Pipeline(field), spoilt(frames, mishap), question).call
    assert (call.kind, call.certain) == (Kind.TACKLE, True), call.reason
    assert call.time_s == pytest.approx(truth.time_s, abs=0.1) and call.called_s is not None


@pytest.mark.parametrize("late_s", [-0.1, 0.02, 0.05, 0.1, 0.2])
def test_a_video_that_freezes_at_the_snap_shows_no_play(tackle, late_s):
    field, frames, question, _ = tackle
    call = review(Pipeline(field), spoilt(frames, Mishap("frozen_for_good", STILL_S + late_s)), question).call
    assert not call.certain and ("nothing moves" in call.reason or "froze" in call.reason), call.reason


def test_a_tackle_among_dropped_frames_is_referred(shared, run):
    folder = shared / "footage/lifelike/kitchen"
    rig = json.loads((folder / "rig.json").read_text())
    sizes = [f"--{key.replace('_', '-')}={rig[key]}" for key in ("length_mm", "width_mm", "end_zone_mm")]
    run("calibrate", folder / "empty.jpg", *sizes, "--base-mm", "27x17x5", "--output", "kitchen.field")
    taps = ["--carrier", "814,407", "--offense", "dark", "--toward", "right"]
    answer = run("review", shared / "cases/frames-dropped.mp4", "--field", "kitchen.field", *taps, "--json")
    assert not answer["certain"] and "for 0.5 s, 1.4 s in" in answer["reason"]


@pytest.mark.parametrize(
    "name, tap, time_s",
    [("one-blurred-frame", "506,422", 1.52), ("slow-motion-late-tackle", "675,562", 33.0)],
)
def test_a_phone_clip_is_read_past_a_mishap_to_its_tackle(shared, run, name, tap, time_s):
    answer = run("review", shared / f"cases/{name}.mp4", "--carrier", tap, "--toward", "left", "--json")
    assert (answer["call"], answer["certain"]) == ("tackle", True), answer["reason"]
    assert answer["time_s"] == pytest.approx(time_s, rel=0.03)
