"""Telling the referee that the screen is ahead of the disk."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

from common.saver import Saver
from gui.widgets import theme
from gui.widgets.text import CENTRE, Text

BEHIND_S = 2.0
_BEHIND = "Saving is behind, because the disk is slow. Play on, and keep the power on."
_REFUSED = "Not saved: the disk refuses. Leave Buzzref open, and it keeps trying."
_HEIGHT_PX = 17


class SavingNotice(Text):
    """A strip along the top of the bar. While it is hidden, all that the screen shows is on the disk."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(size=11, bold=True, align=CENTRE, ground=theme.AMBER)
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(self, saver: Saver, first: QRect, last: QRect) -> None:
        """`first` and `last` are the bar's outer buttons. A brief save covers only the edge of the first."""
        if saver.refusal:
            words, right = _REFUSED, last.left()
        elif saver.behind_s >= BEHIND_S:
            words, right = _BEHIND, last.left()
        elif saver.saving:
            words, right = "Saving", first.right()
        else:
            self.hide()
            return
        self.say(words)
        high = round(_HEIGHT_PX * theme.unit(self))
        self.setGeometry(first.left(), first.top() - high // 2, right - first.left(), high)
        if self.isHidden():
            self.show()
        self.raise_()
