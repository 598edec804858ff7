"""Who may catch a pass, from how the figures stood when the board stopped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from controller.calls.doubts import TOO_CLOSE
from controller.calls.play import Toward
from game.action import Evidence, Seen
from game.advice.formation import TackleBox
from game.advice.lineup import Ruler
from game.from_calls import jersey
from game.rules import Rules
from game.state import GameState
from vision.scene import Pose
from vision.sightings import Answer, Standing

DEEP_YD = 15.0
"""Beyond the line of scrimmage, a receiver is called deep."""
COVERED = "he is covered"


@dataclass(frozen=True, slots=True)
class StoppedPlay:
    """What was noted before the pass."""

    ruler: Ruler
    box: TackleBox | None
    """From the snap, if the camera saw a line."""
    standings: Mapping[int, Standing]
    """As the board stopped."""


class Eligibility(NamedTuple):
    """Whether one of the offense is barred from catching."""

    barred: Answer
    why: str
    """Such as 'he is covered'."""


def passer_of(state: GameState) -> int | None:
    """His figure, while the pass is still to be made or caught."""
    live = state.live
    if live is None:
        return None
    return live.stick.passer if live.stick else live.figure


def may_be_of_the_offense(pose: Pose, state: GameState, rules: Rules) -> bool:
    return not pose.jersey_sure or pose.jersey is jersey(state.situation, state.situation.possession, rules)


def eligibility(
    pose: Pose, passer: Pose | None, state: GameState, rules: Rules, stopped: StoppedPlay
) -> Eligibility:
    """Where the camera saw no line at the snap, nobody is taken for a lineman."""
    stood, now = stopped.standings.get(pose.player), state.situation
    reasons = [
        Eligibility(Answer.of(bool(stopped.box and pose.player in stopped.box.linemen)), "he is a lineman"),
        Eligibility(
            ~stood.in_bounds if stood else Answer.UNSURE, "he was out of bounds when the board stopped"
        ),
    ]
    if rules.covered_receivers:
        reasons.append(Eligibility(stood.engaged if stood else Answer.UNSURE, COVERED))
    if rules.behind_passer_yards and passer:
        his, passers = (stopped.ruler.figure(one, now, now.possession) for one in (pose, passer))
        too_far_yd = passers.back - his.front - rules.behind_passer_yards
        barred = Answer.of(too_far_yd > 0, abs(too_far_yd) > his.doubt + passers.doubt)
        reasons.append(
            Eligibility(barred, f"he is over {rules.behind_passer_yards:g} yards behind the passer")
        )
    return max(reasons, key=lambda reason: reason.barred.value)


def receivers(
    state: GameState, rules: Rules, poses: Sequence[Pose], stopped: StoppedPlay
) -> dict[int, Eligibility]:
    """Everyone who is or may be of the offense, but for the passer and the linemen."""
    passer = next((pose for pose in poses if pose.player == passer_of(state)), None)
    found = {}
    for pose in poses:
        lineman = stopped.box is not None and pose.player in stopped.box.linemen
        if pose is passer or lineman or not may_be_of_the_offense(pose, state, rules):
            continue
        found[pose.player] = eligibility(pose, passer, state, rules, stopped)
        if found[pose.player].barred is Answer.NO and not pose.jersey_sure:
            found[pose.player] = Eligibility(Answer.UNSURE, "he is a defender")
    return found


def coverage_sack(
    state: GameState, rules: Rules, poses: Sequence[Pose], stopped: StoppedPlay
) -> Evidence | None:
    """None while anyone is plainly open. It is certain only if the whole offense is in sight."""
    now, found = state.situation, receivers(state, rules, poses, stopped)
    barred = [one.barred for one in found.values()]
    if not rules.covered_receivers or not found or Answer.NO in barred:
        return None
    worn = jersey(now, now.possession, rules)
    doubt = ""
    if Answer.UNSURE in barred:
        doubt = f" {TOO_CLOSE}a receiver may be open."
    elif sum(pose.seen and pose.jersey is worn for pose in poses) < rules.players:
        doubt = f" {TOO_CLOSE}the camera does not see all of the offense."
    reason = ("No receiver is plainly open." if doubt else "No receiver is open.") + doubt
    passer = next((pose for pose in poses if pose.player == passer_of(state)), None)
    if passer is None:
        return Evidence(Seen.COVERAGE_SACK, not doubt, reason, key="coverage")
    his = stopped.ruler.figure(passer, now, now.possession)
    spot, across = round(min(his.front, now.ball_on), 2), round(his.across / stopped.ruler.width_yd, 2)
    return Evidence(
        Seen.COVERAGE_SACK, not doubt, reason, spot, across, key="coverage", carrier=passer.player
    )


def place_of(pose: Pose, state: GameState, ruler: Ruler) -> str:
    """'Deep left', as the offense sees it. The camera cannot read a figure's number."""
    now = state.situation
    his = ruler.figure(pose, now, now.possession)
    across = his.across / ruler.width_yd
    from_left = across if now.toward(now.possession) is Toward.RIGHT else 1 - across
    side = "left" if from_left < 1 / 3 else "right" if from_left > 2 / 3 else "middle"
    gain_yd = his.front - now.ball_on
    return f"{'deep' if gain_yd >= DEEP_YD else 'short' if gain_yd > 0 else 'backfield'} {side}"
