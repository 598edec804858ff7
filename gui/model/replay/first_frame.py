"""Where each figure stood as a play's clip began, so that a report can say whom to tap."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from common.versioned import JsonFormat
from controller.loop.messages import TrackedFigure
from vision.scene import Jersey

FORMAT = 1
_STORED = JsonFormat(FORMAT, "Delete it: its clip does without.")


class Tap(Struct, frozen=True):
    """A tap on one figure's base."""

    x_px: float
    y_px: float
    jersey: Jersey


class FirstFrame(Struct, frozen=True):
    """The file beside a clip. Figures are by the tracker's numbers, as the game's log has them."""

    figures: dict[int, Tap]
    format: int = FORMAT
    start_s: float | None = None
    """The camera's time at the clip's first frame."""
    field: str = ""
    """The name of the file, in the same folder, that has the calibration as it was then."""

    @classmethod
    def of(cls, figures: Iterable[TrackedFigure]) -> "FirstFrame":
        taps = {}
        for figure in figures:
            x_px, y_px = figure.outline_px.mean(axis=0).round().tolist()
            taps[int(figure.player)] = Tap(x_px, y_px, figure.jersey)
        return cls(taps)

    @classmethod
    def read(cls, path: Path) -> "FirstFrame":
        return _STORED.read(path, cls)

    def write(self, path: Path) -> None:
        path.write_bytes(msgspec.json.encode(self))
