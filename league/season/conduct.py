"""Penalty points, reporting deadlines, dues, and whether a coach is in good standing."""

from datetime import date, timedelta
from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec.structs import replace

from common.errors import BadInput
from league.days import business_day, month_start
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName, money
from league.season.books import Points

GOOD = "good"
EXPULSION_POINTS = 12
NOTICE_DAYS = 30
GRACE_DAYS = 5
MOST_MINOR = 2
Offence = Literal[
    "late-report", "late-stats", "no-roster", "no-word", "unreported-trades", "illegal-player",
    "ignored-instructions", "capricious-protest", "upheld-protest", "late-dues", "other",
]  # fmt: skip
_DEARER_THE_SECOND_TIME = ("late-report", "late-stats", "ignored-instructions")


def season_points(league: League, team: str) -> list[Points]:
    return [one for one in league.books.points if one.team == team and one.year == league.books.settings.year]


def standing(league: League, team: str) -> str:
    """'good', or what keeps a coach from it."""
    books = league.books
    ledger = [one for one in books.points if one.team == team]
    for last in ledger[books.pardoned.get(team, 0) :]:
        year = (one.points for one in ledger if timedelta(0) <= last.day - one.day < timedelta(365))
        if sum(year) >= EXPULSION_POINTS:
            return "expelled"
    status = books.status.get(team, GOOD)
    return (
        "suspended" if status != "expelled" and books.suspended.get(team) == books.settings.year else status
    )


def outlook(league: League, team: str) -> str:
    """His standing as people are told it, with a suspension that is to come."""
    now = standing(league, team)
    if now == "expelled" or league.books.suspended.get(team, 0) <= league.books.settings.year:
        return now
    return "suspended next season" if now == GOOD else f"{now}, and suspended next season"


def charge(
    league: League, day: date, team: str, offence: str, points: float, month: date | None = None
) -> None:
    league.books.points.append(Points(day, league.books.settings.year, team, offence, points, month))


class Penalty(LeagueEntry, frozen=True, kw_only=True):
    """Give a coach penalty points."""

    needs: ClassVar[str] = "penalties"
    team: TeamName
    offence: Annotated[Offence, Ask("Offence")] = "other"
    points: Annotated[float | None, Ask("Points", "in halves; the usual number if left out", 0.5, 99)] = None
    committed: Annotated[date | None, Ask("Date of the offence", f"at most {NOTICE_DAYS} days ago")] = None
    note: Annotated[str, Ask("Note")] = ""

    def checked(self, league: League) -> Self:
        if self.committed and (self.day - self.committed).days > NOTICE_DAYS:
            raise BadInput(
                f"'{self.committed}' is over {NOTICE_DAYS} days ago, so it is too late for a penalty."
            )
        if self.points and self.points % 0.5:
            raise BadInput(f"Penalty points come in halves, unlike '{self.points:g}'. Round it to one.")
        again = any(one.offence == self.offence for one in season_points(league, self.team))
        return replace(self, points=self.points or 1 + (again and self.offence in _DEARER_THE_SECOND_TIME))

    def apply(self, league: League, number: int) -> None:
        league.must_have(self.team)
        charge(league, self.day, self.team, self.offence, self.points or 0)

    def told(self, league: League) -> str:
        offence = self.offence.replace("-", " ")
        return f"Penalty points to {self.team}: {self.points:g}, {offence}. {self.note}".strip()


class Lateness(msgspec.Struct, frozen=True, array_like=True):
    """The points that a team owes for one month's late results."""

    team: str
    month: date
    points: float


def late_reports(league: League, today: date) -> list[Lateness]:
    """What the home teams have not yet been charged for each month's late results."""
    report_by = league.books.settings.report_by
    late: dict[tuple[date, str], tuple[bool, date]] = {}
    for game in league.regular if report_by else ():
        if game.day is None or (game.score and game.score.forfeit):
            continue
        # A game that is scheduled after its month's deadline has until the next.
        month = month_start(game.day, game.day.day > report_by)
        due, last = (business_day(month + timedelta(report_by - 1 + days)) for days in (0, GRACE_DAYS))
        arrived = league.reported.get(game.id, today)
        if arrived > due:
            very = arrived > last or late.get((month, game.home), (False,))[0]
            late[month, game.home] = (very, last if very else due)
    found, earlier = [], dict[str, int]()
    for (month, team), (very, missed) in sorted(late.items()):
        earlier[team] = times = earlier.get(team, 0) + 1
        points = 0.5 + very if times <= MOST_MINOR else max(min(times - MOST_MINOR, 2), 1.5 * very)
        points -= sum(one.points for one in season_points(league, team) if one.month == month)
        if points > 0 and (today - missed).days <= NOTICE_DAYS:
            found.append(Lateness(team, month, points))
    return found


