"""The plain scoreboard's clocks and down, which people work by hand."""

from dataclasses import replace

from game.action import Action
from game.clocks import SET_UP, ClockName
from game.engine import entering, timing
from game.row import Illegal, PlayType, Row
from game.rules import Rules
from game.situation import Next
from game.state import GameState

MIDFIELD = 50
"""Nobody says where the ball is. Kept here, it allows any distance up to 49 yards, and 50 reads as goal."""


def tap_clock(state: GameState, action: Action, rules: Rules) -> GameState:
    """A running clock stops. The game clock then goes on, and a countdown starts again from the top."""
    if state.situation.next is Next.FINAL:
        raise Illegal("The game is over.")
    clocks, count = state.clocks, state.clocks.count
    if action.value == ClockName.GAME:
        if clocks.game.running and not clocks.held:
            return timing.stop_clock(state, action, rules)
        if timing.reading(state, rules) == 0:
            raise Illegal("Time is up. When the play is over, press End the period.")
        return timing.start_clock(state, action, rules)
    set_up = action.value in SET_UP
    if count and count.running and not clocks.held and (count.name in SET_UP) == set_up:
        return replace(state, clocks=clocks.counting(replace(count, running=False)))
    fresh = timing.set_up(rules) if set_up else timing.countdowns(rules.pass_s, ClockName.PASS)
    if not fresh:
        raise Illegal(f"This game has no {'set-up' if set_up else 'pass'} clock: its house rule is 0.")
    started = replace(fresh[0], running=True)
    return replace(state, clocks=replace(clocks.counting(started, *fresh[1:]), held=False))


def show_down(state: GameState, action: Action, rules: Rules) -> GameState:
    """`team` has the ball, `value` is the down, and `spot` is the line to gain."""
    if state.situation.next is Next.FINAL:
        raise Illegal("The game is over.")
    clocks, clock = state.clocks, timing.reading(state, rules)

    def put(what: str, value: object) -> GameState:
        return entering.record(state, Row(PlayType.SET, what, clock=clock, value=str(value)), rules)

    if state.situation.next is not Next.SCRIMMAGE:
        state = put("next", "scrimmage")
    if action.team not in (None, state.situation.possession):
        state = put("possession", action.team)
    if state.situation.ball_on != MIDFIELD:
        state = put("ball_on", MIDFIELD)
    if action.spot is not None and action.spot != state.situation.line_to_gain:
        state = put("to_go", f"{action.spot - MIDFIELD:g}")
    return replace(put("down", action.value), clocks=clocks)
