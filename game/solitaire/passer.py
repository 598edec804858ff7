"""Buzzref's quarterback: when he throws, and to whom."""

from collections.abc import Mapping, Sequence

from game.advice.lineup import PlacedFigure, Ruler
from game.situation import Situation
from game.solitaire.plays import BookPlay, Spot

SOONEST_S, LATEST_S = 0.6, 5.0
RUSHER_BASES = 0.5
"""A defender this many base lengths from the passer makes him throw."""
WAITS_YD = 8
"""How much further a covered receiver runs before the passer stops waiting for him."""
OPEN_BASES = 0.75
"""A receiver is open with no defender within this many base lengths."""


def must_throw(
    play: BookPlay,
    running_s: float,
    passer: PlacedFigure,
    receivers: Sequence[PlacedFigure],
    defenders: Sequence[PlacedFigure],
    now: Situation,
    ruler: Ruler,
) -> bool:
    """A receiver is open at the end of his route, the rush has come, or the passer has waited enough."""
    route_ends = min(now.ball_on + play.throw_yd, 100 + ruler.base_yd)
    route_run = any(
        receiver.front >= route_ends + (0 if _is_open(receiver, defenders, ruler) else WAITS_YD)
        for receiver in receivers
    )
    rushed = _room(passer, defenders) < RUSHER_BASES * ruler.base_yd
    return running_s >= LATEST_S or (running_s >= SOONEST_S and (route_run or rushed))


def receiver(
    eligible: Mapping[Spot, PlacedFigure], defenders: Sequence[PlacedFigure], now: Situation, ruler: Ruler
) -> Spot | None:
    """The first open target, and on a late down the first who would make the line to gain.

    With nobody open it is whoever has most room. Others get the ball only if no target may catch it.
    None means that the ball is thrown away.
    """
    in_order = sorted([spot for spot in eligible if spot.target] or eligible, key=lambda spot: spot.target)
    free = [spot for spot in in_order if _is_open(eligible[spot], defenders, ruler)]
    if now.down >= 3:
        free = [spot for spot in free if eligible[spot].front >= now.line_to_gain] or free
    return free[0] if free else max(in_order, key=lambda spot: _room(eligible[spot], defenders), default=None)


def _is_open(figure: PlacedFigure, defenders: Sequence[PlacedFigure], ruler: Ruler) -> bool:
    return _room(figure, defenders) >= OPEN_BASES * ruler.base_yd


def _room(figure: PlacedFigure, defenders: Sequence[PlacedFigure]) -> float:
    return min((figure.distance(defender) for defender in defenders if defender.upright), default=100.0)
