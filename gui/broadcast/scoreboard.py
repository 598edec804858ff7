"""The broadcast's pictures that need no camera: the scoreboard over a drawn field, and title cards."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from game.situation import Situation
from game.teams import Team
from gui.broadcast import shapes
from gui.broadcast.filmed import as_qimage
from gui.broadcast.shapes import HEIGHT, NIGHT, SLATE, WIDTH, glossy, slab, write
from gui.model.broadcast.shot import Bug, Card, Lines, Scoreboard, Side
from gui.model.game.readings import Reading
from gui.widgets import theme
from gui.widgets.drawn_field import EDGE_PX, WIDE_PX, YARD_PX, drawn_field

_MARGIN, _GAP, _TEAM_WIDTH = 24, 10, 380
_FIELD_CORNERS = ((150, 408), (1130, 408), (1256, 632), (24, 632))
"""Seen from the stands."""


def draw_scoreboard(painter: QPainter, board: Scoreboard, bug: Bug) -> None:
    painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), QColor(NIGHT))
    whole = QRectF(_MARGIN, 60, WIDTH - 2 * _MARGIN, 330 if board.situation else 572)
    for side, allowances, left in zip(
        bug.sides, board.allowances, (whole.left(), whole.right() - _TEAM_WIDTH), strict=True
    ):
        _team(painter, side, allowances, QRectF(left, whole.top(), _TEAM_WIDTH, whole.height()))
    middle = whole.adjusted(_TEAM_WIDTH + _GAP, 0, -_TEAM_WIDTH - _GAP, 0)
    clock, countdowns, down = _rows(middle, 46, 32, 22)
    if not bug.down.value:
        clock, countdowns = _rows(middle, 58, 42)
    else:
        _panel(painter, down, theme.GOLD)
        write(
            painter, bug.down.value.upper(), down.adjusted(16, 0, -16, -4), int(down.height() * 0.72), NIGHT
        )
    _reading(painter, bug.clock, clock)
    half = (middle.width() + _GAP) / 2
    _reading(painter, board.countdowns[0], countdowns.adjusted(0, 0, -half, 0))
    _reading(painter, board.countdowns[1], countdowns.adjusted(half, 0, 0, 0))
    if board.situation:
        _field(painter, board.situation, bug)


def draw_headline(painter: QPainter, board: Scoreboard) -> None:
    if board.situation:
        write(painter, board.headline, QRectF(_MARGIN, 646, WIDTH - 2 * _MARGIN, 56), 38, theme.TEXT)


def draw_card(painter: QPainter, card: Card, bug: Bug | None) -> None:
    whole = QRectF(0, 0, WIDTH, HEIGHT)
    painter.fillRect(whole, QColor(NIGHT))
    if bug is None:
        write(painter, "BUZZREF", QRectF(0, 230, WIDTH, 170), 130, theme.GOLD)
        write(painter, card.words, QRectF(0, 400, WIDTH, 60), 38, theme.QUIET, bold=False)
        return
    for side, way in zip(bug.sides, (-1, 1), strict=True):
        half = QRectF(0, 0, WIDTH, HEIGHT).translated(way * (WIDTH / 2 + 4), 0)
        slab(painter, half, glossy(side.colour, half))
        room, ink = QRectF(WIDTH / 2 + way * 335 - 255, 0, 510, HEIGHT), theme.ink_on(side.colour)
        if card.with_scores:
            write(painter, side.full_name.upper(), room.adjusted(0, 150, 0, -450), 72, ink)
            write(painter, str(side.score), room.adjusted(0, 240, 0, -160), 250, ink)
        else:
            write(painter, side.full_name.upper(), room.adjusted(0, 200, 0, -240), 104, ink)
    plate = QRectF(WIDTH / 2 - 230 - 52, 560, 460, 76)
    slab(painter, plate, QColor(NIGHT))
    write(painter, card.words.upper(), plate.adjusted(30, 0, -30, -4), 46, theme.GOLD)


def _rows(room: QRectF, *shares: int) -> list[QRectF]:
    rows, top = [], room.top()
    for share in shares:
        step = (room.height() + _GAP) * share / sum(shares)
        rows.append(QRectF(room.left(), top, room.width(), step - _GAP))
        top += step
    return rows


def _panel(painter: QPainter, room: QRectF, colour: str) -> None:
    painter.setPen(QPen(QColor(255, 255, 255, 30), 1))
    painter.setBrush(glossy(colour, room))
    painter.drawRoundedRect(room, 10, 10)


def _team(painter: QPainter, side: Side, allowances: str, room: QRectF) -> None:
    ink = theme.ink_on(side.colour)
    _panel(painter, room, side.colour)
    name, score, left = _rows(room.adjusted(20, 10, -20, -10), 22, 58, 22)
    write(painter, side.full_name.upper(), name, 52, ink)
    write(painter, str(side.score), score.adjusted(44, -30, -44, 20), int(score.height()), ink)
    write(painter, allowances, left, 28, ink, bold=False)
    if side.has_ball:
        shapes.football(painter, QPointF(room.left() + 36, score.center().y()), 42)


def _reading(painter: QPainter, reading: Reading, room: QRectF) -> None:
    _panel(painter, room, SLATE)
    caption = QRectF(room.left() + 12, room.top() + 6, room.width() - 24, min(0.28 * room.height(), 40))
    write(painter, reading.caption.upper(), caption, 30, theme.QUIET)
    value = room.adjusted(12, caption.height() - 4, -12, 2)
    write(painter, reading.value, value, int(value.height() * 0.82), shapes.CLOCK_INKS[reading.urgency])


def _field(painter: QPainter, now: Situation, bug: Bug) -> None:
    """The console's drawn field, in perspective. Places on it are in its own pixels."""
    grass = QRectF(0, EDGE_PX, 120 * YARD_PX, WIDE_PX)
    corners = QPolygonF([grass.topLeft(), grass.topRight(), grass.bottomRight(), grass.bottomLeft()])
    tilt = QTransform()
    QTransform.quadToQuad(corners, QPolygonF([QPointF(*corner) for corner in _FIELD_CORNERS]), tilt)

    def strip(from_yd: float, to_yd: float) -> QRectF:
        return QRectF((from_yd + 10) * YARD_PX, EDGE_PX, (to_yd - from_yd) * YARD_PX, WIDE_PX).normalized()

    flat = as_qimage(drawn_field()).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    with shapes.smooth_painter(flat) as marking:
        for team, side in zip(Team, bug.sides, strict=True):
            _end_zone(marking, side, strip(now.from_left(team, -10), now.from_left(team, 0)))
        ball_yd, to_gain_yd = now.from_left(now.possession, now.ball_on), Lines.of(now).to_gain_yd
        if to_gain_yd is not None:
            marking.fillRect(strip(ball_yd, to_gain_yd), QColor(255, 255, 255, 45))
            marking.fillRect(strip(to_gain_yd - 0.3, to_gain_yd + 0.3), QColor(shapes.TO_GAIN))
        marking.fillRect(strip(ball_yd - 0.3, ball_yd + 0.3), QColor(shapes.SCRIMMAGE))
    painter.save()
    painter.setTransform(tilt, True)
    painter.drawImage(grass, flat, grass)
    painter.restore()
    ball = tilt.map(QPointF((ball_yd + 10) * YARD_PX, EDGE_PX + now.across * WIDE_PX))
    shapes.football(painter, ball, 38)
    way = now.toward(now.possession).sign
    painter.setPen(QPen(QColor(theme.TEXT), 4, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for ahead in (30, 43):
        chevron = ((ahead, -9), (ahead + 9, 0), (ahead, 9))
        painter.drawPolyline(QPolygonF([ball + QPointF(way * x, y) for x, y in chevron]))


def _end_zone(painter: QPainter, side: Side, zone: QRectF) -> None:
    painter.fillRect(zone.adjusted(4, 2, -4, -2), QColor(side.colour))
    painter.save()
    painter.translate(zone.center())
    painter.rotate(-90 if zone.left() < 60 * YARD_PX else 90)
    room = QRectF(-zone.height() / 2, -zone.width() / 2, zone.height(), zone.width()).adjusted(30, 0, -30, 0)
    write(painter, side.name.upper(), room, 110, theme.ink_on(side.colour))
    painter.restore()
