"""When the clocks start and stop themselves, and setting them by hand."""

from dataclasses import replace

from game.action import Action
from game.clocks import Clock, ClockName, Clocks
from game.row import KICKS, PLAYS, TRIES, UNRETURNED, Illegal, PlayResult, PlayType, Tag
from game.rules import Rules
from game.scoring import out_of_plays
from game.scoring.corrections import number
from game.situation import Event, Next, Situation
from game.state import GameState, LivePlay
from game.words import clock_text, whole_seconds


def timed(now: Situation, rules: Rules) -> bool:
    return not rules.period_plays and now.period <= rules.periods and now.next is not Next.FINAL


def reading(state: GameState, rules: Rules) -> int | None:
    return whole_seconds(state.clocks.game.left_s) if timed(state.situation, rules) else None


def time_is_up(state: GameState, rules: Rules) -> bool:
    """The period has only its end left. A play in progress and its try are finished first."""
    now = state.situation
    if state.in_play or now.next is Next.TRY:
        return False
    return reading(state, rules) == 0 or (out_of_plays(now, rules) and now.next is not Next.FINAL)


def countdowns(seconds: float, *names: ClockName) -> tuple[Clock, ...]:
    """One for each name, or none where the ruleset has switched them off with 0."""
    return tuple(Clock(name, seconds) for name in names) if seconds else ()


def set_up(rules: Rules) -> tuple[Clock, ...]:
    defense = countdowns(rules.defense_set_up_s or rules.set_up_s, ClockName.DEFENSE_SET_UP)
    if not rules.set_up_s:  # The defense's clock waits until the offense says that it is ready.
        return tuple(replace(clock, running=False) for clock in defense)
    return Clock(ClockName.OFFENSE_SET_UP, rules.set_up_s), *defense


def turn_figures(state: GameState, live: LivePlay, rules: Rules, *turns: ClockName) -> GameState:
    """The board is stopped, and the coaches turn their figures, one after the other."""
    clocks = state.clocks.counting(*countdowns(rules.adjustment_s, *turns))
    return replace(state, live=replace(live, turning=True), clocks=clocks, board_on=False)


def adjusting(state: GameState) -> bool:
    return state.live is not None and state.live.turning


def wait_for_rulings(state: GameState) -> GameState:
    waiting = bool(state.proposals) and not state.board_on
    if waiting == state.clocks.waiting:
        return state
    return replace(state, clocks=replace(state.clocks, waiting=waiting))


def follow(state: GameState, event: Event, rules: Rules) -> GameState:
    """Work the clocks after a row has been entered."""
    row, before, after = event.row, event.before, event.after
    clocks, knee_s = state.clocks, state.knee_s
    if row.play in PLAYS:
        clocks = clocks.run_game(_runs_on(event, clocks, rules)).counting(*_next_counts(after, rules))
        knee_s = None
        if row.play is PlayType.KNEEL and timed(after, rules):
            knee_s = clocks.game.left_s
            clocks = clocks.set_game(knee_s - rules.kneel_s)
    elif row.play is PlayType.TIMEOUT:
        clocks = clocks.run_game(False).set_game(clocks.game.left_s if knee_s is None else knee_s)
        clocks = clocks.counting(Clock(ClockName.TIMEOUT, rules.timeout_s), *_next_counts(after, rules))
        knee_s = None
    elif row.play in (PlayType.END_PERIOD, PlayType.OVERTIME):
        left_s = rules.period_minutes * 60 if timed(after, rules) else 0
        clocks, knee_s = clocks.run_game(False).set_game(left_s).counting(), None
    elif row.play in (PlayType.TOSS, PlayType.PENALTY) or after.next is not before.next:
        clocks = clocks.counting(*_next_counts(after, rules))
    elif row.play is PlayType.SET and row.result == "clock":
        clocks, knee_s = set_game_clock(clocks, row.clock or 0, rules), None
    if not timed(after, rules) or (rules.running_clock and Tag.DELAY_OF_GAME in row.tags):
        clocks = clocks.run_game(False)
    return replace(state, clocks=clocks, knee_s=knee_s)


