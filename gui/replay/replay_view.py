"""One frame of a replay with its outlines, and the timeline with the gap plotted under it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.model.notices import Tone
from gui.widgets import text, theme
from gui.widgets.notice import LOOKS, paint_progress
from gui.widgets.picture_view import PictureView
from vision.lens import Floats
from vision.sightings import Gap

_TICKS_MM = (0, 5)
_LOW_MM, _HIGH_MM = -1.5, 60.0


class ReplayView(PictureView):
    """Draws the outlines and the measured gap over a frame."""

    def __init__(self) -> None:
        super().__init__("Replay", zoomable=True)
        self.outlines_px: dict[int, Floats] = {}
        self.pair: tuple[object, object] = (None, None)
        self.names = ("A", "B")
        """Of the pair."""
        self.verdict = ""
        """In words, for the room."""

    def draw_over(self, painter: QPainter) -> None:
        picked = {
            player: self.polygon(line) for player, line in self.outlines_px.items() if player in self.pair
        }
        painter.setPen(self.pen(theme.TEXT, 0.6))
        for player in self.outlines_px.keys() - picked.keys():
            painter.drawPolygon(self.polygon(self.outlines_px[player]))
        for player, outline in picked.items():
            name, colour = (
                (self.names[0], theme.GOLD) if player == self.pair[0] else (self.names[1], theme.SKY)
            )
            painter.setPen(self.pen(colour, 1.3))
            painter.drawPolygon(outline)
            # Away from the other base, so that the name never hides the gap.
            room, clear = outline.boundingRect(), 10 * theme.unit(self)
            highest = all(room.center().y() <= other.boundingRect().center().y() for other in picked.values())
            y = room.top() - clear if highest else room.bottom() + clear
            self.label(painter, name, QPointF(room.center().x(), y), colour)


class TimeBar(QWidget):
    """Frames lie evenly along it. The gap's scale is stretched near zero, where calls are made."""

    scrubbed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.frames, self.index = 0, 0
        self.marks: Sequence[int] = ()
        self.gaps: Sequence[Gap | None] = ()
        self.unseen: Sequence[tuple[int, int]] = ()
        """The first and last frame of each stretch that the camera did not see."""

    def sizeHint(self) -> QSize:
        return QSize(0, round(52 * theme.unit(self)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._x(0)) / max(self._x(self.frames - 1) - self._x(0), 1)
        self.scrubbed.emit(round(share * (self.frames - 1)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = theme.unit(self)
        with QPainter(self) as painter:
            text.paint_ground(painter, self, theme.PANEL)
            if any(self.gaps):
                self._plot(painter, unit)
            self._shade_the_unseen(painter, unit)
            x, y = self._x(self.index), 8 * unit if any(self.gaps) else self.height() / 2
            track = QRectF(self._x(0), y - 2 * unit, self._x(max(self.frames - 1, 1)) - self._x(0), 4 * unit)
            paint_progress(painter, track, self.index / max(self.frames - 1, 1), theme.QUIET)
            painter.setPen(QPen(QColor(theme.GOLD), 2 * unit))
            for mark in self.marks:
                painter.drawLine(QPointF(self._x(mark), y - 5 * unit), QPointF(self._x(mark), y + 5 * unit))
            painter.setPen(QPen(QColor(theme.TEXT), unit))
            if any(self.gaps):
                painter.drawLine(QPointF(x, y), QPointF(x, self.height() - 3 * unit))
            painter.setBrush(QColor(theme.TEXT))
            painter.drawEllipse(QPointF(x, y), 5.5 * unit, 5.5 * unit)

    def _shade_the_unseen(self, painter: QPainter, unit: float) -> None:
        shade = QColor(LOOKS[Tone.PROBLEM].accent)
        shade.setAlpha(70)
        for first, last in self.unseen:
            wide = max(self._x(last) - self._x(first), 3 * unit)
            painter.fillRect(QRectF(self._x(first), 3 * unit, wide, self.height() - 6 * unit), shade)
        if self.unseen:
            first, last = max(self.unseen, key=lambda stretch: stretch[1] - stretch[0])
            room = QRectF(0, self.height() - 18 * unit, 60 * unit, 16 * unit)
            left = max(self._x((first + last) // 2) - 30 * unit, self._x(0))
            room.moveLeft(min(left, self.width() - 60 * unit))
            words = text.fit("Not seen", self.font().family(), round(theme.TINY * unit), True, 999, 99)
            text.paint(painter, words, room.toRect(), theme.TEXT, text.CENTRE)

    def _plot(self, painter: QPainter, unit: float) -> None:
        for mm in _TICKS_MM:
            y = self._y(mm)
            painter.setPen(QPen(QColor(theme.BUTTON if mm else theme.QUIET), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QPointF(self._x(0), y), QPointF(self._x(self.frames - 1), y))
            words = text.fit(f"{mm} mm", self.font().family(), round(10 * unit), False, 999, 99)
            text.paint(
                painter,
                words,
                QRectF(0, y - 8 * unit, 34 * unit, 16 * unit).toRect(),
                theme.QUIET,
                text.RIGHT,
            )
        known = [(self._x(index), gap) for index, gap in enumerate(self.gaps) if gap]
        above, below, middle = (
            [QPointF(x, self._y(gap.mm + sigmas * gap.sigma_mm)) for x, gap in known] for sigmas in (2, -2, 0)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(79, 209, 255, 80))
        painter.drawPolygon(QPolygonF(above + below[::-1]))
        painter.setPen(QPen(QColor(theme.SKY), 1))
        painter.drawPolyline(QPolygonF(middle))

    def _x(self, index: int) -> float:
        unit = theme.unit(self)
        return 38 * unit + (self.width() - 50 * unit) * index / max(self.frames - 1, 1)

    def _y(self, mm: float) -> float:
        low, high, at = (
            math.asinh(1.5 * value) for value in (_LOW_MM, _HIGH_MM, min(max(mm, _LOW_MM), _HIGH_MM))
        )
        return self.height() - 2 - (self.height() - 14 * theme.unit(self)) * (at - low) / (high - low)
