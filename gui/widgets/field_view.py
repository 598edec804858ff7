"""The live field with its lines and bases, or a drawn one where no calibrated camera shows it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPicture, QPolygonF

from controller.calls.play import Toward
from controller.loop.messages import TrackedFigure
from game.situation import Situation
from game.teams import HOME_AND_AWAY, Names, Team
from gui.model.game import markers
from gui.model.game.markers import Line, Marker
from gui.model.game.marking import PassMarks
from gui.model.loop_link import LoopLink
from gui.widgets import pass_marks, text, theme
from gui.widgets.drawn_field import EDGE_PX, WIDE_PX, YARD_PX, drawn_field
from gui.widgets.picture_view import PictureView
from vision.field import Field
from vision.lens import Floats
from vision.scene import Jersey
from vision.sightings import Answer, Standing

_CARRIER_TINT = QColor(255, 190, 0, 110)
_LINE_COLOURS = {
    Line.BALL: theme.SKY,
    Line.TO_GAIN: theme.GOLD,
    Line.CATCH: theme.SKY,
    Line.PROPOSED: theme.TEXT,
}


def field_frame(field: Field) -> QRectF:
    size, apron = field.size, field.base.length_mm / 2
    xs, ys = (
        (-size.end_zone_mm - apron, size.length_mm + size.end_zone_mm + apron),
        (-apron, size.width_mm + apron),
    )
    corners = field.to_pixels([(x, y) for x in xs for y in ys])
    return QRectF(QPointF(*corners.min(0)), QPointF(*corners.max(0)))


@dataclass(frozen=True)
class FieldOverlay:
    """What is drawn over the field."""

    situation: Situation | None = None
    figures: tuple[TrackedFigure, ...] = ()
    carrier: int | None = None
    toward: Toward = Toward.RIGHT
    ringed_px: tuple[tuple[float, float], ...] = ()
    """Whom to tap."""
    flagged: frozenset[int] = frozenset()
    names: Names = HOME_AND_AWAY
    colours: tuple[str, str] = (theme.BUTTON, theme.BUTTON)
    """Home's, then away's."""
    lines: tuple[Marker, ...] | None = None
    """With none, those of the situation before its snap."""
    passing: PassMarks = PassMarks()  # noqa: RUF009 (a tuple)


class FieldView(PictureView):
    """The field, with the game's lines and the figures' outlines on it."""

    spotted = Signal(float, float)
    """A drag has ended: yards from the left goal line, and the share of the way across."""

    def __init__(self) -> None:
        super().__init__("Field")
        self.field: Field | None = None
        self.whole_field: QRectF | None = None
        self.marks = FieldOverlay()
        self.movable = False
        self.extra: Callable[[QPainter], None] | None = None
        """Paints above the lines and under the figures' outlines."""
        self._dragged: QPointF | None = None
        self._labelled: list[QRectF] = []
        self._lines_labelled: list[QRectF] = []
        self._lines = QPicture()
        self._lines_for: object = None
        self._running = False

    @property
    def measurable(self) -> bool:
        return self.field is not None or self.picture is drawn_field()

    def present(self, link: LoopLink, marks: FieldOverlay, for_spots: bool = False) -> None:
        """`for_spots` prefers the drawn field to a camera that is not calibrated."""
        filmed = link.picture is not None and (link.field is not None or not for_spots)
        if (field := link.field if filmed else None) is not self.field:
            self.field = field
            self.frame = self.whole_field = field_frame(field) if field else None
            self.update()
        self.show_picture(*((link.picture, link.scale) if filmed else (drawn_field(), 1.0)))
        if filmed:
            link.shown_scale = self.wanted_scale
        self._running = link.running
        dimmed = filmed and not link.state.live
        if self._gist(marks, dimmed) != self._gist(self.marks, self.dimmed):
            self.update()
        self.marks, self.dimmed = marks, dimmed

    def pixels(self, spots: Floats) -> Floats:
        """From yards off the left goal line and shares of the way across."""
        if self.field:
            return self.field.to_pixels(spots * (self.field.size.yard_mm, self.field.size.width_mm))
        return spots * (YARD_PX, WIDE_PX) + (10 * YARD_PX, EDGE_PX)

    def spot_at(self, x_px: float, y_px: float) -> tuple[float, float]:
        if self.field:
            x_mm, y_mm = self.field.to_field([(x_px, y_px)])[0].tolist()
            return x_mm / self.field.size.yard_mm, y_mm / self.field.size.width_mm
        return x_px / YARD_PX - 10, (y_px - EDGE_PX) / WIDE_PX

    def drag(self, before: QPointF, now: QPointF, ended: bool) -> None:
        at = self.pixel_at(now)
        movable = self.movable and self.measurable
        self._dragged = at if movable and not ended else None
        self.update()
        if ended and movable and self.rect().contains(now.toPoint()):
            self.spotted.emit(*self.spot_at(at.x(), at.y()))
        elif ended and not movable:  # A finger that slid meant to tap.
            self.tapped.emit(at.x(), at.y())

    def draw_over(self, painter: QPainter) -> None:
        marks, self._labelled = self.marks, []
        if marks.situation and self.measurable:
            self._replay_lines(painter, marks.situation)
        if self.extra:
            self.extra(painter)
        # Shape says all that colour does: the dark team is dashed, and the fallen are crossed.
        for jersey, colour in ((Jersey.DARK, theme.SKY), (Jersey.WHITE, theme.PINK)):
            pen = self.pen(colour, 1, dashed=jersey is Jersey.DARK)
            if self._running:  # Nobody taps then, and a hairline costs a fraction to draw.
                pen.setWidth(0)
            painter.setPen(pen)
            for outline in self.polygons([one.outline_px for one in marks.figures if one.jersey is jersey]):
                painter.drawPolygon(outline)
        for figure in marks.figures:
            if figure.player == marks.carrier or figure.player in marks.flagged or not figure.upright:
                self._point_out(painter, figure)
            if figure.standing:
                self._mark_standing(painter, figure, figure.standing)
        if self.field:
            pass_marks.draw(self, painter, self.field, marks.passing, marks.figures)
        painter.setPen(self.pen(theme.GOLD, 2, dashed=True))
        for place in marks.ringed_px:
            painter.drawEllipse(self.place_of(*place), 16 * theme.unit(self), 16 * theme.unit(self))
        if self._dragged is not None:
            yard = round(2 * self.spot_at(self._dragged.x(), self._dragged.y())[0]) / 2
            middle = self._draw_line(painter, yard, theme.TEXT).at(2)
            self.label(painter, f"Spot: {min(yard, 100 - yard):g}", middle, theme.TEXT)

    def label(self, painter: QPainter, words: str, middle: QPointF, colour: str) -> None:
        """It steps up or down to keep clear of the labels before it, and is left out if it cannot."""
        unit = theme.unit(self)
        if not 0 <= middle.x() <= self.width():
            return
        room = QRectF(0, 0, (6.5 * len(words) + 12) * unit, 16 * unit)
        y = min(max(middle.y(), 8 * unit), self.height() - 8 * unit)
        for step in (0, 17, -17):
            room.moveCenter(QPointF(middle.x(), y + step * unit))
            inside = room.top() >= 0 and room.bottom() <= self.height()
            if inside and not any(room.intersects(other) for other in self._labelled):
                self._labelled.append(room)
                super().label(painter, words, room.center(), colour)
                return

    def _name_end_zone(self, painter: QPainter, now: Situation, team: Team) -> None:
        corners = [(now.from_left(team, yard), across) for yard, across in ((0, 0), (-10, 1))]
        zone = self.polygon(self.pixels(np.array(corners))).boundingRect()
        name, colour = self.marks.names[team], self.marks.colours[list(Team).index(team)]
        if self.field:  # The real one has its own paint.
            self.label(painter, name, QPointF(zone.center().x(), zone.bottom()), theme.TEXT)
            return
        painter.fillRect(zone.adjusted(1, 1, -1, -1), QColor(colour))
        painter.save()
        painter.translate(zone.center())
        painter.rotate(-90 if zone.center().x() < self.width() / 2 else 90)
        room = QRectF(-zone.height() / 2, -zone.width() / 2, zone.height(), zone.width()).toRect()
        self._write(painter, name.upper(), room, theme.TITLE, theme.ink_on(colour))
        painter.restore()

    def _write(self, painter: QPainter, words: str, room: QRect, size: float, ink: str) -> None:
        size_px = round(size * theme.unit(self))
        fitted = text.fit(words, self.font().family(), size_px, True, room.width() * 9 // 10, room.height())
        text.paint(painter, fitted, room, ink, text.CENTRE)

    def _replay_lines(self, painter: QPainter, now: Situation) -> None:
        """They stand still while the figures move, and working them out costs more than painting them."""
        view = (self.size(), self.font(), self.place_of(0, 0), self.place_of(1000, 0), id(self.field))
        if (wanted := (self._gist(self.marks, self.dimmed), view)) != self._lines_for:
            self._lines, self._lines_for = QPicture(), wanted
            with QPainter(self._lines) as recording:
                recording.setRenderHints(painter.renderHints())
                self._draw_lines(recording, now)
            self._lines_labelled = self._labelled
        self._labelled = self._lines_labelled.copy()
        painter.drawPicture(0, 0, self._lines)

    def _draw_lines(self, painter: QPainter, now: Situation) -> None:
        for team in Team:
            self._name_end_zone(painter, now, team)
        shown = markers.before_the_snap(now) if self.marks.lines is None else self.marks.lines
        # The lines come first, so that none crosses a name.
        lines = [self._draw_line(painter, one.from_left_yd, _LINE_COLOURS[one.line]) for one in shown]
        for marker, line in zip(shown, lines, strict=True):
            name = {Toward.RIGHT: "{} →", Toward.LEFT: "← {}", None: "{}"}[marker.toward].format(marker.name)
            end = line.last() if marker.line in (Line.TO_GAIN, Line.PROPOSED) else line.first()
            self.label(painter, name, end, _LINE_COLOURS[marker.line])
            if marker.line is Line.BALL and not self.marks.figures:
                self._draw_ball(painter, marker.from_left_yd, now.across)

    def _draw_ball(self, painter: QPainter, yard: float, across: float) -> None:
        painter.setPen(self.pen(theme.TEXT, 1))
        painter.setBrush(QColor("#8a4b20"))
        ball = self.place_of(*self.pixels(np.array([(yard, across)]))[0].tolist())
        painter.drawEllipse(ball, 9 * theme.unit(self), 5 * theme.unit(self))
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def _draw_line(self, painter: QPainter, yard: float, colour: str) -> QPolygonF:
        line = self.polygon(self.pixels(np.column_stack([np.full(5, yard), np.linspace(0, 1, 5)])))
        painter.setPen(self.pen(colour, 2, dashed=colour == theme.GOLD))
        painter.drawPolyline(line)
        return line

    def _point_out(self, painter: QPainter, figure: TrackedFigure) -> None:
        outline, carries = self.polygon(figure.outline_px), figure.player == self.marks.carrier
        centre, reach = outline.boundingRect().center(), 5 * theme.unit(self)
        if not figure.upright:
            painter.setPen(self.pen(theme.RED, 2))
            for arm in (QPointF(reach, reach), QPointF(reach, -reach)):
                painter.drawLine(centre - arm, centre + arm)
        if figure.player in self.marks.flagged:
            painter.setPen(self.pen(theme.RED, 2))
            painter.drawPolygon(outline)
            if self.rect().contains(centre.toPoint()):
                self.label(painter, "!", centre, theme.GOLD)
        if carries:
            painter.setPen(self.pen(theme.GOLD, 2))
            painter.setBrush(_CARRIER_TINT)
            painter.drawPolygon(outline)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            ahead = reach * self.marks.toward.sign
            chevron = [QPointF(2.4 * ahead, -reach), QPointF(3.4 * ahead, 0), QPointF(2.4 * ahead, reach)]
            painter.setPen(self.pen(theme.GOLD, 2.5))
            painter.drawPolyline(QPolygonF(chevron).translated(centre))

    def _mark_standing(self, painter: QPainter, figure: TrackedFigure, standing: Standing) -> None:
        centre, reach = self.polygon(figure.outline_px).boundingRect().center(), 2.5 * theme.unit(self)
        if standing.engaged is not Answer.NO:
            painter.setPen(self.pen(theme.BACK, 3))
            painter.drawEllipse(centre, reach, reach)
            painter.setPen(self.pen(theme.GOLD, 1.2))
            painter.setBrush(QColor(theme.GOLD if standing.engaged is Answer.YES else theme.BACK))
            painter.drawEllipse(centre, reach, reach)
            painter.setBrush(Qt.BrushStyle.NoBrush)
        if standing.in_bounds is not Answer.YES and self.rect().contains(centre.toPoint()):
            inward = QPointF(0, 7 * reach if centre.y() < self.height() / 2 else -7 * reach)
            self.label(
                painter, "Out" if standing.in_bounds is Answer.NO else "Out?", centre + inward, theme.GOLD
            )

    @staticmethod
    def _gist(marks: FieldOverlay, dimmed: bool) -> tuple[object, ...]:
        """Outlines move only with a new picture, which is drawn anyway."""
        return replace(marks, figures=()), len(marks.figures), dimmed
