import json
import zipfile
from pathlib import Path

import pytest

from tests.vision.test_video_only import assert_video_only, with_sound_and_place

SAMPLE = Path(__file__).parent / "samples" / "play-1.report"


def changed(**facts):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile("changed.report", "w") as new:
        clip = facts.pop("clip", old.read("clip"))
        new.writestr("report.json", json.dumps(json.loads(old.read("report.json")) | facts))
        new.writestr("field", old.read("field"))
        new.writestr("clip", clip)
    return "changed.report"


def test_a_report_replays_to_the_same_call(run, footage):
    note = '=1+1 "é"\n<b>\x1b[2J'
    said = ("--field", footage.field, *footage.said(), "--ruling", "none", "--note", note)
    phones = with_sound_and_place(footage.clip, Path("phone.mp4"))
    assert "Ruling  none" in run("report", phones, *said, "--output", "play.report")
    answer = run("review", "play.report", "--json")
    footage.is_called(answer)
    then = answer["report"]
    assert (then["ruling"], then["note"]) == ("none", note)
    assert then["rig"] == {key: answer[key] for key in then["rig"]}
    assert_video_only(zipfile.ZipFile("play.report").read("clip"))


def test_a_play_that_cannot_be_reviewed_can_be_reported(run, footage):
    said = ("--field", footage.field, *footage.said((5, 5)), "--ruling", "tackle")
    assert "Nobody stands" in run("report", footage.clip, *said, "--output", "play.report")
    assert "'play.report'" in run("review", "play.report", status=2)
    run("report", footage.clip, *said, "--output", "play.report")
    again = ("report", footage.clip, *said, "--note", "Another play.", "--output", "play.report")
    assert "is a report that would be lost" in run(*again, status=2)


def test_format_1_still_replays(run):
    told = run("review", changed(note="two\nlines\x1b[2J"))
    assert "Call    Out of bounds" in told and "The referee ruled: tackle" in told
    assert "Note    two lines [2J" in told


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"version": 2}, "newer Buzzref"),
        ({"ruling": "goal"}, "damaged"),
        ({"taps": {"carrier_px": [float("nan"), 1], "offense": "dark", "toward": "left"}}, "damaged"),
        ({"rules": {"run_on_s": "long"}}, "damaged"),
        ({"rig": []}, "damaged"),
        ({"clip": b"words"}, "not a video"),
    ],
)
def test_a_bad_report_is_named(run, facts, cause):
    complaint = run("review", changed(**facts), status=2)
    assert cause in complaint and "'changed.report'" in complaint


@pytest.mark.parametrize("lost", [slice(-5000, None), slice(-9000, -8000)])
def test_a_report_with_bytes_missing(run, lost):
    data = bytearray(SAMPLE.read_bytes())
    del data[lost]
    Path("cut.report").write_bytes(data)
    assert "'cut.report'" in run("review", "cut.report", status=2)


def test_a_report_never_replaces_its_clip(run, footage):
    said = ("--field", footage.field, *footage.said(), "--ruling", "tackle")
    assert "would be lost" in run("report", footage.clip, *said, "--output", footage.clip, status=2)
