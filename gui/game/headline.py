"""The band above the field: what has just happened or what to do next, and a picture of the last call."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from controller.loop.shared import for_display
from gui.model.game.banner import Banner
from gui.widgets import icons, text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import row
from gui.widgets.notice import LOOKS
from gui.widgets.score_strip import Tile
from gui.widgets.text import Text
from vision.frames import Image

HEADLINE_PX = 56
_ICON_PX = 28


class Headline(Tile):
    """Its colour and its icon say whether it is a call, an instruction, a question or a problem."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = Text(size=theme.TITLE - 2, bold=True)
        self.spot = Text(size=theme.LARGE - 2, bold=True, align=text.RIGHT)
        self.reason = Text(size=theme.SMALL, align=text.LEFT)
        self._icon, self._accent, self._cheers = "", theme.QUIET, False
        self.fill((row((self.heading, 6), (self.spot, 4)), 1), (self.reason, 1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(HEADLINE_PX * theme.unit(self)))

    def present(self, words: Banner, team_colour: str | None = None) -> None:
        """A score is shown in its team's colour."""
        self.heading.say(words.heading)
        self.spot.say(words.spot)
        self.reason.say(words.reason)
        self.spot.setVisible(bool(words.spot))
        self.reason.setVisible(bool(words.reason))
        icon, accent, ground = LOOKS[words.tone]
        ink, spot_ink, reason_ink = theme.TEXT, theme.GOLD, "#cdd6e0"
        if team_colour:
            icon, ground = "football", team_colour
            ink = spot_ink = reason_ink = theme.ink_on(ground)
            accent = theme.GOLD if ink == theme.TEXT else ink
        self._cheers = team_colour is not None
        if (icon, accent, ground) != (self._icon, self._accent, self.ground):
            self._icon, self._accent = icon, accent
            self.tint(ink, ground)
            self.spot.tint(spot_ink)
            self.reason.tint(reason_ink)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        unit = theme.unit(self)
        self.setContentsMargins(*(round(px * unit) for px in (_ICON_PX + 20, 0, 10, 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        unit = theme.unit(self)
        side = round(_ICON_PX * unit)
        with QPainter(self) as painter:
            room = QRect(round(10 * unit), (self.height() - side) // 2, side, side)
            icons.paint(painter, self._icon or "whistle", room, self._accent)
            if self._cheers:
                text.paint_outline(painter, self, theme.GOLD, 2.5)


class ReplayButton(Button):
    """It shows the moment of the last call, where the camera has it."""

    picture: QImage | None = None

    def show_moment(self, frame: Image | None, part: QRectF | None = None) -> None:
        self.picture = None
        if frame is not None:
            whole = QRect(0, 0, frame.shape[1], frame.shape[0])
            room = whole.intersected(part.toRect()) if part else whole
            room = whole if room.isEmpty() else room
            cut = frame[room.top() : room.bottom() + 1, room.left() : room.right() + 1]
            pixels = for_display(np.ascontiguousarray(cut))
            self.picture = QImage(pixels.data, room.width(), room.height(), QImage.Format.Format_RGB32).copy()
        self.update()

    def paint_face(self, painter: QPainter, ink: str) -> None:
        if self.picture is None or not self.isEnabled():
            super().paint_face(painter, ink)
            return
        unit, inset = theme.unit(self), text.inset(self)
        room, outline = QRectF(self.rect().adjusted(inset, inset, -inset, -inset)), QPainterPath()
        outline.addRoundedRect(room, theme.RADIUS_PX * unit, theme.RADIUS_PX * unit)
        whole = QRectF(self.picture.rect())
        part = QRectF(QPointF(), room.size().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio))
        part.moveCenter(whole.center())
        painter.save()
        painter.setClipPath(outline)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(room, self.picture, part)
        badge = QRectF(0, 0, 20 * unit, 20 * unit)
        badge.moveBottomRight(room.bottomRight() - QPointF(3 * unit, 3 * unit))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.BACK))
        painter.drawEllipse(badge)
        icons.paint(painter, "play", badge.toRect().adjusted(2, 2, -2, -2), theme.TEXT)
        painter.restore()
