"""Dead and fast spots, for the commissioner's playability test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from controller.board.speed.pace import Heat, Stride
from vision.sizes import FieldSize

COLUMNS, ROWS = 10, 5
DEAD, FAST = 0.7, 1.4
_LEAST_YD_S = 0.3  # About what the camera's noise reads on a figure that stands still.
# How far a patch's speed, and a figure's, are expected to stray, against the scatter of one crossing.
_PATCH_DOUBT, _FIGURE_DOUBT = 0.1, 0.3

Patch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class FieldMap:
    """The pace in each part of the field, as a share of the usual."""

    shares: tuple[tuple[float | None, ...], ...]
    """Rows from the top sideline, and 10-yard columns from the left goal line.

    Each is the speed there as a share of the field's median, or None where fewer than two figures ran.
    """

    def _patches(self, low: float, high: float) -> list[Patch]:
        return [
            (row, column)
            for row, shares in enumerate(self.shares)
            for column, share in enumerate(shares)
            if share is not None and low <= share < high
        ]

    @property
    def dead(self) -> list[Patch]:
        return self._patches(0, DEAD)

    @property
    def fast(self) -> list[Patch]:
        return self._patches(FAST, np.inf)

    @property
    def words(self) -> str:
        lanes = "top", "upper middle", "middle", "lower middle", "bottom"
        lines = [f"{len(self._patches(0, np.inf))} of {ROWS * COLUMNS} patches were measured."]
        for name, patches in ("Dead", self.dead), ("Fast", self.fast):
            lines += [
                f"{name} spot: {column * 10} to {column * 10 + 10} yards from the left goal line, "
                f"{lanes[row]} lane, {self.shares[row][column]:.0%} of the usual speed."
                for row, column in patches
            ]
        return "\n".join(lines if len(lines) > 1 else [*lines, "None of them is dead or fast."])


def map_field(heats: Sequence[Heat], field: FieldSize) -> FieldMap:
    """Fit each speed as a figure's own times its patch's, so that a slow base is not taken for a dead spot.

    That needs paths that cross: run the figures along the field and also across it, at one level.
    """
    crossings: dict[tuple[int, Patch], list[Stride]] = defaultdict(list)
    runners = [runner for heat in heats for runner in heat.runners]
    for number, runner in enumerate(runners):
        for stride in runner.strides:
            row, column = stride.y_mm / field.width_mm * ROWS, stride.x_mm / field.length_mm * COLUMNS
            if 0 <= row < ROWS and 0 <= column < COLUMNS:
                crossings[number, (int(row), int(column))].append(stride)
    patches = ROWS * COLUMNS
    terms = np.zeros((len(crossings), patches + len(runners)))
    logs = np.zeros(len(crossings))
    for line, ((number, (row, column)), strides) in enumerate(crossings.items()):
        terms[line, [row * COLUMNS + column, patches + number]] = 1
        yd_s = sum(stride.yards for stride in strides) / sum(stride.seconds for stride in strides)
        logs[line] = np.log(max(yd_s, _LEAST_YD_S))
    measured = terms[:, :patches].sum(axis=0) >= 2
    if not measured.any():
        return FieldMap(((None,) * COLUMNS,) * ROWS)
    doubts = np.diag([_PATCH_DOUBT**2] * patches + [_FIGURE_DOUBT**2] * len(runners))
    fit = np.linalg.solve(terms.T @ terms + doubts, terms.T @ (logs - np.median(logs)))[:patches]
    shares = np.exp(fit - np.median(fit[measured]))
    flat = [float(share) if known else None for share, known in zip(shares, measured, strict=True)]
    return FieldMap(tuple(tuple(flat[row * COLUMNS : (row + 1) * COLUMNS]) for row in range(ROWS)))
