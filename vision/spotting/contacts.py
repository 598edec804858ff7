"""Each time that an opponent's base came close to the carrier's, with the chance of each kind of touch."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from vision.events import SLIGHT, Approach
from vision.field import Field
from vision.lens import Floats
from vision.pose_table import Poses
from vision.scene import SIDES
from vision.spotting import pair, touch
from vision.spotting.falls import LIKELY, STEADY
from vision.spotting.measure import gaps_to
from vision.spotting.proof import proof
from vision.spotting.window import Flags, Window, runs
from vision.tracking.figure import TOLD
from vision.tracking.kernel import inline, kernel, length

CLOSE_MM = 7.0
"""No gap wider than this is within a touch's reach, however poorly it is measured."""
BREAK_S = 0.15
"""A pair's path is not joined across a longer step than this."""
PARTED_S = 0.3
"""A defender who fell against the carrier can tackle again once they have been apart this long."""
SURE = 0.995
"""A jersey or a front that is less sure than this is also tried the other way."""
CHANGED_ODDS = 6.0
"""Log odds of a jersey. Short of these, a change of team only corrects a poor reading."""
PEERS, ALIKE_MM = 2, 0.4
"""A base is of a true make if so many others are as small, to within that in half its length and width."""
FAINT_CLARITY = 5.0
"""In 1/mm². Bases with a side this faint all look too small, so they do not vouch for each other."""
SAME_PLACE_MM = 8.0
"""A figure who is found this near to where a hidden one was expected may be that one."""
CORNER_SLIDE_MM = 0.5
"""The error in how much further off one part of a base is than another."""


def opposed(window: Window, carrier: int) -> Floats:
    """For each player, the chance that he and the carrier differ in team, by the last that is known."""
    white = _chances_of_white(window.poses)
    rivals = white * (1 - white[carrier]) + (1 - white) * white[carrier]
    rivals[carrier] = 0
    return np.asarray(rivals)


@kernel
def _chances_of_white(poses: Poses) -> Floats:
    chances = np.full(poses.shape[1], 0.5)
    for column in range(poses.shape[1]):
        last = least = most = 0.0
        for pose in poses[:, column]:
            if pose.tracked:
                last, least, most = pose.white, min(least, pose.white), max(most, pose.white)
        # A track that was sure of one team and ends on the other may have jumped to another figure.
        jumped = (-least if last > 0 else most) > CHANGED_ODDS or _took_an_opponents_place(poses, column)
        if not jumped or abs(last) > TOLD / 2:
            chances[column] = (1 + math.tanh(last / 2)) / 2
    return chances


@inline
def _took_an_opponents_place(poses: Poses, column: int) -> bool:
    """He was found again where a hidden opponent was expected, and further from where he himself was."""
    for row in range(1, len(poses)):
        was, now = poses[row - 1, column], poses[row, column]
        if now.seen and was.tracked and not was.seen:
            near_mm = min(length(now.x - was.x, now.y - was.y) / 2, SAME_PLACE_MM)
            for other in poses[row]:
                hidden = other.tracked and not other.seen and other.white * now.white < 0
                if hidden and length(now.x - other.x, now.y - other.y) < near_mm:
                    return True
    return False


