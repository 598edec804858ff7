"""A camera's picture as it is broadcast: panned and zoomed, with lines and a ring under the figures."""

from functools import lru_cache

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from controller.loop.shared import for_display
from gui.broadcast import overlays, shapes
from gui.model.broadcast import framing
from gui.model.broadcast.shot import Filmed
from gui.model.broadcast.turf import Turf
from gui.widgets import theme
from vision.frames import Image

ROOM = QRectF(0, 0, shapes.WIDTH, shapes.HEIGHT - shapes.BUG_HEIGHT)
_LINE_BASES, _RING_BASES, _RING_LINE_BASES = 0.11, 0.85, 0.06
_TAG_HEIGHT = 52
_OPACITY = 0.88
_SUBPIXEL_BITS = 4
_TURN = np.linspace(0, 2 * np.pi, 33)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def as_qimage(pixels: Image, form: QImage.Format = QImage.Format.Format_RGB32) -> QImage:
    """It shares the array's memory, so the array must outlive it."""
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], form)


def draw_filmed(painter: QPainter, pixels: Image, filmed: Filmed, picture: Image) -> None:
    """`painter` paints on `pixels`."""
    # A large camera's live picture has been made smaller.
    scale = picture.shape[1] / filmed.turf.empty.shape[1] if filmed.turf else 1.0
    view = filmed.view or framing.fitting(0, 0, picture.shape[1], picture.shape[0])
    zoom = ROOM.width() / view.width
    from_camera = QTransform(zoom, 0, 0, zoom, *(ROOM.center() - QPointF(view.x, view.y) * zoom).toTuple())
    from_picture = QTransform.fromScale(1 / scale, 1 / scale) * from_camera
    whole = QRect(0, 0, picture.shape[1], picture.shape[0])
    seen = from_picture.inverted()[0].mapRect(ROOM).toAlignedRect().adjusted(-1, -1, 1, 1) & whole
    to_pixels = from_picture * painter.transform()
    _zoom(picture, seen, to_pixels, pixels[: round(painter.transform().mapRect(ROOM).height())])
    if filmed.turf:
        painter.save()
        painter.setTransform(to_pixels)
        _paint_the_turf(painter, filmed, filmed.turf, picture, seen)
        painter.restore()
    for player, colour in zip(filmed.picked, (theme.GOLD, theme.SKY), strict=True):
        if isinstance(player, int) and player in filmed.outlines_px:
            outline = [QPointF(*point) for point in (filmed.outlines_px[player] + 0.5).tolist()]
            painter.setPen(QPen(QColor(colour), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(from_camera.map(QPolygonF(outline)))
    if filmed.turf and filmed.ball_px:
        ring_px = (_RING_BASES + _RING_LINE_BASES) * filmed.turf.base_px * zoom
        _point_at(painter, from_camera.map(QPointF(*filmed.ball_px)), ring_px, filmed.name, filmed.name_below)


def _box(part: QRect) -> tuple[slice, slice]:
    return slice(part.top(), part.bottom() + 1), slice(part.left(), part.right() + 1)


def _blue_first(colour: str) -> tuple[int, int, int, int]:
    levels = QColor(colour)
    return levels.blue(), levels.green(), levels.red(), 255


def _four_bytes(part: Image) -> Image:
    return part if part.shape[2] == 4 else for_display(part)


def _zoom(picture: Image, seen: QRect, to_pixels: QTransform, room: Image) -> None:
    """OpenCV does this in half of Qt's time, and lets the window's thread run meanwhile."""
    outside = _blue_first(shapes.NIGHT)
    if seen.isEmpty():
        room[:] = outside
        return
    # OpenCV counts from the middle of a pixel, and Qt from its corner.
    zoom, origin = to_pixels.m11(), to_pixels.map(QPointF(seen.topLeft()) + QPointF(0.5, 0.5))
    matrix = np.array([[zoom, 0, origin.x() - 0.5], [0, zoom, origin.y() - 0.5]])
    cv2.warpAffine(_four_bytes(picture[_box(seen)]), matrix, room.shape[1::-1], room, borderValue=outside)


def _paint_the_turf(painter: QPainter, filmed: Filmed, turf: Turf, picture: Image, seen: QRect) -> None:
    """Only where the turf is bare, so that the paint seems to lie under whatever stands on it."""
    scale = picture.shape[1] / turf.empty.shape[1]
    turf.follow_light(picture)
    marks = [
        (turf.line_px(yard), colour, _LINE_BASES)
        for yard, colour in zip(filmed.lines, (shapes.SCRIMMAGE, shapes.TO_GAIN), strict=True)
        if yard is not None
    ]
    if filmed.ball_px:
        marks.append((filmed.ball_px + _CIRCLE * _RING_BASES * turf.base_px, "#ffffff", _RING_LINE_BASES))
    outlines = (np.array([*filmed.outlines_px.values()]) * scale + 0.5).astype(np.int32)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for points_px, colour, width in marks:
        points = np.rint(points_px * scale * 2**_SUBPIXEL_BITS).astype(np.int32)
        place, paint = _line(points.tobytes(), max(round(width * turf.base_px * scale), 1), colour)
        if (part := place & seen).isEmpty():
            continue
        bare = turf.bare(_four_bytes(picture[_box(part)]), _box(part), outlines)
        paint = paint[_box(part.translated(-place.topLeft()))]
        shown = np.asarray(cv2.copyTo(paint, bare), np.uint8)
        painter.drawImage(part.topLeft(), as_qimage(shown, QImage.Format.Format_ARGB32_Premultiplied))


@lru_cache(6)
def _line(points: bytes, thickness: int, colour: str) -> tuple[QRect, Image]:
    """Where a line lies in the picture, and its paint. `points` are in sixteenths of a pixel."""
    line, margin = np.frombuffer(points, np.int32).reshape(-1, 2), thickness + 1
    place = QRect(*cv2.boundingRect(line >> _SUBPIXEL_BITS)).adjusted(-margin, -margin, margin, margin)
    paint = np.zeros((place.height(), place.width(), 4), np.uint8)
    levels = [_OPACITY * level for level in _blue_first(colour)]
    moved = line - (np.array(place.topLeft().toTuple(), np.int32) << _SUBPIXEL_BITS)
    cv2.polylines(paint, [moved], False, levels, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    return place, np.asarray(cv2.GaussianBlur(paint, (3, 3), 0), np.uint8)


def _point_at(painter: QPainter, runner: QPointF, ring_px: float, name: str, below: bool) -> None:
    """An arrowhead shows in a pile, where the ring does not. It keeps inside the picture."""
    room_above, room_below = (
        room - ring_px > _TAG_HEIGHT for room in (runner.y(), ROOM.height() - runner.y())
    )
    way = 1 if not room_above or (below and room_below) else -1
    tip = runner + QPointF(0, way * (ring_px + 3))
    painter.setPen(QPen(QColor(shapes.NIGHT), 1.5))
    painter.setBrush(QColor(theme.TEXT))
    painter.drawPolygon(QPolygonF([tip, tip + QPointF(-12, way * 16), tip + QPointF(12, way * 16)]))
    if name:
        tag = overlays.label(name.upper(), 22, painter.transform().m11())
        place = QRectF(QPointF(), tag.deviceIndependentSize())
        place.moveCenter(tip + QPointF(0, way * (14 + place.height() / 2)))
        place.moveLeft(min(max(place.left(), 0), ROOM.right() - place.width()))
        shapes.stamp(painter, tag, place.left(), place.top())
