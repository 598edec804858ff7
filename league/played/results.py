"""Importing a table of results."""

import re
from dataclasses import replace
from datetime import date

from common.errors import BadInput
from common.tables import Line, columns_unread, tabs_read
from common.text import counted, quoted
from league import days
from league.entries.competition import Results
from league.file import Transaction
from league.league import League
from league.played import corrections
from league.played.matching import ResultRow, new_scores
from league.questions import find_team, name_key
from league.schedule.fixtures import MOST_POINTS, Score

COLUMNS = ("home", "away", "home_score", "away_score")
OPTIONAL = ("date",)
_MOST_NAMED = 20
_NO_SCORE = {"", "n/a", "tbd", "tba", "?", "ppd", "postponed", "bye"}
_NO_TEAM = re.compile(r"|bye|tb[ad]|(week|round|day)_?\d+:?|playoffs|final")
_SAY_WHICH = "Write dates as year-month-day, or say which comes first (--day-first or --month-first)."


def import_results(
    change: Transaction, lines: list[Line], source: str, today: date, day_first: bool | None
) -> None:
    league = change.league
    if day_first is None:
        day_first = days.written_day_first(line.text("date") for line in lines)
    teams = league.known_as()
    entries = {game: change.log[number - 1].entry for game, number in league.entered.items()}
    earlier = {
        game for game, entry in entries.items() if isinstance(entry, Results) and entry.source == source
    }
    change.told += tabs_read(lines) + columns_unread(lines)
    rows = [_row(line, teams, bool(day_first)) for line in lines if not _is_aside(line, teams)]
    before = corrections.imported(change.log, league)
    agreed = corrections.newly_agreed(league, rows, before)
    rows, kept = corrections.without_undoing(league, rows, before)
    doubt = next((row.line for row in rows if row.either_day and row.points), None)
    if day_first is not None or doubt is None:
        found = new_scores(league, rows, earlier)
    elif (day_first := _scheduled_day_first(league, rows)) is not None:
        found = new_scores(league, _read(rows, day_first, sure=True), earlier)
    else:
        found = _either_way(league, rows, doubt, earlier)
    if found or agreed:
        change.enter(Results(day=today, scores=tuple(found.values()), source=source, agreed=agreed))
    else:
        change.told.append(f"Nothing has changed: {source} has no new results.")
    change.told += kept[:_MOST_NAMED]
    if more := kept[_MOST_NAMED:]:
        change.told.append(f"So it is with {counted(len(more), 'more row')}.")
    if found and doubt and day_first is None:
        change.told.append(
            f"{_two_days(doubt)} The results are the same either way, and went in without such dates. "
            f"To add them, import the file again. {_SAY_WHICH}"
        )


def _two_days(line: Line) -> str:
    return f"{quoted(line.text('date'))} could be either of two days."


def _read(rows: list[ResultRow], day_first: bool, sure: bool) -> list[ResultRow]:
    return [replace(row, day=row.either_day[day_first], sure=sure) if row.either_day else row for row in rows]


def _scheduled_day_first(league: League, rows: list[ResultRow]) -> bool | None:
    """The one order, if there is just one, in which the rows fall on their own games' days."""
    known = {
        (game.home, game.away, day)
        for game in league.fixtures.values()
        for day in (game.day, game.score and game.score.played)
    } - {(row.home, row.away, row.day) for row in rows if not row.either_day}
    # A row that went in before without its date is that game, and tells nothing of another.
    undated = {(score.home, score.away, score.either_day) for score in league.scores.values()}
    telling = [row for row in rows if row.either_day and (row.home, row.away, row.either_day) not in undated]
    fits = [
        {row for row in telling if (row.home, row.away, row.either_day[day_first]) in known}
        for day_first in (False, True)
    ]
    return True if fits[1] > fits[0] else False if fits[0] > fits[1] else None


def _either_way(league: League, rows: list[ResultRow], doubt: Line, earlier: set[str]) -> dict[str, Score]:
    """The new scores, if it makes no difference how the doubtful dates are read."""
    readings, refusals = [], []
    for day_first in (False, True):
        try:
            readings.append(new_scores(league, _read(rows, day_first, sure=False), earlier))
        except BadInput as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    settings = league.books.settings
    if refusals or readings[0] != readings[1]:
        stake = "which game a row is"
    elif readings[0] and (settings.protests or settings.draft_rounds or settings.monthly_moves):
        stake = "the season's deadlines"
    else:
        return readings[0]
    raise doubt.error(f"{_two_days(doubt)} That decides {stake}, so nothing was imported. {_SAY_WHICH}")


def _unplayed(line: Line) -> bool:
    return all(line.word(column) in _NO_SCORE for column in COLUMNS[2:])


def _is_aside(line: Line, teams: dict[str, str]) -> bool:
    """A bye, a heading such as 'Week 2', or a game whose teams are not yet known."""
    strangers = [line.word(side) for side in COLUMNS[:2] if name_key(line.text(side)) not in teams]
    return bool(strangers) and _unplayed(line) and all(map(_NO_TEAM.fullmatch, strangers))


def _row(line: Line, teams: dict[str, str], day_first: bool) -> ResultRow:
    try:
        home, away = (
            teams.get(name_key(line.text(side))) or find_team(line.text(side), teams.values())
            for side in COLUMNS[:2]
        )
        written = line.text("date")
        day = days.read_day(written, day_first) if written else None
        either_day = days.readings(written)
    except BadInput as error:
        raise line.error(error) from None
    if home == away:
        raise line.error(f"{quoted(home)} cannot play itself. Check the two teams.")
    if _unplayed(line):
        return ResultRow(line, home, away, None, day, either_day)
    points = []
    for column in COLUMNS[2:]:
        value = line.whole(column)
        if value is None or not 0 <= value <= MOST_POINTS:
            raise line.error(f"{column} must be from 0 to {MOST_POINTS}, not {quoted(line.text(column))}.")
        points.append(value)
    return ResultRow(line, home, away, (points[0], points[1]), day, either_day)
