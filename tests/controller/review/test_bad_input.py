"""Each slip gets a message that names the cause and the file, and leaves old files whole."""

from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from simulator import SimulatedRig, nth_play, varied_design
from simulator.footage import film, write_clip
from vision.clip import Clip

SPOILERS = {
    "missing": lambda path, data: None,
    "empty": lambda path, data: path.touch(),
    "text": lambda path, data: path.write_text("first and ten\n" * 50),
    "folder": lambda path, data: path.mkdir(),
    "cut short": lambda path, data: path.write_bytes(data[: len(data) // 2]),
    "middle missing": lambda path, data: path.write_bytes(data[: len(data) // 3] + data[len(data) // 2 :]),
}


def spoilt(how, original):
    SPOILERS[how](path := Path("spoilt" + original.suffix), original.read_bytes())
    return path


@pytest.mark.parametrize("how", SPOILERS)
def test_review_of_a_spoilt_clip(run, footage, how):
    clip = spoilt(how, footage.clip)
    assert "'spoilt.mp4'" in run("review", clip, "--field", footage.field, *footage.said(), status=2)


@pytest.mark.parametrize("how", SPOILERS)
def test_review_with_a_spoilt_field(run, footage, how):
    field = spoilt(how, footage.field)
    assert "'spoilt.field'" in run("review", footage.clip, "--field", field, *footage.said(), status=2)


@pytest.mark.parametrize("how", SPOILERS)
@pytest.mark.parametrize("source", ["empty", "clip"])
def test_calibrate_from_a_spoilt_file(run, footage, how, source):
    path = spoilt(how, getattr(footage, source))
    Path("old.field").write_text("old")
    words = ("calibrate", path, *footage.corners, *footage.sizes, "--output", "old.field")
    assert f"'{path}'" in run(*words, status=2)
    assert Path("old.field").read_text() == "old"


def test_files_given_in_each_other_s_places(run, footage):
    said = footage.said()
    assert "not a Buzzref field" in run("review", footage.clip, "--field", footage.empty, *said, status=2)
    assert "not a video" in run("review", footage.field, "--field", footage.field, *said, status=2)
    assert "still picture" in run("review", footage.empty, "--field", footage.field, *said, status=2)
    assert "add --carrier" in run("review", footage.clip, "--toward", "left", status=2)


def test_a_clip_of_another_field(run, footage):
    rig = SimulatedRig(varied_design(3))
    write_clip(Path("other.mp4"), islice(film(rig, nth_play(rig.design, 0, 0)), 3), 30, rig.camera.size_px)
    complaint = run("review", "other.mp4", "--field", footage.field, *footage.said(), status=2)
    assert "'other.mp4'" in complaint and "another field" in complaint


@pytest.mark.parametrize(
    ("tap", "cause"),
    [((5, 5), "Nobody stands"), ((-5, 20), "outside"), ((1920, 5), "outside"), (("nan", 5), "not a point")],
)
def test_a_bad_tap(run, footage, tap, cause):
    Path("old.csv").write_text("old")
    words = ("review", footage.clip, "--field", footage.field, *footage.said(tap), "--poses", "old.csv")
    complaint = run(*words, status=2)
    assert cause in complaint and "'{},{}'".format(*tap) in complaint
    assert Path("old.csv").read_text() == "old"


def test_one_frame_gets_no_certain_call(run, footage):
    with Clip(footage.clip) as clip:
        write_clip(Path("one.mp4"), islice(clip.frames(), 1), 30, (clip.width, clip.height))
    words = ("review", "one.mp4", "--field", footage.field, *footage.said(), "--slow-motion", "slow.mp4")
    assert run(*words, "--json")["certain"] is False
    assert Clip("slow.mp4").estimated_frames > 30


@pytest.mark.parametrize(
    ("flag", "path"),
    [
        ("--picture", "nowhere/a.png"),
        ("--picture", "a.gif"),
        ("--plot", "n" * 300 + ".png"),
        ("--slow-motion", "a.avi"),
        ("--poses", "."),
        ("--poses", "/dev/null/a.csv"),
    ],
)
def test_an_output_that_cannot_be_written(run, footage, flag, path):
    words = ("review", footage.clip, "--field", footage.field, *footage.said(), flag, path)
    assert f"Cannot write '{path}'" in run(*words, status=2)


def test_no_output_replaces_an_input(run, footage):
    words = ("review", footage.clip, "--field", footage.field, *footage.said(), "--slow-motion", footage.clip)
    assert "would be lost" in run(*words, status=2)
    assert "would be lost" in run(
        "calibrate", footage.empty, *footage.sizes, "--output", footage.empty, status=2
    )
    assert "'no/f'" in run("calibrate", footage.empty, *footage.sizes, "--output", "no/f", status=2)


@pytest.mark.parametrize("order", [(1, 0, 3, 2), (0, 1, 3, 2), (1, 2, 3, 0), (2, 3, 0, 1), (0, 0, 2, 3)])
def test_corners_in_the_wrong_order(run, footage, order):
    corners = [footage.corners[1 + k] for k in order]
    complaint = run(
        "calibrate", footage.empty, "--corners", *corners, *footage.sizes, "--output", "f", status=2
    )
    assert " ".join(corners) in complaint and "top left, top right" in complaint and "empty.jpg" in complaint


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--length-mm", "nan"),
        ("--length-mm", "30"),
        ("--width-mm", "300"),
        ("--camera-height-mm", "0"),
        ("--camera-height-mm", "inf"),
        ("--base-mm", "27x16"),
    ],
)
def test_a_size_that_cannot_be_right(run, footage, flag, value):
    words = ("calibrate", footage.empty, *footage.corners, *footage.sizes, flag, value, "--output", "f")
    assert f"'{value}'" in run(*words, status=2)


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (480, 640)])
def test_a_picture_of_something_else(run, footage, shape):
    cv2.imwrite("cat.png", np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8))
    assert "Cannot find" in run("calibrate", "cat.png", *footage.sizes, "--output", "f", status=2)
