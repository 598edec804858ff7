"""Setting the score, the spot, the down and the rest by hand."""

from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from controller.calls.play import Toward
from controller.calls.wording import spoken
from game.row import Illegal, Row, not_this
from game.rules import Rules
from game.situation import Next, Situation, Transition, first_down, line_up, yards
from game.teams import Team

Choice = TypeVar("Choice", bound=StrEnum)

_COUNTS = {
    f"{team}_{count}": (team, count)
    for count in ("score", "timeouts", "scrambles", "trick_plays")
    for team in Team
}
OF_A_DOWN = ("ball_on", "down", "to_go")
SETTABLE = (*_COUNTS, *OF_A_DOWN, "possession", "next", "period", "home_toward", "clock")
_NAMES = {
    "ball_on": "The spot",
    "down": "The down",
    "to_go": "The distance to go",
    "possession": "The team with the ball",
    "next": "The next play",
    "period": "The period",
    "home_toward": "The goal that the home team attacks",
    **{what: f"The {team} team's {spoken(count)}" for what, (team, count) in _COUNTS.items()},
}


def correct(now: Situation, row: Row, rules: Rules) -> Transition:
    what, value = row.result, row.value
    if what not in SETTABLE:
        problem = f"cannot set '{what}'" if what else "needs a result"
        raise Illegal(f"'set' {problem}. Its result is one of: {', '.join(SETTABLE)}.")
    if what in _COUNTS:
        team, count = _COUNTS[what]
        pair = getattr(now, count)
        amount = _whole(value, what, 0, 999 if count == "score" else 99)
        now = replace(now, **{count: pair.plus(team, amount - pair[team])})
    elif what in OF_A_DOWN:
        now = _of_a_down(now, what, value, rules)
    elif what == "possession":
        now = _possession(now, _choice(value, what, Team), rules)
    elif what == "next":
        now = _next(now, _choice(value, what, Next), rules)
    elif what == "period":
        now = replace(now, period=_whole(value, what, 1, max(rules.periods, now.period)), plays=0)
    elif what == "home_toward":
        now = replace(now, home_toward=_choice(value, what, Toward))
    elif row.clock is None:
        raise Illegal("To 'set' the clock, give the time left in the clock column, as in 12:30.")
    return Transition(now)


def _of_a_down(now: Situation, what: str, value: str, rules: Rules) -> Situation:
    if now.next is not Next.SCRIMMAGE:
        raise Illegal(
            f"{_named(what)} belongs to a play from scrimmage, and none is due. "
            "First set the next play to scrimmage."
        )
    if what == "down":
        return replace(now, down=_whole(value, what, 1, 4))
    amount = number(value, what, 0.001, 99.999)
    if what == "to_go":
        return replace(now, line_to_gain=min(100.0, yards(now.ball_on + amount)))
    # The chain stays where it is, unless it was only just set from the spot that is being put right.
    fresh = first_down(now, now.possession, now.ball_on, rules) == now
    if fresh or amount >= now.line_to_gain:
        return first_down(now, now.possession, amount, rules)
    return replace(now, ball_on=amount)


def _possession(now: Situation, team: Team, rules: Rules) -> Situation:
    if now.next is Next.SCRIMMAGE and team is not now.possession:
        return first_down(now, team, 100 - now.ball_on, rules)
    return replace(now, possession=team)


def _next(now: Situation, play: Next, rules: Rules) -> Situation:
    if play is now.next:
        return now
    now = replace(now, toss_due=False)
    if play is Next.SCRIMMAGE:
        return first_down(now, now.possession, now.ball_on, rules)
    if play in (Next.KICKOFF, Next.FREE_KICK) and now.period > rules.periods:
        raise Illegal(f"There is no {spoken(play)} in overtime.")
    return line_up(now, play, now.possession, rules)


def number(text: str, what: str, low: float, high: float) -> float:
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if not low <= value <= high:
        raise Illegal(f"{_named(what)} must be a number from {low:g} to {high:g}{not_this(text)}.")
    return yards(value)


def _named(what: str) -> str:
    return _NAMES.get(what, what)


def _whole(text: str, what: str, low: int, high: int) -> int:
    value = number(text, what, low, high)
    if not value.is_integer():
        raise Illegal(f"{_named(what)} must be a whole number, not '{text}'.")
    return int(value)


def _choice(text: str, what: str, choices: type[Choice]) -> Choice:
    try:
        return choices(text.lower().replace(" ", "_"))
    except ValueError:
        raise Illegal(f"{_named(what)} is one of {', '.join(choices)}{not_this(text)}.") from None
