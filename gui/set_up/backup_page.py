"""Backing up and restoring, for a Pi that starts in the console and has no keyboard."""

from functools import partial
from pathlib import Path

from common.backup.packing import back_up
from common.backup.restoring import restore
from common.backup.unpacking import Unpacked, unpack
from common.errors import BadInput
from gui.model.notices import Tone
from gui.model.saved import own_rulesets
from gui.widgets import text, theme
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import row
from gui.widgets.page import Navigator, Page
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text

_ABOUT = (
    "A backup is one file with your settings, fields, speeds, games, clips and leagues. "
    "Save it on a USB stick, and keep that to yourself: it holds the codes of your tournaments."
)


class BackupPage(Page):
    """Makes a backup on a drive, or restores one from it."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._home = self.application.factories.home
        self._busy = self._left = False
        self._unpacked: Unpacked | None = None
        self.words, self.choices = (
            Text(_ABOUT, theme.LARGE, align=text.TOP),
            Slots("123", self.clock, tall=True),
        )
        self.lay_out("Back up or restore", (self.words, 3), (row(*self.choices.buttons), 1))

    def refresh(self) -> None:
        choices = [
            Choice("Back up everything", partial(self._choose_folder, clips=True)),
            Choice("Back up without clips", partial(self._choose_folder, clips=False)),
            Choice("Restore a backup", self._choose_backup),
        ]
        if self._unpacked:
            choices = [Choice("Restore it", partial(self._restore, self._unpacked)), Choice("No", self._idle)]
        self.choices.fill([] if self._busy else choices)

    def leave(self) -> None:
        self._left = True
        self._idle()

    def _idle(self, words: str = _ABOUT) -> None:
        if self._unpacked:
            self._unpacked.discard()
        self._busy, self._unpacked = False, None
        self.words.say(words)

    def _choose_folder(self, clips: bool) -> None:
        self.navigator.open(
            FilesPage(self.navigator, "Where to save the backup", partial(self._back_up, clips))
        )

    def _back_up(self, clips: bool, folder: Path) -> None:
        self._busy = True
        self.words.say("Saving. With clips, that can take minutes. Leave the stick in.")
        saver = self.application.saver

        def job() -> str:
            saver.wait()
            return back_up(self._home, folder, clips, own_rulesets(self._home))

        self.navigator.work(job, lambda words: self._saved(words), self._failed)

    def _saved(self, words: str) -> None:
        """Also after the screen has closed: the user is waiting to pull the stick out."""
        if self._left:
            self.navigator.say(words.partition("\n")[0], Tone.SUCCESS)
        else:
            self._idle(words)

    def _failed(self) -> None:
        if not self._left:
            self._idle()

    def _choose_backup(self) -> None:
        self.navigator.open(FilesPage(self.navigator, "The backup to restore", self._check, (".zip",)))

    def _check(self, backup: Path) -> None:
        self._busy = True
        self.words.say("Checking the backup. Nothing has been changed yet.")
        job = partial(unpack, backup, self._home, lambda: not self._left)
        self.navigator.work(job, lambda unpacked: self._checked(unpacked), self._failed)

    def _checked(self, unpacked: Unpacked) -> None:
        if self._left:
            return unpacked.discard()
        self._busy, self._unpacked = False, unpacked
        return self.words.say(
            f"{unpacked.words} Restore it? The console starts again. Nothing is deleted: "
            "any file that the backup replaces is moved to the folder 'replaced'."
        )

    def _restore(self, unpacked: Unpacked) -> None:
        if self.application.live_game and self.application.live_game.state.in_play:
            raise BadInput("A play is under way. Finish it first.")
        self._unpacked = None
        self.application.factories.once_closed.append(partial(restore, unpacked, self._home))
        self.navigator.close()
