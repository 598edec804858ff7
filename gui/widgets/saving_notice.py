"""Telling the referee that the screen is ahead of the disk."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from common.saver import Saver
from gui.model.notices import Tone
from gui.widgets import theme
from gui.widgets.notice import LOOKS
from gui.widgets.text import CENTRE, Text

BEHIND_S = 2.0
_BEHIND = "Saving is behind, because the disk is slow. Play on, and keep the power on."
_REFUSED = "Not saved: the disk refuses. Leave Buzzref open, and it keeps trying."
_LINE_PX, _STRIP_PX = 2, 18


class SavingNotice(Text):
    """Along the foot of the window. While it is hidden, all that the screen shows is on the disk."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(size=theme.TINY, bold=True, align=CENTRE)
        self._window = window
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @property
    def room_px(self) -> int:
        """What the window must leave for it. A brief save is only a line, which fits in the margin."""
        return round(_STRIP_PX * theme.unit(self)) if self.words else 0

    def follow(self, saver: Saver) -> None:
        self.say(_REFUSED if saver.refusal else _BEHIND if saver.behind_s >= BEHIND_S else "")
        high = self.room_px or round(_LINE_PX * theme.unit(self))
        self.setGeometry(0, self._window.height() - high, self._window.width(), high)
        self.setVisible(bool(self.words) or saver.saving)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(LOOKS[Tone.PROBLEM].ground if self.words else theme.FAINT))
        super().paintEvent(event)
