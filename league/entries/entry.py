"""What every entry of a league's log has in common."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Annotated, ClassVar, Self

import msgspec

from league.league import League
from league.questions import Ask


def _kind(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class LeagueEntry(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind", tag=_kind):
    """A subclass's `tag`, or else its name, is stored in league files. Its docstring is shown to users."""

    day: Annotated[date, Ask("Date", "today, if left out")]
    team_ids: dict[str, str] = {}
    """Of the teams that it names, as they were called then. Format 1 had none, and no renaming."""

    needs: ClassVar[str] = ""
    """The season's setting without which it is switched off."""
    seasonal: ClassVar[bool] = True
    """Whether it belongs to the season in which it was made."""

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    def checked(self, league: League) -> Self:
        """Judge it by the rules of the day, and work out what it leaves unsaid. Done once."""
        return self

    def apply(self, league: League, number: int) -> None:
        """Done at every reading. Raises `BadInput` only where an entry that it builds on is missing."""

    def taken_back(self, league: League) -> None:
        """Done in place of `apply`, once it has been reversed."""

    def games(self) -> Iterable[str]:
        """The ids of the games that it is about."""
        return ()

    def rests_on(self, league: League) -> object:
        """What it takes for granted, besides its season, teams and games. No reversal may change that."""
        return None

    def warnings(self, league: League) -> list[str]:
        """What it will discard or do unasked, besides what `consequences` finds."""
        return []

    def told(self, league: League) -> str:
        """For the log, from the league as it was before."""
        raise NotImplementedError


class Reversal(LeagueEntry, frozen=True, kw_only=True):
    """Takes an earlier entry back."""

    entry: int
