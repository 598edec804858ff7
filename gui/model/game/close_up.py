"""Which part of the field the play is in, for a display on which the whole would be too small to tap."""

from typing import NamedTuple

import numpy as np

from game import from_calls
from game.engine import kicking, snap
from game.row import KICKED, PlayType
from game.rules import Rules
from game.situation import Next
from game.state import LivePlay, Stage
from game.teams import Team
from gui.model.game.live_game import LiveGame
from vision.scene import Pose

HALF_LENGTH_YD, HALF_WIDTH_YD = 28.0, 14.0
_ROOM_YD, _NEAR_YD = 3.0, 10.0


class Area(NamedTuple):
    """In yards from the left goal line and from the top sideline."""

    left: float
    top: float
    right: float
    bottom: float


def area(live_game: LiveGame) -> Area | None:
    """None where all of the field matters."""
    field, scene = live_game.link.field, live_game.link.state.scene
    state, rules = live_game.state, live_game.open_game.rules
    now, live, carrier = state.situation, state.live, live_game.carrier
    if field is None or scene is None or not scene.poses:
        return None
    if kicking.landing_due(state, rules) or (live and live.snapped and _marks_a_pass(live, rules)):
        return None
    size = field.size
    width_yd, end_zone_yd = size.width_mm / size.yard_mm, size.end_zone_mm / size.yard_mm
    if live and live.snapped and carrier and live.stage is Stage.RUNNING:
        x, y = carrier.x_mm / size.yard_mm, carrier.y_mm / size.yard_mm
    elif live is None and (runner := _last_runner(live_game)):
        x, y = runner.x_mm / size.yard_mm, runner.y_mm / size.yard_mm
    elif live and live.play in KICKED and live.play is not PlayType.ONSIDE:
        if (landing := snap.landing(state, rules)) is None:  # It may come down anywhere.
            return None
        x, y = now.from_left(live.team, landing.caught_at), width_yd / 2
    elif not state.in_play and now.next in (Next.SCRIMMAGE, Next.TRY):
        x, y = now.from_left(now.possession, now.ball_on - 3), now.across * width_yd
    elif live and live.snapped and not state.board_on:
        return _team(live_game, live.team)
    else:
        return None
    x = _within(x, HALF_LENGTH_YD - end_zone_yd - _ROOM_YD, 100 + end_zone_yd + _ROOM_YD - HALF_LENGTH_YD)
    y = _within(y, HALF_WIDTH_YD - _ROOM_YD, width_yd + _ROOM_YD - HALF_WIDTH_YD)
    return Area(x - HALF_LENGTH_YD, y - HALF_WIDTH_YD, x + HALF_LENGTH_YD, y + HALF_WIDTH_YD)


def _marks_a_pass(live: LivePlay, rules: Rules) -> bool:
    """Every receiver, and then the whole of a stick's ring, must show."""
    marked = rules.passing != "thrown" or rules.covered_receivers
    return marked and live.stage in (Stage.PASSING, Stage.STICK)


def _last_runner(live_game: LiveGame) -> Pose | None:
    """While he stands near where the last play ended."""
    ruling, field = live_game.state.ruling, live_game.link.field
    if not (field and ruling and ruling.live and ruling.evidence and live_game.knows(ruling.live.figure)):
        return None
    pose, spot = live_game.pose(ruling.live.figure), ruling.evidence.spot
    if pose is None or spot is None:
        return None
    away_yd = abs(pose.x_mm / field.size.yard_mm - ruling.situation.from_left(ruling.live.team, spot))
    return pose if away_yd < _NEAR_YD else None


def _team(live_game: LiveGame, team: Team) -> Area | None:
    """Any of its figures may be the one to tap."""
    field, scene = live_game.link.field, live_game.link.state.scene
    assert field and scene
    jersey = from_calls.jersey(live_game.state.situation, team, live_game.open_game.rules)
    places = [(pose.x_mm, pose.y_mm) for pose in scene.poses if jersey in (None, pose.jersey)]
    if not places:
        return None
    yards = np.array(places) / field.size.yard_mm
    middle = (yards.min(0) + yards.max(0)) / 2
    reach = np.maximum(np.ptp(yards, axis=0) / 2 + _ROOM_YD, (HALF_LENGTH_YD, HALF_WIDTH_YD))
    return Area(*(middle - reach).tolist(), *(middle + reach).tolist())


def _within(value: float, low: float, high: float) -> float:
    return float(min(max(value, low), high))
