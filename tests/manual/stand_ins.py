"""Runs a `buzzref` command as typed, with a stand-in for whatever it needs beyond a computer."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp
from urllib.request import ProxyHandler, build_opener

import cv2
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from buzzref import main
from controller.board.drivers import serial_link
from controller.loop import bring_up
from gui.console import Console
from league.file import LeagueFile
from league.network.server import HostServer, Where
from scripts.measuring.board.chip import Chip
from scripts.measuring.board.tables import TrueTable
from scripts.measuring.league.boards import free_port
from simulator import RigDesign
from tests.controller.loop.test_bring_up import Person
from tests.firmware.test_flash import OPTIBOOT
from tests.vision.cameras.webcam import Capture, Webcam
from vision.cameras.usb import UsbCamera


def run(words):
    """The exit status. No stand-in lets a command reach this machine's own ports, cameras or network."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(serial_link, "arduino_ports", list)
        _webcam(patch)
        return _STAND_INS.get(words[0] if words else "console", _plain)(words, patch)


def _plain(words, _patch):
    return main(words)


def _webcam(patch):
    """It looks at the synthetic empty field."""
    webcam, empty = Webcam(Path(mkdtemp(dir=Path.cwd()))), cv2.imread("empty.jpg")
    webcam.picture = lambda _settings: empty
    patch.setattr(cv2, "VideoCapture", lambda: Capture(webcam))
    patch.setattr("buzzref.cameras.UsbCamera", partial(UsbCamera, devices=webcam.devices))


@contextmanager
def _arduino(patch, image=None):
    chip = Chip(Path("ttyACM0").absolute(), image)
    patch.setattr(serial_link, "arduino_ports", lambda: [str(chip.port)])
    try:
        yield chip
    finally:
        chip.unplug()


def _with_arduino(words, patch):
    with _arduino(patch) as chip, ThreadPoolExecutor() as pool:
        status = pool.submit(main, words)
        chip.until(status.done)
    return status.result()


def _board(words, patch):
    if words[1] != "check":
        return _with_arduino(words, patch)
    with _arduino(patch) as chip, closing(chip.driver()) as driver:
        person, real = Person(chip), bring_up.BringUp
        patch.setattr("buzzref.boards.open_board", lambda _spec: driver)
        patch.setattr(
            bring_up, "BringUp", lambda board, *_: real(board, person.say, person.confirm, person.sleep)
        )
        return main(words)


def _flash(words, patch):
    with _arduino(patch, OPTIBOOT) as chip, ThreadPoolExecutor() as pool:
        chip.simavr.chip_reset()
        chip.run(0.5)
        status, idle = pool.submit(main, words), 0
        while not status.done():
            idle = 0 if chip.pull() else idle + 1
            if idle < 10 or chip.simavr.chip_pc() < 0x7000:  # The bootloader waits for a busy machine.
                chip.run(0.005)
            time.sleep(0.0005 if idle < 10 else 0.005)
    return status.result()


def _speed(words, patch):
    """The simulated board, without the cost of filming it."""
    table = TrueTable(RigDesign())
    table.field = type("Field", (), {"size": table.design.field})
    patch.setattr("buzzref.commands.speed.simulated.simulated_table", lambda _rig: table)
    return main(words)


def _about_the_clip(words, _patch):
    """A seed may stage another play on another processor, so the carrier is the one who was filmed."""
    if "play.mp4" not in words:
        return main(words)
    play = json.loads(Path("rig.json").read_text())["plays"][0]
    x, y = play["carrier_px"]
    own = {"--carrier": f"{x},{y}", "--offense": play["offense"], "--toward": play["toward"]}
    return main([own.get(flag, word) for flag, word in pairwise(["", *words])])


def _doctor(words, patch):
    """On a computer that keeps up, however busy this one is."""
    patch.setattr("buzzref.doctor.timing._most_fps", lambda *_: 100)
    return main(words)


def _console(words, patch):
    """Closes the window once it has opened."""
    patch.setattr("gui.app.in_background", lambda _job: None)
    app, opened = QApplication.instance() or QApplication([]), []

    def close():
        opened.extend(one for one in app.topLevelWidgets() if isinstance(one, Console) and one.isVisible())
        app.exit(0)

    timer = QTimer(singleShot=True, timeout=close)
    timer.start(0)
    status = main(words)
    timer.stop()
    assert opened or status
    return status


def _host(words, _patch):
    """On loopback and free ports, until its first page has been served."""
    port = free_port()
    words = [*words, "--port", str(port), "--broker-port", str(free_port())]
    if "--share" in words:
        words.insert(words.index("--share") + 1, "127.0.0.1")
    with subprocess.Popen([sys.executable, "-m", "buzzref", *words], stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout.readline().startswith(b"Hosting")
            assert build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/", timeout=60).status == 200
        finally:
            host.terminate()
            host.communicate()
    return host.returncode


def _join(words, _patch):
    """A host of the page's league gives the code that the page can only make up."""
    if "--leave" in words:
        return main(words)
    Path("host").mkdir()
    with (
        LeagueFile(Path("club.league")) as file,
        HostServer(file, Path("host").absolute(), Where(port=free_port())) as host_server,
    ):
        return main(["join", str(host_server.code(1))])


_STAND_INS = {
    "board": _board,
    "console": _console,
    "doctor": _doctor,
    "flash": _flash,
    "host": _host,
    "join": _join,
    "report": _about_the_clip,
    "review": _about_the_clip,
    "speed": _speed,
}
