"""What a thrown ball touched first, as a call. What that comes to in a game is for its rules."""

import math
from dataclasses import dataclass
from enum import StrEnum

from controller.calls.confidence import CERTAIN
from controller.calls.doubts import TOO_CLOSE
from vision.scene import Jersey, Pose
from vision.sightings import Flight, Touch

LEAST_POINTS = 3
"""Of the passer and the streaks before a figure is touched. Any two lie on a line, and so prove nothing."""
EXPOSED_S = 0.005
"""A streak begins about this long before its own time."""
UNPROVEN = 0.85
FAST_S = 1 / 100
"""Between the frames of a camera that no faster one would much improve on."""


class PassEnd(StrEnum):
    """How a throw ends."""

    COMPLETE = "complete"
    INTERCEPTION = "interception"
    INCOMPLETE = "incomplete"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class PassCall:
    """The end of a throw, and the figure that it turns on, if any."""

    end: PassEnd
    confidence: float
    reason: str
    touch: Touch | None = None
    flight: Flight | None = None

    @property
    def certain(self) -> bool:
        return self.confidence >= CERTAIN


NO_THROW = PassCall(
    PassEnd.NONE, 0.5, f"{TOO_CLOSE}no throw was seen. A ball can be missed in poor light, or over a hand."
)


def call_pass(flight: Flight, offense: Jersey, receiver: int | None) -> PassCall:
    """With no `receiver` named, a touch on any of the offense is complete."""
    poses = {pose.player: pose for pose in flight.poses}
    shares = [
        (end, share * touch.chance, touch)
        for touch in flight.touches
        for end, share in _ends(None if touch.player is None else poses[touch.player], offense, receiver)
    ]
    if not shares:
        reason = f"{TOO_CLOSE}the ball turned where no figure was seen."
        return PassCall(PassEnd.INCOMPLETE, 0.3, reason, None, flight)
    end, _, touch = max(shares, key=lambda one: one[1])
    # Any way of falling incomplete is the same call, but another catcher is not.
    agreeing = [one for one in shares if one[0] is end and (end is PassEnd.INCOMPLETE or one[2] is touch)]
    confidence = min(sum(chance for _, chance, _ in agreeing), 0.999)
    rival = max((one for one in shares if one not in agreeing), key=lambda one: one[1], default=None)
    reason = f"The ball first touched {_named(end, touch)}."
    why = "the ball may have touched a figure that was not seen"
    if rival and rival[1] > (1 - confidence) / 3:
        why = "the jerseys cannot be told apart"
        if rival[2] is not touch:
            why = f"it may first have touched {_named(rival[0], rival[2], end)}"
    if unproven := _unproven(flight, touch, offense):
        confidence, why = min(confidence, UNPROVEN), unproven
    if confidence < CERTAIN:
        reason += f" {TOO_CLOSE}{why}."
        if flight.frame_s > FAST_S and "jersey" not in why:
            reason += " A faster camera would have shown more."
    return PassCall(end, confidence, reason, touch, flight)


def _unproven(flight: Flight, touch: Touch, offense: Jersey) -> str | None:
    """Why the first line that was seen may not be the one on which the ball was thrown."""
    passer = next((pose for pose in flight.poses if pose.player == flight.passer), None)
    if passer and passer.jersey is not offense:
        return "its line leads back to a defender, so it may have turned before it was seen"
    points = sum(one.time_s - EXPOSED_S < touch.time_s for one in flight.streaks) + (passer is not None)
    if touch.player is not None and points < LEAST_POINTS:
        return "too few frames show the ball before that"
    return None


def _ends(pose: Pose | None, offense: Jersey, receiver: int | None) -> list[tuple[PassEnd, float]]:
    if pose is None or pose.player == receiver:
        return [(PassEnd.COMPLETE if pose else PassEnd.INCOMPLETE, 1.0)]
    as_seen = 1 / (1 + math.exp(-pose.jersey_odds))
    ours = as_seen if pose.jersey is offense else 1 - as_seen
    by_team_mate = PassEnd.COMPLETE if receiver is None else PassEnd.INCOMPLETE
    return [(by_team_mate, ours), (PassEnd.INTERCEPTION, 1 - ours)]


def _named(end: PassEnd, touch: Touch, beside: PassEnd | None = None) -> str:
    if touch.player is None:
        return "the field"
    if end is PassEnd.INTERCEPTION:
        return "another defender" if beside is end else "a defender"
    return "the receiver" if end is PassEnd.COMPLETE and beside is not end else "a team-mate of the receiver"
