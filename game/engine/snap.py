"""Calling a play, and what starting and stopping the board does to it."""

from dataclasses import replace

from game import scoring
from game.action import Action, Do
from game.clocks import BOTH_ADJUST, Clock, ClockName
from game.engine import entering, timing
from game.row import KICKED, RETURNABLE, Illegal, PlayType, Row
from game.rules import Rules
from game.scoring import kicks, scrimmage
from game.situation import Next
from game.state import BeforeSnap, GameState, LivePlay, Stage
from game.teams import Team

_STAGES = {
    PlayType.RUN: Stage.RUNNING,
    PlayType.PASS: Stage.PASSING,
    PlayType.OPTION: Stage.PASSING,
    PlayType.TRICK: Stage.PASSING,
    PlayType.KICKOFF: Stage.HANGING,
    PlayType.FREE_KICK: Stage.HANGING,
    PlayType.PUNT: Stage.HANGING,
    PlayType.ONSIDE: Stage.ONSIDE,
    PlayType.FAKE_FIELD_GOAL: Stage.RUSH,
    PlayType.FIELD_GOAL: Stage.KICKING,
}
_ON_A_TRY = (PlayType.RUN, PlayType.PASS, PlayType.OPTION, PlayType.TRICK)


def call(state: GameState, action: Action, rules: Rules) -> GameState:
    """Name the play. It may come after the snap, if the board was started without it."""
    now, play, old = state.situation, action.play, state.live
    by_spot = play in RETURNABLE and rules.kicks == "spot"
    if play is None or play not in _STAGES or (play is PlayType.PUNT and not by_spot):
        raise Illegal(f"'{play}' is not a play that is called before the snap.")
    if old and old.snapped and old.play is not None:
        raise Illegal("The play is under way. To call another, first declare no play.")
    if old and old.play is PlayType.TRICK:
        raise Illegal("A trick play that has been called must be played.")
    if old and old.play is PlayType.KICKOFF and old.roll is not None:
        raise Illegal("The kickoff has been rolled. An onside kick must be declared before that.")
    if old and old.caught_at is not None:
        raise Illegal("The ball has been kicked. To call another play, undo that first.")
    if timing.time_is_up(state, rules):
        raise Illegal("Time is up. End the period, or correct the clock.")
    scoring.check_due(now, PlayType.TWO_POINT if now.next is Next.TRY and play in _ON_A_TRY else play, rules)
    scrimmage.spend(now, play, rules)
    clocks = state.clocks
    if play is PlayType.ONSIDE:
        kicks.check_onside(now, action.roll, rules)
        if action.roll is not None:
            aims = (ClockName.KICKERS_AIM, ClockName.RECEIVERS_AIM)
            clocks = clocks.counting(*timing.countdowns(rules.onside_aim_s, *aims))
    elif play in RETURNABLE and not by_spot and kicks.flight(now, action.roll, rules) is None:
        return entering.enter(state, Action(Do.ENTER, Row(play, roll=action.roll)), rules)
    elif now.next is Next.TRY and old is None:
        clocks = clocks.counting(*timing.set_up(rules))
    team = now.possession.other if play in KICKED else now.possession
    roll = action.roll if play in (PlayType.KICKOFF, PlayType.ONSIDE) and not by_spot else None
    stage = Stage.RUNNING if by_spot and not rules.spot_hang_s else _STAGES[play]
    live = LivePlay(play, stage, team, roll=roll, figure=action.figure, carrier=action.carrier)
    live = live.tagged(*action.tags)
    if not (old and old.snapped):
        return replace(state, live=live, clocks=clocks)
    stage = old.stage if live.stage is Stage.HANGING else live.stage
    turning = by_spot and not state.board_on  # So its landing can still be given.
    state = replace(state, live=replace(live, stage=stage, snapped=True, clock=old.clock, turning=turning))
    return state if state.board_on else _stopped(state, rules)


def under_way(state: GameState, rules: Rules) -> tuple[GameState, LivePlay]:
    """Snap the ball if it has not been: with no board connected, a ruling is the first news of it."""
    live, now = state.live, state.situation
    if live and live.snapped:
        return state, live
    if live is None:
        kick = now.next in (Next.KICKOFF, Next.FREE_KICK)
        team = now.possession.other if kick else now.possession
        live = LivePlay(None, Stage.HANGING if kick else Stage.RUNNING, team)
    live = replace(live, snapped=True, clock=timing.reading(state, rules))
    clocks = replace(state.clocks.counting(), held=False)
    if now.next is Next.SCRIMMAGE:
        clocks = clocks.run_game(timing.timed(now, rules))
    before = BeforeSnap(state.live, state.clocks)
    return replace(state, live=live, clocks=clocks, before_snap=before), live


