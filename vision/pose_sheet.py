"""Every base's place in every frame, as CSV."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from common.files import replacing
from vision.field import Field
from vision.frames import Frame
from vision.scene import Pose
from vision.tracking import Tracker

JITTER_MM = 1.5
"""Further than this from midway between the frames round it, a base was knocked or moved by hand."""


def every_pose(
    field: Field, frames: Iterable[Frame], true_s: Callable[[float], float]
) -> Iterator[Sequence[Pose]]:
    """A pass of its own, since the one that makes the call passes over most frames and rims."""
    tracker = Tracker(field)
    for frame in frames:
        scene = tracker.see(Frame(true_s(frame.time_s), frame.image))
        yield () if scene.trouble else scene.poses


def write_pose_sheet(path: Path, frames: Iterable[Iterable[Pose]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="") as sheet:
        sheet.write("frame,player,x_mm,y_mm,heading_deg,upright\n")
        sheet.writelines(
            f"{frame},{pose.player},{pose.x_mm:.2f},{pose.y_mm:.2f},{pose.heading_deg:.1f},{pose.upright:d}\n"
            for frame, poses in enumerate(steadied(frames))
            for pose in poses
        )


def steadied(frames: Iterable[Iterable[Pose]]) -> Iterator[list[Pose]]:
    """With hindsight, the frames before and after take out much of each one's noise."""
    before: dict[int, Pose] = {}
    now: dict[int, Pose] | None = None
    for poses in chain(frames, [()]):
        after = {pose.player: pose for pose in poses}
        if now is not None:
            yield [_between(before.get(player), pose, after.get(player)) for player, pose in now.items()]
        before, now = now or {}, after


def _between(before: Pose | None, now: Pose, after: Pose | None) -> Pose:
    if before is None or after is None:
        return now
    dx, dy = (before.x_mm + after.x_mm) / 2 - now.x_mm, (before.y_mm + after.y_mm) / 2 - now.y_mm
    if max(abs(dx), abs(dy)) > JITTER_MM:
        return now
    return replace(now, x_mm=now.x_mm + dx / 2, y_mm=now.y_mm + dy / 2)
