"""The doctor, with the stand-ins for the cameras and with the real firmware on a simulated chip."""

import json
import shutil
import sys
import threading
from binascii import crc_hqx
from contextlib import contextmanager
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from buzzref import main
from buzzref.doctor import rig
from common import locks
from controller.board.drivers.linked import LinkedBoard
from scripts.measuring.board.chip import Chip
from simulator import SimulatedRig
from tests.vision.cameras import rpicam_vid
from tests.vision.cameras.webcam import Capture, Webcam
from vision.calibration import calibrate
from vision.cameras.usb import UsbCamera


@pytest.fixture(scope="module")
def scene():
    simulated = SimulatedRig()
    camera, design = simulated.camera, simulated.design
    empty = camera.empty_field()
    return calibrate(empty, camera.corners(), design.field, design.base, camera.height_mm), empty


@pytest.fixture
def show(programs, tmp_path, monkeypatch, buzzref_home):
    """Puts a picture in front of a Pi camera."""
    programs("rpicam-vid", f'exec "{sys.executable}" "{rpicam_vid.__file__}" "$@"')
    monkeypatch.setenv("RPICAM_FOLDER", str(tmp_path))
    monkeypatch.setattr("vision.cameras.tuning.FOLDER", tmp_path)
    (tmp_path / "pisp").mkdir()
    (tmp_path / "pisp/imx708.json").write_text('{"algorithms": []}')

    def put(picture):
        frame = av.VideoFrame.from_ndarray(picture, format="bgr24").reformat(format="yuvj420p")
        frame.to_ndarray().tofile(tmp_path / "field.yuv")

    return put


@pytest.mark.parametrize(("shift_px", "verdict"), [(0, "ok"), (80, "warning"), (200, "problem")])
def test_whether_the_saved_calibration_still_fits(doctor, show, scene, buzzref_home, shift_px, verdict):
    field, empty = scene
    (buzzref_home / "boards").mkdir(parents=True)
    field.save(buzzref_home / "boards" / "Bob_s.field")
    settings = {"format": 1, "board": "Bob's", "boards": {"Bob's": {"camera": "pi"}}}
    (buzzref_home / "console.json").write_text(json.dumps(settings))
    show(np.roll(empty, shift_px, axis=1))
    report = doctor()
    assert "ok: 'imx708' sends 1920x1080 at 56 frames" in report["camera"]
    assert report.verdicts("calibration") == [verdict]
    assert report.status == (verdict == "problem")


def test_a_missing_camera(doctor, show, scene, tmp_path):
    scene[0].save(tmp_path / "den.field")
    (tmp_path / "absent").touch()
    report = doctor("--camera", "pi", "--field", tmp_path / "den.field")
    assert report["camera"].startswith("problem: No Pi camera was found.")
    assert report.verdicts("calibration") == ["skipped"]


@pytest.mark.parametrize(("slowdown", "verdict"), [(1, "ok"), (1.25, "warning"), (2, "problem")])
def test_the_frame_rate_is_measured_and_not_believed(doctor, tmp_path, monkeypatch, slowdown, verdict):
    webcam = Webcam(tmp_path)
    webcam.slowdown = slowdown
    monkeypatch.setattr(cv2, "VideoCapture", lambda: Capture(webcam))
    monkeypatch.setattr(rig, "open_camera", lambda _, most_fps: UsbCamera(devices=tmp_path))
    report = doctor("--camera", "usb")
    assert report.verdicts("camera")[0] == verdict and f"at {30 / slowdown:.0f} frames" in report["camera"]
    assert "makes no calls" in report["calibration"]


@contextmanager
def going(step):
    done = threading.Event()

    def run():
        while not done.wait(0.002):
            step()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.fixture
def chip(tmp_path):
    chip = Chip(tmp_path / "port")
    yield chip
    chip.unplug()


def test_the_firmware_answers_and_the_motor_never_runs(chip, doctor, tmp_path):
    was_on = []
    with going(lambda: (chip.run(0.01), was_on.append(chip.on))):
        well = doctor("--board", f"serial:{tmp_path / 'port'}")
    chip.ground("STOP", False)
    with going(lambda: (chip.run(0.01), was_on.append(chip.on))):
        stopped = doctor("--board", f"serial:{tmp_path / 'port'}")
    assert well["board"].startswith("ok: The Arduino's firmware answers with protocol version 1")
    assert "problem: The emergency stop is down" in stopped["board"]
    assert was_on and not any(was_on)


def test_firmware_of_another_version(doctor, monkeypatch):
    class Link:
        open = close = write = lambda *_: None

        def read(self):
            return b"$2,S,1*%04X\n" % crc_hqx(b"2,S,1", 0xFFFF)

    monkeypatch.setattr(rig, "open_board", lambda _: LinkedBoard(Link()))
    words = doctor()["board"]
    assert words.startswith("problem: The Arduino speaks protocol version 2") and "buzzref flash" in words


def test_an_unplugged_board(doctor, tmp_path):
    assert "USB cable" in doctor("--board", f"serial:{tmp_path / 'none'}")["board"]


def test_no_device_is_opened_while_the_console_is(doctor, monkeypatch, buzzref_home):
    buzzref_home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "gui/samples/console-1.json", buzzref_home / "console.json")
    for opener in (
        "buzzref.doctor.rig.open_board",
        "buzzref.doctor.rig.open_camera",
        "buzzref.rigs.open_board",
    ):
        monkeypatch.setattr(opener, lambda _: pytest.fail("opened"))
    with locks.as_console(buzzref_home):
        for report in (doctor(), doctor("--board", "gpio")):
            assert report.verdicts("board") == report.verdicts("camera") == ["skipped"]
            assert "Check my rig" in report["board"]


@pytest.mark.parametrize("words", ["--camera phone", "--board toaster", "--camera usb --field none.field"])
def test_a_wrong_name_is_bad_input(words, capsys):
    assert main(["doctor", *words.split()]) == 2
    assert words.split()[-1] in capsys.readouterr().err


def test_a_board_that_failed_off_is_off_is_a_problem(doctor, buzzref_home):
    buzzref_home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[2] / "gui/samples/console-2.json", buzzref_home / "console.json")
    assert "problem: This board failed 'Off is off'" in doctor()["board"]
