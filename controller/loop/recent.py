"""The last seconds of video, in bounded memory."""

from collections import deque
from itertools import takewhile
from math import inf


class Recent:
    """Bytes by their frames' times. The oldest go once there are too many. It has no lock."""

    def __init__(self, most_bytes: int, most_s: float) -> None:
        self._most_bytes, self._most_s = most_bytes, most_s
        self._held: deque[tuple[float, bytes]] = deque()
        self._bytes = 0
        self.newest_s = self.dropped_s = -inf

    def add(self, time_s: float, data: bytes) -> None:
        self._held.append((time_s, data))
        self._bytes += len(data)
        self.newest_s = time_s
        while self._held and (self._bytes > self._most_bytes or self._held[0][0] < time_s - self._most_s):
            self.dropped_s, dropped = self._held.popleft()
            self._bytes -= len(dropped)

    def between(self, after_s: float, until_s: float) -> list[tuple[float, bytes]]:
        later = takewhile(lambda held: held[0] > after_s, reversed(self._held))
        return [held for held in later if held[0] <= until_s][::-1]
