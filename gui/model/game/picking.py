"""From a figure, or a tap on the field, to a spot."""

from typing import Any

from game.action import Action, Do
from game.advice.lineup import Ruler
from game.row import KICKED, PlayResult, PlayType
from game.situation import Situation
from game.state import GameState
from game.teams import Team
from vision.field import Field
from vision.scene import Pose


def measured_by(state: GameState, action: Action) -> tuple[Situation, Team]:
    """Whose goal line an action's spot is counted from, and the situation that says where that line is."""
    if action.do is Do.OVERRULE and action.row and state.ruling:
        row, now = action.row, state.ruling.situation
        if row.play is PlayType.ONSIDE and row.result in list(Team):
            return now, Team(row.result)
        defense = row.play in KICKED or row.result == PlayResult.INTERCEPTION
        return now, now.possession.other if defense else now.possession
    team = state.live.team if state.live else state.situation.possession
    if action.do is Do.TOUCH_KICK and action.team:
        team = action.team
    return state.situation, team.other if action.do is Do.INTERCEPT else team


def spot_of(pose: Pose, field: Field, state: GameState, action: Action) -> dict[str, Any]:
    """The most forward point of a base, for `Offer.filled`."""
    front = Ruler(field.size, field.base).figure(pose, *measured_by(state, action)).front
    return {"spot": round(front, 2), "across": _share(pose.y_mm / field.size.width_mm)}


def spot_at(from_left_yd: float, across: float, state: GameState, action: Action) -> dict[str, Any]:
    now, team = measured_by(state, action)
    return {
        "spot": round(now.from_left(team, min(max(from_left_yd, -10), 110)) * 2) / 2,
        "across": _share(across),
    }


def _share(across: float) -> float:
    return round(min(max(float(across), 0.0), 1.0), 2)
