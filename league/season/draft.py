"""The order of the draft and of waivers, and the picks that are made."""

from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from common.errors import BadInput
from game.records.game import checked_name
from league.days import month_start
from league.entries.entry import LeagueEntry
from league.league import League
from league.questions import Ask, TeamName
from league.schedule.fixtures import Score
from league.schedule.standings import StandingsTable
from league.season import picks, rosters
from league.season.books import BONUS, Pick, Player


@dataclass(frozen=True, slots=True)
class Turn:
    """One place in the draft's order, and whom it took."""

    round: str
    pick: Pick
    owner: str
    forfeited: bool
    player: str | None


def _counted(league: League) -> list[Score]:
    """The order is fixed before the mid-season trades, so that selling off a team earns nothing."""
    games = [(game, game.score) for game in league.regular if game.score]
    days = [score.played or game.day for game, score in games if not score.forfeit]
    first = min(filter(None, days), default=date.max)
    opens = [window.opens for window in league.books.windows if window.mid_season and window.opens > first]
    if opens and all(days):
        cut = month_start(min(opens))
        return [score for game, score in games if (score.played or game.day or cut) < cut]
    last = max((game.round for game in league.pairings), default=0)
    return [score for game, score in games if 3 * (game.round - 1) < 2 * last]


def team_orders(league: League) -> list[list[str]]:
    """For each round: expansion teams, then worst first. Teams that only the coin parts take turns."""
    table = StandingsTable(_counted(league), league.toss, league.rulings)
    new = [club.name for club in league.books.expansion]
    tied = [
        table.tossed(group) for level in table.levels(league.clubs)[::-1] for group in table.unbroken(level)
    ]
    return [
        [group[(place + turn) % len(group)] for group in (new, *tied) for place in range(len(group))]
        for turn in range(max(1, league.books.settings.draft_rounds))
    ]


def draft_order(league: League) -> list[Turn]:
    books, year, orders = league.books, picks.draft_year(league), team_orders(league)
    lost = {pick for team in league.clubs for pick in picks.bill(league, team).picks}
    bonuses = {team: picks.bonus_after(league, team) for team in orders[0]}
    rounds = books.settings.draft_rounds
    listed = []
    for number, order in enumerate(orders[:rounds], 1):
        listed += [(str(number), Pick(year, number, team)) for team in order]
        for after, letter in ((2, "A"), (3, "B"), (4, "C")):
            if min(after, rounds) == number:
                listed += [
                    (f"Bonus {letter}", Pick(year, BONUS, team)) for team in order if bonuses[team] == after
                ]
    return [Turn(name, pick, books.owner(pick), pick in lost, books.used.get(pick)) for name, pick in listed]


def open_turns(league: League) -> list[Turn]:
    """The picks that are still to be made. The first is on the clock, once there is a champion."""
    return [turn for turn in draft_order(league) if not turn.forfeited and turn.player is None]


def waiver_order(league: League) -> list[str]:
    """As the last draft began, or as the next would if there has been none."""
    last = [team for team in league.books.last_draft if team in league.clubs]
    return last + [team for team in team_orders(league)[0] if team in league.clubs and team not in last]


class _Choice(LeagueEntry, frozen=True, kw_only=True):
    needs: ClassVar[str] = "draft_rounds"
    team: TeamName
    name: Annotated[str, Ask("Player", "leave it out to pass")] = ""
    number: Annotated[str, Ask("Jersey number", "the lowest that is free, if left out")] = ""

    def named(self, league: League, on_the_clock: str) -> Self:
        if self.team != on_the_clock:
            raise BadInput(
                f"It is the turn of {on_the_clock}, not of '{self.team}'. They choose or pass first."
            )
        if not self.name:
            return replace(self, number="")
        free = (str(number) for number in count(1) if str(number) not in league.books.rosters[self.team])
        number = rosters.number_of(self.number or next(free))
        return replace(self, name=checked_name(self.name, "A player's name"), number=number)


class Selection(_Choice, frozen=True, kw_only=True):
    """The team on the clock makes its draft pick."""

    pick: Pick | None = None

    def checked(self, league: League) -> Self:
        if league.champion is None:
            raise BadInput(f"'{self.team}' must wait: the draft is held once the season has its champion.")
        turn = next(iter(open_turns(league)), None)
        if turn is None:
            raise BadInput(f"The draft is over, so '{self.team}' has no pick. Enter a signing instead.")
        return replace(self.named(league, turn.owner), pick=turn.pick)

    def apply(self, league: League, number: int) -> None:
        if self.pick:
            picks.check_holds(league, self.team, self.pick)
            league.books.used[self.pick] = self.name
        if self.name:
            rosters.add(league, self.team, self.number, Player(self.name), self.day)

    def told(self, league: League) -> str:
        return (
            f"With {self.pick}, {self.team} {f'took #{self.number} {self.name}' if self.name else 'passed'}."
        )


class Claim(_Choice, frozen=True, kw_only=True):
    """The team whose turn it is takes a player off waivers."""

    drop: Annotated[str, Ask("Drops", "the jersey number that makes room")] = ""
    since: date | None = None

    def checked(self, league: League) -> Self:
        order = waiver_order(league)
        claim = self.named(league, order[league.books.claims % len(order)])
        drop = rosters.number_of(self.drop) if self.drop and self.name else ""
        rosters.check_room(league, self.team, bool(self.name) - bool(drop))
        return replace(claim, drop=drop, since=rosters.takes_effect(league, self.day))

    def apply(self, league: League, number: int) -> None:
        league.books.claims += 1
        if self.drop:
            rosters.Release(day=self.day, team=self.team, number=self.drop).apply(league, number)
        if self.name:
            rosters.add(league, self.team, self.number, Player(self.name), self.since or self.day)

    def rests_on(self, league: League) -> object:
        more = bool(self.name) - bool(self.drop)
        return (
            league.books.claims,
            rosters.name_of(league, self.team, self.drop),
            rosters.has_room(league, self.team, more),
        )

    def told(self, league: League) -> str:
        if not self.name:
            return f"{self.team} passed on waivers."
        dropped = f" and dropped #{self.drop}" if self.drop else ""
        return f"{self.team} claimed #{self.number} {self.name}{dropped}."
