"""The board as the loop drives it: who may start it, and everything that stops it."""

import logging
from collections.abc import Callable

from controller.board.interface import Board, Ended, StartRefused, Watching
from controller.board.switch import Order, Switch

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
    def __init__(self, board: Board, level: float, clock: Callable[[], float]) -> None:
        self.board, self.level, self._clock = board, level, clock
        self.by_hand = isinstance(board, Watching)
        self.switch = Switch()
        self.status = board.status()
        self.on = False
        self.heard_s = clock()
        """When the window last spoke."""
        self._started_s = 0.0
        self._from_window = self._timed = False

    def start(self, *, from_window: bool, run_s: float | None = None) -> None:
        """Raises `StartRefused`."""
        try:
            self.board.start(self.level, run_s)
        except StartRefused:
            self.switch = self.switch.stopped()
            raise
        if not self.switch.running:
            self.switch = self.switch.started()
        self.on, self._started_s = True, self._clock()
        self._from_window, self._timed = from_window and not self.by_hand, run_s is not None

    def stop(self) -> None:
        self.board.stop()
        self.on, self.switch = False, self.switch.stopped()

    def read_switches(self) -> Order | None:
        """What the coaches have done at the table since the last reading."""
        before, self.status = self.status, self.board.status()
        if self.status.blockers != before.blockers:
            _log.info("%s", " ".join(self.status.blockers) or "The board is ready")
        if self.by_hand:
            if self.status.running == before.running:
                return None
            return Order.START if self.status.running else Order.STOP
        driver = self.switch.driver
        self.switch, order = self.switch.read(self.status.switches)
        if self.switch.driver not in (driver, None):
            self._from_window = False
        return order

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
