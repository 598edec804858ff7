"""What all of the soak's processes share: the clocks, the board's pins, and how far each has got."""

import ctypes
import functools
import mmap
import os
import time
from pathlib import Path

FOLDER = "BUZZREF_SOAK"
PATIENCE_S = 120
"""By the wall clock, for another process on a busy machine."""


class Stuck(Exception):
    """The day cannot go on."""


class Wiring(ctypes.Structure):
    _fields_ = (
        # The first five are in preloaded.c too.
        ("wall_jump_s", ctypes.c_int64),
        ("sync_s", ctypes.c_double),
        ("held_up", ctypes.c_int64),
        ("rig_s", ctypes.c_double),
        ("level", ctypes.c_double),  # As on a Pi, the pin outlives the process that set it.
        ("skipped_s", ctypes.c_double),
        ("lined_up_s", ctypes.c_double),
        ("starts", ctypes.c_int64),  # So that no run is too short to be seen.
        ("switches", ctypes.c_int64),
        ("guard_pid", ctypes.c_int64),
        ("guard_s", ctypes.c_double),
        ("loop_pid", ctypes.c_int64),
        ("loop_s", ctypes.c_double),
        ("frame_s", ctypes.c_double),
        ("sent", ctypes.c_int64),
        ("handled", ctypes.c_int64),
    )

    @classmethod
    def at(cls, folder):
        with (folder / "wiring").open("a+b") as file:
            file.truncate(ctypes.sizeof(cls))
            return cls.from_buffer(mmap.mmap(file.fileno(), 0))

    def drive(self, level):
        started, self.level = level and not self.level, level
        self.starts += bool(started)

    def read(self):
        return self.switches


def folder():
    return Path(os.environ[FOLDER])


@functools.cache
def wiring():
    return Wiring.at(folder())


def rig_clock():
    """It moves only while the table is filmed."""
    return wiring().rig_s


def game_clock():
    return wiring().rig_s + wiring().skipped_s


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


def wait_for(what, happened):
    since_s = time.monotonic()
    while not happened():
        if (waited_s := time.monotonic() - since_s) > PATIENCE_S:
            raise Stuck(f"Waited in vain for {what}.")
        time.sleep(min(0.001 + waited_s / 8, 0.05))
