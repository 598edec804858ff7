"""A motor and two hand switches for the simulated table."""

import math
from collections.abc import Callable

from controller.board.interface import LEASE_S, BoardStatus, StartRefused
from simulator.table import Tabletop

KICK_S = 0.05


class SimulatedClock:
    """Seconds that pass only when told to. Call it to read it."""

    def __init__(self, now_s: float = 0.0) -> None:
        self.now_s = now_s

    def __call__(self) -> float:
        return self.now_s

    def advance(self, seconds: float) -> None:
        self.now_s += max(seconds, 0.0)


class SimulatedBoard:
    """A `Board`. Every call first brings the table up to the clock's time.

    Set `switches` to hold the coaches' switches, and `blockers` to have starts refused. Like a real driver it
    kicks a motor that is too weak to start, unless `kick` is false.
    """

    def __init__(self, table: Tabletop, clock: Callable[[], float], *, kick: bool = True) -> None:
        self.table, self._clock, self._kick = table, clock, kick
        self.switches = (False, False)
        self.blockers: tuple[str, ...] = ()
        self.level = 0.0
        self.started_s: float | None = None
        self.stopped_s: float | None = None
        """When the motor last went off, for whatever cause. None from each start until then."""
        self._running = False
        self._now = clock()
        self._lease_ends = self._run_ends = self._kick_ends = -math.inf
        self.ahead_s = 0.0
        """The clock's time less the table's running time, as of the last stretch that it ran."""

    def start(self, level: float, run_s: float | None = None) -> None:
        if not 0 <= level <= 1:
            raise ValueError(f"The level must be from 0 to 1, not {level}.")
        self.catch_up()
        if self.blockers:
            raise StartRefused(list(self.blockers))
        if not self._running:
            self.started_s, self.stopped_s = self._now, None
            self._kick_ends = self._now + (KICK_S if self._kick and level else 0.0)
        self._running, self.level = True, level
        self._lease_ends = self._now + LEASE_S
        self._run_ends = math.inf if run_s is None else self._now + run_s

    def renew(self) -> None:
        self.catch_up()
        if self._running:
            self._lease_ends = self._now + LEASE_S

    def stop(self) -> None:
        self.catch_up()
        self._halt()

    def status(self) -> BoardStatus:
        self.catch_up()
        return BoardStatus(self._running, self.blockers, self.switches)

    def close(self) -> None:
        self.stop()
        self.blockers = ("The simulated board is closed. Make a new one.",)

    def catch_up(self) -> None:
        now = self._clock()
        if self._running:
            ends = min(self._lease_ends, self._run_ends)
            self._run(min(now, ends, self._kick_ends), max(self.level, self.table.vibration.kick_level))
            self._run(min(now, ends), self.level)
            if now >= ends or self.blockers:
                self._halt()
        self._run(now, 0.0)

    def _run(self, until_s: float, level: float) -> None:
        if until_s > self._now:
            self.ahead_s = self._now - self.table.running_s
            self.table.advance(until_s - self._now, level)
            self._now = until_s

    def _halt(self) -> None:
        if self._running:
            self._running, self.level, self.stopped_s = False, 0.0, self._now
