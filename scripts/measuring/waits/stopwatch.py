"""Timing a wait, in this process or in a command's."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager


def cpu_s() -> float:
    """Of every thread, and of every child that has ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def tell(what: str, spent_s: float) -> None:
    print(f"| {what} | {float(f'{spent_s:.2g}'):g} |", flush=True)


@contextmanager
def timed(what: str, times: float = 1) -> Iterator[None]:
    """`times` is how often it is done within."""
    started_s = cpu_s()
    yield
    tell(what, (cpu_s() - started_s) / times)


def buzzref(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "buzzref", *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def command(what: str, *words: object) -> None:
    with timed(what):
        buzzref(*words)
