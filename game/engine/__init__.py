"""A state and an action give the next state."""

from collections.abc import Callable
from dataclasses import replace

from game.action import Action, Do, Evidence, Seen
from game.clocks import ClockName
from game.engine import (
    book_calls,
    credits,
    endings,
    entering,
    kicking,
    moves,
    plain,
    proposals,
    reviews,
    snap,
    speed,
    stick_passes,
    timing,
)
from game.row import Illegal, check_values
from game.rules import Rules
from game.state import GameState


def _reopen(state: GameState, action: Action, rules: Rules) -> GameState:
    """After the program was closed or killed: the board is off and every clock waits."""
    state = snap.board_off(state, action, rules)
    review = state.review and replace(state.review, was_held=True)
    return replace(state, clocks=replace(state.clocks, held=True, count_waits=False), review=review)


_STEPS: dict[Do, Callable[[GameState, Action, Rules], GameState]] = {
    Do.ENTER: entering.enter,
    Do.COPY: entering.copy,
    Do.CALL: snap.call,
    Do.REVEAL: book_calls.reveal,
    Do.BOARD_ON: snap.board_on,
    Do.BOARD_OFF: snap.board_off,
    Do.NO_PLAY: snap.no_play,
    Do.CARRIER: moves.carrier,
    Do.SCRAMBLE: moves.scramble,
    Do.HAND_OVER: moves.hand_over,
    Do.PITCH: moves.pitch,
    Do.SHOVEL: moves.catch,
    Do.CATCH: moves.catch,
    Do.INTERCEPT: moves.intercept,
    Do.STICK_PASS: stick_passes.name_receiver,
    Do.TARGET: stick_passes.lay_target,
    Do.LAND: kicking.land,
    Do.NO_RETURN: kicking.no_return,
    Do.TOUCH_KICK: moves.touch_kick,
    Do.BROKEN_TACKLE: moves.broken_tackle,
    Do.ADJUST: moves.adjust,
    Do.TEN_YARDS: moves.ten_yards,
    Do.DOWN: endings.down,
    Do.OUT_OF_BOUNDS: endings.down,
    Do.TOUCHDOWN: endings.down,
    Do.INCOMPLETE: endings.incomplete,
    Do.SACK: endings.sack,
    Do.FUMBLE: endings.fumble,
    Do.RECOVER: endings.recover,
    Do.UNTOUCHED: endings.untouched,
    Do.PROPOSE: proposals.propose,
    Do.REVISE: proposals.revise,
    Do.RELEASE: proposals.release,
    Do.ACCEPT: proposals.accept,
    Do.REJECT: proposals.reject,
    Do.CHALLENGE: reviews.challenge,
    Do.CONFIRM: reviews.confirm,
    Do.UNCLEAR: reviews.unclear,
    Do.COIN: reviews.coin,
    Do.OVERRULE: reviews.overrule,
    Do.PLAY_ON: reviews.play_on,
    Do.CHANGE_TO_COMPLETE: reviews.change_to_complete,
    Do.REPLAY_DOWN: reviews.replay_down,
    Do.REST: reviews.rest,
    Do.CREDIT: credits.credit,
    Do.TAP_CLOCK: plain.tap_clock,
    Do.SHOW_DOWN: plain.show_down,
    Do.TICK: lambda state, action, rules: state,
    Do.READY: timing.ready,
    Do.WAIT: timing.wait,
    Do.HOLD: timing.hold,
    Do.RESUME: timing.resume,
    Do.START_CLOCK: timing.start_clock,
    Do.STOP_CLOCK: timing.stop_clock,
    Do.SET_COUNT: timing.set_count,
    Do.REOPEN: _reopen,
    Do.AGREE_SPEED: speed.agree,
    Do.CHANGE_SPEED: speed.change,
    Do.LOW_SPEED: speed.low_speed,
    Do.FELL: speed.fell,
    Do.PACE: speed.pace,
}

REPORTS = frozenset(
    {
        Do.BOARD_ON,
        Do.BOARD_OFF,
        Do.PROPOSE,
        Do.REVISE,
        Do.RELEASE,
        Do.TEN_YARDS,
        Do.REST,
        Do.TICK,
        Do.WAIT,
        Do.REOPEN,
        Do.FELL,
        Do.PACE,
    }
)
"""Facts from the board, the camera and the clock. Never refused: one that does not fit is ignored."""

_IN_A_REVIEW = REPORTS | {
    Do.CONFIRM,
    Do.UNCLEAR,
    Do.COIN,
    Do.OVERRULE,
    Do.PLAY_ON,
    Do.CHANGE_TO_COMPLETE,
    Do.REPLAY_DOWN,
}
_AGAINST_A_CALL = {Do.REJECT, Do.CATCH, Do.INCOMPLETE, Do.INTERCEPT, Do.DOWN}
_HORN = Action(Do.PROPOSE, evidence=Evidence(Seen.PASS_CLOCK, False, "The pass clock ran out."))


def apply(state: GameState, action: Action, rules: Rules, now_s: float) -> GameState:
    """Raises `Illegal` if the rules forbid the action now."""
    check_values(
        (action.spot, action.across, *(action.target_mm or ())),
        (action.carrier, action.tackler),
        action.value,
    )
    state = at(state, rules, now_s)
    if state.review and state.proposals and action.do in _AGAINST_A_CALL:
        state = reviews.close_against_the_call(state, rules)
    if state.review and action.do not in _IN_A_REVIEW:
        raise Illegal("A review is open. Settle it first.")
    return timing.wait_for_rulings(proposals.still_possible(_STEPS[action.do](state, action, rules), rules))


def at(state: GameState, rules: Rules, now_s: float) -> GameState:
    """The same game some time later."""
    clocks, horns = state.clocks.advance(now_s)
    state = replace(state, clocks=clocks, horns=horns, events=(), retracted=0)
    if ClockName.PASS in horns and rules.late_pass == "sack":
        return timing.wait_for_rulings(proposals.propose(state, _HORN, rules))
    return state
