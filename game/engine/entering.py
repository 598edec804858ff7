"""Entering a row in a game that is being played: `scoring` moves the ball, and the clocks follow."""

from dataclasses import replace

from game import scoring
from game.action import Action, Evidence
from game.engine import timing
from game.row import PLAYS, Illegal, PlayType, Row, Tag
from game.rules import Rules
from game.scoring import kicks
from game.situation import Event, Situation
from game.state import GameState, LivePlay, Ruling

MOST_LATER = 50
"""After this many other rows a play can no longer be overruled, which keeps a state's size bounded."""
_ANY_TIME = ("clock", "home_score", "away_score")


def enter(state: GameState, action: Action, rules: Rules) -> GameState:
    row, live = row_of(action), state.live
    if state.in_play and row.play not in PLAYS and not _aside(row) and row.play is not PlayType.PENALTY:
        raise Illegal("That must wait for the end of the play.")
    if row.play in PLAYS:
        if live and live.play is PlayType.TRICK and row.play is not live.play and Tag.TRICK not in row.tags:
            raise Illegal("A trick play that has been called must be played.")
        state = replace(state, clocks=replace(state.clocks, held=False))
    if row.clock is None and not (row.play is PlayType.SET and row.result == "clock"):
        at_snap = live is not None and live.snapped and row.play in PLAYS
        row = replace(row, clock=live.clock if live and at_snap else timing.reading(state, rules))
    state = record(state, row, rules, action.evidence)
    if state.live and state.live.play is PlayType.ONSIDE:  # A corrected score must leave it a way to end.
        kicks.check_onside(state.situation, state.live.roll, rules)
    return state


def copy(state: GameState, action: Action, rules: Rules) -> GameState:
    row = row_of(action)
    clocks = replace(state.clocks, held=True)
    if row.clock is not None:
        clocks = clocks.set_game(min(row.clock, rules.period_minutes * 60))
    return record(replace(state, clocks=clocks), row, rules)


def note(state: GameState, text: str, rules: Rules) -> GameState:
    return record(state, Row(PlayType.NOTE, clock=timing.reading(state, rules), value=text), rules)


def record(state: GameState, row: Row, rules: Rules, evidence: Evidence | None = None) -> GameState:
    event = scoring.enter(state.situation, row, rules)
    if row.play in PLAYS:
        ruling = Ruling(event.row, state.situation, state.live, state.clocks, state.before_snap, evidence)
        state = replace(without_play(state), live=None, ruling=ruling)
    else:
        if state.in_play and row.play is PlayType.PENALTY:
            state = without_play(state)
        state = replace(state, ruling=_with_later(state, row))
        if not state.in_play and not _aside(row):
            state = replace(state, live=_still_called(state.live, event, rules))
    if _half(event.after, rules) > _half(event.before, rules):
        state = replace(state, speed=state.speed.next_half())
    state = replace(state, situation=event.after, events=(*state.events, event))
    return timing.follow(state, event, rules)


def ruled_events(ruling: Ruling, rules: Rules) -> list[Event]:
    """The last play and the rows since. Empty where an earlier release ruled what this one would not."""
    events, now = [], ruling.situation
    try:
        for row in (ruling.row, *ruling.later):
            events.append(scoring.enter(now, row, rules))
            now = events[-1].after
    except Illegal:
        return []
    return events


def without_play(state: GameState) -> GameState:
    """As if the ball had not been snapped. The clocks are left alone."""
    live = state.before_snap.live if state.before_snap else state.live
    return replace(state, live=live, before_snap=None, proposals=(), board_on=False)


def row_of(action: Action) -> Row:
    if action.row is None:
        raise Illegal(f"'{action.do}' needs a row.")
    return action.row


def _aside(row: Row) -> bool:
    return row.play is PlayType.NOTE or (row.play is PlayType.SET and row.result in _ANY_TIME)


def _with_later(state: GameState, row: Row) -> Ruling | None:
    ruling = state.ruling
    if ruling and len(ruling.later) >= MOST_LATER and not state.review:
        return None
    # A correction by hand says how things stand, so there is nothing left to overrule.
    if ruling is None or (row.play is PlayType.SET and row.result != "clock"):
        return None
    return replace(ruling, later=(*ruling.later, row))


def _still_called(live: LivePlay | None, event: Event, rules: Rules) -> LivePlay | None:
    """A call outlasts a timeout, and a trick play anything that leaves the same team its down."""
    before, after = event.before, event.after
    if live is None or event.row.play is PlayType.TIMEOUT:
        return live
    same = (before.next, before.possession, _half(before, rules)) == (
        after.next,
        after.possession,
        _half(after, rules),
    )
    return live if same and live.play is PlayType.TRICK and after.trick_plays[after.possession] else None


def _half(now: Situation, rules: Rules) -> int:
    return min(3, (now.period - 1) // (rules.periods // 2) + 1)
