"""What only Linux has must not break the rest. Neither macOS nor Windows is really run."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}  # As Windows has its code pages.
COMMANDS = {
    "--help": 0,
    "game check sheet.csv": 0,
    "league new cup.league --teams teams.csv": 0,
    "league standings cup.league": 0,
    "backup saved.zip": 0,
    "restore saved.zip": 0,
    "board status --board gpio": 2,
    "board status --board serial:nothing": 2,
    "camera pi --output empty.png": 2,
}


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_every_module_imports_and_commands_run(platform, tmp_path):
    (tmp_path / "sheet.csv").write_text("play,result,spot,roll\nkickoff,tackle,25,30\n")
    (tmp_path / "teams.csv").write_text("team\nZürich\nŁódź\n", "utf-8")
    (tmp_path / "home").mkdir()
    (tmp_path / "home/camera-usb.json").write_bytes(
        (ROOT / "tests/vision/cameras/samples/camera-1.json").read_bytes()
    )
    program = [sys.executable, Path(__file__).with_name("elsewhere.py")]
    done = subprocess.run(
        [*program, platform, json.dumps([command.split() for command in COMMANDS])],
        cwd=tmp_path,
        env={**os.environ, **NOT_UTF_8, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    report = json.loads(done.stdout.splitlines()[-1])
    assert dict(zip(COMMANDS, report["statuses"], strict=True)) == COMMANDS, done.stderr
    assert {"gui.app", "controller.board.drivers.guard", "vision.cameras.rpicam"} <= set(report["imported"])
    # Only the deceived code says this.
    assert "GPIO pins need a Raspberry Pi. Choose" in done.stderr
