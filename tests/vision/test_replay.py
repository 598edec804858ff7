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
