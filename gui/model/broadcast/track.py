"""Where every figure was during a play. It is saved beside the play's clip, for the highlights."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from common import archives
from common.errors import BadInput
from common.files import replacing
from controller.review.record import moment_of
from gui.model.broadcast.turf import POINTS_ACROSS, Turf
from vision.frames import Frame
from vision.lens import Floats
from vision.pictures import decode_picture
from vision.reel import Reel
from vision.replay import Packed

SUFFIX, VERSION = ".track", 1
_MOST_BYTES = 50_000_000
_OUTLINE_POINTS = 16
_NUMBERS = np.dtype("<f4")


def track_path(clip: Path) -> Path:
    """'play 0012 challenged.mov' and 'play 0012.mov' share 'play 0012.track'."""
    return clip.with_name(" ".join(clip.stem.split()[:2]) + SUFFIX)


class _Facts(msgspec.Struct):
    """`track.json`. Times are on the camera's clock, as in the game's log."""

    start_s: float
    times_s: list[float]
    players: list[int]
    bounds_px: tuple[float, float, float, float]
    base_px: float
    yard_lines_px: list[list[tuple[float, float]]]
    format: str = "buzzref track"
    version: int = VERSION


@dataclass(frozen=True, eq=False)
class Track:
    """The outline of each base in each frame that was tracked."""

    turf: Turf
    start_s: float
    """The camera's time at the first frame, tracked or not. A clip's own times count from there."""
    times_s: Floats
    players: tuple[int, ...]
    outlines_px: NDArray[np.float32]
    """By frame, player and point. Not a number where a figure was not seen."""

    @classmethod
    def of(cls, reel: Reel, frames: Iterable[int], turf: Turf) -> "Track":
        moments = [moment_of(reel, index) for index in frames]
        tracked = [moment for moment in moments if moment.outlines_px]
        players = sorted({int(player) for moment in tracked for player in moment.outlines_px})
        unseen = np.full((_OUTLINE_POINTS, 2), np.nan)
        outlines_px = np.array(
            [[moment.outlines_px.get(player, unseen) for player in players] for moment in tracked], np.float32
        ).reshape(len(tracked), len(players), _OUTLINE_POINTS, 2)
        times_s = np.array([moment.time_s for moment in tracked])
        return cls(turf, moments[0].time_s, times_s, tuple(players), outlines_px)

    def outlines_at(self, time_s: float) -> dict[int, Floats]:
        """Those of the nearest tracked frame."""
        if not self.players:
            return {}
        nearest = self.outlines_px[np.abs(self.times_s - time_s).argmin()].astype(float)
        return {one: line for one, line in zip(self.players, nearest, strict=True) if np.isfinite(line[0, 0])}

    def path_px(self, player: int | None, times_s: Floats) -> Floats | None:
        """The middle of one base at each time. None for a figure that was never seen."""
        if player not in self.players:
            return None
        middles = self.outlines_px[:, self.players.index(player)].mean(1)
        seen = np.isfinite(middles[:, 0])
        if not seen.any():
            return None
        return np.column_stack([np.interp(times_s, self.times_s[seen], axis) for axis in middles[seen].T])

    def write(self, path: Path) -> None:
        turf = self.turf
        facts = _Facts(
            self.start_s,
            self.times_s.round(4).tolist(),
            list(self.players),
            turf.bounds_px,
            turf.base_px,
            turf.yard_lines_px.round(2).tolist(),
        )
        with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
            archive.writestr("track.json", msgspec.json.encode(facts))
            archive.writestr("outlines", self.outlines_px.astype(_NUMBERS).tobytes())
            archive.writestr("empty.jpg", Packed.of(Frame(0, turf.empty)).jpeg)

    @classmethod
    def read(cls, path: Path) -> "Track":
        try:
            with archives.opened(path) as archive:
                facts = msgspec.convert(archives.facts_in(archive, "track", VERSION, f"'{path}'"), _Facts)
                outlines = np.frombuffer(archives.member(archive, "outlines", _MOST_BYTES), _NUMBERS)
                empty = decode_picture(archives.member(archive, "empty.jpg", _MOST_BYTES), f"'{path}'")
            lines_px = np.array(facts.yard_lines_px).reshape(101, POINTS_ACROSS, 2)
            shape = (len(facts.times_s), len(facts.players), _OUTLINE_POINTS, 2)
            turf = Turf(lines_px, facts.bounds_px, facts.base_px, empty)
            return cls(
                turf, facts.start_s, np.array(facts.times_s), (*facts.players,), outlines.reshape(shape)
            )
        except archives.DAMAGE as error:
            raise BadInput(f"'{path}' is damaged. Delete it: its clip does without.") from error
