"""Each play's clip, saved on a thread of its own."""

import hashlib
import io
import shutil
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import dropwhile
from math import inf
from pathlib import Path

from msgspec.structs import replace

from common.errors import BadInput
from common.files import replacing
from gui.model.broadcast.track import Track, track_path
from gui.model.broadcast.turf import Turf
from gui.model.replay.clip_room import CHALLENGED as CHALLENGED
from gui.model.replay.clip_room import ClipRoom
from gui.model.replay.first_frame import FirstFrame
from gui.model.replay.thinning import thinned
from vision.field import Field
from vision.reel import SPARE_BYTES, Reel
from vision.replay import save_clip
from vision.video_only import copy_video

CLIP_BYTES = 45_000_000
"""For a play that nobody challenged, so that a game writes well under 5 GB."""


def clip_name(game: Path, entry: int) -> str:
    """Within the store, by the entry of the game's log at which the play began."""
    return f"{game.stem}/play {entry:04}"


class ClipStore:
    """Owns the folder of clips."""

    def __init__(self, folder: Path, budget_bytes: float) -> None:
        self.folder, self.room = folder, ClipRoom(folder, budget_bytes)
        self.field: Field | None = None
        """That of the camera which films now. With it, a clip is saved with its track."""
        self._saver = ThreadPoolExecutor(1, "clips")
        self._saving: list[Future[None]] = []

    @property
    def budget_bytes(self) -> float:
        return self.room.budget_bytes

    @budget_bytes.setter
    def budget_bytes(self, budget_bytes: float) -> None:
        self.room.budget_bytes = budget_bytes

    def save(
        self,
        reel: Reel,
        name: str,
        until_s: float = inf,
        first: FirstFrame | None = None,
        moments_s: Sequence[float] = (),
    ) -> None:
        """`name` is a path within the store, with no suffix. Frames round the moments are dropped last."""
        self._saving.append(self._saver.submit(self._save, reel, name, until_s, first, moments_s, self.field))

    def take_in(self, video: Path, name: str) -> Path:
        """Slow. Somebody's video, less its sound and location, is kept beside the play's other clips."""
        name = name.removesuffix(CHALLENGED)
        path, number = self.folder / f"{name}{CHALLENGED}.mov", 1
        while path.exists() or (number == 1 and self.clip(name)):
            number += 1
            path = self.folder / f"{name}{CHALLENGED} ({number}).mov"
        with suppress(OSError):  # Copying names the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as copy:
            copy_video(video, copy)
        return path

    def clips_of(self, name: str) -> list[Path]:
        """All that are kept of a play, in the order in which they came."""
        name = name.removesuffix(CHALLENGED)
        game, _, play = name.rpartition("/")
        later = (self.folder / game).glob(f"{play}{CHALLENGED} (*).mov")
        return [*filter(None, [self.clip(name)]), *sorted(later, key=lambda path: (len(path.name), path))]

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
        self.room.close()

    def _save(
        self,
        reel: Reel,
        name: str,
        until_s: float,
        first: FirstFrame | None,
        moments_s: Sequence[float],
        field: Field | None,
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
        # The clip's times count from its first whole frame, and so must the track's.
        frames = list(dropwhile(lambda index: not reel.packed(index).unpack(least_px=(1, 1)), frames))
        save_clip(map(reel.packed, frames), path)
        if field:
            Track.of(reel, frames, Turf.of(field)).write(track_path(path))
        if first:
            kept = _keep_field(field, path.parent) if field else ""
            first = replace(first, start_s=reel.times_s[frames[0]], field=kept)
        with suppress(OSError):
            if first:
                first.write(self.first_frame_path(name))
            if challenged:
                (self.folder / f"{name.removesuffix(CHALLENGED)}.mov").unlink(missing_ok=True)
            self.room.add(path)


def _keep_field(field: Field, folder: Path) -> str:
    """Once for each calibration that a game is played with, since the board's own may be made anew."""
    field.write(data := io.BytesIO())
    path = folder / f"{hashlib.sha256(data.getvalue()).hexdigest()[:12]}.field"
    if not path.exists():
        field.save(path)
    return path.name