@dataclass(frozen=True)
class Contacts:
    """Finds the approaches of one window."""

    window: Window
    field: Field
    carrier: int
    """His column."""
    rivals: Floats
    stood_s: Mapping[int, float]
    """When each player who fell last stood."""
    wrap_mm: float

    def approaches(self, gaps: Floats, standing: Flags, watched: Flags) -> Iterator[Approach]:
        """`gaps` are from the carrier to everyone, in each frame."""
        poses, times_s = self.window.poses, self.window.times_s
        came_close = gaps[watched].min(0, initial=np.inf) < CLOSE_MM
        for other in np.flatnonzero(came_close & (self.rivals > SLIGHT)):
            theirs, touched_s = poses[:, other], -math.inf
            upright = theirs["upright"] & (times_s <= self._stood(int(other)))
            for frames in _unbroken(np.flatnonzero(standing & theirs["seen"]), times_s, upright):
                lay_there = not watched[: frames[0]].any()
                if not upright[frames[0]] and (lay_there or times_s[frames[0]] < touched_s + PARTED_S):
                    frames = _once_parted(frames, times_s, gaps[:, other])
                for approach in self._along(int(other), frames, watched[frames], upright):
                    touching = approach.chances.sum((1, 2)) > LIKELY
                    touched_s = approach.times_s[touching].max(initial=touched_s)
                    yield approach

    def _stood(self, column: int) -> float:
        return self.stood_s.get(self.window.players[column], math.inf)

    def _along(self, other: int, frames: np.ndarray, watched: Flags, upright: Flags) -> Iterator[Approach]:
        if not watched.any():
            return
        poses = self.window.poses[frames]
        path = self._path(poses, other, frames, self.rivals < LIKELY)
        gaps, times_s = path[:, pair.GAP], path[:, pair.TIME]
        # A bounce may come and go between two frames.
        least_mm = gaps - np.abs(np.diff(gaps, prepend=gaps[0])) / 2
        toppled = times_s[-1] in (self._stood(other), self._stood(self.carrier))
        toppled |= self._lost_from_plain_view(int(frames[-1]), other)
        in_reach = (least_mm < CLOSE_MM) & touch.within_reach(least_mm, path[:, pair.SIGMA])
        for start, end in runs(watched & in_reach):
            rows = np.arange(start, end)
            chances = np.zeros((len(rows), 2, 3))
            for share, variant in self._variants(poses, other, frames, path):
                chances += share * touch.touch_chances(variant, rows, toppled)
            lately = (times_s <= times_s[start]) & (times_s > times_s[start] - BREAK_S)
            stood = upright[frames[0]] and poses["flat"][lately, other].max() > STEADY
            chances *= proof(path, rows, stood)[:, None, None]
            behind_mm = path[rows, pair.BEHIND_GAP] - gaps[rows]
            yield Approach(
                self.window.players[other],
                times_s[rows],
                touch.touch_began_s(path, rows),
                chances,
                gaps[rows],
                path[rows, pair.SIGMA],
                np.tanh(behind_mm / CORNER_SLIDE_MM) ** 2,
                bool(upright[frames[0]]),
                float(self.rivals[other]),
            )

    def _lost_from_plain_view(self, row: int, other: int) -> bool:
        """Just after this frame one of the two, and nobody else, is lost. So a sudden fall first shows."""
        frames, seen = self.window.frames[row + 1 : row + 2], self.window.poses["seen"][row : row + 2]
        if not len(frames) or frames["hands"][0] or frames["spoilt"][0]:
            return False
        return np.flatnonzero(seen[0] & ~seen[1]).tolist() in ([self.carrier], [other])

    def _variants(
        self, poses: Poses, other: int, frames: np.ndarray, path: Floats
    ) -> Iterator[tuple[float, Floats]]:
        """The path for each way that he may face, and each team of a figure who may block him."""
        facing = float(expit(poses[-1, other]["front_odds"]))
        fronts = [(1.0, poses)] if facing > SURE else [(facing, poses), (1 - facing, _turned(poses, other))]
        unsure = (self.rivals > 1 - SURE) & (self.rivals < SURE)
        unsure[other] = False
        if unsure.any():
            unsure &= (gaps_to(poses, other, pair.CROWD_MM) < pair.CROWD_MM).any(0)
        friendly = np.where(unsure, 1 - self.rivals, self.rivals < LIKELY)
        # Each counts as a blocker by his own chance, so a likely team-mate makes none of a likely defender.
        levels = np.unique([0.0, *friendly[unsure], 1.0])
        teams = [(high - low, friendly >= high) for low, high in pairwise(levels.tolist())]
        if len(fronts) == len(teams) == 1:
            yield 1.0, path
            return
        for front_share, faced in fronts:
            for team_share, blockers in teams:
                yield front_share * team_share, self._path(faced, other, frames, blockers)

    def _path(self, poses: Poses, other: int, frames: np.ndarray, blockers: Flags) -> Floats:
        path = pair.pair_path(poses, self.carrier, other, blockers, float(self.wrap_mm))
        path[:, pair.TIME], path[:, pair.RUNNING] = self.window.times_s[frames], self.window.running[frames]
        doubt_mm = math.hypot(self.field.gap_doubt_mm, *_undersized_mm(poses[-1], [self.carrier, other]))
        path[:, pair.SIGMA] = np.hypot(path[:, pair.SIGMA], doubt_mm)
        return path


def _undersized_mm(poses: Poses, columns: list[int]) -> Floats:
    """How much of each base may lie outside its outline. One far smaller than the rest may be a plate."""
    halves_mm = poses["shape"][poses["tracked"] & poses["upright"], :2]
    if len(halves_mm) <= PEERS:
        return np.zeros(len(columns))
    faint = poses["clarity"][columns].min(1, keepdims=True) < FAINT_CLARITY
    true_mm = np.where(faint, np.median(halves_mm, 0), np.sort(halves_mm, 0)[PEERS])
    short_mm = true_mm - poses["shape"][columns, :2] - ALIKE_MM
    return np.asarray(2 * short_mm.max(1).clip(0) * poses["upright"][columns])


def _unbroken(frames: np.ndarray, times_s: Floats, upright: Flags) -> list[np.ndarray]:
    """Split where frames are missing, and where the defender fell or was stood up."""
    breaks = (np.diff(times_s[frames]) > BREAK_S) | np.diff(upright[frames])
    return [part for part in np.split(frames, np.flatnonzero(breaks) + 1) if len(part)]


def _once_parted(frames: np.ndarray, times_s: Floats, gaps: Floats) -> np.ndarray:
    for start, end in runs(gaps[frames] > pair.CROWD_MM):
        if times_s[frames[end - 1]] - times_s[frames[start]] >= PARTED_S:
            return frames[start:]
    return frames[:0]


def _turned(poses: Poses, column: int) -> Poses:
    turned = poses.copy()
    turned["heading"][:, column] += math.pi
    turned["shape"][:, column, 2:] = poses["shape"][:, column, :1:-1]
    turned["clarity"][:, column] = np.roll(poses["clarity"][:, column], SIDES // 2, -1)
    return turned