def ball_can_move(state: GameState, rules: Rules) -> bool:
    """Whether running the board plays football. If not, it is only a buzz, and the game ignores it."""
    live = state.live
    if state.review or state.situation.next is Next.FINAL or timing.time_is_up(state, rules):
        return False
    return live is None or (live.fumble is None and live.stage is not Stage.KICKING)


def board_on(state: GameState, action: Action, rules: Rules) -> GameState:
    if state.board_on or not ball_can_move(state, rules):
        return state
    run_s = timed_run(state, rules)
    unannounced = _starts_a_stick_pass(state, rules)
    state, live = under_way(state, rules)
    if unannounced:
        state, live = replace(state, clocks=state.clocks.counting()), live.by_stick(None, None)
    elif live.figure is None:  # The passer, where the picture shows who he is.
        live = replace(live, figure=action.figure)
    clocks = replace(state.clocks, held=False, count_waits=False)
    count = clocks.count
    if count and count.name is ClockName.PASS:
        live = replace(live, pass_left_s=count.left_s)
        clocks = clocks.counting(replace(count, running=False))
    elif run_s is not None:
        name = ClockName.HANG_TIME if live.stage is Stage.HANGING else ClockName.TIMED_RUN
        clocks = clocks.counting(Clock(name, run_s))
    else:
        clocks = clocks.counting()
    if live.stage is Stage.RUNNING and state.situation.next is not Next.TRY:
        clocks = clocks.run_game(timing.timed(state.situation, rules))
    return replace(state, live=replace(live, turning=False, catch=None), clocks=clocks, board_on=True)


def _starts_a_stick_pass(state: GameState, rules: Rules) -> bool:
    """Where every pass is by stick, a board that was stopped for one runs again only for the target."""
    live = state.live
    if live is None or not live.snapped or rules.passing != "sticks" or state.proposals:
        return False
    return live.play is PlayType.PASS and live.stage is Stage.PASSING


def board_off(state: GameState, action: Action, rules: Rules) -> GameState:
    return _stopped(replace(state, board_on=False), rules) if state.board_on else state


def _stopped(state: GameState, rules: Rules) -> GameState:
    live, clocks = state.live, state.clocks
    if live is None or live.fumble:
        return state
    if live.stage is Stage.HANGING:
        return timing.turn_figures(state, replace(live, stage=Stage.RUNNING), rules, *BOTH_ADJUST)
    if live.stage in (Stage.PASSING, Stage.RUSH):
        count = clocks.count
        left_s = rules.pass_s if live.pass_left_s is None else live.pass_left_s
        if count and count.name is ClockName.PASS:
            left_s = count.left_s
        counts = (Clock(ClockName.PASS, left_s, running=left_s > 0),) if rules.pass_s else ()
        return replace(state, live=replace(live, stage=Stage.PASSING), clocks=clocks.counting(*counts))
    return state


def no_play(state: GameState, action: Action, rules: Rules) -> GameState:
    """Discard a test buzz, or a play that went wrong, and put the clocks back."""
    if state.before_snap is None:
        raise Illegal("No play is under way.")
    return without_time(state)


def without_time(state: GameState) -> GameState:
    clocks = state.before_snap.clocks if state.before_snap else state.clocks
    return replace(entering.without_play(state), clocks=replace(clocks, at_s=state.clocks.at_s))


def landing(state: GameState, rules: Rules) -> kicks.Landing | None:
    """Where the kick that has been called comes down, once the dice or the referee have said."""
    live = state.live
    if live is None or live.play not in RETURNABLE:
        return None
    if rules.kicks == "dice":
        return kicks.flight(state.situation, live.roll, rules)
    return None if live.caught_at is None else kicks.Landing(live.caught_at, rules.spot_hang_s)


def timed_run(state: GameState, rules: Rules) -> float | None:
    """The seconds for which the next start runs the board, where the rules time it."""
    live = state.live
    if live is None or live.play is None:
        return None
    if live.stage is Stage.HANGING:
        kick = landing(state, rules)
        return kick.hang_s if kick else rules.spot_hang_s or None
    if live.snapped:
        return None
    return {Stage.ONSIDE: rules.onside_run_s, Stage.RUSH: rules.fake_rush_s}.get(live.stage)


def switch_holder(state: GameState, rules: Rules) -> Team | None:
    """The coach who may start the board. None means either of them, or the referee."""
    live, offense = state.live, state.situation.possession
    if live is None or live.play is None or not ball_can_move(state, rules):
        return None
    if live.stage is Stage.ONSIDE:
        return None if state.referee else offense
    if live.stage is not Stage.RUNNING:
        return offense
    if live.play is PlayType.RUN and rules.switch_on_runs == "offense":
        return offense
    return live.team.other
