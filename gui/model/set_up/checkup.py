"""The doctor's findings, and fetching them for the window from a process of their own."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import StrEnum
from multiprocessing.connection import Connection
from typing import Any

from common import logs


class Severity(StrEnum):
    """How much a finding matters."""

    PROBLEM = "problem"
    WARNING = "warning"
    OK = "ok"
    SKIPPED = "skipped"


@dataclass(frozen=True, slots=True)
class Finding:
    """One check's result, with its remedy."""

    check: str
    verdict: Severity
    words: str
    remedy: str = ""
    """Empty only where there is nothing to do."""


Examination = Callable[[], Iterable[Finding]]


def summary(findings: Iterable[Finding]) -> str:
    verdicts = [finding.verdict for finding in findings]
    counts = {verdict: verdicts.count(verdict) for verdict in (Severity.PROBLEM, Severity.WARNING)}
    found = [f"{count} {verdict}{'s' if count > 1 else ''}" for verdict, count in counts.items() if count]
    return f"{' and '.join(found)}." if found else "Nothing wrong was found."


class Checkup:
    """Apart from the window, so that it neither freezes that nor times it, and can be ended at any point."""

    def __init__(self, examination: Examination) -> None:
        self._examination, self._cancelled = examination, threading.Event()
        self.findings: list[Finding] = []

    def run(self, released: Future[Any]) -> None:
        """On a thread. It starts once the rig has let go of its camera and port, and lets go of them too."""
        released.exception()
        context = multiprocessing.get_context("spawn")
        pipe, far_end = context.Pipe(duplex=False)
        process = context.Process(target=_examine, args=(self._examination, far_end), daemon=True)
        process.start()
        far_end.close()
        with closing(pipe), suppress(EOFError):
            while not self._cancelled.is_set():
                if pipe.poll(0.05):
                    self.findings.append(pipe.recv())
        if self._cancelled.is_set():
            process.terminate()
        process.join(5)
        process.kill()
        process.join()
        if process.exitcode and not self._cancelled.is_set():
            remedy = "Unplug the camera and check again. If it still stops, report it with the log."
            self.findings.append(Finding("doctor", Severity.PROBLEM, "The check itself crashed.", remedy))

    def cancel(self) -> None:
        self._cancelled.set()


def _examine(examination: Examination, window: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the camera and the board are closed.
    with logs.kept("doctor"), suppress(BrokenPipeError):
        for finding in examination():
            window.send(finding)
