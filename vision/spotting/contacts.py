"""The carrier's encounter with one other base, as it happens: whether they have touched, and where."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from vision.lens import Floats
from vision.scene import Pose, Scene
from vision.sightings import Answer, Contact, Extent, Gap
from vision.sizes import BaseSize
from vision.spotting import measure, touch
from vision.spotting.history import History

SURE = 0.98
"""The chance of a touch at which the live pass acts on it. A false whistle cannot be taken back."""
POSSIBLE_SIGMAS = 3.0
"""A gap of fewer of its own errors than this is marked, for the second look."""
LOOK_BACK_S = 0.14
"""How long a frame's chance of a touch is asked for again, as later frames come."""
AGAIN_S = 0.1
"""While a touch lasts it is reported this often, as the part that touches may change."""
STOPPING_SHARE = 0.3
"""The board has stopped if fewer than this share of the figures who moved are still moving."""
ENGAGED, FREE = 0.9, 0.03
"""The chance of a blocker's touch above which a defender is engaged, and below which he is free."""


class Encounter:
    """Owns the recent path of the carrier and one neighbour."""

    def __init__(
        self,
        carrier: int,
        player: int,
        history: History,
        base: BaseSize,
        field_error_mm: float,
        gap_doubt_mm: float,
    ) -> None:
        self._carrier, self._player, self._history = carrier, player, history
        self._base, self._field_error_mm, self._gap_doubt_mm = base, field_error_mm, gap_doubt_mm
        self._rows: dict[tuple[int, int], deque[list[float]]] = {}
        self._told_s = -math.inf

    def see(self, gap: Gap, may_knock: bool) -> Contact | None:
        scene, poses = self._history.back(0)
        if touch.within_reach(gap.mm, gap.sigma_mm) or self._rows:
            path = self._path(self._carrier, self._player)
            if may_knock and (contact := self._touch(path)):
                return contact
        return self._describe(scene, poses, gap) if gap.mm < POSSIBLE_SIGMAS * gap.sigma_mm else None

    def _path(self, one: int, other: int) -> Floats:
        """Of two figures, for as long as both have been seen. Each frame's row is worked out once."""
        history, rows = self._history, self._rows.setdefault((one, other), deque())
        run = history.since(history.back(0)[0].time_s - touch.WINDOW_S - LOOK_BACK_S, one, other)
        while rows and not run[0][0].time_s <= rows[0][touch.TIME] <= run[-1][0].time_s:
            rows.popleft()
        for scene, poses in run:
            if not rows or scene.time_s > rows[-1][touch.TIME]:
                running = history.was_running(scene.time_s)
                rows.append(
                    touch.path_row(
                        scene.time_s,
                        poses[one],
                        poses[other],
                        scene.poses,
                        running,
                        self._base,
                        self._gap_doubt_mm,
                    )
                )
        return np.array(rows)

    def _touch(self, path: Floats) -> Contact | None:
        times = path[:, touch.TIME]
        recent = (times >= max(times[-1] - LOOK_BACK_S, self._told_s + AGAIN_S)) & (times < times[-1])
        frames = np.flatnonzero(recent & touch.within_reach(path[:, touch.GAP], path[:, touch.SIGMA]))
        if not len(frames) or not (sure := touch.touch_chances(path, frames) > SURE).any():
            return None
        first = int(frames[sure.argmax()])
        met_s = touch.met_s(path, first)
        if self._otherwise_stopped(path, met_s):
            return None
        self._told_s = time_s = met_s if met_s > self._told_s + touch.TICK_S else float(times[first])
        row = path[min(int(np.searchsorted(times, time_s - 0.003)), len(path) - 1)]
        scene, poses = self._history.at(row[touch.TIME])
        contact = self._describe(scene, poses, Gap(float(row[touch.GAP]), float(row[touch.SIGMA])))
        return replace(contact, time_s=time_s, sure=True, carrier=self._extent_at(time_s))

    def _otherwise_stopped(self, path: Floats, met_s: float) -> bool:
        """A board that stops, or a blocker, can halt a defender just short. That is for the second look."""
        history, now_s = self._history, float(path[-1, touch.TIME])
        if history.crawling(met_s, now_s) < STOPPING_SHARE * history.crawling(2 * met_s - now_s, met_s):
            return True
        since = path[path[:, touch.TIME] >= met_s]
        gap_mm, blocker_mm = np.median(since[:, [touch.GAP, touch.THEIRS + touch.THIRD_GAP]], axis=0)
        return bool(gap_mm > max(blocker_mm, 0) + since[0, touch.SIGMA])

    def _describe(self, scene: Scene, poses: dict[int, Pose], gap: Gap) -> Contact:
        mine, other = poses[self._carrier], poses[self._player]
        engaged = self._engaged(scene, other)
        return contact_of(scene.time_s, mine, other, gap, engaged, self._base, self._field_error_mm)

    def _engaged(self, scene: Scene, pose: Pose) -> Answer:
        answer, now = Answer.NO, self._history.back(0)[1]
        for blocker in measure.neighbours(pose, scene.poses, self._base, 2):
            opposed = measure.opposed(pose, blocker)
            if blocker.player == self._carrier or opposed is Answer.NO:
                continue
            gap = measure.between(pose, blocker, self._base).gap
            if not touch.within_reach(gap.mm, gap.sigma_mm):
                continue
            chance = 0.5
            if blocker.player in now and now[blocker.player].seen:
                path = self._path(pose.player, blocker.player)
                frame = np.abs(path[:, touch.TIME] - scene.time_s).argmin(0, keepdims=True)
                chance = float(touch.touch_chances(path, frame)[0])
            answer |= opposed & Answer.of(chance > ENGAGED, not FREE <= chance <= ENGAGED)
        return answer

    def _extent_at(self, time_s: float) -> Extent:
        run = self._history.since(-math.inf, self._carrier)
        path = [(scene.time_s, poses[self._carrier]) for scene, poses in run]
        return measure.extent(measure.pose_at(path, time_s), self._base, self._field_error_mm)


def contact_of(
    time_s: float, mine: Pose, other: Pose, gap: Gap, engaged: Answer, base: BaseSize, field_error_mm: float
) -> Contact:
    """As one frame shows it, so not sure."""
    return Contact(
        time_s,
        other.player,
        False,
        gap,
        measure.opposed(mine, other),
        engaged,
        other.upright,
        measure.face(other, mine, base, gap.sigma_mm / 2),
        measure.face(mine, other, base, gap.sigma_mm / 2),
        measure.extent(mine, base, field_error_mm),
    )
