"""Each play's clip, saved on a thread of its own and within a budget."""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from math import inf
from pathlib import Path

from common.errors import BadInput
from common.files import replacing
from gui.model.replay.first_frame import FirstFrame
from gui.model.replay.thinning import thinned
from vision.clip import Clip
from vision.reel import SPARE_BYTES, Reel
from vision.replay import save_clip

CHALLENGED = " challenged"
CLIP_BYTES = 45_000_000
"""For a play that nobody challenged, so that a game writes well under 5 GB."""


def clip_name(game: Path, entry: int) -> str:
    """Within the store, by the entry of the game's log at which the play began."""
    return f"{game.stem}/play {entry:04}"


class ClipStore:
    """Owns the folder of clips."""

    def __init__(self, folder: Path, budget_bytes: float) -> None:
        self.folder, self.budget_bytes = folder, budget_bytes
        self._saver = ThreadPoolExecutor(1, "clips")
        self._saving: list[Future[None]] = []

    def save(
        self,
        reel: Reel,
        name: str,
        until_s: float = inf,
        first: FirstFrame | None = None,
        moments_s: Sequence[float] = (),
    ) -> None:
        """`name` is a path within the store, with no suffix. Frames round the moments are dropped last."""
        self._saving.append(self._saver.submit(self._save, reel, name, until_s, first, moments_s))

    def take_in(self, video: Path, name: str) -> Path:
        """Slow. A copy of somebody's video becomes a play's clip."""
        Clip(video)
        path = self.folder / f"{name}.mov"
        with suppress(OSError):  # Copying names the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            shutil.copyfile(video, scratch)
        return path

    def clip(self, name: str) -> Path | None:
        paths = (self.folder / f"{name}{mark}.mov" for mark in (CHALLENGED, ""))
        return next((path for path in paths if path.exists()), None)

    def first_frame_path(self, name: str) -> Path:
        return self.folder / f"{name.removesuffix(CHALLENGED)}.json"

    def wait(self) -> None:
        """Until all that was asked for so far is saved."""
        self._saver.submit(lambda: None).result()

    def check(self) -> None:
        """Raises `BadInput`, once, for a clip that could not be saved."""
        while self._saving and self._saving[0].done():
            self._saving.pop(0).result()

    def close(self) -> None:
        self._saver.shutdown()

    def _save(
        self, reel: Reel, name: str, until_s: float, first: FirstFrame | None, moments_s: Sequence[float]
    ) -> None:
        frames = [index for index, at in enumerate(reel.refresh().times_s) if at <= until_s]
        path, challenged = self.folder / f"{name}.mov", name.endswith(CHALLENGED)
        if not frames or not (challenged or self.budget_bytes):
            return
        if not challenged and (size := sum(map(reel.picture_bytes, frames))) > CLIP_BYTES:
            times_s = [reel.times_s[index] for index in frames]
            frames = [frames[at] for at in thinned(times_s, moments_s, len(frames) * CLIP_BYTES // size)]
        with suppress(OSError):  # Saving names the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(path.parent).free < 3 * SPARE_BYTES and not challenged:
                raise BadInput("The disk is nearly full, so this play's clip is not saved. Free some space.")
        save_clip(map(reel.packed, frames), path)
        with suppress(OSError):
            if first:
                first.write(self.first_frame_path(name))
            if challenged:
                (self.folder / f"{name.removesuffix(CHALLENGED)}.mov").unlink(missing_ok=True)
            self._prune(path)

    def _prune(self, newest: Path) -> None:
        for half_written in self.folder.glob("*/.*-play *.mov"):  # By a console that was killed.
            half_written.unlink()
        clips = sorted((clip.stat().st_mtime_ns, clip) for clip in self.folder.glob("*/play *.mov"))
        if clips[-1][1] != newest:  # The wall clock has gone back.
            os.utime(newest, ns=(clips[-1][0] + 2 * 10**9,) * 2)
            clips.sort(key=lambda clip: clip[1] == newest)
        excess = sum(clip.stat().st_size for _, clip in clips) - self.budget_bytes
        for _, clip in clips:
            if excess > 0 and not clip.stem.endswith(CHALLENGED):
                excess -= clip.stat().st_size
                clip.unlink()
                clip.with_suffix(".json").unlink(missing_ok=True)
