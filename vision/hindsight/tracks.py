"""One figure's path through a recording, told from its end, when his shape, team and front are best known."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from vision.hindsight.recording import KeptFrame
from vision.lens import Floats
from vision.scene import SIDES, Pose
from vision.sizes import BaseSize

FLAT = 0.5
"""Above this chance of a flat base, the picture bears a pose out."""
UNEXPLAINED_MM = 1.5
"""The error of a pose that it does not."""
BREAK_S = 0.3
ABOUT_S = 0.2
"""An edge that shows within this long of a frame is known in that frame."""


@dataclass
class Track:
    """Owns one figure's poses over frames in which no hand can have moved him."""

    player: int
    frames: list[int]
    """Their places in the recording."""
    times: Floats
    live: list[Pose]
    known: Pose
    """The last in which he plainly stood."""
    places: Floats
    """x, y and heading in radians, for each frame."""
    shape: Floats
    spreads: Floats
    flat: Floats
    clarity: Floats
    """How plainly each of his `SIDES` showed, as an inverse variance."""
    measured: NDArray[np.bool_]
    """By the second look."""

    def pose(self, row: int) -> Pose:
        live, known, flat = self.live[row], self.known, float(self.flat[row])
        borne_out = flat > FLAT
        if not borne_out and not (live.upright and live.seen):
            return replace(live, jersey=known.jersey, jersey_odds=known.jersey_odds, flat=flat)
        (x, y, heading), (half_length, half_width, front, back) = (
            self.places[row].tolist(),
            self.shape.tolist(),
        )
        spread = self.spreads[row] if borne_out else np.diag([1, 1, 0.01]) * UNEXPLAINED_MM**2
        return replace(
            known,
            x_mm=x,
            y_mm=y,
            heading_deg=math.degrees(heading) % 360,
            upright=True,
            seen=True,
            steady=borne_out,
            sigma_mm=math.sqrt(max(spread[0, 0], spread[1, 1])),
            spread=tuple(spread.ravel().tolist()),
            size_mm=(2 * half_length, 2 * half_width),
            corners_mm=(front, back),
            flat=flat,
            clarity=self._clarity(row),
        )

    def _clarity(self, row: int) -> tuple[float, ...]:
        if not self.measured[row]:
            turned = math.cos(math.radians(self.live[row].heading_deg) - self.places[row, 2]) < 0
            clarity = self.live[row].clarity
            return clarity[SIDES // 2 :] + clarity[: SIDES // 2] if turned else clarity
        about = self.measured & (np.abs(self.times - self.times[row]) < ABOUT_S)
        return tuple(self.clarity[about].mean(0).tolist())


def tracks_of(frames: list[KeptFrame], base: BaseSize) -> list[Track]:
    runs: list[list[tuple[int, Pose]]] = []
    latest: dict[int, list[tuple[int, Pose]]] = {}
    for k, frame in enumerate(frames):
        for pose in () if frame.handled or frame.scene.trouble else frame.scene.poses:
            run = latest.get(pose.player)
            if run is None or run[-1][0] < k - 1 or frame.time_s - frames[k - 1].time_s > BREAK_S:
                run = latest[pose.player] = []
                runs.append(run)
            run.append((k, pose))
    return [_track(run, frames, base) for run in runs]


def _track(run: list[tuple[int, Pose]], frames: list[KeptFrame], base: BaseSize) -> Track:
    numbers, live = [k for k, _ in run], [pose for _, pose in run]
    stood = [row for row, pose in enumerate(live) if pose.seen and pose.upright and pose.flat > FLAT]
    last = ([row for row in stood if live[row].steady] or stood or [len(live) - 1])[-1]
    known, places = (
        live[last],
        np.array([(pose.x_mm, pose.y_mm, math.radians(pose.heading_deg)) for pose in live]),
    )
    # Where the live pass changed its mind about his front, its later mind holds.
    headings = np.unwrap(places[:, 2], period=math.pi)
    places[:, 2] = headings + places[last, 2] - headings[last]
    length_mm, width_mm = known.size_mm or (base.length_mm, base.width_mm)
    return Track(
        known.player,
        numbers,
        np.array([frames[k].time_s for k in numbers]),
        live,
        known,
        places,
        np.array([length_mm / 2, width_mm / 2, *known.corners_mm]),
        np.array([pose.spread or np.diag([1, 1, 0]).ravel() * pose.sigma_mm**2 for pose in live]).reshape(
            -1, 3, 3
        ),
        np.array([pose.flat * (pose.seen and pose.upright) for pose in live]),
        np.zeros((len(live), SIDES)),
        np.zeros(len(live), bool),
    )
