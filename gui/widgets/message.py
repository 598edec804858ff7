"""A few words in the place that each page keeps for them, for as long as they take to read."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from common.errors import BadInput
from controller.calls.wording import spoken
from game.row import Illegal
from gui.model.game.live_game import LiveGame
from gui.model.notices import Tone
from gui.widgets import theme
from gui.widgets.notice import Notice

_LEAST_S, _LETTERS_A_SECOND = 3, 15
_GLANCE_S = 1.0


class Message(Notice):
    """Owns the window's one message and its time. It takes no tap and no key."""

    def __init__(self, window: QWidget, clock: Callable[[], float]) -> None:
        super().__init__(height=None)
        self._clock, self._told_s, self._until_s = clock, 0.0, 0.0
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def tell(self, words: str, tone: Tone) -> None:
        self._told_s = self._clock()
        self._until_s = self._told_s + _LEAST_S + len(words) / _LETTERS_A_SECOND
        self.present(words, tone)
        self.show()
        self.raise_()

    def hide_once_read(self) -> None:
        if self._clock() > self._until_s:
            self.hide()

    def give_way(self) -> None:
        """To the play, unless it came with it."""
        if self._clock() - self._told_s > _GLANCE_S:
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.BACK))
        super().paintEvent(event)


def refusal_words(refusal: BadInput, live_game: LiveGame | None) -> str:
    """The rules word their refusals for a game sheet, with its column names and with Home and Away."""
    if live_game and isinstance(refusal, Illegal):
        words = live_game.open_game.setup.names.put_in(spoken(str(refusal)))
        return words[:1].upper() + words[1:]
    return str(refusal)
