"""A copy of a clip has the same frames at the same times, and nothing else."""

import io
from pathlib import Path

import av
import numpy as np
import pytest

from common.errors import BadInput
from tests.vision.test_clip import KINDS, film
from vision.clip import Clip
from vision.video_only import copy_video, video_only

PLACE = "+39.2904-076.6122/"
TRIMMED = Path(__file__).parent / "samples/opengop-trimmed.mp4"


def with_sound_and_place(clip, path):
    """As a phone saves it: sound, a place and a date, and the rate at which it filmed."""
    options = {"movflags": "use_metadata_tags"} if path.suffix in (".mp4", ".mov") else {}
    with av.open(str(clip)) as old, av.open(str(path), "w", options=options) as new:
        new.metadata.update({"location": PLACE, "comment": PLACE, "creation_time": "2026-03-07T20:00:00Z"})
        video = new.add_stream_from_template(old.streams.video[0], opaque=True)
        video.metadata.update({"title": PLACE, "handler_name": PLACE})
        sound = new.add_stream("libopus" if path.suffix == ".webm" else "aac", 48_000, layout="mono")
        for packet in old.demux(video=0):
            if packet.size:
                packet.stream = video
                new.mux(packet)
        noise = av.AudioFrame.from_ndarray(np.ones((1, 9600), np.int16), layout="mono")
        noise.sample_rate, noise.pts = 48_000, 0
        new.mux([*sound.encode(noise), *sound.encode()])
    return path


def assert_video_only(data):
    with av.open(io.BytesIO(data)) as copy:
        assert [stream.type for stream in copy.streams] == ["video"]
        assert "creation_time" not in copy.metadata
    assert PLACE.encode() not in data


def assert_copied_whole(source, copy, hidden=0):
    """A hidden frame at the end, on which shown ones rest, comes to show."""
    with copy.open("wb") as file:
        copy_video(source, file)
    assert_video_only(copy.read_bytes())
    with Clip(source) as old, Clip(copy) as new:
        assert new.slowed == old.slowed
        assert len(list(new.times_s())) == len(list(old.times_s())) + hidden
        for was, now in zip(old.frames(), new.frames(), strict=False):
            assert now.time_s == pytest.approx(was.time_s, abs=1e-6)
            assert np.array_equal(now.image, was.image)


@pytest.mark.parametrize("name", [*KINDS, "reordered.avi"])
def test_sound_and_place_go_and_every_frame_stays(tmp_path, name):
    plain = film(tmp_path / f"plain-{name}", times_ms=range(0, 400, 20), **KINDS.get(name, {}))
    phone = with_sound_and_place(plain, tmp_path / name)
    assert PLACE.encode() in phone.read_bytes() or name.endswith(".ts")
    assert_copied_whole(phone, tmp_path / "copy")


@pytest.mark.parametrize("how", [{"turn": (90, False)}, {"turn": (180, True)}, {"tags": (1, 2)}], ids=str)
def test_rotation_colour_and_uneven_times_stay(tmp_path, how):
    assert_copied_whole(film(tmp_path / "a.mp4", **how), tmp_path / "copy")


def test_what_was_trimmed_off_stays_off(tmp_path):
    assert_copied_whole(TRIMMED, tmp_path / "copy")


@pytest.mark.parametrize(
    ("name", "hidden"),
    [("dolbyVision-hdr.MOV", 1), ("sample_android_slow_motion.mp4", 0), ("sample_sef_slow_motion.mp4", 1)],
)
def test_real_phones_clips(shared, tmp_path, name, hidden):
    assert_copied_whole(shared / "phone-video" / name, tmp_path / "copy", hidden)
    assert b"ISO6709" not in (tmp_path / "copy").read_bytes()


def test_a_clip_in_memory_is_called_by_its_own_name():
    assert_video_only(video_only(TRIMMED.read_bytes(), "play.mp4"))
    with pytest.raises(BadInput, match=r"^'notes\.mp4' is not a video"):
        video_only(b"Not a video.", "notes.mp4")
