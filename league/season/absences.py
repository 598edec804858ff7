"""Coaches who miss a game day."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from common.errors import BadInput
from league.entries.competition import record
from league.entries.entry import LeagueEntry
from league.league import League, Moved, forfeited
from league.questions import Ask, TeamName
from league.schedule.fixtures import Fixture, Score
from league.season.books import MissedDay


class Absence(LeagueEntry, frozen=True, kw_only=True):
    """A coach misses a game day. His games become flex games; a second unexcused absence forfeits them."""

    needs: ClassVar[str] = "absences"
    team: TeamName
    excuse: Annotated[Literal["scheduled", "excused", "unexcused"], Ask("Kind of absence")]
    round: Annotated[int | None, Ask("Round", "otherwise all his games of the date", 1, 99_999)] = None
    flex: tuple[str, ...] = ()
    forfeits: tuple[Score, ...] = ()
    lost_already: tuple[str, ...] = ()
    """The games that an absent opponent has forfeited."""
    missed: date | None = None
    """The game day. Format 1 did not say."""
    again: bool = False
    """It is one more round of a day that has been counted."""

    def checked(self, league: League) -> Self:
        found = self._missed_games(league)
        if not found:
            when = f"in round '{self.round}'" if self.round else f"on '{self.day}'"
            raise BadInput(
                f"{self.team} has no game to play {when}, or is down as absent already. Give the game day's "
                "date, or the round."
            )
        day, games = found[0][0], [game for _, game in found]
        earlier = league.books.missed.get(self.team, {}).get(day, MissedDay())
        entry = replace(self, missed=day, again=earlier.unexcused)
        is_second = earlier.forfeited if earlier.unexcused else league.books.unexcused[self.team] > 0
        if self.excuse == "unexcused" and is_second:
            forfeits = (forfeited(game, set(game.teams) if game.score else {self.team}) for game in games)
            return replace(entry, forfeits=tuple(forfeits))
        flex, lost = (tuple(game.id for game in games if bool(game.score) == has) for has in (False, True))
        return replace(entry, flex=flex, lost_already=lost)

    def _missed_games(self, league: League) -> list[tuple[date, Fixture]]:
        """Each with its day. An opponent's absence has taken some off that day, and they count as well."""
        found = []
        for game in league.fixtures.values():
            if self.team not in game.teams:
                continue
            (opponent,) = game.teams - {self.team}
            own, theirs = (_days_missed(league, team, game) for team in (self.team, opponent))
            is_put_off = bool(game.score) or (game.flex and not game.day)
            if (own and is_put_off) or (game.score and not (theirs and game.score.forfeit)):
                continue
            day = max(theirs) if theirs and is_put_off else game.day
            if game.round == self.round if self.round else day == self.day:
                found.append((day or self.day, game))
        return found

    def _day(self, league: League) -> date:
        return self.missed or (league.plan.day_of(self.round) if self.round else None) or self.day

    def apply(self, league: League, number: int) -> None:
        books = league.books
        if self.forfeits and not books.unexcused[self.team]:
            raise BadInput(f"It would no longer be the second unexcused absence of {self.team}.")
        missed = books.missed.setdefault(self.team, {}).setdefault(self._day(league), MissedDay())
        missed.games.update(self.games())
        if self.excuse == "unexcused":
            missed.unexcused, missed.forfeited = True, missed.forfeited or bool(self.forfeits)
            books.unexcused[self.team] += 0 if self.again else 1
        for game in self.flex:
            league.moved[game] = Moved(None, None, None)
        for score in self.forfeits:
            record(league, score, self.day, number)
            books.suspended[self.team] = books.settings.year + 1

    def games(self) -> Iterable[str]:
        return (*self.flex, *self.lost_already, *(score.game for score in self.forfeits))

    def rests_on(self, league: League) -> object:
        """Whether it is his first, and that it forfeits no game that was played."""
        earlier = league.books.missed.get(self.team, {}).get(self._day(league), MissedDay())
        count = (
            (league.books.unexcused[self.team] > 0, earlier.unexcused) if self.excuse == "unexcused" else ()
        )
        return count, [score.game in league.scores for score in self.forfeits]

    def warnings(self, league: League) -> list[str]:
        if not self.forfeits or self.again:
            return []
        days = [str(day) for day, one in league.books.missed.get(self.team, {}).items() if one.unexcused]
        return [f"{self.team} missed {', '.join(days)} unexcused, and {self.missed} is another day."]

    def told(self, league: League) -> str:
        if self.forfeits:
            games = ", ".join(score.game for score in self.forfeits)
            return (
                f"A second unexcused absence: {self.team} is suspended next season. Games forfeited: {games}."
            )
        counts = f" All of {self.missed} counts as one absence." if self.again else ""
        flex = f" Now flex games: {', '.join(self.flex)}." if self.flex else ""
        return f"{self.team} is absent ({self.excuse}).{counts}{flex}"


def _days_missed(league: League, team: str, game: Fixture) -> list[date]:
    return [day for day, missed in league.books.missed.get(team, {}).items() if game.id in missed.games]
