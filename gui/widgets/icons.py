"""Icons, by their names in Material Design Icons 6. They are drawn as type, so they are sharp at any size."""

from functools import lru_cache

import qtawesome
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

_SET = "mdi6"


@lru_cache(64)
def _font(size_px: int) -> QFont:
    font: QFont = qtawesome.font(_SET, size_px)
    return font


def paint(painter: QPainter, name: str, room: QRect, colour: str) -> None:
    """As large as fits, in the middle of `room`."""
    painter.setFont(_font(max(min(room.width(), room.height()), 1)))
    painter.setPen(QColor(colour))
    flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextDontClip.value
    painter.drawText(room, flags, qtawesome.charmap(f"{_SET}.{name}"))
