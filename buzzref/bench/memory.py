"""The peak memory of a review, in a process of its own, where the simulator's is not counted."""

import multiprocessing
import re
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path

from controller.pipeline import Pipeline
from controller.review.clip_review import ClipQuestion, review
from vision.clip import Clip
from vision.field import Field
from vision.replay import Packed, save_clip

LONGER = 10


def peaks_mb(field: Field, play: Sequence[Packed], question: ClipQuestion) -> tuple[float, float] | None:
    """After the play, and after running it to and fro for ten times as long. None on Windows."""
    if sys.platform == "win32":
        return None
    step_s = play[1].time_s - play[0].time_s
    to_and_fro = islice(cycle([*play, *play[-2:0:-1]]), LONGER * len(play))
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        clip = Path(folder, "long.mov")
        save_clip([replace(frame, time_s=k * step_s) for k, frame in enumerate(to_and_fro)], clip)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            return apart.submit(_review, field, clip, question, len(play)).result()


def _review(field: Field, path: Path, question: ClipQuestion, usual_frames: int) -> tuple[float, float]:
    pipeline, numbers, usual = Pipeline(field), count(1), []

    def note(*_: object) -> None:
        if next(numbers) == usual_frames:
            usual.append(peak_mb())

    pipeline.warm_up()
    with Clip(path) as clip:
        review(pipeline, clip.frames(), question, note)
    return usual[0], peak_mb()


def peak_mb() -> float:
    if sys.platform == "linux":  # There, getrusage would count the peak of the parent process.
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
