"""The game clock and the countdowns. Time is passed in, as seconds on a clock that never jumps."""

from dataclasses import dataclass, replace
from enum import StrEnum


class ClockName(StrEnum):
    """The game clock, and each countdown that the rules have."""

    GAME = "game"
    OFFENSE_SET_UP = "offense_set_up"
    DEFENSE_SET_UP = "defense_set_up"
    PASS = "pass"
    CARRIERS_ADJUST = "carriers_adjust"
    TACKLERS_ADJUST = "tacklers_adjust"
    EXTRA_POINT = "extra_point"
    TIMEOUT = "timeout"
    KICKERS_AIM = "kickers_aim"
    RECEIVERS_AIM = "receivers_aim"
    HANG_TIME = "hang_time"
    TIMED_RUN = "timed_run"


SET_UP = (ClockName.OFFENSE_SET_UP, ClockName.DEFENSE_SET_UP)
BOTH_ADJUST = (ClockName.CARRIERS_ADJUST, ClockName.TACKLERS_ADJUST)


@dataclass(frozen=True, slots=True)
class Clock:
    """One clock as it is shown."""

    name: ClockName
    left_s: float
    running: bool = True


@dataclass(frozen=True, slots=True)
class Clocks:
    """Every clock of a game, as they stood at `at_s`."""

    game: Clock
    counts: tuple[Clock, ...] = ()
    """The countdown that is showing, then those that follow it."""
    held: bool = False
    """Every clock is paused, and will go on as it was."""
    at_s: float = 0.0
    """When these readings were true."""
    waiting: bool = False
    """A ruling is pending, which holds the clocks as a pause does."""
    count_waits: bool = False
    """The countdown stands while it is being announced. The game clock runs on."""

    @property
    def still(self) -> bool:
        return self.held or self.waiting

    @property
    def count(self) -> Clock | None:
        return self.counts[0] if self.counts else None

    @property
    def ticking(self) -> bool:
        counts = () if self.count_waits else self.counts[:1]
        return not self.still and any(c.running and c.left_s > 0 for c in (self.game, *counts))

    def at(self, now_s: float) -> "Clocks":
        """The readings at a later time. They are worked out, not ticked, so they cannot drift."""
        return self.advance(now_s)[0]

    def advance(self, now_s: float) -> tuple["Clocks", tuple[ClockName, ...]]:
        """The readings at a later time, and the clocks that ran out on the way."""
        now_s = max(now_s, self.at_s)
        passed = 0.0 if self.still else now_s - self.at_s
        game, counts, out = self.game, list(self.counts), []
        if game.running and passed > 0:
            game = Clock(game.name, max(0.0, game.left_s - passed), game.left_s > passed)
            if not game.running and self.game.left_s > 0:
                out.append(game.name)
        while counts and counts[0].running and passed > 0 and not self.count_waits:
            count = counts[0]
            if count.left_s > passed:
                counts[0] = replace(count, left_s=count.left_s - passed)
                break
            passed -= count.left_s
            if count.left_s > 0:
                out.append(count.name)
            counts = counts[1:] or [Clock(count.name, 0.0, running=False)]
        return Clocks(game, tuple(counts), self.held, now_s, self.waiting, self.count_waits), tuple(out)

    def counting(self, *counts: Clock) -> "Clocks":
        return replace(self, counts=counts)

    def run_game(self, running: bool) -> "Clocks":
        return replace(self, game=replace(self.game, running=running and self.game.left_s > 0))

    def set_game(self, left_s: float) -> "Clocks":
        left_s = max(0.0, float(left_s))
        return replace(self, game=Clock(ClockName.GAME, left_s, self.game.running and left_s > 0))
