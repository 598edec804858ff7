"""A game's rows in the order in which they are told, and which plays are its highlights."""

from typing import NamedTuple

from game import history
from game.play_by_play import fumble_of, returned_yards
from game.records.game import Game
from game.records.stats import gained
from game.row import PLAYS, RETURNABLE, PlayResult, PlayType
from game.situation import Event, Outcome

LONG_GAIN_YD = 15
LONG_RETURN_YD = 30


class ToldRow(NamedTuple):
    """A row that stands, with its place in the log."""

    event: Event
    snap: int
    """The number of the entry at which the latest play began. Its clip is named for that."""
    mid_play: bool


def told_rows(game: Game) -> list[ToldRow]:
    """What was ruled about a play before it had ended is told after it."""
    rows: list[ToldRow] = []
    snap, was_in_play = 0, False
    for entry in history.trail(game.entries):
        state = entry.state
        ended = any(event.row.play in PLAYS for event in state.events)
        if (state.in_play or ended) and not was_in_play and not state.retracted:
            snap = entry.number
        del rows[len(rows) - state.retracted :]
        rows += [ToldRow(event, snap, was_in_play or state.in_play) for event in state.events]
        was_in_play = state.in_play
    told: list[ToldRow] = []
    notes: list[ToldRow] = []
    for row in rows:
        if row.mid_play and row.event.row.play is PlayType.NOTE:
            notes.append(row)
        else:
            told += [row, *notes] if row.event.row.play in PLAYS else [*notes, row]
            notes = []
    return told + notes


def latest_snap(game: Game) -> int:
    """The number of the entry at which the play under way, or else the last one, began."""
    if game.state.in_play:
        return game.entries[-1].number
    return next((row.snap for row in reversed(told_rows(game)) if row.event.row.play in PLAYS), 0)


def is_highlight(event: Event) -> bool:
    """A score from a play, a turnover or a long gain."""
    row = event.row
    if row.play not in PLAYS or row.play is PlayType.EXTRA_POINT:
        return False
    turnover = row.result == PlayResult.INTERCEPTION or fumble_of(row) == PlayResult.FUMBLE_LOST
    back = returned_yards(event) if row.play in RETURNABLE else None
    long = gained(event) >= LONG_GAIN_YD or (back or 0) >= LONG_RETURN_YD
    return event.after.score != event.before.score or turnover or event.outcome is Outcome.ON_DOWNS or long
