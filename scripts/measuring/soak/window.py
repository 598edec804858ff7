"""The console's process: the real window, pressed and read over a socket, and refreshed in step."""

import random
import sys
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection

from common import logs
from controller.loop.process import LoopProcess
from scripts.measuring.soak import rig, sabotage
from scripts.measuring.soak.wiring import folder, game_clock, rig_clock, wiring


class CountedLoop(LoopProcess):
    def __init__(self, parts, reels):
        wiring().sent = 0
        super().__init__(partial(rig.make_rig, parts), reels, rig_clock)

    def send(self, command, age_s=0.0):
        super().send(command, age_s)
        wiring().sent += 1


def main(socket, board, seed):
    # The loop's process imports this module again, and must stay free of Qt.
    from PySide6.QtWidgets import QApplication

    from buzzref.rigs import factories
    from gui.app import show_console
    from gui.model.factories import Parts
    from scripts.measuring.soak.fingers import Fingers

    sabotage.break_the("console")
    app = QApplication(["buzzref"])
    Fingers(Connection(int(socket)), app)
    real = factories(Parts(folder() / "table.field", "usb", board))
    with logs.kept("console", real.home / "logs"):
        return show_console(replace(real, open_loop=CountedLoop, clock=game_clock, dice=random.Random(seed)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
