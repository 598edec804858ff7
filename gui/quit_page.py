"""Quitting, which asks first if the disk has refused some of the game."""

from pathlib import Path

from common.file_names import unused
from game.records import store
from game.records.exports import export
from gui.model.application import Application
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text


def quit_unless_unsaved(navigator: Navigator) -> None:
    """For the Quit button, and the window's own. A slow disk is waited for."""
    navigator.stop()
    navigator.application.saver.wait()
    if not (navigator.application.saver.refusal and _has_unsaved(navigator.application)):
        navigator.close()
    elif not isinstance(navigator.pages[-1], QuitPage):
        navigator.open(QuitPage(navigator))


def _has_unsaved(application: Application) -> bool:
    saver, live_game = application.saver, application.live_game
    return saver.saving or bool(saver.refusal and live_game and live_game.unsaved)


class QuitPage(Page):
    """Offers ways to lose nothing. Meanwhile the disk is tried again every second."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._words = Text(size=theme.LARGE, align=text.LEFT)
        self._copy = Button("Save a copy elsewhere", "2", self._choose_a_folder)
        self._quit = Button(key="3", action=navigator.close)
        self._copied: Path | None = None
        stay = Button("Stay open", "1", navigator.back, ground=theme.GREEN)
        self.lay_out("Quit", (self._words, 1), row(stay, self._copy, self._quit))

    def refresh(self) -> None:
        saver, unsaved = self.application.saver, _has_unsaved(self.application)
        self._copy.setEnabled(unsaved and self.application.live_game is not None)
        if not unsaved:
            words, label = "Everything is saved now.", "Quit"
        elif self._copied:
            words, label = f"The game is in '{self._copied}'. This disk still lacks its last steps.", "Quit"
        else:
            words = f"Your last steps are not saved. {saver.refusal}"
            label = "Quit and lose them"
        self._words.say(words)
        self._quit.show_as(label)

    def _choose_a_folder(self) -> None:
        title = "Save the game on another disk, such as a USB stick"
        self.navigator.open(FilesPage(self.navigator, title, self._save_copy))

    def _save_copy(self, folder: Path) -> None:
        live_game = self.application.live_game
        assert live_game
        game, path = live_game.open_game.game(), unused(folder, live_game.path.stem, store.SUFFIX)

        def write() -> Path:
            export(game, path)
            return path

        self.navigator.work(write, self._note_copy)

    def _note_copy(self, path: Path) -> None:
        self._copied = path
