"""Setting up a rig: the board, its test, the camera, the sizes, the corners. Any step can be skipped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from controller.board.speed.book import UNNAMED
from controller.console.set_up.setting_up import OffIsOff
from controller.console.settings import Profile
from controller.file_names import file_name
from controller.records.game import checked_name
from gui.set_up.camera_page import CameraPage
from gui.set_up.corners_page import CornersPage
from gui.set_up.sizes_page import SizesPage
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.page import Options, Page, captioned, entry, function_keys, row
from gui.widgets.text import Text, note
from vision.field import Field
from vision.frames import Image

if TYPE_CHECKING:
    from gui.console import Console

_DRIVERS = {
    "hand": ("Switched by hand", "A coach works the board's own switch. The camera tells him when to stop."),
    "serial": ("Arduino on USB", "The Arduino runs the motor. Load its program once, with 'buzzref flash'."),
    "gpio": ("Pi pins: relay", "The Pi's pins work a ready-made relay box, for a mains board."),
    "gpio-pwm": ("Pi pins: DC motor", "The Pi's pins drive a DC motor through a MOSFET, at any level."),
}


class SetUp:
    def __init__(self, console: "Console") -> None:
        self.console, self.venue = console, console.venue
        self.picture: Image | None = None
        self.fps: float | None = None
        self._in_game = self.venue.sitting is not None and self.venue.kind != "simulated"
        if not self._in_game:
            self.venue.close_game()
            console.home()
        self.venue.use_rig("clocks")  # The steps need the camera and the port for themselves.
        console.open(BoardPage(self))

    @property
    def profile(self) -> Profile:
        return self.venue.settings.boards.setdefault(self.venue.settings.board, Profile())

    @property
    def field_path(self) -> Path:
        return self.venue.field_path(self.venue.settings.board)

    def skip(self, then: Callable[[], object]) -> Button:
        return Button("Skip", "F9", then)

    def camera(self) -> None:
        self.console.open(CameraPage(self))

    def sizes(self) -> None:
        page = SizesPage(
            self.console, "4. The sizes", self.profile, self._sized, skip=self.skip(self.corners)
        )
        self.console.open(page)

    def corners(self) -> None:
        if self.picture is None and self.field_path.exists():
            self.console.attempt(lambda: setattr(self, "picture", Field.load(self.field_path).empty))
        self.finish() if self.picture is None else self.console.open(CornersPage(self, self.picture))

    def finish(self) -> None:
        from gui.game.new_game_page import NewGamePage

        self.venue.file.save()
        self.console.home()
        if not self._in_game:
            self.console.open(NewGamePage(self.console, "own"))

    def give_back(self) -> None:
        """A game that was under way gets its rig again, however the set-up ends."""
        if self._in_game and not self.console.closing:
            self.venue.use_rig("own")

    def _sized(self, profile: Profile) -> None:
        self.venue.settings.boards[self.venue.settings.board] = profile
        self.venue.file.save()
        if self.picture is None and self.field_path.exists():  # New bases need no new calibration.
            self.console.attempt(
                lambda: replace(Field.load(self.field_path), base=profile.base).save(self.field_path)
            )
        self.corners()


class BoardPage(Page):
    def __init__(self, set_up: SetUp) -> None:
        super().__init__(set_up.console)
        self._set_up, settings = set_up, self.venue.settings
        self.name, self._about = entry(settings.board or UNNAMED, "The board's name"), note()
        self.drivers = Options([label for label, _ in _DRIVERS.values()], function_keys(1, 4), self._describe)
        known = list(settings.boards)[-4:]
        self._known = Options(known, function_keys(5, 4), lambda place: self._load(known[place]))
        self._load(self.name.text())
        self.lay_out(
            "1. The board",
            captioned("Its name. Each board keeps its own set-up and speed.", self.name),
            *(
                [captioned("Boards that you have set up", row(*self._known.buttons))]
                if len(known) > 1
                else []
            ),
            captioned("What switches the motor?", row(*self.drivers.buttons)),
            (self._about, 1),
            bar=[
                Text(height=1),
                set_up.skip(self._skip),
                Button("Next", "Return", self._next, ground=theme.GREEN),
            ],
        )

    def leave(self) -> None:
        self._set_up.give_back()

    def _load(self, name: str) -> None:
        self.name.setText(name)
        driver = self.venue.settings.boards.get(name, Profile()).driver.partition(":")[0]
        self.drivers.choose(list(_DRIVERS).index(driver) if driver in _DRIVERS else 0)

    def _describe(self, place: int) -> None:
        self._about.say(list(_DRIVERS.values())[place][1])

    def _name_it(self) -> Profile:
        settings, name = self.venue.settings, checked_name(self.name.text(), "A board's name")
        same = (
            known for known in settings.boards if file_name(known).casefold() == file_name(name).casefold()
        )
        settings.board = next(same, name)
        return self._set_up.profile

    def _skip(self) -> None:
        self._name_it()
        self._set_up.camera()

    def _next(self) -> None:
        profile, driver = self._name_it(), list(_DRIVERS)[self.drivers.chosen or 0]
        if driver != profile.driver.partition(":")[0]:
            profile.driver, profile.off_is_off = driver, False
        self.venue.file.save()
        self._set_up.camera() if driver == "hand" else self.console.open(OffPage(self._set_up))


class OffPage(Page):
    def __init__(self, set_up: SetUp) -> None:
        super().__init__(set_up.console)
        self._set_up = set_up
        self._test: OffIsOff | None = None
        self.words = Text(size=24, align=text.CENTRE)
        passed = "This board has passed before. " * set_up.profile.off_is_off
        self.words.say(
            f"{passed}The test runs the motor, and stops it in every way. Take the figures off first."
        )
        self._start = Button("Start the test", "1", self._begin, ground=theme.GREEN, tall=True, size=20)
        self._answers = [
            Button(word, word[0], partial(self._answer, word == "Yes"), tall=True, size=20)
            for word in ("Yes", "No")
        ]
        self._onward = set_up.skip(self._move_on)
        self.lay_out(
            "2. Off is off",
            (self.words, 3),
            (row(self._start, *self._answers), 1),
            bar=[(Text(height=1), 2), self._onward],
        )

    def refresh(self) -> None:
        self._start.setVisible(self._test is None)
        for button in self._answers:
            button.setVisible(self._test is not None)
            button.setEnabled(self._test is not None and self._test.asking)
        if self._test:
            self._test.beat()
            self.words.say(self._test.words)

    def stop(self) -> None:
        if self._test:
            self._test.stop()

    leave = stop

    def _answer(self, yes: bool) -> None:
        if self._test:
            self._test.answer(yes)

    def _begin(self) -> None:
        self._test = OffIsOff(self.venue, self._set_up.profile.driver)
        self.venue.released = self.console.work(
            self._test.run, self._ended, lambda: self._ended("The test could not run.")
        )

    def _ended(self, failure: str) -> None:
        self._test, self._set_up.profile.off_is_off = None, not failure
        self.words.say(failure or "Passed: off is off.")
        self._onward.show_as(*(("Skip", theme.BUTTON) if failure else ("Next", theme.GREEN)))
        self.venue.file.save()

    def _move_on(self) -> None:
        self.stop()
        self._set_up.camera()
