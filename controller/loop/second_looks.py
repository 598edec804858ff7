"""Takes a second look at each run of the board once it has stopped, and joins that to the live account."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from math import inf

from controller.calls import confidence
from controller.calls.account import Account
from controller.calls.call import Call, Kind
from controller.calls.doubts import TOO_CLOSE, doubted

PATIENCE_S = 8.0
"""The game waits this long for a second look, at the most."""
SAME_S = 0.2
"""A call of the second look this near to a live one tells the same moment."""
FAILED = "the second look at the frames failed"

Job = Callable[[], Account]


class SecondLooks:
    """Owns the second looks of one play: those that are done, and one that is under way."""

    def __init__(self) -> None:
        self.worker: Executor | None = None
        """With none, a second look is taken there and then."""
        self.spent_s = 0.0
        """CPU time on those."""
        self._ruled, self._until_s = Account(), -inf
        self._waiting: tuple[Future[Account], float] | None = None
        self._asked_s: float | None = None

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def ask(self, job: Job, until_s: float) -> None:
        """`job` looks at the frames from the last look up to `until_s`."""
        future: Future[Account] = Future()
        if self.worker:
            future = self.worker.submit(job)
        else:
            started_s = time.process_time()
            try:
                future.set_result(job())
            except Exception as error:  # The game can go on without it.
                future.set_exception(error)
            self.spent_s += time.process_time() - started_s
        self._waiting, self._asked_s = (future, until_s), None

    def collect(self, live: Account, now_s: float | None = None) -> None:
        """Take in the answer, if it has come or has been waited for long enough."""
        if self._waiting is None:
            return
        future, until_s = self._waiting
        self._asked_s = now_s if self._asked_s is None else self._asked_s
        if not future.done() and (now_s or 0) - (self._asked_s or 0) < PATIENCE_S:
            return
        theirs = [call for call in live.calls if self._until_s < (call.time_s or 0) <= until_s]
        try:
            second = future.result(0)
            calls = _squared(list(second.calls), theirs)
        except Exception:
            logging.getLogger(__name__).exception("The second look failed.")
            second = Account(at_rest=live.at_rest and doubted(live.at_rest, FAILED))
            calls = [doubted(call, FAILED) for call in theirs]
        if not any(call.ends_the_play for call in self._ruled.calls):
            self._ruled = Account((*self._ruled.calls, *calls), second.at_rest)
        self._waiting, self._until_s = None, until_s

    def give_up(self) -> None:
        """The board runs again, so the live calls stand for the frames that were being looked at."""
        self._waiting = None

    def forget(self) -> None:
        self._ruled, self._until_s, self._waiting = Account(), -inf, None

    def joined(self, live: Account) -> Account:
        """What second looks have ruled, and then what the live pass has seen since."""
        if self._until_s == -inf:
            return live
        ruled = self._ruled
        since = [call for call in live.calls if (call.time_s or inf) > self._until_s]
        calls = ruled.calls if any(call.ends_the_play for call in ruled.calls) else (*ruled.calls, *since)
        return Account(calls, live.at_rest and (ruled.at_rest or live.at_rest))


def _squared(second: list[Call], live: list[Call]) -> list[Call]:
    """The second look's calls, each with the key and the whistle of the live call that it replaces."""
    spare, events = list(live), [call for call in live if call.doubt_of is None]
    for k, call in enumerate(second):
        near = [one for one in spare if abs((one.time_s or 0) - (call.time_s or 0)) < SAME_S]
        if same := min(near, key=lambda one: (one.tackler != call.tackler, not one.certain), default=None):
            spare.remove(same)
            second[k] = replace(call, key=same.key, called_s=same.called_s)
    # A whistle that stopped the board is never passed over in silence.
    whistled = next((call for call in events if call.ends_the_play and call in spare), None)
    if whistled and not any(call.ends_the_play for call in second):
        reason = f"{TOO_CLOSE}the board was stopped for it, but a second look does not bear it out."
        unsure = replace(whistled, certain=False, reason=reason, confidence=confidence.UNWEIGHED)
        second.append(replace(unsure, kind=Kind.NONE, doubt_of=whistled.kind))
    return second
