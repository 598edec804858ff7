"""Compiling before the first ruling on a phone's clip: the same review with Numba's cache empty, and full."""

import os
import statistics
import timeit
from pathlib import Path
from time import process_time

from buzzref.bench.stages import yardstick
from scripts.measuring.waits.inputs import PHONE_CLIP
from scripts.measuring.waits.stopwatch import buzzref, cpu_s, tell


def measure() -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(Path("compiled").resolve())
    spent_s, decodes_s = [], []
    for _ in range(2):
        started_s = cpu_s()
        buzzref("review", PHONE_CLIP, "--carrier", "1013,844", "--toward", "right")
        spent_s.append(cpu_s() - started_s)
        decodes_s += timeit.repeat(yardstick(), timer=process_time, number=1, repeat=100)
    compiling_s = spent_s[0] - spent_s[1]
    decodes = compiling_s / statistics.median(decodes_s)
    tell(f"Compiling for the sample clip, if installing has not ({decodes:,.0f} decodes)", compiling_s)
