"""When a key or a finger was really pressed. A window that is busy gets its events late."""

from collections import deque
from collections.abc import Callable

_TURNING_S = 0.25
"""A window that refreshed twice within this time has no backlog of events."""
_SAMPLES = 16
_NEW_CLOCK_S = 3600.0
"""A lag that grew by more than this is the desktop's clock starting again, as X11's does every 49 days."""


class EventTimes:
    """Puts the desktop's timestamps, which count milliseconds from an unknown start, on Buzzref's clock."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._turns_s = deque([clock()], maxlen=2)
        self._keys, self._touches = _Lags(), _Lags()

    def window_turned(self) -> None:
        """Call at each refresh."""
        self._turns_s.append(self._clock())

    def of_key(self, stamp_ms: int) -> float:
        return self._made_s(stamp_ms, self._keys)

    def of_touch(self, stamp_ms: int) -> float:
        """Qt makes some mouse events itself, so their stamps are believed only as far as a backlog goes."""
        return max(self._made_s(stamp_ms, self._touches), self._turns_s[0])

    def _made_s(self, stamp_ms: int, lags: "_Lags") -> float:
        now_s, stamp_s = self._clock(), stamp_ms / 1000
        if not stamp_ms:
            return now_s
        # After a freeze a refresh may come before the backlog, so the one before it marks the freeze's start.
        backlog = now_s - self._turns_s[0] > _TURNING_S
        if not backlog:
            lags.note(now_s, now_s - stamp_s)
        return self._turns_s[0] if lags.least_s is None else min(stamp_s + lags.least_s, now_s)


class _Lags:
    """Buzzref's clock less the desktop's, which is least for the event that was delivered soonest."""

    def __init__(self) -> None:
        self._by_second: dict[int, float] = {}

    @property
    def least_s(self) -> float | None:
        return min(self._by_second.values(), default=None)

    def note(self, now_s: float, lag_s: float) -> None:
        if self.least_s is not None and lag_s - self.least_s > _NEW_CLOCK_S:
            self._by_second.clear()
        second = int(now_s)
        self._by_second[second] = min(lag_s, self._by_second.get(second, lag_s))
        if len(self._by_second) > _SAMPLES:  # The two clocks may drift apart.
            del self._by_second[min(self._by_second)]
