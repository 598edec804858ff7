"""Kickoffs, free kicks and punts at a table that kicks the ball, or draws its distance from a card."""

from game.row import RUN_ENDS, UNRETURNED, Illegal, PlayResult, PlayType, Row
from game.rules import Rules
from game.situation import (
    Outcome,
    Situation,
    Transition,
    first_down,
    inbounds,
    return_yards,
    returned,
    yards,
)


def kick(now: Situation, row: Row, rules: Rules) -> Transition:
    """The yards are those of the return or, for a punt, of the kick."""
    row.takes_no(f"With kicks by spot a '{row.play}' is not settled by dice", "roll")
    punt = row.play is PlayType.PUNT
    row.one_of(end for end in (*RUN_ENDS, *UNRETURNED) if punt or end is not PlayResult.BLOCKED)
    now = inbounds(now, row.across, rules)
    if row.result == PlayResult.BLOCKED:
        return _blocked(now, row, rules)
    if row.result == PlayResult.KICKED_OUT and not punt:
        spot = max(rules.out_of_bounds_yard_line, 0 if row.spot is None else _dead_at(row))
        return Transition(first_down(now, now.possession.other, spot, rules), Outcome.KICKED_OUT)
    end = _dead_at(row) if row.result in UNRETURNED else row.end()
    change = returned(now, now.possession.other, end, row.result == PlayResult.FUMBLE_LOST, rules)
    if not punt:
        return change._replace(yards=return_yards(row.caught_at, end))
    lands = end if row.caught_at is None or row.result in UNRETURNED else row.caught_at
    return change._replace(yards=max(0.0, yards(100 - now.ball_on - max(lands, 0))))


def _dead_at(row: Row) -> float:
    """Where a kick that nobody returned lies, from the receivers' goal line."""
    if row.result == PlayResult.TOUCHBACK:
        if row.spot is not None and row.spot > 0:
            raise Illegal(f"A touchback is in the end zone, and not at '{row.spot:g}'. Leave the spot empty.")
        return 0.0
    if row.end() >= 100:
        raise Illegal(
            f"A kick cannot come down at '{row.end():g}', in the kickers' own end zone. "
            "Count the spot from the receivers' goal line."
        )
    return row.end()


def _blocked(now: Situation, row: Row, rules: Rules) -> Transition:
    spot = 100 - now.ball_on if row.spot is None else row.spot
    change = returned(now, now.possession.other, spot, False, rules)
    return change._replace(outcome=Outcome.BLOCKED) if change.outcome is Outcome.NEW_SERIES else change
