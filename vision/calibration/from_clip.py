"""Calibrating from a play, where nobody took a picture of the empty field.

The lines are known here, so art under a figure who never moves is copied from its mirror image. A phone's
clip shows only part of a field, and needs its empty picture before its lines: `registration.empty_field`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np
from numpy.typing import ArrayLike

from common.errors import BadInput
from vision.calibration import corners as tapped
from vision.calibration.figures import hidden_by_figures
from vision.calibration.fit import calibrate
from vision.calibration.pattern import Pattern
from vision.calibration.stills import Mask, median, spread_out, unlike
from vision.camera_motion import steadied
from vision.field import Field
from vision.frames import Frame, Image
from vision.lens import Floats, resizing
from vision.sizes import BaseSize, FieldSize, check_camera_height

STEPS = 5
SHADOW_MM = 20.0


@dataclass(frozen=True, slots=True)
class Filmed:
    """A field that was calibrated from a clip."""

    field: Field
    fps: float | None
    to_frame: Floats
    """From the field's pixels to the clip's: a large clip is calibrated at a smaller size."""


def calibrate_from_clip(
    frames: Iterable[Frame],
    corners: ArrayLike | None,
    size: FieldSize,
    base: BaseSize,
    camera_height_mm: float | None,
    on_step: Callable[[], object] = lambda: None,
) -> Filmed:
    """`corners` are in the first frame. Once the frames are read, `on_step` is called `STEPS` times."""
    check_camera_height(camera_height_mm)
    frames = iter(frames)
    if (first := next(frames, None)) is None:
        raise BadInput("There are no frames to calibrate from. Record the play again.")
    taps = None if corners is None else tapped.checked(corners, first.image, size)
    chosen, fps = spread_out(
        replace(frame, time_s=frame.time_s - first.time_s) for frame in chain([first], frames)
    )
    stills = [frame.image for frame in steadied(chosen)]
    to_still = resizing(first.image.shape, stills[0].shape)
    usual = median(stills)
    on_step()
    # At the clip's own size, so that a refusal quotes the corners as they were given.
    enlarged = np.asarray(
        cv2.resize(usual, first.image.shape[1::-1], interpolation=cv2.INTER_CUBIC), np.uint8
    )
    field = calibrate(enlarged, taps, size, base, camera_height_mm)
    field = replace(field, lens=field.lens.moved(to_still), empty=usual)
    on_step()
    pattern = Pattern(field)
    field = replace(field, empty=pattern.first_guess(usual))
    on_step()
    bodies = list(hidden_by_figures(field, stills, usual))
    on_step()
    guessed = any(body.any() for body in bodies)
    empty = _painted_out(field, stills, bodies, pattern) if guessed else usual
    on_step()
    return Filmed(replace(field, empty=empty, guessed=guessed), fps, resizing(usual.shape, first.image.shape))


def _painted_out(field: Field, stills: Sequence[Image], bodies: Sequence[Mask], pattern: Pattern) -> Image:
    """Each place comes from the stills in which nobody is near it; failing that, from the field's pattern."""
    px_per_mm = float(field.lens.px_per_mm(np.zeros(2)))
    shadows = [_grown(body, SHADOW_MM * px_per_mm) for body in bodies]
    shaded = np.logical_and.reduce(shadows)
    empty = median(stills, [np.where(shaded, *masks) for masks in zip(bodies, shadows, strict=True)])
    # A figure who was missed in a still must not pass for the field: it takes two stills that agree.
    agree, disagree = np.zeros((2, *shaded.shape), np.uint8)
    for still, body in zip(stills, bodies, strict=True):
        alike = unlike(still, empty) < 30
        agree += alike & ~body
        disagree += ~alike & ~body
    unproven = ((agree < min(2, len(stills))) | (agree <= disagree)) & np.logical_or.reduce(bodies)
    return pattern.mended(empty, _grown(unproven, 1), shaded)


def _grown(mask: Mask, reach_px: float) -> Mask:
    side = 2 * round(reach_px) + 1
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0)
