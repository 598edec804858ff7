"""The playoffs as they are worked out from the results, with every place naming where its team comes from.

All matches are laid out before their teams are known, so no result moves another match's round or board.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count, filterfalse

from league.schedule.fixtures import Fixture, Score
from league.schedule.plan import Plan

MatchPlaces = tuple[tuple[int, int], ...]
"""The round and the board of each of a match's games."""
Places = dict[str, MatchPlaces]
"""By the match's title."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One side of a match: its team if known, and where that team comes from."""

    team: str | None
    source: str
    ready: int = 0
    """The last round in which its team may have had to play."""
    seed: int = 0
    wild: bool = False
    not_before: date = date.min
    """The day to which the host has put off a game that it waits for."""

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
    day: date | None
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
    kept: Places = field(default_factory=dict)
    """Each holds unless it comes too early. Other games take the first free places."""
    first_round: int = 0
    """No place is looked for before it."""
    put_off: Mapping[str, date] = field(default_factory=dict)
    """By game, the dates that the host has given, and that the games after it wait for."""
    places: Places = field(default_factory=dict)
    """As they came out, also for a match that may not be needed."""
    matches: list[Match] = field(default_factory=list)
    undecided: list[list[str]] = field(default_factory=list)
    """Ties that wait for the commissioner."""
    champion: str | None = None
    _taken: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))

    def __post_init__(self) -> None:
        for places in self.kept.values():
            for number, board in places:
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
        places = self.places[title] = self._place(title, max(home.ready, away.ready, self.after) + 1, best_of)
        regular = (day for game, day in self.put_off.items() if game.isdigit())
        not_before = max(home.not_before, away.not_before, *regular)
        match = Match(
            code,
            conference,
            stage,
            title,
            *places[0],
            home,
            away,
            best_of,
            self._day(places[0][0], not_before),
        )
        if needed:
            self.matches.append(match)
        if needed and home.team and away.team:
            not_before = self._play_out(match, home.team, away.team, not_before)
        winner, loser = Slot(None, ""), Slot(None, "")
        if match.winner:
            winner, loser = (home, away) if match.winner == home.team else (away, home)
        return (
            replace(winner, source=f"Winner of {title}", ready=places[-1][0], not_before=not_before),
            replace(loser, source=f"Loser of {title}", ready=places[-1][0], not_before=not_before),
        )

    def _place(self, title: str, earliest: int, games: int) -> MatchPlaces:
        places = []
        for number, board in self.kept.get(title, ())[:games]:
            if number < earliest:
                break
            places.append((number, board))
            earliest = number + 1
        if left := games - len(places):
            first, board = self._book(max(earliest, self.first_round), left)
            places += [(number, board) for number in range(first, first + left)]
        return tuple(places)

    def _day(self, number: int, not_before: date) -> date | None:
        day = self.plan.day_of(number)
        return day and max(day, not_before)

    def _play_out(self, match: Match, home: str, away: str, not_before: date) -> date:
        """Gives the day that the games after this match wait for."""
        low, high = sorted((self.numbers[home], self.numbers[away]))
        for game, (number, board) in enumerate(self.places[match.title], 1):
            fixture = self.settle(
                Fixture(
                    f"{match.code}-{low}v{high}" + (f"-{game}" if game > 1 else ""),
                    number,
                    board,
                    *((home, away) if hosts(game, match.best_of) else (away, home)),
                    self._day(number, not_before),
                    match.title + (f", game {game}" if match.best_of > 1 else ""),
                )
            )
            not_before = max(not_before, self.put_off.get(fixture.id, date.min))
            match.games.append(fixture)
            if fixture.score:
                match.winner = _clinched(match, fixture.score)
            if match.winner or not fixture.score:
                break
        return not_before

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
    not_before = max((slot.not_before for slot in slots), default=date.min)
    known = {slot.team: slot for slot in slots if slot.team}
    if len(known) == len(slots):
        return [replace(known[team], ready=ready, not_before=not_before) for team in rank(list(known))]
    if len(slots) == 1:
        return list(slots)
    return [
        Slot(None, f"{unknown} {place}", ready, not_before=not_before) for place in range(1, len(slots) + 1)
    ]
