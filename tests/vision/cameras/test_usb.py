import sys

import cv2
import pytest

from tests.vision.cameras.webcam import AUTOMATICS, MJPG, SHARP_AT, Capture, Webcam
from vision.cameras.locked import CameraSettings
from vision.cameras.metering import lines_level
from vision.cameras.still import take_still
from vision.cameras.usb import UsbCamera
from vision.frames import CameraLost

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Video4Linux")
KNOWN = CameraSettings(8.3, 8, SHARP_AT, (4500,))


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    webcam = Webcam(tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", lambda: Capture(webcam))
    return webcam


def camera_on(webcam, settings=KNOWN, number=None):
    return UsbCamera(number, settings, webcam.devices)


@pytest.mark.parametrize(("light", "longest_ms"), [(8, 1.4), (1, 8.3), (0.2, 8.3), (0.07, 16.6)])
def test_it_meters_focuses_and_locks(webcam, light, longest_ms):
    webcam.light = light
    camera = camera_on(webcam, None)
    assert 160 < lines_level(camera.read().image) < 235
    assert camera.found.exposure_ms <= longest_ms
    assert camera.found.focus == pytest.approx(SHARP_AT, abs=5)
    assert all(webcam.values[automatic] == manual for automatic, manual in AUTOMATICS.values())
    assert (camera.name, camera.warnings) == ("Acme Webcam", [])


def test_on_50_hz_mains_the_exposure_is_one_of_its_flickers(webcam):
    webcam.light = 0.2
    camera = UsbCamera(devices=webcam.devices, mains_hz=50)
    camera.read()
    assert camera.found.exposure_ms == 10


def test_a_lens_whose_range_starts_above_zero_is_swept(webcam):
    webcam.controls[cv2.CAP_PROP_FOCUS] = (5, 255, 10, 5)
    camera = camera_on(webcam, None)
    camera.read()
    assert camera.found.focus == SHARP_AT


def test_frames_carry_the_drivers_time_and_the_cameras_own_jpeg(webcam):
    frame = camera_on(webcam).read()
    assert frame.time_s == pytest.approx(webcam.time_s)
    assert frame.jpeg.startswith(b"\xff\xd8")


def test_a_camera_without_mjpeg_still_gives_pictures(webcam):
    del webcam.formats[MJPG]
    frame = camera_on(webcam).read()
    assert (frame.image.shape, frame.jpeg) == ((108, 192, 3), None)


@pytest.mark.parametrize("number", [None, 2])
def test_it_comes_back_under_another_number_with_the_same_settings(webcam, number):
    camera = camera_on(webcam, None, number)
    before, values = camera.read(), dict(webcam.values)
    webcam.unplug()
    for cause in ("sends no pictures", "Plug it in"):
        with pytest.raises(CameraLost, match=cause):
            camera.read()
    webcam.plug(4)
    webcam.light, webcam.time_s = 3, 0.0
    assert before.time_s < camera.read().time_s < camera.read().time_s
    assert webcam.values == values


def test_what_will_not_lock_is_reported(webcam):
    for control in (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS):
        del webcam.controls[control]
    camera = camera_on(webcam, CameraSettings(8.3, 8, None, (4500,)))
    camera.read()
    assert len(camera.warnings) == 1
    assert "exposure" in camera.warnings[0]


def test_a_camera_with_no_controls_works_with_warnings(webcam):
    webcam.controls.clear()
    camera = camera_on(webcam, None)
    camera.read()
    assert (camera.found, len(camera.warnings)) == (CameraSettings(), 2)


def test_a_few_broken_frames_are_skipped_and_many_are_a_loss(webcam):
    camera = camera_on(webcam)
    before = camera.read()
    webcam.broken = 3
    assert camera.read().time_s - before.time_s == pytest.approx(4 / 30)
    webcam.broken = 100
    with pytest.raises(CameraLost, match="broken pictures"):
        camera.read()


def test_a_busy_or_missing_camera_is_named(webcam):
    webcam.busy = True
    with pytest.raises(CameraLost, match=r"Acme Webcam.*other programs"):
        camera_on(webcam).read()
    with pytest.raises(CameraLost, match="no USB camera number 7"):
        camera_on(webcam, number=7).read()


def test_a_still_is_cleaner_than_a_frame_and_gives_the_real_rate(webcam):
    camera = camera_on(webcam)
    still = take_still(camera)
    assert (still.fps, still.warnings) == (pytest.approx(30), ())
    assert still.image[:, 12, 1].std() < camera.read().image[:, 12, 1].std() / 2
    webcam.slowdown, webcam.light = 2, 0.2
    slow, dark = take_still(camera).warnings
    assert "15 frames a second of the 30" in slow
    assert "dark" in dark
