"""What the rules make of a thrown ball's first touch (BAEFL, on complete and intercepted passes)."""

import math
from dataclasses import replace

from controller.calls.doubts import TOO_CLOSE
from controller.calls.passes import PassEnd, call_pass
from game.action import Evidence, Seen
from game.advice.lineup import PlacedFigure
from game.from_calls import jersey
from game.receivers import StoppedPlay, eligibility
from game.rules import Rules
from game.state import GameState
from vision.scene import Jersey, Pose
from vision.sightings import Answer, Flight

FROM_THE_PASSER_MM = 120.0
"""A flight that is first seen further from him is somebody moving the ball about."""
BOX_DEPTH_YD = 10.0
"""To each side of the line of scrimmage. The rulebook gives the tackle box no depth."""


def evidence_of(flight: Flight, state: GameState, rules: Rules, stopped: StoppedPlay) -> Evidence | None:
    """None if this was not the passer's throw."""
    now, live, first = state.situation, state.live, flight.streaks[0]
    poses = {pose.player: pose for pose in flight.poses}
    passer = poses.get(live.figure) if live and live.figure is not None else None
    if live is None or (
        passer and math.hypot(passer.x_mm - first.x_mm, passer.y_mm - first.y_mm) > FROM_THE_PASSER_MM
    ):
        return None
    call = call_pass(flight, jersey(now, live.team, rules) or Jersey.DARK, None)
    time_s = call.touch.time_s if call.touch else flight.release_s
    evidence = Evidence(Seen(call.end), call.certain, call.reason, time_s=round(time_s, 4), key="throw")
    if call.end is PassEnd.INCOMPLETE or call.touch is None or call.touch.player is None:
        return evidence
    pose, caught = poses[call.touch.player], call.end is PassEnd.COMPLETE
    ours = stopped.ruler.figure(pose, now, live.team)
    barred, why = (
        _no_catch(pose, passer, state, rules, stopped) if caught else _batted_down(ours, now.ball_on, stopped)
    )
    if barred is Answer.YES:
        return replace(evidence, seen=Seen.INCOMPLETE, reason=f"{call.reason} It is incomplete: {why}.")
    if barred is Answer.UNSURE and call.certain:
        evidence = replace(
            evidence, certain=False, reason=f"{call.reason} {TOO_CLOSE}it is incomplete if {why}."
        )
    his = stopped.ruler.figure(pose, now, live.team if caught else live.team.other)
    across = min(max(his.across / stopped.ruler.width_yd, 0), 1)
    return replace(evidence, spot=round(his.front, 2), across=round(across, 2), carrier=pose.player)


def _no_catch(
    pose: Pose, passer: Pose | None, state: GameState, rules: Rules, stopped: StoppedPlay
) -> tuple[Answer, str]:
    """The ball may have struck anybody, so with no line seen at the snap he may be a lineman."""
    found = eligibility(pose, passer, state, rules, stopped)
    if stopped.box is None and found.barred is not Answer.YES:
        return Answer.UNSURE, "he is a lineman"
    return found


def _batted_down(figure: PlacedFigure, line_yd: float, stopped: StoppedPlay) -> tuple[Answer, str]:
    stood, box = stopped.standings.get(figure.player), stopped.box
    inside = Answer.UNSURE
    if box:
        room_yd = min(
            figure.across - box.low, box.high - figure.across, BOX_DEPTH_YD - abs(figure.along - line_yd)
        )
        inside = Answer.of(room_yd > 0, abs(room_yd) > figure.half_across)
    return inside & (stood.engaged if stood else Answer.UNSURE), "he is engaged inside the tackle box"
