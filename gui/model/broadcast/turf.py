"""Where the field lies in the camera's picture, and which of its pixels no figure or hand covers."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.field import Field
from vision.frames import Image
from vision.lens import Floats

POINTS_ACROSS = 9
"""A lens bends a yard line, so each is kept as this many points."""
_SHAKE_PX = 7
"""The paint may move half this far between the empty picture and a live one."""
_SHADOW, _GLARE, _NOISE = 0.6, 1.12, 10
"""Bare turf may be this much darker or lighter than in the empty picture, give or take some levels."""
_LIGHT_STEP, _LIGHT_EVERY = 0.08, 15
"""A change of light by this share counts. It is looked for once in so many pictures."""
_SAMPLE_PX = 64


@dataclass(eq=False)
class Turf:
    """A calibrated field, as far as a broadcast needs it. Places are in the camera's pixels."""

    yard_lines_px: Floats
    """The line of every yard from the left goal line to the right one."""
    bounds_px: tuple[float, float, float, float]
    """Left, top, right and bottom of the field with its end zones and a margin."""
    base_px: float
    """The length of a base."""
    empty: Image
    _range: tuple[Image, Image] | None = field(default=None, init=False)
    _light: Floats = field(default_factory=lambda: np.ones(3), init=False)
    _pictures: int = field(default=0, init=False)

    @classmethod
    def of(cls, calibrated: Field) -> "Turf":
        size, margin_mm = calibrated.size, calibrated.base.length_mm / 2
        along, across = np.linspace(0, size.length_mm, 101), np.linspace(0, size.width_mm, POINTS_ACROSS)
        lines_px = calibrated.to_pixels(np.dstack(np.meshgrid(along, across, indexing="ij")))
        beyond_mm = size.end_zone_mm + margin_mm
        corners_px = calibrated.to_pixels(
            [
                (x, y)
                for x in (-beyond_mm, size.length_mm + beyond_mm)
                for y in (-margin_mm, size.width_mm + margin_mm)
            ]
        )
        left, top = np.maximum(corners_px.min(0), 0).tolist()
        right, bottom = np.minimum(corners_px.max(0), calibrated.empty.shape[1::-1]).tolist()
        px_per_mm = np.linalg.norm(lines_px[100] - lines_px[0], axis=1).mean() / size.length_mm
        base_px = float(px_per_mm * calibrated.base.length_mm)
        return cls(lines_px, (left, top, right, bottom), base_px, calibrated.empty)

    def line_px(self, from_left_yd: float) -> Floats:
        yard = min(max(int(from_left_yd), 0), 99)
        before, after = self.yard_lines_px[yard : yard + 2]
        return np.asarray(before + (after - before) * (from_left_yd - yard))

    def follow_light(self, picture: Image) -> None:
        """Call once for each picture, before `bare`. A lamp may have been switched since the calibration."""
        height, width = picture.shape[:2]
        same_size = self._range is not None and self._range[0].shape[:2] == (height, width)
        self._pictures += 1
        if same_size and self._pictures % _LIGHT_EVERY:
            return
        step = max(width // _SAMPLE_PX, 1)
        now = picture[::step, ::step, :3]
        then = cv2.resize(self.empty, now.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        light = (np.add(cv2.mean(now)[:3], 1)) / np.add(cv2.mean(then)[:3], 1)
        if same_size and np.abs(light / self._light - 1).max() < _LIGHT_STEP:
            return
        empty = cv2.cvtColor(cv2.resize(self.empty, (width, height)), cv2.COLOR_BGR2BGRA)
        square = np.ones((_SHAKE_PX, _SHAKE_PX), np.uint8)
        darkest = cv2.transform(cv2.erode(empty, square), _levels(light * _SHADOW, -_NOISE, 0))
        lightest = cv2.transform(cv2.dilate(empty, square), _levels(light * _GLARE, _NOISE, 255))
        self._range, self._light = (np.asarray(darkest, np.uint8), np.asarray(lightest, np.uint8)), light

    def bare(self, part: Image, box: tuple[slice, slice], outlines: NDArray[np.int32]) -> Image:
        """A mask that is set where the turf shows in `part`, the four-byte pixels of a picture's `box`.

        Colour finds bodies and hands. The outlines, in that picture's pixels, find a green base on green.
        """
        assert self._range
        mask = cv2.inRange(part, self._range[0][box], self._range[1][box])
        if len(outlines):
            cv2.fillPoly(mask, list(outlines), (0,), offset=(-box[1].start, -box[0].start))
        return np.asarray(mask, np.uint8)


def _levels(gains: Floats, offset: float, fourth_byte: float) -> Floats:
    """The matrix that scales and shifts the three colours, and sets the fourth byte."""
    return np.column_stack([np.diag([*gains, 0]), [offset, offset, offset, fourth_byte]])
