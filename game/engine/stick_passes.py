"""A pass by stick, from naming its receiver until the figures run for the target."""

from dataclasses import replace

from game.action import Action
from game.clocks import BOTH_ADJUST
from game.engine import timing
from game.engine.endings import in_stage
from game.row import Illegal
from game.rules import Rules
from game.scoring.corrections import number
from game.state import GameState, Stage


def name_receiver(state: GameState, action: Action, rules: Rules) -> GameState:
    """The pass clock ends, and both coaches turn their figures. Naming another puts a wrong tap right."""
    if rules.passing == "thrown":
        raise Illegal("Passes are thrown in this game. Sticks are chosen when a game begins.")
    state, live = in_stage(state, rules, "A pass by stick", Stage.PASSING, Stage.RUSH, Stage.STICK)
    if state.board_on:
        raise Illegal("Stop the board before a pass by stick.")
    inches = number(action.value, "A stick's inches", 0.1, 120) if action.value else None
    live = live.by_stick(action.figure, inches)
    return timing.turn_figures(replace(state, proposals=()), live, rules, *BOTH_ADJUST)


def lay_target(state: GameState, action: Action, rules: Rules) -> GameState:
    live = state.live
    if live is None or live.stage is not Stage.STICK or live.stick is None or live.stick.receiver is None:
        raise Illegal("Name the receiver of a pass by stick first, and then its target.")
    if action.target_mm is None:
        raise Illegal("Say where the target lies.")
    return replace(state, live=replace(live, stick=replace(live.stick, target_mm=action.target_mm)))
