"""Leagues for tests, made and changed as the commands do it."""

import csv
from datetime import date

from common.tables import parse_table
from league import reports, set_up
from league.entries import kinds
from league.entries.competition import Name, Results
from league.file import LeagueFile
from league.league import League
from league.log import apply
from league.played import results
from league.schedule.clubs import Club
from league.schedule.fixtures import Score

TODAY = date(2027, 4, 1)
EIGHT = ("Bears", "Lions", "Packers", "Vikings", "Raiders", "Chiefs", "Broncos", "Chargers")
TWENTY_FOUR = tuple(
    Club(f"{conference[0]}{division}{n}", division, conference)
    for conference in ("East", "West")
    for division in "ABC"
    for n in range(1, 5)
)


def _set_up(teams, typed):
    clubs = tuple(team if isinstance(team, Club) else Club(team) for team in teams)
    return set_up.changes(League(""), {key: str(value) for key, value in typed.items()}, TODAY, clubs)


def new_file(path, teams=EIGHT, **typed):
    return LeagueFile.create(path, [Name(day=TODAY, name="Spring Cup"), *_set_up(teams, typed)])


def in_memory(teams, **typed):
    league = League("0" * 16)
    for entry in _set_up(teams, typed):
        apply(entry.checked(league), league, 0)
    return league


def enter(file, kind, **typed):
    with file.changing() as change:
        texts = {key: str(value) for key, value in typed.items()}
        change.enter(kinds.typed_entry(kinds.TYPED[kind], texts, change.league, TODAY))
    return change


def change_set_up(file, teams=(), **typed):
    clubs = tuple(team if isinstance(team, Club) else Club(team) for team in teams)
    with file.changing() as change:
        set_up.save(change, {key: str(value) for key, value in typed.items()}, TODAY, clubs or None)
    return change


def reverse(file, number=None):
    with file.changing() as change:
        change.reverse(number or len(change.log), TODAY)
    return change


def import_text(file, rows, day_first=None):
    lines = parse_table(
        f"home,away,home_score,away_score,date\n{rows}".encode(), "r.csv", results.COLUMNS, ["date"]
    )
    with file.changing() as change:
        results.import_results(change, lines, "r.csv", TODAY, day_first)
    return change


def won_by(game, team):
    points = (7, 7) if team is None else (14, 7) if team == game.home else (7, 14)
    return Score(game.id, game.home, game.away, *points, game.day)


def waiting(league):
    return [game for game in league.fixtures.values() if not game.score]


def play_out(league, winner):
    """In memory, to the end."""
    while games := waiting(league):
        league.scores |= {game.id: won_by(game, winner(game)) for game in games}
        league.changed()


def play(file, winner, games=None, day=TODAY):
    with file.changing() as change:
        scores = tuple(won_by(game, winner(game)) for game in games or waiting(change.league))
        change.enter(Results(day=day, scores=scores, source="a test"))


def play_all(file, winner):
    while waiting(file.read()):
        play(file, winner)


def first_listed(game):
    return min(game.teams, key=EIGHT.index)


def records(league):
    return [(row["team"], row["wins"], row["losses"], row["ties"]) for row in reports.standings(league)]


def write_table(path, *rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path
