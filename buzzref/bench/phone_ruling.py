"""The ruling that `phone_clip` times. It is apart, so that its process does not import the simulator."""

import sys
import time
from pathlib import Path

import cv2

from buzzref.bench.memory import peak_mb
from controller.calls.play import CallRules
from controller.review.clip_review import ClipQuestion
from controller.review.clip_ruling import ClipReferee
from vision.clip import Clip


def cost_of(path: Path, question: ClipQuestion) -> tuple[float, float | None]:
    """All of the process is counted, with its imports and the loading of the compiled loops."""
    cv2.setNumThreads(1)
    with Clip(path) as clip:
        referee = ClipReferee(clip, path.parent, CallRules())
        referee.find_play(None, question.carrier_px, None)
        referee.rule(question)
    return time.process_time(), None if sys.platform == "win32" else round(peak_mb())
