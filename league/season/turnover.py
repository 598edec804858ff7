"""Turning procedures on, letting new teams in, and going on to the next season."""

from datetime import date, timedelta
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from league.days import YEARS, month_start
from league.entries.entry import LeagueEntry
from league.entries.scheduling import Schedule
from league.entries.teams import new_club
from league.league import League
from league.questions import Ask, changed_answers, money, questions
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
        if year != books.settings.year and league.past and year < league.past[-1].year:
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
        was = replace(league.books.settings, year=league.books.settings.year or self.settings.year)
        return " ".join(changed_answers(was, self.settings)) or f"The season is that of {self.settings.year}."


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


def _next_year(league: League, first_day: date | None) -> int:
    """A host who calls an autumn's season after the spring that follows goes on doing so."""
    if first_day is None:
        return league.year + 1
    old = league.plan.first_day
    ahead = league.year - old.year if old and league.books.year_was_chosen else 0
    return max(league.year, first_day.year + ahead)


class NextSeason(LeagueEntry, frozen=True, kw_only=True):
    """Close this season and schedule the next. Rosters, traded picks and coaches' standing carry over."""

    first_day: Annotated[date | None, Ask("First game day", "a year after this season's, if left out")] = None
    year: int = 0
    """The new season's. Before format 3 it was always the next."""
    schedule: Schedule | None = None
    waivers: tuple[str, ...] = ()

    def checked(self, league: League) -> Self:
        books = league.books
        if league.champion is None:
            raise BadInput(f"The season of '{league.title}' has no champion yet. Finish its games first.")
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
        first_day = self.first_day or self._a_year_on(league)
        fresh = Schedule(
            day=self.day, clubs=tuple(clubs), plan=replace(league.plan, first_day=first_day, out=())
        )
        if len(clubs) < 2:
            raise BadInput(f"'{league.champion}' would have nobody to play. Enter an expansion team first.")
        schedule = fresh.checked(League(league.id))
        waivers = tuple(draft.team_orders(league)[0])
        return replace(self, schedule=schedule, waivers=waivers, year=_next_year(league, first_day))

    def _a_year_on(self, league: League) -> date | None:
        """The same day of the week, and not before today or this season's last game."""
        old = league.plan.first_day
        if old is None:
            return None
        days = ((game.score and game.score.played) or old for game in league.fixtures.values())
        earliest = max(month_start(old, 12) + timedelta(old.day - 1), self.day, *days)
        if earliest.year >= YEARS[-1]:
            raise BadInput(f"'{earliest}' is too far off for a season. Give the first game day.")
        return earliest + timedelta((old - earliest).days % 7)

    def apply(self, league: League, number: int) -> None:
        league.close_season()
        if self.year:
            league.books.shift_years(self.year - league.year)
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
        lines = [f"The season of {league.title} is closed: it can still be looked at, but no longer changed."]
        if self.schedule and self.schedule.plan.first_day and not self.first_day:
            lines.append("You gave no first game day, so it is a year after this season's.")
        if self.year != league.year + 1 and books.settings.draft_rounds:
            lines.append(f"Picks for the draft of {league.year + 2} are now called those of {self.year + 1}.")
        if books.settings.draft_rounds and (turns := draft.open_turns(league)):
            lines.append(f"The draft is not over, and {counted(len(turns), 'pick')} will never be made.")
        owed = {team: conduct.dues_owed(league, team) for team in league.clubs}
        if unpaid := [f"{team} {money(amount)}" for team, amount in owed.items() if amount]:
            lines.append(f"Unpaid dues are written off: {', '.join(unpaid)}.")
        if waiting := [str(number) for number, dispute in books.disputes.items() if not dispute.verdict]:
            lines.append(f"Protests with no verdict lapse: {', '.join(waiting)}.")
        if league.withdrawn:
            lines.append(f"Teams that withdrew are left out: {', '.join(league.withdrawn)}.")
        return lines

    def told(self, league: League) -> str:
        new = League("", earlier_years=(*league.earlier_years, league.year), founded=self.year)
        first_day = self.schedule and self.schedule.plan.first_day
        starts = f"The season of {new.title} starts{f' on {first_day}' if first_day else ''}."
        return f"{league.champion} won {league.title}. {starts} {self.schedule and self.schedule.summary}"
