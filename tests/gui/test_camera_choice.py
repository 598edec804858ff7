"""Set-up lists the cameras by name, and shows the picture of the one that is pressed."""

import numpy as np
import pytest

from gui.model.set_up.camera_choices import camera_choices
from tests.gui.test_set_up import StillCamera
from tests.vision.cameras.sysfs import Sysfs


@pytest.fixture
def sysfs(tmp_path, monkeypatch):
    return Sysfs(tmp_path, monkeypatch)


def test_a_camera_is_chosen_by_its_name_and_picture_also_one_that_comes_late(sysfs, open_room):
    sysfs.add(0, "Integrated Camera: Integrated C")
    room = open_room(open_camera=lambda name: StillCamera(np.full((90, 160, 3), len(name), np.uint8)))
    room.press("Set up my rig", "Arduino", "Next", "Skip", "Integrated Camera")
    room.until(lambda: room.page.view.picture is not None)
    for number in range(2, 14, 2):
        sysfs.add(number, "Microsoft® LifeCam HD-3000")
    sysfs.add(20, "Pat's phone", bus=None)
    room.wait(2.1)
    room.until(lambda: "More cameras" in room.buttons())
    room.inspect()
    room.press("More cameras", "Pat's phone")
    room.until(lambda: np.all(room.page.view.picture == len("usb:Pat's phone")))
    assert [profile.camera for profile in room.application.settings.boards.values()] == ["usb:Pat's phone"]
    assert room.buttons()["Pat's phone"].chosen


@pytest.mark.parametrize(
    ("stored", "label"),
    [("usb", "USB camera"), ("usb:2", "USB camera 2"), ("usb:C920", "C920"), ("pi", "Pi camera")],
)
def test_the_stored_camera_is_offered_also_when_it_is_not_there(sysfs, stored, label):
    sysfs.add(0, "Integrated Camera")
    assert camera_choices(stored)[stored] == label
