"""A camera's picture that can be tapped, zoomed and panned. Places are in the camera's own pixels."""

import cv2
import numpy as np
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from controller.loop.shared import for_display
from gui.model.notices import Tone
from gui.widgets import icons, text, theme
from gui.widgets.notice import Notice
from vision.frames import Image
from vision.lens import Floats

MOST_ZOOM = 24.0
_DRAG_PX = 14


class PictureView(QWidget):
    """Owns a picture, its zoom and its pan."""

    tapped = Signal(float, float)

    def __init__(self, name: str, zoomable: bool = False) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.picture: Image | None = None
        self.frame: QRectF | None = None
        """The part worth showing, if not all."""
        self.zoom, self.middle = 1.0, QPointF()
        self.dimmed, self.caption = False, ""
        self._notice = Notice()
        self._notice.setParent(self)
        self._notice.hide()
        self._scale, self._zoomable = 1.0, zoomable
        self.smooth = zoomable
        """Lettering needs it, and a live picture does not."""
        self._pressed: QPointF | None = None
        self._last = QPointF()
        self._dragging = False

    def show_picture(self, picture: Image | None, scale: float = 1.0) -> None:
        if picture is not self.picture:
            self.picture, self._scale = picture, scale
            self.update()

    @property
    def wanted_scale(self) -> float:
        """Its pixels for each of the camera's. A close-up shows too little to pay for shrinking it all."""
        size = self._fit()[1]
        scale, close_up = size * self.devicePixelRatioF(), 2 * self.width() < size * self._whole().width()
        return 1.0 if close_up and scale > 0.5 else scale

    def show_caption(self, words: str, tone: Tone = Tone.INSTRUCTION) -> None:
        """Under the picture, which makes room for it."""
        if bool(words) != bool(self.caption):
            self._notice.setVisible(bool(words))
            self.update()
        self.caption = words
        self._notice.present(words, tone)

    def look_at(self, middle: QPointF, zoom: float) -> None:
        whole = self._whole()
        self.zoom = min(max(zoom, 1.0), MOST_ZOOM)
        x, y = min(max(middle.x(), 0), whole.right()), min(max(middle.y(), 0), whole.bottom())
        self.middle = QPointF(x, y)
        self.update()

    def zoom_by(self, factor: float) -> None:
        self.look_at(self.middle if self.zoom > 1 else self._whole().center(), self.zoom * factor)

    def place_of(self, x_px: float, y_px: float) -> QPointF:
        origin, size = self._fit()
        return origin + QPointF(x_px + 0.5, y_px + 0.5) * size

    def pixel_at(self, place: QPointF) -> QPointF:
        origin, size = self._fit()
        return (place - origin) / size - QPointF(0.5, 0.5)

    def polygon(self, points_px: Floats) -> QPolygonF:
        return self.polygons([points_px])[0]

    def polygons(self, lines_px: list[Floats]) -> list[QPolygonF]:
        origin, size = self._fit()
        shift = np.array([origin.x(), origin.y()]) + 0.5 * size
        # Through Qt's stream format: making each point in Python would cost as much as painting them all.
        packed = (len(line).to_bytes(4) + (line * size + shift).astype(">f8").tobytes() for line in lines_px)
        stream, polygons = QDataStream(QByteArray(b"".join(packed))), [QPolygonF() for _ in lines_px]
        for polygon in polygons:
            stream >> polygon
        return polygons

    def draw_over(self, painter: QPainter) -> None:
        """Whatever a screen adds to the picture."""

    def drag(self, before: QPointF, now: QPointF, ended: bool) -> None:
        if self._zoomable and self.zoom > 1:
            self.look_at(self.middle - (self.pixel_at(now) - self.pixel_at(before)), self.zoom)

    def label(self, painter: QPainter, words: str, middle: QPointF, colour: str) -> None:
        unit = theme.unit(self)
        fitted = text.fit(words, self.font().family(), round(theme.TINY * unit), True, 999, 99)
        painter.setFont(fitted.font)
        room = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(words) + 12 * unit, 16 * unit)
        x = min(max(middle.x(), room.width() / 2), self.width() - room.width() / 2)
        room.moveCenter(QPointF(x, min(max(middle.y(), 8 * unit), self.height() - 8 * unit)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(10, 14, 19, 215))
        painter.drawRoundedRect(room, 8 * unit, 8 * unit)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        text.paint(painter, fitted, room.toRect(), colour, text.CENTRE)

    def pen(self, colour: str, weight: float, dashed: bool = False) -> QPen:
        pen = QPen(QColor(colour), weight * theme.unit(self))
        if dashed:
            pen.setDashPattern([3, 2])
        return pen

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()
        self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            self._dragging |= (event.position() - self._pressed).manhattanLength() > _DRAG_PX * theme.unit(
                self
            )
            if self._dragging:
                self.drag(self._last, event.position(), ended=False)
                self._last = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and self._dragging:
            self.drag(self._last, event.position(), ended=True)
        elif pressed is not None:
            at = self.pixel_at(pressed)
            self.tapped.emit(at.x(), at.y())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._zoomable:
            under = self.pixel_at(event.position())
            self.zoom_by(1.002 ** event.angleDelta().y())
            self.look_at(self.middle + under - self.pixel_at(event.position()), self.zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRegion(QRegion(self.rect()).subtracted(QRegion(self._covered())))
            painter.fillRect(self.rect(), QColor(theme.BACK))
            painter.setClipping(False)
            if self.picture is not None:
                painter.setOpacity(
                    0.4 if self.dimmed else 1.0
                )  # An old picture must not pass for a live one.
                self._draw_picture(painter, self.picture)
                painter.setOpacity(1.0)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw_over(painter)
            else:
                self._draw_no_picture(painter)
            self._round_the_corners(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        high = self._notice.sizeHint().height()
        self._notice.setGeometry(0, self.height() - high, self.width(), high)

    def _room(self) -> QRectF:
        """For the picture, which a caption never covers."""
        below = self._notice.height() + 2 if self.caption else 0
        return QRectF(0, 0, self.width(), max(self.height() - below, 1))

    def _draw_no_picture(self, painter: QPainter) -> None:
        side, room = round(64 * theme.unit(self)), self._room().toRect()
        icon = QRect(0, 0, side, side)
        icon.moveCenter(room.center())
        painter.fillRect(room, QColor(theme.PANEL))
        icons.paint(painter, "video-outline", icon, theme.FAINT)

    def _round_the_corners(self, painter: QPainter) -> None:
        room, inset, radius = self._room(), text.inset(self), theme.RADIUS_PX * theme.unit(self)
        if self.picture is not None:
            origin, size = self._fit()
            room = room.intersected(QRectF(origin, self._whole().size() * size))
        frame = QPainterPath()
        frame.addRect(QRectF(self.rect()))
        frame.addRoundedRect(room.adjusted(inset, inset, -inset, -inset), radius, radius)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(frame, QColor(theme.BACK))

    def _whole(self) -> QRectF:
        height, width = (1, 1) if self.picture is None else self.picture.shape[:2]
        return QRectF(0, 0, width / self._scale, height / self._scale)

    def _covered(self) -> QRect:
        """Where nothing shows through the picture."""
        if self.picture is None or self.dimmed:
            return QRect()
        origin, size = self._fit()
        return QRectF(origin, self._whole().size() * size).toRect().adjusted(2, 2, -2, -2)

    def _fit(self) -> tuple[QPointF, float]:
        """Where the camera's first pixel falls, and this widget's pixels for each of the camera's."""
        frame = self._whole()
        if self.frame and self.frame.intersects(frame):
            frame = frame.intersected(self.frame)
        room = self._room()
        size = max(min(room.width() / frame.width(), room.height() / frame.height()), 1e-3) * self.zoom
        middle = self.middle if self.zoom > 1 else frame.center()
        return room.center() - middle * size, size

    def _draw_picture(self, painter: QPainter, picture: Image) -> None:
        origin, size = self._fit()
        wide, high = (pixels * size / self._scale for pixels in picture.shape[1::-1])
        # Halving first keeps thin lines whole.
        while picture.shape[1] >= 2 * wide * self.devicePixelRatioF() and min(picture.shape[:2]) > 1:
            picture = np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5), np.uint8)
        pixels = picture if picture.shape[2] == 4 else for_display(picture)
        image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
        # Near its own size a live picture loses no line by going unsmoothed, which costs far less.
        near = 0.7 < wide * self.devicePixelRatioF() / pixels.shape[1] <= 1 and not self.smooth
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not near)
        painter.drawImage(QRectF(origin.x(), origin.y(), wide, high), image)
