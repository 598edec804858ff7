"""Typing with a finger. Pi OS's own keyboard hides under a window that fills the screen."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import captioned, entry, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text

_LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
_SIGNS = ("1234567890", "áàâäéèêëíï", "óôöúüñçßåø", '/:&#()!?_"')


class KeyboardPage(Page):
    """Owns a copy of one box's words, and hands each change back to the box."""

    def __init__(self, navigator: Navigator, box: QLineEdit) -> None:
        super().__init__(navigator)
        self.typed = entry(box.text(), box.accessibleName(), box.maxLength(), wants_keyboard=False)
        self.typed.selectAll()
        self.typed.textChanged.connect(box.setText)
        self.setFocusProxy(self.typed)
        self._capital, self._signs = True, False
        self._keys = [
            [
                Button(action=partial(self._type, line, at), size=theme.LARGE, repeats=True, tall=True)
                for at in range(10)
            ]
            for line in range(len(_LETTERS))
        ]
        self._shift = Button("Capital", "F1", self._toggle_capital, repeats=True, tall=True)
        self._more = Button("é / &", "F2", self._toggle_signs, tall=True)
        space = Button("Space", "F3", self._space, repeats=True, tall=True)
        rub_out = Button("⌫", action=self.typed.backspace, size=theme.LARGE, repeats=True, tall=True)
        self.lay_out(
            "",
            captioned(box.accessibleName(), self.typed),
            *((row(*keys), 1) for keys in self._keys),
            (row((self._shift, 2), (self._more, 2), (space, 4), (rub_out, 2)), 1),
            bar=[(Text(height=1), 2), Button("Done", "Return", navigator.back, ground=theme.GREEN)],
        )

    def refresh(self) -> None:
        for line, keys in enumerate(self._keys):
            for at, key in enumerate(keys):
                key.show_as(self._mark(line, at))
        self._shift.show_as("Capital", chosen=self._capital)
        self._more.show_as("é / &", chosen=self._signs)

    def _mark(self, line: int, at: int) -> str:
        mark = (_SIGNS if self._signs else _LETTERS)[line][at]
        return mark.upper() if self._capital and len(mark.upper()) == 1 else mark

    def _type(self, line: int, at: int) -> None:
        self.typed.insert(self._mark(line, at))
        self._capital = False

    def _space(self) -> None:
        self.typed.insert(" ")
        self._capital = True

    def _toggle_capital(self) -> None:
        self._capital = not self._capital

    def _toggle_signs(self) -> None:
        self._signs = not self._signs
