"""`review --receiver`, on a synthetic throw that is saved as H.264."""

from itertools import chain

import cv2
import numpy as np
import pytest

from controller.calls.play import Toward
from simulator import RigDesign, Sensor, SimulatedRig
from simulator.footage import write_clip
from simulator.plays import set_pieces
from simulator.plays.sideline import Sideline
from tests.controller.review.filmed_throw import film_throw
from tests.controller.review.test_phone_clips import SAMPLE
from vision.clip import Clip
from vision.frames import Frame
from vision.scene import Jersey
from vision.throws.search import find_throw


@pytest.fixture(scope="module")
def thrown(tmp_path_factory):
    rig, path = SimulatedRig(RigDesign(sensor=Sensor(fps=120))), tmp_path_factory.mktemp("throw") / "pass.mp4"
    rig.put_out(set_pieces.scrimmage(rig.design, 40, 0.5, Toward.RIGHT, Jersey.DARK, True, 0))
    first, receiver = rig.camera.read(), set_pieces.RECEIVERS[-1]
    ball = Sideline(rig, 0).throw_at(receiver, stray=0)
    write_clip(path, chain([first], (rig.camera.read() for _ in range(105))), 120, rig.camera.size_px)
    x, y = rig.camera.tap(receiver)
    assert ball.touched == receiver
    return path, f"{x},{y}", ball.release_s - first.time_s, ball.touch_s - first.time_s


def test_a_catch_is_called_timed_and_pictured(run, footage, thrown):
    clip, tap, release_s, touch_s = thrown
    said = ["--field", footage.field, "--receiver", tap, "--offense", "dark", "--toward", "right"]
    answer = run("review", clip, *said, "--picture", "flight.png", "--json")
    assert (answer["call"], answer["certain"]) == ("complete", True), answer["reason"]
    assert (answer["release_s"], answer["time_s"]) == pytest.approx((release_s, touch_s), abs=0.02)
    assert cv2.imread("flight.png").any()


def test_a_run_holds_no_throw(run, footage):
    answer = run(
        "review", footage.clip, "--field", footage.field, "--receiver", *footage.said()[1:], "--json"
    )
    assert (answer["call"], answer["certain"], answer["release_s"]) == ("none", False, None)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--receiver 9,9 --carrier 9,9", "Leave one of them out"),
        ("--receiver 5000,9", "'5000,9' is outside the picture"),
        ("--receiver 9,9", "'9,9'"),
    ],
)
def test_a_slip(run, footage, thrown, words, cause):
    assert cause in run("review", thrown[0], "--field", footage.field, *words.split(), status=2)


@pytest.fixture(scope="module")
def hand_held():
    return film_throw()


def test_a_hand_held_pass_in_slow_motion_is_called_with_no_field_and_no_tag(run, hand_held, tmp_path):
    clip, tap = hand_held.write(tmp_path / "slow.mp4", slowed=4), "{:g},{:g}".format(*hand_held.tap_px)
    answer = run("review", clip, "--receiver", tap, "--picture", "flight.png", "--json")
    assert (answer["call"], answer["certain"], answer["slowed"]) == ("complete", True, 4), answer["reason"]
    true_s = hand_held.release_s, hand_held.touch_s
    assert (answer["release_s"] / 4, answer["time_s"] / 4) == pytest.approx(true_s, abs=0.02)
    assert cv2.imread("flight.png").any()


def test_a_ball_over_no_field_still_gets_its_picture(run, tmp_path):
    cloth = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 200, (360, 640, 3), np.uint8), (0, 0), 2)
    frames = [Frame(0, cloth.copy()) for _ in range(30)]
    for step, frame in enumerate(frames[8:18]):
        cv2.line(frame.image, (100 + 30 * step, 200), (112 + 30 * step, 200), (255, 255, 255), 5)
    write_clip(tmp_path / "kick.mp4", frames, 60, (640, 360))
    answer = run("review", "kick.mp4", "--receiver", "400,200", "--picture", "flight.png", "--json")
    assert not answer["certain"] and "cannot be measured" in answer["reason"]
    assert answer["release_s"] == pytest.approx(8 / 60, abs=0.02) and cv2.imread("flight.png").any()


def test_figures_who_run_are_no_ball_at_any_pace():
    assert find_throw(Clip(SAMPLE).frames(0, 1.2), None) is None
