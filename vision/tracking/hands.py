"""What covers the field, on a coarse grid: hands, and things that no followed figure explains."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.tracking.figure import FALLEN, STANDING, Figures, Model, cover, slant_at
from vision.tracking.kernel import kernel
from vision.tracking.landmarks import SOLID, find_covered
from vision.tracking.steadier import Steadier

APRON_MM = 28.0
FIGURE_MM = 36.0
"""How tall a figure is, at most."""
EVERY_S = 0.4
ARM_MM2, PLAIN_LEVELS = 1500.0, 22.0
LEAST_CELLS = 2
"""Of nine, for something that may be a figure."""
SQUARE = np.ones((3, 3), np.uint8)


class HandFinder:
    """Owns the grid of what differs from the empty field."""

    def __init__(self, steadier: Steadier, base: Model, apron_mm: float = APRON_MM) -> None:
        """An arm comes from beyond the apron, which lies round the field."""
        self._steadier, self._base = steadier, base
        self.pitch_mm = max(7.0, base.half_width)
        self._grid: Floats = steadier.spots(self.pitch_mm, apron_mm)
        self._origin = np.array([-steadier.field.size.end_zone_mm - apron_mm, -apron_mm])
        height, width = steadier.view.image.shape[:2]
        shown: NDArray[np.uint8] = np.asarray(
            ((self._grid[..., :2] > 8) & (self._grid[..., :2] < [width - 9, height - 9]))
            .all(-1)
            .astype(np.uint8)
        )
        self._border = (
            cv2.erode(shown, SQUARE, iterations=2, borderType=cv2.BORDER_CONSTANT, borderValue=[0]) == 0
        )
        self.unexplained = np.zeros(shown.shape, np.uint8)
        self._looked = np.zeros(shown.shape, np.uint8)
        self._hand: NDArray[np.uint8] | None = None
        ring = self._border & (shown > 0) & (np.indices(shown.shape).sum(0) % 3 == 0)
        self._edge, self._on_edge = self._grid[ring][None], np.zeros((1, ring.sum()), np.uint8)
        self._was_on_edge, self._updated_s = 0, -math.inf
        self._crowd: NDArray[np.uint8] | None = None
        """Round each cell, how many are unexplained and not yet looked at. None once that has changed."""

    @property
    def hands(self) -> bool:
        return self._hand is not None

    def watch(self, figures: Figures, time_s: float) -> bool:
        """An arm must cross the border, so most frames need only that. Gives whether all was looked at."""
        find_covered(self._steadier.view, self._edge, self._on_edge)
        if (
            self.hands
            or self._on_edge.sum() > self._was_on_edge + 2 * SOLID
            or abs(time_s - self._updated_s) > EVERY_S
        ):
            self._was_on_edge = int(self._on_edge.sum())
            self.update(figures, time_s)
            cover(figures, figures["under_hand"])
            return True
        return False

    def update(self, figures: Figures, time_s: float) -> None:
        self._updated_s = time_s
        self._find_hands(figures)
        figures["under_hand"] = self._under_hand(figures)

    def explain(self, figures: Figures) -> None:
        """Clears what these figures cover."""
        self._crowd = None
        _explain(self._steadier.view.lens, self._base, figures, self._origin, self.pitch_mm, self.unexplained)

    def _find_hands(self, figures: Figures) -> None:
        find_covered(self._steadier.view, self._grid, self.unexplained)
        self.explain(figures)
        self._hand = None
        thick = cv2.erode(cv2.medianBlur(self.unexplained // SOLID, 3), SQUARE)
        if not cv2.countNonZero(thick):
            return
        # An arm is thick, and comes from outside.
        _, labels, sizes, _ = cv2.connectedComponentsWithStats(cv2.dilate(thick, SQUARE))
        areas_mm2 = sizes[:, cv2.CC_STAT_AREA] * self.pitch_mm**2
        arms = [k for k in np.unique(labels[self._border]) if k and areas_mm2[k] > ARM_MM2]
        if not self._steadier.field.measured:
            # A phone's frame ends anywhere inside the grid. There an arm is known by its size and plainness.
            large = np.flatnonzero(areas_mm2 > 2 * ARM_MM2)
            arms += [k for k in large if k and self._is_plain((labels == k) & (thick > 0))]
        # Widened: fingers are thin, and figures hide a hand from the grid.
        if arms:
            self._hand = np.asarray(
                cv2.dilate(np.isin(labels, arms).astype(np.uint8), SQUARE, iterations=3), np.uint8
            )
            self._looked[self._hand > 0] = 0

    def _is_plain(self, cells: NDArray[np.bool_]) -> bool:
        """Of one colour, as skin or a sleeve is and a pile of figures is not."""
        image = self._steadier.view.image
        u, v = self._grid[cells][:, :2].astype(int).clip(0, np.array(image.shape[1::-1]) - 1).T
        colours = image[v, u].astype(float)
        return bool(np.median(np.abs(colours - np.median(colours, 0)).max(1)) < PLAIN_LEVELS)

    def _under_hand(self, figures: Figures) -> NDArray[np.bool_]:
        if self._hand is None:
            return np.zeros(len(figures), bool)
        cells = (
            ((np.column_stack([figures["x"], figures["y"]]) - self._origin) / self.pitch_mm)
            .round()
            .astype(int)
        )
        columns, rows = cells.clip(0, np.array(self._hand.shape[::-1]) - 1).T
        return np.asarray(self._hand[rows, columns] > 0)

    def stranger(self, within: tuple[float, float, float] | None = None) -> tuple[float, float] | None:
        """The middle of the largest thing that is not a known figure, a hand, or looked at already.

        `within` is a place, and how far from it to search.
        """
        if self._crowd is None:
            fresh = (self.unexplained > 0) > self._looked
            if self._hand is not None:
                fresh &= self._hand == 0
            counts = cv2.filter2D(fresh.view(np.uint8), -1, SQUARE, borderType=cv2.BORDER_CONSTANT)
            self._crowd = np.asarray(counts, np.uint8)
        rows, columns = self._cells_round(*within) if within else (slice(0, None), slice(0, None))
        _, most, _, (column, row) = cv2.minMaxLoc(self._crowd[rows, columns])
        if most < LEAST_CELLS:
            return None
        left, top = self._origin.tolist()
        return left + (columns.start + column) * self.pitch_mm, top + (rows.start + row) * self.pitch_mm

    def looked_at(self, x: float, y: float, reach_mm: float) -> None:
        self._looked[self._cells_round(x, y, reach_mm)], self._crowd = 1, None

    def _cells_round(self, x: float, y: float, reach_mm: float) -> tuple[slice, slice]:
        left, top = (round((mm - reach_mm - self._origin[k]) / self.pitch_mm) for k, mm in enumerate((x, y)))
        side = round(2 * reach_mm / self.pitch_mm) + 1
        return slice(max(top, 0), max(top + side, 0)), slice(max(left, 0), max(left + side, 0))

    def forget(self) -> None:
        self._looked[:], self._crowd = 0, None

    def covered(self) -> Floats:
        """Every spot that a hand covers, in millimetres."""
        return np.zeros((0, 2)) if self._hand is None else self._mm(self._hand)

    def places(self) -> Floats:
        """Every spot at or beside something unexplained, in millimetres."""
        return self._mm(cv2.dilate(self.unexplained, SQUARE))

    def _mm(self, cells: cv2.typing.MatLike) -> Floats:
        return np.asarray(self._origin + np.argwhere(cells)[:, ::-1] * self.pitch_mm)


@kernel
def _explain(
    lens: Floats, base: Model, figures: Figures, origin: Floats, pitch: float, cells: NDArray[np.uint8]
) -> None:
    for figure in figures:
        if figure.state != STANDING and figure.state != FALLEN:
            continue
        sx, sy = slant_at(lens, figure.x, figure.y, base.height)
        reach = base.half_length + 3 if figure.state == STANDING else FIGURE_MM
        for height in (0.0, FIGURE_MM * 0.8):
            column, row = (
                (figure.x + sx * height - origin[0]) / pitch,
                (figure.y + sy * height - origin[1]) / pitch,
            )
            span = reach / pitch
            for i in range(max(0, math.ceil(row - span)), min(cells.shape[0], int(row + span) + 1)):
                for j in range(max(0, math.ceil(column - span)), min(cells.shape[1], int(column + span) + 1)):
                    if (i - row) ** 2 + (j - column) ** 2 < span**2:
                        cells[i, j] = 0
