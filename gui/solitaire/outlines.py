"""A play's figures drawn on the field: where each stands, which way he faces, and who is in place."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from game.advice.lineup import Ruler
from game.solitaire.placing import Outline, Placed
from gui.model.solitaire.lineup import ruler_of
from gui.model.solitaire.solitaire import Solitaire
from gui.widgets import theme
from gui.widgets.field_view import FieldView
from vision.lens import Floats
from vision.scene import Jersey, Pose

_LIT = QColor(60, 255, 130, 190)
_FACING_WRONG = QColor(255, 170, 0, 170)
_UNLIT = QColor(0, 0, 0, 110)
_JERSEYS = {Jersey.DARK: QColor("#16213a"), Jersey.WHITE: QColor("#f2f2f2")}
_BASE = np.array([(-1, -1), (0.6, -1), (1, 0), (0.6, 1), (-1, 1)]) / 2
"""In base lengths and widths, with a point at the front."""
_ARROW = np.array([(0.5, 0), (1.5, 0), (1.25, -0.3), (1.5, 0), (1.25, 0.3)])


def draw_play(painter: QPainter, view: FieldView, outlines: Sequence[Outline], ruler: Ruler) -> None:
    """On a live picture the outlines are see-through, and light up. On the drawn field they are figures."""
    for outline in outlines:
        empty = _UNLIT if view.field else _JERSEYS[outline.pose.jersey]
        fills = {Placed.RIGHT: _LIT, Placed.FACING_WRONG: _FACING_WRONG, Placed.NOT_YET: empty}
        painter.setBrush(fills[outline.placed])
        vacant = view.field is not None and outline.placed is Placed.NOT_YET
        painter.setPen(view.pen(theme.GOLD if outline.spot.has_ball else theme.TEXT, 1.4, dashed=vacant))
        painter.drawPolygon(view.polygon(_pixels(view, _BASE, outline.pose, ruler)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for outline in outlines:
        if outline.spot.turn_deg or outline.spot.target:
            painter.setPen(view.pen(theme.GOLD if outline.spot.has_ball else theme.TEXT, 1.2))
            painter.drawPolyline(view.polygon(_pixels(view, _ARROW, outline.pose, ruler)))
    job = "Throws" if any(outline.spot.target for outline in outlines) else "Carries"
    for outline in outlines:
        if outline.spot.has_ball or outline.spot.target:
            words, ahead = (job, -1.5) if outline.spot.has_ball else (str(outline.spot.target), 1.9)
            place = _pixels(view, np.array([(ahead, 0)]), outline.pose, ruler)[0]
            view.label(painter, words, view.place_of(*place.tolist()), theme.GOLD)


def ring(painter: QPainter, view: FieldView, outline_px: Floats, words: str) -> None:
    """Round a figure that the camera follows, with his job above it."""
    box = view.polygon(outline_px).boundingRect()
    radius = 0.6 * math.hypot(box.width(), box.height())
    painter.setPen(view.pen(theme.GOLD, 2.5))
    painter.drawEllipse(box.center(), radius, radius)
    view.label(painter, words, box.center() - QPointF(0, radius + 8 * theme.unit(view)), theme.GOLD)


def _pixels(view: FieldView, shape: Floats, pose: Pose, ruler: Ruler) -> Floats:
    turn = math.radians(pose.heading_deg)
    rotation = np.array([(math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))])
    points_mm = shape * (ruler.base.length_mm, ruler.base.width_mm) @ rotation + (pose.x_mm, pose.y_mm)
    return view.pixels(points_mm / (ruler.field.yard_mm, ruler.field.width_mm))


class Outlines:
    """Keeps the game screen's field drawn with Buzzref's play, and with the receiver that it names."""

    def __init__(self, view: FieldView, solitaire: Solitaire) -> None:
        self._view, self._solitaire = view, solitaire
        self._outlines: list[Outline] = []
        self._target: int | None = None
        view.extra = self._draw

    def refresh(self) -> None:
        shown = self._solitaire.lineup.outlines(), self._solitaire.quarterback.target_figure()
        if shown != (self._outlines, self._target):
            self._outlines, self._target = shown
            self._view.update()

    def _draw(self, painter: QPainter) -> None:
        link = self._solitaire.link
        if self._view.measurable:
            draw_play(painter, self._view, self._outlines, ruler_of(link))
        for figure in link.state.figures:
            if figure.player == self._target:
                ring(painter, self._view, figure.outline_px, "Receiver")
