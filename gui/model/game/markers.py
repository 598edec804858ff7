"""The lines that are drawn across the field."""

from enum import Enum, auto
from typing import NamedTuple

from controller.calls.play import Toward
from game.engine import moves
from game.row import KICKED
from game.rules import Rules
from game.situation import Next, Situation
from game.state import GameState, Stage


class Line(Enum):
    """What a marker stands for."""

    BALL = auto()
    TO_GAIN = auto()
    CATCH = auto()
    PROPOSED = auto()


class Marker(NamedTuple):
    """One line, under its name."""

    line: Line
    name: str
    from_left_yd: float
    toward: Toward | None = None
    """The way that the ball is carried from it."""


def before_the_snap(now: Situation) -> tuple[Marker, ...]:
    if now.next is Next.FINAL or now.toss_due:
        return ()
    team, name = now.possession, "Kick" if now.next in (Next.KICKOFF, Next.FREE_KICK) else "Ball"
    ball = Marker(Line.BALL, name, now.from_left(team, now.ball_on), now.toward(team))
    if now.next is Next.SCRIMMAGE and now.line_to_gain < 100:
        return (Marker(Line.TO_GAIN, "To gain", now.from_left(team, now.line_to_gain)), ball)
    return (ball,)


def of_the_game(state: GameState, rules: Rules) -> tuple[Marker, ...]:
    """Once the ball has been kicked or intercepted, the lines of the snap no longer count."""
    now, live = state.situation, state.live
    if live is None or (live.team is now.possession and live.play not in KICKED):
        return before_the_snap(now)
    start = None if live.stage is Stage.ONSIDE else moves.gain_from(state, rules)
    lines = () if live.snapped and live.stage is not Stage.ONSIDE else before_the_snap(now)
    if start is None:
        return lines
    name = "Returner" if live.stage is Stage.HANGING else "Return"
    return (*lines, Marker(Line.CATCH, name, now.from_left(live.team, start), now.toward(live.team)))
