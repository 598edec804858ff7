"""Buzzref shows the plays that it has picked, in a game that is played alone."""

from dataclasses import replace

from game.action import Action
from game.engine import entering, snap
from game.row import Illegal
from game.rules import Rules
from game.state import GameState


def reveal(state: GameState, action: Action, rules: Rules) -> GameState:
    """The note in `value` puts the dice in the play-by-play. `play` is given if Buzzref has the ball."""
    if state.in_play:
        raise Illegal("Buzzref calls its play before the snap.")
    if action.play is not None:
        state = snap.call(state, action, rules)
    return replace(entering.note(state, action.value, rules), book_calls=action.book_calls)
