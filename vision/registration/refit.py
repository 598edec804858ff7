"""Finds a view again after it was lost, by fitting a camera to the paint on each side of the loss."""

import cv2
import numpy as np

from vision.frames import Image
from vision.lens import Floats
from vision.registration.advice import Unmeasurable
from vision.registration.fit import fit_to_lines
from vision.registration.top_view import TopView
from vision.registration.yard_lines import STEP_MM

PX_PER_STEP, REACH_STEPS = 16, 8
"""The views from above have so many pixels from one yard line to the next, and so many lines each way."""
_REACH_PX = REACH_STEPS * PX_PER_STEP
PLAIN_LEVELS = 25.0
"""A mark counts for no more than this contrast."""
LEAST_SHARED = 0.2
"""Of the smaller view."""
LEAST_LIKENESS, LEAST_LEAD = 0.4, 0.12
"""The correlation of the two views, and its lead over the next best count of yard lines."""
STRETCHES = 1.04 ** np.arange(-6, 7)
"""One frame hardly tells its focal length, so two fits may differ this much in scale across the field."""


class PaintedView:
    """Owns a frame as seen from above, less what repeats every ten yards. Numerals and art are left."""

    def __init__(self, image: Image) -> None:
        middle_px, same = np.array(image.shape[1::-1]) / 2, np.eye(3)
        phone = fit_to_lines([(image, same)]).squared(middle_px).phone
        middle_mm, reach_mm = (phone.to_field(middle_px) / STEP_MM).round() * STEP_MM, REACH_STEPS * STEP_MM
        self.view = TopView(phone, middle_mm - reach_mm, middle_mm + reach_mm, PX_PER_STEP / STEP_MM)
        fine = TopView(phone, self.view.low_mm, self.view.high_mm, 3 * self.view.px_per_mm)
        smooth = cv2.blur(cv2.cvtColor(fine.laid(image, same), cv2.COLOR_BGR2GRAY), (3, 3))
        grey = smooth[::3, ::3].astype(np.float32)
        self.shown = cv2.erode(self.view.shown(same).astype(np.float32), np.ones((3, 3)))
        marks = grey - _mean_round(grey, self.shown, (PX_PER_STEP, PX_PER_STEP))
        marks -= _mean_round(marks, self.shown, (2 * PX_PER_STEP, 1))  # Sidelines and rails.
        by_tens = (len(marks), -1, 2 * PX_PER_STEP)
        total, count = ((one * self.shown).reshape(by_tens).sum(1) for one in (marks, 1))
        marks -= np.tile(total / count.clip(1), REACH_STEPS)
        self.marks = cv2.GaussianBlur(marks.clip(-PLAIN_LEVELS, PLAIN_LEVELS) * self.shown, (0, 0), 1)


def painted_view(image: Image) -> PaintedView | None:
    try:
        return PaintedView(image)
    except Unmeasurable:
        return None


def move_between(before: PaintedView, after: PaintedView) -> Floats | None:
    """The homography from one frame to the other, if the paint leaves no doubt which line is which."""
    likeness = np.array([_likeness(before, after, stretch) for stretch in STRETCHES])
    second, best = np.sort(likeness.max((0, 1)))[-2:]
    if best < max(LEAST_LIKENESS, second + LEAST_LEAD):
        return None
    tried, row, line = np.unravel_index(likeness.argmax(), likeness.shape)
    shift = np.array([[1, 0, line * PX_PER_STEP - _REACH_PX], [0, 1, row - _REACH_PX], [0, 0, 1]])
    from_before = np.linalg.inv(before.view.to_frame(np.eye(3)))
    return np.asarray(after.view.to_frame(np.eye(3)) @ shift @ _stretching(STRETCHES[tried]) @ from_before)


def _likeness(before: PaintedView, after: PaintedView, stretch: float) -> Floats:
    """A row for each shift across the field, and a column for each shift by whole yard lines along it."""
    marks, shown = (
        cv2.warpAffine(one, _stretching(stretch)[:2], one.shape[::-1]) for one in (before.marks, before.shown)
    )

    def summed(mine: cv2.typing.MatLike, theirs: cv2.typing.MatLike) -> Floats:
        sums = cv2.matchTemplate(np.pad(theirs, _REACH_PX), mine, cv2.TM_CCORR)
        return np.asarray(sums[:, ::PX_PER_STEP], float)

    energy = summed(np.square(marks), after.shown) * summed(shown, np.square(after.marks))
    enough = summed(shown, after.shown) > LEAST_SHARED * min(shown.sum(), after.shown.sum())
    return np.asarray(enough * summed(marks, after.marks) / np.sqrt(energy.clip(1)))


def _stretching(stretch: float) -> Floats:
    return np.array([[1, 0, 0], [0, stretch, _REACH_PX * (1 - stretch)], [0, 0, 1]])


def _mean_round(picture: cv2.typing.MatLike, shown: cv2.typing.MatLike, size: tuple[int, int]) -> Floats:
    """Of what is shown in a box round each pixel."""
    return np.asarray(cv2.blur(picture * shown, size) / cv2.blur(shown, size).clip(1e-3))
