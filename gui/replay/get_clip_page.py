"""Getting a phone's video of a play that the rig did not film: by a QR code, or as a file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout

from common.errors import BadInput
from gui.model.game.live_game import LiveGame
from gui.model.replay import play_clips
from gui.model.replay.phone_clip import PhoneClip
from gui.web.clip_upload import ClipUpload
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import VIDEOS, FilesPage
from gui.widgets.layouts import column, numbered, row
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.qr_code import qr_code
from gui.widgets.text import Text

_HOW = "Point the phone's camera at this code, and send the video from the page that opens."
_IF_IT_DOES_NOT_OPEN = (
    "If no page opens, put the phone on this computer's Wi-Fi, and not on a guest network. Switch off its "
    "mobile data and any VPN. If this computer's firewall asks, allow Python. "
    "Or copy the video here by cable, and choose the file."
)
_MOST_KEPT_BUTTONS = 4


def open_video(navigator: Navigator, page_for: Callable[[Path], Page]) -> None:
    """Review a video: a file of this computer's, or one that a phone sends."""

    def show(path: Path) -> None:
        navigator.open(page_for(path))

    def from_a_phone() -> None:
        keep = partial(play_clips.keep_for_now, navigator.application.reels)
        navigator.swap(GetClipPage(navigator, keep, show, copies_files=False))

    files = FilesPage(navigator, "Choose a video, or drop one on this window", show, VIDEOS)
    bar = files.bar.layout()
    assert isinstance(bar, QBoxLayout)
    bar.insertWidget(0, Button("From a phone", "F9", from_a_phone), 1)
    navigator.open(files)


def get_clip(navigator: Navigator, live_game: LiveGame, got: Callable[[PhoneClip], None]) -> None:
    """For a challenge: a new video of the last play, which is kept with the game, or one that it has."""
    application, name = navigator.application, play_clips.last_play_name(live_game)

    def show(path: Path) -> None:
        got(play_clips.opened(path, application.reels))

    keep = partial(application.clips.take_in, name=name)
    navigator.open(GetClipPage(navigator, keep, show, kept=application.clips.clips_of(name)))


class GetClipPage(Page):
    """Owns the upload page, which exists only while its code is on the screen."""

    def __init__(
        self,
        navigator: Navigator,
        keep: Callable[[Path], Path],
        got: Callable[[Path], None],
        kept: Sequence[Path] = (),
        copies_files: bool = True,
    ) -> None:
        """`keep` is slow, and gives its copy. Once this page has closed, `got` is handed the video."""
        super().__init__(navigator)
        self._keep, self._got, self._copies_files = keep, got, copies_files
        self.upload: ClipUpload | None = None
        self._keeping = self._offline = False
        self.code, self.words = PictureView("QR code"), Text(size=theme.LARGE, align=text.LEFT)
        self._advice = Text(size=theme.SMALL, align=text.LEFT, colour=theme.QUIET)
        latest = list(enumerate(kept, 1))[-_MOST_KEPT_BUTTONS:]
        self._buttons = [
            Button(f"Clip {number}", key, partial(self._kept, path))
            for (number, path), key in zip(latest, numbered(len(latest)), strict=True)
        ]
        self._buttons.append(Button("Choose a file", "F", self._choose))
        beside = column((self.words, 1), (self._advice, 1))
        self.lay_out("Get a clip", (row((self.code, 1), (beside, 1)), 1), bar=self._buttons)

    def refresh(self) -> None:
        for button in self._buttons:
            button.setEnabled(not self._keeping)
        if self._keeping or self._offline:
            return
        if self.upload is None:
            self._offer()
        elif self.upload.video:
            self._take(self.upload.video)
        else:
            self.words.say(self.upload.trouble or _HOW)

    def hideEvent(self, _: object) -> None:
        if not self._keeping:
            self._withdraw()

    def leave(self) -> None:
        self._withdraw()

    def _offer(self) -> None:
        try:
            self.upload = ClipUpload(self.application.factories.local_address(), self.application.reels)
        except BadInput as refusal:
            self._offline = True
            self.words.say(f"A phone cannot send its video here. {refusal}")
            return
        self.code.show_picture(qr_code(self.upload.url))
        self.words.say(_HOW)
        self._advice.say(_IF_IT_DOES_NOT_OPEN)

    def _withdraw(self) -> None:
        upload, self.upload = self.upload, None
        self.code.show_picture(None)
        self._advice.say("")
        if upload:
            upload.close()

    def _choose(self) -> None:
        take = self._take if self._copies_files else self._kept
        self.navigator.open(FilesPage(self.navigator, "Choose the video of the play", take, VIDEOS))

    def _take(self, path: Path) -> None:
        self._keeping = True
        self.words.say("Keeping the video, without its sound and location.")
        self.navigator.work(lambda: self._keep(path), self._kept, self._failed)

    def _failed(self) -> None:
        self._keeping = self._offline = False
        self._withdraw()

    def _kept(self, path: Path) -> None:
        self.navigator.back()
        self._got(path)
