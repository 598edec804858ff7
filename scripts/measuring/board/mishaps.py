"""Things that go wrong while the motor runs. Each returns the seconds until it was off."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from controller.board.drivers.guard_link import GuardLink
from controller.board.drivers.linked import LinkedBoard
from controller.board.interface import StartRefused
from scripts.measuring.board.chip import Chip


@contextmanager
def application(*words):
    command = [sys.executable, "-m", "scripts.measuring.board.app", *map(str, words)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], start_new_session=True) as app:
        try:
            yield app
        finally:
            app.kill()


def wait_for(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.005)
    raise AssertionError("It never happened.")


def relay(log):
    """The last write to the pin: when, by which process, and whether it was high."""
    lines = log.read_text().splitlines() if log.exists() else []
    at, pid, high = lines[-1].split() if lines else (0, 0, "0")
    return float(at), int(pid), high == "1"


def signal_the_serial_app(folder, number):
    chip = Chip(folder / "port")
    with application("serial", chip.port) as app:
        chip.until(lambda: chip.on and chip.now - chip.heard[0][0] > 0.15)
        os.killpg(app.pid, number)
        os.waitid(os.P_PID, app.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
        signalled = chip.now
        chip.run(0.6)
    chip.unplug()
    assert not chip.on
    return chip.runs[-1][1] - signalled


def pull_the_cable(chip, board):
    board.start(0.6)
    chip.hold(board, 0.1)
    board.renew()
    chip.run(0.001)
    assert chip.on
    chip.unplug()
    pulled = chip.now
    chip.hold(board, 0.4)
    assert not chip.on
    return chip.runs[-1][1] - pulled


def signal_the_gpio_app(folder, number):
    log = folder / "pin"
    with application("gpio", log) as app:
        wait_for(lambda: relay(log)[2])
        signalled = time.monotonic()
        os.killpg(app.pid, number)
        os.waitid(os.P_PID, app.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
        wait_for(lambda: not relay(log)[2])
        return relay(log)[0] - signalled


def signal_the_guard(folder, number):
    log = folder / "pin"
    with closing(
        LinkedBoard(GuardLink([sys.executable, "-m", "scripts.measuring.board.mock_guard", str(log)]))
    ) as board:

        def started():
            if not board.status().running:
                with suppress(StartRefused):
                    board.start(0.6)
            board.renew()
            return relay(log)[2]

        wait_for(started)
        signalled = time.monotonic()
        os.kill(relay(log)[1], number)
        wait_for(lambda: board.renew() or not relay(log)[2])
        off = relay(log)[0]
        wait_for(lambda: not (status := board.status()).running and not status.blockers)
        assert not relay(log)[2]
    return off - signalled


SIGNALS = {"killed": signal.SIGKILL, "frozen": signal.SIGSTOP, "ended": signal.SIGTERM}
