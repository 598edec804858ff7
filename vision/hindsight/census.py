"""The finder's own count of who stands round the carrier, to hold against the tracks."""

import math
from collections.abc import Iterable

from vision.hindsight.recording import EVERY_S, Canvas, KeptFrame
from vision.hindsight.tracks import FLAT
from vision.scene import Pose
from vision.tracking.figure import Model
from vision.tracking.finder import Finder, Found

SIDE_PX = 104
MOST_LOOKS = 30
LEAST_SURENESS = 0.3
CLAIMED_MM = 5.0


def census(frames: list[KeptFrame], finder: Finder, base: Model, canvas: Canvas) -> dict[int, list[Found]]:
    """What it sees in some of the frames, by their places in the recording."""
    shown = [k for k, frame in enumerate(frames) if frame.patch]
    chosen: list[int] = []
    for k in reversed(shown):
        if not chosen or frames[chosen[-1]].time_s - frames[k].time_s > EVERY_S - 0.005:
            chosen.append(k)
    found = {}
    for k in chosen[:: math.ceil(len(chosen) / MOST_LOOKS) or 1]:
        frame = frames[k]
        mine = next(pose for pose in frame.scene.poses if pose.player == frame.carrier)
        assert frame.patch
        seen = finder.look(canvas.view_of(frame.patch), mine.x_mm, mine.y_mm, SIDE_PX, base.brighten)
        found[k] = [one for one in seen if one.sureness > LEAST_SURENESS]
    return found


def unclaimed(found: list[Found], poses: Iterable[Pose]) -> list[Found]:
    """Those whom no pose explains that the picture bears out."""
    sound = [(pose.x_mm, pose.y_mm) for pose in poses if pose.seen and pose.upright and pose.flat > FLAT]
    return [one for one in found if all(math.dist((one.x, one.y), place) > CLAIMED_MM for place in sound)]