class Deadlines(LeagueEntry, frozen=True, kw_only=True):
    """Charge the home teams for every result that missed its deadline in the last 30 days."""

    needs: ClassVar[str] = "report_by"
    late: tuple[Lateness, ...] = ()

    def checked(self, league: League) -> Self:
        if not (late := late_reports(league, self.day)):
            raise BadInput(f"No report is late on '{self.day}', so there is nothing to charge.")
        return replace(self, late=tuple(late))

    def apply(self, league: League, number: int) -> None:
        for one in self.late:
            charge(league, self.day, one.team, "late-report", one.points, one.month)

    def told(self, league: League) -> str:
        return f"Late reports: {'; '.join(f'{x.team} {x.points:g} for {x.month:%Y-%m}' for x in self.late)}."


class Deduction(LeagueEntry, frozen=True, kw_only=True):
    """Take wins from a team that has no picks to pay its points with: usually one for every two points."""

    needs: ClassVar[str] = "penalties"
    team: TeamName
    wins: Annotated[int, Ask("Wins", low=1, high=99)]
    as_losses: bool = False

    def checked(self, league: League) -> Self:
        return replace(self, as_losses=True)

    def apply(self, league: League, number: int) -> None:
        league.must_have(self.team)
        league.docked[self.team] = league.docked.get(self.team, 0) + self.wins
        if self.as_losses:
            league.docked_as_losses[self.team] = league.docked_as_losses.get(self.team, 0) + self.wins

    def told(self, league: League) -> str:
        return f"Wins taken from {self.team}, which count as losses: {self.wins}."


class CoachStanding(LeagueEntry, frozen=True, kw_only=True, tag="standing"):
    """Set a coach's standing by decision, as after two months of silence or to lift a suspension."""

    needs: ClassVar[str] = "any"
    team: TeamName
    status: Annotated[Literal["good", "probation", "suspended", "expelled"], Ask("Standing")]
    pardons: bool = False
    """It lifts an expulsion for points. They stay in the ledger, so more within the year expel him again."""

    def checked(self, league: League) -> Self:
        return replace(self, pardons=standing(league, self.team) == "expelled" and self.status != "expelled")

    def apply(self, league: League, number: int) -> None:
        if self.pardons:
            league.books.pardoned[self.team] = sum(one.team == self.team for one in league.books.points)
        league.books.status[self.team] = self.status
        league.books.suspended.pop(self.team, None)

    def told(self, league: League) -> str:
        return f"The standing of {self.team}: from {outlook(league, self.team)} to {self.status}."


class NewCoach(LeagueEntry, frozen=True, kw_only=True, tag="coach"):
    """A new coach takes over a team, on probation and with a clean sheet."""

    needs: ClassVar[str] = "any"
    team: TeamName
    name: Annotated[str, Ask("Coach")]

    def apply(self, league: League, number: int) -> None:
        league.must_have(self.team)
        books = league.books
        league.clubs[self.team] = replace(league.clubs[self.team], coach=self.name)
        books.points = [one for one in books.points if one.team != self.team]
        books.status[self.team] = "probation"
        books.suspended.pop(self.team, None)
        books.unexcused.pop(self.team, None)
        books.pardoned.pop(self.team, None)
        books.missed.pop(self.team, None)
        if league.scores:
            books.newcomers.add(self.team)

    def warnings(self, league: League) -> list[str]:
        points = sum(one.points for one in league.books.points if one.team == self.team)
        absences = league.books.unexcused[self.team]
        if not (points or absences):
            return []
        return [
            f"This clears the penalty points ({points:g}) and unexcused absences ({absences}) of {self.team}."
        ]

    def told(self, league: League) -> str:
        old = league.clubs[self.team].coach
        return f"{self.name} coaches {self.team}{f' in place of {old}' if old else ''}, on probation."


class Dues(LeagueEntry, frozen=True, kw_only=True):
    """Record dues that were paid or waived."""

    needs: ClassVar[str] = "dues"
    team: TeamName
    amount: Annotated[float | None, Ask("Amount", "all that is owed, if left out", 0.01, 99_999)] = None

    def checked(self, league: League) -> Self:
        owed = dues_owed(league, self.team)
        if not owed or (self.amount or 0) > owed:
            raise BadInput(
                f"'{self.team}' owes {money(owed)}, and cannot pay more. Check the team and the amount."
            )
        return replace(self, amount=self.amount or owed)

    def apply(self, league: League, number: int) -> None:
        league.books.paid[self.team] += self.amount or 0

    def rests_on(self, league: League) -> object:
        return (self.amount or 0) <= dues_owed(league, self.team)

    def told(self, league: League) -> str:
        return f"{self.team} paid {money(self.amount or 0)} in dues."


def dues_owed(league: League, team: str) -> float:
    return max(0, round(league.books.settings.dues - league.books.paid.get(team, 0), 2))
