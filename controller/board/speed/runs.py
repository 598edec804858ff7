"""Each figure's run in one heat, laid on a picture of the line-up. A rig and a phone both give this."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from controller.board.speed.curve import Curve
from controller.board.speed.pace import Heat
from vision.frames import Image
from vision.lens import Floats


@dataclass(frozen=True)
class Run:
    """One figure who was timed."""

    curve: Curve
    path_px: Floats
    """From where he stands in the picture."""


@dataclass(frozen=True)
class Runs:
    """The figures who were timed, from the top of the picture down."""

    yd_s: float
    """As a heat gives it."""
    figures: tuple[Run, ...]
    picture: Image

    @staticmethod
    def of(heat: Heat, picture: Image, to_pixels: Callable[[Floats], Floats]) -> "Runs":
        """Somebody must have been timed. `to_pixels` takes the field's millimetres into `picture`."""
        assert heat.yd_s is not None
        timed = (runner for runner in heat.runners if runner.yd_s is not None)
        figures = [Run(Curve(runner), to_pixels(np.array(runner.path_mm))) for runner in timed]
        return Runs(heat.yd_s, tuple(sorted(figures, key=lambda run: run.path_px[0, 1])), picture)

    @property
    def words(self) -> str:
        count = len(self.figures)
        return f"{self.yd_s:.1f} yd/s, from {count} figure{'s' * (count > 1)}."

    def nearest(self, x_px: float, y_px: float) -> int:
        """Whose path a tap is on. A tap on a figure who stands in another's path means that figure."""
        apart = [np.linalg.norm(run.path_px - (x_px, y_px), axis=1) for run in self.figures]
        figure_px = max(self.picture.shape) / 30
        return int(np.argmin([min(each.min(), each[0] - figure_px) for each in apart]))
