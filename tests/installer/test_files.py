"""The unit, the launcher and the udev rule: by their systems' own checkers, and by running their commands."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
from contextlib import closing

import pytest

from buzzref.boards import open_board
from buzzref.cli import main
from controller.board.drivers import serial_link
from installer.placing import FILES, RULES, UNIT

CHECKERS = {name: shutil.which(name) for name in ("systemd-analyze", "udevadm", "desktop-file-validate")}


def section(name, title):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(FILES / name)
    return parser[title]


def complaints(checker, *words):
    assert CHECKERS[checker], f"Install the packages in scripts/packages, for {checker}."
    done = subprocess.run([CHECKERS[checker], *words], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_systemd_accepts_the_unit(pi, tmp_path, monkeypatch):
    pi.set_up()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    unit = pi.home / ".config/systemd/user" / UNIT
    sound = unit.read_text().replace("/usr/local/", f"{pi.root}/usr/local/")
    unit.write_text(sound)
    assert complaints("systemd-analyze", "--user", "verify", unit) == (0, "")
    unit.write_text(sound.replace("on-failure", "sometimes"))
    assert "sometimes" in complaints("systemd-analyze", "--user", "verify", unit)[1]


def test_udev_accepts_the_rule():
    if not CHECKERS["udevadm"] or "verify" not in complaints("udevadm", "--help")[1]:
        pytest.skip("needs the udevadm of Debian 13")
    assert complaints("udevadm", "verify", "--resolve-names=never", "--no-summary", FILES / RULES) == (0, "")


def test_the_rule_knows_the_chips_that_the_driver_looks_for():
    found = re.findall(r'idVendor}=="(\w+)"(?:, ATTRS{idProduct}=="(\w+)")?', (FILES / RULES).read_text())
    assert {int(maker, 16) for maker, product in found if not product} == serial_link._MAKERS
    assert {
        (int(maker, 16), int(product, 16)) for maker, product in found if product
    } == serial_link._ADAPTERS


def test_the_launcher_hands_over_the_display_then_starts_the_unit(pi):
    assert complaints("desktop-file-validate", FILES / "buzzref.desktop") == (0, "")
    subprocess.run(shlex.split(section("buzzref.desktop", "Desktop Entry")["Exec"]), check=True)
    *before, last = pi.take_calls()
    assert any("import-environment DISPLAY WAYLAND_DISPLAY" in call for call in before)
    assert last == f"systemctl --user start {UNIT}"


def test_the_units_command_is_one_that_buzzref_has(monkeypatch):
    monkeypatch.setattr("buzzref.commands.console.run", lambda args: 7 if args.full_screen else 0)
    assert main(section(UNIT, "Service")["ExecStart"].split()[1:]) == 7


@pytest.mark.parametrize("board", ["gpio", "gpio-pwm", "hand"])
def test_after_any_exit_only_pins_that_were_used_are_switched_off(pi, tmp_path, monkeypatch, board):
    pi.set_up()
    pi.take_calls()
    service = section(UNIT, "Service")
    variable, _, folder = service["Environment"].replace("%t", str(tmp_path)).partition("=")
    (tmp_path / service["RuntimeDirectory"]).mkdir()
    monkeypatch.setenv(variable, folder)
    monkeypatch.setattr("controller.board.drivers.guard_link.guard_command", lambda pwm: [os.devnull])
    with closing(open_board(board)):
        stop = service["ExecStopPost"].removeprefix("-").replace("$$", "$")
    subprocess.run(shlex.split(stop.replace("/usr/local/", f"{pi.root}/usr/local/")), check=True)
    assert pi.take_calls() == [f"python -P -m buzzref board off --board {board}"] * (board != "hand")
