"""Finds a throw or a kick in a hand-held clip, knowing nothing of its field, its scale or its pace.

A ball is looked for at two scales and at several paces at once. What is found says when to look, and can be
drawn. Its millimetres are a guess, so nothing is called from it.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from vision.calibration.stills import unlike
from vision.camera_motion import WORKING_PX, CameraFollower, evenly_lit, laid_back
from vision.frames import Frame, Image
from vision.lens import Floats, Lens, resizing, transform
from vision.sightings import Flight, Streak
from vision.throws.paths import FAINT, LEAST_STREAKS, LOOK_S, STEADY, PathFinder, is_unbroken, velocity
from vision.throws.placing import in_file_time, moved
from vision.throws.streaks import StreakFinder, as_bright_as
from vision.tracking.repeats import CopyWatch

PACES = (1.0, 4.0, 8.0)
"""How many times a clip with no tag may be slowed. Each also finds a ball at half or twice that pace."""
VIEWS_MM = (950.0, 520.0)
"""Along the picture: the whole field, or half of it."""
FINEST_STEP_S, STILL_STEP_S = 1 / 125, 1 / 25
REPEATED_LEVELS = 10
"""A frame that differs by no more than this from the last, anywhere, is an editor's copy of it."""
LOST_S, PANNED = 0.5, 0.15
"""The search begins again when the view has been lost for this long, or has moved by this share."""
PASSED_S, AROUND_S = 0.045, 0.15
"""A ball is clear of a streak's place by the first of these, and the place is watched until the second."""
CHANGED_LEVELS, CHANGED_SHARE = 40, 0.05
MOST_SKIPPED = 1
"""Frames in which a ball may go unseen as it leaves the hand."""
SLOWED_STREAKS, SLOWED_BEND = 6, 0.25
"""At a guessed pace fingers seem fast too. A ball then has so many streaks, and even first steps."""


@dataclass(frozen=True)
class SeenThrow:
    """A ball in a clip."""

    flight: Flight
    """In the file's times, and in the pixels of the frame at `still_s`."""
    slowed: float
    still_s: float
    """Just before the ball is seen."""


class _Steadied:
    """Owns the latest frame of a moving phone, made small and laid over the first."""

    def __init__(self, first: Image) -> None:
        grey = evenly_lit(first)
        self._follower, self.size_px = CameraFollower(grey), (grey.shape[1], grey.shape[0])
        self._larger = resizing(grey.shape, first.shape)
        self.image = self._small(first)
        self.to_frames: dict[float, Floats] = {}
        """From its pixels to each frame's."""

    def see(self, frame: Frame) -> bool:
        small = self._small(frame.image)
        if not self._follower.follow(evenly_lit(small)):
            return False
        self.to_frames[frame.time_s] = self._larger @ self._follower.move
        self.image = laid_back(small, self._follower.move, self.image)
        return True

    @property
    def panned(self) -> bool:
        middle = np.array(self.size_px) / 2
        return math.dist(transform(self._follower.move, middle), middle) > PANNED * WORKING_PX

    def _small(self, image: Image) -> Image:
        return np.asarray(cv2.resize(image, self.size_px, interpolation=cv2.INTER_AREA), np.uint8)


