"""Each time that another base came within reach of the carrier's, frame by frame, with every chance in it."""

import math
from dataclasses import replace

import numpy as np

from vision.field import Field
from vision.hindsight.recording import KeptFrame
from vision.hindsight.tracks import Track
from vision.lens import Floats
from vision.scene import Pose
from vision.sightings import Answer, Brush, Gap
from vision.spotting import measure, touch
from vision.spotting.contacts import contact_of

SLIGHT = 0.001
"""A smaller chance than this is left out."""
NEAR_MM = 30.0
"""Further apart than this, two figures' frames have no bearing on a touch."""
FELL = 0.5


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-min(max(log_odds, -30), 30)))


def opposed(one: Pose, other: Pose) -> float:
    mine, theirs = chance_of(one.jersey_odds), chance_of(other.jersey_odds)
    both_or_neither = mine * theirs + (1 - mine) * (1 - theirs)
    return both_or_neither if one.jersey is not other.jersey else 1 - both_or_neither


class Approaches:
    """Owns the paths of pairs of tracks, and the chance of a touch in each of their frames."""

    def __init__(
        self,
        frames: list[KeptFrame],
        poses: list[dict[int, Pose]],
        tracks: list[Track],
        field: Field,
        fell: dict[int, float],
    ) -> None:
        """`fell` gives when each fallen player last stood."""
        self._frames, self._poses, self._tracks, self._field, self._fell = frames, poses, tracks, field, fell
        self._pairs: dict[tuple[int, int], tuple[list[int], Floats, Floats]] = {}

    def of(self, carrier: Track) -> list[tuple[Brush, ...]]:
        found = []
        for other in self._tracks:
            if other.player == carrier.player or opposed(carrier.known, other.known) < SLIGHT:
                continue
            numbers, path, chances = self._pair(carrier, other)
            close = touch.within_reach(path[:, touch.GAP], path[:, touch.SIGMA]) | (chances > SLIGHT)
            for start, end in np.flatnonzero(np.diff(close, prepend=False, append=False)).reshape(-1, 2):
                rows = [row for row in range(start, end) if chances[row] > SLIGHT]
                rows = [row for row in rows if self._carries(carrier, numbers[row])]
                stood = [
                    row for row in rows if path[row, touch.TIME] <= self._fell.get(other.player, math.inf)
                ]
                # One who fell against the carrier cannot tackle again until they have parted.
                if stood and chances[stood].max() > FELL:
                    rows = stood
                if rows:
                    found.append(tuple(self._brush(carrier, other, row) for row in rows))
        return found

    def _carries(self, carrier: Track, frame: int) -> bool:
        kept = self._frames[frame]
        return kept.carrier == carrier.player and kept.time_s <= self._fell.get(carrier.player, math.inf)

    def _pair(self, one: Track, other: Track) -> tuple[list[int], Floats, Floats]:
        """Their frames, their path and the chances."""
        key = id(one), id(other)
        if key not in self._pairs:
            numbers = [k for k in sorted(set(one.frames) & set(other.frames)) if self._near(k, one, other)]
            rows = [self._row(k, one.player, other.player) for k in numbers]
            path, chances = np.array(rows).reshape(-1, touch.COLUMNS), np.zeros(len(rows))
            times = path[:, touch.TIME]
            fell_s = min(self._fell.get(track.player, math.inf) for track in (one, other))
            stood = int(np.searchsorted(times, fell_s + 1e-6))
            for first, last, toppled in ((0, stood, stood < len(times)), (stood, len(times), False)):
                part = path[first:last]
                # A bounce may come and go between two frames.
                gaps = part[:, touch.GAP] - 0.5 * np.abs(
                    np.diff(part[:, touch.GAP], prepend=part[:1, touch.GAP])
                )
                if len(asked := np.flatnonzero(touch.within_reach(gaps, part[:, touch.SIGMA]))):
                    chances[first + asked] = touch.touch_chances(part, asked, toppled)
            self._pairs[key] = numbers, path, chances
        return self._pairs[key]

    def _near(self, frame: int, one: Track, other: Track) -> bool:
        a, b = self._poses[frame][one.player], self._poses[frame][other.player]
        reach_mm = one.shape[0] + other.shape[0] + NEAR_MM
        return a.seen and b.seen and math.hypot(a.x_mm - b.x_mm, a.y_mm - b.y_mm) < reach_mm

    def _row(self, frame: int, one: int, other: int) -> list[float]:
        kept, poses = self._frames[frame], self._poses[frame]
        everyone, field = list(poses.values()), self._field
        return touch.path_row(
            kept.time_s, poses[one], poses[other], everyone, kept.seen.running, field.base, field.gap_doubt_mm
        )

    def _brush(self, carrier: Track, other: Track, row: int) -> Brush:
        numbers, path, chances = self._pair(carrier, other)
        met_s = touch.met_s(path, row)
        met = min(int(np.searchsorted(path[:, touch.TIME], met_s - 0.003)), len(path) - 1)
        at = max(row, met)
        field, poses = self._field, self._poses[numbers[at]]
        mine, theirs = poses[carrier.player], poses[other.player]
        gap = Gap(float(path[at, touch.GAP]), float(path[at, touch.SIGMA]))
        contact = contact_of(
            float(path[at, touch.TIME]), mine, theirs, gap, Answer.NO, field.base, field.error_mm
        )
        around = [
            (float(path[k, touch.TIME]), self._poses[numbers[k]][carrier.player])
            for k in (max(met - 1, 0), met)
        ]
        then = measure.extent(measure.pose_at(around, met_s), field.base, field.error_mm)
        return Brush(
            float(path[row, touch.TIME]),
            contact,
            met_s,
            then,
            float(chances[row]),
            opposed(mine, theirs),
            self._engaged(other, carrier.player, numbers[at]),
            chance_of(theirs.front_odds),
        )

    def _engaged(self, defender: Track, carrier: int, frame: int) -> float:
        poses, free = self._poses[frame], 1.0
        near = {
            pose.player
            for pose in measure.neighbours(poses[defender.player], poses.values(), self._field.base, 2)
        }
        for blocker in self._tracks:
            if blocker.player == carrier or blocker.player not in near or frame not in blocker.frames:
                continue
            # A blocker is the carrier's team-mate, whatever the defender's own jersey was read as.
            on_side = 1 - opposed(replace(poses[carrier], jersey_odds=30), blocker.known)
            if on_side > SLIGHT:
                numbers, _, chances = self._pair(defender, blocker)
                free *= 1 - on_side * (chances[numbers.index(frame)] if frame in numbers else 0.5)
        return float(1 - free)
