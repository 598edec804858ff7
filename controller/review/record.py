"""Every frame's poses and outlines. They wait on disk, so that a long clip takes no more memory."""

import pickle
import tempfile
import threading
from array import array
from bisect import bisect_left
from dataclasses import dataclass
from typing import Self

from common.errors import BadInput
from controller.pipeline import Pipeline
from controller.review.measures import measures
from vision.field import Field
from vision.lens import Floats
from vision.scene import Pose


@dataclass(frozen=True, slots=True)
class Moment:
    time_s: float
    poses: dict[int, Pose]
    """Only those who were really seen."""
    outlines_px: dict[int, Floats]
    """The top of each base."""
    drops_px: dict[int, Floats]
    """From there to where the base meets the board, which is what a painted line is judged by."""


class ReplayRecord:
    """One thread may read it while another adds to it."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.times_s = array("d")
        self._starts = array("q")
        self._file = tempfile.SpooledTemporaryFile(8 * 2**20)  # noqa: SIM115
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def keep(self, pipeline: Pipeline) -> None:
        """Add the frame that the official has just seen."""
        moment = Moment(pipeline.scene.time_s, *measures(pipeline))
        with self._lock:
            try:
                start = self._file.seek(0, 2)
                pickle.dump(moment, self._file)
            except OSError as error:
                raise BadInput(
                    f"Cannot keep the evidence in '{tempfile.gettempdir()}': {error.strerror}. "
                    "Trim the clip to the play, or make room."
                ) from error
            self._starts.append(start)
            self.times_s.append(moment.time_s)

    def __len__(self) -> int:
        return len(self.times_s)

    def __getitem__(self, index: int) -> Moment:
        with self._lock:
            self._file.seek(self._starts[index])
            moment: Moment = pickle.load(self._file)
        return moment

    def index_at(self, time_s: float) -> int:
        """The first frame at or after a time; failing that, the last."""
        return min(bisect_left(self.times_s, time_s - 1e-6), len(self) - 1)

    def around(self, index: int, before_s: float, after_s: float) -> range:
        time_s = self.times_s[index]
        return range(self.index_at(time_s - before_s), self.index_at(time_s + after_s) + 1)
