"""The toss, timeouts, the ends of periods, and overtime."""

from dataclasses import replace

from controller.calls.play import Toward
from game.row import Illegal, Row, Tag
from game.rules import Rules
from game.situation import (
    Next,
    Outcome,
    Situation,
    Transition,
    first_down,
    line_up,
    new_allowances,
    opposite,
    yards,
)
from game.teams import Pair, Team


def toss(now: Situation, row: Row, rules: Rules) -> Transition:
    """The winner takes the ball unless he chooses to kick, which in overtime means to defend."""
    if not now.toss_due:
        raise Illegal("There is one 'toss' before the first play, and one before overtime.")
    receivers = row.team().other if Tag.KICK in row.tags else row.team()
    toward = Toward.LEFT if Tag.HOME_LEFT in row.tags else Toward.RIGHT
    now = replace(now, toss_due=False, home_toward=toward)
    if now.period > rules.periods:
        return Transition(_possession(replace(now, opener=receivers), receivers, rules))
    return Transition(line_up(replace(now, opener=receivers.other), Next.KICKOFF, receivers.other, rules))


def timeout(now: Situation, row: Row, rules: Rules) -> Transition:
    team = row.team()
    if now.timeouts[team] <= 0:
        overtime = now.period > rules.periods
        rule = f"{rules.overtime_timeouts} a round of overtime" if overtime else f"{rules.timeouts} a half"
        raise Illegal(f"'{team}' has no 'timeout' left: a team has {rule}.")
    return Transition(replace(now, timeouts=now.timeouts.plus(team, -1)))


def end_period(now: Situation, row: Row, rules: Rules) -> Transition:
    row.takes_no("'end_period' is not a play", "result", "spot", "roll")
    if now.next is Next.TRY:
        raise Illegal("'end_period' must wait for the try that is due: an extra_point or a two_point.")
    if now.period > rules.periods:
        raise Illegal("Overtime has no 'end_period': it is untimed, and ends when a round has a winner.")
    if now.period == rules.periods:
        if rules.overtime and now.score.home == now.score.away:
            return Transition(_start_overtime(now, rules))
        return Transition(_final(now, rules))
    after = replace(
        now,
        period=now.period + 1,
        plays=0,
        toss_due=False,
        home_toward=opposite(now.home_toward),
        across=yards(1 - now.across),
    )
    if now.period == rules.periods // 2:
        after = line_up(new_allowances(after, rules), Next.KICKOFF, now.opener.other, rules)
    return Transition(after)


def overtime(now: Situation, row: Row, rules: Rules) -> Transition:
    """Coaches may play on after a tie even where the ruleset does not make them."""
    if now.next is not Next.FINAL or now.score.home != now.score.away:
        raise Illegal("'overtime' follows only a game that has ended in a tie.")
    return Transition(_start_overtime(now, rules))


def after_overtime_play(before: Situation, change: Transition, rules: Rules) -> Situation:
    """A possession ends with a score or a turnover, and the game as soon as it has a winner."""
    now, team = change.after, before.possession
    second = team is not now.opener
    if now.next is Next.TRY and (now.possession is not team or (second and now.score.lead(team) > 0)):
        if now.score.lead(now.possession) > 0:
            return _final(now, rules)
    elif now.next in (Next.TRY, Next.SCRIMMAGE) and change.outcome in _KEEPS_THE_BALL:
        return now
    if now.score.lead(team) < 0 or (second and now.score.lead(team) > 0):
        return _final(now, rules)
    return _round(now, team, rules) if second else _possession(now, team.other, rules)


_KEEPS_THE_BALL = (Outcome.NOTHING, Outcome.FIRST_DOWN, Outcome.TOUCHDOWN)


def _start_overtime(now: Situation, rules: Rules) -> Situation:
    fresh = replace(new_allowances(now, rules), toss_due=True, period=max(now.period, rules.periods))
    return _round(fresh, Team.AWAY, rules)


def _round(now: Situation, opener: Team, rules: Rules) -> Situation:
    timeouts = Pair(rules.overtime_timeouts, rules.overtime_timeouts)
    now = replace(now, period=now.period + 1, plays=0, opener=opener, timeouts=timeouts)
    return _possession(now, opener, rules)


def _possession(now: Situation, team: Team, rules: Rules) -> Situation:
    return first_down(replace(now, across=0.5), team, 100 - rules.overtime_yard_line, rules)


def _final(now: Situation, rules: Rules) -> Situation:
    return replace(line_up(now, Next.FINAL, now.possession, rules), toss_due=False)
