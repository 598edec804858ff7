"""The playoffs as they are worked out from the results, with every place naming where its team comes from.

All matches are laid out before their teams are known, so no result moves another match's round or board.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, filterfalse

from league.schedule.fixtures import Fixture, Score
from league.schedule.plan import Plan

Pin = tuple[int, int, int]
"""A match's first round, its board, and how many rounds it has the board for."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One side of a match: its team if known, and where that team comes from."""

    team: str | None
    source: str
    ready: int = 0
    """The last round in which its team may have had to play."""
    seed: int = 0
    wild: bool = False

    def __str__(self) -> str:
        return self.team or self.source


@dataclass(slots=True)
class Match:
    """One pairing of the playoffs, which may be a series."""

    code: str
    """Its column of the bracket, with which its games' ids start."""
    conference: str
    stage: str
    title: str
    round: int
    board: int
    home: Slot
    """With the home advantage."""
    away: Slot
    best_of: int
    games: list[Fixture] = field(default_factory=list)
    winner: str | None = None

    def wins(self, slot: Slot) -> int:
        return sum(1 for game in self.games if game.score and game.score.winner == slot.team)


def hosts(game: int, best_of: int) -> bool:
    """Whether the team with the advantage is at home: games 1, 2, 6 and 7 of seven."""
    opening = (best_of + 3) // 4
    return not opening < game <= opening + best_of // 2


@dataclass
class Draw:
    """Owns every match of the playoffs, and their champion."""

    plan: Plan
    numbers: Mapping[str, int]
    """Each team's place in the list. It goes into a game's id, so a result counts only for its pair."""
    settle: Callable[[Fixture], Fixture]
    """Gives a game its result, and its new place if it was moved."""
    after: int
    boards: int = 0
    """0 for as many as it takes."""
    pinned: Mapping[str, Pin] = field(default_factory=dict)
    matches: list[Match] = field(default_factory=list)
    undecided: list[list[str]] = field(default_factory=list)
    """Ties that wait for the commissioner."""
    champion: str | None = None
    _taken: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))

    def __post_init__(self) -> None:
        for first, board, rounds in self.pinned.values():
            for number in range(first, first + rounds):
                self._taken[number].add(board)

    def play(
        self,
        code: str,
        stage: str,
        title: str,
        home: Slot,
        away: Slot,
        best_of: int = 1,
        needed: bool = True,
        conference: str = "",
    ) -> tuple[Slot, Slot]:
        """The winner and the loser."""
        earliest, pin = max(home.ready, away.ready, self.after) + 1, self.pinned.get(title)
        first, board = pin[:2] if pin and pin[0] >= earliest else self._book(earliest, best_of)
        match = Match(code, conference, stage, title, first, board, home, away, best_of)
        ready = first + best_of - 1
        if needed:
            self.matches.append(match)
        if needed and home.team and away.team:
            self._play_out(match, code, board, home.team, away.team)
        if match.winner is None:
            return Slot(None, f"Winner of {title}", ready), Slot(None, f"Loser of {title}", ready)
        winner, loser = (home, away) if match.winner == home.team else (away, home)
        return (
            replace(winner, source=f"Winner of {title}", ready=ready),
            replace(loser, source=f"Loser of {title}", ready=ready),
        )

    def _play_out(self, match: Match, code: str, board: int, home: str, away: str) -> None:
        low, high = sorted((self.numbers[home], self.numbers[away]))
        for game in range(1, match.best_of + 1):
            number, series = match.round + game - 1, match.best_of > 1
            fixture = self.settle(
                Fixture(
                    f"{code}-{low}v{high}" + (f"-{game}" if game > 1 else ""),
                    number,
                    board,
                    *((home, away) if hosts(game, match.best_of) else (away, home)),
                    self.plan.day_of(number),
                    match.title + (f", game {game}" if series else ""),
                )
            )
            match.games.append(fixture)
            if fixture.score is None:
                return
            match.winner = _clinched(match, fixture.score)
            if match.winner:
                return

    def _book(self, first: int, rounds: int) -> tuple[int, int]:
        while True:
            spanned = [self._taken[first + game] for game in range(rounds)]
            taken = set(self.plan.out).union(*spanned)
            board = next(filterfalse(taken.__contains__, count(1)))
            if board <= (self.boards or board):
                for boards in spanned:
                    boards.add(board)
                return first, board
            first += 1


def _clinched(match: Match, last: Score) -> str | None:
    if last.forfeit == "both":  # Someone must go on, if only to forfeit the next game too.
        return match.home.team
    return next((s.team for s in (match.home, match.away) if match.wins(s) > match.best_of // 2), None)


def ordered(slots: Sequence[Slot], rank: Callable[[list[str]], list[str]], unknown: str) -> list[Slot]:
    """Best first. Until all are known, none is: `unknown` then names each place by its number."""
    ready = max((slot.ready for slot in slots), default=0)
    known = {slot.team: slot for slot in slots if slot.team}
    if len(known) == len(slots):
        return [replace(known[team], ready=ready) for team in rank(list(known))]
    if len(slots) == 1:
        return list(slots)
    return [Slot(None, f"{unknown} {place}", ready) for place in range(1, len(slots) + 1)]
