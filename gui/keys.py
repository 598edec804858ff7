"""Every key of the application passes here first, so that a stop works whatever page has the focus."""

from collections.abc import Hashable
from functools import partial
from math import inf
from typing import NamedTuple, Protocol

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gui.model.event_times import EventTimes
from gui.model.key_states import REPEAT_S, KeyStates
from gui.model.settings import Switch
from gui.model.switching import Switching
from gui.widgets.button import Button, PressTaker
from gui.widgets.page import Navigator

DOUBLE_PRESS_S = 0.35
BOUNCE_S = 0.15
"""While the board runs, any slower second press may be meant to stop it."""
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class Window(PressTaker, Navigator, Protocol):
    """The console."""


class KeyPress(NamedTuple):
    """A key went down, or was repeated."""

    key: Hashable
    """Which key it is on the keyboard. Shift or a change of layout alters its name, but not this."""
    name: str
    made_s: float
    new: bool


class KeyRouter(QObject):
    """Sends each key to a pedal, a button or the page, and knows which pedals are held."""

    def __init__(self, widget: QWidget, window: Window, switching: Switching, times: EventTimes) -> None:
        super().__init__(widget)
        self._widget, self._window, self._switching, self._times = widget, window, switching, times
        self.used = False
        """Somebody works the console by its keys."""
        self._states = KeyStates()
        self._pedals: dict[Hashable, Switch] = {}
        self._lifted_s: dict[Hashable, float] = {}
        """Pedals whose release may yet turn out to be half of a repeat, and when it arrived."""
        self._press = KeyPress(None, "", -inf, False)
        self._offered_next: tuple[object, ...] = ()
        self._last = ("", -inf)
        self._app = QApplication.instance()
        if self._app:
            self._app.installEventFilter(self)

    def close(self) -> None:
        if self._app:
            self._app.removeEventFilter(self)

    def let_go(self) -> None:
        for key in list(self._pedals):
            self._release(key)

    def pass_on_releases(self) -> None:
        for key, lifted_s in list(self._lifted_s.items()):
            if self._window.now_s() - lifted_s >= REPEAT_S:
                self._release(key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowDeactivate and isinstance(watched, QWidget) and watched.isWindow():
            self._states.forget()  # The releases would go to another window.
            self.let_go()
        if kind not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease) or not isinstance(watched, QWidget):
            return False
        assert isinstance(event, QKeyEvent)
        # Qt offers an event that a widget ignores to each of its parents in turn.
        passed_up = self._offered_next == (watched, kind, event.key(), event.timestamp())
        self._offered_next = (watched.parentWidget(), kind, event.key(), event.timestamp())
        if not passed_up:
            self._note(event)
        return kind == QEvent.Type.KeyPress and self._route(self._press, event, watched)

    def _note(self, event: QKeyEvent) -> None:
        key, stamp_ms = _which_key(event), event.timestamp()
        made_s = self._times.of_key(stamp_ms)
        at_s = stamp_ms / 1000 if stamp_ms else made_s
        if event.type() == QEvent.Type.KeyPress:
            name = QKeySequence(event.key()).toString().replace("Enter", "Return")
            self._press = KeyPress(key, name, made_s, self._states.press(key, at_s, event.isAutoRepeat()))
            if self._press.new:
                self._release(key)
            self._lifted_s.pop(key, None)
        elif not event.isAutoRepeat():
            if key == event.key() and not self._states.is_down(key):
                self._states.forget()  # With no code to know it by, it may be any held key, renamed.
                self.let_go()
            self._states.release(key, at_s)
            if key in self._pedals:
                self._lifted_s[key] = self._window.now_s()
                QTimer.singleShot(round(1000 * REPEAT_S) + 3, self, self.pass_on_releases)

    def _route(self, press: KeyPress, event: QKeyEvent, watched: QWidget) -> bool:
        window, name, page = self._window, press.name, self._window.pages[-1]
        if name == "Esc":
            window.key_catcher = None
            window.stop()
            return True
        if window.key_catcher and press.new:
            catcher, window.key_catcher = window.key_catcher, None
            return window.attempt(lambda: catcher(name)) or True
        switch = window.application.settings.switch_keys.get(name)
        if (switch or name == "Space") and self._switching.was_running_at(press.made_s):
            self._press_in_a_run(press, switch or "clicker")
            return True
        command = name == "Return" or (name[:1] == "F" and name[1:].isdigit())
        if event.modifiers() & _COMMANDS or (isinstance(watched, QLineEdit) and not command):
            return False
        if name == "F11":
            if press.new:
                window.toggle_full_screen()
            return True
        # A foot must never work a page's buttons, but a clicker's keys may leaf through a replay or a list.
        if switch is None or (switch == "clicker" and not page.takes_pedals):
            if self._press_a_button(press) or page.key(name):
                self.used = True
                return True
            if not (watched.isWindow() and (switch or name == "Space")):
                return False
        self._press_a_switch(press, switch or "clicker")  # Off the game's screen, it is told why not.
        return True

    def _press_in_a_run(self, press: KeyPress, switch: Switch) -> None:
        """Only the loop can tell whether a pedal stops the board, or takes it over from another."""
        if switch != "clicker" and self._window.application.link.connected:
            self._press_a_switch(press, switch)
        elif press.new and not self._doubled(press, BOUNCE_S):
            self._window.stop()

    def _press_a_switch(self, press: KeyPress, switch: Switch) -> None:
        live_game = self._window.application.live_game
        held = switch != "clicker" and not (live_game and live_game.open_game.setup.plain)
        if press.new and (held or not self._doubled(press, DOUBLE_PRESS_S)):
            self._window.press(partial(self._switching.press, switch), press.made_s)
            if held:
                self._pedals[press.key] = switch

    def _press_a_button(self, press: KeyPress) -> bool:
        for button in self._widget.findChildren(Button):
            if button.key == press.name and button.isVisible() and button.label:
                if button.repeats or (press.new and not self._doubled(press, DOUBLE_PRESS_S)):
                    button.push(press.made_s)
                return True
        return False

    def _doubled(self, press: KeyPress, within_s: float) -> bool:
        if press.name == self._last[0] and press.made_s - self._last[1] < within_s:
            return True
        self._last = (press.name, press.made_s)
        return False

    def _release(self, key: Hashable) -> None:
        self._lifted_s.pop(key, None)
        if pedal := self._pedals.pop(key, None):
            self._window.attempt(partial(self._switching.release, pedal))


def _which_key(event: QKeyEvent) -> Hashable:
    """macOS has no scan codes, and an on-screen keyboard may have no virtual keys either."""
    if event.nativeScanCode() > 1:
        return "scan code", event.nativeScanCode()
    return ("virtual key", event.nativeVirtualKey()) if event.nativeVirtualKey() else event.key()
