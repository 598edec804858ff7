"""Proving that off is off. The rig knows only what it asked for, so a person says what the board did."""

import time
from collections.abc import Callable

from controller.board.gate import Refused, Start
from controller.board.interface import Board, BoardStatus, Ended, StartRefused
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Brief, Request
from controller.loop.rig import Rig

_PATIENCE_S = 20.0
_POLL_S = 0.02
_LEVEL = 0.6
_MISWIRED = (
    "Pull the board's plug now. On a mains relay, use an outlet marked 'normally off'. "
    "On a DC build, check the MOSFET's pins and its pull-down."
)


class CheckFailed(Exception):
    """The message gives cause and remedy."""


class CheckUnfinished(CheckFailed):
    """It ended early, and found nothing wrong with the board."""


class BringUp:
    """Takes a person through the check. The board runs under the same loop as in a game."""

    def __init__(
        self,
        board: Board,
        say: Callable[[str], None],
        confirm: Callable[[str], bool],
        sleep: Callable[[float], None] = time.sleep,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.say, self.confirm, self.sleep = say, confirm, sleep
        self._runner = InProcessLoop(Rig(board, _LEVEL), clock)
        self._motor = self._runner.loop.motor

    def check(self, cable: bool) -> None:
        """Raises `CheckFailed` or `StartRefused`. Give `cable` for a board on USB."""
        try:
            self._require("Turn the board's own switch on. Is the board still and silent?", _MISWIRED)
            self._timed_run()
            self._lease()
            self._emergency_stop()
            self._switches()
            if cable:
                self._cable()
        finally:
            self._runner.close()

    def _timed_run(self) -> None:
        if not self.confirm("Next it runs for one second. Ready?"):
            raise CheckUnfinished("Run the check again when you are ready.")
        self._start(run_s=1.0)
        self._until(lambda status: not status.running, "The timed run did not end. " + _MISWIRED)
        self._require(
            "Did the board run?", "Check its power, its own switch, the fuse and the motor's wires."
        )
        self._require("Is it still again?", _MISWIRED)

    def _lease(self) -> None:
        self.say("Now Buzzref starts the board, and acts as if it had crashed.")
        self._start()
        self.sleep(1.0)
        self._runner.step()
        if self._motor.status.running:
            raise CheckFailed("The board did not stop by itself. " + _MISWIRED)
        self._require("Did it stop by itself, after a short buzz at most?", _MISWIRED)

    def _emergency_stop(self) -> None:
        self._start()
        self.say("Now the board runs. Press the emergency stop.")
        self._runs_until(Ended.EMERGENCY_STOP, "The emergency stop was not seen. Check its second contact.")
        self._require("Did the board stop at once?", _MISWIRED)
        self.say("Release the emergency stop.")

        def cleared(status: BoardStatus) -> bool:
            self._runner.send(Request.CLEAR_FAULT)
            return not status.blockers

        self._until(cleared, "The emergency stop still reads as pressed. Twist it out, and check its wires.")
        self._require("Did the board stay still?", _MISWIRED)

    def _switches(self) -> None:
        if not self.confirm("Are the coaches' hand switches fitted?"):
            return
        for coach, down in ("home", (True, False)), ("away", (False, True)):
            self.say(f"Press the {coach} coach's switch alone. The board will not run.")
            self._until(
                lambda status, down=down: status.switches == down,  # type: ignore[misc]
                f"The {coach} switch was not seen. Check its two wires against the diagram.",
            )
        self._until(lambda status: not any(status.switches), "A hand switch is stuck down. Check it.")

    def _cable(self) -> None:
        self._start()
        self.say("Now the board runs. Pull out the Arduino's USB cable.")
        try:
            self._runs_until(Ended.LINK_LOST, "The cable was not pulled in time. Run the check again.")
        except CheckFailed as late:
            raise CheckUnfinished(str(late)) from None
        self._require("Did the board stop at once?", _MISWIRED)
        self.say("Plug the cable in again.")
        self._until(lambda status: not status.blockers, "The Arduino did not come back. Check its cable.")
        self._require("Did the board stay still?", _MISWIRED)

    def _start(self, run_s: float | None = None) -> None:
        self._until(lambda _: self._runner.rested, "The board would not come to rest. Run the check again.")
        self._runner.brief(Brief(run_s=run_s), Start.CHECK)
        self._runner.send(Request.CHECK)
        if not self._motor.on:
            told = self._runner.loop.outbox.fetch()
            raise StartRefused([news.why for news in told if isinstance(news, Refused)])

    def _runs_until(self, ended: Ended, remedy: str) -> None:
        self._until(lambda status: not status.running, remedy)
        if self._motor.status.ended is not ended:
            raise CheckFailed(remedy)

    def _until(self, happened: Callable[[BoardStatus], bool], remedy: str) -> None:
        for _ in range(round(_PATIENCE_S / _POLL_S)):
            self._runner.step()
            if happened(self._motor.status):
                return
            self.sleep(_POLL_S)
        raise CheckFailed(remedy)

    def _require(self, question: str, remedy: str) -> None:
        if not self.confirm(question):
            raise CheckFailed(remedy)
