"""How quickly the data folder's disk takes a game's steps and a play's clip."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from gui.model.set_up.checkup import Finding, Severity

SLOWEST_SYNC_S = 0.4
"""A step of a game takes up to five, and after two seconds the screen says that saving is behind."""
LEAST_MB_S = 3.0
"""A play's clip is then saved before the next snap."""
_SYNCS, _CLIP_MB = 8, 16
_REMEDY = "Use an SD card marked A1 or A2, or set BUZZREF_HOME to a folder on an SSD."


def saving(home: Path, clock: Callable[[], float] = time.perf_counter) -> Iterator[Finding]:
    try:
        with tempfile.TemporaryFile(dir=home) as file:

            def timed(data: bytes) -> float:
                started_s = clock()
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                return max(clock() - started_s, 1e-6)

            sync_s = max(timed(bytes(4096)) for _ in range(_SYNCS))
            mb_s = _CLIP_MB / timed(os.urandom(_CLIP_MB * 10**6))
    except OSError as error:
        words = f"The disk could not be timed: {error.strerror}."
        yield Finding("saving", Severity.SKIPPED, words, "See to the permissions and the room on the disk.")
        return
    words = f"The disk writes {mb_s:.0f} MB a second, and its slowest sync took {1000 * sync_s:.0f} ms."
    if sync_s > SLOWEST_SYNC_S or mb_s < LEAST_MB_S:
        yield Finding("saving", Severity.WARNING, f"{words} Plays will run, but saving will lag.", _REMEDY)
    else:
        yield Finding("saving", Severity.OK, words)
