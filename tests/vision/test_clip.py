import json
import os
import random
import struct
import wave
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from buzzref import main
from common.errors import BadInput
from vision.clip import Clip
from vision.hdr import tone_map

TIMES_MS = [500, 520, 540, 600, 620, 640, 660, 760, 780, 800, 820, 840]
TURF = (40, 160, 60)
KINDS = {
    "h264.mp4": {},
    "faststart.mp4": {"options": {"movflags": "faststart"}},
    "hevc.mov": {"codec": "libx265", "options": {"movflags": "faststart"}},
    "h264.mkv": {},
    "vp9.webm": {"codec": "libvpx-vp9"},
    "mjpeg.avi": {"codec": "mjpeg"},
    "h264.ts": {},
}


def film(path, codec="libx264", options=None, size=(160, 96), times_ms=TIMES_MS, turn=None, tags=None):
    """Turf, with a white patch at the top left and noise along the bottom."""
    rng = np.random.default_rng(0)
    with av.open(str(path), "w", options=options or {}) as out:
        stream = out.add_stream(codec, rate=50, options={"x265-params": "log-level=none:pools=none"})
        stream.width, stream.height = size
        stream.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        if turn:
            stream.set_display_rotation(turn[0], hflip=turn[1])
        if tags:
            stream.codec_context.colorspace, stream.codec_context.color_range = tags
        for ms in times_ms:
            image = np.full((size[1], size[0], 3), TURF, np.uint8)
            image[:16, :16] = 255
            image[64:] = rng.integers(0, 255, image[64:].shape)
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            if tags:
                frame = frame.reformat(format="yuv420p", dst_colorspace=tags[0], dst_color_range=tags[1])
            frame.pts, frame.time_base = ms // 20, Fraction(1, 50)
            out.mux(stream.encode(frame))
        out.mux(stream.encode())
    return path


def read(path):
    with Clip(path) as clip:
        return list(clip.frames())


@pytest.mark.parametrize("name", KINDS)
def test_each_frame_has_its_own_time(tmp_path, name):
    times_ms = [ms - 500 for ms in TIMES_MS] if name.endswith("avi") else TIMES_MS
    frames = read(film(tmp_path / name, times_ms=times_ms, **KINDS[name]))
    assert [frame.time_s for frame in frames] == pytest.approx([(ms - 500) / 1000 for ms in TIMES_MS])
    assert frames[0].image[32, 80] == pytest.approx(TURF, abs=6)


def test_reordered_frames_in_an_avi_keep_rising_times(tmp_path):
    frames = read(film(tmp_path / "b.avi", times_ms=range(0, 400, 20)))
    assert np.diff([frame.time_s for frame in frames]) == pytest.approx([0.02] * 19)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
