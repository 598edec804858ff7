"""From a recording to everything that may have happened to the carrier in it, each with its chance."""

import math
from dataclasses import replace

import numpy as np

from vision.field import Field
from vision.hindsight.approaches import FELL, SLIGHT, Approaches, opposed
from vision.hindsight.census import SIDE_PX, census, unclaimed
from vision.hindsight.falls import Topple, topples
from vision.hindsight.recording import Canvas, KeptFrame, Recording
from vision.hindsight.retrace import Retracer
from vision.hindsight.tracks import Track, tracks_of
from vision.hindsight.unexplained import mysteries
from vision.scene import Pose
from vision.sightings import Extent, Fall, PossibleFall, Retrospect, Sightings
from vision.sizes import BaseSize
from vision.spotting import measure
from vision.tracking.finder import Finder, Found
from vision.tracking.outline import footprint, gap_between

CLOSE_MM, BLOCKING_MM = 5.0, 3.0
"""A figure this near the carrier is measured again, and so is one this near to an opponent who is."""
BEFORE_S, AFTER_S = 0.3, 0.75
"""Round such a moment: long enough for the approach, and for a fall that follows."""
MOST_READINGS = 900
"""Of one figure in one frame. Those who came nearest have them first."""


class SecondLook:
    """Owns the finder and the picture that second looks use, apart from the live pass's own."""

    def __init__(self, field: Field) -> None:
        self._field, self._canvas = field, Canvas()
        self._finder: Finder | None = None

    def over(self, recording: Recording) -> Retrospect:
        frames, field = recording.frames, self._field
        tracks = tracks_of(frames, field.base)
        found = self._measure_again(recording, tracks)
        poses: list[dict[int, Pose]] = [{} for _ in frames]
        for track in tracks:
            for row, k in enumerate(track.frames):
                poses[k][track.player] = track.pose(row)
        strays = {k: unclaimed(seen, poses[k].values()) for k, seen in found.items()}
        toppled = [(track, one) for track in tracks for one in topples(track, strays) if one.chance > SLIGHT]
        falls = [self._fall(track, one, poses) for track, one in toppled]
        fell = {
            track.player: float(track.times[one.stood]) for track, one in toppled[::-1] if one.chance > FELL
        }
        approaches = Approaches(frames, poses, tracks, field, fell)
        carriers = {frame.carrier for frame in frames}
        return Retrospect(
            tuple(self._sightings(frames, poses, fell)),
            tuple(one for track in tracks if track.player in carriers for one in approaches.of(track)),
            tuple(falls),
            tuple(mysteries(frames, poses, strays, fell, field)),
        )

    def _measure_again(self, recording: Recording, tracks: list[Track]) -> dict[int, list[Found]]:
        """Gives what the finder saw."""
        frames, base = recording.frames, recording.base
        if base is None or not any(frame.patch for frame in frames):
            return {}
        usual = BaseSize(2 * base.half_length, 2 * base.half_width, base.height)
        self._finder = self._finder or Finder(usual, (SIDE_PX,), from_the_side=not self._field.measured)
        self._finder.base = usual
        found = census(frames, self._finder, base, self._canvas)
        hints = {
            k: [
                np.array([one.x, one.y, one.heading])
                for one in unclaimed(seen, frames[k].scene.poses)
                if one.lean < 0.3
            ]
            for k, seen in found.items()
        }
        retracer, left = Retracer(frames, base, recording.margin_mm, self._canvas), MOST_READINGS
        for track, rows in _in_question(frames, tracks, self._field.base):
            rows = [row for row in rows if frames[track.frames[row]].patch][: max(left, 0)]
            retracer.retrace(track, rows, hints)
            left -= len(rows)
        return found

    def _fall(self, track: Track, topple: Topple, poses: list[dict[int, Pose]]) -> PossibleFall:
        then, base = poses[track.frames[topple.began]], self._field.base
        touched = measure.room(then[track.player], then.values(), base, 2.0) < 2.0
        time_s = float(track.times[topple.began])
        fall = Fall(time_s, track.player, touched, self._extent(then[track.player]))
        return PossibleFall(fall, topple.chance, topple.signs)

    def _extent(self, pose: Pose) -> Extent:
        return measure.extent(pose, self._field.base, self._field.error_mm)

    def _sightings(
        self, frames: list[KeptFrame], poses: list[dict[int, Pose]], fell: dict[int, float]
    ) -> list[Sightings]:
        """Only where the carrier was. He stays where he last stood once he has fallen."""
        seen, base = list[Sightings](), self._field.base
        for frame, then in zip(frames, poses, strict=True):
            mine, extent, nearest = then.get(frame.carrier), None, None
            if seen and frame.time_s > fell.get(frame.carrier, math.inf):
                extent = seen[-1].carrier
            elif mine and mine.seen:
                extent = self._extent(mine)
                near = measure.neighbours(mine, then.values(), base, 12) if frame.seen.nearest else ()
                gaps = (measure.between(mine, one, base).gap for one in near if one.jersey != mine.jersey)
                nearest = min(gaps, key=lambda gap: gap.mm, default=None)
            seen.append(
                replace(frame.seen, carrier=extent, contacts=(), falls=(), blind=None, nearest=nearest)
            )
        return seen


def _in_question(
    frames: list[KeptFrame], tracks: list[Track], base: BaseSize
) -> list[tuple[Track, list[int]]]:
    """The carrier, then those who came close to him, then those who may have blocked them."""
    moments: dict[int, list[tuple[float, float]]] = {}

    def gaps(pose: Pose, frame: KeptFrame, within_mm: float) -> list[tuple[Pose, float]]:
        mine, near = footprint(pose, base), measure.neighbours(pose, frame.scene.poses, base, within_mm)
        measured = [(other, gap_between(mine, footprint(other, base))[0]) for other in near]
        return [
            (other, mm) for other, mm in measured if mm < within_mm + 8 * (not (other.seen and other.steady))
        ]

    for frame in frames:
        for mine in (pose for pose in frame.scene.poses if pose.player == frame.carrier):
            moments.setdefault(mine.player, []).append((frame.time_s, -math.inf))
            for other, mm in gaps(mine, frame, CLOSE_MM):
                rival = opposed(mine, other) > SLIGHT
                moments.setdefault(other.player, []).append((frame.time_s, mm if rival else 2 * CLOSE_MM))
                for blocker, _ in gaps(other, frame, BLOCKING_MM) if rival and mm < BLOCKING_MM else ():
                    moments.setdefault(blocker.player, []).append((frame.time_s, mm + BLOCKING_MM))
    wanted = []
    for track in tracks:
        if track.player in moments:
            times, nearness = np.array(moments[track.player]).T
            late = track.times[:, None] - times
            rows = np.flatnonzero(((late > -BEFORE_S) & (late < AFTER_S)).any(1)).tolist()
            wanted.append((nearness.min(), track, rows))
    return [(track, rows) for _, track, rows in sorted(wanted, key=lambda entry: entry[0])]
