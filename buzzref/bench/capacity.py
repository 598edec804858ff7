"""How many frames a second this computer can follow, for the benchmark and the doctor."""

import os
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from buzzref.bench.stage_timer import StageTimer
from vision.frames import Frame
from vision.replay import Packed

SPARE = 0.2
"""The share of a core that must be left over, to catch up after a slow frame."""
REST = 0.7
"""About what the window, the replay and the board add to each frame, in decodes."""


def keeping_up(
    fps: float, tracking_ms: float, decode_ms: float, cores: int, encoding_cores: float = 0.0
) -> dict[str, Any]:
    """The live loop decodes on one core while it tracks on another, out of those that encoding leaves."""
    by_slowest = (1 - SPARE) * 1000 / max(tracking_ms, decode_ms)
    by_total = max((1 - SPARE) * cores - encoding_cores, 0) * 1000 / (tracking_ms + (1 + REST) * decode_ms)
    most_fps = int(min(by_slowest, by_total))
    return {"most_fps": most_fps, "keeps_up": fps <= most_fps}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def encode_ms(frame: Frame) -> float:
    return _median_ms(partial(Packed.of, frame))


def decode_ms(frame: Frame) -> float:
    return _median_ms(Packed.of(frame).unpack)


def _median_ms(job: Callable[[], object]) -> float:
    watch, laps = StageTimer(), []
    timed = watch.timed("job", job)
    for _ in range(9):
        timed()
        laps.append(watch.lap()["job"])
    return median(laps)