def test_frames_are_upright(tmp_path, degrees, mirrored):
    expected = np.rot90(read(film(tmp_path / "plain.mp4"))[0].image, degrees // 90)
    expected = expected[:, ::-1] if mirrored else expected
    with Clip(film(tmp_path / "turned.mp4", turn=(degrees, mirrored))) as clip:
        assert (clip.height, clip.width) == expected.shape[:2]
        assert np.array_equal(next(clip.frames()).image, expected)


@pytest.mark.parametrize("tags", [(1, 1), (1, 2), (5, 2)], ids=["709", "709 full", "601 full"])
def test_colour_tags_are_honoured(tmp_path, tags):
    assert read(film(tmp_path / "a.mp4", tags=tags))[0].image[32, 80] == pytest.approx(TURF, abs=4)


def test_untagged_hd_is_bt601(tmp_path):
    frame = read(film(tmp_path / "a.mp4", size=(1280, 720), times_ms=[0]))[0]
    assert frame.image[32, 80] == pytest.approx(TURF, abs=4)


def test_both_kinds_of_hdr_give_a_white_card_the_same_bright_grey():
    hlg = tone_map(np.full((1, 1, 3), round(0.75 * 255), np.uint8), 18, 9)
    pq = tone_map(np.full((1, 1, 3), round(0.58 * 255), np.uint8), 16, 9)
    assert hlg.ravel().tolist() == pytest.approx([200] * 3, abs=5)
    assert pq.ravel().tolist() == pytest.approx(hlg.ravel().astype(int), abs=2)


@pytest.mark.parametrize("loss", ["end", "last byte", "middle"])
@pytest.mark.parametrize("name", KINDS)
def test_missing_bytes_are_refused(tmp_path, name, loss):
    path = film(tmp_path / name, **KINDS[name])
    data = path.read_bytes()
    half = len(data) // 2
    path.write_bytes(
        {"end": data[:half], "last byte": data[:-1], "middle": data[:half] + data[half + 99 :]}[loss]
    )
    with pytest.raises(BadInput, match="damaged or incomplete"):
        read(path)


@pytest.mark.parametrize("name", ["h264.mp4", "hevc.mov"])
def test_a_hole_of_zeros_is_refused(tmp_path, name):
    path = film(tmp_path / name, **KINDS[name])
    data = bytearray(path.read_bytes())
    data[len(data) * 2 // 3 : len(data) * 2 // 3 + 100] = bytes(100)
    path.write_bytes(data)
    with pytest.raises(BadInput, match="damaged"):
        read(path)


@pytest.mark.parametrize("name", ["faststart.mp4", "h264.mkv", "mjpeg.avi"])
def test_scrambled_files_give_frames_or_a_message(tmp_path, name):
    path = film(tmp_path / name, **KINDS[name])
    whole, dice = path.read_bytes(), random.Random(1)
    for _ in range(40):
        data = bytearray(whole)
        for _ in range(4):
            data[dice.randrange(dice.choice([900, len(data)]))] = dice.randrange(256)
        path.write_bytes(data)
        try:
            assert np.all(np.diff([frame.time_s for frame in read(path)]) > 0)
        except BadInput as error:
            assert name in str(error)


def test_what_is_not_a_video_is_named(tmp_path):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.mp4").write_text("first and ten\n" * 50)
    cv2.imwrite(str(tmp_path / "field.jpg"), np.zeros((8, 8, 3), np.uint8))
    with wave.open(str(tmp_path / "whistle.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    os.mkfifo(tmp_path / "pipe")
    causes = {"gone.mp4": "no file", "empty.mp4": "is empty", "notes.mp4": "not a video", ".": "a folder"}
    causes |= {"field.jpg": "still picture", "whistle.wav": "not a video", "pipe": "a pipe"}
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            Clip(tmp_path / name)


def test_only_the_named_file_is_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    film(tmp_path / "a.ts")
    (tmp_path / "list.m3u8").write_text(
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n#EXT-X-ENDLIST\n"
    )
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile a.ts\n")
    for name in ("list.m3u8", "list.mp4", "file:a.ts", "concat:a.ts|a.ts"):
        with pytest.raises(BadInput, match=r"not a video|no file"):
            Clip(name)
    (tmp_path / "a.ts").rename("Q1: 50% é.ts")
    assert len(read("Q1: 50% é.ts")) == len(TIMES_MS)


def test_limits_are_refused_on_opening(tmp_path):
    with pytest.raises(BadInput, match=r"8200x16.*8192"):
        Clip(film(tmp_path / "wide.mp4", size=(8200, 16), times_ms=[0]))
    with pytest.raises(BadInput, match=r"5\.0 hours.*4 hours"):
        Clip(film(tmp_path / "long.mkv", times_ms=[0, 5 * 3600_000]))


def test_notes_that_a_phone_appends_are_not_damage(tmp_path):
    path = film(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes() + struct.pack(">I4s", 9999, b"SEFH") + b"trailer")
    assert len(read(path)) == len(TIMES_MS)


def test_reading_starts_no_threads(tmp_path):
    path = film(tmp_path / "a.mp4", size=(640, 480))
    before = set(os.listdir("/proc/self/task"))  # noqa: PTH208
    with Clip(path) as clip:
        for _ in clip.frames():
            assert set(os.listdir("/proc/self/task")) <= before  # noqa: PTH208


@pytest.mark.parametrize(
    ("name", "width", "height", "frames"),
    [
        ("dolbyVision-hdr.MOV", 720, 1280, 4),
        ("hlg10-color-test.mp4", 1920, 1080, 9),
        ("pixel-motion-photo-2-hevc-tracks.mp4", 768, 1024, 58),
        ("portrait_4k60.mp4", 2160, 3840, 18),
        ("sample_android_slow_motion.mp4", 1280, 720, 7),
        ("sample_sef_slow_motion.mp4", 320, 240, 63),
    ],
)
def test_real_phone_clips(shared, capsys, name, width, height, frames):
    path = shared / "phone-video" / name
    assert main(["clip", "info", str(path), "--json"]) == 0
    info = json.loads(capsys.readouterr().out)
    assert (info["width"], info["height"], info["frames"], info["times_s"][0]) == (width, height, frames, 0)
    with Clip(path) as clip:
        assert next(clip.frames()).image.shape == (height, width, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_a_large_video_gives_the_same_times_from_its_stamps(tmp_path, capsys, monkeypatch, kind):
    words = ["clip", "info", str(film(tmp_path / kind, **KINDS[kind])), "--json"]
    assert main(words) == 0
    decoded = capsys.readouterr().out
    monkeypatch.setattr("buzzref.commands.clip._MOST_CHECKED_PX", -1)
    assert main(words) == 0 and capsys.readouterr().out == decoded


def test_the_command_prints_a_summary_or_the_cause(tmp_path, capsys):
    assert main(["clip", "info", str(film(tmp_path / "a.mp4"))]) == 0
    assert "160x96, 12 frames in 0.34 s" in capsys.readouterr().out
    assert main(["clip", "info", str(tmp_path / "b.mp4"), "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "b.mp4" in err


def test_a_file_that_was_trimmed_without_encoding_opens():
    frames = read(Path(__file__).with_name("samples") / "opengop-trimmed.mp4")
    assert len(frames) == 42 and frames[0].image.shape == (360, 640, 3)


def test_pixels_that_are_not_square_are_made_so(tmp_path):
    with av.open(str(path := tmp_path / "wide.mp4"), "w") as out:
        stream = out.add_stream("libx264", rate=30)
        stream.width, stream.height, stream.codec_context.sample_aspect_ratio = 120, 90, Fraction(4, 3)
        out.mux(stream.encode(av.VideoFrame.from_ndarray(np.zeros((90, 120, 3), np.uint8), format="bgr24")))
        out.mux(stream.encode())
    assert (Clip(path).width, read(path)[0].image.shape) == (160, (90, 160, 3))


@pytest.mark.parametrize("name", ["h264.mp4", "h264.mkv", "mjpeg.avi", "h264.ts"])
def test_a_part_far_into_a_file_has_the_same_frames_and_times(name, tmp_path):
    path = film(tmp_path / name, **KINDS[name], times_ms=range(500, 60_000, 100))
    whole = [frame for frame in read(path) if 51 <= round(frame.time_s, 3) <= 52]
    part = list(Clip(path).frames(51, 52))
    assert [frame.time_s for frame in part] == [frame.time_s for frame in whole] != []
    assert np.array_equal(part[0].image, whole[0].image)


def test_slow_motion_is_known_by_its_tag(shared):
    clips = {
        name: Clip(shared / "phone-video" / f"{name}.mp4")
        for name in ("sample_sef_slow_motion", "portrait_4k60")
    }
    assert [clip.slowed for clip in clips.values()] == [8, None]
