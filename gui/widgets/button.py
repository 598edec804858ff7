"""A button for a finger, with its key shown in the corner."""

from collections.abc import Callable
from math import inf
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gui.widgets import text, theme

_CAPS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter", "Backspace": "Bksp"}


@runtime_checkable
class PressTaker(Protocol):
    """The window in which a button is pressed."""

    def now_s(self) -> float: ...

    def touched_s(self, event: QMouseEvent) -> float: ...

    def press(self, action: Callable[[], object], made_s: float | None = None) -> None: ...

    def stop_at_second_press(self, apart_s: float) -> None: ...


class Button(QAbstractButton):
    """The console routes its key to it. The second half of a double press is dropped unless it `repeats`.

    A press counts only if the button has meant the same since the finger went down.
    """

    def __init__(
        self,
        label: str = "",
        key: str = "",
        action: Callable[[], object] = lambda: None,
        *,
        ground: str = theme.BUTTON,
        size: float = theme.BODY,
        repeats: bool = False,
        tall: bool = False,
        identifier: str = "",
        acts_on_press: bool = False,
    ) -> None:
        """Give `acts_on_press` to a button that can stop the board, which must not wait for the lift."""
        super().__init__()
        self._identifier, self._acts_on_press = identifier, acts_on_press
        self._changed_s = self._down_s = -inf
        self._lifted_s: float | None = None
        self.label, self.key, self.action, self.repeats = label, key, action, repeats
        self._ground, self._size, self.chosen = ground, size, False
        self.steady: Callable[[], bool] = lambda: True
        """False for a moment after its meaning has changed, when a press was meant for the old one."""
        self.setAccessibleName(label)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space must never press a focused button.
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Expanding if tall else policy.Fixed)
        self.clicked.connect(lambda: self.push(self._lifted_s))

    @property
    def identifier(self) -> str:
        """What a press means. A button that has none is known by its label."""
        return self._identifier

    @identifier.setter
    def identifier(self, identifier: str) -> None:
        if identifier != self._identifier:
            self._identifier = identifier
            self._meaning_changed()

    def push(self, made_s: float | None = None) -> None:
        """Act on a press that was made at this time, or else now."""
        if not self.isEnabled() or not self.steady() or (made_s is not None and made_s < self._changed_s):
            return
        if isinstance(window := self.window(), PressTaker):
            window.press(self.action, made_s)
        else:
            self.action()

    def show_as(self, label: str, ground: str | None = None, chosen: bool = False) -> None:
        look = (label, ground or self._ground, chosen)
        if label != self.label and not self._identifier and not self.repeats:
            self._meaning_changed()
        if look != (self.label, self._ground, self.chosen):
            self.label, self._ground, self.chosen = look
            self.setAccessibleName(label)
            self.update()

    def fitted(self) -> text.Fitted:
        room, label = self._room(), ("✓ " if self.chosen else "") + self.label
        size_px, bold = round(self._size * theme.unit(self)), self._ground != theme.BUTTON
        return text.fit(label, self.font().family(), size_px, bold, room.width(), room.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.TOUCH_PX, round(theme.TOUCH_PX * theme.unit(self)))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._down_s = self._touched_s(event)
        if self._acts_on_press:
            self.push(self._down_s)
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._down_s < self._changed_s:
            self.setDown(False)
        self._lifted_s = self._touched_s(event)
        super().mouseReleaseEvent(event)
        self._lifted_s = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.repeats:
            self.mousePressEvent(event)
        elif self._acts_on_press and isinstance(window := self.window(), PressTaker):
            window.stop_at_second_press(window.touched_s(event) - self._down_s)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.label:
            return
        unit, lit = theme.unit(self), self.isDown() or self.chosen
        ground = theme.SKY if lit else self._ground
        ink = theme.ink_on(ground)
        if not self.isEnabled() and not self.chosen:
            ground, ink = theme.PANEL, theme.FAINT
        with QPainter(self) as painter:
            text.paint_ground(painter, self, ground)
            self.paint_face(painter, ink)
            corner = QRect(round(5 * unit), round(2 * unit), self.width(), self.height())
            key = text.fit(
                _CAPS.get(self.key, self.key), self.font().family(), round(10 * unit), False, 999, 99
            )
            painter.setOpacity(0.6)
            text.paint(painter, key, corner, ink, text.TOP)

    def paint_face(self, painter: QPainter, ink: str) -> None:
        text.paint(painter, self.fitted(), self._room(), ink, text.CENTRE)

    def _room(self) -> QRect:
        """Clear of the key: beside a short one, and under a long one or on a narrow button."""
        unit = theme.unit(self)
        under = len(_CAPS.get(self.key, self.key)) > 1 or self.width() < 150 * unit
        side, top = (5, 9) if under and self.key else (14, 1)
        side = side if self.key else 2
        return self.rect().adjusted(round(side * unit), round(top * unit), -round(side * unit), -1)

    def _touched_s(self, event: QMouseEvent) -> float:
        return window.touched_s(event) if isinstance(window := self.window(), PressTaker) else inf

    def _meaning_changed(self) -> None:
        self.setDown(False)
        if isinstance(window := self.window(), PressTaker):
            self._changed_s = window.now_s()
