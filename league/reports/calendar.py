"""When games are, as people are told it, and what comes next for a team."""

from collections.abc import Collection
from datetime import date, time

from league.league import League
from league.playoffs.draw import Match
from league.reports import cell, day_of, time_of
from league.schedule.fixtures import Fixture


def is_replay(league: League, game: Fixture) -> bool:
    """Its result was taken away, and it has no new day or round. Its old ones say nothing."""
    return not game.score and game.id in league.replays


def start_of(league: League, game: Fixture | Match) -> tuple[date | None, time | None]:
    if isinstance(game, Match):
        return game.day, league.plan.time_of(game.round)
    return (None, None) if is_replay(league, game) else (day_of(game), time_of(league, game))


def when(league: League, game: Fixture | Match) -> list[str]:
    """Its day and, until it is played, its time."""
    if isinstance(game, Fixture) and is_replay(league, game):
        return ["to be played again"]
    day, at = start_of(league, game)
    is_played = isinstance(game, Fixture) and game.score is not None
    return [cell(part) for part in (day, None if is_played else at) if part]


def next_for(league: League, team: str, today: date, gone_out: Collection[str]) -> Fixture | Match | None:
    """The game that its board has, or else the first by date. A flex game with no date comes last."""

    def order(game: Fixture) -> tuple[bool, date, bool]:
        day = start_of(league, game)[0] or (date.max if game.flex else today)
        return game.id not in gone_out, max(day, today), not game.flex

    waiting = [game for game in league.fixtures.values() if team in game.teams and not game.score]
    # A match is not yet a game while the other side is still "the winner of" another.
    matches = (m for m in league.playoffs.matches if not m.games and team in (m.home.team, m.away.team))
    return min(waiting, key=order, default=None) or next(matches, None)


def how_it_went_out(league: League, team: str) -> str:
    """Empty while it may still play, and for the champion."""
    if team not in league.knocked_out:
        return ""
    matches = [match for match in league.playoffs.matches if team in (match.home.team, match.away.team)]
    if lost := next((match for match in reversed(matches) if match.winner not in (None, team)), None):
        return f"Out: lost to {lost.winner} ({lost.title})."
    return "Out: did not reach the playoffs." if league.playoffs.matches else "Its season is over."
