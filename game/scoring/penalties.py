"""Penalties, which are walked off before the snap and repeat the down."""

from dataclasses import replace

from game.row import Illegal, Row, Tag
from game.rules import Rules
from game.scoring.corrections import number
from game.situation import Next, Outcome, Situation, Transition, first_down, next_down, yards

CLOSEST_YD = 0.01
"""Half the distance never reaches the goal line, however often it is walked off."""


def penalty(now: Situation, row: Row, rules: Rules) -> Transition:
    on_offense = row.team() is now.possession
    row.takes_no("A 'penalty' is walked off from the line of scrimmage, by its value", "spot", "roll")
    full = number(row.value, "A penalty's yards", 0, 99) if row.value else rules.penalty_yards
    room = now.ball_on if on_offense else 100 - now.ball_on
    walked = yards(max(0.0, min(full, room / 2, room - CLOSEST_YD)))
    spot = yards(now.ball_on - walked if on_offense else now.ball_on + walked)
    wrong = Tag.FIRST_DOWN if on_offense else Tag.LOSS_OF_DOWN
    if wrong in row.tags:
        raise Illegal(f"A 'penalty' on the {'offense' if on_offense else 'defense'} cannot carry '{wrong}'.")
    if now.next is Next.SCRIMMAGE:
        if Tag.LOSS_OF_DOWN in row.tags:
            return next_down(now, spot, rules)._replace(yards=walked)
        if Tag.FIRST_DOWN in row.tags or spot >= now.line_to_gain:
            return Transition(first_down(now, now.possession, spot, rules), Outcome.FIRST_DOWN, walked)
    return Transition(replace(now, ball_on=spot), yards=walked)
