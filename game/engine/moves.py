"""What can happen to the ball while a play goes on."""

from dataclasses import replace

from game.action import Action, Do
from game.clocks import BOTH_ADJUST, Clock, ClockName
from game.engine import endings, snap, timing
from game.engine.endings import in_stage
from game.row import KICKED, RETURNABLE, Illegal, PlayType, Tag
from game.rules import Rules
from game.scoring import kicks, scrimmage
from game.situation import Next, yards
from game.state import GameState, LivePlay, Stage

_MAY_RUN = (PlayType.SCRAMBLE, PlayType.OPTION, PlayType.TRICK, PlayType.FAKE_FIELD_GOAL)
_MAY_PITCH = (PlayType.RUN, PlayType.OPTION, PlayType.TRICK)


def carrier(state: GameState, action: Action, rules: Rules) -> GameState:
    """Point out the ball carrier, or put a wrong tap right."""
    live = state.live
    if live is None or live.play is None or live.stage is Stage.KICKING or live.fumble:
        raise Illegal("Call a play that has a ball carrier first.")
    live = replace(live, figure=action.figure, carrier=action.carrier or live.carrier)
    if action.spot is None or not was_thrown(state):
        return replace(state, live=live)
    # The catch was ruled first, to stop the pass clock, and this is where it was made.
    state = replace(state, live=replace(live, caught_at=action.spot))
    return endings.down(state, Action(Do.TOUCHDOWN), rules) if action.spot >= 100 else state


def was_thrown(state: GameState) -> bool:
    """The ball carrier caught a pass, his own team's or the other's."""
    live = state.live
    if live is None or live.play in KICKED or live.play is None:
        return False
    return Tag.CAUGHT in live.tags or live.team is not state.situation.possession


def held_since_snap(state: GameState) -> bool:
    """The ball has not changed hands, so the whole play so far was this carrier's."""
    live = state.live
    if live is None or live.play in KICKED or live.stage is Stage.STICK:
        return False
    return not was_thrown(state) and Tag.PITCH not in live.tags


