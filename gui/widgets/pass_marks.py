"""Drawing a pass on the field's picture: who is open, the stick's ring and the target."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from controller.loop.messages import TrackedFigure
from gui.model.game.marking import PassMarks
from gui.widgets import theme
from gui.widgets.picture_view import PictureView
from vision.field import Field
from vision.sightings import Answer

_OPEN = "#7dff9b"
_COLOURS = {Answer.YES: _OPEN, Answer.UNSURE: theme.GOLD, Answer.NO: theme.QUIET}


def draw(
    view: PictureView, painter: QPainter, field: Field, marks: PassMarks, figures: Sequence[TrackedFigure]
) -> None:
    unit = theme.unit(view)
    if marks.ring:
        ring = view.polygon(field.to_pixels(np.array(marks.ring)))
        for colour, weight in ((theme.BACK, 4.0), (theme.GOLD, 2.0)):  # It must show on any paint.
            painter.setPen(view.pen(colour, weight))
            painter.drawPolygon(ring)
    if marks.target:
        target = view.place_of(*field.to_pixels(np.array([marks.target]))[0].tolist())
        for colour, weight in ((theme.BACK, 5), (theme.TEXT, 2.5)):
            painter.setPen(view.pen(colour, weight))
            painter.drawEllipse(target, 8 * unit, 8 * unit)
            painter.drawPoint(target)
    outlines = {figure.player: figure.outline_px for figure in figures}
    for player, word, is_open in marks.labels:
        if player in outlines:
            outline = view.polygon(outlines[player])
            painter.setPen(view.pen(_COLOURS[is_open], 2.5))
            painter.drawPolygon(outline)
            box = outline.boundingRect()
            view.label(painter, word, QPointF(box.center().x(), box.top() - 10 * unit), _COLOURS[is_open])
