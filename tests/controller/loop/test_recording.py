import os
from contextlib import closing

import numpy as np
import pytest

from common.errors import BadInput
from controller.loop import recorder as recorder_module
from controller.loop.recorder import Recorder
from gui.model.replay.clips import CHALLENGED, ClipStore
from vision import reel as reel_module
from vision.clip import Clip
from vision.frames import Frame
from vision.reel import Reel, new_reel
from vision.replay import Packed

TURF = np.full((64, 64, 3), 60, np.uint8)
STILL = Packed.of(Frame(0, TURF)).jpeg


def film(recorder, start_s, end_s, moving=False, work=True):
    """At 32 frames a second. What moves is as small as a felt ball."""
    for number in range(round(start_s * 32), round(end_s * 32)):
        picture = TURF.copy()
        if moving:
            picture[20:32, 10 * (number % 5) : 10 * (number % 5) + 12] = (30, 60, 130)
        recorder.keep(Packed(number / 32, STILL))
        recorder.note(number / 32, b"measured")
        recorder.watch(Frame(number / 32, picture))
        if work:
            recorder.work()
    return Reel(recorder.path).refresh()


def run(recorder, start_s, end_s, work=True):
    recorder.follow(running=True, throwing=False)
    return film(recorder, start_s, end_s, work=work)


def stretches(reel):
    """The first and last time of each, if every frame between is there."""
    breaks = np.flatnonzero(np.diff(reel.times_s) > 1.01 / 32) + 1
    return [(round(part[0], 1), round(part[-1], 1)) for part in np.split(reel.times_s, breaks) if len(part)]


@pytest.fixture
def recorder(tmp_path):
    recorder = Recorder(tmp_path / "reels")
    yield recorder
    recorder.close()


def test_a_run_is_kept_whole_with_a_lead_in_and_setting_up_is_not(recorder):
    for snap_s in (10, 20, 30):
        recorder.snap()
        run(recorder, snap_s, snap_s + 2)
        recorder.follow(running=False, throwing=False)
        reel = film(recorder, snap_s + 2, snap_s + 10, moving=True)
    assert stretches(reel) == [(29.5, 33.0)]
    assert all(reel.measures(index) for index in range(len(reel)))
    assert len(list(recorder.path.parent.iterdir())) == 2


def test_a_throw_is_kept_whole_and_the_wait_for_it_is_not(recorder):
    recorder.follow(running=False, throwing=True)
    film(recorder, 0, 30)
    film(recorder, 30, 31, moving=True)
    assert stretches(film(recorder, 31, 60)) == [(29.5, 31.5)]


def test_a_coach_who_fidgets_leaves_room_for_the_throw_and_the_run(recorder, monkeypatch):
    monkeypatch.setattr(recorder_module, "FIDGET_BYTES", 32 * len(STILL))
    recorder.follow(running=False, throwing=True)
    film(recorder, 0, 30, moving=True)
    assert stretches(run(recorder, 30, 32))[1:] == [(21.5, 32.0)]


def test_a_kick_that_is_entered_afterwards_is_taken_from_memory(recorder):
    film(recorder, 0, 20)
    film(recorder, 20, 21, moving=True)
    assert not len(film(recorder, 21, 30))
    recorder.keep_recent(new_reel(recorder.path.parent))
    assert stretches(film(recorder, 30, 35)) == [(19.5, 21.5)]
    assert not recorder.trouble


@pytest.mark.parametrize("entered_s", [21, 23, 40.25, 140])
def test_a_kick_at_goal_is_kept_whole_however_long_it_is_disputed(recorder, entered_s):
    recorder.follow(running=False, throwing=False, kicking=True)
    film(recorder, 15, 20)
    film(recorder, 20, 21, moving=True)
    film(recorder, 21, entered_s)
    recorder.keep_recent(new_reel(recorder.path.parent))
    assert stretches(film(recorder, entered_s, entered_s + 2)) == [(19.5, 21.5)]
    assert not recorder.trouble


def test_a_stalled_disk_costs_frames_and_not_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder_module, "MEMORY_BYTES", 64 * len(STILL))
    with closing(Recorder(tmp_path)) as recorder:
        run(recorder, 0, 5, work=False)
        assert [frame.time_s for frame in recorder.frames(-1)] == [n / 32 for n in range(96, 160)]
        assert stretches(film(recorder, 5, 6)) == [(3.0, 6.0)] and "too slow" in recorder.trouble


def test_the_replay_leaves_room_on_the_disk(recorder, monkeypatch):
    monkeypatch.setattr(reel_module, "SPARE_BYTES", 2**60)
    assert len(run(recorder, 0, 1)) == 0 and "nearly full" in recorder.trouble


def test_a_reel_cut_off_by_a_power_cut_gives_its_whole_frames(recorder):
    run(recorder, 0, 1)
    os.truncate(recorder.path, recorder.path.stat().st_size - 100)
    assert len(list(Reel(recorder.path).refresh().frames())) == 31


def clip_times(path):
    with Clip(path) as clip:
        return [round(32 * time_s) for time_s in clip.times_s()]


def test_a_challenged_clip_takes_the_place_of_the_ordinary_one(recorder, tmp_path):
    reel, clips = run(recorder, 0, 2), ClipStore(tmp_path / "clips", 1e9)
    for name in ("1", f"1{CHALLENGED}", "2"):
        clips.save(reel, f"game/play {name}", 1.0)
    clips.close()
    clips.check()
    assert sorted(path.stem for path in clips.folder.glob("*/*")) == ["play 1 challenged", "play 2"]
    assert len(clip_times(clips.folder / "game/play 2.mov")) == 33


def test_a_long_clip_is_thinned_but_not_at_the_call_nor_when_challenged(recorder, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.model.replay.clips.CLIP_BYTES", 60 * len(STILL))
    reel, clips = run(recorder, 0, 10), ClipStore(tmp_path / "clips", 1e9)
    for name in ("1", f"2{CHALLENGED}"):
        clips.save(reel, f"game/play {name}", moments_s=[8.0])
    clips.close()
    kept = clip_times(clips.folder / "game/play 1.mov")
    assert len(kept) == 60 and {0, *range(240, 260), 319} <= set(kept) and max(np.diff(kept)) <= 9
    assert len(clip_times(clips.folder / "game/play 2 challenged.mov")) == 320


def test_a_clip_that_cannot_be_saved_is_reported(recorder, tmp_path):
    (tmp_path / "clips").write_text("A file in the folder's place.")
    clips = ClipStore(tmp_path / "clips", 1e9)
    clips.save(run(recorder, 0, 1), "game/play 1")
    clips.close()
    with pytest.raises(BadInput, match="play 1"):
        clips.check()


def test_raw_frames_are_worth_encoding_only_while_they_may_be_kept(recorder):
    def wanted_after(*span, **how):
        film(recorder, *span, **how)
        return recorder.wants_every_frame

    assert [wanted_after(0, 3), wanted_after(3, 4, moving=True), wanted_after(4, 6)] == [False, True, False]
    run(recorder, 6, 8)
    recorder.follow(running=False, throwing=False)
    assert [wanted_after(8, 8.5), wanted_after(8.5, 10)] == [True, False]
