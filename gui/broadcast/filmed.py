"""A camera's picture as it is broadcast: panned and zoomed, with lines and a ring under the figures."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from controller.loop.shared import for_display
from gui.broadcast import overlays, shapes
from gui.model.broadcast import framing
from gui.model.broadcast.shot import Filmed
from gui.model.broadcast.turf import Turf
from gui.widgets import theme
from vision.frames import Image
from vision.lens import Floats

ROOM = QRectF(0, 0, shapes.WIDTH, shapes.HEIGHT - shapes.BUG_HEIGHT)
_LINE_BASES, _RING_BASES, _RING_LINE_BASES = 0.11, 0.85, 0.06
_OPACITY = 0.88
_SUBPIXEL_BITS = 4
_TURN = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def as_qimage(pixels: Image, form: QImage.Format = QImage.Format.Format_RGB32) -> QImage:
    """It shares the array's memory, so the array must outlive it."""
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], form)


def draw_filmed(painter: QPainter, filmed: Filmed, picture: Image) -> None:
    picture = picture if picture.shape[2] == 4 else for_display(picture)
    height, width = (side / filmed.scale for side in picture.shape[:2])
    view = filmed.view or framing.fitting(0, 0, width, height)
    zoom = ROOM.width() / view.width
    to_screen = QTransform(zoom, 0, 0, zoom, *(ROOM.center() - QPointF(view.x, view.y) * zoom).toTuple())
    painter.save()
    painter.setClipRect(ROOM.toRect())
    if not to_screen.mapRect(QRectF(0, 0, width, height)).contains(ROOM):
        painter.fillRect(ROOM, QColor(shapes.NIGHT))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setTransform(QTransform.fromScale(1 / filmed.scale, 1 / filmed.scale) * to_screen)
    painter.drawImage(0, 0, as_qimage(picture))
    if filmed.turf:
        _paint_the_turf(painter, filmed, filmed.turf, picture)
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for player, colour in zip(filmed.picked, (theme.GOLD, theme.SKY), strict=True):
        if isinstance(player, int) and player in filmed.outlines_px:
            outline = [QPointF(*point) for point in (filmed.outlines_px[player] + 0.5).tolist()]
            painter.setPen(QPen(QColor(colour), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(to_screen.map(QPolygonF(outline)))
    if filmed.turf and filmed.ball_px:
        ring_px = (_RING_BASES + _RING_LINE_BASES) * filmed.turf.base_px * zoom
        _point_at(painter, to_screen.map(QPointF(*filmed.ball_px)), ring_px, filmed.name)
    painter.restore()


def _paint_the_turf(painter: QPainter, filmed: Filmed, turf: Turf, picture: Image) -> None:
    turf.follow_light(picture)
    marks = [
        (turf.line_px(yard), colour, _LINE_BASES)
        for yard, colour in zip(filmed.lines, (shapes.SCRIMMAGE, shapes.TO_GAIN), strict=True)
        if yard is not None
    ]
    if filmed.ball_px:
        marks.append((filmed.ball_px + _CIRCLE * _RING_BASES * turf.base_px, "#ffffff", _RING_LINE_BASES))
    outlines_px = np.array([*filmed.outlines_px.values()]) * filmed.scale
    painter.setOpacity(_OPACITY)
    for points_px, colour, bases in marks:
        thickness = max(round(bases * turf.base_px * filmed.scale), 1)
        _paint_line(painter, points_px * filmed.scale, QColor(colour), thickness, turf, picture, outlines_px)
    painter.setOpacity(1)


def _paint_line(
    painter: QPainter,
    points_px: Floats,
    colour: QColor,
    thickness: int,
    turf: Turf,
    picture: Image,
    outlines_px: Floats,
) -> None:
    """Only where the turf is bare, so that it seems to lie under whatever stands on it."""
    corner = np.maximum(points_px.min(0) - thickness - 1, 0).astype(int)
    end = np.minimum(points_px.max(0) + thickness + 2, picture.shape[1::-1]).astype(int)
    if (end <= corner).any():
        return
    (left, top), (right, bottom) = corner.tolist(), end.tolist()
    line = np.zeros((bottom - top, right - left), np.uint8)
    points = np.rint((points_px - corner) * 2**_SUBPIXEL_BITS).astype(np.int32)
    cv2.polylines(line, [points], False, (255,), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    if len(outlines_px):
        outlines_px = outlines_px[((outlines_px.max(1) > corner) & (outlines_px.min(1) < end)).all(1)]
    bare = turf.bare(picture, (slice(top, bottom), slice(left, right)), list(outlines_px))
    cover = cv2.multiply(cv2.GaussianBlur(line, (3, 3), 0), bare, scale=1 / 255)
    shares = np.array([[colour.blueF()], [colour.greenF()], [colour.redF()], [1]])
    paint = np.asarray(cv2.transform(cover, shares), np.uint8)
    painter.drawImage(left, top, as_qimage(paint, QImage.Format.Format_ARGB32_Premultiplied))


def _point_at(painter: QPainter, runner: QPointF, ring_px: float, name: str) -> None:
    """An arrowhead shows in a pile, where the ring does not. At the top of the picture it is under him."""
    way = -1 if runner.y() - ring_px > 70 else 1
    tip = runner + QPointF(0, way * (ring_px + 3))
    painter.setPen(QPen(QColor(shapes.NIGHT), 1.5))
    painter.setBrush(QColor(theme.TEXT))
    painter.drawPolygon(QPolygonF([tip, tip + QPointF(-12, way * 16), tip + QPointF(12, way * 16)]))
    if name:
        tag = overlays.label(name.upper(), 22, theme.TEXT)
        place = QRectF(tag.rect())
        place.moveCenter(tip + QPointF(0, way * (14 + place.height() / 2)))
        place.moveLeft(min(max(place.left(), 0), ROOM.right() - place.width()))
        painter.drawImage(place.topLeft(), tag)
