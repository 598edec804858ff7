"""Words that shrink to fit their place. They are painted, so nobody's text is ever read as markup."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import theme

SMALLEST_PX = 10
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
CENTRE = Qt.AlignmentFlag.AlignCenter


class Fitted(NamedTuple):
    """The type and the words that fit a place."""

    font: QFont
    flags: int
    words: str
    """Cut short only where even the smallest type would not do."""


@lru_cache(512)
def fit(words: str, family: str, size_px: int, bold: bool, width: int, height: int) -> Fitted:
    font, room = QFont(family), QRect(0, 0, width, height)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)  # Digits of one width, so that a running clock holds still.

    def fits(text: str, flags: int) -> bool:
        needed = QFontMetrics(font).boundingRect(room, flags, text)
        return needed.width() <= width and needed.height() <= height

    flags = Qt.TextFlag.TextWordWrap.value
    while True:
        font.setPixelSize(size_px)
        if fits(words, flags):
            return Fitted(font, flags, words)
        if size_px <= SMALLEST_PX:
            break
        size_px = int(size_px * 0.95)
    flags, kept = Qt.TextFlag.TextWrapAnywhere.value, words
    while len(kept) > 1 and not fits(kept, flags):
        kept = kept[: int((len(kept) - 1) * 0.95)] + "…"
    return Fitted(font, flags, kept)


def paint(painter: QPainter, fitted: Fitted, room: QRect, colour: str, align: Qt.AlignmentFlag) -> None:
    painter.setFont(fitted.font)
    painter.setPen(QColor(colour))
    painter.drawText(room, fitted.flags | align.value, fitted.words)


def extent(fitted: Fitted, room: QRect) -> QSize:
    return QFontMetrics(fitted.font).boundingRect(room, fitted.flags, fitted.words).size()


def inset(widget: QWidget) -> int:
    """The layouts' gaps do not grow with the window, so each ground leaves a margin that does."""
    return round(2 * (theme.unit(widget) - 1))


def paint_ground(painter: QPainter, widget: QWidget, colour: str) -> None:
    radius, margin = theme.RADIUS_PX * theme.unit(widget), inset(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(widget.rect().adjusted(margin, margin, -margin, -margin), radius, radius)


def paint_outline(painter: QPainter, widget: QWidget, colour: str, weight: float) -> None:
    unit = theme.unit(widget)
    margin, radius = inset(widget) + weight * unit / 2, theme.RADIUS_PX * unit
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), weight * unit))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(widget.rect()).adjusted(margin, margin, -margin, -margin), radius, radius)


class Text(QWidget):
    """`size` and `height` are in pixels of the Pi's display. With no `height` it takes what is left."""

    def __init__(
        self,
        words: str = "",
        size: float = theme.BODY,
        *,
        height: float | None = None,
        bold: bool = False,
        colour: str = theme.TEXT,
        align: Qt.AlignmentFlag = LEFT,
        ground: str | None = None,
    ) -> None:
        super().__init__()
        self.words, self._colour, self._ground = words, colour, ground
        self._size, self._height, self._bold, self._align = size, height, bold, align
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored, policy.Expanding if height is None else policy.Fixed)
        self.setAccessibleName(words)

    def say(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setAccessibleName(words)
            self.update()

    def tint(self, colour: str, ground: str | None = None) -> None:
        if (colour, ground) != (self._colour, self._ground):
            self._colour, self._ground = colour, ground
            self.update()

    def fitted(self) -> Fitted:
        size_px, room = round(self._size * theme.unit(self)), self._room()
        return fit(self.words, self.font().family(), size_px, self._bold, room.width(), room.height())

    def sizeHint(self) -> QSize:
        return QSize(0, round((self._height or 0) * theme.unit(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._ground:
                paint_ground(painter, self, self._ground)
            paint(painter, self.fitted(), self._room(), self._colour, self._align)

    def _room(self) -> QRect:
        return self.rect().adjusted(8, 2, -8, -2) if self._ground else self.rect()


def note(words: str = "", height: float | None = None) -> Text:
    return Text(words, theme.BODY, height=height, colour=theme.QUIET, align=TOP)
