import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from buzzref import main
from buzzref.doctor import computer, pi, timing
from common import logs
from tests.gui.sound_card import SoundCard


def test_it_runs_with_no_hardware_and_times_this_computer(programs, capsys):
    assert main(["doctor"]) == 0
    out = capsys.readouterr().out
    checks = {"Settings", "Permissions", "Disk", "Sound", "Log", "Board", "Camera", "Calibration", "Computer"}
    assert set(re.findall(r"^\w+ +(\w+)  ", out, re.MULTILINE)) == checks | {"Saving", "Power", "Heat"}
    assert re.search(r"follow about \d+ frames", out)


@pytest.mark.parametrize(
    ("most_fps", "flags", "verdict"),
    [(30, [], "ok"), (25, [], "warning"), (9, [], "warning"), (9, ["--camera", "pi"], "problem")],
)
def test_a_slow_computer_is_a_problem_only_with_a_camera(doctor, monkeypatch, most_fps, flags, verdict):
    monkeypatch.setattr(timing, "_most_fps", lambda *_: most_fps)
    assert doctor(*flags).verdicts("computer") == [verdict]


def test_the_pi_cameras_encoder_is_counted(doctor, monkeypatch):
    monkeypatch.setattr(timing, "_most_fps", lambda _, encoded_fps: 55 - encoded_fps)
    assert "about 55 frames" in doctor("--camera", "usb:99")["computer"]
    assert "about 25 frames a second at 1920x1080 while it encodes" in doctor("--camera", "pi")["computer"]


def test_a_check_that_fails_hides_no_other(doctor, monkeypatch, buzzref_home):
    monkeypatch.setattr(timing, "_most_fps", lambda *_: 1 / 0)
    report = doctor()
    assert (report.status, report.verdicts("computer"), report.verdicts("heat")) == (
        1,
        ["problem"],
        ["skipped"],
    )
    assert "ZeroDivisionError" in logs.files(buzzref_home / "logs")[-1].read_text()


@pytest.mark.parametrize(
    ("free_gb", "verdict"), [(0.1, "problem"), (0.5, "warning"), (6, "warning"), (18, "ok")]
)
def test_the_disk(doctor, monkeypatch, free_gb, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free_gb * 1e9))
    assert doctor("--camera", "pi").verdicts("disk") == [verdict]


def test_sound(doctor, monkeypatch, buzzref_home):
    card = SoundCard(monkeypatch)
    card.plugged_in = False
    assert doctor()["sound"].startswith("warning: There is no sound, because no speaker answers")
    card.plugged_in = True
    assert "'espeak-ng' is not installed" in doctor()["sound"]
    monkeypatch.setenv("PATH", os.defpath)
    assert doctor().verdicts("sound") == ["ok"]
    (buzzref_home / "console.json").write_text('{"format": 1, "muted": true}')
    assert "muted" in doctor()["sound"]


def test_files_and_devices_that_belong_to_another_user(doctor, monkeypatch, buzzref_home, tmp_path):
    closed, access = [buzzref_home / "games" / "one.game", tmp_path / "media0"], os.access
    closed[0].parent.mkdir(parents=True)
    for path in closed:
        path.touch()
    monkeypatch.setattr(computer, "DEVICES", tmp_path)
    assert doctor("--camera", "pi").verdicts("permissions") == ["ok"]
    monkeypatch.setattr(
        os, "access", lambda path, mode: access(path, mode) and not (mode and Path(path) in closed)
    )
    monkeypatch.setattr("grp.getgrgid", lambda _: SimpleNamespace(gr_name="video", gr_gid=44, gr_mem=[]))
    words = doctor("--camera", "pi")["permissions"]
    assert "one.game" in words and "chown" in words and "usermod -aG video" in words


def test_a_data_folder_that_cannot_be_made_is_a_finding(doctor, buzzref_home):
    buzzref_home.touch()
    assert "BUZZREF_HOME" in doctor()["permissions"]


@pytest.mark.parametrize("name", ["console.json", "speeds.json"])
def test_a_damaged_file_is_named_and_left_alone(doctor, buzzref_home, name):
    buzzref_home.mkdir()
    (buzzref_home / name).write_text('{"format": 1,')
    report = doctor()
    assert report.status == 1 and name in report["settings"]
    assert (buzzref_home / name).read_text() == '{"format": 1,'


def test_a_recent_crash_is_pointed_out(doctor, buzzref_home):
    assert doctor().verdicts("log") == ["ok"]
    (buzzref_home / "logs").mkdir(exist_ok=True)
    (faults := buzzref_home / "logs" / logs.FAULTS).write_text("Fatal Python error")
    assert doctor().verdicts("log") == ["warning"]
    os.utime(faults, (0, 0))
    assert doctor().verdicts("log") == ["ok"]
    with pytest.raises(KeyError), logs.kept("loop", buzzref_home / "logs"):
        raise KeyError
    assert doctor().verdicts("log") == ["warning"]


@pytest.mark.parametrize(
    ("answer", "alarm", "celsius", "power", "heat"),
    [
        ("throttled=0x0", 0, 52, "ok", "ok"),
        ("throttled=0x50005", 1, 52, "problem", "ok"),
        ("throttled=0x50000", 0, 52, "warning", "ok"),
        ("throttled=0xe0006", 0, 85, "ok", "problem"),
        ("throttled=0x80008", 0, 61, "ok", "problem"),
        ("throttled=0xe0000", 0, 60, "ok", "warning"),
        ("throttled=0x0", 0, 77, "ok", "warning"),
        ("VCHI initialization failed", 1, 82, "problem", "problem"),
        ("VCHI initialization failed", 0, 50, "ok", "ok"),
        (None, None, None, "skipped", "skipped"),
    ],
)
def test_a_pis_power_and_heat(doctor, programs, tmp_path, monkeypatch, answer, alarm, celsius, power, heat):
    files = {
        "firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "class/hwmon/hwmon0/name": "cpu_thermal\n",
        "class/hwmon/hwmon3/name": "rpi_volt\n",
        "class/hwmon/hwmon3/in0_lcrit_alarm": None if alarm is None else f"{alarm}\n",
        "class/thermal/thermal_zone0/temp": celsius and f"{celsius}000\n",
    }
    for name, text in files.items():
        if text:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
    if answer:
        programs("vcgencmd", f'test "$1" = get_throttled && echo {answer}')
    monkeypatch.setattr(pi, "SYSFS", tmp_path)
    report = doctor()
    assert (report.verdicts("power"), report.verdicts("heat")) == ([power], [heat])
