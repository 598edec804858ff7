"""Picking a play: the situation makes a chart of the plays that suit it, and a roll reads the chart."""

from collections.abc import Sequence
from itertools import accumulate

from game.advice.lineup import Ruler
from game.rules import Rules
from game.solitaire import placing
from game.solitaire.decisions import situation_of
from game.solitaire.plays import BookPlay, PlayKind, When
from game.state import GameState

PASS_SHARE = {
    When.NORMAL: 0.45,
    When.SHORT: 0.25,
    When.LONG: 0.85,
    When.GOAL_LINE: 0.3,
    When.BACKED_UP: 0.25,
    When.HURRY: 0.9,
    When.AHEAD: 0.1,
}


def pick(plays: Sequence[BookPlay], state: GameState, rules: Rules, ruler: Ruler, roll: int) -> BookPlay:
    """One of a side's plays, for a roll from 1 to 100. It never looks at the other side's figures."""
    when = situation_of(state, rules)
    overhangs = [placing.overhang_mm(play, state.situation, rules, ruler) for play in plays]
    fitting = [play for play, mm in zip(plays, overhangs, strict=True) if mm <= min(overhangs) + 1]
    chart = sorted([play for play in fitting if when in play.when] or fitting, key=lambda play: play.kind)
    kinds = [play.kind for play in chart]
    shares = {PlayKind.PASS: PASS_SHARE[when], PlayKind.RUN: 1 - PASS_SHARE[when], PlayKind.DEFENSE: 1.0}
    tops = list(accumulate(shares[kind] / kinds.count(kind) for kind in kinds))
    return next(play for play, top in zip(chart, tops, strict=True) if (roll - 0.5) / 100 * tops[-1] <= top)
