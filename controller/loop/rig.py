"""The parts that a loop runs. `buzzref` puts them together, real or simulated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from controller.board.interface import Board
from controller.loop.frame_rate import FrameRate
from controller.loop.messages import LetRun, LetThrow, LineUp
from vision.field import Field
from vision.frames import Camera

if TYPE_CHECKING:  # The window imports this module, and has no use for the tracker's kernels.
    from controller.pipeline import Pipeline


@dataclass(frozen=True, slots=True)
class LinedUp:
    """The simulated figures are in place, and these are the ones to tap."""

    since_s: float
    """Frames from before this still show the last play."""
    carrier_px: tuple[float, float] | None
    passer_px: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Rig:
    """A board, and the camera and pipeline that go with it, if any."""

    board: Board
    level: float
    camera: Camera | None = None
    make_pipeline: Callable[[], "Pipeline"] | None = None
    """May be slow: the board and the picture work meanwhile."""
    line_up: Callable[[LineUp], LinedUp] | None = None
    """Only a simulator can set its own figures."""
    let_run: Callable[[LetRun | LetThrow], None] | None = None
    make_frame_rate: Callable[[], FrameRate] = FrameRate


def pipeline_for(field: Field) -> "Pipeline":
    from controller.pipeline import Pipeline  # Slow to import, so it waits until the picture is up.

    return Pipeline(field)
