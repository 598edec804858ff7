"""Which game each row of a table of results is."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from common.errors import BadInput
from common.tables import Line
from common.text import quoted
from league.entries.competition import check_score
from league.league import League
from league.schedule.fixtures import Fixture, Score


@dataclass(frozen=True, slots=True, eq=False)
class ResultRow:
    """A row as it was read."""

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


def new_scores(league: League, rows: list[ResultRow], earlier: Collection[str] = ()) -> dict[str, Score]:
    """The nth row of a pair is its nth game, unless that would write playoff scores over other results.

    `earlier` are the games whose results came from a file of the same name.
    """
    try:
        found, games = _filled_in(league, rows, ())
    except BadInput:
        if (other := _as_playoffs(league, rows, 0, earlier)) is not None:
            return other
        raise
    replacing = [
        (place, games[row])
        for place, row in enumerate(rows)
        if row.points and (old := league.scores.get(games[row].id)) and old.points != row.points
    ]
    if not replacing:
        return found
    is_whole = {game for game in league.scores if game in league.fixtures} <= {g.id for g in games.values()}
    first, game = replacing[0]
    starts = dict.fromkeys((0, first))
    if is_whole:  # Only in a league of two teams could it be a list of the playoffs too.
        starts = {} if game.stage else {0: None}
    for start in starts:
        if (other := _as_playoffs(league, rows, start, earlier)) is not None:
            return other
    return found


def _as_playoffs(
    league: League, rows: list[ResultRow], start: int, earlier: Collection[str]
) -> dict[str, Score] | None:
    """The new scores if the rows from `start` on are playoff games, where all fit and something says so."""
    tail = [row for row in rows[start:] if row.points]
    try:
        found, games = _filled_in(league, rows, set(tail))
    except BadInput:
        return None
    played = [(row, league.scores[games[row].id]) for row in tail if games[row].id in league.scores]
    # In a list of regular games with one correction, nothing before that row is new.
    is_plausible = start == 0 or any(game.isdigit() and game not in league.scores for game in found)
    if (is_plausible and len(played) < len(tail)) or any(old.points == row.points for row, old in played):
        return found
    if start == 0 and not any(map(str.isdigit, earlier)) and any(old.game in earlier for _, old in played):
        return found
    return None


def games_of(league: League, rows: list[ResultRow]) -> dict[ResultRow, Fixture]:
    """Each row's game among those that are on the schedule now, where it has one."""
    return _matched(league, rows, (), redating=True)


def _filled_in(
    league: League, rows: list[ResultRow], playoffs: Collection[ResultRow]
) -> tuple[dict[str, Score], dict[ResultRow, Fixture]]:
    """The new scores, and each row's game. The rows in `playoffs` may take only those games."""
    # A playoff game is scheduled only once the games before it are in, so they go in by stages.
    trial, found = replace(league, scores=dict(league.scores)), dict[str, Score]()
    games: dict[ResultRow, Fixture] = {}
    for _ in range(2 * len(rows) + 1):
        # Changing a result's date is the last resort: the row may be a playoff game that is yet to appear.
        for redating in (False, True):
            games = _matched(trial, rows, playoffs, redating)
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
    return found, games


def _matched(
    league: League, rows: list[ResultRow], playoffs: Collection[ResultRow], redating: bool
) -> dict[ResultRow, Fixture]:
    fixtures, by_pair = defaultdict(list), defaultdict(list)
    for game in league.fixtures.values():
        fixtures[game.home, game.away].append(game)
    for row in rows:
        by_pair[row.home, row.away].append(row)
    found: dict[ResultRow, Fixture] = {}
    for pair, own in by_pair.items():
        games = _paired([row for row in own if row not in playoffs], fixtures[pair], redating)
        if late := [row for row in own if row in playoffs]:
            free = [game for game in fixtures[pair] if game not in games.values()]
            games |= _waiting_first(late, free, redating)
        found |= games
    return found


def _waiting_first(rows: list[ResultRow], games: list[Fixture], correcting: bool) -> dict[ResultRow, Fixture]:
    """A row takes the playoff game that has its score, or else one that waits, or else corrects one."""
    found: dict[ResultRow, Fixture] = {}
    free = [game for game in games if game.stage]
    regular_days = {game.score.played or game.day for game in games if game.score and not game.stage}
    for step in ("same", "waiting", "other") if correcting else ("same", "waiting"):
        for row in (row for row in rows if row not in found):
            for game in free:
                old = game.score
                day = (old and old.played) or game.day
                is_elsewhere = (
                    row.day and row.day != day and (row.day in regular_days or (old and old.played))
                )
                kind = "waiting" if old is None else "same" if old.points == row.points else "other"
                if kind == step and not is_elsewhere:
                    found[row] = game
                    free.remove(game)
                    break
    return found


def _paired(rows: list[ResultRow], games: list[Fixture], redating: bool) -> dict[ResultRow, Fixture]:
    """For one home and away pair. A dated row leaves another day's result be if it could be a new game."""
    free, found = dict(enumerate(games)), {}

    def take(row: ResultRow, *choices: int) -> None:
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


def _is_news(game: Fixture, row: ResultRow) -> bool:
    if row.points is None or game.score is None:
        return row.points is not None
    old = game.score
    return old.points != row.points or _when(game, row) != (old.played, old.either_day)


def _when(game: Fixture, row: ResultRow) -> tuple[date | None, tuple[date, ...]]:
    """A result's `played` and `either_day`. A row that does not know better leaves them be."""
    old = game.score
    if row.day and row.sure:
        return row.day, ()
    if old and (not row.day or old.played in row.either_day):
        return old.played, old.either_day
    return None, row.either_day


def _score(game: Fixture, row: ResultRow) -> Score:
    played, either_day = _when(game, row)
    home_score, away_score = row.points or (0, 0)
    score = Score(game.id, game.home, game.away, home_score, away_score, played, either_day=either_day)
    try:
        check_score(game, score)
    except BadInput as error:
        raise row.line.error(error) from None
    return score


def _no_fixture(league: League, row: ResultRow) -> str:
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
