"""How a button looks: its weight, its icon, its words and its key."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gui.widgets import icons, text, theme

_CAPS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter", "Backspace": "Bksp"}
_CHOSEN = "#10324a"
_STACKED_UNDER_PX = 92
"""A button narrower than this has its icon above its words."""


@dataclass(frozen=True)
class Face:
    """A green button is the likely next one, a grey one is ordinary, and a quiet one has no ground at all.

    One in the panel's colour does nothing just now, but can still be pressed to learn why.
    """

    words: str
    icon: str = ""
    detail: str = ""
    """A smaller line under the words."""
    ground: str = theme.BUTTON
    size: float = theme.BODY
    quiet: bool = False
    ink: str = theme.QUIET
    """Of a quiet button."""

    def paint_ground(self, painter: QPainter, button: QWidget, down: bool, chosen: bool) -> str:
        """Gives the ink that can be read on it."""
        if down:
            ground = QColor(self.ground).lighter(150).name()
            text.paint_ground(painter, button, ground)
            return theme.ink_on(ground)
        if chosen:
            plain = self.ground == theme.BUTTON
            text.paint_ground(painter, button, _CHOSEN if plain else self.ground)
            text.paint_outline(painter, button, theme.SKY, 2 if plain else 4)
            return theme.SKY if plain else theme.ink_on(self.ground)
        if not button.isEnabled():
            if not self.quiet:
                text.paint_outline(painter, button, theme.PANEL, 1)
            dimmed = QColor(self.ink)
            dimmed.setAlphaF(0.35)
            return dimmed.name(QColor.NameFormat.HexArgb)
        if self.quiet and self.ground == theme.BUTTON:
            if not self.icon:  # Words alone would not look like a button.
                text.paint_outline(painter, button, theme.BUTTON, 1.5)
            return self.ink if self.icon else theme.TEXT
        text.paint_ground(painter, button, self.ground)
        return theme.FAINT if self.ground == theme.PANEL else theme.ink_on(self.ground)

    def paint(self, painter: QPainter, button: QWidget, ink: str) -> None:
        """The icon and the words, together in the middle."""
        unit, room, words = theme.unit(button), self._room(button), self.fitted(button)
        detail = self._fitted_detail(button)
        sizes = [text.extent(one, room) for one in (words, detail) if one.words]
        wide, high = max((one.width() for one in sizes), default=0), sum(one.height() for one in sizes)
        icon, gap = self._icon_px(button), round((6 if self.icon and sizes else 0) * unit)
        if self._stacked(button):
            top = (button.height() - high - icon) // 2
            icon_room = QRect((button.width() - icon) // 2, top, icon, icon)
            room.moveTop(top + icon)
            across = Qt.AlignmentFlag.AlignHCenter
        elif self.icon:
            left = (button.width() - wide - gap - icon) // 2
            icon_room = QRect(left, (button.height() - icon) // 2, icon, icon)
            room.moveTo(left + icon + gap, (button.height() - high) // 2)
            across = Qt.AlignmentFlag.AlignLeft
        else:
            icon_room, across = QRect(), Qt.AlignmentFlag.AlignHCenter
            room.moveTop((button.height() - high) // 2)
        if self.icon:
            icons.paint(painter, self.icon, icon_room, ink)
        text.paint(painter, words, room, ink, across | Qt.AlignmentFlag.AlignTop)
        if detail.words:
            painter.setOpacity(0.75)
            under = room.translated(0, high - sizes[-1].height())
            text.paint(painter, detail, under, ink, across | Qt.AlignmentFlag.AlignTop)
            painter.setOpacity(1.0)

    def fitted(self, button: QWidget) -> text.Fitted:
        room, size_px = self._room(button), round(self.size * theme.unit(button))
        high = room.height() - (text.extent(self._fitted_detail(button), room).height() if self.detail else 0)
        bold = self.ground != theme.BUTTON or self.size > theme.BODY
        return text.fit(self.words, button.font().family(), size_px, bold, room.width(), high)

    def _fitted_detail(self, button: QWidget) -> text.Fitted:
        room, size_px = self._room(button), round(theme.SMALL * theme.unit(button))
        return text.fit(self.detail, button.font().family(), size_px, False, room.width(), room.height() // 2)

    def _stacked(self, button: QWidget) -> bool:
        narrow = button.width() < _STACKED_UNDER_PX * theme.unit(button)
        tall = button.height() > 64 * theme.unit(button) and button.width() < 1.9 * button.height()
        return bool(self.icon) and (narrow or tall)

    def _icon_px(self, button: QWidget) -> int:
        if not self.icon:
            return 0
        share = 0.3 if self._stacked(button) else 0.42
        return round(min(max(22 * theme.unit(button), share * button.height()), 48 * theme.unit(button)))

    def _room(self, button: QWidget) -> QRect:
        """For the words."""
        unit, icon = theme.unit(button), self._icon_px(button)
        side = round((1 if button.width() < _STACKED_UNDER_PX * unit else 5) * unit)
        room = button.rect().adjusted(side, round(unit), -side, -round(unit))
        if self._stacked(button):
            return room.adjusted(0, icon, 0, 0)
        return room.adjusted(icon + round(6 * unit) if icon else 0, 0, 0, 0)


def paint_key(painter: QPainter, button: QWidget, key: str, ink: str) -> None:
    unit = theme.unit(button)
    cap = text.fit(_CAPS.get(key, key), button.font().family(), round(10 * unit), True, 999, 99)
    painter.setOpacity(0.55)
    text.paint(painter, cap, button.rect().translated(round(5 * unit), round(2 * unit)), ink, text.TOP)
