"""The entry that sets a league's teams and format, and draws up its games."""

import secrets
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from league.entries.entry import LeagueEntry
from league.league import League
from league.schedule import pairings
from league.schedule.clubs import Club
from league.schedule.fixtures import Pairing
from league.schedule.plan import MOST_BOARDS, Plan


class Schedule(LeagueEntry, frozen=True, kw_only=True):
    clubs: tuple[Club, ...]
    plan: Plan
    pairings: tuple[Pairing, ...] = ()
    toss: tuple[str, ...] = ()

    def checked(self, league: League) -> Self:
        _check_plan(self.plan, self.clubs)
        teams = [club.name for club in self.clubs]
        toss = (
            league.toss
            if set(league.toss) == set(teams)
            else secrets.SystemRandom().sample(teams, len(teams))
        )
        if not league.scores:
            return replace(self, pairings=pairings.draw_up(self.clubs, self.plan), toss=tuple(toss))
        if (
            teams != list(league.clubs)
            or self.plan.pairing != league.plan.pairing
            or (self.plan.format == "pools" and pairings.groups(self.clubs, self.plan) != league.groups)
        ):
            raise BadInput(
                "Games have been played, so the teams and who meets whom can no longer change. "
                "Withdraw a team, reverse the results, or start another league."
            )
        return replace(self, pairings=_refitted(league, self.plan.boards), toss=league.toss)

    def apply(self, league: League, number: int) -> None:
        teams = {club.name for club in self.clubs}
        if set(self.toss) != teams or any(p.home not in teams or p.away not in teams for p in self.pairings):
            raise BadInput("The schedule's teams are not the league's.")
        if self.pairings != league.pairings:
            same = [(p.home, p.away) for p in self.pairings] == [(p.home, p.away) for p in league.pairings]
            league.moved = {game: m for game, m in league.moved.items() if same and m.round is None}
        league.clubs = {club.name: club for club in self.clubs}
        league.plan, league.pairings, league.toss = self.plan, self.pairings, self.toss
        league.withdrawn = {team: seeded for team, seeded in league.withdrawn.items() if team in league.clubs}
        league.docked = {team: wins for team, wins in league.docked.items() if team in league.clubs}

    def told(self, league: League) -> str:
        if not self.clubs:
            return f"The format is {self.plan.format}. There are no teams yet."
        rounds = max((game.round for game in self.pairings), default=0)
        games = f": {counted(len(self.pairings), 'game')} in {counted(rounds, 'round')}" if rounds else ""
        if rounds and (self.plan.format != "round-robin" or self.plan.advance > 1):
            games += ", then playoffs"
        return f"Scheduled {len(self.clubs)} teams, {self.plan.format}{games}."


def _check_plan(plan: Plan, clubs: Sequence[Club]) -> None:
    if plan.series % 2 == 0:
        raise BadInput(f"A series of '{plan.series}' games could end level. Choose an odd number.")
    if not clubs:
        return
    groups = pairings.groups(clubs, plan)
    if "" in groups and (plan.format == "divisions" or plan.division_meetings or (plan.format == "pools")):
        raise BadInput(
            f"'{groups[''][0]}' has no division, and this format needs one. Give every team its own."
        )
    smallest = min(map(len, groups.values())) if plan.format == "pools" else len(clubs)
    if smallest < 2:
        raise BadInput(
            f"{len(clubs)} teams in '{len(groups)}' pools leave one with no opponent. Use fewer pools."
        )
    if plan.advance > smallest and plan.format in ("pools", "round-robin"):
        raise BadInput(f"'{plan.advance}' teams cannot advance out of {smallest}. Choose a smaller number.")


def _refitted(league: League, boards: int) -> tuple[Pairing, ...]:
    """When a board breaks or arrives, only the games still to play are moved."""
    if boards == league.plan.boards:
        return league.pairings
    waiting = sorted((game for game in league.regular if not game.score), key=lambda game: game.round)
    played = (game.round for game in league.regular if game.id in league.scores and not game.flex)
    fitted = pairings.fit(((g.home, g.away) for g in waiting), boards or MOST_BOARDS, max(played, default=0))
    places = dict(zip((game.id for game in waiting), fitted, strict=True))
    return tuple(places.get(g.id, Pairing(g.round, g.board, g.home, g.away)) for g in league.regular)
