"""Season stats and leaders, added up from the games' logs."""

from collections import defaultdict
from datetime import date
from typing import Any

from game.records import stats
from game.records.game import plain
from game.situation import yards
from game.teams import Team
from league.file import LeagueFile
from league.league import League
from league.played import tickets
from league.questions import name_key
from league.reports import day_of

LEADERS = {
    "pass_yards": "Passing yards",
    "pass_touchdowns": "Touchdown passes",
    "rush_yards": "Rushing yards",
    "rush_touchdowns": "Rushing touchdowns",
    "catches": "Catches",
    "catch_yards": "Receiving yards",
    "tackles": "Tackles",
    "sacks": "Sacks",
    "interceptions": "Interceptions",
}
_OF_A_PLAYER = dict.fromkeys(key for table in stats.PLAYER.values() for key in table)


def season_stats(file: LeagueFile, league: League, top: int = 10) -> dict[str, Any]:
    """A game whose score was only typed has no log, and adds nothing."""
    teams = {team: stats.TeamStats() for team in league.clubs}
    games = dict.fromkeys(league.clubs, 0)
    players: defaultdict[tuple[str, str, str], stats.Tally] = defaultdict(lambda: defaultdict(float))
    for game in league.fixtures.values():
        if not game.score or not (found := tickets.log_of(file, league, game)):
            continue
        (ticket, log), counted = found, stats.team_stats(found[1].events)
        for side, team, squad in zip(Team, ticket.sides(league), (log.home, log.away), strict=True):
            games[team] += 1
            for part in ("offense", "defense", "other"):
                _add(getattr(teams[team], part), getattr(counted[side], part))
            for number, tally in counted[side].players.items():
                if number:
                    name = _rostered(league, team, number, squad.players.get(number, ""), day_of(game))
                    _add(players[team, number, name], tally)
    _merge_the_nameless(players)
    rows: list[dict[str, Any]] = [
        {"team": team, "number": number, "name": name or None} | _counts(tally, _OF_A_PLAYER)
        for (team, number, name), tally in sorted(players.items())
    ]
    return {
        "teams": [
            {
                "team": team,
                "games": games[team],
                "offense": _counts(counted.offense, stats.OFFENSE),
                "defense": _counts(counted.defense, stats.OFFENSE),
                "other": _counts(counted.other, stats.OTHER),
            }
            for team, counted in teams.items()
        ],
        "players": rows,
        "leaders": {
            key: [
                {"team": row["team"], "number": row["number"], "name": row["name"], "value": row[key]}
                for row in sorted(rows, key=lambda row: -row[key])[:top]
                if row[key] > 0
            ]
            for key in LEADERS
        },
    }


def _rostered(league: League, team: str, number: str, name: str, day: date | None) -> str:
    """A player as the league's roster had him that day, whatever the game's own sheet called him."""
    wearers = [one for one in league.books.wearers.get(team, ()) if one.number == number]
    if named := [one for one in wearers if name_key(one.name) == name_key(name)]:
        return named[-1].name
    by_then = [one for one in wearers if one.since <= (day or date.max)]
    return (by_then or wearers[:1])[-1].name if wearers else name


def _merge_the_nameless(players: dict[tuple[str, str, str], stats.Tally]) -> None:
    """With no roster, a bare number is the last player whom any sheet has given that number."""
    named = {(team, number): name for team, number, name in players if name}
    for (team, number), name in named.items():
        if (team, number, "") in players:
            _add(players[team, number, name], players.pop((team, number, "")))


def _add(total: stats.Tally, more: stats.Tally) -> None:
    for key, count in more.items():
        total[key] = yards(total[key] + count)


def _counts(tally: stats.Tally, keys: dict[str, Any]) -> dict[str, Any]:
    return {key: plain(tally.get(key, 0)) for key in keys}
