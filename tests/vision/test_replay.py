import random

import cv2
import numpy as np
import pytest

from common.errors import BadInput
from vision.clip import Clip
from vision.frames import Frame
from vision.replay import Packed, save_clip


def grey(time_s, level):
    return Packed.of(Frame(time_s, np.full((48, 64, 3), level, np.uint8)))


def test_a_cameras_own_jpeg_is_not_encoded_again():
    assert Packed.of(Frame(1, np.zeros((2, 2, 3), np.uint8), b"its own")).jpeg == b"its own"


def test_broken_bytes_unpack_to_nothing():
    for jpeg in (b"", b"\xff\xd8\xff\xd9", grey(0, 9).jpeg[:-10]):
        assert Packed(0, jpeg).unpack() is None


def test_a_saved_clip_reads_back_with_its_times_and_without_its_broken_frame(tmp_path):
    frames = [grey(100.0, 10), grey(100.0167, 90), Packed(100.03, b"\xff\xd8"), grey(100.1, 250)]
    save_clip(frames, tmp_path / "play.mov")
    with Clip(tmp_path / "play.mov") as clip:
        read = list(clip.frames())
    assert [frame.time_s for frame in read] == pytest.approx([0, 0.0167, 0.1], abs=1e-4)
    assert [frame.image.mean() for frame in read] == pytest.approx([10, 90, 250], abs=2)


def test_saving_nothing_or_nowhere_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no video"):
        save_clip([], tmp_path / "play.mov")
    with pytest.raises(BadInput, match="Cannot write"):
        save_clip([grey(0, 9)], tmp_path / "gone" / "play.mov")


def webcams(restart_interval):
    """A JPEG as webcams make them: 4:2:2, and with restart markers or without."""
    image = cv2.resize(np.random.default_rng(0).integers(0, 255, (45, 80, 3), np.uint8), (320, 180))
    half_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422]
    options = [cv2.IMWRITE_JPEG_RST_INTERVAL, restart_interval, *half_colour]
    return cv2.imencode(".jpg", image, options)[1].tobytes()


def read_back(jpegs, path):
    save_clip((Packed(number / 100, jpeg) for number, jpeg in enumerate(jpegs)), path)
    with Clip(path) as clip:
        return [round(100 * frame.time_s) for frame in clip.frames()]


HABITS = {
    "no end marker": lambda jpeg: jpeg[:-2],
    "zeros in place of the end marker": lambda jpeg: jpeg[:-2] + bytes(5000),
    "zeros after the end marker": lambda jpeg: jpeg + bytes(5000),
    "zeros before the end marker": lambda jpeg: jpeg[:-2] + bytes(5000) + jpeg[-2:],
    "stale bytes after the end marker": lambda jpeg: jpeg + jpeg[2000:2500],
    "stale bytes before the end marker": lambda jpeg: jpeg[:-2] + b"stale" * 40 + jpeg[-2:],
    "padding before restart markers": lambda jpeg: jpeg.replace(b"\xff\xd3", b"\0\0\xff\xd3"),
}
TEARS = {
    "cut short": lambda jpeg, at: jpeg[:at],
    "cut short, and ended": lambda jpeg, at: jpeg[:at] + jpeg[-2:],
    "cut short, and filled with zeros": lambda jpeg, at: jpeg[:at].ljust(len(jpeg), b"\0"),
    "a packet lost": lambda jpeg, at: jpeg[:at] + jpeg[at + 3000 :],
    "run into the next": lambda jpeg, at: jpeg[:at] + jpeg,
}


@pytest.mark.parametrize("restart_interval", [0, 20])
@pytest.mark.parametrize("habit", HABITS)
def test_a_whole_frame_is_taken_however_its_camera_ends_it(habit, restart_interval, tmp_path):
    jpeg = webcams(restart_interval)
    sent = HABITS[habit](jpeg)
    assert np.array_equal(Packed(0, sent).unpack().image, Packed(0, jpeg).unpack().image)
    assert read_back([sent] * 3, tmp_path / "play.mov") == [0, 1, 2]


@pytest.mark.parametrize("restart_interval", [0, 20])
@pytest.mark.parametrize("tear", TEARS)
def test_a_torn_frame_is_dropped_live_and_from_the_clip(tear, restart_interval, tmp_path):
    jpeg, dice = webcams(restart_interval), random.Random(1)
    torn = [TEARS[tear](jpeg, dice.randrange(1000, len(jpeg) - 4000)) for _ in range(20)]
    assert not any(Packed(0, one).unpack() for one in torn)
    assert read_back([jpeg, *torn, jpeg], tmp_path / "play.mov") == [0, 21]


@pytest.mark.parametrize("restart_interval", [0, 20])
def test_no_damage_to_a_frame_makes_its_clip_unreadable(restart_interval, tmp_path):
    jpeg, dice = webcams(restart_interval), random.Random(1)
    damaged = []
    for _ in range(300):
        at = dice.randrange(dice.choice([700, len(jpeg)]))
        damaged.append(
            jpeg[:at] + dice.randbytes(dice.choice([0, 1, 50])) + jpeg[at + dice.choice([1, 50]) :]
        )
    kept = read_back([jpeg, *damaged, jpeg], tmp_path / "play.mov")
    assert (kept[0], kept[-1]) == (0, 301)
