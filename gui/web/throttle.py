"""A limit on guessing the host's password."""

import math
import threading
import time
from collections.abc import Callable
from ipaddress import ip_address

TRIES, ALL_TRIES, WINDOW_S = 5, 30, 60.0


class Throttle:
    """Owns each address's recent wrong passwords."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._tries: list[tuple[float, str]] = []

    def wait_s(self, address: str) -> int:
        """Counts a try and gives 0, or gives the wait. Others cannot lock out the host's own computer."""
        with self._lock:
            now_s = self._clock()
            self._tries = [(at_s, who) for at_s, who in self._tries if now_s - at_s < WINDOW_S]
            own = [at_s for at_s, who in self._tries if who == address]
            if len(own) >= TRIES:
                return math.ceil(own[0] + WINDOW_S - now_s)
            if len(self._tries) >= ALL_TRIES and not ip_address(address).is_loopback:
                return math.ceil(self._tries[0][0] + WINDOW_S - now_s)
            self._tries.append((now_s, address))
            return 0

    def forgive(self, address: str) -> None:
        with self._lock:
            self._tries = [(at_s, who) for at_s, who in self._tries if who != address]
