"""Naming the player of a play that has ended. Nothing else about the game changes."""

from dataclasses import replace

from game.action import Action
from game.engine import entering
from game.play_by_play import was_tackle
from game.row import CARRIES, KICKED, UNRETURNED, Illegal, PlayResult, Row
from game.rules import Rules
from game.state import GameState


def has_a_player(row: Row) -> bool:
    return row.play in CARRIES | KICKED and bool(row.result) and row.result not in UNRETURNED


def has_a_tackler(row: Row) -> bool:
    return has_a_player(row) and was_tackle(row)


def ended_with_the_passer(row: Row) -> bool:
    return row.result in (PlayResult.INCOMPLETE, PlayResult.SACK)


def credit(state: GameState, action: Action, rules: Rules) -> GameState:
    ruling = state.ruling
    if ruling is None or state.in_play or not has_a_player(ruling.row):
        raise Illegal("Only the last run, pass or return can be credited, and only before the next snap.")
    if action.tackler:
        if not has_a_tackler(ruling.row):
            raise Illegal("Nobody made a tackle on the last play.")
        ruling = replace(ruling, row=replace(ruling.row, tackler=action.tackler))
    elif ended_with_the_passer(ruling.row):
        ruling = replace(ruling, row=replace(ruling.row, passer=action.carrier))
    else:
        ruling = replace(ruling, row=replace(ruling.row, carrier=action.carrier))
    events = entering.ruled_events(ruling, rules)
    if not events or events[-1].after != state.situation:
        raise Illegal("That play was ruled by an earlier Buzzref, and cannot be changed.")
    return replace(state, ruling=ruling, retracted=len(events), events=tuple(events))
