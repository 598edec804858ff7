"""A folder in memory for the live replay, which spares an SD card most of a game's video."""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

MEMORY = Path("/dev/shm")
LEAST_BYTES = 1500 * 2**20
"""Linux offers half of its memory there, so this is a computer with 4 GB."""


@contextmanager
def memory_folder(home: Path) -> Iterator[Path | None]:
    """None where there is no such place. The same at each start, so that a replay outlives a restart."""
    folder = _private_folder(home)
    try:
        yield folder
    finally:
        if folder:
            with suppress(OSError):  # It holds the last play.
                folder.rmdir()


def _private_folder(home: Path) -> Path | None:
    if sys.platform != "linux":
        return None
    folder = MEMORY / f"buzzref-{os.getuid()}-{hashlib.sha256(os.fsencode(home)).hexdigest()[:16]}"
    try:
        if shutil.disk_usage(MEMORY).total < LEAST_BYTES:
            return None
        folder.mkdir(0o700, exist_ok=True)
        found = folder.lstat()
    except OSError:
        return None
    # Anyone may write beside it, and what a reel holds is trusted.
    ours = found.st_uid == os.getuid() and found.st_mode == stat.S_IFDIR | 0o700
    return folder if ours else None
