"""A view from straight above, into which each frame of a moving phone is laid."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import map_coordinates

from vision.calibration.stills import Mask
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats, Lens, transform
from vision.paint.labels import Labels
from vision.registration.phone import Phone
from vision.sizes import BaseSize, FieldSize

_BACKWARD_LINEAR = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
SMOOTHED_PAST = (1.5, 2.6)
"""A frame that is so many times finer than the view is first smoothed over three pixels, or five."""


@dataclass(frozen=True)
class TopView:
    """A rectangle of the phone's millimetres, as a picture. Figures still lean away from the phone."""

    phone: Phone
    low_mm: Floats
    high_mm: Floats
    px_per_mm: float

    @property
    def size_px(self) -> tuple[int, int]:
        width, height = ((self.high_mm - self.low_mm) * self.px_per_mm).round().astype(int).tolist()
        return width, height

    def to_mm(self, points_px: Floats) -> Floats:
        return self.low_mm + points_px / self.px_per_mm

    def to_px(self, points_mm: Floats) -> Floats:
        return (points_mm - self.low_mm) * self.px_per_mm

    def to_frame(self, move: Floats) -> Floats:
        """The homography from its pixels to those of a frame, which lies by `move` from the tapped one."""
        step, (x, y) = 1 / self.px_per_mm, self.low_mm
        return np.asarray(move @ self.phone.ground @ np.array([[step, 0, x], [0, step, y], [0, 0, 1]]))

    def laid(self, image: Image, move: Floats, behind: Image | None = None) -> Image:
        """`behind` shows where the frame does not reach."""
        to_frame, (width, height) = self.to_frame(move), self.size_px
        here, beside = transform(to_frame, np.array([[width / 2, height / 2], [width / 2 + 1, height / 2]]))
        if side := 2 * bisect(SMOOTHED_PAST, float(np.linalg.norm(beside - here))):
            image = np.asarray(cv2.GaussianBlur(image, (side + 1, side + 1), 0), np.uint8)
        page = cv2.warpPerspective(image, to_frame, self.size_px, flags=_BACKWARD_LINEAR)
        behind = np.zeros((height, width, 3), np.uint8) if behind is None else behind
        return np.asarray(cv2.copyTo(behind, self._beyond(to_frame), page), np.uint8)

    def _beyond(self, to_frame: Floats) -> Image:
        """One wherever a frame does not reach."""
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
        page = transform(to_frame, corners * self.size_px)
        frame = 1 + corners * np.subtract(self.phone.size_px, 3)
        area, shared = cv2.intersectConvexConvex(page.astype(np.float32), frame.astype(np.float32))
        beyond = np.ones(self.size_px[::-1], np.uint8)
        if area > 0:
            outline = transform(np.linalg.inv(to_frame).astype(float), shared.reshape(-1, 2).astype(float))
            cv2.fillConvexPoly(beyond, outline.round().astype(np.int32), [0])
        return beyond

    def shown(self, move: Floats) -> Mask:
        """Where a frame reaches."""
        return np.asarray(cv2.dilate(self._beyond(self.to_frame(move)), np.ones((3, 3), np.uint8)) == 0)

    def field(
        self, corner_mm: Floats, size: FieldSize, base: BaseSize, empty: Image, error_mm: float
    ) -> Field:
        """`corner_mm` is where the left goal line meets the far sideline."""
        (u, v), scale = self.to_px(corner_mm), self.px_per_mm
        below = self.phone.x_mm - float(corner_mm[0]), -float(corner_mm[1])
        ground = np.array([[scale, 0, u], [0, scale, v], [0, 0, 1]])
        lens = Lens(ground, (0.0, 0.0), np.eye(3), below, self.phone.height_mm)
        return Field(size, base, lens, empty, error_mm, guessed=True, measured=False)

    def any_field(self, base: BaseSize, empty: Image) -> Field:
        """One that covers the picture, for finding figures before the lines are known."""
        length_mm, width_mm = (self.high_mm - self.low_mm).tolist()
        size = FieldSize(max(length_mm, width_mm, 250), max(width_mm, 120), 15)
        return self.field(self.low_mm, size, base, empty, 0.0)


class Plan:
    """Owns the empty field as seen from above, and the labels of its paint, averaged over several frames."""

    def __init__(
        self, view: TopView, empty: Image, seen: Mask, labels: Sequence[Labels], step_mm: float
    ) -> None:
        """`step_mm` is from one yard line to the next."""
        self.view, self.empty, self.seen, self.step_mm, self._labels = view, empty, seen, step_mm, labels

    def chances(self, kind: int, axis: int, across_mm: Floats, along_mm: Floats) -> Floats:
        """A row for each of `along_mm`. `across_mm` are on `axis`. NaN where no frame reaches."""
        grid_mm, total, count = _grid(axis, across_mm, along_mm), 0.0, 0.0
        for one in self._labels:
            cells = transform(np.linalg.inv(one.to_picture) @ self.view.phone.ground, grid_mm)
            chances = map_coordinates(
                one.chances[kind], [cells[..., 1], cells[..., 0]], float, 1, cval=np.nan
            )
            total, count = total + np.nan_to_num(chances), count + np.isfinite(chances)
        return np.asarray(total / np.where(count, count, np.nan))

    def colours(self, axis: int, across_mm: Floats, along_mm: Floats) -> Floats:
        """Laid out as `chances` are. NaN where the field was never seen."""
        at = self.view.to_px(_grid(axis, across_mm, along_mm)).astype(np.float32)
        colours = cv2.remap(self.empty, at[..., 0], at[..., 1], cv2.INTER_LINEAR)
        seen = cv2.remap(self.seen.view(np.uint8), at[..., 0], at[..., 1], cv2.INTER_NEAREST)
        return np.where(seen[..., None], colours, np.nan)


def _grid(axis: int, across_mm: Floats, along_mm: Floats) -> Floats:
    grid = np.dstack(np.meshgrid(across_mm, along_mm))
    return grid[..., ::-1] if axis else grid
