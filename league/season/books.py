"""The commissioner's books: what the season's entries have added up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import msgspec

from league.schedule.clubs import Club
from league.schedule.team_names import renamed, with_key
from league.season.settings import SeasonSettings

BONUS = 0
"""As a pick's round."""


class Pick(msgspec.Struct, frozen=True, array_like=True):
    """One draft pick."""

    year: int
    round: int
    team: str
    """Whose it was to begin with."""

    def __str__(self) -> str:
        return f"{self.year} {f'round {self.round}' if self.round else 'bonus'} of {self.team}"


@dataclass
class Player:
    """A figure on a roster, and when he was active."""

    name: str
    grams: float | None = None
    weighed_in: bool = False
    """His weight is a weigh-in's, and not a table's."""
    listed: bool = False
    """A table of this team's has named him. If none has, an entry brought him in."""
    spells: list[tuple[date, date]] = field(default_factory=list)
    """When he was on this team's active roster: from the first day, and up to but not on the second."""

    @property
    def active(self) -> bool:
        return bool(self.spells) and self.spells[-1][1] == date.max

    def set_active(self, active: bool, day: date) -> None:
        if active and not self.active:
            unbroken = self.spells and self.spells[-1][1] >= day
            self.spells.append((self.spells.pop()[0] if unbroken else day, date.max))
        elif self.active and not active:
            self.spells[-1] = (self.spells[-1][0], day)


class Wearer(NamedTuple):
    """Who had a team's jersey number from some day on."""

    number: str
    name: str
    since: date


class Departure(NamedTuple):
    """A player who was released or traded."""

    number: str
    name: str
    how: str


class Points(NamedTuple):
    """Penalty points for one offence."""

    day: date
    year: int
    team: str
    offence: str
    points: float
    month: date | None = None
    """Of the games that were reported late."""


class Period(NamedTuple):
    """A window in which teams may trade."""

    opens: date
    closes: date
    mid_season: bool


@dataclass
class MissedDay:
    """A game day on which a coach was absent."""

    games: set[str] = field(default_factory=set)
    unexcused: bool = False
    forfeited: bool = False


@dataclass
class Dispute:
    """A protest of one game, and its verdict."""

    game: str
    team: str
    told: str
    verdict: str = ""


@dataclass
class Books:
    """Owns one season's rosters, picks, penalties, dues and disputes."""

    settings: SeasonSettings = field(default_factory=SeasonSettings)
    rosters: defaultdict[str, dict[str, Player]] = field(default_factory=lambda: defaultdict(dict))
    wearers: dict[str, list[Wearer]] = field(default_factory=dict)
    """By team, all who have joined its roster, in that order."""
    departed: dict[str, list[Departure]] = field(default_factory=dict)
    """By team, those whom an entry has taken off it."""
    windows: list[Period] = field(default_factory=list)
    owners: dict[Pick, str] = field(default_factory=dict)
    """Of the picks that have been traded."""
    used: dict[Pick, str] = field(default_factory=dict)
    """The player taken with each."""
    points: list[Points] = field(default_factory=list)
    status: dict[str, str] = field(default_factory=dict)
    """Of the coaches who are not simply in good standing."""
    pardoned: dict[str, int] = field(default_factory=dict)
    """How many of a coach's penalties he had when he was last let back in."""
    suspended: dict[str, int] = field(default_factory=dict)
    joined: dict[str, int] = field(default_factory=dict)
    """The first season of each expansion team."""
    last_draft: tuple[str, ...] = ()
    year_was_chosen: bool = False
    """And not taken from the first game day or the computer's clock."""

    # These start afresh each season.
    disputes: dict[int, Dispute] = field(default_factory=dict)
    first_entry: dict[str, int] = field(default_factory=dict)
    """The first in these books about each team."""
    missed: dict[str, dict[date, MissedDay]] = field(default_factory=dict)
    gained: Counter[str] = field(default_factory=Counter)
    given_up: dict[str, tuple[Pick, ...]] = field(default_factory=dict)
    newcomers: set[str] = field(default_factory=set)
    expansion: list[Club] = field(default_factory=list)
    claims: int = 0
    unexcused: Counter[str] = field(default_factory=Counter)
    paid: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def owner(self, pick: Pick) -> str:
        return self.owners.get(pick, pick.team)

    def turn_over(self) -> None:
        self.settings = msgspec.structs.replace(self.settings, year=self.settings.year + 1)
        self.claims = 0
        for kept in (self.gained, self.given_up, self.newcomers, self.expansion, self.unexcused, self.paid):
            kept.clear()
        self.disputes, self.first_entry, self.missed = {}, {}, {}

    def shift_years(self, years: int) -> None:
        """For a season that is not in the year after the last. Picks and the like count on from it."""

        def shifted(pick: Pick) -> Pick:
            return Pick(pick.year + years, pick.round, pick.team)

        self.settings = msgspec.structs.replace(self.settings, year=self.settings.year + years)
        self.owners = {shifted(pick): team for pick, team in self.owners.items()}
        self.used = {shifted(pick): player for pick, player in self.used.items()}
        self.points = [one._replace(year=one.year + years) for one in self.points]
        self.suspended = {team: year + years for team, year in self.suspended.items()}
        self.joined = {team: year + years for team, year in self.joined.items()}

    def rename(self, names: Mapping[str, str]) -> None:
        def called(team: str) -> str:
            return names.get(team, team)

        self.rosters, self.status = with_key(self.rosters, names), with_key(self.status, names)
        self.pardoned, self.suspended = with_key(self.pardoned, names), with_key(self.suspended, names)
        self.joined, self.gained = with_key(self.joined, names), with_key(self.gained, names)
        self.unexcused, self.paid = with_key(self.unexcused, names), with_key(self.paid, names)
        self.first_entry, self.missed = with_key(self.first_entry, names), with_key(self.missed, names)
        self.wearers, self.departed = with_key(self.wearers, names), with_key(self.departed, names)
        self.owners = {renamed(pick, names): called(team) for pick, team in self.owners.items()}
        self.used = {renamed(pick, names): player for pick, player in self.used.items()}
        self.given_up = {called(team): renamed(picks, names) for team, picks in self.given_up.items()}
        self.points = [one._replace(team=called(one.team)) for one in self.points]
        self.last_draft = tuple(map(called, self.last_draft))
        self.newcomers = set(map(called, self.newcomers))
        self.expansion = [renamed(club, names) for club in self.expansion]
        for dispute in self.disputes.values():
            dispute.team = called(dispute.team)
