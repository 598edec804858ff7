"""The agreed board speed within a game. `controller.board.agreement` has its rules; this logs the changes."""

from dataclasses import replace

from common.errors import BadInput
from controller.board.agreement import Agreement, Cause, Speed
from controller.board.switch import Coach
from game.action import Action
from game.engine import entering
from game.row import Illegal
from game.rules import Rules
from game.scoring.corrections import number
from game.state import GameState

_WHY = {
    Cause.BOTH_COACHES: "agreed by both coaches",
    Cause.FALLS: "after contact-free falls",
    Cause.LOW_SPEED: "after a complaint of low speed",
}


def agree(state: GameState, action: Action, rules: Rules) -> GameState:
    """One coach's word or, with no team, that of both."""
    speed = _named(state, action)
    if action.team is None:
        return _logged(state, state.speed.agree_both(speed), rules)
    return _logged(state, state.speed.agree(Coach(action.team), speed), rules)


def change(state: GameState, action: Action, rules: Rules) -> GameState:
    if action.value not in list(Cause):
        raise Illegal(f"A change of speed needs one of these causes: {', '.join(Cause)}.")
    try:
        changed = state.speed.change(_named(state, action), Cause(action.value))
    except BadInput as refusal:
        raise Illegal(str(refusal)) from None
    return _logged(state, changed, rules)


def low_speed(state: GameState, action: Action, rules: Rules) -> GameState:
    """The ruling on a complaint that the board is too slow."""
    if not state.speed.locked:
        raise Illegal("No board speed has been agreed yet.")
    upheld = action.value == "upheld"
    state = replace(state, speed=state.speed.rule_on_low_speed(upheld))
    return entering.note(state, f"A complaint of low speed is {'upheld' if upheld else 'denied'}", rules)


def fell(state: GameState, action: Action, rules: Rules) -> GameState:
    return replace(state, speed=state.speed.fell_untouched())


def pace(state: GameState, action: Action, rules: Rules) -> GameState:
    return replace(state, speed=state.speed.played(number(action.value, "A play's speed", 0, 1000)))


def _named(state: GameState, action: Action) -> Speed:
    if state.in_play:
        raise Illegal("The board speed changes only between plays.")
    if action.speed is None:
        raise Illegal("Name a board speed.")
    return action.speed


def _logged(state: GameState, agreement: Agreement, rules: Rules) -> GameState:
    changed = len(agreement.changes) > len(state.speed.changes)
    state = replace(state, speed=agreement)
    if not changed:
        return state
    return entering.note(state, f"Board speed {agreement.speed}, {_WHY[agreement.changes[-1].cause]}", rules)
