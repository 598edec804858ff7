"""Runs, passes and the knee."""

from dataclasses import replace

from game.row import PASS_ENDS, RUN_ENDS, Illegal, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import (
    Situation,
    Transition,
    inbounds,
    next_down,
    return_yards,
    returned,
    safety,
    touchdown,
    yards,
)
from game.words import clock_text


def carry(now: Situation, row: Row, rules: Rules) -> Transition:
    result = row.one_of(RUN_ENDS if row.play is PlayType.RUN else PASS_ENDS)
    row.takes_no(f"'{row.play}' is not settled by dice", "roll")
    now = spend(now, row.play, rules)
    if result == PlayResult.INCOMPLETE:
        return next_down(now, now.ball_on, rules)
    spot = row.end()
    now = inbounds(now, row.across, rules)
    if result == PlayResult.INTERCEPTION:
        change = returned(now, now.possession.other, spot, Tag.FUMBLE_LOST in row.tags, rules)
        return change._replace(yards=return_yards(row.caught_at, spot))
    if result == PlayResult.SACK or Tag.SACKED in row.tags:
        if spot > now.ball_on:
            raise Illegal(
                f"A sack cannot gain yards: spot '{spot:g}' is past the line of scrimmage at "
                f"{now.ball_on:g}. A quarterback who ran ends in a tackle."
            )
        spot = max(spot, yards(now.ball_on - rules.sack_yards))
    return _dead_at(now, spot, result == PlayResult.FUMBLE_LOST, rules)


def spend(now: Situation, play: str, rules: Rules) -> Situation:
    """Cross off the scramble or the trick play that a play uses."""
    team = now.possession
    if play == PlayType.SCRAMBLE:
        if now.scrambles[team] <= 0:
            raise Illegal(f"{team.label} has no 'scramble' left: a team has {rules.scrambles} a half.")
        return replace(now, scrambles=now.scrambles.plus(team, -1))
    if play == PlayType.TRICK:
        if now.trick_plays[team] <= 0:
            raise Illegal(f"{team.label} has no 'trick' play left: a team has {rules.trick_plays} a half.")
        return replace(now, trick_plays=now.trick_plays.plus(team, -1))
    return now


def kneel(now: Situation, row: Row, rules: Rules) -> Transition:
    rule = f"A team may 'kneel' only in the last minute of period {rules.periods}"
    if now.period != rules.periods:
        raise Illegal(f"{rule}, and this is period {now.period}.")
    if row.clock is not None and row.clock > rules.last_minute_s:
        raise Illegal(f"{rule}, and the clock shows '{clock_text(row.clock)}'.")
    spot = yards(now.ball_on - rules.kneel_yards)
    # A scorer may write down what the rule settles anyway.
    said = replace(
        row,
        result="" if row.result == PlayResult.TACKLE else row.result,
        spot=None if row.spot == spot else row.spot,
    )
    said.takes_no(f"A 'kneel' always loses {rules.kneel_yards:g} yd", "result", "spot", "roll")
    return _dead_at(now, spot, False, rules)


def _dead_at(now: Situation, spot: float, lost: bool, rules: Rules) -> Transition:
    if spot >= 100:
        change = touchdown(now, now.possession, rules)
    elif lost:
        change = returned(now, now.possession, spot, True, rules)
    elif spot <= 0:
        change = safety(now, now.possession, rules)
    else:
        change = next_down(now, spot, rules)
    return change._replace(yards=yards(min(max(spot, 0), 100) - now.ball_on))
