"""Keeps the motor running, to be killed and frozen: `app.py serial PORT` or `app.py gpio LOG`."""

import sys
import time
from contextlib import suppress

from buzzref.boards import open_board
from controller.board.drivers.guard_link import GuardLink
from controller.board.drivers.linked import LinkedBoard
from controller.board.interface import StartRefused

kind, where = sys.argv[1:]
guard = [sys.executable, "-m", "scripts.measuring.board.mock_guard", where]
board = open_board(f"serial:{where}") if kind == "serial" else LinkedBoard(GuardLink(guard))
while True:
    if not board.status().running:
        with suppress(StartRefused):
            board.start(0.6)
    board.renew()
    time.sleep(1 / 30)
