"""Runs the second look at a run of the board. If that fails or is too slow, the live poses serve."""

import logging
import time
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from common.memory import release_freed_memory

if TYPE_CHECKING:
    from controller.calls.candidates import Findings
    from controller.kept_run import KeptRun


class SecondLooks:
    """Owns the second look that is under way."""

    def __init__(self) -> None:
        self.worker: Executor | None = None
        """With none, a second look is taken there and then."""
        self.spent_s = 0.0
        """CPU time on those."""
        self._asked: tuple[KeptRun, Future[list[Findings]] | None] | None = None

    @property
    def done(self) -> bool:
        return self._asked is None or self._asked[1] is None or self._asked[1].done()

    def ask(self, run: "KeptRun") -> None:
        self._asked = run, self.worker.submit(run.findings) if self.worker else None

    def take(self) -> "list[Findings]":
        """It does not wait."""
        asked, self._asked = self._asked, None
        if asked is None:
            return []
        (run, future), started_s = asked, time.process_time()
        try:
            return future.result(0) if future else run.findings()
        except Exception:  # The game can go on without it.
            logging.getLogger(__name__).exception("The second look failed, or was not done in time.")
            return run.findings(measured_again=False)
        finally:
            self.spent_s += time.process_time() - started_s
            if self.worker:
                self.worker.submit(release_freed_memory)
