"""Clicks and keys for the window, and a reading of it."""

import time

import msgspec
from PySide6.QtCore import QSocketNotifier, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from gui.console import Console
from gui.model.game import briefing
from gui.widgets.button import Button
from gui.widgets.text import Text
from scripts.measuring.soak.screen import Screen, Shown
from scripts.measuring.soak.wiring import wiring

LEFT = Qt.MouseButton.LeftButton


class Fingers(QSocketNotifier):
    def __init__(self, line, app):
        super().__init__(line.fileno(), QSocketNotifier.Type.Read, app)
        self._line, self._app, self._console, self._told = line, app, None, None
        self.activated.connect(self._obey)

    def _obey(self):
        if self._console is None:
            self._console = next(one for one in self._app.topLevelWidgets() if isinstance(one, Console))
            self._console.timer.stop()
            self._console.showNormal()
            self._console.resize(800, 480)
        try:
            deed, *given = self._line.recv()
        except EOFError:
            self.setEnabled(False)
            self._app.exit()
            return
        answer = getattr(self, deed)(*given)
        if not wiring().sync_s:
            self._console.application.saver.wait()  # A sound disk takes none of the game's time.
        self._line.send((answer, self._newly_shown()))

    def refresh(self):
        self._console.refresh()
        return self._console.application.link.running

    def room_made(self):
        return self._console.application.clips.room.wait(1.0)

    def press(self, label):
        if (button := self._buttons().get(label)) and button.steady():
            QTest.mouseClick(button, LEFT)
        return self.refresh()

    def key(self, name):
        QTest.keyClick(self._console.focusWidget() or self._console, QKeySequence(name)[0].key())
        return self.refresh()

    def type(self, words):
        box = self._console.page.focusProxy()
        box.selectAll()
        QTest.keyClicks(box, words)

    def tap(self, x_px, y_px):
        view = self._console.page.field
        QTest.mouseClick(view, LEFT, pos=view.place_of(x_px, y_px).toPoint())
        return self.refresh()

    def photograph(self, path):
        self._console.grab().save(str(path))

    def look(self):
        console, link, live_game = (
            self._console,
            self._console.application.link,
            self._console.application.live_game,
        )
        screen = Screen(
            type(console.page).__name__,
            list(self._buttons()),
            "\n".join(one.words for one in console.findChildren(Text) if one.isVisible()),
            console.busy or link.starting or link.state.warming_up,
            not all(one.steady() for one in self._buttons().values()),
            link.running,
            time.time(),
        )
        if live_game is None:
            return screen
        strip = console.strip
        return screen._replace(
            state=live_game.open_game.state,
            set_piece=briefing.set_piece(live_game.state, live_game.open_game.rules),
            holder=live_game.open_game.switch,
            looking_again=link.state.looking_again,
            figures=len(link.state.figures),
            carrier_known=live_game.carrier is not None,
            score_and_down=(*(team.score.words for team in strip.teams), strip.down.value.words),
        )

    def _buttons(self):
        shown = (one for one in self._console.findChildren(Button) if one.isVisible() and one.isEnabled())
        return {one.label: one for one in shown if one.label}

    def _newly_shown(self):
        live_game = self._console.application.live_game
        if live_game is None or live_game.open_game.last is self._told or not live_game.open_game.saved:
            return None
        last = self._told = live_game.open_game.last
        situation = msgspec.json.encode(last.state.situation, enc_hook=lambda number: number.item())
        return Shown(live_game.path, last.number, last.label, msgspec.json.decode(situation))
