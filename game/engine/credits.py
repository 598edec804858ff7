"""Naming the player of a play that has ended. Nothing else about the game changes."""

from dataclasses import replace

from game.action import Action
from game.engine import entering
from game.row import CARRIES, KICKS, Illegal, PlayResult, Row
from game.rules import Rules
from game.state import GameState


def has_a_player(row: Row) -> bool:
    return row.play in CARRIES | KICKS and bool(row.result)


def ended_with_the_passer(row: Row) -> bool:
    return row.result in (PlayResult.INCOMPLETE, PlayResult.SACK)


def credit(state: GameState, action: Action, rules: Rules) -> GameState:
    ruling = state.ruling
    if ruling is None or state.in_play or not has_a_player(ruling.row):
        raise Illegal("Only the last run, pass or return can be credited, and only before the next snap.")
    if ended_with_the_passer(ruling.row):
        ruling = replace(ruling, row=replace(ruling.row, passer=action.carrier))
    else:
        ruling = replace(ruling, row=replace(ruling.row, carrier=action.carrier))
    events = entering.ruled_events(ruling, rules)
    if not events or events[-1].after != state.situation:
        raise Illegal("That play was ruled by an earlier Buzzref, and cannot be changed.")
    return replace(state, ruling=ruling, retracted=len(events), events=tuple(events))
