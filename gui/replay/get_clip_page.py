"""Getting a phone's video of a play that the rig did not film: by a QR code, or as a file."""

from collections.abc import Callable
from pathlib import Path

from common.errors import BadInput
from gui.model.replay.phone_clip import PhoneClip
from gui.web.clip_upload import ClipUpload
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.files_page import VIDEOS, FilesPage
from gui.widgets.layouts import row
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.qr_code import qr_code
from gui.widgets.text import Text


class GetClipPage(Page):
    """Owns the upload page, which exists only while its code is on the screen."""

    def __init__(
        self, navigator: Navigator, keep: Callable[[Path], PhoneClip], got: Callable[[PhoneClip], None]
    ) -> None:
        """`keep` is slow. `got` is called once this page has closed."""
        super().__init__(navigator)
        self._keep, self._got = keep, got
        self.upload: ClipUpload | None = None
        self._keeping = self._offline = False
        self.code, self.words = PictureView("QR code"), Text(size=theme.LARGE, align=text.LEFT)
        self._file = Button("Choose a file", "F", self._choose)
        self.lay_out("Get a clip", (row((self.code, 1), (self.words, 1)), 1), bar=[self._file])

    def refresh(self) -> None:
        self._file.setEnabled(not self._keeping)
        if self._keeping or self._offline:
            return
        if self.upload is None:
            self._offer()
        elif self.upload.video:
            self._take(self.upload.video)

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
        self.words.say(
            "Point the phone's camera at this code, and send the video from the page that opens. "
            "The phone must be on the same Wi-Fi."
        )

    def _withdraw(self) -> None:
        upload, self.upload = self.upload, None
        self.code.show_picture(None)
        if upload:
            upload.close()

    def _choose(self) -> None:
        self.navigator.open(FilesPage(self.navigator, "Choose the video of the play", self._take, VIDEOS))

    def _take(self, path: Path) -> None:
        self._keeping = True
        self.words.say("Keeping the video with the game.")
        self.navigator.work(lambda: self._keep(path), self._kept, self._failed)

    def _failed(self) -> None:
        self._keeping = self._offline = False
        self._withdraw()

    def _kept(self, clip: PhoneClip) -> None:
        self.navigator.back()
        self._got(clip)
