"""`review --receiver`, on a synthetic throw that is saved as H.264."""

from itertools import chain

import cv2
import pytest

from controller.calls.play import Toward
from simulator import RigDesign, Sensor, SimulatedRig
from simulator.footage import write_clip
from simulator.plays import set_pieces
from simulator.plays.sideline import Sideline
from vision.scene import Jersey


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


def test_it_needs_a_field(run, thrown):
    assert "Add --field" in run("review", thrown[0], "--receiver", thrown[1], status=2)
