import os
import shutil
import subprocess
from pathlib import Path

import pytest

from installer.boot_config import PWM, STRICT
from installer.pi import BOOT_CONFIG, Pi
from installer.record import InstallRecord, place
from tests.installer.stand_in import CONFIG, MODEL, ROOT, StandIn

AUTOSTART = ".config/autostart/buzzref.desktop"
RECORD = ".local/state/buzzref-set-up.json"


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_it_is_shown_then_done_once_then_undone(tmp_path, monkeypatch, capfd, release):
    pi = StandIn(tmp_path, monkeypatch, release)
    fresh = pi.everything()
    assert pi.set_up("--dry-run") == 0
    shown = [line for line in capfd.readouterr().out.splitlines() if line[0].isdigit()]
    assert (pi.everything(), pi.take_calls()) == (fresh, [])

    assert pi.set_up() == 0
    assert capfd.readouterr().out.splitlines()[:-1] == shown
    packages = set(pi.listed("packages"))
    assert {"avrdude", "libxcb-cursor0", "mosquitto", "espeak-ng", "python3-lgpio"} <= packages
    assert "rpicam-apps" not in packages and sum("libglib" in name for name in packages) == 1
    assert sorted(pi.listed("groups")) == ["audio", "dialout", "gpio", "ref", "video"]
    assert STRICT in pi.config.read_text() and PWM not in pi.config.read_text()
    assert (pi.home / AUTOSTART).exists()
    calls = pi.take_calls()
    assert "python -P -m buzzref.compiling" in calls
    assert not [call for call in calls if call.startswith("sudo") and str(pi.home) in call]

    finished = pi.everything()
    assert pi.set_up() == 0
    assert capfd.readouterr().out == "There is nothing to change.\n"
    assert pi.set_up("--undo", "--dry-run") == 0
    assert (pi.everything(), pi.take_calls()) == (finished, [])

    assert pi.set_up("--undo") == 0
    assert "systemctl --user stop buzzref.service" in pi.take_calls()
    assert pi.everything() == fresh
    assert (pi.set_up("--undo"), pi.take_calls()) == (0, [])


def test_an_upgrade_keeps_data_and_choices(pi):
    fresh = pi.everything()
    pi.set_up("--pwm", "--no-autostart")
    pi.take_calls()
    os.utime(pi.clone / ".venv/compiled", (0, 0))
    assert (pi.set_up(), pi.take_calls()) == (0, ["python -P -m buzzref.compiling"])
    (pi.clone / "pyproject.toml").write_text("[project]\nversion = '2'\n")
    pi.set_up()
    assert [call.split()[3] for call in pi.take_calls()] == ["install"]
    assert PWM in pi.config.read_text() and not (pi.home / AUTOSTART).exists()
    pi.set_up("--no-pwm", "--autostart")
    assert PWM not in pi.config.read_text() and (pi.home / AUTOSTART).exists()
    (pi.clone / "pyproject.toml").write_text("[project]\n")
    pi.set_up("--undo")
    assert pi.everything() == fresh


def test_the_command_follows_a_clone_that_was_moved(pi):
    pi.set_up()
    pi.clone = pi.clone.rename(pi.home / "$elsewhere")
    assert pi.set_up() == 0
    pi.take_calls()
    subprocess.run([pi.root / "usr/local/bin/buzzref", "doctor"], check=True)
    assert pi.take_calls() == ["python -P -m buzzref doctor"]


def test_an_undo_leaves_what_was_there_before_or_is_needed_now(pi):
    subprocess.run([pi.clone / "scripts/set-up"], check=True)
    pi.add("packages", "mosquitto")
    pi.config.write_text(f"{CONFIG}{STRICT}\n")
    pi.set_up()
    pi.add("depended-on", "avrdude")
    pi.set_up("--undo")
    packages = set(pi.listed("packages"))
    assert {"mosquitto", "avrdude", "old-orphan"} <= packages and not {"gcc-avr", "binutils-avr"} & packages
    assert pi.config.read_text() == f"{CONFIG}{STRICT}\n"
    assert (pi.clone / ".venv").exists()


@pytest.mark.parametrize(
    ("trouble", "cause"), [("offline", "Check the network"), ("broken", "Compiling failed")]
)
def test_after_a_failure_nothing_starts_at_boot_and_it_can_go_on(pi, capfd, trouble, cause):
    fresh = pi.everything()
    (pi.state / trouble).touch()
    assert pi.set_up() == 2
    assert cause in capfd.readouterr().err
    assert not (pi.home / AUTOSTART).exists()
    (pi.state / trouble).unlink()
    assert (pi.set_up(), pi.set_up("--undo"), pi.everything()) == (0, 0, fresh)


def test_a_full_boot_disk_leaves_config_whole(pi):
    (pi.config.parent / ".config.txt.new").symlink_to("/dev/full")
    assert pi.set_up() == 2
    assert (list(pi.config.parent.iterdir()), pi.config.read_text()) == ([pi.config], CONFIG)


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (MODEL, None, "not a Raspberry Pi"),
        ("etc/os-release", 'PRETTY_NAME="Debian 11"\nVERSION_CODENAME=bullseye', "'Debian 11'"),
        ("etc/rpi-issue", None, "not Raspberry Pi OS"),
        ("../state/architecture", "armhf", "32-bit ('armhf')"),
        ("../state/user", "root", "without sudo"),
        ("etc/lightdm/lightdm.conf", None, "no desktop"),
        (BOOT_CONFIG, None, "config.txt"),
        (BOOT_CONFIG, "dtoverlay=pwm,pin=18", "'dtoverlay=pwm,pin=18'"),
        ("usr/local/bin/buzzref", "#!/bin/sh", "in the way"),
        (f"home/ref/{RECORD}", '{"format": 2}', "newer Buzzref"),
        (f"home/ref/{RECORD}", '{"format": 1, "groups": "gpio"}', "damaged"),
        (f"home/ref/{RECORD}", "", "damaged"),
    ],
)
def test_it_refuses_before_it_changes_anything(pi, capfd, path, text, cause):
    (pi.root / path).parent.mkdir(parents=True, exist_ok=True)
    (pi.root / path).unlink() if text is None else (pi.root / path).write_text(text)
    before = pi.everything()
    assert pi.set_up("--pwm") == 2
    assert cause in capfd.readouterr().err
    assert (pi.everything(), pi.take_calls()) == (before, [])


def test_a_password_at_login_and_brltty_are_told_and_left(pi, capfd):
    (pi.root / "etc/lightdm/lightdm.conf").write_text("[Seat:*]\n#autologin-user=ref\n")
    pi.add("packages", "brltty")
    assert pi.set_up() == 0
    said = capfd.readouterr().out
    assert "raspi-config" in said and "apt remove brltty" in said
    assert "brltty" in pi.listed("packages")


def test_format_1_opens_whole_and_is_what_is_written(pi):
    sample, here = Path(__file__).parent / "samples/set-up-1.json", Pi(pi.root, pi.home, pi.clone)
    record = InstallRecord(False, True, ["avrdude"], ["gpio"], ["/home/ref/buzzref"])
    record.save(here)
    assert (place(here).read_text(), InstallRecord.load(here)) == (sample.read_text(), record)


def test_it_needs_no_library(tmp_path, monkeypatch):
    (tmp_path / "python3").write_text(f'#!/bin/sh\nexec "{shutil.which("python3")}" -S "$@"\n')
    (tmp_path / "python3").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    assert b"--dry-run" in subprocess.check_output([ROOT / "scripts/set-up-pi", "--help"], cwd=tmp_path)