def scramble(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A scramble", Stage.PASSING)
    if live.play is not PlayType.PASS:
        raise Illegal("A scramble comes once, and only out of a called pass: never on an option or a trick.")
    if state.board_on:
        raise Illegal("A scramble is announced while the board is stopped.")
    scrimmage.spend(state.situation, PlayType.SCRAMBLE, rules)
    if not rules.pass_s:
        return replace(state, live=replace(live, play=PlayType.SCRAMBLE))
    left_s = state.clocks.count.left_s if state.clocks.count else rules.pass_s
    if left_s <= 0:
        raise Illegal("The pass clock has run out, so it is too late to scramble.")
    clocks = state.clocks.counting(Clock(ClockName.PASS, left_s, running=False))
    return replace(state, live=replace(live, play=PlayType.SCRAMBLE, pass_left_s=left_s), clocks=clocks)


def hand_over(state: GameState, action: Action, rules: Rules) -> GameState:
    """The passer decides to run, and the defense takes the switch."""
    state, live = in_stage(state, rules, "Handing over the switch", Stage.PASSING, Stage.RUSH)
    if live.play not in _MAY_RUN:
        raise Illegal("A passer may run only after announcing a scramble.")
    limit = yards(state.situation.ball_on + rules.late_hand_over_yards)
    if action.spot is not None and action.spot > limit:
        return endings.down(state, replace(action, do=Do.DOWN), rules)
    return _runs(replace(state, clocks=state.clocks.counting()), live)


def pitch(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A pitch", Stage.RUNNING, Stage.PASSING)
    if live.play not in _MAY_PITCH or Tag.CAUGHT in live.tags or live.team is not state.situation.possession:
        raise Illegal("A pitch belongs to a run, an option or a trick play, before any pass.")
    live = replace(live.tagged(Tag.PITCH), figure=action.figure, carrier=action.carrier)
    if live.play is PlayType.TRICK:  # He may still throw.
        return replace(state, live=live)
    return _runs(replace(state, clocks=state.clocks.counting()), live)


def catch(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A catch", *endings.THROWING)
    if action.do is Do.SHOVEL and live.stage is Stage.STICK:
        raise Illegal("This pass is by stick, so it is no shovel pass.")
    if action.figure is None and live.stick:
        action = replace(action, figure=live.stick.receiver)
    live = live.tagged(Tag.CAUGHT, *([Tag.SHOVEL] if action.do is Do.SHOVEL else []))
    return _caught(state, live, action, rules)


def intercept(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "An interception", *endings.THROWING)
    return _caught(state, replace(live, team=live.team.other), action, rules)


def _caught(state: GameState, live: LivePlay, action: Action, rules: Rules) -> GameState:
    live = replace(
        live, passer=live.carrier, carrier=action.carrier, figure=action.figure, caught_at=action.spot
    )
    live = replace(live, catch=action.evidence)
    turns = BOTH_ADJUST if action.do is Do.INTERCEPT or rules.turn_receiver else BOTH_ADJUST[1:]
    # Whatever was in doubt about the passer is settled by ruling that he threw.
    state = timing.turn_figures(
        replace(state, proposals=()), replace(live, stage=Stage.RUNNING), rules, *turns
    )
    if action.spot is not None and action.spot >= 100:
        return endings.down(state, Action(Do.TOUCHDOWN, evidence=action.evidence), rules)
    if action.do is Do.INTERCEPT and state.situation.next is Next.TRY:  # A turnover ends a try.
        return endings.down(state, Action(Do.DOWN, spot=0.0, evidence=action.evidence), rules)
    return state


def touch_kick(state: GameState, action: Action, rules: Rules) -> GameState:
    """The first figure to touch an onside kick has the ball."""
    state, live = in_stage(state, rules, "Touching the kick", Stage.ONSIDE)
    if action.team is None:
        raise Illegal("Say which team touched the ball first.")
    now = state.situation
    lies = kicks.onside_spot(now)
    at = lies if action.team is now.possession else yards(100 - lies)
    live = replace(live, team=action.team, figure=action.figure, carrier=action.carrier, caught_at=at)
    clocks = state.clocks.counting().run_game(state.board_on and timing.timed(now, rules))
    return _runs(replace(state, clocks=clocks), live)


def broken_tackle(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "A broken tackle", Stage.RUNNING, Stage.PASSING)
    return replace(state, live=live.tagged(Tag.BROKEN_TACKLE))


def adjust(state: GameState, action: Action, rules: Rules) -> GameState:
    state, live = in_stage(state, rules, "The adjustment", Stage.RUNNING)
    if Tag.ADJUSTMENT in live.tags:
        raise Illegal("The defense adjusts once a play.")
    start = gain_from(state, rules)
    if action.spot is not None and start is not None and not live.ten_yards:
        gain = yards(action.spot - start)
        if gain < rules.adjustment_yards:
            raise Illegal(
                f"The defense may adjust after {rules.adjustment_yards:g} yards, not after {gain:g}."
            )
    return timing.turn_figures(state, live.tagged(Tag.ADJUSTMENT), rules, ClockName.TACKLERS_ADJUST)


def ten_yards(state: GameState, action: Action, rules: Rules) -> GameState:
    """The camera saw the gain that allows the adjustment."""
    return replace(state, live=replace(state.live, ten_yards=True)) if state.live and state.in_play else state


def gain_from(state: GameState, rules: Rules) -> float | None:
    """The line from which the ball carrier's gain counts, in yards from his own goal line."""
    live, now = state.live, state.situation
    if live is None:
        return None
    if live.play in RETURNABLE:
        kick = snap.landing(state, rules)
        return kick.caught_at if kick else None
    if live.play in KICKED or live.team is not now.possession:
        return live.caught_at
    if live.play is PlayType.FAKE_FIELD_GOAL and live.stage is Stage.RUNNING and Tag.CAUGHT not in live.tags:
        return now.ball_on - rules.field_goal_depth_yards
    return now.ball_on


def _runs(state: GameState, live: LivePlay) -> GameState:
    return replace(state, live=replace(live, stage=Stage.RUNNING))
