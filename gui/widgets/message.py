"""A few words over the page, for as long as they take to read."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from common.errors import BadInput
from controller.calls.wording import spoken
from game.row import Illegal
from gui.model.game.live_game import LiveGame
from gui.widgets import theme
from gui.widgets.text import Text

_LEAST_S, _LETTERS_A_SECOND = 3, 15


class Message(Text):
    """Owns the window's one message and its time. It takes no tap and no key."""

    def __init__(self, window: QWidget, clock: Callable[[], float]) -> None:
        super().__init__(size=theme.BODY, ground=theme.AMBER)
        self._clock, self._until_s = clock, 0.0
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def tell(self, words: str) -> None:
        self._until_s = self._clock() + _LEAST_S + len(words) / _LETTERS_A_SECOND
        self.say(words)
        self.show()
        self.raise_()

    def hide_once_read(self) -> None:
        if self._clock() > self._until_s:
            self.hide()


def refusal_words(refusal: BadInput, live_game: LiveGame | None) -> str:
    """The rules word their refusals for a game sheet, with its column names and with Home and Away."""
    if live_game and isinstance(refusal, Illegal):
        words = live_game.open_game.setup.names.put_in(spoken(str(refusal)))
        return words[:1].upper() + words[1:]
    return str(refusal)
