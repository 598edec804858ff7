"""Cameras are listed and found by name. macOS and Windows are stand-ins, after cv2-enumerate-cameras 1.4."""

import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from buzzref import main
from buzzref.cameras import open_camera, remember
from tests.vision.cameras.sysfs import Sysfs
from tests.vision.cameras.test_usb import KNOWN
from tests.vision.cameras.webcam import Capture, Webcam
from vision.cameras.listing import attached
from vision.cameras.usb import UsbCamera
from vision.frames import CameraLost

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Video4Linux")


@pytest.fixture
def sysfs(tmp_path, monkeypatch):
    return Sysfs(tmp_path, monkeypatch)


def test_linux_lists_each_camera_once_and_none_of_a_pis_own_nodes(sysfs):
    sysfs.add(0, "Integrated Camera: Integrated C")
    sysfs.add(2, "HD Pro Webcam C920")
    sysfs.add(10, "HD Pro Webcam C920")
    sysfs.add(4, "DroidCam", bus=None)
    sysfs.add(6, "4321")
    sysfs.add(20, "pispbe-input", bus="platform")
    assert [(camera.name, camera.number) for camera in attached()] == [
        ("Integrated Camera", 0),
        ("HD Pro Webcam C920", 2),
        ("DroidCam", 4),
        ("Camera 4321", 6),
        ("HD Pro Webcam C920 (2)", 10),
    ]


def test_a_named_camera_is_found_again_under_another_number(sysfs, tmp_path, monkeypatch):
    webcam = Webcam(tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", lambda: Capture(webcam))
    sysfs.add(2, "Acme Webcam")
    camera = UsbCamera("acme webcam", KNOWN, webcam.devices)
    camera.read()
    webcam.unplug()
    sysfs.clear()
    sysfs.add(2, "Another")
    for cause in (
        "sends no pictures",
        "no camera called 'acme webcam'. Plug it in. This computer has 'Another'",
    ):
        with pytest.raises(CameraLost, match=cause):
            camera.read()
    webcam.plug(4)
    sysfs.add(4, "Acme Webcam")
    assert camera.read() and camera.name == "Acme Webcam"


@pytest.mark.parametrize(
    ("platform", "lists", "opened"),
    [
        ("darwin", {cv2.CAP_AVFOUNDATION: ["Built-in", "Pat's phone", "C920"]}, [(2, 1200), (1, 1200)]),
        (
            "win32",
            {cv2.CAP_MSMF: ["Built-in", "C920"], cv2.CAP_DSHOW: ["C920", "Built-in", "Pat's phone"]},
            [(1, cv2.CAP_MSMF), (2, cv2.CAP_DSHOW)],
        ),
    ],
)
def test_a_laptops_webcam_and_a_phone_are_opened_by_name(platform, lists, opened, monkeypatch):
    def enumerate_cameras(backend):
        return [SimpleNamespace(index=index, name=name) for index, name in enumerate(lists[backend])]

    asked = []
    capture = SimpleNamespace(
        open=lambda *how: asked.append(how),
        isOpened=lambda: True,
        set=lambda *_: True,
        get=lambda _: 30.0,
        read=lambda: (True, np.zeros((9, 16, 3), np.uint8)),
    )
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras)
    )
    monkeypatch.setattr(cv2, "VideoCapture", lambda: capture)
    for module in ("listing", "usb"):
        monkeypatch.setattr(f"vision.cameras.{module}.sys", SimpleNamespace(platform=platform))
    assert sorted(camera.name for camera in attached()) == ["Built-in", "C920", "Pat's phone"]
    for name in ("C920", "Pat's phone"):
        open_camera(f"usb:{name}").read()
    assert asked == opened


def test_any_name_keeps_its_settings_inside_the_data_folder(buzzref_home):
    remember("usb:../Pat's phone: 1/2", KNOWN)
    assert open_camera("usb:../Pat's Phone: 1/2").settings == KNOWN
    assert [path.parent for path in buzzref_home.parent.rglob("*.json")] == [buzzref_home]


def test_settings_made_under_one_name_serve_the_same_camera_under_another(sysfs):
    sysfs.add(0, "C920")
    remember("usb", KNOWN, mains_hz=50)
    assert (open_camera("usb:C920").settings, open_camera("usb:C920").mains_hz) == (KNOWN, 50)
    sysfs.add(2, "Another")
    assert open_camera("usb:Another").settings is None


@pytest.mark.parametrize("wrong", ["webcam", "usb:C930"])
def test_a_wrong_name_lists_the_right_ones(wrong, sysfs, tmp_path, capsys):
    sysfs.add(0, "C920")
    assert main(["camera", wrong, "--output", str(tmp_path / "empty.png")]) == 2
    assert "C920" in capsys.readouterr().err
