"""The field that is shown where no calibrated camera shows the real one."""

from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from gui.widgets import theme
from vision.frames import Image

YARD_PX, WIDE_PX, EDGE_PX = 14, 640, 54
"""The edge is out of bounds, and wide enough to tap."""
_HASH_MARKS = 0.44
_GRASS, _APRON, _CHALK = ("#27633a", "#2b6c3f"), "#1b2b22", "#d5e6d6"


def _x(yard: float) -> float:
    return (yard + 10) * YARD_PX


@cache
def drawn_field() -> Image:
    image = QImage(120 * YARD_PX, WIDE_PX + 2 * EDGE_PX, QImage.Format.Format_RGB32)
    image.fill(QColor(_APRON))
    top, bottom = EDGE_PX, EDGE_PX + WIDE_PX
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        for stripe, yard in enumerate(range(-10, 110, 5)):
            painter.fillRect(QRectF(_x(yard), top, 5 * YARD_PX, WIDE_PX), QColor(_GRASS[stripe % 2]))
        painter.setPen(QPen(QColor(_CHALK), 2.5))
        for yard in range(101):
            if yard % 5 == 0:
                painter.drawLine(QLineF(_x(yard), top, _x(yard), bottom))
                continue
            for across in (0.015, _HASH_MARKS, 1 - _HASH_MARKS, 0.985):
                y = top + across * WIDE_PX
                painter.drawLine(QLineF(_x(yard), y - 6, _x(yard), y + 6))
        font = QFont(theme.typeface())
        font.setBold(True)
        font.setPixelSize(50)
        painter.setFont(font)
        for yard in range(10, 100, 10):
            tens = str(min(yard, 100 - yard) // 10)
            for y in (top + 90, bottom - 140):
                painter.drawText(QRectF(_x(yard) - 44, y, 40, 60), Qt.AlignmentFlag.AlignRight, tens)
                painter.drawText(QRectF(_x(yard) + 4, y, 40, 60), Qt.AlignmentFlag.AlignLeft, "0")
        font.setPixelSize(32)
        painter.setFont(font)
        painter.setPen(QColor("#6f8a79"))
        for y in (0, bottom):
            painter.drawText(
                QRectF(_x(40), y, 20 * YARD_PX, EDGE_PX), Qt.AlignmentFlag.AlignCenter, "Out of bounds"
            )
        painter.setPen(QPen(QColor(_CHALK), 4))
        painter.drawRect(QRectF(2, top, 120 * YARD_PX - 4, WIDE_PX))
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).copy()
