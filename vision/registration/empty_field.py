"""The field with nobody on it, from a few frames of a play that are laid out from above."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.figures import shapes_of
from vision.calibration.stills import Mask, filled, median, unlike
from vision.frames import Image
from vision.lens import Floats
from vision.registration.top_view import TopView
from vision.sizes import BaseSize
from vision.tracking.finder import Finder, brightening
from vision.tracking.kernel import plain_view

TILE_PX, OVERLAP_PX = 256, 20
LEAST_SURENESS = 0.4
ALIKE = 16.0
"""Grey levels."""
ODD_MM = 5.0


def repeated(picture: Image, shown: Mask, ten_yards_px: float) -> Image:
    """Only what the field repeats every ten yards. That loses the figures, and with them the art."""
    shifts = [round(tens * ten_yards_px) for tens in (0, 1, -1, 2, -2)]
    hidden = [~_shifted(shown, shift) for shift in shifts]
    return _spread(
        median([_shifted(picture, shift) for shift in shifts], hidden), (~np.array(hidden)).sum(0) >= 3
    )


def empty_field(
    view: TopView, stills: Sequence[Image], shown: Sequence[Mask], base: BaseSize, yard_mm: float
) -> tuple[Image, Mask]:
    """The picture, and where it was really seen. The finder needs no motion, so nobody stands in it."""
    ten_yards_px, anywhere = 10 * yard_mm * view.px_per_mm, np.logical_or.reduce(shown)
    guess = repeated(median(stills, [~mask for mask in shown]), anywhere, ten_yards_px)
    field, finder = view.any_field(base, guess), Finder(base, (TILE_PX,), from_the_side=True)
    side_mm, brighten = (TILE_PX - 2 * OVERLAP_PX) * finder.mm_per_px, brightening(guess)
    middles = list(product(*(np.arange(0, mm, side_mm) + side_mm / 2 for mm in view.high_mm - view.low_mm)))
    hidden = []
    for still, mask in zip(stills, shown, strict=True):
        whole = np.asarray(cv2.copyTo(still, mask.astype(np.uint8), guess.copy()), np.uint8)
        plain, odd_mm = plain_view(whole, guess, field.lens.packed()), _odd_places_mm(view, whole, guess)
        outlines = [
            outline
            for x, y in middles
            if (np.abs(odd_mm - (x, y)).max(1) < side_mm / 2 + base.width_mm).any()
            for one in finder.find(plain, x, y, TILE_PX, brighten)
            if one.sureness > LEAST_SURENESS and max(abs(one.x - x), abs(one.y - y)) < side_mm / 2 + 2
            for outline in shapes_of(field, one)
        ]
        hidden.append(~mask | (filled(still.shape, outlines) > 0))
    seen, picture = ~np.logical_and.reduce(hidden), median(stills, hidden)
    mended = _mended(picture, seen, repeated(picture, seen, ten_yards_px), view.px_per_mm)
    return _spread(mended, anywhere), seen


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
    return np.where(seen[..., None], picture, np.where(fits[..., None], pattern, _spread(picture, seen)))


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
    return np.where(known[..., None], picture, cv2.resize(small, size)).astype(np.uint8)


def _shifted(picture: NDArray[Any], shift: int) -> NDArray[Any]:
    moved = np.roll(picture, shift, 1)
    moved[:, slice(0, shift) if shift >= 0 else slice(shift, None)] = 0
    return moved
