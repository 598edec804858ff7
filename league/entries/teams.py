"""The entries by which a team joins late or changes its name."""

import secrets
from collections import Counter
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from game.records.game import checked_name
from league.entries.entry import LeagueEntry
from league.entries.placing import regular_places
from league.entries.scheduling import Rescheduling, Schedule, check_plan
from league.league import League
from league.questions import Ask, TeamName, name_key
from league.schedule import pairings
from league.schedule.clubs import MOST_TEAMS, Club
from league.schedule.pairings import MOST_GAMES, Meeting
from league.season.picks import drafting


def check_unused(league: League, name: str, own: str = "") -> None:
    if name_key(name) in (name_key(team) for team in drafting(league) if team != own):
        raise BadInput(f"There is a team '{name}' already. Give each team its own name.")


def new_club(league: League, name: str, division: str, conference: str, coach: str) -> Club:
    """With its division and conference spelt as the other teams have them."""
    check_unused(league, name)
    if len(drafting(league)) >= MOST_TEAMS:
        raise BadInput(f"There is no room for '{name}': a league may have {MOST_TEAMS} teams.")
    homes = {(name_key(c.conference), name_key(c.division)): c for c in league.clubs.values()}
    if like := homes.get((name_key(conference), name_key(division))):
        division, conference = like.division, like.conference
    elif not (division and name_key(conference) in {one for one, _ in homes}):
        raise BadInput(f"'{name}' needs a division and a conference like those of the other teams.")
    return Club(checked_name(name, "A team's name"), division, conference, coach)


class Rename(LeagueEntry, frozen=True, kw_only=True):
    """Give a team a new name. It keeps its games, results, roster, dues and picks."""

    seasonal: ClassVar[bool] = False
    team: TeamName
    name: Annotated[str, Ask("New name")]

    def checked(self, league: League) -> Self:
        name = checked_name(self.name, "A team's name")
        if name == self.team:
            raise BadInput(f"'{name}' is that team's name already. Type the new one.")
        check_unused(league, name, self.team)
        return replace(self, name=name)

    def apply(self, league: League, number: int) -> None:
        check_unused(league, self.name, self.team)
        if self.name != self.team:
            league.rename(self.team, self.name)

    def told(self, league: League) -> str:
        return f"{self.team} is now called {self.name}."


class LateTeam(Rescheduling, frozen=True, kw_only=True):
    """A team joins a season that has begun. Results and their rounds stand, and its games are fitted in."""

    name: Annotated[str, Ask("New team")]
    division: Annotated[str, Ask("Division", "the smallest, if left out")] = ""
    conference: Annotated[str, Ask("Conference")] = ""
    coach: Annotated[str, Ask("Coach")] = ""

    def checked(self, league: League) -> Self:
        if not league.clubs:
            raise BadInput(f"'{self.name}' has nobody to play. Save the list of teams first.")
        if game := next(
            (game for game in league.scores if not game.isdigit() and game in league.fixtures), ""
        ):
            raise BadInput(
                f"'{self.name}' is too late: entry {league.entered[game]} is the result of "
                f"{league.fixtures[game]}, and a new team would change the playoffs. Void it first."
            )
        club = new_club(league, self.name, *self._home(league), self.coach)
        clubs, plan = (*league.clubs.values(), club), league.plan
        check_plan(plan, clubs)
        meetings = _meetings(league, clubs)
        if len(league.pairings) + len(meetings) > MOST_GAMES:
            raise BadInput(f"There is no room for '{self.name}': a season may have {MOST_GAMES} games.")
        place = secrets.randbelow(len(clubs))
        schedule = Schedule(
            day=self.day,
            clubs=clubs,
            plan=plan,
            pairings=regular_places(league, plan.in_use(plan.boards or len(clubs) // 2), self.day, meetings),
            toss=(*league.toss[:place], club.name, *league.toss[place:]),
            drawn="around",
            forgets=tuple(game for game in league.scores if not game.isdigit()),
        )
        return replace(self, name=club.name, schedule=schedule)

    def _home(self, league: League) -> tuple[str, str]:
        """The smallest division that fits what was said of it."""
        sizes = Counter(
            (club.division, club.conference)
            for club in league.clubs.values()
            if name_key(self.division) in ("", name_key(club.division))
            if name_key(self.conference) in ("", name_key(club.conference))
        )
        return min(sizes, key=sizes.__getitem__, default=(self.division, self.conference))

    def warnings(self, league: League) -> list[str]:
        places = self.schedule.pairings if self.schedule else ()
        moves = sum(game.round != place.round for game, place in zip(league.regular, places, strict=False))
        return [f"To make room, {counted(moves, 'game')} to come will have a new round."] if moves else []

    def told(self, league: League) -> str:
        places = self.schedule.pairings if self.schedule else ()
        if not places:
            return f"{self.name} joins the bracket, as its last seed."
        games, last = counted(len(places) - len(league.pairings), "game"), max(one.round for one in places)
        return f"{self.name} joins, with {games}. The last round is {last}."


def _meetings(league: League, clubs: tuple[Club, ...]) -> list[Meeting]:
    """The last club's games. The opponents with the fewest games at home get the odd ones."""
    plan, late = league.plan, clubs[-1].name
    if plan.format == "knockout":
        return []
    group = next(teams for teams in pairings.groups(clubs, plan).values() if late in teams)
    opponents = group[:-1] if plan.format == "pools" else list(league.clubs)
    times = {team: plan.meetings + (plan.division_meetings if team in group else 0) for team in opponents}
    hosted = Counter(game.home for game in league.pairings)
    hosted.subtract(game.away for game in league.pairings)
    odd = sorted((team for team in opponents if times[team] % 2), key=hosted.__getitem__)
    first_hosts = set(odd[: len(odd) // 2]) | {team for team in opponents[::2] if team not in odd}
    meetings = []
    for lap in range(max(times.values(), default=0)):
        for team in opponents:
            if lap < times[team]:
                meetings.append((team, late) if (team in first_hosts) == (lap % 2 == 0) else (late, team))
    return meetings
