"""The real console on the simulated rig, in one process and in simulated time, for scripts to press."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from buzzref.rigs import factories
from buzzref.simulated.coaches import Coaches
from buzzref.simulated.rig import calibration_of
from controller.loop.in_process import InProcessLoop
from controller.loop.recorder import Recorder
from controller.loop.rig import Rig, pipeline_for
from game.action import Action, Do
from game.row import PlayType, Row
from gui.console import Console
from gui.game.game_page import GamePage
from gui.model.application import Application
from gui.model.game.live_game import LiveGame
from gui.widgets.button import Button
from simulator import NORMAL_LEVEL, SimulatedRig

_PATIENCE_S = 600


class SimulatedConsole:
    """Owns the window, the loop and the table. A busy machine loses no frame of it."""

    def __init__(self) -> None:
        self._qt = QApplication.instance() or QApplication([])
        self.table = SimulatedRig()
        self.application = Application(replace(factories(), open_loop=self._open, clock=self.table.clock))
        self.application.settings.muted = True
        self.window = Console(self.application)
        self.window.timer.stop()
        self.window.show()

    @property
    def live_game(self) -> LiveGame:
        assert self.application.live_game
        return self.application.live_game

    def wait_until(self, done: Callable[[], object]) -> None:
        deadline_s, application = time.monotonic() + _PATIENCE_S, self.application
        while not done():
            if time.monotonic() > deadline_s:
                sys.exit(
                    f"The console is stuck: {application.link.state.message} {self.window.message.words}"
                )
            if self.window.busy or application.link.starting or application.saver.saving:
                time.sleep(1 / 30)
            elif application.live_game and application.link.connected:
                self._loop.turn()
            else:
                self.table.clock.advance(1 / 30)
            self.window.broadcast.settle()
            self.show()

    def show(self) -> None:
        self.window.refresh()
        QApplication.processEvents()

    def wait(self, seconds: float) -> None:
        until_s = self.table.clock() + seconds
        self.wait_until(lambda: self.table.clock() > until_s and not self.window.busy)

    def button(self, label: str) -> Button:
        """Waits until it can be pressed."""

        def found() -> list[Button]:
            buttons = self.window.findChildren(Button)
            return [one for one in buttons if one.label == label and one.isVisible() and one.steady()]

        self.wait_until(found)
        return found()[0]

    def press(self, label: str) -> None:
        self.button(label).push()

    def line_up_at(self, ball_on: int) -> None:
        """For a first down in the practice game."""
        self.wait_until(lambda: self.application.link.state.figures)
        for what, value in (("ball_on", ball_on), ("down", 1)):
            self.live_game.do(Action(Do.ENTER, Row(PlayType.SET, what, value=str(value))))
        self.live_game.do(Action(Do.ENTER, Row(PlayType.SET, "to_go", value=str(min(10, 100 - ball_on)))))
        self.live_game.coaches.line_up()

    def tap_the_runner(self) -> None:
        link = self.application.link
        self.wait_until(lambda: link.state.figures and not self.live_game.coaches.lining_up)
        self.wait(0.3)
        page = self.window.page
        assert isinstance(page, GamePage) and link.state.hint_px
        place = page.field.place_of(*link.state.hint_px).toPoint()
        QTest.mouseClick(page.field, Qt.MouseButton.LeftButton, pos=place)

    def close(self) -> None:
        self.window.close()
        self.application.close()

    def _open(self, _: object, reels: Path) -> InProcessLoop:
        table, coaches, field = self.table, Coaches(self.table), calibration_of(self.table)()
        rig = Rig(
            table.board,
            NORMAL_LEVEL,
            table.camera,
            lambda: pipeline_for(field),
            coaches.line_up,
            coaches.let_run,
        )
        self._loop = InProcessLoop(rig, table.clock, Recorder(reels))
        return self._loop
