import json
import math
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzref import main
from buzzref.cameras import open_camera, remember
from common.errors import BadInput
from tests.vision.cameras import rpicam_vid
from vision.cameras.locked import CameraSettings
from vision.cameras.pi import PiCamera
from vision.cameras.rpicam_output import MetadataSplitter, best_mode
from vision.frames import CameraLost

MODULE_2 = """0 : imx219 [3280x2464 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/imx219@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
                             1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]
                             3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    program = tmp_path / "rpicam-vid"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{rpicam_vid.__file__}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("RPICAM_FOLDER", str(tmp_path))
    monkeypatch.setattr("vision.cameras.tuning.FOLDER", tmp_path)
    (tmp_path / "pisp").mkdir()
    (tmp_path / "pisp/imx708.json").write_text(json.dumps(tuning(1, tdn={"deviation": 0.8})))
    return tmp_path


def tuning(ce_enable, **more):
    denoise = {"normal": {"sdn": {"deviation": 1.6}, **more}, "night": more}
    contrast = {"ce_enable": ce_enable, "gamma_curve": [0, 0, 65535, 65535]}
    return {"version": 2.0, "algorithms": [{"rpi.denoise": denoise}, {"rpi.contrast": contrast}]}


def runs(pi):
    return [line.split(maxsplit=1) for line in (pi / "runs").read_text().splitlines()]


def test_it_meters_then_runs_locked_on_the_whole_sensor(pi):
    with closing(PiCamera(patience_s=20)) as camera:
        times_s = [camera.grab().time_s for _ in range(200)]
    assert np.diff(times_s) == pytest.approx(1 / 56, abs=1e-6)
    assert camera.found.exposure_ms == pytest.approx(8.3, abs=0.02)
    assert camera.found.exposure_ms * camera.found.gain == pytest.approx(16 * 2, rel=0.01)
    assert (camera.found.focus, camera.found.white_balance, camera.warnings) == (1.1, (1.9, 2.1), [])
    for pid, options in runs(pi):
        assert "--width 1920 --height 1080 --mode 2304:1296:10:P --framerate 56" in options
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


@pytest.mark.parametrize(("listing", "shape"), [(rpicam_vid.LISTING, (1080, 1920)), (MODULE_2, (1232, 1640))])
def test_raw_frames_have_the_calibrated_size_and_true_colours_tracked_or_kept(pi, listing, shape):
    (pi / "listing").write_text(listing)
    with closing(PiCamera(CameraSettings(4.5, 2.0))) as camera:
        shot = camera.grab()
    for frame in shot.unpack(), shot.pack().unpack():
        assert frame.image.shape == (*shape, 3)
        assert np.abs(frame.image[::8, ::8] - np.array(rpicam_vid.BLUE_GREEN_RED)).max() <= 3


def test_a_loose_cable_is_a_loss_and_it_returns_without_metering_again(pi):
    with closing(PiCamera(patience_s=1)) as camera:
        before = camera.read()
        (pi / "loose").touch()
        with pytest.raises(CameraLost, match=r"Device timeout.*ribbon cable"):
            while True:
                before = camera.read()
        (pi / "loose").unlink()
        assert camera.read().time_s > before.time_s
    assert ["--shutter 8300" in options for _, options in runs(pi)] == [False, True, True]


@pytest.mark.parametrize("stored", [None, CameraSettings(4.5, 1.0)])
def test_the_sensors_least_gain_is_no_failure_to_lock(pi, stored):
    (pi / "bright").touch()
    with closing(PiCamera(stored)) as camera:
        camera.read()
    assert camera.warnings == []
    assert stored or camera.found.exposure_ms == pytest.approx(4, rel=0.01)


def test_temporal_denoise_and_adaptive_contrast_are_switched_off_or_owned_up_to(pi):
    with closing(PiCamera()) as camera:
        camera.read()
        assert json.loads((pi / "tuned").read_text()) == tuning(0)
        camera.close()
        (pi / "pisp/imx708.json").unlink()
        camera.read()
    assert "--denoise off" in runs(pi)[-1][1] and "adaptive contrast" in camera.warnings[0]


def test_a_lower_frame_rate_is_asked_of_the_sensor_in_the_same_mode(pi):
    with closing(open_camera("pi", most_fps=30)) as camera:
        camera.read()
    assert "--mode 2304:1296:10:P --framerate 30 " in runs(pi)[-1][1]


def test_a_fixed_lens_is_not_sent_a_position(pi):
    (pi / "fixed-focus").touch()
    with closing(PiCamera()) as camera:
        camera.read()
    assert "--lens-position" not in runs(pi)[-1][1]
    assert camera.warnings == []


@pytest.mark.parametrize(
    ("trouble", "cause"), [("absent", "No Pi camera"), ("busy", "failed to acquire"), ("", "not installed")]
)
def test_the_command_names_the_trouble_and_writes_nothing(pi, capsys, trouble, cause):
    (pi / trouble).touch() if trouble else (pi / "rpicam-vid").unlink()
    assert main(["camera", "pi", "--output", str(pi / "empty.png")]) == 2
    assert cause in capsys.readouterr().err
    assert not list(pi.glob("*empty.png"))


def test_the_command_saves_the_field_and_play_uses_its_settings(pi, capsys, buzzref_home):
    assert main(["camera", "pi", "--output", str(pi / "empty.png"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["name"], report["width"], report["fps"], report["warnings"]) == ("imx708", 1920, 56, [])
    assert cv2.imread(str(pi / "empty.png")).shape == (1080, 1920, 3)
    with closing(open_camera("pi")) as camera:
        camera.read()
    assert (len(runs(pi)), camera.found.gain) == (3, report["gain"])
    (buzzref_home / "camera-pi.json").write_text('{"exposure_ms": "long"}')
    with pytest.raises(BadInput, match="buzzref camera"):
        open_camera("pi")
    assert main(["camera", "pi", "--output", str(pi / "empty.jpg")]) == 0
    assert "56.0 frames a second" in capsys.readouterr().out


def test_50_hz_mains_lengthens_the_exposure_and_outlasts_the_windows_metering(pi):
    assert main(["camera", "pi", "--output", str(pi / "empty.png"), "--mains-hz", "50"]) == 0
    with closing(open_camera("pi", meter_again=True)) as camera:
        camera.read()
    remember("pi", camera.settings)
    assert ["--shutter 10000" in options for _, options in runs(pi)] == [False, True, False, True]
    assert open_camera("pi").mains_hz == 50


@pytest.mark.parametrize(("spec", "output"), [("usb:", "a.png"), ("usb:-1", "a.png"), ("pi", "a.gif")])
def test_bad_names_are_quoted(pi, capsys, spec, output):
    assert main(["camera", spec, "--output", str(Path(pi, output))]) == 2
    assert (spec if spec != "pi" else output) in capsys.readouterr().err


def test_the_mode_is_the_first_cameras_widest_quick_one():
    assert best_mode(MODULE_2 + rpicam_vid.LISTING.replace("0 : imx", "1 : imx")).picture == (1640, 1232)
    # Older releases gave every mode the whole sensor's crop.
    assert best_mode(rpicam_vid.LISTING.replace("(768, 432)/3072x1728", "(0, 0)/4608x2592")).width == 2304


def fed(splitter, data, cuts):
    edges = [0, *sorted(cut % (len(data) + 1) for cut in cuts), len(data)]
    return [item for at in range(len(edges) - 1) for item in splitter.feed(data[edges[at] : edges[at + 1]])]


@given(st.lists(st.integers(0, 99_999)))
def test_metadata_survives_any_split(cuts):
    text = b"Lux=4\nColourGains=[ 1.5, 2.25 ]\n\nSensorTimestamp=12\n\nSensorT"
    assert fed(MetadataSplitter(), text, cuts) == [{"ColourGains": (1.5, 2.25)}, {"SensorTimestamp": (12,)}]


@given(
    st.lists(st.sampled_from([b"\xff", b"\xd8", b"\xd9", b"\xda", b"\0", b"\n", b"=", b"ExposureTime", b"7"]))
)
def test_noise_gives_only_well_formed_items(pieces):
    noise = b"".join(pieces)
    assert all(all(block.values()) for block in MetadataSplitter().feed(noise))
    assert best_mode(noise.decode(errors="replace")) is None


odd_numbers = st.sampled_from(["0", "1", "-3", "2.5", "2304", "99999", "9" * 400, "nan", "", "٣"])


@given(st.data())
def test_a_listing_with_odd_numbers_gives_a_usable_mode_or_none(data):
    def sometimes(found):
        return data.draw(st.just(found[0]) | odd_numbers)

    if mode := best_mode(re.sub(r"(?<=[ x/])[\d.]+(?=x| \[| fps)", sometimes, rpicam_vid.LISTING)):
        assert min(mode.picture) > 0 and int(mode.fps) >= 1


@given(st.sampled_from(["SensorTimestamp", "ExposureTime", "ColourGains"]), st.lists(odd_numbers, max_size=3))
def test_metadata_holds_only_numbers_that_a_camera_could_mean(name, values):
    (block,) = MetadataSplitter().feed(f"{name}=[ {', '.join(values)} ]\n\n".encode())
    assert all(math.isfinite(value) and 0 <= value < 1e19 for value in block.get(name, ()))
    assert len(block.get("ColourGains", "rb")) == 2
