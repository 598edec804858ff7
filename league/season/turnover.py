"""Turning procedures on, letting new teams in, and going on to the next season."""

from datetime import date
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from league.entries.entry import LeagueEntry
from league.entries.scheduling import Schedule
from league.entries.teams import new_club
from league.league import League
from league.questions import Ask, questions
from league.schedule.clubs import Club
from league.season import conduct, draft, picks, rosters
from league.season.settings import SeasonSettings


def year_is_fixed(league: League) -> bool:
    books = league.books
    return bool(books.points or books.owners or books.used or books.suspended or books.joined)


class Procedures(LeagueEntry, frozen=True, kw_only=True):
    """Sets the season's procedures and their limits."""

    settings: SeasonSettings

    def checked(self, league: League) -> Self:
        books = league.books
        year = self.settings.year or books.settings.year or (league.plan.first_day or self.day).year
        if year != books.settings.year and year_is_fixed(league):
            raise BadInput(
                f"The season cannot become '{year}': its picks and points belong to {books.settings.year}."
            )
        if year != books.settings.year and league.past and year <= league.past[-1].year:
            raise BadInput(f"The season cannot become '{year}': that of {league.past[-1].year} is closed.")
        return replace(self, settings=replace(self.settings, year=year))

    def apply(self, league: League, number: int) -> None:
        books = league.books
        if self.settings.year != books.settings.year:
            books.year_was_chosen = self.settings.year != (league.plan.first_day or self.day).year
        books.settings = self.settings

    def rests_on(self, league: League) -> object:
        return league.books.settings

    def warnings(self, league: League) -> list[str]:
        was, asked = league.books.settings, questions(SeasonSettings)[1:]
        off = [q.ask.label.lower() for q in asked if was.allow(q.name) and not self.settings.allow(q.name)]
        return [f"This turns off: {', '.join(off)}."] if off else []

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
        club = new_club(league, self.name, self.division, self.conference, self.coach)
        return replace(self, name=club.name, division=club.division, conference=club.conference)

    def apply(self, league: League, number: int) -> None:
        books = league.books
        league.admit([self.name], number)
        books.expansion.append(Club(self.name, self.division, self.conference, self.coach))
        books.joined[self.name], books.status[self.name] = books.settings.year + 1, "probation"

    def rests_on(self, league: League) -> object:
        return self.name in picks.drafting(league)

    def told(self, league: League) -> str:
        return f"{self.name} joins next season."


class NextSeason(LeagueEntry, frozen=True, kw_only=True):
    """Close this season and schedule the next. Rosters, traded picks and coaches' standing carry over."""

    first_day: Annotated[date | None, Ask("First game day")] = None
    schedule: Schedule | None = None
    waivers: tuple[str, ...] = ()

    def checked(self, league: League) -> Self:
        books = league.books
        if league.champion is None:
            raise BadInput(f"The season of '{league.year}' has no champion yet. Finish its games first.")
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
            day=self.day, clubs=tuple(clubs), plan=replace(league.plan, first_day=self.first_day, out=())
        )
        if len(clubs) < 2:
            raise BadInput(f"'{league.champion}' would have nobody to play. Enter an expansion team first.")
        schedule = fresh.checked(League(league.id))
        return replace(self, schedule=schedule, waivers=tuple(draft.team_orders(league)[0]))

    def apply(self, league: League, number: int) -> None:
        league.close_season()
        league.books.last_draft = self.waivers
        if self.schedule:
            self.schedule.apply(league, number)

    def rests_on(self, league: League) -> object:
        """The season that it closed, to the letter."""
        games, order = list(league.fixtures.values()), league.table.rank(league.clubs)
        teams = picks.drafting(league), league.withdrawn.copy(), league.docked.copy()
        return league.year, games, order, league.champion, teams, league.counted_logs.copy()

    def warnings(self, league: League) -> list[str]:
        books = league.books
        lines = [f"The season of {league.year} is closed: it can still be looked at, but no longer changed."]
        if books.settings.draft_rounds and (turns := draft.open_turns(league)):
            lines.append(f"The draft is not over, and {counted(len(turns), 'pick')} will never be made.")
        owed = {team: conduct.dues_owed(league, team) for team in league.clubs}
        if unpaid := [f"{team} {amount:.10g}" for team, amount in owed.items() if amount]:
            lines.append(f"Unpaid dues are written off: {', '.join(unpaid)}.")
        if waiting := [str(number) for number, dispute in books.disputes.items() if not dispute.verdict]:
            lines.append(f"Protests with no verdict lapse: {', '.join(waiting)}.")
        if league.withdrawn:
            lines.append(f"Teams that withdrew are left out: {', '.join(league.withdrawn)}.")
        return lines

    def told(self, league: League) -> str:
        scheduled = self.schedule.told(league) if self.schedule else ""
        return f"{league.champion} won {league.year}. {scheduled}"
