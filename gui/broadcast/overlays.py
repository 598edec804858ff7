"""What lies over the picture: the score bug, captions, badges and wipes. Each is drawn once, and kept."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.broadcast import shapes
from gui.broadcast.shapes import BUG_HEIGHT, HEIGHT, NIGHT, SLATE, WIDTH, glossy, slab, width_of, write
from gui.model.broadcast.shot import Badge, Bug, Caption, Side, Wipe
from gui.model.game.readings import Reading
from gui.widgets import text, theme

CAPTION_HEIGHT = 64
_TEAM_WIDTH, _CLOCK_WIDTH, _COUNTDOWN_WIDTH = 340, 180, 170
_BADGE_HEIGHT = 36


@lru_cache(4)
def score_bug(bug: Bug, scale: float) -> QImage:
    image = shapes.clear_image(WIDTH, BUG_HEIGHT, scale)
    with shapes.smooth_painter(image) as painter:
        whole = QRectF(0, 0, WIDTH, BUG_HEIGHT)
        painter.fillRect(whole, glossy(SLATE, whole))
        for place, side in enumerate(bug.sides):
            _team(painter, side, QRectF(place * _TEAM_WIDTH, 0, _TEAM_WIDTH - 4, BUG_HEIGHT))
        clock = QRectF(2 * _TEAM_WIDTH, 0, _CLOCK_WIDTH, BUG_HEIGHT)
        _reading(painter, bug.clock, clock)
        down = QRectF(clock.right(), 0, WIDTH - clock.right() - _COUNTDOWN_WIDTH, BUG_HEIGHT)
        countdown = QRectF(down.right(), 0, _COUNTDOWN_WIDTH, BUG_HEIGHT)
        if bug.countdown:
            _reading(painter, bug.countdown, countdown)
        else:
            write(painter, "BUZZREF", countdown, 26, "#6b7787")
        if bug.down.value:
            slab(painter, down, glossy(theme.GOLD, down))
            _reading(painter, bug.down, down, NIGHT)
        painter.fillRect(QRectF(0, 0, WIDTH, 2), QColor(255, 255, 255, 70))
    return image


def _team(painter: QPainter, side: Side, room: QRectF) -> None:
    ink, left = theme.ink_on(side.colour), room.left() + 26
    slab(painter, room.adjusted(0 if room.left() else -20, 0, 0, 0), glossy(side.colour, room))
    write(painter, side.name.upper(), QRectF(left, 8, 200, 44), 34, ink, text.LEFT)
    step = 96 / max(side.most_timeouts, 3)
    for place in range(side.most_timeouts):  # A dash for each, dimmed once it is spent.
        dash = QColor(ink)
        dash.setAlpha(255 if place < side.timeouts else 60)
        slab(painter, QRectF(left + 1 + place * step, 59, 0.8 * step, 6), dash)
    if side.has_ball:
        shapes.football(painter, QPointF(left + 120, 62), 26)
    write(painter, str(side.score), QRectF(room.right() - 104, -2, 84, BUG_HEIGHT), 62, ink, text.RIGHT)


def _reading(painter: QPainter, reading: Reading, room: QRectF, ink: str = "") -> None:
    room = room.adjusted(14, 0, -14, 0)
    if reading.caption:
        write(painter, reading.caption.upper(), room.adjusted(0, 7, 0, -51), 17, ink or theme.QUIET)
        room = room.adjusted(0, 24, 0, -4)
    write(painter, reading.value.upper(), room, 42, ink or shapes.CLOCK_INKS[reading.urgency])


@lru_cache(4)
def caption_strip(caption: Caption, scale: float) -> QImage:
    headline, colour = caption.headline.upper(), caption.colour or theme.TEXT
    most = 520 if caption.detail else WIDTH - 160
    head = QRectF(12, 0, min(width_of(headline, 42), most) + 56, CAPTION_HEIGHT)
    detail_width = min(width_of(caption.detail, 27, bold=False) + 56, WIDTH - 80 - head.right())
    detail = QRectF(head.right() - 1, 0, detail_width if caption.detail else 0, CAPTION_HEIGHT)
    image = shapes.clear_image(detail.right() + 24, CAPTION_HEIGHT, scale)
    with shapes.smooth_painter(image) as painter:
        slab(painter, detail, glossy(SLATE, detail))
        slab(painter, head, glossy(colour, head))
        slab(painter, QRectF(detail.right() + 3, 0, 6, CAPTION_HEIGHT), QColor(theme.GOLD))
        write(painter, headline, head.adjusted(28, 0, -28, -3), 42, theme.ink_on(colour))
        if caption.detail:
            write(painter, caption.detail, detail.adjusted(28, 2, -28, -4), 27, theme.TEXT, text.LEFT, False)
    return image


@lru_cache(4)
def badge(kind: Badge, scale: float) -> QImage:
    words, live = kind.upper(), kind is Badge.LIVE
    room = QRectF(6, 0, width_of(words, 23) + 32 + 18 * live, _BADGE_HEIGHT)
    image = shapes.clear_image(room.right() + 6, _BADGE_HEIGHT, scale)
    with shapes.smooth_painter(image) as painter:
        slab(painter, room, QColor(11, 14, 19, 215) if live else QColor(theme.GOLD))
        write(painter, words, room.adjusted(18 * live, 0, 0, -2), 23, theme.TEXT if live else NIGHT)
        if live:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor("#ff3b30"))
            painter.drawEllipse(QPointF(room.left() + 21, _BADGE_HEIGHT / 2), 5.5, 5.5)
    return image


@lru_cache(4)
def label(words: str, size: int, scale: float) -> QImage:
    """A runner's name, or a notice."""
    room = QRectF(6, 0, min(width_of(words, size), WIDTH - 360) + 28, round(1.5 * size))
    image = shapes.clear_image(room.right() + 6, room.height(), scale)
    with shapes.smooth_painter(image) as painter:
        slab(painter, room, QColor(theme.TEXT))
        write(painter, words, room.adjusted(14, 0, -14, -2), size, NIGHT)
    return image


def draw_wipe(painter: QPainter, wipe: Wipe) -> None:
    lean = HEIGHT * shapes.SLANT
    eased = 0.25 * wipe.place + 0.75 * wipe.place * abs(wipe.place)  # It lingers while it can be read.
    band = QRectF(-lean, 0, WIDTH + 2 * lean, HEIGHT).translated(eased * (WIDTH + 2.5 * lean), 0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for edge in (band.left() - 70, band.right() + 30):
        slab(painter, QRectF(edge, 0, 40, HEIGHT), QColor(theme.GOLD))
    slab(painter, band, QColor(wipe.colour))
    write(
        painter, wipe.words.upper(), band.adjusted(2 * lean, 0, -2 * lean, 0), 150, theme.ink_on(wipe.colour)
    )
