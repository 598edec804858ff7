"""The driver for a board whose pins belong to something else: the microcontroller, or the GPIO guard."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from controller.board.drivers import protocol
from controller.board.drivers.protocol import (
    BoardFault,
    Clear,
    Go,
    Input,
    MotorState,
    OtherVersion,
    Renew,
    StatusReport,
    Stop,
)
from controller.board.interface import LEASE_S, BoardStatus, Ended, StartRefused, faults_in

HANDSHAKE_S = 5.0
"""Opening the port resets an Arduino, and its bootloader runs first."""
SILENCE_S = 0.5
CONNECTING = "The board is still connecting. Wait a few seconds."
_TEND_S = 0.05
_RETRY_S = 0.3
_ENDED: dict[int, Ended] = {
    state: Ended[state.name] for state in MotorState if state.name in Ended.__members__
}


class LinkDown(Exception):
    """The message gives cause and remedy."""


class Link(Protocol):
    """Bytes to and from the owner of the pins. Only `open` and `close` may wait. Raises `LinkDown`."""

    @property
    def silence(self) -> str:
        """Cause and remedy, for when the other end says nothing."""

    def open(self) -> None: ...

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class LinkedBoard:
    """A thread connects, reconnects and listens. It never sends a start or a renewal: only callers do."""

    def __init__(self, link: Link, clock: Callable[[], float] = time.monotonic) -> None:
        self._link, self._clock = link, clock
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._open = False
        self._trouble = CONNECTING
        self._reader = protocol.Reader()
        self._report: StatusReport | None = None
        self._deadline_s = self._started_s = self._polled_s = 0.0
        self._run = 0
        self._wanted: tuple[int, int] | None = None
        self._ended: Ended | None = None
        self._has_levels = True
        self._seen_up = self._seen_down = 0
        self._thread = threading.Thread(target=self._tend, name="board link", daemon=True)
        self._thread.start()

    def start(self, level: float, run_s: float | None = None) -> None:
        with self._lock:
            self._listen()
            if reasons := [*self._blockers(), *faults_in(level, run_s)]:
                raise StartRefused(reasons)
            self._run = (self._run + 1) % protocol.RUNS
            self._wanted = max(1, round(level * protocol.FULL)), round((run_s or 0) * 1000)
            self._started_s, self._ended = self._clock(), None
            self._ask()

    def renew(self) -> None:
        with self._lock:
            self._listen()
            self._ask()

    def stop(self) -> None:
        with self._lock:
            self._end(Ended.STOPPED)
            self._send(Stop(self._run))

    def clear(self) -> None:
        with self._lock:
            self._listen()
            if self._report:
                self._send(Clear(self._report.stamp))

    def status(self) -> BoardStatus:
        with self._lock:
            self._listen()
            report, now_s = self._report, self._clock()
            # A jab between two polls counts, but not one from before the caller was frozen.
            jabbed = self._seen_down if now_s - self._polled_s < LEASE_S else 0
            down = (report.inputs | jabbed) & self._seen_up if report else 0
            self._seen_down, self._polled_s = 0, now_s
            return BoardStatus(
                running=self._wanted is not None,
                blockers=tuple(self._blockers()),
                switches=(bool(down & Input.HOME), bool(down & Input.AWAY)),
                ended=self._ended,
                latched=bool(report and report.fault),
                knob=report.knob / protocol.FULL if report and report.knob <= protocol.FULL else None,
                has_levels=self._has_levels,
            )

    def close(self) -> None:
        self.stop()
        self._closing.set()
        self._thread.join()

    def _blockers(self) -> list[str]:
        if self._report is None:
            return [self._trouble]
        reasons = []
        if self._report.inputs & Input.EMERGENCY_STOP:
            reasons.append("The emergency stop is down, or its wire is loose. Release it.")
        if self._report.fault == BoardFault.HANG:
            reasons.append(
                "The board's controller hung and restarted. Check its wiring, then clear the fault."
            )
        elif self._report.fault:
            reasons.append("The emergency stop was pressed. When all is well, clear the fault.")
        return reasons

    def _ask(self) -> None:
        if self._wanted is None or self._report is None:
            return
        if self._report.run != self._run:
            # Sent until it is answered. The other end obeys a run's number only once.
            self._send(Go(self._run, self._report.stamp, *self._wanted))
        if self._report is not None:
            self._send(Renew(self._run, self._report.stamp))

    def _send(self, message: protocol.Message) -> None:
        if self._open:
            try:
                self._link.write(protocol.encode(message))
            except LinkDown as error:
                self._lose(str(error))

    def _listen(self) -> None:
        if not self._open:
            return
        now_s = self._clock()
        try:
            heard = self._reader.feed(self._link.read())
        except LinkDown as error:
            self._lose(str(error))
            return
        messages = [message for message in heard if isinstance(message, StatusReport | OtherVersion)]
        if messages:
            self._deadline_s = self._clock() + SILENCE_S
        for message in messages:
            if isinstance(message, StatusReport):
                self._hear(message)
            else:
                self._trouble = (
                    f"The Arduino speaks protocol version {message.version}, and this Buzzref speaks "
                    f"{protocol.VERSION}. Run 'buzzref flash'."
                )
                self._report = None
        if now_s > self._deadline_s:
            self._lose(self._link.silence)
        unanswered = self._wanted and (self._report is None or self._report.run != self._run)
        if unanswered and now_s - self._started_s > LEASE_S:
            self._end(Ended.EMERGENCY_STOP if self._report and self._report.fault else Ended.LINK_LOST)
            self._send(Stop(self._run))
        if messages and self._report and self._report.state == MotorState.RUNNING and self._wanted is None:
            self._send(Stop(self._run))  # The first stop may have been lost.

    def _hear(self, report: StatusReport) -> None:
        before = self._report
        if before is None or not 0 <= report.stamp - before.stamp < 3_600_000:
            # Each boot's clock starts far from the last one's. The run's count starts again too.
            self._end(Ended.LINK_LOST)
            self._run, self._seen_up = report.run, 0
        self._report = report
        self._has_levels = not report.inputs & Input.ON_OFF
        # A switch counts only after it has been seen up: one held through a reconnection is no press.
        self._seen_down |= report.inputs & self._seen_up
        self._seen_up |= ~report.inputs & (Input.HOME | Input.AWAY).value
        if report.run == self._run and report.state != MotorState.RUNNING:
            self._end(_ENDED.get(report.state, Ended.LINK_LOST))

    def _end(self, why: Ended) -> None:
        if self._wanted is not None:
            self._wanted, self._ended = None, why

    def _lose(self, trouble: str) -> None:
        self._end(Ended.LINK_LOST)
        self._open, self._report, self._trouble = False, None, trouble

    def _tend(self) -> None:
        while not self._closing.is_set():
            try:
                self._link.open()
            except LinkDown as error:
                self._trouble = str(error)
            else:
                with self._lock:
                    self._open, self._reader = True, protocol.Reader()
                    self._deadline_s = self._clock() + HANDSHAKE_S
                while self._open and not self._closing.wait(_TEND_S):
                    with self._lock:
                        self._listen()
                with self._lock:
                    self._lose(self._trouble)
                with suppress(LinkDown):
                    self._link.close()
            self._closing.wait(_RETRY_S)
        self._trouble = "The board has been closed. Open it again."
