"""`review` with no field, and in slow motion. The sample is a synthetic tackle, filmed from the side."""

from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from controller.calls.play import CallRules, Toward
from controller.review.clip_review import ClipQuestion
from controller.review.clip_ruling import ClipReferee, FirstPlay
from simulator import RigDesign, Sensor, SimulatedRig
from simulator.footage import film, write_clip
from simulator.plays.playbook import stage
from simulator.plays.rehearsal import Scenario
from vision.clip import Clip
from vision.frames import Frame

SAMPLE = Path(__file__).parents[3] / "docs/samples/phone-clip.mp4"
TACKLE_S, SPOT_YD = 1.525, 69.92


def half_size(frames):
    return (
        replace(frame, image=cv2.resize(frame.image, (960, 540), interpolation=cv2.INTER_AREA))
        for frame in frames
    )


def test_a_play_far_into_a_clip_is_ruled_on_from_a_tap_in_mid_play(run, tmp_path):
    frames = list(half_size(Clip(SAMPLE).frames()))
    other_things = (Frame(0, np.full((540, 960, 3), number % 200, np.uint8)) for number in range(300))
    write_clip(tmp_path / "long.mp4", chain(other_things, frames, frames), 30, (960, 540))
    answer = run("review", "long.mp4", "--carrier", "468,410", "--at", 10.6, "--toward", "left", "--json")
    assert (answer["call"], answer["certain"], answer["slowed"]) == ("tackle", True, 1)
    assert (answer["time_s"], answer["spot_yd"]) == (
        pytest.approx(10 + TACKLE_S, abs=0.06),
        pytest.approx(SPOT_YD, abs=1),
    )


def test_a_run_that_never_stops_is_read_only_as_far_as_its_call_needs(tmp_path, monkeypatch):
    """The play runs to and fro. Its tackle lies beyond the first stretch that is read."""
    monkeypatch.setattr("controller.review.clip_ruling.FIRST_READ_S", 0.75)
    frames = list(half_size(Clip(SAMPLE).frames()))
    write_clip(tmp_path / "endless.mp4", chain(frames, frames[::-1], frames), 30, (960, 540))
    with Clip(tmp_path / "endless.mp4") as clip:
        referee = ClipReferee(clip, tmp_path, CallRules())
        referee.find_play(None, (506, 422), None)
        ruling = referee.rule(ClipQuestion((506, 422), None, Toward.LEFT))
    call = ruling.verdict.call
    assert (call.kind, call.certain, call.time_s) == ("tackle", True, pytest.approx(TACKLE_S, abs=0.06))
    assert ruling.record.times_s[-1] < 4


def test_a_tap_in_mid_play_uses_what_was_found_before_it(tmp_path):
    steps = set()
    with Clip(SAMPLE) as clip:
        first = FirstPlay.of(clip.frames())
        assert first.index_of(0.6) == 18 and first.index_of(5) is None
        referee = ClipReferee(clip, tmp_path, CallRules(), lambda doing, _: steps.add(doing))
        referee.find_play(None, (936, 820), 0.6, first)
        call = referee.rule(ClipQuestion((936, 820), None, Toward.LEFT)).verdict.call
    assert (call.kind, call.certain, call.time_s) == ("tackle", True, pytest.approx(TACKLE_S, abs=0.06))
    assert "Finding the play" not in steps


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: cv2.GaussianBlur(image, (0, 0), 3), "too blurred|too few of its yard lines"),
        (lambda image: cv2.resize(image[300:480, 420:620], (960, 540)), "at least four yard lines"),
        (
            lambda image: cv2.copyMakeBorder(
                cv2.resize(image, (320, 180), interpolation=cv2.INTER_AREA), 180, 180, 320, 320, 0
            ),
            "closer|yard lines",
        ),
    ],
)
def test_a_clip_that_cannot_be_measured_says_how_to_film(run, tmp_path, spoil, advice):
    frames = (Frame(0, spoil(frame.image)) for frame in half_size(islice(Clip(SAMPLE).frames(), 4)))
    write_clip(tmp_path / "poor.mp4", frames, 30, (960, 540))
    said = run("review", "poor.mp4", "--carrier", "490,300", "--toward", "left", status=2)
    assert any(words in said for words in advice.split("|")), said


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--at 99", "'99'"),
        ("--at soon", "'soon'"),
        ("--slowed 0.5", "'0.5'"),
        ("--poses p.csv", "Add --field"),
    ],
)
def test_a_slip_in_the_options(run, words, cause):
    assert cause in run(
        "review", SAMPLE, "--carrier", "1013,844", "--toward", "left", *words.split(), status=2
    )


def test_a_fumble_in_slow_motion_is_still_a_fumble(run, footage, tmp_path):
    rig = SimulatedRig(RigDesign(sensor=Sensor(fps=60)))
    play = stage(rig.design, Scenario.FUMBLE, 1)
    frames = film(rig, play)
    first, (x, y) = next(frames), rig.camera.tap(play.carrier)
    write_clip(tmp_path / "slow.mp4", chain([first], frames), 60 / 8, rig.camera.size_px)
    said = ["--field", footage.field, "--carrier", f"{x},{y}", "--toward", play.toward, "--json"]
    told = run("review", "slow.mp4", *said, "--slowed", 8)
    assert (told["call"], told["certain"]) == ("fumble", True)
    assert told["time_s"] == pytest.approx(8 * (rig.truth.time_s - first.time_s), abs=0.4)
    found = run("review", "slow.mp4", *said)
    assert (found["call"], found["time_s"]) == ("fumble", pytest.approx(told["time_s"], abs=0.3))
    assert found["slowed"] in (4, 8)
