"""The two teams, and what each has."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Team(StrEnum):
    """Home or away."""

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
    """A team's name and its players."""

    name: str
    players: dict[str, str] = field(default_factory=dict)
    """Names by jersey number. Numbers are text because 0 and 00 are two players."""


_SHORT_LETTERS, _MOST_LETTERS = 10, 16


@dataclass(frozen=True, slots=True)
class Names:
    """What the teams are called in a sentence or on a button."""

    home: str = Team.HOME.label
    away: str = Team.AWAY.label

    def __getitem__(self, team: Team) -> str:
        return self.home if team is Team.HOME else self.away

    def put_in(self, words: str) -> str:
        """For Buzzref's own labels and refusals, which are made and stored with Home and Away."""
        return re.sub(r"\b(Home|Away)\b", lambda found: self[Team(found[0].lower())], words)


HOME_AND_AWAY = Names()


def short_names(home: str, away: str) -> Names:
    """'Oakland Raiders' becomes 'Raiders', as long as the two can still be told apart."""
    for end in (-1, 0):
        short = [name if len(name) <= _SHORT_LETTERS else name.split()[end] for name in (home, away)]
        if short[0].casefold() != short[1].casefold() and max(map(len, short)) <= _MOST_LETTERS:
            return Names(*short)
    return HOME_AND_AWAY
