"""Starting up, and the commands on one game, a picture or a backup."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import cv2

from buzzref.rigs import factories
from gui.model.application import Application
from scripts.measuring.waits.inputs import saved_game, sheet
from scripts.measuring.waits.stopwatch import buzzref, command, timed
from simulator import SimulatedRig

_TO_THE_FIRST_SCREEN = """
import os
from PySide6.QtWidgets import QApplication
import buzzref
QApplication.exec = lambda _: QApplication.processEvents() or os._exit(0)
buzzref.main([])
"""


def measure() -> None:
    buzzref("--help")  # Python compiles its modules once.
    command("`buzzref --help`", "--help")
    with timed("The console's first screen"):
        subprocess.run([sys.executable, "-c", _TO_THE_FIRST_SCREEN], check=True)
    _start_the_rig()
    command("`game check`, 50 plays", "game", "check", sheet(Path("sheet.csv"), 50, 0))
    for plays in (50, 500):
        game = saved_game(Path(f"home/games/{plays}.game"), plays)
        command(f"A game's report, {plays} plays", "game", "export", game, "--output", f"{plays}.html")
    _calibrate()
    _back_up()


def _start_the_rig() -> None:
    with (
        timed("The simulated rig, in its own process, until it tracks"),
        closing(Application(factories())) as app,
    ):
        app.practice()
        while not app.link.state.figures:
            time.sleep(1 / 30)
            app.step()


def _calibrate() -> None:
    empty = SimulatedRig().camera.empty_field()
    sizes = ("--length-mm", 762, "--width-mm", 406, "--end-zone-mm", 76)
    for name, size_px in (("1080p", (1920, 1080)), ("12 million pixels", (4608, 2592))):
        cv2.imwrite("empty.jpg", cv2.resize(empty, size_px))
        command(f"`calibrate`, {name}", "calibrate", "empty.jpg", *sizes, "--output", "board.field")


def _back_up() -> None:
    for number in range(200):
        shutil.copy("home/games/50.game", f"home/games/copy {number}.game")
    Path("home/clips/50").mkdir(parents=True)
    for number in range(25):
        Path(f"home/clips/50/play {number:04}.mov").write_bytes(os.urandom(20_000_000))
    command("`backup`, 200 games and 500 MB of clips", "backup", "all.zip")
    shutil.rmtree("home")
    command("`restore` of that", "restore", "all.zip")
