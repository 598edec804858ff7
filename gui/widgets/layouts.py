"""The few ways in which screens are laid out."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QScroller,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.text import Text

GAP_PX = 4
Part = QWidget | QLayout | tuple[QWidget | QLayout, int]
"""Alone, or with its share of the room."""


def _filled(box: QBoxLayout, parts: Iterable[Part], share: int) -> QBoxLayout:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(GAP_PX)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, share)
        if isinstance(item, QWidget):
            box.addWidget(item, stretch)
        else:
            box.addLayout(item, stretch)
    return box


def row(*parts: Part) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, 1)


def column(*parts: Part) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, 0)


def grid(widgets: Sequence[QWidget], columns: int) -> QGridLayout:
    layout = QGridLayout()
    layout.setSpacing(GAP_PX)
    for place, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(place, columns))
    for place in range(columns):
        layout.setColumnStretch(place, 1)
    return layout


class EntryBox(QLineEdit):
    """A box to type in, which can ask the window for its keyboard."""

    tapped = Signal(bool)
    """Whether by a finger."""
    wants_keyboard = True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.tapped.emit(event.deviceType() == QInputDevice.DeviceType.TouchScreen)


def entry(words: str, name: str, longest: int = 80, wants_keyboard: bool = True) -> QLineEdit:
    box = EntryBox(words)
    box.wants_keyboard = wants_keyboard
    box.setMaxLength(longest)
    box.setAccessibleName(name)
    box.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # A popup would hide Stop from its key.
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return box


def captioned(caption: str, part: Part) -> QBoxLayout:
    return column(Text(caption, theme.SMALL, height=18, colour=theme.QUIET), part)


def by_finger(view: QAbstractItemView) -> None:
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    QScroller.grabGesture(view.viewport(), QScroller.ScrollerGestureType.TouchGesture)


def listing(lines: Iterable[str] = ()) -> QListWidget:
    view = QListWidget()
    view.addItems(list(lines))
    by_finger(view)
    return view


class Options:
    """Buttons of which one is chosen."""

    def __init__(
        self, labels: Sequence[str], keys: Sequence[str], on_choice: Callable[[int], object]
    ) -> None:
        self.chosen: int | None = None
        self._on_choice = on_choice
        self.buttons = [
            Button(label, key, lambda place=place: self.choose(place))  # type: ignore[misc]
            for place, (label, key) in enumerate(zip(labels, keys, strict=False))
        ]

    def choose(self, place: int) -> None:
        self.mark(place)
        self._on_choice(place)

    def mark(self, place: int | None) -> None:
        self.chosen = place
        for at, button in enumerate(self.buttons):
            button.show_as(button.label, chosen=at == place)


def numbered(count: int) -> list[str]:
    return list("1234567890QWERTYUIOPASDFGHJKL"[:count])


def function_keys(first: int, count: int) -> list[str]:
    """For screens where letters and digits are typed."""
    return [f"F{number}" for number in range(first, first + count)]
