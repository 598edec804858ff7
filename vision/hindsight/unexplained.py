"""Where the frames near the carrier show something that the tracks do not account for, or show nothing."""

import math
from dataclasses import replace
from itertools import groupby

from vision.field import Field
from vision.hindsight.approaches import chance_of, opposed
from vision.hindsight.falls import LANDED_S, TOPPLE_MM
from vision.hindsight.recording import KeptFrame
from vision.scene import Jersey, Pose
from vision.sightings import Mystery
from vision.spotting import measure
from vision.spotting.spotter import MISSING, WATCHED_MM
from vision.tracking.finder import Found
from vision.tracking.recognition import LEANING, ON_ITS_SIDE

BLINK_S = 0.1
"""Blind for less than this, nothing is missed: a contact would still show."""
UNSEEN_EVENT = 0.3
"""The chance that something happened to the carrier where the camera could not follow."""
STRANGER_MM = 7.0
"""A figure with no track, seen this near in one frame, may have touched him in another."""
STRANGER_SURENESS = 0.55
PLAIN_SURENESS, BODY_MM = 0.85, 28.0
"""Seen at a slant, a standing figure's body can half pass for a fallen figure this far from his base."""
CLAIMED_MM = 4.0
"""A sighting this near a pose is that figure, though the pose may be poor."""


def mysteries(
    frames: list[KeptFrame],
    poses: list[dict[int, Pose]],
    strays: dict[int, list[Found]],
    fell: dict[int, float],
    field: Field,
) -> list[Mystery]:
    found = []
    whys = [_blind(frame, then, fell, field) for frame, then in zip(frames, poses, strict=True)]
    for why, run in groupby(range(len(frames)), whys.__getitem__):
        numbers = list(run)
        since_s = frames[max(numbers[0] - 1, 0)].time_s
        if why and frames[numbers[-1]].time_s - since_s > BLINK_S:
            found.append(Mystery(since_s, why, UNSEEN_EVENT))
    for k, seen in sorted(strays.items()):
        chance = max((_threat(one, frames[k], poses[k], fell, field) for one in seen), default=0.0)
        if chance and frames[k].seen.running:
            why = "a figure beside the carrier could not be measured"
            found.append(Mystery(max(frames[k].time_s - BLINK_S, frames[0].time_s), why, chance))
    return found


def _blind(frame: KeptFrame, poses: dict[int, Pose], fell: dict[int, float], field: Field) -> str | None:
    mine = poses.get(frame.carrier)
    if frame.seen.blind and frame.seen.blind.startswith(MISSING) and frame.seen.running:
        return frame.seen.blind
    if not frame.seen.running or frame.time_s > fell.get(frame.carrier, math.inf):
        return None
    if mine is None or not mine.seen:
        return "the camera lost the field" if frame.scene.trouble else "the carrier was hidden"
    if not mine.upright:
        return "the carrier is down, but was not seen to fall"
    for other in measure.neighbours(mine, poses.values(), field.base, WATCHED_MM):
        hidden = (
            not other.seen and opposed(mine, other) > 0.02 and frame.time_s < fell.get(other.player, math.inf)
        )
        if hidden and measure.between(mine, other, field.base).gap.mm < WATCHED_MM:
            return "a defender beside the carrier was hidden"
    return None


def _threat(
    one: Found, frame: KeptFrame, poses: dict[int, Pose], fell: dict[int, float], field: Field
) -> float:
    """The chance that something which the finder saw is an untracked defender who reached the carrier."""
    mine = poses.get(frame.carrier)
    if mine is None or one.sureness < STRANGER_SURENESS or frame.time_s > fell.get(frame.carrier, math.inf):
        return 0.0
    for pose in poses.values():
        falling = frame.time_s > fell.get(pose.player, math.inf) - LANDED_S
        sound = pose.steady and pose.upright and pose.seen and not falling
        if sound and one.lean > LEANING:
            reach_mm = CLAIMED_MM if one.sureness > PLAIN_SURENESS else BODY_MM
        elif sound:
            reach_mm = field.base.width_mm / 2
        else:
            # A fall is weighed as a fall, and its base may land well away from its track.
            tumbling = one.lean > LEANING or falling
            reach_mm = TOPPLE_MM if tumbling else CLAIMED_MM
        if math.hypot(pose.x_mm - one.x, pose.y_mm - one.y) < reach_mm:
            return 0.0
    jersey = Jersey.WHITE if one.white > 0 else Jersey.DARK
    him = replace(
        mine, x_mm=one.x, y_mm=one.y, heading_deg=math.degrees(one.heading), upright=one.lean < ON_ITS_SIDE
    )
    if measure.between(mine, him, field.base).gap.mm > STRANGER_MM:
        return 0.0
    rival = 1.0 if jersey is not mine.jersey else chance_of(-abs(one.white) / 2)
    return UNSEEN_EVENT * one.sureness * rival
