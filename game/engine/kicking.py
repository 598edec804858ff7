"""A kick by spot, from when it comes down until its return starts."""

from dataclasses import replace

from game.action import Action, Do
from game.engine import entering, snap
from game.row import RETURNABLE, UNRETURNED, Illegal, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.state import GameState, LivePlay, Stage
from game.words import yard_line

END_LINE = -10.0
"""From the receivers' goal line."""


def before_the_return(state: GameState, rules: Rules) -> bool:
    live = state.live
    if live is None or live.play not in RETURNABLE or rules.kicks != "spot" or live.fumble:
        return False
    after_hang_time = live.turning and Tag.ADJUSTMENT not in live.tags
    return not live.snapped or live.stage is Stage.HANGING or after_hang_time


def landing_due(state: GameState, rules: Rules) -> bool:
    """A tap on the field now says where the kick came down."""
    return before_the_return(state, rules) and state.live is not None and state.live.caught_at is None


def land(state: GameState, action: Action, rules: Rules) -> GameState:
    """A punt into the end zone is a touchback. A kickoff may be run out of it."""
    live = _kick(state, rules)
    if action.spot is None:
        raise Illegal("Say where the kick came down.")
    _check_forward(state, action.spot)
    if action.spot <= (0 if live.play is PlayType.PUNT else END_LINE):
        return no_return(state, Action(Do.NO_RETURN, value=PlayResult.TOUCHBACK.value), rules)
    return replace(state, live=replace(live, caught_at=action.spot, caught_across=action.across))


def no_return(state: GameState, action: Action, rules: Rules) -> GameState:
    """The ball is dead where it came down, unless the action gives another spot."""
    live, result = _kick(state, rules), action.value
    if result not in UNRETURNED:
        raise Illegal(f"A kick that is not returned ends in one of: {', '.join(UNRETURNED)}.")
    spot, across = action.spot, action.across
    if result in (PlayResult.TOUCHBACK, PlayResult.BLOCKED):
        spot, across = None, None
    elif spot is not None:
        _check_forward(state, spot)
    else:
        spot, across = live.caught_at, live.caught_across
    state, live = snap.under_way(state, rules)
    assert live.play is not None
    carrier = live.carrier if result == PlayResult.FAIR_CATCH else ""
    row = Row(live.play, result, spot, clock=live.clock, across=across, carrier=carrier)
    return entering.record(state, row, rules)


def _kick(state: GameState, rules: Rules) -> LivePlay:
    if state.live is None or not before_the_return(state, rules):
        raise Illegal("That belongs to a kick by spot, after it is called and before its return starts.")
    return state.live


def _check_forward(state: GameState, spot: float) -> None:
    now = state.situation
    if spot >= 100 - now.ball_on:
        line = yard_line(now.possession, now.ball_on)
        raise Illegal(
            f"That is behind the kick, which was from the {line}. Give the spot where it came down."
        )
