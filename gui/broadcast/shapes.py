"""The broadcast's colours, lettering and shapes. Everything is laid out on a picture of 1280 by 720."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from gui.model.game.readings import Urgency
from gui.widgets import text, theme

WIDTH, HEIGHT, BUG_HEIGHT = 1280, 720, 80
NIGHT, SLATE = theme.BACK, theme.BUTTON
SCRIMMAGE, TO_GAIN = "#2f8cff", "#ffe11a"
CLOCK_INKS = {
    Urgency.STILL: theme.QUIET,
    Urgency.RUNNING: theme.TEXT,
    Urgency.LOW: theme.GOLD,
    Urgency.EXPIRED: "#ff6b5e",
}
SLANT = 0.22
"""How far a slanted edge leans, for each pixel of its height."""
_LINE_HEIGHT = 1.25


def smooth_painter(image: QImage) -> QPainter:
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def clear_image(width: float, height: float, scale: float) -> QImage:
    """It has `scale` pixels for each one of the layout."""
    image = QImage(round(width * scale), round(height * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(0)
    return image


def stamp(painter: QPainter, image: QImage, left: float, top: float) -> None:
    """At a whole pixel, which keeps it sharp and is far quicker."""
    scale = image.devicePixelRatio()
    painter.drawImage(QPointF(round(left * scale), round(top * scale)) / scale, image)


def write(
    painter: QPainter,
    words: str,
    room: QRectF,
    size: int,
    ink: str,
    align: Qt.AlignmentFlag = text.CENTRE,
    bold: bool = True,
) -> None:
    """As large as `size` if it fits, and smaller if not."""
    is_number = words.replace(":", "").isdecimal()
    widest = re.sub(r"\d", "0", words) if is_number else words
    fitted = text.fit(widest, theme.typeface(), size, bold, int(room.width()), int(room.height()))
    if is_number:  # Digits of one width, so that a running clock stands still.
        fitted = fitted._replace(font=QFont(fitted.font), words=words)
        fitted.font.setFeature(QFont.Tag("tnum"), 1)
    text.paint(painter, fitted, room.toRect(), ink, align)


def width_of(words: str, size: int, bold: bool = True) -> int:
    font = text.fit(words, theme.typeface(), size, bold, 100_000, round(2 * _LINE_HEIGHT * size)).font
    return QFontMetrics(font).horizontalAdvance(words) + 4


def glossy(colour: str, room: QRectF) -> QBrush:
    gradient = QLinearGradient(room.topLeft(), room.bottomLeft())
    gradient.setColorAt(0, QColor(colour).lighter(118))
    gradient.setColorAt(1, QColor(colour).darker(125))
    return QBrush(gradient)


def slab(painter: QPainter, room: QRectF, brush: QBrush | QColor) -> None:
    """A parallelogram. Its edges cross the sides of `room` half way up."""
    lean = QPointF(room.height() * SLANT / 2, 0)
    corners = [
        room.topLeft() + lean,
        room.topRight() + lean,
        room.bottomRight() - lean,
        room.bottomLeft() - lean,
    ]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawPolygon(QPolygonF(corners))


def football(painter: QPainter, middle: QPointF, length: float) -> None:
    half = length / 2
    ball = QPainterPath(middle - QPointF(half, 0))
    ball.quadTo(middle - QPointF(0, 1.25 * half), middle + QPointF(half, 0))
    ball.quadTo(middle + QPointF(0, 1.25 * half), middle - QPointF(half, 0))
    painter.setBrush(QColor("#a85a28"))
    painter.setPen(QPen(QColor("#f6e7d4"), length / 18))
    painter.drawPath(ball)
    painter.drawLine(middle - QPointF(0.4 * half, 0), middle + QPointF(0.4 * half, 0))
    for along in (-0.25, 0, 0.25):
        painter.drawLine(middle + QPointF(along, -0.17) * half, middle + QPointF(along, 0.17) * half)
