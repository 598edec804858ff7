"""Set-up's camera step: a live picture to aim by, and a photograph of the empty field."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from gui.model.background import in_background
from gui.model.notices import Tone
from gui.model.set_up.camera_choices import camera_choices
from gui.model.set_up.setting_up import Viewfinder
from gui.set_up.steps import SetUpSteps
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import column, row
from gui.widgets.page import Page
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text, note
from vision.cameras.still import Still
from vision.pictures import READABLE, read_picture

_KEYS = "123456"
_LOOK_EVERY_S = 2.0
"""For a camera that is plugged in, or a phone that wakes, while the page shows."""


class CameraPage(Page):
    """Chooses a camera, shows its picture and photographs the field."""

    def __init__(self, set_up: SetUpSteps) -> None:
        super().__init__(set_up.navigator)
        self._set_up = set_up
        self._finder: Viewfinder | None = None
        self.view = PictureView("Camera")
        self._buttons = [Button(key=key, size=theme.SMALL) for key in _KEYS]
        self._choices, self._first = camera_choices(set_up.profile.camera), 0
        self._looking: Future[dict[str | None, str]] | None = None
        self._looked_s = self.clock()
        self._shoot = Button("Photograph the empty field", "Return", self._photograph, ground=theme.GREEN)
        self._mains = Button(key="H", action=self._toggle_mains, size=theme.SMALL)
        from_file = Button("Use a picture file", "F", self._open_file)
        advice = note("Aim it so that both end zones show, with a little to spare. Then clear the field.", 22)
        self.lay_out(
            "3. The camera",
            advice,
            (row((self.view, 7), (column(*self._buttons, Text(), self._mains), 2)), 1),
            bar=[(from_file, 2), set_up.skip(self._skip), (self._shoot, 3)],
        )
        self._offer_cameras()

    def refresh(self) -> None:
        self._look_for_cameras()
        camera, finder = self._set_up.profile.camera, self._finder
        if finder is None and camera and self.application.released.done():
            self._finder = Viewfinder(self.application, camera)
            self.application.released = self.navigator.work(self._finder.run, self._taken)
        self.view.show_picture(finder.picture if finder else None)
        self.view.show_caption(
            finder.trouble if finder else "" if camera else "With no camera, the calls are yours.",
            Tone.PROBLEM if finder and finder.lost else Tone.INSTRUCTION,
        )
        mains_hz = finder.mains_hz if finder else None
        self._mains.show_as(f"Lamps: {mains_hz} Hz mains" if mains_hz else "Lamps")
        self._mains.setEnabled(mains_hz is not None)
        self._shoot.setEnabled(finder is not None and finder.picture is not None and not finder.trouble)

    def leave(self) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None

    def _look_for_cameras(self) -> None:
        if self._looking and self._looking.done():
            looking, self._looking, self._looked_s = self._looking, None, self.clock()
            if (choices := looking.result()) != self._choices:
                self._choices, self._first = choices, 0
                self._offer_cameras()
        if not self._looking and self.clock() - self._looked_s >= _LOOK_EVERY_S:
            self._looking = in_background(partial(camera_choices, self._set_up.profile.camera))

    def _offer_cameras(self) -> None:
        choices, paged = list(self._choices.items()), len(self._choices) > len(self._buttons)
        shown = choices[self._first :][: len(self._buttons) - paged]
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(shown))
        for button, (camera, label) in zip(self._buttons, shown, strict=False):
            button.action = partial(self._connect, camera)
            button.show_as(label, chosen=camera == self._set_up.profile.camera)
        if paged:
            more = self._buttons[-1]
            more.action = partial(self._show_from, (self._first + len(shown)) % len(choices))
            more.show_as("More cameras")
            more.show()

    def _show_from(self, first: int) -> None:
        self._first = first
        self._offer_cameras()

    def _connect(self, camera: str | None) -> None:
        self.leave()
        self._set_up.profile.camera = camera
        self.application.file.save()
        self._offer_cameras()

    def _toggle_mains(self) -> None:
        if self._finder:
            self._finder.mains_hz = 50 if self._finder.mains_hz == 60 else 60
            self.navigator.say(
                "The Americas mostly have 60 Hz, and the rest of the world 50. The photograph uses it."
            )

    def _photograph(self) -> None:
        if self._finder:
            self._finder.shoot()

    def _taken(self, still: Still | None) -> None:
        if still:
            self._set_up.picture, self._set_up.fps = still.image, still.fps
            self.navigator.say(" ".join(still.warnings), Tone.PROBLEM)
            self._skip()

    def _open_file(self) -> None:
        def use(path: Path) -> None:
            self._set_up.picture, self._set_up.fps = read_picture(path), None
            self._skip()

        self.navigator.open(
            FilesPage(self.navigator, "This camera's picture of the empty field", use, READABLE)
        )

    def _skip(self) -> None:
        self.leave()
        set_up = self._set_up
        if set_up.profile.camera or set_up.picture is not None:
            set_up.sizes()
        else:
            set_up.finish()
