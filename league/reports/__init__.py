"""A league as rows of plain values, for JSON, CSV, the terminal and the web pages."""

from collections.abc import Iterable
from datetime import date, time
from typing import Any

from game.records.game import plain
from league.file import LeagueFile
from league.league import League
from league.log import closed_lines, in_force
from league.played import videos
from league.schedule.fixtures import Fixture
from league.season import conduct, draft, picks, rosters

Row = dict[str, Any]


def day_of(game: Fixture) -> date | None:
    return (game.score and game.score.played) or game.day


def time_of(league: League, game: Fixture) -> time | None:
    return None if game.flex else league.plan.time_of(game.round)


def schedule(league: League) -> list[Row]:
    rows = []
    for game in league.fixtures.values():
        day, score = day_of(game), game.score if game.score and not game.score.forfeit else None
        rows.append(
            {
                "round": game.round,
                "home": game.home,
                "away": game.away,
                "home_score": score.home_score if score else None,
                "away_score": score.away_score if score else None,
                "date": day.isoformat() if day else None,
                "board": game.board,
                "game": game.id,
                "stage": game.stage or None,
                "forfeit": (game.score.forfeit or None) if game.score else None,
                "flex": game.flex,
                "time": cell(time_of(league, game)) or None,
            }
        )
    return rows


def standings(league: League, teams: Iterable[str] | None = None) -> list[Row]:
    """Of the games before the playoffs."""
    group_of = {team: name for name, members in league.groups.items() for team in members}
    rows = []
    for team, why in league.table.reasons(league.clubs if teams is None else teams).items():
        record = league.table.records[team]
        rows.append(
            {
                "team": team,
                "wins": record.wins,
                "losses": record.losses,
                "ties": record.ties,
                "percentage": round(float(record.percentage), 4),
                "points_for": record.points_for,
                "points_against": record.points_against,
                "group": group_of[team] or None,
                "withdrawn": team in league.withdrawn,
                "tiebreak": why or None,
                "wins_deducted": league.docked.get(team) or None,
            }
        )
    return rows


def bracket(league: League) -> Row:
    matches = [
        {
            "round": match.round,
            "title": match.title,
            "home": match.home.team,
            "away": match.away.team,
            "home_from": match.home.source,
            "away_from": match.away.source,
            "best_of": match.best_of,
            "home_wins": match.wins(match.home),
            "away_wins": match.wins(match.away),
            "winner": match.winner,
            "board": match.games[-1].board if match.games else match.board,
        }
        for match in league.playoffs.matches
    ]
    return {"champion": league.champion, "undecided": league.playoffs.undecided, "matches": matches}


def draft_order(league: League) -> Row:
    if not league.books.settings.draft_rounds:
        return {"year": None, "picks": [], "waivers": [], "on_the_clock": None}
    turns = [
        {
            "round": turn.round,
            "team": turn.owner,
            "from": None if turn.pick.team == turn.owner else turn.pick.team,
            "forfeited": turn.forfeited,
            "player": turn.player,
        }
        for turn in draft.draft_order(league)
    ]
    waiting = draft.open_turns(league) if league.champion else []
    return {
        "year": picks.draft_year(league),
        "picks": turns,
        "waivers": draft.waiver_order(league),
        "on_the_clock": waiting[0].owner if waiting else None,
    }


def coaches(league: League, today: date) -> list[Row]:
    late, books = conduct.late_reports(league, today), league.books
    bills = {team: picks.bill(league, team) for team in league.clubs}
    return [
        {
            "team": team,
            "coach": club.coach or None,
            "standing": conduct.standing(league, team),
            "outlook": conduct.outlook(league, team),
            "points": plain(sum(one.points for one in conduct.season_points(league, team))),
            "points_due": plain(sum(one.points for one in late if one.team == team)),
            "picks_lost": [str(pick) for pick in bills[team].picks],
            "points_unpaid": plain(bills[team].unpaid),
            "unexcused": books.unexcused[team],
            "dues_owed": plain(conduct.dues_owed(league, team)),
        }
        for team, club in league.clubs.items()
    ]


def players(league: League, today: date) -> list[Row]:
    return [
        {
            "team": team,
            "number": number,
            "name": one.name,
            "grams": one.grams,
            "barred": rosters.barred(league, one, today, False) or None,
            "barred_from_playoffs": rosters.barred(league, one, today, True) or None,
        }
        for team in picks.drafting(league)
        for number, one in sorted(
            league.books.rosters.get(team, {}).items(), key=lambda item: item[0].zfill(3)
        )
    ]


def log(file: LeagueFile) -> list[Row]:
    lines, filmed = file.log(), videos.with_video(file)
    standing, closed = {line.number for line in in_force(lines)}, closed_lines(lines)
    return [
        {
            "entry": line.number,
            "date": line.entry.day.isoformat(),
            "kind": line.entry.kind(),
            "reversed": line.number not in standing,
            "closed": line.number in closed,
            "video": line.number in filmed,
            "text": line.told,
        }
        for line in lines
    ]


def cell(value: object) -> str:
    """A row's value for people to read."""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
