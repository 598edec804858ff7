"""Changing a schedule that is under way. Games keep their numbers, and played games their places."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from league.schedule.fixtures import Fixture, Pairing
from league.schedule.pairings import Meeting


class _Rounds:
    """Which boards and teams are taken in each round."""

    def __init__(self, boards: Sequence[int], first: int) -> None:
        self._boards, self._first = boards, first
        self._free: defaultdict[int, set[int]] = defaultdict(lambda: set(boards))
        self._busy: defaultdict[int, set[str]] = defaultdict(set)
        self._first_for: dict[str, int] = {}

    def has_room(self, number: int, *teams: str) -> bool:
        return bool(self._free[number]) and self._busy[number].isdisjoint(teams)

    def hold(self, game: Pairing) -> Pairing:
        self._free[game.round].discard(game.board)
        self._busy[game.round] |= {game.home, game.away}
        return game

    def put(self, number: int, home: str, away: str, board: int = 0) -> Pairing:
        free = self._free[number]
        return self.hold(Pairing(number, board if board in free else min(free), home, away))

    def put_earliest(self, home: str, away: str) -> Pairing:
        while not self.has_room(self._first):
            self._first += 1
        for team in (home, away):
            number = max(self._first, self._first_for.get(team, 0))
            while not self.has_room(number, team):
                number += 1
            self._first_for[team] = number
        number = max(self._first_for[home], self._first_for[away])
        while not self.has_room(number, home, away):
            number += 1
        return self.put(number, home, away)


def refit(
    games: Sequence[Fixture],
    fixed: Collection[str],
    boards: Sequence[int],
    first: int,
    newcomers: Sequence[Meeting] = (),
    close_up: bool = False,
) -> tuple[Pairing, ...]:
    """The games, then the newcomer's. One that is not `fixed` keeps its round where it can, unless they are
    to `close_up`, and otherwise takes the first place from round `first` on."""
    rounds = _Rounds(boards, first)
    places = {g.id: rounds.hold(Pairing(g.round, g.board, g.home, g.away)) for g in games if g.id in fixed}
    loose = sorted((g for g in games if g.id not in fixed), key=lambda g: (g.round, g.board not in boards))
    for game in loose:
        if game.round <= first and game.board not in boards:
            places[game.id] = rounds.put_earliest(game.home, game.away)  # Its teams are waiting.
    loose = [game for game in loose if game.id not in places]
    added = _one_a_round(rounds, newcomers, loose, boards, first)
    for game in () if close_up else loose:
        if game.round >= first and rounds.has_room(game.round, game.home, game.away):
            places[game.id] = rounds.put(game.round, game.home, game.away, game.board)
    for game in loose:
        if game.id not in places:
            places[game.id] = rounds.put_earliest(game.home, game.away)
    return (*(places[game.id] for game in games), *added)


def _one_a_round(
    rounds: _Rounds, meetings: Sequence[Meeting], loose: list[Fixture], boards: Sequence[int], first: int
) -> list[Pairing]:
    """A late team has the most games to play, so it goes first: against whoever has a bye, if it can."""
    planned: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for game in loose:
        planned[game.round] |= dict.fromkeys(game.teams, game.board)
    left, added, number = list(meetings), [], first
    while left:
        here = planned[number]
        if possible := [meeting for meeting in left if rounds.has_room(number, *meeting)]:
            home, away = min(possible, key=lambda meeting: any(team in here for team in meeting))
            spare = next((board for board in boards[::-1] if board not in here.values()), boards[-1])
            added.append(rounds.put(number, home, away, here.get(home) or here.get(away) or spare))
            left.remove((home, away))
        number += 1
    return added
