"""Keeping the saved clips within the room chosen for them: by shrinking first, and by deleting last."""

import logging
import multiprocessing
import os
import shutil
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from common.files import clear_dead_parts
from gui.model.background import in_background
from gui.model.broadcast.track import track_path
from vision.shrinking import can_shrink, shrink

CHALLENGED = " challenged"
"""In the name of a clip that is never deleted."""
GAME_BYTES = 4 * 10**9
"""About what a game's clips take before they are shrunk. That much is made ready for the next game."""
_LOW_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 15)  # Windows has classes, and the others numbers.
_log = logging.getLogger(__name__)


@dataclass(frozen=True, order=True, slots=True)
class _Saved:
    modified_ns: int
    path: Path
    size: int

    @property
    def challenged(self) -> bool:
        return CHALLENGED in self.path.stem


class ClipRoom:
    """Owns the work of making room, which is done between plays. The open game's clips are left alone."""

    def __init__(
        self, folder: Path, budget_bytes: float, shrink_clip: Callable[[Path], object] | None = None
    ) -> None:
        """A budget of 0 means that no new clips are kept, and leaves the old ones be."""
        self.folder, self.budget_bytes = folder, budget_bytes
        self.open_game = ""
        """The name of its folder."""
        self._shrink = shrink_clip or self._shrink_apart
        self._idle = self._closed = self._has_new_clip = False
        self._due = True
        self._job: Future[list[str]] | None = None
        self._starting, self._process = threading.Lock(), multiprocessing.get_context("spawn").Process()
        self._tried: set[_Saved] = set()
        self._told_of: set[str] = set()

    def add(self, clip: Path) -> None:
        """From any thread, once it is saved. Only a new clip can cost an old one its place."""
        newest = max(self._saved())
        if newest.path != clip:  # The wall clock has gone back.
            os.utime(clip, ns=(newest.modified_ns + 2 * 10**9,) * 2)
        self._has_new_clip = self._due = True

    def step(self, idle: bool) -> list[str]:
        """Never waits. Gives what to tell the referee, once for each game that begins to lose clips."""
        self._idle, games = idle, []
        if self._job and self._job.done():
            job, self._job = self._job, None
            games = [game for game in job.result() if game not in self._told_of]
            self._told_of.update(games)
        if idle and self._due and not self._job:
            self._due, self._job = False, in_background(self._make_room)
        return [
            f"To make room, clips of '{game}' are being deleted, but no challenged one. "
            "To keep them, give clips more room under Menu > Sound, pedals and clips."
            for game in games
        ]

    def wait(self, most_s: float | None = None) -> bool:
        """Gives whether the work is done."""
        return not (self._job and wait([self._job], most_s).not_done)

    def close(self) -> None:
        """A clip that is being shrunk stays as it was."""
        with self._starting:
            self._closed = True
            if self._process.is_alive():
                self._process.kill()
        self.wait()

    def _make_room(self) -> list[str]:
        """Gives the games that lost clips."""
        with suppress(OSError):  # Saving the next clip names the cause.
            for game in self.folder.iterdir():
                clear_dead_parts(game)
            while self.budget_bytes and self._idle and not self._closed:
                saved = self._saved()
                if clip := self._next_to_shrink(saved):
                    self._shrink(clip)
                else:
                    return self._delete_oldest(saved) if self._has_new_clip else []
            self._due = bool(self.budget_bytes)
        return []

    def _next_to_shrink(self, saved: list[_Saved]) -> Path | None:
        """The oldest first, and the challenged last. None while there is room for another game."""
        used = sum(clip.size for clip in saved)
        if not saved or min(self.budget_bytes - used, shutil.disk_usage(self.folder).free) >= GAME_BYTES:
            return None
        for clip in sorted(self._of_other_games(saved), key=lambda clip: clip.challenged):
            if clip not in self._tried:
                self._tried.add(clip)
                if can_shrink(clip.path):
                    return clip.path
        return None

    def _delete_oldest(self, saved: list[_Saved]) -> list[str]:
        self._has_new_clip, games = False, []
        excess = sum(clip.size for clip in saved) - self.budget_bytes
        for clip in self._of_other_games(saved):
            if excess > 0 and not clip.challenged:
                _log.info("Deleted '%s' to make room", clip.path)
                for path in (clip.path, clip.path.with_suffix(".json"), track_path(clip.path)):
                    path.unlink(missing_ok=True)
                excess -= clip.size
                games.append(clip.path.parent.name)
        return list(dict.fromkeys(games))

    def _of_other_games(self, saved: list[_Saved]) -> list[_Saved]:
        """With no game open, the last one played may yet be resumed."""
        spared = self.open_game or saved[-1].path.parent.name if saved else ""
        return [clip for clip in saved if clip.path.parent.name != spared]

    def _saved(self) -> list[_Saved]:
        """Oldest first."""
        found = []
        for path in self.folder.glob("*/play *.mov"):
            with suppress(FileNotFoundError):
                status = path.stat()
                found.append(_Saved(status.st_mtime_ns, path, status.st_size))
        return sorted(found)

    def _shrink_apart(self, clip: Path) -> None:
        """In a process that gives way to the camera and the window, and that Quit need not wait for."""
        with self._starting:
            if self._closed:
                return
            context = multiprocessing.get_context("spawn")  # A fork would inherit Qt and its threads.
            self._process = context.Process(target=_shrink_quietly, args=(clip,), daemon=True)
            self._process.start()
        with suppress(psutil.Error):
            psutil.Process(self._process.pid).nice(_LOW_PRIORITY)
        self._process.join()
        if self._process.exitcode and not self._closed:
            _log.warning("Could not shrink '%s'", clip)


def _shrink_quietly(clip: Path) -> None:
    try:
        shrink(clip)
    except Exception:  # The clip is as it was, and the console logs it.
        sys.exit(1)
