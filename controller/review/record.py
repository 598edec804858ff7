"""Every frame's poses and outlines, as a reel keeps them."""

import pickle
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from controller.pipeline import Pipeline
from controller.review.measures import every_pose, pack_measures, unpack_measures
from vision.field import Field
from vision.lens import Floats
from vision.reel import MEASURES, PICTURE, Reel, ReelWriter, new_reel
from vision.scene import Pose


@dataclass(frozen=True, slots=True)
class Moment:
    """What was measured in one frame."""

    time_s: float
    poses: dict[int, Pose]
    """Only those who were really seen."""
    outlines_px: dict[int, Floats]
    """The top of each base."""
    drops_px: dict[int, Floats]
    """From there to where the base meets the board, which is what a painted line is judged by."""


def moment_of(reel: Reel, index: int) -> Moment:
    """A frame that was not tracked has no poses."""
    with suppress(EOFError, pickle.PickleError, AttributeError, TypeError, ValueError, ImportError):
        return Moment(reel.times_s[index], *unpack_measures(reel.measures(index)))
    return Moment(reel.times_s[index], {}, {}, {})


class ClipReel:
    """A scratch reel of what was measured in a clip. The pictures stay in the clip."""

    def __init__(self, folder: Path) -> None:
        self._writer = ReelWriter(new_reel(folder))

    def add_frame(self, time_s: float) -> None:
        self._writer.add(PICTURE, time_s, b"")

    def keep(self, pipeline: Pipeline, time_s: float, to_frame: Floats | None = None) -> None:
        """What the pipeline has just seen. `to_frame` leads from its pixels to the clip's."""
        self._writer.add(MEASURES, time_s, pack_measures(pipeline, to_frame))

    def record(self, field: Field) -> "ReplayRecord":
        return ReplayRecord(Reel(self._writer.path).refresh(), field)

    def close(self) -> None:
        self._writer.close()


class ReplayRecord:
    """The measured side of a reel, as far as that was written when this was made."""

    def __init__(self, reel: Reel, field: Field) -> None:
        self.field, self.times_s, self.reel = field, array("d", reel.times_s), reel

    def __len__(self) -> int:
        return len(self.times_s)

    def __getitem__(self, index: int) -> Moment:
        return moment_of(self.reel, index)

    def poses(self) -> Iterator[tuple[Pose, ...]]:
        """Everyone in each frame, seen or not. A frame that was passed over repeats the one before."""
        poses: tuple[Pose, ...] = ()
        for index in range(len(self)):
            poses = every_pose(measures) if (measures := self.reel.measures(index)) else poses
            yield poses

    def index_at(self, time_s: float) -> int:
        return min(self.reel.index_at(time_s), len(self) - 1)

    def around(self, index: int, before_s: float, after_s: float) -> range:
        time_s = self.times_s[index]
        return range(self.index_at(time_s - before_s), self.index_at(time_s + after_s) + 1)
