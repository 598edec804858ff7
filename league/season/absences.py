"""Coaches who miss a game day."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from common.errors import BadInput
from league.entries.competition import record
from league.entries.entry import LeagueEntry
from league.league import League, Moved, forfeited
from league.questions import Ask, TeamName
from league.schedule.fixtures import Score


class Absence(LeagueEntry, frozen=True, kw_only=True):
    """A coach misses a game day. His games become flex games; a second unexcused absence forfeits them."""

    needs: ClassVar[str] = "absences"
    team: TeamName
    excuse: Annotated[Literal["scheduled", "excused", "unexcused"], Ask("Kind of absence")]
    round: Annotated[int | None, Ask("Round", "otherwise all his games of the date", 1, 99_999)] = None
    flex: tuple[str, ...] = ()
    forfeits: tuple[Score, ...] = ()

    def checked(self, league: League) -> Self:
        games = [
            game
            for game in league.fixtures.values()
            if self.team in game.teams and not game.score
            if (game.round == self.round if self.round else game.day == self.day)
        ]
        if not games:
            when = f"in round '{self.round}'" if self.round else f"on '{self.day}'"
            raise BadInput(f"{self.team} has no game to play {when}. Give the game day's date, or the round.")
        if self.excuse == "unexcused" and league.books.unexcused[self.team]:
            return replace(self, forfeits=tuple(forfeited(game, {self.team}) for game in games))
        return replace(self, flex=tuple(game.id for game in games))

    def apply(self, league: League, number: int) -> None:
        books = league.books
        if self.forfeits and not books.unexcused[self.team]:
            raise BadInput(f"It would no longer be the second unexcused absence of {self.team}.")
        books.unexcused[self.team] += self.excuse == "unexcused"
        for game in self.flex:
            league.moved[game] = Moved(None, None, None)
        for score in self.forfeits:
            record(league, score, self.day)
            books.suspended[self.team] = books.settings.year + 1

    def told(self, league: League) -> str:
        if self.forfeits:
            games = ", ".join(score.game for score in self.forfeits)
            return (
                f"A second unexcused absence: {self.team} is suspended next season. Games forfeited: {games}."
            )
        return f"{self.team} is absent ({self.excuse}). Now flex games: {', '.join(self.flex)}."
