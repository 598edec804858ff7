"""Times stages from outside, so that the code under test carries no timers."""

import pkgutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any


class StageTimer:
    """CPU time over all threads. A stage inside another is charged to the inner one only."""

    def __init__(self, clock: Callable[[], float] = time.process_time) -> None:
        self._clock = clock
        self._spent_ms: defaultdict[str, float] = defaultdict(float)
        self._inner_ms = 0.0

    def timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*args: Any, **options: Any) -> Any:
            siblings_ms, self._inner_ms = self._inner_ms, 0.0
            started = self._clock()
            try:
                return function(*args, **options)
            finally:
                whole_ms = 1000 * (self._clock() - started)
                self._spent_ms[stage] += whole_ms - self._inner_ms
                self._inner_ms = siblings_ms + whole_ms

        return run

    @contextmanager
    def watching(self, stages: Mapping[str, str]) -> Iterator[None]:
        """Each stage names its function, as 'package.module:Class.method'."""
        with ExitStack() as undo:
            for stage, place in stages.items():
                module, _, inside = place.partition(":")
                holder, _, name = inside.rpartition(".")
                owner = pkgutil.resolve_name(f"{module}:{holder}".rstrip(":"))
                undo.callback(setattr, owner, name, function := getattr(owner, name))
                setattr(owner, name, self.timed(stage, function))
            yield

    def lap(self) -> dict[str, float]:
        """Milliseconds in each stage since the last lap."""
        spent, self._spent_ms = dict(self._spent_ms), defaultdict(float)
        return spent
