"""How well a set-up suits the camera's job, and what to change."""

from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from vision.calibration.fit import working_copy
from vision.calibration.paint import STEP_PX, marks, normals, profiles
from vision.field import Field, corners_mm
from vision.frames import Image
from vision.lens import Lens, resizing
from vision.sizes import FieldSize


class Grade(StrEnum):
    """How well one side of a set-up will do."""

    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"


@dataclass(frozen=True, slots=True)
class Rating:
    """One measure of a set-up, with its grade and advice."""

    key: str
    name: str
    value: float
    words: str
    """The value with its unit."""
    grade: Grade
    advice: str
    """Empty where all is well."""


# Name, unit, the worst values that are still good and still fair, and the remedy.
_SCALES = {
    "px_per_mm": (
        "Detail",
        "{:.1f} pixels a millimetre",
        (1.4, 1.0),
        "Fill the picture with the field, from straight above, and film at 1080p or more.",
    ),
    "blur_mm": (
        "Blur",
        "{:.1f} mm",
        (0.7, 1.0),
        "Wipe the lens, focus on the field and hold the camera still. More light helps.",
    ),
    "glare": (
        "Glare",
        "{:.0%} of the turf's colour lost",
        (0.2, 0.4),
        "Move the lamp to one side until the field no longer mirrors it, or point it at the ceiling.",
    ),
    "misfit": (
        "Lines",
        "{:.0%} of the points on them do not fit",
        (0.25, 0.45),
        "Clear the field and lay it flat. If yard lines are missing or uneven, check a few spots by eye.",
    ),
    "fps": (
        "Frame rate",
        "{:.0f} frames a second",
        (29.0, 20.0),
        "Film at 30 or 60 frames a second. Add light: many cameras slow down in a dim room.",
    ),
}


def rate(field: Field, fps: float | None = None) -> list[Rating]:
    """The frame rate is rated only if it is given."""
    picture = working_copy(field.empty)
    lens = field.lens.moved(resizing(field.empty.shape, picture.shape))
    values = {
        "px_per_mm": float(field.lens.px_per_mm(corners_mm(field.size)).min()),
        "blur_mm": _blur_mm(picture, lens, field.size),
        "glare": _glare(picture, lens, field.size),
        "misfit": field.misfit,
        "fps": fps,
    }
    return [_rating(key, value) for key, value in values.items() if value is not None]


def fit_in_words(field: Field) -> str:
    share = 1 - (field.misfit or 0)
    return (
        f"The fit lies within {field.error_mm:.2f} mm of the painted lines, at {share:.0%} of their points."
    )


def _rating(key: str, value: float) -> Rating:
    name, unit, (good, fair), advice = _SCALES[key]
    badness = (value - good) / (fair - good)
    grade = Grade.GOOD if badness <= 0 else Grade.FAIR if badness <= 1 else Grade.POOR
    return Rating(key, name, value, unit.format(value), grade, "" if grade is Grade.GOOD else advice)


def _blur_mm(picture: Image, lens: Lens, size: FieldSize) -> float:
    """The standard deviation of the boundaries' inner edges, from the width of their slope."""
    spots = marks(size)
    at, normal, px_per_mm = (
        part[~spots.on_yard_line] for part in (*normals(lens, spots), lens.px_per_mm(spots.at_mm))
    )
    shades = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.float32)
    levels = profiles(shades, at, normal, 4 * float(np.median(px_per_mm)))[1]
    slope = np.nan_to_num(gaussian_filter1d(levels, 1.0, order=1))
    half_width_px = (slope > slope.max(1, keepdims=True) / 2).sum(1) * STEP_PX / 2
    return float(np.median(half_width_px / np.sqrt(2 * np.log(2)) / px_per_mm))


def _glare(picture: Image, lens: Lens, size: FieldSize) -> float:
    """Glare adds white, which a dim corner does not: so compare how rich the turf is, patch by patch."""
    columns, rows, fine = 20, 10, 12
    xs, ys = (
        (np.arange(count * fine) + 0.5) / (count * fine) * mm
        for count, mm in ((columns, size.length_mm), (rows, size.width_mm))
    )
    at = lens.to_pixels(np.dstack(np.meshgrid(xs, ys))).astype(np.float32)
    colours = cv2.remap(cv2.blur(picture, (3, 3)), at[..., 0], at[..., 1], cv2.INTER_LINEAR)
    patches = colours.reshape(rows, fine, columns, fine, 3).transpose(0, 2, 1, 3, 4)
    turf = np.median(patches.reshape(rows * columns, -1, 3), axis=1)
    richness = np.ptp(turf, axis=1) / (turf.max(1) + 5)
    lost = 1 - richness / max(float(np.percentile(richness, 80)), 0.05)
    # A logo may be pale too, but covers under a tenth of the field and does not burn the picture out.
    burnt_out = (turf.min(1) > 248).sum() >= 2
    return 1.0 if burnt_out else float(np.percentile(lost, 92).clip(0, 1))
