"""The rule book: a situation and one row of a game sheet give the next situation."""

from collections.abc import Callable
from dataclasses import replace

from game.row import CARRIES, DOWNS, PLAYS, TRIES, Illegal, PlayType, Row, check_values
from game.rules import Rules
from game.scoring import corrections, kicks, penalties, periods, scrimmage
from game.situation import Event, Next, Situation, Transition, yards

_RULES: dict[PlayType, Callable[[Situation, Row, Rules], Transition]] = {
    **dict.fromkeys(CARRIES, scrimmage.carry),
    **dict.fromkeys(TRIES, kicks.conversion),
    PlayType.KNEEL: scrimmage.kneel,
    PlayType.KICKOFF: kicks.kickoff,
    PlayType.FREE_KICK: kicks.kickoff,
    PlayType.ONSIDE: kicks.onside,
    PlayType.PUNT: kicks.punt,
    PlayType.FIELD_GOAL: kicks.field_goal,
    PlayType.TOSS: periods.toss,
    PlayType.TIMEOUT: periods.timeout,
    PlayType.END_PERIOD: periods.end_period,
    PlayType.OVERTIME: periods.overtime,
    PlayType.PENALTY: penalties.penalty,
    PlayType.SET: corrections.correct,
    PlayType.NOTE: lambda now, row, rules: Transition(now),
}

_DUE = {
    Next.KICKOFF: ({PlayType.KICKOFF, PlayType.ONSIDE}, "a kickoff by {team} is due"),
    Next.FREE_KICK: ({PlayType.FREE_KICK}, "a free_kick by {team} is due after the safety"),
    Next.SCRIMMAGE: (DOWNS, "{team} has the ball, and a play from scrimmage is due"),
    Next.TRY: (TRIES, "a try by {team} is due after the touchdown: an extra_point or a two_point"),
}


def enter(now: Situation, row: Row, rules: Rules) -> Event:
    """Raises `Illegal` if the rules forbid the row."""
    check_due(now, row.play, rules)
    row = _measured(row)
    change = _RULES[row.play](now, row, rules)
    if row.play in PLAYS:
        after = replace(change.after, toss_due=False, plays=now.plays + (row.play in DOWNS))
        change = change._replace(after=after)
    if now.period > rules.periods and (row.play in PLAYS or row.play is PlayType.PENALTY):
        change = change._replace(after=periods.after_overtime_play(now, change, rules))
    return Event(row, now, *change)


def check_due(now: Situation, play: PlayType, rules: Rules) -> None:
    """Refuse a kind of row that has no place here, whatever its result."""
    if now.next is Next.FINAL:
        if play not in (PlayType.OVERTIME, PlayType.SET, PlayType.NOTE):
            raise Illegal(f"The game is over, so no '{play}' can follow the final whistle.")
        return
    allowed, due = _DUE[now.next]
    if play in PLAYS and play not in allowed:
        raise Illegal(f"'{play}' is not allowed here: {due.format(team=now.possession.label)}.")
    if play in DOWNS and out_of_plays(now, rules):
        raise Illegal(
            f"A period has {rules.period_plays} plays, so end_period must come before this '{play}'."
        )
    if play is PlayType.PUNT and now.period > rules.periods:
        raise Illegal("There is no 'punt' in overtime: each team starts from the same line.")
    if play in (PlayType.FIELD_GOAL, PlayType.FAKE_FIELD_GOAL):
        kicks.check_range(now, play, rules)


def out_of_plays(now: Situation, rules: Rules) -> bool:
    return 0 < rules.period_plays <= now.plays and now.period <= rules.periods


def _measured(row: Row) -> Row:
    check_values((row.spot, row.caught_at, row.across), (row.carrier, row.passer, row.tackler), row.value)
    # A base that is out of bounds is a little beyond the field.
    across = None if row.across is None else min(max(row.across, 0.0), 1.0)
    return replace(row, spot=None if row.spot is None else yards(row.spot), across=across)
