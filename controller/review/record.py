"""Every frame's poses and outlines, as a reel keeps them."""

import pickle
from array import array
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from controller.pipeline import Pipeline
from controller.review.measures import pack_measures, unpack_measures
from vision.field import Field
from vision.lens import Floats
from vision.reel import MEASURES, PICTURE, Reel, ReelWriter, new_reel
from vision.scene import Pose

MOST_PASSED_OVER = 12
"""Frames in a row. That is a fifth of a second, at 60 frames a second."""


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
    measured: bool = True
    """False for a frame that the tracker passed over. Its figures are placed by the frames on each side."""


def moment_of(reel: Reel, index: int) -> Moment:
    """A frame that is far from any tracked one has no poses."""
    if moment := _tracked(reel, [index]):
        return moment
    time_s = reel.times_s[index]
    before = _tracked(reel, range(index - 1, max(index - MOST_PASSED_OVER - 1, -1), -1))
    after = _tracked(reel, range(index + 1, min(index + MOST_PASSED_OVER + 1, len(reel))))
    return _between(before, after, time_s) if before and after else Moment(time_s, {}, {}, {})


def _tracked(reel: Reel, indices: Iterable[int]) -> Moment | None:
    """The first of these frames that was."""
    with suppress(EOFError, pickle.PickleError, AttributeError, TypeError, ValueError, ImportError):
        for index in indices:
            if measures := reel.measures(index):
                return Moment(reel.times_s[index], *unpack_measures(measures))
    return None


def _between(before: Moment, after: Moment, time_s: float) -> Moment:
    share = (time_s - before.time_s) / (after.time_s - before.time_s)
    poses, outlines_px = {}, {}
    for player in [player for player in before.poses if player in after.poses]:
        was, will = before.poses[player], after.poses[player]
        turn_deg = (will.heading_deg - was.heading_deg + 90) % 180 - 90
        poses[player] = replace(
            was,
            x_mm=was.x_mm + share * (will.x_mm - was.x_mm),
            y_mm=was.y_mm + share * (will.y_mm - was.y_mm),
            heading_deg=(was.heading_deg + share * turn_deg) % 360,
        )
        outline_px = before.outlines_px[player]
        outlines_px[player] = outline_px + share * (after.outlines_px[player] - outline_px).mean(0)
    return Moment(time_s, poses, outlines_px, {player: before.drops_px[player] for player in poses}, False)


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

    def index_at(self, time_s: float) -> int:
        return min(self.reel.index_at(time_s), len(self) - 1)

    def around(self, index: int, before_s: float, after_s: float) -> range:
        time_s = self.times_s[index]
        return range(self.index_at(time_s - before_s), self.index_at(time_s + after_s) + 1)
