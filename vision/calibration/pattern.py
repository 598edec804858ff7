"""A field repeats every ten yards and looks the same from both ends, so a hidden part has twins."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration.stills import Mask, coarse_pixels, median, quadratic, robust_fit, spread, unlike
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats

APRON_MM = 10.0
ALIKE = 14.0
"""Grey levels."""
Shades = NDArray[np.float32]


class Pattern:
    """Fills the hidden parts of a field's picture from their twins."""

    def __init__(self, field: Field) -> None:
        self._field, self._shape = field, field.empty.shape
        self._grid = coarse_pixels(self._shape)
        self._mm = field.to_field(self._grid)
        self._far = np.array([field.size.length_mm, field.size.width_mm])
        self._px_per_mm = float(field.lens.px_per_mm(self._far / 2))
        self._x, self._y = cv2.split(spread(self._mm, self._shape))

    def first_guess(self, picture: Image) -> Image:
        """Only what the pattern bears out. That loses the figures, and with them some of the art."""
        size, light = self._field.size, self._light(picture)
        even = _picture(picture / light)
        guess = median([self._by_tens(even, tens) for tens in range(9)])
        ends = (self._x < 0.6 * size.yard_mm) | (self._x > size.length_mm - 0.6 * size.yard_mm)
        ends &= (self._y > 0) & (self._y < size.width_mm)
        guess[ends] = self._along_yard_lines(even)[ends]
        for twin_mm in (self._far - self._mm, self._mm * [-1, 1] + [size.length_mm, 0]):
            agree = self._blurred(unlike(self._twin(even, twin_mm), even), 2.0) < ALIKE
            guess[agree] = even[agree]
        reach = np.abs(self._x - size.length_mm / 2) - size.length_mm / 2 - size.end_zone_mm
        outside = (reach > -2) | (np.abs(self._y - size.width_mm / 2) > size.width_mm / 2 + APRON_MM)
        outside |= (reach > -size.end_zone_mm) & ~ends
        return np.where(outside[..., None], picture, _picture(guess * light))

    def mended(self, picture: Image, holes: Mask, shaded: Mask) -> Image:
        """Fill the holes from whichever twin fits the surroundings best. Lift shadows from `shaded` too."""
        if not (holes | shaded).any():
            return picture
        coarse = self._grid.shape[1::-1]
        known, own = (~holes).astype(np.float32), picture.astype(np.float32)
        clear = (~holes & ~shaded).astype(np.uint8)
        small = cv2.resize(picture, coarse, interpolation=cv2.INTER_AREA)
        unsure = (cv2.resize(known, coarse, interpolation=cv2.INTER_AREA) < 0.99).astype(np.uint8)
        smear = cv2.resize(cv2.inpaint(small, unsure, 2, cv2.INPAINT_TELEA), self._shape[1::-1])
        best, least = smear.astype(np.float32), np.full(holes.shape, 60.0, np.float32)
        for twin_mm in self._twins_mm():
            twin, usable = self._twin(picture, twin_mm), self._twin(known, twin_mm)
            usable = np.asarray(cv2.erode((usable > 0.99).astype(np.uint8), np.ones((3, 3))))
            both_clear = (clear & self._twin(clear, twin_mm)).astype(np.float32)
            lit = twin + self._nearby(own - twin, both_clear, 25.0).clip(-40, 40)
            misfit = self._nearby(_unlike_in_shade(own, lit), known * usable, 4.0, 30.0)
            misfit += 4 * (1 - self._twin(clear, twin_mm))
            better = (usable > 0) & (misfit < least)
            best[better], least[better] = lit[better], misfit[better]
        lifted = shaded & (self._blurred(_unlike_in_shade(own, best), 1.0) < ALIKE) & (least < 60)
        return np.where((holes | lifted)[..., None], _picture(best), picture)

    def _twins_mm(self) -> Iterator[Floats]:
        middle = self._far / 2
        about = self._mm - middle
        for turned in (-about, about * [-1, 1], about * [1, -1]):
            yield middle + turned
        for yards in (10, -10, 20, -20, 30, -30):
            yield self._mm + np.array([yards * self._field.size.yard_mm, 0])
        for turned in (about[..., ::-1] * [1, -1], about[..., ::-1] * [-1, 1]):  # For a round logo.
            yield middle + turned

    def _twin(self, picture: NDArray[np.uint8] | Shades, twin_mm: Floats) -> NDArray[np.uint8]:
        where = spread(self._field.to_pixels(twin_mm), self._shape)
        return np.asarray(cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_LINEAR))

    def _by_tens(self, picture: Image, tens: int) -> Image:
        """The ten yards round one numbered line, repeated down the field."""
        size, scale = self._field.size, self._px_per_mm
        ten = 10 * size.yard_mm
        xs, ys = np.arange(-2, ten * scale + 3), np.arange((size.width_mm + 2 * APRON_MM) * scale + 2)
        mm = np.dstack(np.meshgrid(xs / scale + (tens + 0.5) * ten, ys / scale - APRON_MM))
        where = self._field.to_pixels(mm).astype(np.float32)
        tile = cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_CUBIC)
        u, v = (self._x - ten / 2) % ten * scale + 2, (self._y + APRON_MM) * scale
        return np.asarray(cv2.remap(tile, u, v, cv2.INTER_LINEAR), np.uint8)

    def _along_yard_lines(self, picture: Image) -> Image:
        size, scale = self._field.size, 2 * self._px_per_mm
        xs = np.arange((size.length_mm + 2 * size.end_zone_mm) * scale) / scale - size.end_zone_mm
        mm = np.dstack(np.meshgrid(xs, np.linspace(0.02, 0.98, 61) * size.width_mm))
        where = self._field.to_pixels(mm).astype(np.float32)
        usual = np.median(cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_LINEAR), axis=0)
        columns = ((self._x + size.end_zone_mm) * scale).round().clip(0, len(xs) - 1).astype(int)
        return np.asarray(usual.astype(np.uint8)[columns])

    def _light(self, picture: Image) -> Shades:
        """How the turf's brightness varies over the field."""
        inside = ((self._mm > 0) & (self._mm < self._far)).all(-1)
        u, v = self._grid[inside].round().astype(int).T
        levels, terms = picture[v, u].astype(float) + 5, quadratic(self._grid, self._shape)
        fit = robust_fit(terms[inside], levels / np.median(levels, 0), 0.12)
        return spread((terms @ fit).clip(0.5, 1.6), self._shape)

    def _blurred(self, shades: cv2.typing.MatLike, sigma_mm: float) -> Shades:
        return np.asarray(cv2.GaussianBlur(shades, (0, 0), sigma_mm * self._px_per_mm), np.float32)

    def _nearby(self, values: Shades, weights: Shades, sigma_mm: float, otherwise: float = 0.0) -> Shades:
        """A weighted mean round each pixel, which looks further afield where the weights are thin."""
        coarse, weights = self._grid.shape[1::-1], weights if values.ndim == 2 else weights[..., None]
        parts = [
            cv2.resize(part, coarse, interpolation=cv2.INTER_AREA) for part in (values * weights, weights)
        ]
        sigma = sigma_mm * self._px_per_mm * coarse[0] / self._shape[1]
        total, weight = (
            cv2.GaussianBlur(part, (0, 0), sigma) + 0.05 * cv2.GaussianBlur(part, (0, 0), 3 * sigma)
            for part in parts
        )
        weight = weight if values.ndim == 2 else weight[..., None]
        return spread((total + 1e-4 * otherwise) / (weight + 1e-4), self._shape)


def _unlike_in_shade(own: Shades, twin: Shades) -> Shades:
    """How far two pictures differ by more than a shadow on the first."""
    ratio = cv2.cvtColor(own, cv2.COLOR_BGR2GRAY) / (np.abs(cv2.cvtColor(twin, cv2.COLOR_BGR2GRAY)) + 1)
    shade = ratio.clip(0.5, 1)
    return np.asarray(unlike(own, twin * cv2.merge([shade] * 3)) + 10 * (1 - shade), np.float32)


def _picture(shades: NDArray[np.floating]) -> Image:
    return np.asarray((shades + 0.5).clip(0, 255), np.uint8)
