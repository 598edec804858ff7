"""Finding a stored speed again, by the level or by the screw."""

from dataclasses import dataclass, replace

CLOSE = 0.03
"""Near enough to stop. Two heats at one level differ by a few percent, so aiming closer chases noise."""
_USUAL_POWER = 1.3
"""Speed goes as about this power of the level, until two heats have shown how this board's does."""
NEAR = 0.05
MOST_RUNS = 8
_LEAST_LEVEL = 0.01
_TURNS = {
    1 / 32: "a hair",
    1 / 16: "a sixteenth of a turn",
    1 / 8: "an eighth of a turn",
    1 / 4: "a quarter turn",
    1 / 2: "half a turn",
}


@dataclass(frozen=True, slots=True)
class LevelMatch:
    """The levels tried so far in search of a pace."""

    target_yd_s: float
    first_level: float = 0.5
    tries: tuple[tuple[float, float], ...] = ()
    """Level and yards a second."""

    def tried(self, level: float, yd_s: float) -> "LevelMatch":
        return replace(self, tries=(*self.tries, (level, yd_s)))

    @property
    def best(self) -> tuple[float, float]:
        return min(self.tries, key=lambda attempt: abs(attempt[1] - self.target_yd_s))

    @property
    def error(self) -> float:
        return self.best[1] / self.target_yd_s - 1

    @property
    def next_level(self) -> float | None:
        """None when the search is over, matched or not."""
        if not self.tries:
            return self.first_level
        if abs(self.error) <= CLOSE or len(self.tries) >= MOST_RUNS:
            return None
        level = round(min(max(self._guess(), _LEAST_LEVEL), 1), 3)
        return None if level in dict(self.tries) else level

    def _guess(self) -> float:
        target = self.target_yd_s
        slow = sorted(attempt for attempt in self.tries if attempt[1] < target)
        fast = sorted(attempt for attempt in self.tries if attempt[1] >= target)
        if slow and fast:
            (low, below), (high, above) = slow[-1], fast[0]
            share = (target - below) / (above - below)
            # Where speed bends sharply, as at a stall, a straight line would creep up from one side.
            one_sided = len(self.tries) > 3 and len({yd_s < target for _, yd_s in self.tries[-2:]}) == 1
            return low + (high - low) * (min(max(share, 0.35), 0.65) if one_sided else share)
        (level, yd_s), *further = slow[::-1] or fast
        slope = (yd_s - further[0][1]) / (level - further[0][0]) if further else 0
        if slope > 0:
            guess = level + (target - yd_s) / slope
        else:
            guess = level * (target / max(yd_s, 0.01)) ** (1 / _USUAL_POWER)
        # Never a leap: too high a level knocks the teams over.
        return min(max(guess, level / 2), level + 0.25)


@dataclass(frozen=True, slots=True)
class ScrewMatch:
    """Screws differ, so it learns which way is faster from what a turn did."""

    target_yd_s: float
    clockwise_faster: bool | None = None
    yd_s: float | None = None
    turn: float = 0.0
    """What to do next, in turns clockwise."""
    yd_s_per_turn: float | None = None

    @property
    def matched(self) -> bool:
        return self.yd_s is not None and abs(self.yd_s / self.target_yd_s - 1) <= NEAR - 0.01

    def tried(self, yd_s: float) -> "ScrewMatch":
        clockwise_faster, per_turn = self.clockwise_faster, self.yd_s_per_turn
        change = 0 if self.yd_s is None else yd_s - self.yd_s
        if self.turn and abs(change) > NEAR * self.target_yd_s:
            clockwise_faster, per_turn = change * self.turn > 0, abs(change / self.turn)
        wanted = self.target_yd_s - yd_s
        size = abs(wanted) / per_turn if per_turn else 1 / 4 if abs(wanted) > self.target_yd_s / 5 else 1 / 8
        size = min(_TURNS, key=lambda turn: abs(turn - size))
        clockwise = (wanted > 0) == (clockwise_faster is not False)
        if clockwise_faster is None and self.turn and abs(change) <= NEAR * self.target_yd_s:
            # Too little happened to tell the way: go on, further.
            clockwise, size = self.turn > 0, min(2 * abs(self.turn), 1 / 2)
        return ScrewMatch(self.target_yd_s, clockwise_faster, yd_s, size if clockwise else -size, per_turn)

    @property
    def words(self) -> str:
        if self.yd_s is None:
            return "Run the board once as it is."
        if self.matched:
            return f"{self.yd_s:.1f} yd/s matches {self.target_yd_s:.1f}. Leave the screw there."
        learning = (
            " The next run shows whether that is the right way." if self.clockwise_faster is None else ""
        )
        off = _too_far(self.yd_s, self.target_yd_s)
        return f"{self.yd_s:.1f} yd/s is {off}. Turn the screw {_turn_words(self.turn)}.{learning}"


def which_way(yd_s: float, agreed_yd_s: float, clockwise_faster: bool | None) -> str:
    """Advice from one run alone, as a phone's clip gives it."""
    match = ScrewMatch(agreed_yd_s, clockwise_faster).tried(yd_s)
    if match.matched:
        return f"That matches the agreed {agreed_yd_s:.1f} yd/s. Leave the board as it is."
    screw = f"about {_TURNS[abs(match.turn)]}" if clockwise_faster is None else _turn_words(match.turn)
    return (
        f"That is {_too_far(yd_s, agreed_yd_s)} for the agreed {agreed_yd_s:.1f} yd/s. "
        f"Turn the board {'down' if yd_s > agreed_yd_s else 'up'}, {screw}, and film it again."
    )


def _too_far(yd_s: float, target_yd_s: float) -> str:
    error = yd_s / target_yd_s - 1
    return f"{abs(error):.0%} too {'fast' if error > 0 else 'slow'}"


def _turn_words(turn: float) -> str:
    return f"{_TURNS[abs(turn)]} {'clockwise' if turn > 0 else 'counter-clockwise'}"
