"""What a change does to the records that were there, found by comparing the league before and after."""

from collections.abc import Collection

from common.text import counted
from league.league import League
from league.schedule.fixtures import Fixture, Score

_MOST_NAMED = 20


def losses(before: League, after: League, begun: Collection[str]) -> list[str]:
    """Results that are replaced or gone, games in progress that are cut short, and a champion who is not."""
    if before.season != after.season:
        return []
    lines = []
    for game, old in before.scores.items():
        new = after.scores.get(game)
        if new is None:
            lines.append(f"Game {game} was {_dated(old)}, and now has no result.")
        elif _outcome(old) != _outcome(new):
            lines.append(f"Game {game} was {_dated(old)}, and is now {_dated(new)}.")
    if len(lines) > _MOST_NAMED:
        lines[_MOST_NAMED:] = [f"So it is with {counted(len(lines) - _MOST_NAMED, 'more result')}."]
    for game in sorted(begun):
        lines += _cut_short(before, after, before.fixtures[game])
    if before.champion and before.ids[before.champion] != after.ids.get(after.champion or ""):
        instead = f" {after.champion} is." if after.champion else ""
        lines.append(f"{before.champion} is no longer the champion.{instead}")
    return lines


def crowned(before: League, after: League) -> list[str]:
    is_new = before.season == after.season and after.champion and not before.champion
    return [f"This makes {after.champion} the champion."] if is_new else []


def walkovers(before: League, after: League) -> list[str]:
    """The playoff games that a team wins because its opponent has just withdrawn."""
    leavers = set(after.withdrawn) - set(before.withdrawn) if before.ids == after.ids else set()
    games = (game for match in after.playoffs.matches for game in match.games if game.teams & leavers)
    return [
        f"{game.score.winner} wins {game} by forfeit."
        for game in games
        if game.score and game.score.winner and game.id not in after.scores
    ]


def _outcome(score: Score) -> object:
    return score.home_score, score.away_score, score.forfeit, score.played


def _dated(score: Score) -> str:
    return f"{score} on {score.played}" if score.played else str(score)


def _cut_short(before: League, after: League, game: Fixture) -> list[str]:
    now, playing = after.fixtures.get(game.id), f"{game} is being played on board {game.board}"
    if now is None or {before.ids[team] for team in game.teams} != {after.ids[team] for team in now.teams}:
        return [f"{playing}, and that game will not count."]
    if now.score:
        return [] if now.score.ticket else [f"{playing}, and the board's score will not count."]
    if now.board != game.board:
        return [f"{playing}. It starts again on board {now.board}, unless you hand it in."]
    return []


def affected(before: League, after: League) -> list[str]:
    """The playoff games that a change has taken off the schedule or turned round, and any in their place."""
    if before.season != after.season:
        return []
    old, new = (
        {g.id: g for match in league.playoffs.matches for g in match.games} for league in (before, after)
    )
    lines = [
        f"{game} is off the schedule."
        + (f" Its result ({game.score}) no longer counts." if game.score else "")
        for game in old.values()
        if game.id not in new
    ]
    if lines:
        lines += [f"{game} is on the schedule." for game in new.values() if game.id not in old]
    turned = (
        game
        for game in new.values()
        if game.id in old and after.ids[game.home] != before.ids[old[game.id].home]
    )
    return lines + [f"{game} has a new home team." for game in turned if not game.score]
