"""Importing a table of results: which row is which game."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

from common.errors import BadInput
from common.tables import Line
from common.text import quoted
from league import days
from league.entries.competition import Results, check_score
from league.file import Transaction
from league.league import League
from league.questions import find_team, name_key
from league.schedule.fixtures import MOST_POINTS, Fixture, Score

COLUMNS = ("home", "away", "home_score", "away_score")
OPTIONAL = ("date",)
_MOST_NAMED = 20
_NO_SCORE = {"", "n/a", "tbd", "tba", "?", "ppd", "postponed", "bye"}
_NO_TEAM = re.compile(r"|bye|tb[ad]|(week|round|day)_?\d+:?|playoffs|final")
_SAY_WHICH = "Write dates as year-month-day, or say which comes first (--day-first or --month-first)."


@dataclass(frozen=True, slots=True, eq=False)
class _Row:
    line: Line
    home: str
    away: str
    points: tuple[int, int] | None
    """None for a game that is listed but not yet played, as in an exported schedule."""
    day: date | None
    either_day: tuple[date, ...]
    """Both readings of a date such as 3/4/2027, with the month first and with the day first."""
    sure: bool = True
    """False while `day` is only one of those readings, on trial."""


def import_results(
    change: Transaction, lines: list[Line], source: str, today: date, day_first: bool | None
) -> None:
    league = change.league
    if day_first is None:
        day_first = days.written_day_first(line.text("date") for line in lines)
    teams = {name_key(team): team for team in league.clubs}
    rows = [_row(line, teams, bool(day_first)) for line in lines if not _is_aside(line, teams)]
    doubt = next((row.line for row in rows if row.either_day and row.points), None)
    if day_first is not None or doubt is None:
        found = _new_scores(league, rows)
    elif (day_first := _scheduled_day_first(league, rows)) is not None:
        found = _new_scores(league, _read(rows, day_first, sure=True))
    else:
        found = _either_way(league, rows, doubt)
    if not found:
        change.told.append(f"Nothing has changed: {source} has no new results.")
        return
    replaced = [
        f"Game {score.game} was {_dated(old)}, and is now {_dated(score)}."
        for score in found.values()
        if (old := league.scores.get(score.game))
    ]
    change.enter(Results(day=today, scores=tuple(found.values()), source=source))
    change.told.extend(replaced[:_MOST_NAMED])
    if doubt and day_first is None:
        change.told.append(
            f"{_two_days(doubt)} The results are the same either way, and went in without such dates. "
            f"To add them, import the file again. {_SAY_WHICH}"
        )


def _dated(score: Score) -> str:
    return f"{score} on {score.played}" if score.played else str(score)


def _two_days(line: Line) -> str:
    return f"{quoted(line.text('date'))} could be either of two days."


def _read(rows: list[_Row], day_first: bool, sure: bool) -> list[_Row]:
    return [replace(row, day=row.either_day[day_first], sure=sure) if row.either_day else row for row in rows]


def _scheduled_day_first(league: League, rows: list[_Row]) -> bool | None:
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


def _either_way(league: League, rows: list[_Row], doubt: Line) -> dict[str, Score]:
    """The new scores, if it makes no difference how the doubtful dates are read."""
    readings, refusals = [], []
    for day_first in (False, True):
        try:
            readings.append(_new_scores(league, _read(rows, day_first, sure=False)))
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


def _new_scores(league: League, rows: list[_Row]) -> dict[str, Score]:
    # A playoff game is on the schedule only once the games before it are in, so they go in by stages.
    trial, found = replace(league, scores=dict(league.scores)), dict[str, Score]()
    games: dict[_Row, Fixture] = {}
    for _ in range(2 * len(rows) + 1):
        # Changing a result's date is the last resort: the row may be a playoff game that is yet to appear.
        for redating in (False, True):
            games = _matched(trial, rows, redating)
            if news := [(game, row) for row, game in games.items() if _is_news(game, row)]:
                break
        if not news:
            break
        stage = min(game.round * bool(game.stage) for game, _ in news)
        for game, row in news:
            if game.round * bool(game.stage) == stage:
                trial.scores[game.id] = found[game.id] = _score(game, row)
        trial.changed()
    if lost := next((row for row in rows if row.points and row not in games), None):
        raise lost.line.error(_no_fixture(trial, lost))
    return found


def _unplayed(line: Line) -> bool:
    return all(line.word(column) in _NO_SCORE for column in COLUMNS[2:])


def _is_aside(line: Line, teams: dict[str, str]) -> bool:
    """A bye, a heading such as 'Week 2', or a game whose teams are not yet known."""
    strangers = [line.word(side) for side in COLUMNS[:2] if name_key(line.text(side)) not in teams]
    return bool(strangers) and _unplayed(line) and all(map(_NO_TEAM.fullmatch, strangers))


def _row(line: Line, teams: dict[str, str], day_first: bool) -> _Row:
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
        return _Row(line, home, away, None, day, either_day)
    points = []
    for column in COLUMNS[2:]:
        value = line.whole(column)
        if value is None or not 0 <= value <= MOST_POINTS:
            raise line.error(f"{column} must be from 0 to {MOST_POINTS}, not {quoted(line.text(column))}.")
        points.append(value)
    return _Row(line, home, away, (points[0], points[1]), day, either_day)


def _matched(league: League, rows: list[_Row], redating: bool) -> dict[_Row, Fixture]:
    fixtures, by_pair = defaultdict(list), defaultdict(list)
    for game in league.fixtures.values():
        fixtures[game.home, game.away].append(game)
    for row in rows:
        by_pair[row.home, row.away].append(row)
    return {
        row: game
        for pair, own in by_pair.items()
        for row, game in _paired(own, fixtures[pair], redating).items()
    }


def _paired(rows: list[_Row], games: list[Fixture], redating: bool) -> dict[_Row, Fixture]:
    """For one home and away pair. A dated row leaves another day's result be if it could be a new game."""
    free, found = dict(enumerate(games)), {}

    def take(row: _Row, *choices: int) -> None:
        if row not in found and (place := next((n for n in choices if n in free), None)) is not None:
            found[row] = free.pop(place)

    def played(place: int) -> date | None:
        score = games[place].score
        return score.played if score else None

    def either_day(place: int) -> tuple[date, ...]:
        score = games[place].score
        return score.either_day if score else ()

    def undated(place: int) -> bool:
        return not played(place) and not either_day(place)

    dated = [(nth, row) for nth, row in enumerate(rows) if row.day]
    for _, row in dated:
        take(row, *(n for n in free if row.either_day and either_day(n) == row.either_day))
    for _, row in dated:
        take(row, *(n for n in free if played(n) == row.day))
    for _, row in dated:
        take(row, *(n for n in free if not row.either_day and row.day in either_day(n)))
    for _, row in dated:
        take(row, *(n for n in free if undated(n) and games[n].day == row.day))
    for nth, row in dated:
        take(row, *(n for n in (nth, *(n for n in free if not games[n].score)) if n in free and undated(n)))
    for nth, row in enumerate(rows):
        if not row.day or (redating and len(rows) >= len(games)):
            take(row, nth, *free)
    return found


