import os

import numpy as np
import pytest

from common.errors import BadInput
from controller.loop import recorder as recorder_module
from controller.loop.recorder import LEAD_S, STILL_S, Recorder
from gui.model.replay.clips import CHALLENGED, ClipStore
from vision import reel as reel_module
from vision.clip import Clip
from vision.frames import Frame
from vision.reel import Reel
from vision.replay import Packed

STILL, MOVED = (Packed.of(Frame(0, np.full((64, 64, 3), grey, np.uint8))).jpeg for grey in (60, 160))


def film(recorder, start_s, end_s, jpeg=STILL, work=True):
    for number in range(round(start_s * 32), round(end_s * 32)):
        recorder.keep(Packed(number / 32, jpeg))
        recorder.note(number / 32, number)
        if work:
            recorder.work()
    return Reel(recorder.path).refresh()


@pytest.fixture
def recorder(tmp_path):
    recorder = Recorder(tmp_path / "reels")
    yield recorder
    recorder.close()


def test_a_still_table_is_kept_at_a_low_rate_and_motion_whole(recorder):
    film(recorder, 0, 20)
    reel = film(recorder, 20, 30, MOVED)
    assert len([at for at in reel.times_s if 1 < at < 19]) == 18 / STILL_S
    assert [at for at in reel.times_s if abs(at - 20) <= LEAD_S] == [20 + n / 32 for n in range(-16, 17)]
    assert all(reel.measures(index) for index in range(len(reel)))


def test_a_snap_begins_a_reel_with_a_lead_in_and_keeps_every_frame(recorder):
    for snap_s in (10, 20, 30):
        recorder.running = False
        film(recorder, snap_s - 8, snap_s)
        recorder.snap()
        recorder.running = True
        reel = film(recorder, snap_s, snap_s + 2)
    assert reel.times_s == [30 + n / 32 for n in range(-17, 64)]
    assert len(list(recorder.path.parent.iterdir())) == 2


def test_a_stalled_disk_costs_frames_and_not_memory(recorder, monkeypatch):
    monkeypatch.setattr(recorder_module, "MEMORY_BYTES", 10 * len(STILL))
    recorder.running = True
    film(recorder, 0, 5, work=False)
    recorder.work()
    assert 5 < len(Reel(recorder.path).refresh()) <= 10 and "too slow" in recorder.trouble


def test_the_replay_leaves_room_on_the_disk(recorder, monkeypatch):
    monkeypatch.setattr(reel_module, "SPARE_BYTES", 2**60)
    assert len(film(recorder, 0, 1)) == 0 and "nearly full" in recorder.trouble


def test_a_reel_cut_off_by_a_power_cut_gives_its_whole_frames(recorder):
    recorder.running = True
    film(recorder, 0, 1)
    os.truncate(recorder.path, recorder.path.stat().st_size - 100)
    assert len(list(Reel(recorder.path).refresh().frames())) == 31


def test_the_budget_drops_the_oldest_clips_but_never_a_challenged_one(recorder, tmp_path):
    recorder.running = True
    reel, clips = film(recorder, 0, 2), ClipStore(tmp_path / "clips", 2.5 * 40 * len(STILL))
    for name in ("1", f"1{CHALLENGED}", "2", "3", "4"):
        clips.save(reel, f"game/play {name}", 0.5, 1.5)
    clips.close()
    clips.check()
    assert sorted(path.stem for path in clips.folder.glob("*/*")) == ["play 1 challenged", "play 4"]
    with Clip(clips.folder / "game/play 4.mov") as clip:
        assert len(list(clip.times_s())) == 33


def test_a_clip_that_cannot_be_saved_is_reported(recorder, tmp_path):
    (tmp_path / "clips").write_text("A file in the folder's place.")
    clips = ClipStore(tmp_path / "clips", 1e9)
    clips.save(film(recorder, 0, 1), "game/play 1", 0, 1)
    clips.close()
    with pytest.raises(BadInput, match="play 1"):
        clips.check()
