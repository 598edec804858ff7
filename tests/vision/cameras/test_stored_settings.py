import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from buzzref import cameras
from common.errors import BadInput
from vision.cameras.locked import CameraSettings

SAMPLE = Path(__file__).parent / "samples" / "camera-1.json"


def store(home, text):
    home.mkdir(exist_ok=True)
    (home / "camera-pi.json").write_text(text)


@pytest.fixture(autouse=True)
def in_baltimore(monkeypatch):
    monkeypatch.setattr(cameras, "time", SimpleNamespace(timezone=5 * 3600, tzname=("EST", "EDT")))


@pytest.mark.parametrize(
    ("zone", "hours_west", "hertz"), [("PST", 8, 60), ("GMT", 0, 50), ("CET", -1, 50), ("UTC", 0, 60)]
)
def test_a_new_camera_takes_the_mains_of_the_time_zone(zone, hours_west, hertz, buzzref_home, monkeypatch):
    monkeypatch.setattr(cameras, "time", SimpleNamespace(timezone=hours_west * 3600, tzname=(zone, zone)))
    assert cameras.open_camera("pi").mains_hz == hertz
    store(buzzref_home, SAMPLE.read_text())
    assert cameras.open_camera("pi").mains_hz == 60


def test_format_1_opens_whole_and_is_what_is_written(buzzref_home):
    store(buzzref_home, SAMPLE.read_text())
    settings = cameras._remembered("pi")
    assert settings == CameraSettings(8.0, 2.5, 1.0, (1.8, 1.6))
    cameras.remember("usb:2", settings)
    assert json.loads((buzzref_home / "camera-usb-2.json").read_text()) == json.loads(SAMPLE.read_text())


def test_a_newer_format_asks_for_an_upgrade(buzzref_home):
    store(buzzref_home, '{"format": 2}')
    with pytest.raises(BadInput, match="newer Buzzref"):
        cameras.open_camera("pi")
