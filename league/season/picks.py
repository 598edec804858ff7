"""Draft picks: who holds them, and which are lost to penalty points."""

import re
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from common.errors import BadInput
from common.text import quoted
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName, find_team
from league.season.books import BONUS, Pick
from league.season.conduct import season_points

WORTH = {1: 10.0, 2: 7.0, 3: 4.0, 4: 3.0, 5: 2.0, 6: 1.0, 8: 0.5}
"""The penalty points that a pick of each round pays off."""
GRACE = 0.5
BONUS_BELOW = 2
_PICK = re.compile(r"(?:(\d{4}) +)?(?:round +(\d{1,2})|bonus)(?: +of +(.+))?", re.IGNORECASE)


def draft_year(league: League) -> int:
    return league.books.settings.year + 1


def drafting(league: League) -> list[str]:
    return [club.name for club in league.books.expansion] + list(league.clubs)


def items(text: str) -> list[str]:
    """Commas part the items, except one within a team's name."""
    return [
        part.strip()
        for part in re.split(r"[;,](?=\s*(?:#|\d|round|bonus|$))", text, flags=re.I)
        if part.strip()
    ]


def read_pick(league: League, text: str, team: str) -> Pick:
    found = _PICK.fullmatch(text)
    rounds = league.books.settings.draft_rounds
    if found is None or not rounds or not 1 <= int(found[2] or 1) <= rounds:
        raise BadInput(
            f"{quoted(text)} is not a pick in a draft of {rounds} rounds. "
            f"Write it like 'round 2' or '{draft_year(league)} round 2 of {team}'."
        )
    first_owner = find_team(found[3], drafting(league)) if found[3] else team
    return Pick(int(found[1] or draft_year(league)), int(found[2] or BONUS), first_owner)


def check_holds(league: League, team: str, pick: Pick) -> None:
    if league.books.owner(pick) != team or pick in league.books.used:
        raise BadInput(f"{team} does not hold the pick '{pick}'. Look at the draft order.")


def bonus_after(league: League, team: str) -> int | None:
    """The round after which a team has its bonus pick, if it has earned one."""
    if not league.books.settings.penalties or team not in league.clubs:
        return None
    ledger = season_points(league, team)
    for_stats = sum(one.points for one in ledger if one.offence == "late-stats")
    if sum(one.points for one in ledger) - for_stats >= BONUS_BELOW:
        return None
    return 4 if team in league.books.newcomers else 2 if for_stats <= BONUS_BELOW else 3


class Bill(NamedTuple):
    """The picks that a team's penalty points cost, and the points that they do not cover."""

    picks: tuple[Pick, ...]
    unpaid: float


def owed(league: League, team: str) -> float:
    points = sum(one.points for one in season_points(league, team))
    return max(0, points - GRACE - 2 * league.docked.get(team, 0))


def bill(league: League, team: str) -> Bill:
    """The coach's own choice while it covers his points. Otherwise the cheapest, in the fewest picks."""
    books, points = league.books, owed(league, team)
    if not points:
        return Bill((), 0)
    rounds = [number for number in WORTH if number <= books.settings.draft_rounds]
    every = (
        Pick(draft_year(league), number, first) for number in rounds for first in (team, *drafting(league))
    )
    held = [pick for pick in dict.fromkeys(every) if books.owner(pick) == team and pick not in books.used]
    chosen = books.given_up.get(team, ())
    if set(chosen) <= set(held) and worth(chosen) >= points:
        return Bill(chosen, 0)
    ways: dict[float, tuple[Pick, ...]] = {0: ()}
    for pick in held:
        for total, picks in list(ways.items()):
            more = total + WORTH[pick.round]
            if total < points and (more not in ways or len(ways[more]) > len(picks) + 1):
                ways[more] = (*picks, pick)
    total = min((total for total in ways if total >= points), default=max(ways))
    return Bill(ways[total], max(0, points - total))


def worth(picks: tuple[Pick, ...]) -> float:
    return sum(WORTH.get(pick.round, 0) for pick in picks)


class Payment(LeagueEntry, frozen=True, kw_only=True):
    """A coach chooses which picks pay for his penalty points."""

    needs: ClassVar[str] = "penalties"
    team: TeamName
    picks: Annotated[str, Ask("Picks", "such as: round 5, round 6")]
    chosen: tuple[Pick, ...] = ()

    def checked(self, league: League) -> Self:
        chosen = tuple(dict.fromkeys(read_pick(league, text, self.team) for text in items(self.picks)))
        if useless := [pick for pick in chosen if pick.year != draft_year(league) or pick.round not in WORTH]:
            raise BadInput(
                f"'{useless[0]}' pays no points. Give picks of the next draft's rounds 1 to 6, or 8."
            )
        if not 0 < (points := owed(league, self.team)) <= worth(chosen):
            raise BadInput(
                f"{quoted(self.picks)} pays {worth(chosen):g} points, and {self.team} owes {points:g}."
            )
        return replace(self, chosen=chosen)

    def apply(self, league: League, number: int) -> None:
        for pick in self.chosen:
            check_holds(league, self.team, pick)
        league.books.given_up[self.team] = self.chosen

    def told(self, league: League) -> str:
        return f"{self.team} gives up {', '.join(map(str, self.chosen))}."
