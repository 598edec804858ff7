"""The product's name on a strip of turf, at the top of the start screen."""

from PySide6.QtCore import QLineF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import icons, text, theme

_HEIGHT_PX, _YARD_PX = 84, 11


class Wordmark(QWidget):
    """It only paints."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Buzzref")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(_HEIGHT_PX * theme.unit(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, inset, family = theme.unit(self), text.inset(self), self.font().family()
        room, outline = QRectF(self.rect().adjusted(inset, inset, -inset, -inset)), QPainterPath()
        outline.addRoundedRect(room, theme.RADIUS_PX * unit, theme.RADIUS_PX * unit)
        shade = QLinearGradient(room.topLeft(), room.topRight())
        shade.setColorAt(min(350 * unit / room.width(), 0.9), QColor(theme.PANEL))
        shade.setColorAt(1.0, QColor(23, 30, 39, 0))

        def placed(left: float, top: float, wide: float, high: float) -> QRect:
            return QRect(*(round(px * unit) for px in (left, top, wide, high)))

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor("#1d6b3a"))
            self._chalk(painter, room, unit)
            painter.fillPath(outline, shade)
            icons.paint(painter, "whistle", placed(18, 14, 56, 56), theme.GOLD)
            for words, size, bold, where, colour in (
                ("BUZZREF", 44, True, placed(84, 3, 400, 54), theme.TEXT),
                (
                    "The officiating rig for electric football",
                    theme.BODY,
                    False,
                    placed(86, 52, 400, 24),
                    theme.QUIET,
                ),
            ):
                fitted = text.fit(words, family, round(size * unit), bold, where.width(), where.height())
                text.paint(painter, fitted, where, colour, text.LEFT)

    def _chalk(self, painter: QPainter, room: QRectF, unit: float) -> None:
        painter.setPen(QPen(QColor(255, 255, 255, 150), 1.5 * unit))
        for yard in range(3, int(room.width() / (_YARD_PX * unit))):
            x = room.right() - yard * _YARD_PX * unit
            if yard % 5 == 3:
                painter.drawLine(QLineF(x, room.top(), x, room.bottom()))
            else:
                for y in (room.top() + 0.3 * room.height(), room.top() + 0.7 * room.height()):
                    painter.drawLine(QLineF(x, y - 3 * unit, x, y + 3 * unit))
