"""The two teams, and what each has."""

from dataclasses import dataclass, field, replace
from enum import StrEnum


class Team(StrEnum):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Team":
        return Team.AWAY if self is Team.HOME else Team.HOME

    @property
    def label(self) -> str:
        return self.value.capitalize()


@dataclass(frozen=True, slots=True)
class Pair:
    """A count for each team."""

    home: int = 0
    away: int = 0

    def __getitem__(self, team: Team) -> int:
        return self.home if team is Team.HOME else self.away

    def plus(self, team: Team, amount: int) -> "Pair":
        return replace(self, **{team.value: self[team] + amount})

    def lead(self, team: Team) -> int:
        return self[team] - self[team.other]


@dataclass(frozen=True, slots=True)
class Squad:
    name: str
    players: dict[str, str] = field(default_factory=dict)
    """Names by jersey number. Numbers are text because 0 and 00 are two players."""
