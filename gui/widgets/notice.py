"""A line of words in the look of its kind: an instruction, a problem or good news."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from gui.model.notices import Tone
from gui.widgets import icons, text, theme
from gui.widgets.text import Text


class ToneLook(NamedTuple):
    """The icon tells the kinds apart as well as the colours do."""

    icon: str
    accent: str
    ground: str


LOOKS = {
    Tone.NEWS: ToneLook("whistle", theme.QUIET, theme.PANEL),
    Tone.INSTRUCTION: ToneLook("information", theme.SKY, "#0e2a40"),
    Tone.QUESTION: ToneLook("help-circle", theme.GOLD, "#3a2f08"),
    Tone.PROBLEM: ToneLook("alert", "#ff8a80", "#54171b"),
    Tone.SUCCESS: ToneLook("check-circle", "#5fe39a", "#0f3822"),
}
NOTICE_PX = 36
_ICON_PX = 22


def paint_progress(painter: QPainter, track: QRectF, done: float, colour: str) -> None:
    """A bar that is filled from the left, `done` of the way."""
    radius, filled = track.height() / 2, QRectF(track)
    filled.setWidth(track.width() * min(max(done, 0.0), 1.0))
    painter.setPen(Qt.PenStyle.NoPen)
    for part, paint in ((track, QColor(255, 255, 255, 40)), (filled, QColor(colour))):
        painter.setBrush(paint)
        painter.drawRoundedRect(part, radius, radius)


class Notice(Text):
    """It keeps its room while it has nothing to say, so that nothing around it moves."""

    def __init__(self, height: float | None = NOTICE_PX) -> None:
        super().__init__(size=theme.BODY, height=height)
        self.tone = Tone.INSTRUCTION
        self.done: float | None = None

    def present(self, words: str, tone: Tone = Tone.INSTRUCTION, done: float | None = None) -> None:
        """With `done`, from 0 to 1, it has a progress bar."""
        self.say(words)
        if (tone, done) != (self.tone, self.done):
            self.tone, self.done = tone, done
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.words:
            return
        look, unit, room = LOOKS[self.tone], theme.unit(self), self._room()
        side = round(_ICON_PX * unit)
        with QPainter(self) as painter:
            text.paint_ground(painter, self, look.ground)
            icon = QRect(round(10 * unit), (self.height() - side) // 2, side, side)
            icons.paint(painter, "timer-sand" if self.done is not None else look.icon, icon, look.accent)
            text.paint(painter, self.fitted(), room, theme.TEXT, text.LEFT)
            if self.done is not None:
                track = QRectF(room.left(), self.height() - 9 * unit, room.width(), 5 * unit)
                paint_progress(painter, track, self.done, theme.SKY)

    def _room(self) -> QRect:
        unit = theme.unit(self)
        below = 9 if self.done is not None else 1
        return self.rect().adjusted(round((_ICON_PX + 18) * unit), 1, -round(8 * unit), -round(below * unit))