class _Search:
    """Owns the search at one scale and one pace."""

    def __init__(self, view: _Steadied, view_mm: float, slowed: float, guessed: bool) -> None:
        px_per_mm = max(view.size_px) / view_mm
        self._lens = Lens(np.diag([px_per_mm, px_per_mm, 1]), (0.0, 0.0), np.eye(3), (0.0, 0.0), 1e9)
        self._streaks, self._paths = StreakFinder(self._lens, view.size_px, px_per_mm), PathFinder()
        self._view, self._slowed, self._guessed = view, slowed, guessed
        self._times_s: list[float] = []
        self._recent: deque[tuple[float, Image]] = deque()

    def see(self, file_s: float, image: Image, step_s: float) -> SeenThrow | None:
        time_s = file_s / self._slowed
        if self._times_s and time_s - self._times_s[-1] < step_s:
            return None
        self._times_s.append(time_s)
        self._recent.append((time_s, image))
        while time_s - self._recent[0][0] > 2 * LOOK_S:
            self._recent.popleft()
        return self._throw(self._paths.see(time_s, self._streaks.see(time_s, image)))

    def finish(self) -> SeenThrow | None:
        return self._throw(self._paths.see(math.inf, ()))

    def _throw(self, path: list[Streak] | None) -> SeenThrow | None:
        if path is None:
            return None
        path = self._without_glints_before(path)
        first, last = (self._times_s.index(streak.time_s) for streak in (path[0], path[-1]))
        if not self._is_a_ball(path, last - first + 1):
            return None
        frame_s = min(later.time_s - earlier.time_s for earlier, later in pairwise(path))
        x, y = self._lens.to_pixels([path[0].x_mm, path[0].y_mm]).tolist()
        speed_mm_s = max(abs(velocity(*pair)) for pair in pairwise(path[:3]))
        flight = Flight(
            tuple(path), path[0].time_s - frame_s / 2, (x, y), speed_mm_s, frame_s, (), (), (), None
        )
        wanted_s = self._times_s[max(first - 2, 0)] * self._slowed
        still_s = min(self._view.to_frames, key=lambda time_s: abs(time_s - wanted_s))
        flight = in_file_time(moved(flight, self._view.to_frames[still_s]), 0.0, self._slowed)
        return SeenThrow(flight, self._slowed, still_s)

    def _without_glints_before(self, path: list[Streak]) -> list[Streak]:
        """A faint streak that stands alone, some frames ahead of the rest, was not the ball."""
        faint, frame_of = FAINT * max(streak.strength for streak in path), self._times_s.index
        while len(path) > LEAST_STREAKS and path[0].strength < faint:
            if frame_of(path[1].time_s) - frame_of(path[0].time_s) <= MOST_SKIPPED + 1:
                break
            path = path[1:]
        return path

    def _is_a_ball(self, path: Sequence[Streak], frames: int) -> bool:
        """With no figures known, more is asked of a path. Only its start counts, as a ball may soon stop."""
        if not is_unbroken(path, frames) or (len(path) == LEAST_STREAKS < frames):
            return False
        start = path[: SLOWED_STREAKS if self._guessed else 3]
        clean = 2 * sum(map(self._leaves_no_trace, start)) > len(start)
        return clean and (_flies(path) or not self._guessed)

    def _leaves_no_trace(self, streak: Streak) -> bool:
        """Where a ball passes, nothing else changes. A glint is on a figure who runs, or on a hand."""
        left, top, right, bottom = streak.box_px
        before, after = (
            [image for time_s, image in self._recent if PASSED_S < way * (time_s - streak.time_s) < AROUND_S]
            for way in (-1, 1)
        )
        if not (before and after):
            return False
        # Medians, since the ball may bounce back the way it came.
        was, now = (
            np.median([as_bright_as(image, before[0])[top:bottom, left:right] for image in images], axis=0)
            for images in (before, after)
        )
        changed = unlike(was.astype(np.uint8), now.astype(np.uint8)) > CHANGED_LEVELS
        return bool(changed.mean() < CHANGED_SHARE)


def find_throw(frames: Iterable[Frame], slowed: float | None) -> SeenThrow | None:
    """The first at the pace `slowed`. With none, the first at true pace, or else the plainest slowed one."""
    guessed = []
    for throw in _throws(frames, (slowed,) if slowed else PACES, guess=not slowed):
        if slowed or throw.slowed == 1:
            return throw
        guessed.append(throw)
    return max(guessed, key=lambda throw: sum(one.strength for one in throw.flight.streaks), default=None)


def _throws(frames: Iterable[Frame], paces: Sequence[float], guess: bool) -> Iterator[SeenThrow]:
    view: _Steadied | None = None
    searches: list[_Search] = []
    followed_s = -math.inf
    for frame, step_s in with_steps(frames):
        if view is None or view.panned or frame.time_s - followed_s > LOST_S:
            yield from filter(None, (search.finish() for search in searches))
            view = _Steadied(frame.image)
            searches = [_Search(view, mm, pace, guess and pace > 1) for pace in paces for mm in VIEWS_MM]
        if view.see(frame):
            followed_s = frame.time_s
            yield from filter(None, [search.see(frame.time_s, view.image, step_s) for search in searches])
    yield from filter(None, (search.finish() for search in searches))


def with_steps(frames: Iterable[Frame]) -> Iterator[tuple[Frame, float]]:
    """Each frame, and the true time since the last one measured after which it is worth measuring.

    An editor slows a clip by repeating frames, which would hide the ball. But a still picture is needed too.
    """
    copies = CopyWatch(REPEATED_LEVELS)
    for frame in frames:
        yield frame, FINEST_STEP_S if copies.is_new(frame.image) else STILL_STEP_S


def _flies(path: Sequence[Streak]) -> bool:
    """It begins evenly, as fingers do not. It soon slows or is gone, as a figure who runs is not."""
    ways = [velocity(*pair) for pair in pairwise(path)]
    # The first streak may be cut short, so any two of the first steps will do.
    even = any(abs(one - other) < SLOWED_BEND * abs(other) for one, other in pairwise(ways[:3]))
    first, last = (median(map(abs, some)) for some in (ways[:3], ways[-3:]))
    keeps_on = path[-1].time_s - path[0].time_s > 0.75 * LOOK_S and last > STEADY * first
    return even and not keeps_on and len(path) >= SLOWED_STREAKS
