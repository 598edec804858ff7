"""A stand-in for X11: it stamps key and mouse events, repeats a held key, and queues for a frozen window."""

from math import inf

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication

PRESS, RELEASE = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
LEFT, NO_MODIFIER = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFTED = {"[": "{", "]": "}", "\\": "|"}
REPEAT_AFTER_S = 0.25
UPTIME_MS = 7_654_321


class Desktop:
    def __init__(self, console, clock):
        self._console, self._clock = console, clock
        self.frozen = False
        self.busy = False
        """One repeat in four then reaches Qt unflagged."""
        self._queue, self._scan_codes = [], {}
        self._repeating, self._repeats_from_s, self._repeats = None, inf, 0

    def key_down(self, name):
        self._key(PRESS, name)
        self._repeating, self._repeats_from_s = name, self._clock() + REPEAT_AFTER_S

    def key_up(self, name, shifted=False):
        self._key(RELEASE, name, shown_as=SHIFTED.get(name) if shifted else None)
        if name == self._repeating:
            self._repeating = None

    def repeat(self):
        """Call at each frame."""
        if self._repeating and self._clock() >= self._repeats_from_s:
            self._repeats += 1
            for kind in (RELEASE, PRESS):
                self._key(kind, self._repeating, flagged=not self.busy or self._repeats % 4 > 0)

    def finger(self, button, down):
        kind = QEvent.Type.MouseButtonPress if down else QEvent.Type.MouseButtonRelease
        middle, held = QPointF(button.rect().center()), LEFT if down else Qt.MouseButton.NoButton
        self._send(QMouseEvent(kind, middle, button.mapToGlobal(middle), LEFT, held, NO_MODIFIER), button)

    def deliver(self):
        while self._queue and not self.frozen:
            event, widget = self._queue.pop(0)
            QApplication.sendEvent(widget or self._console.focusWidget() or self._console, event)

    def _key(self, kind, name, flagged=False, shown_as=None):
        scan_code = self._scan_codes.setdefault(name, 10 + len(self._scan_codes))
        key = QKeySequence(shown_as or name)[0].key()
        self._send(QKeyEvent(kind, key, NO_MODIFIER, scan_code, int(key), 0, "", flagged))

    def _send(self, event, widget=None):
        event.setTimestamp(UPTIME_MS + round(1000 * self._clock()))
        self._queue.append((event, widget))
        self.deliver()
