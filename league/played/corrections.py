"""A table that is imported again must not undo what was corrected since its rows first went in."""

from collections import defaultdict
from dataclasses import replace

from league.entries import naming
from league.entries.competition import Results
from league.entries.scheduling import Schedule
from league.league import League
from league.log import Logged, in_force
from league.played.matching import ResultRow, games_of
from league.schedule.fixtures import Fixture, Score
from league.season.turnover import NextSeason


def imported(log: list[Logged], league: League) -> list[Score]:
    """Every row that tables have given for the games as they are now drawn up."""
    scores: list[Score] = []
    for line in reversed(in_force(log)):
        entry = line.entry
        if isinstance(entry, NextSeason) or (isinstance(entry, Schedule) and entry.drawn == "afresh"):
            break
        if isinstance(entry, Results) and isinstance(named := naming.as_called_now(entry, league), Results):
            scores += [score for score in (*named.scores, *named.agreed) if not score.ticket]
    return scores


def without_undoing(
    league: League, rows: list[ResultRow], earlier: list[Score]
) -> tuple[list[ResultRow], list[str]]:
    """The rows, with each that has been corrected since saying what its game now has, and what to tell."""
    outdated = [score for score in earlier if not _stands(score, league.fixtures.get(score.game))]
    if not outdated:
        return rows, []
    games, by_pair = games_of(league, rows), defaultdict(list)
    for one in rows:
        by_pair[one.home, one.away].append(one)
    mended, told = dict[ResultRow, ResultRow](), []
    for score in outdated:
        game, own = league.fixtures.get(score.game), by_pair[score.home, score.away]
        same = [row for row in own if row not in mended and _is_row_of(row, score)]
        row = next((row for row in same if games.get(row) is game and game), None)
        # A sheet of only the playoffs does not have its rows in their games' places.
        is_listed = game and game.score and any(one.points == game.score.points for one in own)
        if row is None and not score.game.isdigit() and not is_listed:
            row = next((row for row in same if not _agrees(row, games.get(row))), None)
        if row is not None and not _agrees(row, game):
            mended[row] = _as_it_stands(row, game)
            told.append(_kept(row, score, game))
    return [mended.get(row, row) for row in rows], told


def newly_agreed(league: League, rows: list[ResultRow], earlier: list[Score]) -> tuple[Score, ...]:
    """The results that were typed or came from a board, and that a table now has for the first time."""
    known = {(score.game, score.points) for score in earlier}
    scores = (game.score for row, game in games_of(league, rows).items() if _agrees(row, game))
    return tuple(
        Score(one.game, one.home, one.away, *one.points, one.played)
        for one in scores
        if one and not one.forfeit and (one.game, one.points) not in known
    )


def _stands(score: Score, game: Fixture | None) -> bool:
    now = game.score if game else None
    if now is None or now.forfeit or now.points != score.points:
        return False
    return score.played in (None, now.played)


def _is_row_of(row: ResultRow, score: Score) -> bool:
    is_its_day = not row.day or not score.played or score.played in (row.day, *row.either_day)
    return row.points == score.points and is_its_day


def _agrees(row: ResultRow, game: Fixture | None) -> bool:
    return (
        game is not None and game.score is not None and not game.score.forfeit and _is_row_of(row, game.score)
    )


def _as_it_stands(row: ResultRow, game: Fixture | None) -> ResultRow:
    """With no points it is a game that is only listed, and still has its place among its pair's rows."""
    now = game.score if game else None
    if now is None or now.forfeit:
        return replace(row, points=None)
    if row.day and now.played:
        return replace(row, points=now.points, day=now.played, either_day=())
    return replace(row, points=now.points)


def _kept(row: ResultRow, score: Score, game: Fixture | None) -> str:
    if game is None:
        now = "is off the schedule"
    elif game.score is None:
        now = "has had that result taken away"
    else:
        day = f" on {game.score.played}" if game.score.points == score.points else ""
        now = f"was corrected to {game.score}{day}"
    return (
        f"Line {row.line.number} ({score}) went in before, and game {score.game} {now}. That stands: "
        "to change it, enter the game's result."
    )
