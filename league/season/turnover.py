"""Turning procedures on, letting new teams in, and going on to the next season."""

from datetime import date
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from common.errors import BadInput
from game.records.game import checked_name
from league.entries.entry import LeagueEntry
from league.entries.scheduling import Schedule
from league.league import League
from league.questions import Ask, name_key, questions
from league.schedule.clubs import MOST_TEAMS, Club
from league.season import draft, picks, rosters
from league.season.settings import SeasonSettings


class Procedures(LeagueEntry, frozen=True, kw_only=True):
    settings: SeasonSettings

    def checked(self, league: League) -> Self:
        books = league.books
        year = self.settings.year or books.settings.year or (league.plan.first_day or self.day).year
        if year != books.settings.year and (books.points or books.owners or books.used):
            raise BadInput(
                f"The season cannot become '{year}': its picks and points belong to {books.settings.year}."
            )
        return replace(self, settings=replace(self.settings, year=year))

    def apply(self, league: League, number: int) -> None:
        league.books.settings = self.settings

    def told(self, league: League) -> str:
        on = [q.ask.label.lower() for q in questions(SeasonSettings)[1:] if self.settings.allow(q.name)]
        return f"Season procedures: {', '.join(on) or 'none'}."


class Expansion(LeagueEntry, frozen=True, kw_only=True):
    """A new team joins next season. It drafts first, and has a larger roster for two years."""

    needs: ClassVar[str] = "any"
    name: Annotated[str, Ask("New team")]
    division: Annotated[str, Ask("Division")] = ""
    conference: Annotated[str, Ask("Conference")] = ""
    coach: Annotated[str, Ask("Coach")] = ""

    def checked(self, league: League) -> Self:
        teams = picks.drafting(league)
        if name_key(self.name) in map(name_key, teams):
            raise BadInput(f"There is a team '{self.name}' already. Give the new one its own name.")
        if len(teams) >= MOST_TEAMS:
            raise BadInput(f"There is no room for '{self.name}': a league may have {MOST_TEAMS} teams.")
        homes = {(name_key(c.conference), name_key(c.division)): c for c in league.clubs.values()}
        like = homes.get((name_key(self.conference), name_key(self.division)))
        if like is None and not (self.division and name_key(self.conference) in {c for c, _ in homes}):
            raise BadInput(f"'{self.name}' needs a division and a conference like those of the other teams.")
        entry = replace(self, division=like.division, conference=like.conference) if like else self
        return replace(entry, name=checked_name(self.name, "A team's name"))

    def apply(self, league: League, number: int) -> None:
        books = league.books
        books.expansion.append(Club(self.name, self.division, self.conference, self.coach))
        books.joined[self.name], books.status[self.name] = books.settings.year + 1, "probation"

    def told(self, league: League) -> str:
        return f"{self.name} joins next season."


class NextSeason(LeagueEntry, frozen=True, kw_only=True):
    """Close this season and schedule the next. Rosters, traded picks and coaches' standing carry over."""

    needs: ClassVar[str] = "any"
    first_day: Annotated[date | None, Ask("First game day")] = None
    schedule: Schedule | None = None
    waivers: tuple[str, ...] = ()

    def checked(self, league: League) -> Self:
        books = league.books
        if league.champion is None:
            raise BadInput(
                f"The season of '{books.settings.year}' has no champion yet. Finish its games first."
            )
        clubs = [
            club for club in league.clubs.values() if club.name not in league.withdrawn
        ] + books.expansion
        for club in clubs if books.settings.roster_limit else ():
            # Next season an expansion team is a year older.
            most = rosters.limit(league, club.name) - (
                books.settings.year - books.joined.get(club.name, 0) in (0, 1)
            )
            if (size := len(books.rosters[club.name])) > most:
                raise BadInput(
                    f"'{club.name}' has {size} players, and may start with {most}. Release some first."
                )
        fresh = Schedule(
            day=self.day, clubs=tuple(clubs), plan=replace(league.plan, first_day=self.first_day)
        )
        schedule = fresh.checked(League(league.id))
        return replace(self, schedule=schedule, waivers=tuple(draft.team_orders(league)[0]))

    def apply(self, league: League, number: int) -> None:
        league.season += 1
        for kept in (
            *(league.scores, league.reported, league.moved, league.withdrawn),
            *(league.rulings, league.docked, league.books.disputes),
        ):
            kept.clear()
        league.books.turn_over()
        league.books.last_draft = self.waivers
        if self.schedule:
            self.schedule.apply(league, number)

    def told(self, league: League) -> str:
        scheduled = self.schedule.told(league) if self.schedule else ""
        return f"{league.champion} won {league.books.settings.year}. {scheduled}"
