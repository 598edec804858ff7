"""What a replay keeps of a tracked frame."""

from typing import TYPE_CHECKING

from vision.lens import Floats
from vision.scene import Pose

if TYPE_CHECKING:
    from controller.pipeline import Pipeline

Measures = tuple[dict[int, Pose], dict[int, Floats], dict[int, Floats]]
"""The fields of a `Moment`, less its time."""


def measures(pipeline: "Pipeline", outlines: dict[int, Floats] | None = None) -> Measures:
    outlines = pipeline.outlines_px() if outlines is None else outlines
    poses = {pose.player: pose for pose in pipeline.scene.poses if pose.seen and pose.player in outlines}
    drops = pipeline.drops_px()
    return poses, {player: outlines[player] for player in poses}, {player: drops[player] for player in poses}
