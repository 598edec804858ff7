"""A phone's video of a heat, while it is being timed."""

import threading
from pathlib import Path

from controller.board.speed.runs import Runs
from controller.review.clip_review import Unanswerable
from controller.review.heat_review import review_heat
from vision.clip import Clip
from vision.registration.advice import Unmeasurable


class FilmedHeat:
    """Owns the file, and says how far the timing has got."""

    def __init__(self, path: Path) -> None:
        self._clip, self._closed = Clip(path), threading.Event()
        self.progress, self.done = "Getting ready", 0.0

    def time(self, slowed: float | None) -> Runs | Unanswerable | Unmeasurable:
        """Slow. Gives the reason where the video cannot be timed, which may be a `MaybeSlowed`."""
        try:
            return review_heat(self._clip, slowed, self._tell)
        except (Unanswerable, Unmeasurable) as reason:
            return reason

    def close(self) -> None:
        self._closed.set()

    def _tell(self, doing: str, done: float) -> None:
        if self._closed.is_set():
            raise Unanswerable("The video was closed.")
        self.progress, self.done = doing, done
