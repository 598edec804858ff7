"""The board as the loop drives it: who may start it, and everything that stops it."""

import logging
from collections.abc import Callable
from dataclasses import replace

from controller.board.gate import Answer, Gate, Order, Refused, Start
from controller.board.interface import Board, Ended, StartRefused, Watching
from controller.board.switch import Switch
from controller.loop.messages import Pedal, Request

LONGEST_RUN_S = 30.0
HEARTBEAT_S = 0.6
"""A run that only the window could stop ends when the window has been silent for this long."""
FROZEN = "The board stopped because the window froze. Close other programs."

_log = logging.getLogger(__name__)
_ENDINGS = {
    Ended.LEASE: "The board stopped because the computer fell behind. Close other programs.",
    Ended.EMERGENCY_STOP: "The emergency stop was pressed.",
    Ended.LINK_LOST: "The board stopped because its connection broke. Check its cable.",
}


class Motor:
    """Owns the board and its gate. `start` is only for a press that the gate has let through."""

    def __init__(self, board: Board, clock: Callable[[], float]) -> None:
        self.board, self._clock = board, clock
        self.by_hand = isinstance(board, Watching)
        self.gate = Gate(rest_s=0) if self.by_hand else Gate()  # By hand, a start is only advice.
        self.status = board.status()
        self.on = False
        self.heard_s = clock()
        """When the window last spoke."""
        self._started_s = 0.0
        self._from_window = self._timed = False

    def start(self, level: float, run_s: float | None, *, from_window: bool) -> None:
        """Raises `StartRefused`."""
        assert self.gate.running or self.by_hand
        try:
            self.board.start(level, run_s)
        except StartRefused:
            self.gate = self.gate.refused()
            raise
        self.on, self._started_s = True, self._clock()
        if self.by_hand:
            self.status = replace(self.status, advice=self.board.status().advice)
        self._from_window, self._timed = from_window and not self.by_hand, run_s is not None

    def stop(self, by_the_gate: bool = False) -> None:
        self.board.stop()
        self.on = False
        if not by_the_gate:
            self.gate = self.gate.stopped(self._clock())

    def press(self, command: Pedal | Request, start: Start, pressed_s: float) -> Answer:
        """A pedal or a clicker. `start` is what a run that began now would be."""
        now_s = self._clock()
        if not isinstance(command, Pedal):
            self.gate, answer = self.gate.click(start, pressed_s, now_s)
        elif command.down:
            self.gate, answer = self.gate.press(Switch(command.button), start, pressed_s, now_s)
        else:
            self.gate, answer = self.gate.release(Switch(command.button), now_s)
        return answer

    def ask(self, start: Start, pressed_s: float) -> Answer:
        """A press on the screen."""
        self.gate, answer = self.gate.ask(start, pressed_s, self._clock())
        return answer

    def read_switches(self, start: Start | None) -> Answer:
        """What the coaches have done at the table since the last reading.

        With no `start`, a board that is switched by hand is only being tried.
        """
        before, self.status = self.status, self.board.status()
        if self.status.blockers != before.blockers:
            _log.info("%s", " ".join(self.status.blockers) or "The board is ready")
        if self.by_hand:
            return self._seen_switched(before.running, start)
        assert start
        driver = self.gate.driver
        self.gate, answer = self.gate.read(self.status.switches, start, self._clock())
        if self.gate.driver not in (driver, None):
            self._from_window = False
        return answer

    def _seen_switched(self, was_running: bool, start: Start | None) -> Answer:
        if self.status.running == was_running:
            return None
        if not self.status.running:
            self.gate = self.gate.stopped(self._clock())
            return Order.STOP
        if self.gate.running:  # The screen had asked for it.
            return Order.START
        if start is None:
            return None
        answer = self.ask(start, self._clock())
        if isinstance(answer, Refused):
            self.board.stop()
        return answer

    def keep_running(self) -> str | None:
        """Renew the lease, or else stop and say why. A run that ended as planned gives an empty reason."""
        if not self.on:
            return None
        why = self._cause_to_stop()
        if why is None:
            self.board.renew()
        else:
            self.stop()
        if why:
            _log.warning("%s", why)
        return why

    def _cause_to_stop(self) -> str | None:
        now_s = self._clock()
        if not self.by_hand and not (status := self.board.status()).running:
            planned = self._timed and status.ended in (None, Ended.TIME_UP)
            return "" if planned else _ENDINGS.get(status.ended or Ended.LEASE, "The board stopped.")
        if now_s - self._started_s >= LONGEST_RUN_S:
            return f"The board stopped after {LONGEST_RUN_S:.0f} seconds."
        if self._from_window and now_s - self.heard_s > HEARTBEAT_S:
            return FROZEN
        return None
