"""Which part of the field the play is in, for a display on which the whole would be too small to tap."""

from typing import NamedTuple

from game.row import KICKS, PlayType
from game.scoring import kicks
from game.situation import Next
from game.state import Stage
from gui.model.game.live_game import LiveGame

HALF_LENGTH_YD, HALF_WIDTH_YD = 28.0, 14.0
_ROOM_YD = 3.0


class Area(NamedTuple):
    """In yards from the left goal line and from the top sideline."""

    left: float
    top: float
    right: float
    bottom: float


def area(live_game: LiveGame) -> Area | None:
    """None where all of the field matters. It holds still wherever a tap is expected."""
    field, scene = live_game.link.field, live_game.link.state.scene
    state, rules = live_game.state, live_game.open_game.rules
    now, live, carrier = state.situation, state.live, live_game.carrier
    if field is None or scene is None or not scene.poses:
        return None
    size = field.size
    width_yd, end_zone_yd = size.width_mm / size.yard_mm, size.end_zone_mm / size.yard_mm
    if live and live.snapped and carrier and live.stage is Stage.RUNNING:
        x, y = carrier.x_mm / size.yard_mm, carrier.y_mm / size.yard_mm
    elif live and live.play in KICKS and live.play is not PlayType.ONSIDE:
        flight = kicks.flight(now, live.roll, rules)
        x, y = now.from_left(live.team, flight.caught_at if flight else 0), width_yd / 2
    elif not state.in_play and now.next in (Next.SCRIMMAGE, Next.TRY):
        x, y = now.from_left(now.possession, now.ball_on - 3), now.across * width_yd
    else:
        return None
    x = _within(x, HALF_LENGTH_YD - end_zone_yd - _ROOM_YD, 100 + end_zone_yd + _ROOM_YD - HALF_LENGTH_YD)
    y = _within(y, HALF_WIDTH_YD - _ROOM_YD, width_yd + _ROOM_YD - HALF_WIDTH_YD)
    return Area(x - HALF_LENGTH_YD, y - HALF_WIDTH_YD, x + HALF_LENGTH_YD, y + HALF_WIDTH_YD)


def _within(value: float, low: float, high: float) -> float:
    return float(min(max(value, low), high))
