"""Set-up's camera step: a live picture to aim by, and a photograph of the empty field."""

from pathlib import Path

from gui.model.set_up.setting_up import Viewfinder
from gui.set_up.steps import SetUpSteps
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import Options, column, row
from gui.widgets.page import Page
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text, note
from vision.cameras.still import Still
from vision.pictures import READABLE, read_picture

_CAMERAS = {
    None: "No camera",
    "usb": "USB camera",
    "usb:2": "Second USB",
    "usb:4": "Third USB",
    "pi": "Pi camera",
}


class CameraPage(Page):
    """Chooses a camera, shows its picture and photographs the field."""

    def __init__(self, set_up: SetUpSteps) -> None:
        super().__init__(set_up.navigator)
        self._set_up = set_up
        self._finder: Viewfinder | None = None
        self.view = PictureView("Camera")
        self.cameras = Options(list(_CAMERAS.values()), "12345", self._connect)
        self._shoot = Button("Photograph the empty field", "Return", self._photograph, ground=theme.GREEN)
        self._mains = Button(key="H", action=self._toggle_mains, size=theme.SMALL)
        from_file = Button("Use a picture file", "F", self._open_file)
        advice = note("Aim it so that both end zones show, with a little to spare. Then clear the field.", 22)
        self.lay_out(
            "3. The camera",
            advice,
            (row((self.view, 7), (column(*self.cameras.buttons, self._mains, Text()), 2)), 1),
            bar=[(from_file, 2), set_up.skip(self._skip), (self._shoot, 3)],
        )
        camera = set_up.profile.camera
        self.cameras.mark(list(_CAMERAS).index(camera) if camera in _CAMERAS else None)

    def refresh(self) -> None:
        camera, finder = self._set_up.profile.camera, self._finder
        if finder is None and camera and self.application.released.done():
            self._finder = Viewfinder(self.application, camera)
            self.application.released = self.navigator.work(self._finder.run, self._taken)
        self.view.show_picture(finder.picture if finder else None)
        self.view.show_caption(
            finder.trouble if finder else "" if camera else "With no camera, the calls are yours."
        )
        mains_hz = finder.mains_hz if finder else None
        self._mains.show_as(f"Lamps: {mains_hz} Hz mains" if mains_hz else "Lamps")
        self._mains.setEnabled(mains_hz is not None)
        self._shoot.setEnabled(finder is not None and finder.picture is not None and not finder.trouble)

    def leave(self) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None

    def _connect(self, place: int) -> None:
        self.leave()
        self._set_up.profile.camera = list(_CAMERAS)[place]
        self.application.file.save()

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
            self.navigator.say(" ".join(still.warnings))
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
