"""Every key of the application passes here first, so that Esc stops the board whatever has the focus."""

from math import inf

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from controller.board.switch import SwitchButton
from controller.loop.messages import Click, Pedal
from gui.model.game import plain
from gui.model.settings import Switch
from gui.widgets.button import Button
from gui.widgets.page import Navigator

DOUBLE_PRESS_S = 0.35
BOUNCE_S = 0.15
"""While the board runs, any slower second press may be meant to stop it."""
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class KeyRouter(QObject):
    """Sends each key to a pedal, a button or the page, and knows which pedals are held."""

    def __init__(self, window: QWidget, navigator: Navigator) -> None:
        super().__init__(window)
        self._window, self._navigator = window, navigator
        self._held: dict[str, SwitchButton] = {}
        self._down: set[str] = set()
        self._just_released = ""
        """Qt offers a release to each parent widget in turn."""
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
        if kind == QEvent.Type.WindowDeactivate and isinstance(watched, QWidget) and watched.isWindow():
            self.let_go()  # The release would go to another window.
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget):
            return False
        name = QKeySequence(event.key()).toString().replace("Enter", "Return")
        if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._down.add(name)
            self._just_released = ""
        elif kind == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._key_up(name)
        return kind == QEvent.Type.KeyPress and self._press(name, event, isinstance(watched, QLineEdit))

    def _press(self, name: str, event: QKeyEvent, typing: bool) -> bool:
        navigator = self._navigator
        if name == "Esc":
            navigator.key_catcher = None
            navigator.stop()
            return True
        if navigator.key_catcher:
            catcher, navigator.key_catcher = navigator.key_catcher, None
            return navigator.attempt(lambda: catcher(name)) or True
        switch = navigator.application.settings.switch_keys.get(name)
        if switch and navigator.application.link.running:  # It stops the board on any page.
            return self._switched(name, switch, event)
        command = name == "Return" or (name[:1] == "F" and name[1:].isdigit())
        if event.modifiers() & _COMMANDS or (typing and not command):
            return False
        if name == "F11":
            navigator.toggle_full_screen()
            return True
        if switch and navigator.pages[-1].takes_pedals:
            return self._switched(name, switch, event)
        button = next(
            (
                one
                for one in self._window.findChildren(Button)
                if one.key == name and one.isVisible() and one.label
            ),
            None,
        )
        if button is None:
            return navigator.pages[-1].key(name)
        if button.repeats or not (event.isAutoRepeat() or self._doubled(name)):
            button.click()
        return True

    def _switched(self, name: str, switch: Switch, event: QKeyEvent) -> bool:
        if not event.isAutoRepeat():
            self._navigator.attempt(lambda: self._switch(name, switch))
        return True

    def _doubled(self, name: str) -> bool:
        application = self._navigator.application
        now_s, within_s = (
            application.factories.clock(),
            BOUNCE_S if application.link.running else DOUBLE_PRESS_S,
        )
        if name == self._last[0] and now_s - self._last[1] < within_s:
            return True
        self._last = (name, now_s)
        return False

    def _switch(self, name: str, switch: Switch) -> None:
        link, live_game = self._navigator.application.link, self._navigator.application.live_game
        clicker, running = switch == "clicker", live_game is not None and live_game.running
        if live_game and live_game.open_game.setup.plain:
            if not self._doubled(name):
                plain.tap_clock(live_game, plain.PEDALS[switch])
            return
        if clicker and self._doubled(name):
            return
        if not clicker:
            self._held[name] = SwitchButton(switch)
        if link.running or (link.connected and not (live_game and live_game.line_up_due)):
            link.send(Click(SwitchButton.SHARED) if clicker else Pedal(SwitchButton(switch), down=True))
        elif live_game:
            if running:
                live_game.stop()
            else:
                live_game.start()

    def _key_up(self, name: str) -> None:
        if name not in self._down and name != self._just_released:
            # Shift or a change of layout has renamed a held key, which may be any of them.
            self._down.clear()
            self.let_go()
        self._down.discard(name)
        self._just_released = name
        self._release(name)

    def _release(self, name: str) -> None:
        application = self._navigator.application
        if pedal := self._held.pop(name, None):
            if application.link.connected:
                application.link.send(Pedal(pedal, down=False))
            else:
                self._navigator.attempt(application.stop)
