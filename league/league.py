"""A league as its log leaves it, and all that follows from that."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from common.errors import BadInput
from common.text import quoted
from league.playoffs import qualifying
from league.playoffs.draw import Draw
from league.schedule import pairings
from league.schedule.clubs import Club
from league.schedule.fixtures import Fixture, Pairing, Score
from league.schedule.plan import Plan
from league.schedule.standings import StandingsTable
from league.season.books import Books


@dataclass(frozen=True, slots=True)
class Moved:
    round: int | None
    """None for a flex game."""
    board: int | None
    day: date | None


@dataclass
class League:
    id: str
    name: str = ""
    season: int = 1
    """Counts the seasons in this file."""
    clubs: dict[str, Club] = field(default_factory=dict)
    plan: Plan = field(default_factory=Plan)
    pairings: tuple[Pairing, ...] = ()
    toss: tuple[str, ...] = ()
    scores: dict[str, Score] = field(default_factory=dict)
    """By game. One whose playoff game a correction has undone stays here, and counts for nothing."""
    reported: dict[str, date] = field(default_factory=dict)
    moved: dict[str, Moved] = field(default_factory=dict)
    withdrawn: dict[str, bool] = field(default_factory=dict)
    """Whether each had its playoff seed by then."""
    rulings: list[tuple[str, ...]] = field(default_factory=list)
    docked: dict[str, int] = field(default_factory=dict)
    books: Books = field(default_factory=Books)

    def changed(self) -> None:
        for name in ("regular", "table", "playoffs", "fixtures", "last_played", "boards"):
            self.__dict__.pop(name, None)

    @cached_property
    def regular(self) -> list[Fixture]:
        return [
            self._settle(
                Fixture(str(n), game.round, game.board, game.home, game.away, self.plan.day_of(game.round))
            )
            for n, game in enumerate(self.pairings, 1)
        ]

    @cached_property
    def table(self) -> StandingsTable:
        return StandingsTable(
            (game.score for game in self.regular if game.score), self.toss, self.rulings, self.docked
        )

    @property
    def regular_season_over(self) -> bool:
        return all(game.score for game in self.regular)

    @cached_property
    def playoffs(self) -> Draw:
        numbers = {team: number for number, team in enumerate(self.clubs, 1)}
        draw = Draw(self.plan, numbers, self._settle, max((game.round for game in self.regular), default=0))
        out = {team for team, seeded in self.withdrawn.items() if not seeded}
        qualifying.work_out(draw, list(self.clubs.values()), self.table, out, self.regular_season_over)
        return draw

    @cached_property
    def fixtures(self) -> dict[str, Fixture]:
        """Every game whose teams are known, in the order of play."""
        games = self.regular + [game for match in self.playoffs.matches for game in match.games]
        return {game.id: game for game in sorted(games, key=lambda game: (game.round, game.board))}

    @cached_property
    def last_played(self) -> dict[int, Fixture]:
        """By board."""
        games = (self.fixtures.get(score.game) for score in self.scores.values() if not score.forfeit)
        return {game.board: game for game in games if game}

    @cached_property
    def boards(self) -> int:
        return max(
            [self.plan.boards or len(self.clubs) // 2, *(m.board or 1 for m in self.moved.values()), 1]
        )

    @property
    def groups(self) -> dict[str, list[str]]:
        return pairings.groups(list(self.clubs.values()), self.plan)

    @property
    def champion(self) -> str | None:
        return self.playoffs.champion

    def fixture(self, game: str) -> Fixture:
        found = self.fixtures.get(game.strip().lstrip("#").upper().replace("V", "v"))
        if found is None:
            raise BadInput(f"There is no game {quoted(game)} on the schedule. Look there for its number.")
        return found

    def must_have(self, *teams: str) -> None:
        if missing := [team for team in teams if team not in self.clubs]:
            raise BadInput(f"There is no team {quoted(missing[0])} in this league.")

    def _settle(self, game: Fixture) -> Fixture:
        if moved := self.moved.get(game.id):
            day = moved.day or (self.plan.day_of(moved.round) if moved.round else None)
            number, board = moved.round or game.round, moved.board or game.board
            game = replace(game, round=number, board=board, day=day, flex=moved.round is None)
        if score := self.scores.get(game.id):
            return replace(game, home=score.home, away=score.away, score=score)
        if game.home in self.withdrawn or game.away in self.withdrawn:
            return replace(game, score=forfeited(game, set(self.withdrawn) & game.teams))
        return game


def forfeited(game: Fixture, teams: set[str]) -> Score:
    return Score(
        game.id,
        game.home,
        game.away,
        0,
        0,
        forfeit="both" if len(teams) > 1 else "home" if game.home in teams else "away",
    )


def affected(before: League, after: League) -> list[str]:
    """The playoff games that a change has taken off the schedule or turned round, and any in their place."""
    if before.season != after.season:
        return []
    old, new = (
        {g.id: g for match in league.playoffs.matches for g in match.games} for league in (before, after)
    )
    lines = [
        f"{game} is off the schedule."
        + (f" Its result ({game.score}) no longer counts." if game.score else "")
        for game in old.values()
        if game.id not in new
    ]
    if lines:
        lines += [f"{game} is on the schedule." for game in new.values() if game.id not in old]
    turned = (game for game in new.values() if game.id in old and game.home != old[game.id].home)
    return lines + [f"{game} has a new home team." for game in turned if not game.score]