def set_game_clock(clocks: Clocks, left_s: int, rules: Rules) -> Clocks:
    full_s = rules.period_minutes * 60
    if not 0 <= left_s <= whole_seconds(full_s):
        raise Illegal(f"The clock cannot show '{clock_text(left_s)}': a period lasts {clock_text(full_s)}.")
    return clocks.set_game(left_s)


def _next_counts(now: Situation, rules: Rules) -> tuple[Clock, ...]:
    if now.next is Next.TRY:
        return countdowns(rules.extra_point_s, ClockName.EXTRA_POINT)
    return () if now.next is Next.FINAL else set_up(rules)


def _runs_on(event: Event, clocks: Clocks, rules: Rules) -> bool:
    row = event.row
    if rules.running_clock:
        return True
    if row.play in TRIES or event.after.score != event.before.score:
        return False
    if row.play in KICKS and (not row.result or row.result in UNRETURNED or Tag.UNTOUCHED in row.tags):
        return False
    last_minute = (
        event.before.period == rules.periods and whole_seconds(clocks.game.left_s) <= rules.last_minute_s
    )
    dead = row.result in (PlayResult.INCOMPLETE, PlayResult.OUT_OF_BOUNDS) or Tag.OUT_OF_BOUNDS in row.tags
    return not (last_minute and dead)


def ready(state: GameState, action: Action, rules: Rules) -> GameState:
    """A coach is done early, so the next countdown starts. After the defense, only audibles are left."""
    counts = state.clocks.counts
    if len(counts) == 1 and counts[0].name is ClockName.DEFENSE_SET_UP and counts[0].left_s > 0:
        waiting = not rules.set_up_s and not counts[0].running
        count = replace(counts[0], running=True) if waiting else Clock(counts[0].name, 0.0, running=False)
        return replace(state, clocks=state.clocks.counting(count))
    if len(counts) < 2:
        raise Illegal("No other countdown is waiting to start.")
    return replace(state, clocks=state.clocks.counting(*counts[1:]))


def both_set(state: GameState) -> bool:
    count = state.clocks.count
    over = count is not None and count.name is ClockName.DEFENSE_SET_UP and count.left_s == 0
    return over and state.situation.next is Next.SCRIMMAGE


def wait(state: GameState, action: Action, rules: Rules) -> GameState:
    """Hang time and a timed run follow the board, so nothing waits while it runs."""
    waits = action.value == "on" and not state.board_on
    return replace(state, clocks=replace(state.clocks, count_waits=waits))


def hold(state: GameState, action: Action, rules: Rules) -> GameState:
    if state.board_on:
        raise Illegal("The clocks run while the board does. Stop the board first.")
    return replace(state, clocks=replace(state.clocks, held=True))


def resume(state: GameState, action: Action, rules: Rules) -> GameState:
    return replace(state, clocks=replace(state.clocks, held=False))


def start_clock(state: GameState, action: Action, rules: Rules) -> GameState:
    if not reading(state, rules):
        raise Illegal("The game clock has no time to run.")
    return replace(state, clocks=replace(state.clocks.run_game(True), held=False))


def stop_clock(state: GameState, action: Action, rules: Rules) -> GameState:
    return replace(state, clocks=state.clocks.run_game(False))


def set_count(state: GameState, action: Action, rules: Rules) -> GameState:
    count = state.clocks.count
    if count is None:
        raise Illegal("No countdown is showing.")
    left_s = number(action.value, "A countdown's seconds", 0, 600)
    changed = Clock(count.name, left_s, count.running or count.left_s == 0)
    return replace(state, clocks=state.clocks.counting(changed, *state.clocks.counts[1:]))
