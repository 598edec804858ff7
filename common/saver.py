"""Writing files on a thread of their own: an SD card can take seconds over one sync."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from common.errors import BadInput

RETRY_S = 1.0
_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    write: Callable[[], object]
    asked_s: float
    routine: bool
    refusal: str = ""


class Saver:
    """Does a window's writing in the order asked, and tries again whatever the disk refuses."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._changed = clock, threading.Condition()
        self._asked: dict[Hashable, _Job] = {}
        self._begun: dict[Hashable, _Job] = {}
        """Those of the round under way, and those that the disk has refused."""
        self._due = self._working = self._closing = False
        threading.Thread(target=self._run, name="saver", daemon=True).start()

    def ask(self, what: Hashable, write: Callable[[], object], *, routine: bool = False) -> None:
        """`write` takes the place of any that still waits for `what`. A routine one is not `saving`."""
        with self._changed:
            earlier = self._asked.get(what)
            self._asked[what] = _Job(write, earlier.asked_s if earlier else self._clock(), routine)
            self._due = True
            self._changed.notify_all()

    def has(self, what: Hashable) -> bool:
        with self._changed:
            return what in self._asked or what in self._begun

    @property
    def saving(self) -> bool:
        """Something that the user did would not yet survive a power cut."""
        return any(not job.routine for job in self._jobs())

    @property
    def behind_s(self) -> float:
        now_s = self._clock()
        return max((now_s - job.asked_s for job in self._jobs()), default=0.0)

    @property
    def refusal(self) -> str:
        """Why something cannot be written, for as long as it cannot."""
        return next((job.refusal for job in self._jobs() if job.refusal), "")

    def wait(self, most_s: float | None = None) -> None:
        """Until all that was asked has been written or refused once more."""
        with self._changed:
            self._due = bool(self._asked or self._begun) and not self._closing
            self._changed.notify_all()
            self._changed.wait_for(lambda: not (self._due or self._working), most_s)

    def close(self) -> None:
        self.wait()
        if self.refusal:
            _log.warning("Closed with something unsaved. %s", self.refusal)
        with self._changed:
            self._closing = True
            self._changed.notify_all()

    def _jobs(self) -> list[_Job]:
        with self._changed:
            return [*self._begun.values(), *self._asked.values()]

    def _run(self) -> None:
        while (jobs := self._next_round()) is not None:
            for what, job in jobs.items():
                self._try(what, job)

    def _next_round(self) -> dict[Hashable, _Job] | None:
        with self._changed:
            self._working = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._due or self._closing, RETRY_S if self._begun else None)
            if self._closing:
                return None
            for what, job in self._asked.items():
                if refused := self._begun.get(what):
                    job.asked_s, job.refusal = refused.asked_s, refused.refusal
                self._begun[what] = job
            self._asked, self._due, self._working = {}, False, True
            return dict(self._begun)

    def _try(self, what: Hashable, job: _Job) -> None:
        try:
            job.write()
        except BadInput as refusal:
            job.refusal = str(refusal)
        except Exception as error:  # The other files must still be saved.
            if not job.refusal:
                _log.exception("Saving failed")
            job.refusal = f"Saving failed ({error!r}). Please report this."
        else:
            with self._changed:
                del self._begun[what]
