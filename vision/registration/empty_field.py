"""The field with nobody on it, from a few frames of a play that are laid out from above."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.figures import shapes_of
from vision.calibration.stills import Mask, filled, median, unlike
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats
from vision.registration.top_view import TopView
from vision.sizes import BaseSize
from vision.tracking.finder import Finder, Found, brightening
from vision.tracking.kernel import plain_view

LEAST_SURENESS, LEAST_STANDING, PLAIN_SURENESS = 0.4, 0.2, 0.55
SAME_MM, MOST_CHANGED = 8.0, 0.03
ALIKE = 16.0
"""Grey levels."""
ODD_MM = 5.0


def repeated(picture: Image, shown: Mask, ten_yards_px: float) -> Image:
    """Only what the field repeats every ten yards. That loses the figures, and with them the art."""
    shifts = [round(tens * ten_yards_px) for tens in (0, 1, -1, 2, -2)]
    hidden = [~_shifted(shown, shift) for shift in shifts]
    return _spread(
        median((_shifted(picture, shift) for shift in shifts), hidden), (~np.array(hidden)).sum(0) >= 3
    )


def empty_field(
    view: TopView, stills: Sequence[Image], shown: Sequence[Mask], base: BaseSize, yard_mm: float
) -> tuple[Image, Mask]:
    """The picture, and where it was really seen. The finder needs no motion, so nobody stands in it."""
    ten_yards_px, anywhere = 10 * yard_mm * view.px_per_mm, np.logical_or.reduce(shown)
    usual = median(stills, [~mask for mask in shown])
    guess = repeated(usual, anywhere, ten_yards_px)
    field, finder = view.any_field(base, guess), Finder(base, from_the_side=True)

    def find(picture: Image, behind: Image, places_mm: Floats, least: float) -> list[Found]:
        plain = plain_view(picture, behind, field.lens.packed())
        found = finder.survey(plain, places_mm, brightening(guess))
        return [one for one in found if one.sureness > least]

    found = []
    for k, (still, mask) in enumerate(zip(stills, shown, strict=True)):
        whole = _over(still, mask, guess)
        found += [(k, one) for one in find(whole, guess, _odd_places_mm(view, whole, guess), LEAST_SURENESS)]
    # The guess has lost the art, which can then pass for figures. Art stays put while the board runs, and
    # unlike a figure who stays put, it looks like none against a field that has it too.
    put = [(k, one) for k, one in found if _stays_put(field, one, k, stills, shown)]
    running = len(found) - len(put) >= max(len(stills), len(found) / 4)
    if put and running:
        places_mm = np.array([(one.x, one.y) for _, one in put])
        whole = _over(usual, anywhere, guess)
        standing = [(one.x, one.y) for one in find(whole, whole, places_mm, LEAST_STANDING)]
        art = {id(one) for _, one in put if all(math.dist((one.x, one.y), at) > SAME_MM for at in standing)}
        found = [(k, one) for k, one in found if id(one) not in art]
    # On a board that stands, one who is plain in any still is in all of them, be it under a finger.
    always = _covered(field, [] if running else [one for _, one in found if one.sureness > PLAIN_SURENESS])
    hidden = [
        ~mask | always | _covered(field, [one for j, one in found if j == k]) for k, mask in enumerate(shown)
    ]
    seen, picture = ~np.logical_and.reduce(hidden), median(stills, hidden)
    mended = _mended(picture, seen, repeated(picture, seen, ten_yards_px), view.px_per_mm)
    return _spread(mended, anywhere), seen


def _covered(field: Field, figures: Sequence[Found]) -> Mask:
    return filled(field.empty.shape, [part for one in figures for part in shapes_of(field, one)]) > 0


def _stays_put(field: Field, one: Found, k: int, stills: Sequence[Image], shown: Sequence[Mask]) -> bool:
    """Whether the place of his base looks the same in still `k`, and in the first and last that show it."""
    (u, v), side = field.to_pixels([one.x, one.y]), round(field.base.length_mm * field.lens.ground[0, 0])
    box = np.s_[
        max(round(v - side / 2), 0) : round(v + side / 2), max(round(u - side / 2), 0) : round(u + side / 2)
    ]
    showing = [j for j, mask in enumerate(shown) if mask[box].size and mask[box].all()]
    if k not in showing or len(showing) < len(stills) / 2:
        return False
    mine, *ends = (cv2.blur(stills[j][box], (5, 5)) for j in (k, showing[0], showing[-1]))
    return all((unlike(mine, other) > 2 * ALIKE).mean() < MOST_CHANGED for other in ends)


def _odd_places_mm(view: TopView, still: Image, guess: Image) -> Floats:
    """Where something wider than a line's edge is unlike the guess. Nobody need be looked for elsewhere."""
    step = max(round(ODD_MM / 3 * view.px_per_mm), 1)
    odd = unlike(*(np.ascontiguousarray(one[::step, ::step]) for one in (still, guess))) > 1.5 * ALIKE
    rows, columns = np.nonzero(cv2.erode(odd.astype(np.uint8), np.ones((3, 3), np.uint8)))
    return np.column_stack([columns, rows]) * step / view.px_per_mm


def _mended(picture: Image, seen: Mask, pattern: Image, px_per_mm: float) -> Image:
    """What was never seen is taken from the pattern, where the surroundings bear that out."""
    size = picture.shape[1::-1]
    coarse, sigma = (size[0] // 8, size[1] // 8), 8 * px_per_mm / 8
    weights, misfits = (
        cv2.GaussianBlur(
            cv2.resize(part.astype(np.float32), coarse, interpolation=cv2.INTER_AREA), (0, 0), sigma
        )
        for part in (seen, unlike(picture, pattern) * seen)
    )
    fits = cv2.resize((misfits <= 2 * ALIKE * weights + 1e-3).astype(np.uint8), size) > 0
    return _over(picture, seen, _over(pattern, fits, _spread(picture, seen)))


def _spread(picture: Image, known: Mask) -> Image:
    """What is not known takes the colours round it."""
    if not known.any():
        return picture
    size = picture.shape[1::-1]
    coarse = (size[0] // 16, size[1] // 16)
    gaps = cv2.resize((~known).astype(np.float32), coarse, interpolation=cv2.INTER_AREA) > 0
    small = cv2.inpaint(
        cv2.resize(picture, coarse, interpolation=cv2.INTER_AREA), gaps.astype(np.uint8), 2, cv2.INPAINT_NS
    )
    return _over(picture, known, cv2.resize(small, size))


def _over(picture: Image, where: Mask, behind: cv2.typing.MatLike) -> Image:
    return np.asarray(cv2.copyTo(picture, where.view(np.uint8), behind.copy()), np.uint8)


def _shifted(picture: NDArray[Any], shift: int) -> NDArray[Any]:
    moved = np.roll(picture, shift, 1)
    moved[:, slice(0, shift) if shift >= 0 else slice(shift, None)] = 0
    return moved
