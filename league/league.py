"""A league as its log leaves it, and all that follows from that."""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

import msgspec

from common.errors import BadInput
from common.text import quoted
from league.playoffs import qualifying
from league.playoffs.draw import Draw, Places
from league.questions import name_key
from league.schedule import pairings
from league.schedule.clubs import Club
from league.schedule.fixtures import Fixture, Pairing, Score
from league.schedule.plan import Plan
from league.schedule.standings import StandingsTable
from league.schedule.team_names import renamed, with_key
from league.season.books import Books


@dataclass(frozen=True, slots=True)
class Moved:
    """Where the host has put a game in place of the schedule's choice."""

    round: int | None
    """None for a flex game."""
    board: int | None
    day: date | None
    followed: bool = False
    """The games that wait for it come after it. Moves before format 3 left them where they were."""


class Layout(NamedTuple):
    """Where all the games were at some time."""

    pairings: tuple[Pairing, ...]
    moved: dict[str, Moved]
    places: Places


@dataclass
class League:
    """One season, and those before it. Teams go by their present names, which `rename` keeps in step."""

    id: str
    name: str = ""
    season: int = 1
    """Counts the seasons in this file."""
    clubs: dict[str, Club] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    """Each team's lasting identity, by its present name. A team that has left keeps its own."""
    former: dict[str, str] = field(default_factory=dict)
    """The same, by the names that teams have given up."""
    plan: Plan = field(default_factory=Plan)
    pairings: tuple[Pairing, ...] = ()
    toss: tuple[str, ...] = ()
    scores: dict[str, Score] = field(default_factory=dict)
    """By game. One whose playoff game a correction has undone stays here, and counts for nothing."""
    entered: dict[str, int] = field(default_factory=dict)
    """The entry that gave each game its result."""
    counted_logs: dict[str, str] = field(default_factory=dict)
    """The game of each ticket whose log has given a result."""
    dropped_logs: set[str] = field(default_factory=set)
    """The tickets whose results were reversed or taken away, unless they are counted again."""
    reported: dict[str, date] = field(default_factory=dict)
    moved: dict[str, Moved] = field(default_factory=dict)
    places: Places = field(default_factory=dict)
    """Of the playoff games, once a move or a change of boards has fixed them."""
    layouts: dict[tuple[int, ...], Layout] = field(default_factory=dict)
    """By the boards in use, the last that they had. It comes back with them."""
    replays: set[str] = field(default_factory=set)
    """The games whose results were taken away, until they are moved."""
    withdrawn: dict[str, bool] = field(default_factory=dict)
    """Whether each had its playoff seed by then."""
    rulings: list[tuple[str, ...]] = field(default_factory=list)
    docked: dict[str, int] = field(default_factory=dict)
    docked_as_losses: dict[str, int] = field(default_factory=dict)
    """Of those wins. Deductions before format 3 left no loss in a win's place."""
    books: Books = field(default_factory=Books)
    founded: int = 0
    """The year of its first schedule."""
    past: list["League"] = field(default_factory=list)
    """The closed seasons, oldest first, each as it ended."""
    earlier_years: tuple[int, ...] = ()
    """Of the seasons before this one."""
    begun: frozenset[str] = frozenset()
    """The games that boards are playing. No part of the log: it is known only while a change is made."""
    gone_out: frozenset[str] = frozenset()
    """Likewise, the games that boards have been given."""

    def changed(self) -> None:
        for name, member in vars(League).items():
            if isinstance(member, cached_property):
                self.__dict__.pop(name, None)

    @property
    def year(self) -> int:
        """The one that the season is called after."""
        return self.books.settings.year or (self.plan.first_day.year if self.plan.first_day else self.founded)

    @property
    def title(self) -> str:
        """Its year, and for a second season in one year, as in 2027-2, which it is."""
        before = self.earlier_years.count(self.year)
        return f"{self.year}-{before + 1}" if before else str(self.year)

    def season_of(self, title: str) -> "League":
        seasons = {one.title: one for one in (*self.past, self)}
        if title.strip() not in seasons:
            raise BadInput(f"There is no season {quoted(title)}. This league has {', '.join(seasons)}.")
        return seasons[title.strip()]

    @cached_property
    def names(self) -> dict[str, str]:
        """By the teams' ids."""
        return {team_id: name for name, team_id in self.ids.items()}

    def known_as(self) -> dict[str, str]:
        """Each team, by the key of its name and of any that it had before. Files are not renamed with it."""
        former = {name_key(name): self.names[team_id] for name, team_id in self.former.items()}
        known = {key: team for key, team in former.items() if team in self.clubs}
        return known | {name_key(team): team for team in self.clubs}

    def admit(self, teams: Iterable[str], entry: int) -> None:
        """A team's id comes from the entry that brought it in, and so is never another's."""
        new = [team for team in teams if team not in self.ids]
        self.ids |= {team: f"{entry}-{place}" for place, team in enumerate(new, 1)}

    def identity(self, game: str) -> object:
        """What a game's id stands for just now: its two teams and, in the playoffs, their shape."""
        if game.isdigit():
            paired = self.pairings[int(game) - 1 : int(game)]
            return [{self.ids[one.home], self.ids[one.away]} for one in paired]
        places = {int(place) for pair in re.findall(r"(\d+)v(\d+)", game) for place in pair}
        return {
            self.ids[team] for place, team in enumerate(self.clubs, 1) if place in places
        }, self.plan.shape

    def rename(self, old: str, new: str) -> None:
        if new in self.ids:  # A team that has left.
            self.rename(new, f"{new} ({self.ids[new]})")
        names = {old: new}
        self.former[old] = self.ids[old]
        self.ids, self.withdrawn = with_key(self.ids, names), with_key(self.withdrawn, names)
        self.docked = with_key(self.docked, names)
        self.docked_as_losses = with_key(self.docked_as_losses, names)
        self.clubs = {names.get(team, team): renamed(club, names) for team, club in self.clubs.items()}
        self.pairings = renamed(self.pairings, names)
        self.scores = {game: renamed(score, names) for game, score in self.scores.items()}
        self.toss = tuple(names.get(team, team) for team in self.toss)
        self.rulings = [tuple(names.get(team, team) for team in order) for order in self.rulings]
        self.books.rename(names)

    def take_away(self, game: str) -> None:
        """Its result, and with that its play-by-play and stats."""
        self.scores.pop(game, None)
        self.replays.add(game)
        for ticket in [ticket for ticket, own in self.counted_logs.items() if own == game]:
            del self.counted_logs[ticket]
            self.dropped_logs.add(ticket)

    def close_season(self) -> None:
        closed = replace(
            self,
            ids=dict(self.ids),
            former={},
            clubs=dict(self.clubs),
            books=Books(self.books.settings, wearers=copy.deepcopy(self.books.wearers)),
            past=[],
        )
        closed.dropped_logs = set(self.dropped_logs)
        self.books.settings = msgspec.structs.replace(self.books.settings, year=self.year)
        self.past.append(closed)
        self.season += 1
        self.earlier_years += (closed.year,)
        self.scores, self.entered, self.reported, self.counted_logs = {}, {}, {}, {}
        self.moved, self.places, self.layouts, self.replays = {}, {}, {}, set()
        self.withdrawn, self.rulings, self.docked, self.docked_as_losses = {}, [], {}, {}
        self.books.turn_over()

    @property
    def under_way(self) -> bool:
        """Whether anything would be lost if the games were drawn up afresh."""
        return bool(self.scores or self.begun or self.moved)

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
        scores = (game.score for game in self.regular if game.score)
        return StandingsTable(scores, self.toss, self.rulings, self.docked, self.docked_as_losses)

    @property
    def regular_season_over(self) -> bool:
        return all(game.score for game in self.regular)

    @cached_property
    def playoffs(self) -> Draw:
        return self.draw(self.places)

    def draw(self, kept: Places, first_round: int = 0) -> Draw:
        """The playoffs as they would be with those places kept."""
        numbers = {team: number for number, team in enumerate(self.clubs, 1)}
        last = max((game.round for game in self.regular), default=0)
        boards = self.plan.boards or (self.boards if self.plan.out else 0)
        put_off = {game: move.day for game, move in self.moved.items() if move.day and move.followed}
        draw = Draw(self.plan, numbers, self._settle, last, boards, kept, first_round, put_off)
        out = {team for team, seeded in self.withdrawn.items() if not seeded}
        qualifying.work_out(draw, list(self.clubs.values()), self.table, out, self.regular_season_over)
        return draw

    @cached_property
    def fixtures(self) -> dict[str, Fixture]:
        """Every game whose teams are known, in the order of play."""
        games = self.regular + [game for match in self.playoffs.matches for game in match.games]
        return {game.id: game for game in sorted(games, key=lambda game: (game.round, game.board))}

    @cached_property
    def first_waiting_round(self) -> int | None:
        return min((g.round for g in self.fixtures.values() if not g.score and not g.flex), default=None)

    @cached_property
    def knocked_out(self) -> set[str]:
        """The teams that have no game to come, however the others end."""
        if not self.regular_season_over or self.playoffs.undecided:
            return set()
        trial, alive = replace(self, scores=dict(self.scores)), {self.champion}
        while games := [game for game in trial.fixtures.values() if not game.score]:
            alive.update(team for game in games for team in game.teams)
            trial.scores |= {game.id: forfeited(game, {game.away}) for game in games}
            trial.changed()
        return set(self.clubs) - alive - {trial.champion}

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
        moved = self.moved.get(game.id)
        if moved and moved.followed and moved.round and game.stage:  # Its round and board are in `places`.
            game = replace(game, day=moved.day or game.day)
        elif moved:
            day = moved.day or (self.plan.day_of(moved.round) if moved.round else None)
            number, board = moved.round or game.round, moved.board or game.board
            game = replace(game, round=number, board=board, day=day, flex=moved.round is None)
        if score := self.scores.get(game.id):
            return replace(game, home=score.home, away=score.away, score=score)
        if game.home in self.withdrawn or game.away in self.withdrawn:
            return replace(game, score=forfeited(game, set(self.withdrawn) & game.teams))
        if game.board > self.boards or game.board in self.plan.out:
            # It was played on a board that has gone since, and is to be played again.
            return replace(game, board=self.plan.in_use(self.boards)[0])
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
