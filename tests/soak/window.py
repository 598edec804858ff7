"""The console's process: the real window, pressed and read over a socket, and refreshed in step."""

import random
import sys
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection

from controller import logs
from controller.loop.process import LoopProcess
from tests.soak import rig, sabotage
from tests.soak.wiring import folder, game_clock, rig_clock, wiring


class CountedLoop(LoopProcess):
    def __init__(self, parts, reels):
        wiring().sent = 0
        super().__init__(partial(rig.make_rig, parts), reels, rig_clock)

    def send(self, command):
        super().send(command)
        wiring().sent += 1


def main(socket, board, seed):
    # The loop's process imports this module again, and must stay free of Qt.
    from PySide6.QtWidgets import QApplication

    from buzzref.rigs import workshop
    from controller.console.workshop import Parts
    from gui.app import show_console
    from tests.soak.fingers import Fingers

    sabotage.break_the("console")
    app = QApplication(["buzzref"])
    Fingers(Connection(int(socket)), app)
    real = workshop(Parts(folder() / "table.field", "usb", board))
    with logs.kept("console", real.home / "logs"):
        return show_console(replace(real, open_loop=CountedLoop, clock=game_clock, dice=random.Random(seed)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
