"""What a replay keeps of a tracked frame."""

import pickle
from typing import TYPE_CHECKING

from common.pickling import pickle_by_values
from vision.lens import Floats
from vision.scene import Pose

if TYPE_CHECKING:
    from controller.pipeline import Pipeline

Measures = tuple[dict[int, Pose], dict[int, Floats], dict[int, Floats]]
"""The fields of a `Moment`, less its time."""

pickle_by_values(Pose)


def pack_measures(pipeline: "Pipeline", to_frame: Floats | None = None) -> bytes:
    """Of the frame that the pipeline has just seen. `to_frame` leads from its pixels to the replay's."""
    scene, outlines = pipeline.scene, pipeline.outlines()
    outlines = outlines if to_frame is None else outlines.moved(to_frame)
    return pickle.dumps((() if scene.trouble else scene.poses, outlines), pickle.HIGHEST_PROTOCOL)


def unpack_measures(data: bytes) -> Measures:
    everyone, outlines = pickle.loads(data)
    tops, drops = outlines.tops(), outlines.drops()
    poses = {pose.player: pose for pose in everyone if pose.seen and pose.player in tops}
    return poses, {player: tops[player] for player in poses}, {player: drops[player] for player in poses}
