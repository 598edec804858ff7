"""A button for a finger. Its key shows in its corner once the keyboard has been used."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSizePolicy

from gui.widgets import text, theme
from gui.widgets.button_face import Face, paint_key


@runtime_checkable
class PressTaker(Protocol):
    """The window in which a button is pressed."""

    @property
    def shows_keys(self) -> bool: ...

    def now_s(self) -> float: ...

    def touched_s(self, event: QMouseEvent) -> float: ...

    def press(self, action: Callable[[], object], made_s: float | None = None) -> None: ...

    def stop_at_second_press(self, apart_s: float) -> None: ...


class Button(QAbstractButton):
    """The console routes its key to it. The second half of a double press is dropped unless it `repeats`.

    A press counts only if the button has meant the same since the finger went down.
    """

    _last_press = (0, QPointF(-inf, -inf))
    """Its timestamp and place, on whichever button."""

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
        icon: str = "",
        caption: str | None = None,
        detail: str = "",
        quiet: bool = False,
    ) -> None:
        """Give `acts_on_press` to a button that can stop the board, which must not wait for the lift.

        A `caption` is shown in place of the label, a `detail` under it, and a `quiet` button has no ground.
        """
        super().__init__()
        self._identifier, self._acts_on_press = identifier, acts_on_press
        self._changed_s = self._down_s = -inf
        self._lifted_s: float | None = None
        self.label, self.key, self.action, self.repeats = label, key, action, repeats
        self.face = Face(label if caption is None else caption, icon, detail, ground, size, quiet)
        self._caption, self.chosen = caption, False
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
        if label != self.label and not self._identifier and not self.repeats:
            self._meaning_changed()
        if (label, chosen) != (self.label, self.chosen):
            self.label, self.chosen = label, chosen
            self.setAccessibleName(label)
            self.update()
        self._restyle(ground=ground or self.face.ground)

    def decorate(self, icon: str, caption: str | None = None, detail: str = "") -> None:
        self._caption = caption
        self._restyle(icon=icon, detail=detail)

    def lie_on(self, ink: str) -> None:
        """For a quiet button on a coloured tile: the ink that can be read there."""
        self._restyle(ink=ink)

    def fitted(self) -> text.Fitted:
        return self.face.fitted(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.TOUCH_PX, self.sizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(round(60 * theme.unit(self)), round(theme.TOUCH_PX * theme.unit(self)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._down_s, Button._last_press = self._touched_s(event), (event.timestamp(), event.globalPosition())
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
        if self.repeats or not self._doubles_the_last_press(event):
            self.mousePressEvent(event)
        elif self._acts_on_press and isinstance(window := self.window(), PressTaker):
            window.stop_at_second_press(window.touched_s(event) - self._down_s)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.label:
            return
        with QPainter(self) as painter:
            ink = self.face.paint_ground(painter, self, self.isDown(), self.chosen)
            self.paint_face(painter, ink)
            if isinstance(window := self.window(), PressTaker) and window.shows_keys and self.isEnabled():
                paint_key(painter, self, self.key, ink)

    def paint_face(self, painter: QPainter, ink: str) -> None:
        self.face.paint(painter, self, ink)

    def _restyle(self, **changes: str) -> None:
        changes["words"] = self.label if self._caption is None else self._caption
        if any(getattr(self.face, name) != value for name, value in changes.items()):
            self.face = replace(self.face, **changes)  # type: ignore[arg-type]
            self.update()

    def _doubles_the_last_press(self, event: QMouseEvent) -> bool:
        """Qt takes any two quick taps of a finger for a double click, however far apart they land."""
        stamp_ms, place = Button._last_press
        near = (event.globalPosition() - place).manhattanLength() < theme.TOUCH_PX * theme.unit(self)
        return near and event.timestamp() - stamp_ms < 2 * QApplication.doubleClickInterval()

    def _touched_s(self, event: QMouseEvent) -> float:
        return window.touched_s(event) if isinstance(window := self.window(), PressTaker) else inf

    def _meaning_changed(self) -> None:
        self.setDown(False)
        if isinstance(window := self.window(), PressTaker):
            self._changed_s = window.now_s()
