"""Every key of the application passes here first, so that Esc stops the board whatever has the focus."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from controller.board.switch import Button as Pedals
from controller.loop.messages import Click, Pedal
from gui.widgets.button import Button

if TYPE_CHECKING:
    from gui.console import Console

DOUBLE_PRESS_S = 0.35
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class Keys(QObject):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._console = console
        self.catcher: Callable[[str], object] | None = None
        """Gets the next key, to bind a pedal."""
        self._held: dict[str, Pedals] = {}
        self._last = ("", -inf)
        self._app = QApplication.instance()
        if self._app:
            self._app.installEventFilter(self)

    def close(self) -> None:
        if self._app:
            self._app.removeEventFilter(self)

    def let_go(self) -> None:
        while self._held:
            self._release(next(iter(self._held)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowDeactivate and watched is self._console:
            self.let_go()  # The release would go to another window.
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget):
            return False
        name = QKeySequence(event.key()).toString().replace("Enter", "Return")
        if kind == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._release(name)
        return kind == QEvent.Type.KeyPress and self._press(name, event, isinstance(watched, QLineEdit))

    def _press(self, name: str, event: QKeyEvent, typing: bool) -> bool:
        console = self._console
        if name == "Esc":
            self.catcher = None
            console.stop()
            return True
        if self.catcher:
            catcher, self.catcher = self.catcher, None
            return console.attempt(lambda: catcher(name)) or True
        command = name == "Return" or (name[:1] == "F" and name[1:].isdigit())
        if event.modifiers() & _COMMANDS or (typing and not command):
            return False
        if name == "F11":
            console.toggle_full_screen()
            return True
        if console.page.takes_pedals and (switch := console.venue.settings.switch_keys.get(name)):
            if not event.isAutoRepeat():
                console.attempt(lambda: self._switch(name, switch))
            return True
        button = next(
            (
                one
                for one in console.findChildren(Button)
                if one.key == name and one.isVisible() and one.label
            ),
            None,
        )
        if button is None:
            return console.page.key(name)
        if button.repeats or not (event.isAutoRepeat() or self._doubled(name)):
            button.click()
        return True

    def _doubled(self, name: str) -> bool:
        now_s = self._console.venue.workshop.clock()
        if name == self._last[0] and now_s - self._last[1] < DOUBLE_PRESS_S:
            return True
        self._last = (name, now_s)
        return False

    def _switch(self, name: str, switch: str) -> None:
        link, sitting = self._console.venue.link, self._console.venue.sitting
        clicker, running = switch == "clicker", sitting is not None and sitting.running
        if clicker and self._doubled(name):
            return
        if not clicker:
            self._held[name] = Pedals(switch)
        if link.connected and not (sitting and sitting.line_up_due):
            link.send(Click(Pedals.SHARED) if clicker else Pedal(Pedals(switch), down=True))
        elif sitting:
            sitting.stop() if running else sitting.start()

    def _release(self, name: str) -> None:
        venue = self._console.venue
        if pedal := self._held.pop(name, None):
            if venue.link.connected:
                venue.link.send(Pedal(pedal, down=False))
            else:
                self._console.attempt(venue.stop)
