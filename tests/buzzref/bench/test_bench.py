import json

import pytest

import buzzref
from buzzref.bench import results
from buzzref.bench.stage_timer import StageTimer
from buzzref.bench.stages import STAGES
from buzzref.commands.bench import lines
from vision.tracking.hands import HandFinder


def test_a_stage_inside_another_is_charged_once():
    now = [0.0]
    watch = StageTimer(lambda: now[0])

    def work(seconds, *inside):
        now[0] += seconds
        for job in inside:
            job(2)

    inner = watch.timed("inner", work)
    watch.timed("outer", work)(1, inner, inner)
    assert watch.lap() == {"outer": 1000, "inner": 4000}
    assert watch.lap() == {}


def test_the_stages_are_put_back():
    update = HandFinder.watch
    with pytest.raises(KeyboardInterrupt), StageTimer().watching(STAGES):
        assert HandFinder.watch is not update
        raise KeyboardInterrupt
    assert HandFinder.watch is update


@pytest.mark.parametrize(
    ("tracking_ms", "decode_ms", "cores", "most_fps"), [(10, 5, 4, 80), (5, 20, 4, 40), (10, 5, 1, 43)]
)
def test_the_slowest_core_sets_the_pace(tracking_ms, decode_ms, cores, most_fps):
    verdict = results.keeping_up(60, tracking_ms, decode_ms, cores)
    assert verdict == {"most_fps": most_fps, "keeps_up": most_fps >= 60}


def test_an_encoder_takes_its_share_of_the_cores():
    assert results.keeping_up(56, 10, 15, 4, encoding_cores=2.2)["most_fps"] == 28


def test_a_short_run_measures_everything(monkeypatch, capsys):
    short = results.Effort(
        plays=1, rig_plays=1, crowds=(44,), crowd_frames=3, usual_frames=6, phone_clip_s=0.4, throw_s=0.55
    )
    monkeypatch.setattr(results, "Effort", lambda: short)
    assert buzzref.main(["bench", "--fps", "30", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert 0 < found["stages"]["outlines"]["median"] < found["frame"]["median"] <= found["frame"]["p99"]
    assert set(found["beside"]) == {"opencv_baseline", "drawing"}
    assert all(stage["p99"] > 0 for stage in [*found["stages"].values(), *found["beside"].values()])
    whole = found["whole_rig"]
    assert 0 < whole["window_mean"] < whole["mean"] and whole["median"] <= whole["p99"]
    assert whole["frames"] > 20 and whole["stop_ms"]["median"] > 0
    assert set(whole["between_plays"]) == {"setting_up", "at_rest"} and all(whole["between_plays"].values())
    assert whole["broadcast"]["live"] > 0 and whole["broadcast"]["replay"] > 0
    assert found["phone_clip"]["decodes"] > found["second_look"]["median"] > 0
    assert found["throw"]["found"] == 1 and found["throw"]["decodes"] > 0
    assert found["growth"][0]["followed"] >= 42
    assert 50 < found["memory"]["peak_mb"] <= found["memory"]["long_peak_mb"]
    assert "1920x1080 at 30 frames a second" in "\n".join(lines(found))


@pytest.mark.parametrize(
    "words", ["--fps 0", "--fps nan", "--size 1080p", "--size 9999x9999", "--size 320x240"]
)
def test_a_camera_that_cannot_be_tried(words, capsys):
    assert buzzref.main(["bench", *words.split()]) == 2
    assert f"'{words.split()[1]}'" in capsys.readouterr().err
