"""The window's part in switching the board: it tells the loop what may start, and passes on the presses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Protocol

from controller.board.gate import Expect
from controller.board.switch import SwitchButton
from controller.loop.messages import Pedal, Phase, Request
from gui.model.application import Application
from gui.model.game import plain
from gui.model.set_up import off_is_off
from gui.model.settings import Switch

_OTHER_PAGE = "That key starts the board only on the game's screen. Go back to it first."


class Screen(Protocol):
    """A page of the console."""

    takes_pedals: bool


class HasTheTable:
    """A page that needs the table for a job of its own. While it is open, the game starts nothing."""

    def expected(self) -> Expect:
        return Expect(why_not="The board stays off during this check.")

    def runs_the_board(self) -> bool:
        return False


class Switching:
    """Owns what the loop is told to expect, and what a pedal or a clicker does."""

    def __init__(self, application: Application, pages: Callable[[], Sequence[Screen]]) -> None:
        """The last of the `pages` is showing."""
        self._application, self._pages = application, pages
        self._warned_of: Path | None = None
        self._was_running, self._shown_running_s = False, -inf

    @property
    def running(self) -> bool:
        application, job = self._application, self._job()
        if job and job.runs_the_board():
            return True
        return application.live_game.running if application.live_game else application.link.running

    def was_running_at(self, made_s: float) -> bool:
        """As far as the screen showed. A press that was made then can only have meant stop."""
        return self.running or made_s < self._shown_running_s

    @contextmanager
    def press_made_at(self, made_s: float | None) -> Iterator[None]:
        link = self._application.link
        link.press_age_s = 0.0 if made_s is None else self._application.factories.clock() - made_s
        try:
            yield
        finally:
            link.press_age_s = 0.0

    def follow(self) -> str:
        """Call after each press and each refresh. Gives the reason for any press that has been refused."""
        application = self._application
        link, live_game = application.link, application.live_game
        link.unsafe = off_is_off.failure(application.settings, self._driver())
        link.expect(self._expected())
        heard_of_it = live_game is not None and (live_game.state.board_on or bool(live_game.unsaved))
        if link.state.phase is Phase.RUNNING and not heard_of_it:
            link.send(Request.STOP)  # The game stopped waiting just as the board started.
        if self._was_running:
            self._shown_running_s = application.factories.clock()
        self._was_running = self.running
        self._warn_of_an_untested_board()
        refusals, link.refusals = link.refusals, []
        return refusals[-1] if refusals else ""

    def press(self, switch: Switch) -> None:
        """A pedal went down, or a clicker was clicked."""
        link, live_game = self._application.link, self._application.live_game
        if live_game is None or not self._pages()[-1].takes_pedals:
            if (live_game or link.connected) and not self.running:
                expect = self._expected()
                link.refusals.append(_OTHER_PAGE if expect.starts and not self._job() else expect.why_not)
            self._application.stop()  # The board may have started before the screen knew of it.
        elif live_game.open_game.setup.plain:
            plain.tap_clock(live_game, plain.PEDALS[switch])
        elif link.running or (link.connected and not live_game.line_up_due):
            link.send(Request.CLICK if switch == "clicker" else Pedal(SwitchButton(switch), down=True))
        elif live_game.running:
            live_game.stop()
        else:
            live_game.start()

    def release(self, switch: Switch) -> None:
        link, live_game = self._application.link, self._application.live_game
        if link.connected:
            link.send(Pedal(SwitchButton(switch), down=False))
        elif live_game:
            live_game.stop()

    def _driver(self) -> str:
        """Nothing needs testing unless the rig is the user's own."""
        application, given = self._application, self._application.factories.given
        if application.kind != "own":
            return "hand"
        return given.board if given else application.settings.boards[application.settings.board].driver

    def _warn_of_an_untested_board(self) -> None:
        application, live_game = self._application, self._application.live_game
        if live_game and application.link.connected and live_game.path != self._warned_of:
            self._warned_of = live_game.path
            if not application.link.unsafe and off_is_off.is_untested(application.settings, self._driver()):
                application.notices.append(off_is_off.NOT_TESTED)

    def _job(self) -> HasTheTable | None:
        return next((page for page in self._pages() if isinstance(page, HasTheTable)), None)

    def _expected(self) -> Expect:
        live_game = self._application.live_game
        if job := self._job():
            return job.expected()
        if live_game is None:
            return Expect(why_not="The board runs only in a game. Start one first.")
        if live_game.unsaved:
            return Expect(why_not="The last play has not been saved yet.")
        return live_game.expected()
