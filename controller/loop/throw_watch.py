"""Looks for the ball while the board is stopped for a throw or a kick. It rests while the board runs."""

import logging
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from functools import partial
from typing import TYPE_CHECKING

from controller.loop.recorder import Recorder
from vision.frames import Frame
from vision.replay import Packed
from vision.scene import Pose, Scene
from vision.sightings import Flight
from vision.throws.finder import ThrowFinder

if TYPE_CHECKING:
    from controller.pipeline import Pipeline

MOST_BEHIND_S = 3.0


class ThrowWatch:
    """Owns the search for one stop of the board, and the figures as they stood before the hands came."""

    def __init__(self, recorder: Recorder | None) -> None:
        self.worker: Executor | None = None
        """With one, it reads the recorder's frames, of which the loop may see only some."""
        self._recorder = recorder
        self._finder: ThrowFinder | None = None
        self._job: Future[list[Flight]] | None = None
        self._poses: dict[int, Pose] = {}
        self._until_s = 0.0

    def see(self, frame: Frame, pipeline: "Pipeline") -> list[Flight]:
        if self._finder is None:
            if (lens := pipeline.tracker.lens) is None:
                return []
            height, width = frame.image.shape[:2]
            self._finder, self._until_s = (
                ThrowFinder(lens, pipeline.field.size, (width, height)),
                frame.time_s,
            )
        self._note(pipeline.scene)
        poses = tuple(self._poses.values())
        if self.worker is None or self._recorder is None:
            flight = self._finder.see(frame.time_s, frame.image, poses)
            return [flight] if flight else []
        if self._job and not self._job.done():
            return []
        found = self._job.result() if self._job else []
        frames = self._recorder.frames(max(self._until_s, frame.time_s - MOST_BEHIND_S))
        self._until_s = frames[-1].time_s if frames else self._until_s
        self._job = self.worker.submit(partial(_search, self._finder, frames, poses))
        return found

    def finish(self) -> list[Flight]:
        """The clip has ended."""
        flight = self._finder.finish(tuple(self._poses.values())) if self._finder else None
        return [flight] if flight else []

    def rest(self) -> None:
        self._finder, self._job, self._poses = None, None, {}

    def _note(self, scene: Scene) -> None:
        """A figure whom the ball knocks over is judged where he stood."""
        if not scene.trouble:
            earlier = self._poses
            self._poses = {
                pose.player: pose if pose.steady and pose.seen else earlier.get(pose.player, pose)
                for pose in scene.poses
            }


def _search(finder: ThrowFinder, frames: Sequence[Packed], poses: Sequence[Pose]) -> list[Flight]:
    try:
        pictures = filter(None, (packed.unpack(finder.size_px) for packed in frames))
        return list(filter(None, (finder.see(frame.time_s, frame.image, poses) for frame in pictures)))
    except Exception:  # The game can go on without it.
        logging.getLogger(__name__).exception("The search for the ball failed.")
        return []
