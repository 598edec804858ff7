"""The box score, drives and play-by-play as plain data, for the report, `game stats` and screens."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from game.play_by_play import tell
from game.records import stats
from game.records.drives import drives, points_by_period, possession_s
from game.records.game import Game, plain, summary
from game.records.told_rows import told_rows
from game.row import PLAYS
from game.situation import Event, Next
from game.words import down_and_distance, yard_line


def box_score(game: Game) -> dict[str, Any]:
    events = game.events
    points = points_by_period(events, game.setup.rules.periods)
    possession = possession_s(events)
    teams = {
        team.value: {
            "name": game.setup.squad(team).name,
            "points": points[team],
            "possession_s": possession[team],
            "offense": _counts(counted.offense, stats.OFFENSE),
            "defense": _counts(counted.defense, stats.OFFENSE),
            "other": _counts(counted.other, stats.OTHER),
            "players": [
                {"number": number or None, "name": game.setup.squad(team).players.get(number)}
                | _counts(counted.players[number], *stats.PLAYER.values())
                for number in sorted(
                    counted.players, key=lambda number: (not number, number.zfill(3), number)
                )
            ],
        }
        for team, counted in stats.team_stats(events).items()
    }
    return {
        "state": summary(game.state),
        "teams": teams,
        "drives": [
            asdict(drive) | {key: plain(getattr(drive, key)) for key in ("start", "end", "yards")}
            for drive in drives(events)
        ],
        "plays": [_told(row.event, game) for row in told_rows(game)],
    }


def player_rows(team: dict[str, Any], columns: Iterable[str]) -> list[tuple[str, dict[str, Any]]]:
    """Those of a team of the box score who have a count in these columns, each under his name."""
    counted = [player for player in team["players"] if any(player[key] for key in columns)]
    unnamed = "Rest of the team" if len(counted) > 1 else "Whole team"
    return [
        (f"#{player['number']} {player['name'] or ''}".strip() if player["number"] else unnamed, player)
        for player in counted
    ]


def _counts(tally: stats.Tally, *tables: dict[str, str]) -> dict[str, Any]:
    return {key: plain(tally.get(key, 0)) for table in tables for key in table}


def _told(event: Event, game: Game) -> dict[str, Any]:
    before, is_play = event.before, event.row.play in PLAYS
    down = f"{down_and_distance(before)} at {yard_line(before.possession, before.ball_on, game.setup.names)}"
    return {
        "period": before.period,
        "clock": event.row.clock,
        "team": before.possession.value if is_play else None,
        "down": down if is_play and before.next is Next.SCRIMMAGE else None,
        "text": tell(event, game.setup.rules, game.setup.player, game.setup.names),
        "score": asdict(event.after.score) if event.after.score != before.score else None,
    }
