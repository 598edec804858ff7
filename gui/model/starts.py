"""Which start of the board a game is waiting for."""

from controller.board.gate import Expect, Start
from game.engine import timing
from game.rules import Rules
from game.situation import Next
from game.state import GameState, Stage


def why_not(state: GameState, rules: Rules) -> str:
    """Why the game waits for no snap and no playing on. Empty if it waits for one."""
    live = state.live
    if state.review:
        return "The board stays off during a challenge."
    if state.situation.next is Next.FINAL:
        return "The game is over."
    if timing.time_is_up(state, rules):
        return "Time is up. End the period first."
    if state.clocks.held:
        return "The game is paused. Press Resume first."
    if state.proposals:
        return "Answer the question on the screen first."
    if live and live.fumble:
        return "Say who recovered the fumble first."
    if live and live.stage is Stage.KICKING:
        return "The board stays off for a field goal. Say whether it was good."
    return ""


def expected(state: GameState, rules: Rules) -> Expect:
    why = why_not(state, rules)
    if not why:
        return Expect(frozenset({Start.PLAY_ON, Start.TAP} if state.in_play else {Start.SNAP}))
    if state.in_play and state.proposals and not state.clocks.held:
        return Expect(frozenset({Start.TAP}), why)  # Tapping the board may answer the question.
    return Expect(why_not=why)