def _is_news(game: Fixture, row: _Row) -> bool:
    if row.points is None or game.score is None:
        return row.points is not None
    old = game.score
    return (old.home_score, old.away_score) != row.points or _when(game, row) != (old.played, old.either_day)


def _when(game: Fixture, row: _Row) -> tuple[date | None, tuple[date, ...]]:
    """A result's `played` and `either_day`. A row that does not know better leaves them be."""
    old = game.score
    if row.day and row.sure:
        return row.day, ()
    if old and (not row.day or old.played in row.either_day):
        return old.played, old.either_day
    return None, row.either_day


def _score(game: Fixture, row: _Row) -> Score:
    played, either_day = _when(game, row)
    home_score, away_score = row.points or (0, 0)
    score = Score(game.id, game.home, game.away, home_score, away_score, played, either_day=either_day)
    try:
        check_score(game, score)
    except BadInput as error:
        raise row.line.error(error) from None
    return score


def _no_fixture(league: League, row: _Row) -> str:
    games = [game for game in league.fixtures.values() if game.teams == {row.home, row.away}]
    count = sum(game.home == row.home for game in games)
    problem = f"there is no{' other' if count else ''} fixture with '{row.home}' at home to '{row.away}'"
    if row.day and count:
        problem += f" for {quoted(row.line.text('date'))}"
    if any(game.home == row.away and not game.score for game in games):
        if not count:
            return f"{problem}. The schedule has {row.away} at home: swap the teams and their scores."
        return (
            f"{problem}: the schedule has {count}. If this is the game with {row.away} at home, swap the "
            "teams and their scores. Nothing was imported."
        )
    return f"{problem}: the schedule has {count}. Check the teams and the date. Nothing was imported."
