"""Setting up a rig: the board, its test, the camera, the sizes, the corners. Any step can be skipped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from common.file_names import file_name
from controller.board.speed.store import UNNAMED
from game.records.game import checked_name
from gui.game.new_game_page import NewGamePage
from gui.model.notices import Tone
from gui.model.set_up import off_is_off
from gui.model.set_up.setting_up import OffIsOff
from gui.model.settings import Profile
from gui.model.switching import HasTheTable
from gui.set_up.camera_page import CameraPage
from gui.set_up.corners_page import CornersPage
from gui.set_up.sizes_page import SizesPage
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import Options, captioned, entry, function_keys, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text, note
from vision.field import Field
from vision.frames import Image

_DRIVERS = {
    "hand": ("Switched by hand", "A coach works the board's own switch. The camera tells him when to stop."),
    "serial": ("Arduino on USB", "The Arduino runs the motor. Plug it in, and load its program once."),
    "gpio": ("Pi pins: relay", "The Pi's pins work a ready-made relay box, for a mains board."),
    "gpio-pwm": ("Pi pins: DC motor", "The Pi's pins run a battery or low-voltage board, at any speed."),
}


class SetUp:
    """Owns the order of the steps, and what one hands to the next."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator, self.application = navigator, navigator.application
        self.picture: Image | None = None
        self.fps: float | None = None
        self._in_game = self.application.live_game is not None and self.application.kind != "simulated"
        if not self._in_game:
            self.application.close_game()
            navigator.home()
        self.application.use_rig("clocks")  # The steps need the camera and the port for themselves.
        navigator.open(BoardPage(self))

    @property
    def profile(self) -> Profile:
        return self.application.settings.boards.setdefault(self.application.settings.board, Profile())

    @property
    def field_path(self) -> Path:
        return self.application.field_path(self.application.settings.board)

    def skip(self, then: Callable[[], object]) -> Button:
        return Button("Skip", "F9", then)

    def camera(self) -> None:
        self.navigator.open(CameraPage(self))

    def sizes(self) -> None:
        page = SizesPage(
            self.navigator, "4. The sizes", self.profile, self._sized, skip=self.skip(self.corners)
        )
        self.navigator.open(page)

    def corners(self) -> None:
        if self.picture is None and self.field_path.exists():
            self.navigator.attempt(lambda: setattr(self, "picture", Field.load(self.field_path).empty))
        if self.picture is None:
            self.finish()
        else:
            self.navigator.open(CornersPage(self, self.picture))

    def finish(self) -> None:
        self.application.file.save()
        self.navigator.home()
        if failure := off_is_off.failure(self.application.settings, self.profile.driver):
            self.navigator.say(failure, Tone.PROBLEM)
        elif not self._in_game:
            self.navigator.open(NewGamePage(self.navigator, "own"))

    def give_back(self) -> None:
        """A game that was under way gets its rig again, however the set-up ends."""
        if self._in_game and not self.navigator.closing:
            self.application.use_rig("own")

    def _sized(self, profile: Profile) -> None:
        self.application.settings.boards[self.application.settings.board] = profile
        self.application.file.save()
        if self.picture is None and self.field_path.exists():  # New bases need no new calibration.
            self.navigator.attempt(
                lambda: replace(Field.load(self.field_path), base=profile.base).save(self.field_path)
            )
        self.corners()


class BoardPage(Page):
    """Chooses how the motor is switched."""

    def __init__(self, set_up: SetUp) -> None:
        super().__init__(set_up.navigator)
        self._set_up, settings = set_up, self.application.settings
        self.name, self._about = entry(settings.board or UNNAMED, "The board's name"), note()
        self.drivers = Options([label for label, _ in _DRIVERS.values()], function_keys(1, 4), self._describe)
        self._flash = Button("Load the Arduino's program", "F10", self._load_program, size=theme.SMALL)
        self._flashing = False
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
                self._flash,
                set_up.skip(self._skip),
                Button("Next", "Return", self._next, ground=theme.GREEN),
            ],
        )

    def refresh(self) -> None:
        self._flash.setEnabled(list(_DRIVERS)[self.drivers.chosen or 0] == "serial" and not self._flashing)

    def leave(self) -> None:
        self._set_up.give_back()

    def _load_program(self) -> None:
        released, flash = self.application.released, self.application.factories.flash

        def job() -> None:
            released.exception()  # Waits for the last rig to let go of the port.
            flash()

        self._flashing = True
        self._about.say("Loading the Arduino's program. An old Nano can take a minute. Leave it plugged in.")
        self.application.released = self.navigator.work(
            job, lambda _: self._flashed("The Arduino has its program, and answers."), self._flashed
        )

    def _flashed(self, words: str = "The Arduino's program was not loaded.") -> None:
        if self in self.navigator.pages:
            self._flashing = False
            self._about.say(words)

    def _load(self, name: str) -> None:
        self.name.setText(name)
        driver = self.application.settings.boards.get(name, Profile()).driver.partition(":")[0]
        self.drivers.choose(list(_DRIVERS).index(driver) if driver in _DRIVERS else 0)

    def _describe(self, place: int) -> None:
        self._about.say(list(_DRIVERS.values())[place][1])

    def _name_it(self) -> Profile:
        settings, name = self.application.settings, checked_name(self.name.text(), "A board's name")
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
        self.application.file.save()
        if driver == "hand":
            self._set_up.camera()
        else:
            self.navigator.open(OffPage(self._set_up))


class OffPage(Page, HasTheTable):
    """Runs the test that every way of stopping the motor works."""

    def __init__(self, set_up: SetUp) -> None:
        super().__init__(set_up.navigator)
        self._set_up = set_up
        self._test: OffIsOff | None = None
        self.words = Text(size=theme.TITLE, align=text.CENTRE)
        before = "This board has passed before. " if set_up.profile.off_is_off else ""
        if fault := off_is_off.fault(self.application.settings, set_up.profile.driver):
            before = f"This board failed last time. {fault}\n\n"
        self.words.say(
            f"{before}The test runs the motor, and stops it in every way. Take the figures off first."
        )
        self._start = Button(
            "Start the test", "1", self._begin, ground=theme.GREEN, tall=True, size=theme.LARGE
        )
        self._answers = [
            Button(word, word[0], partial(self._answer, word == "Yes"), tall=True, size=theme.LARGE)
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

    def runs_the_board(self) -> bool:
        return self._test is not None and self._test.may_run_the_board

    def _answer(self, yes: bool) -> None:
        if self._test:
            self._test.answer(yes)

    def _begin(self) -> None:
        self._test = OffIsOff(self.application, self._set_up.profile.driver)
        self.application.released = self.navigator.work(
            self._test.run, self._ended, lambda: self._ended("The test could not run.")
        )

    def _ended(self, failure: str) -> None:
        test, self._test = self._test, None
        assert test
        off_is_off.remember(self.application.settings, self._set_up.profile.driver, not failure, test.fault)
        self.words.say(failure or "Passed: off is off.")
        self._onward.show_as(*(("Skip", theme.BUTTON) if failure else ("Next", theme.GREEN)))
        self.application.file.save()

    def _move_on(self) -> None:
        self.stop()
        self._set_up.camera()
