"""What is timed. To time another job on every frame, add it to `beside`."""

from collections.abc import Callable
from importlib import resources

import cv2
import numpy as np

from controller.pipeline import Pipeline
from vision.frames import Frame

STAGES = {
    "steadying": "vision.tracking.steadier:Steadier.follow",
    "hands": "vision.tracking.hands:HandFinder.watch",
    "outlines": "vision.tracking.tracker:Tracker._follow",
    "finder": "vision.tracking.finder:Finder.find",
    "sightings": "controller.pipeline:detect",
    "calls": "controller.calls.candidates:Findings.candidates",
}
OTHER = "other"
"""The rest of tracking and calling."""

Job = Callable[[Frame], object]
"""It is run on each frame, just after the pipeline has seen it."""


def opencv_baseline(pipeline: Pipeline) -> Job:
    """Background difference and blob centres: no outlines, no identities and no calls."""
    empty, square = pipeline.field.empty, np.ones((3, 3), np.uint8)

    def centres(frame: Frame) -> object:
        changed = cv2.cvtColor(cv2.absdiff(frame.image, empty), cv2.COLOR_BGR2GRAY)
        blobs = cv2.morphologyEx(
            cv2.threshold(changed, 25, 255, cv2.THRESH_BINARY)[1], cv2.MORPH_OPEN, square
        )
        sums = map(cv2.moments, cv2.findContours(blobs, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
        return [(one["m10"] / one["m00"], one["m01"] / one["m00"]) for one in sums if one["m00"] > 50]

    return centres


def beside() -> dict[str, Callable[[Pipeline], Job]]:
    try:
        from gui.widgets.drawing import drawing
    except ImportError:  # A machine with no desktop may lack the libraries that Qt needs.
        return {"opencv_baseline": opencv_baseline}
    return {"opencv_baseline": opencv_baseline, "drawing": drawing}


def yardstick() -> Callable[[], object]:
    """One decode of a fixed, synthetic 1080p JPEG. Costs as ratios to it carry from machine to machine."""
    jpeg = np.frombuffer(resources.files(__package__).joinpath("yardstick.jpg").read_bytes(), np.uint8)
    # Once it has freed a larger block, the allocator reuses a picture's memory. Otherwise every decode
    # may fault its pages in anew, which nearly doubles it and so flatters every ratio.
    np.empty(2**24, np.uint8)
    return lambda: cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
