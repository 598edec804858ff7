"""Follows a hand-held camera through one run of the board, and finds where that run begins and ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Frame, Image
from vision.lens import Floats, resizing, transform

WORKING_PX = 640
LEAD_S = 3.0
"""How far before the tapped frame the run may have begun."""
LONGEST_S = 30.0
STILL_S = 0.8
"""A board on which nothing moves for this long has stopped."""
BEFORE_S = 0.3
LEAST_POINTS = 15
STILLS = 7
_MOVED_LEVELS, _MOVED_PX = 28, 12
_FLOW = {"winSize": (15, 15), "maxLevel": 3, "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}


@dataclass(frozen=True)
class Shot:
    """The frames of one play, with no cut among them."""

    times_s: list[float]
    """The file's own."""
    moves: list[Floats]
    """For each, the homography from the tapped frame's pixels to its own."""
    tapped: int
    tapped_image: Image
    moved: bool
    """Whether anything moves after the tapped frame."""
    stills: list[Frame]
    """A few, evenly spread. They are kept in passing, since decoding the clip again would cost more."""
    cut_short: str = ""
    """Why the frames end before the play or the clip does, if they do."""


class _Follower:
    """Owns a key frame and its corners. Figures move among the paint, but the paint outvotes them."""

    def __init__(self, grey: Image) -> None:
        self.move: Floats = np.eye(3)
        """From the first frame's pixels to the latest's."""
        self._points: NDArray[Any]
        self._from_key: Floats
        self._most_agreed: int
        self._begin(grey)

    def follow(self, grey: Image) -> bool:
        if len(self._points) < LEAST_POINTS:
            return False
        guess = transform(self._from_key, self._points).astype(np.float32)
        found, seen, errors = cv2.calcOpticalFlowPyrLK(self._key, grey, self._points, guess, **_FLOW)  # type: ignore[call-overload]
        good = (seen.ravel() > 0) & (errors.ravel() < 25)
        if good.sum() < LEAST_POINTS:
            return False
        step, agree = cv2.findHomography(self._points[good], found[good], cv2.USAC_ACCURATE, 0.4)
        if step is None or agree.sum() < max(LEAST_POINTS, 0.15 * len(good)):
            return False
        self._from_key = np.asarray(step, float)
        self.move = self._from_key @ self._to_key
        self._most_agreed = max(self._most_agreed, int(agree.sum()))
        shift_px = np.abs(transform(self._from_key, self._points) - self._points).max()
        if shift_px > 0.12 * WORKING_PX or agree.sum() < 0.4 * self._most_agreed:
            self._begin(grey)
        return True

    def _begin(self, grey: Image) -> None:
        found = cv2.goodFeaturesToTrack(grey, 350, 0.02, WORKING_PX / 70)
        self._points = np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._key, self._to_key, self._from_key, self._most_agreed = grey, self.move, np.eye(3), 0


class _Stills:
    """Owns evenly spread frames of a run of unknown length."""

    def __init__(self) -> None:
        self._kept: list[Frame] = []
        self._every, self._count = 1, 0

    def see(self, frame: Frame) -> None:
        if self._count % self._every == 0:
            self._kept.append(frame)
        if len(self._kept) > 2 * STILLS:
            self._kept, self._every = self._kept[::2], 2 * self._every
        self._count, self._last = self._count + 1, frame

    def chosen(self) -> list[Frame]:
        kept = self._kept if self._kept[-1] is self._last else [*self._kept, self._last]
        return [kept[k] for k in np.unique(np.linspace(0, len(kept) - 1, STILLS).round().astype(int))]


def shot_round(frames: Iterable[Frame], at_s: float) -> Shot | None:
    """`frames` begin up to `LEAD_S` before the tapped one, and are read no further than the play lasts."""
    follower: _Follower | None = None
    times: list[float] = []
    moves: list[Floats] = []
    tapped: Frame | None = None
    moved_s = began_s = -inf
    stills, cut_short = _Stills(), ""
    for frame in frames:
        shrink = WORKING_PX / max(frame.image.shape)
        grey = cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY)
        grey = np.asarray(
            cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8
        )
        if follower is None or not follower.follow(grey):
            if tapped:
                cut_short = "the view was lost"
                break
            follower, times, moves, moved_s = _Follower(grey), [], [], -inf
            earlier, stills = (frame.time_s, grey, follower.move), _Stills()
        times.append(frame.time_s)
        moves.append(follower.move)
        if _differs(earlier[1], grey, follower.move @ np.linalg.inv(earlier[2])):
            began_s = frame.time_s if frame.time_s - moved_s > STILL_S else began_s
            moved_s, earlier = frame.time_s, (frame.time_s, grey, follower.move)
        elif frame.time_s - earlier[0] > STILL_S:
            earlier = frame.time_s, grey, follower.move
        if tapped is None and frame.time_s - moved_s >= STILL_S:
            stills = _Stills()  # The run has not begun.
        stills.see(frame)
        if tapped is None and frame.time_s >= at_s - 0.002:
            tapped = frame
            since_s = began_s - BEFORE_S if frame.time_s - moved_s < STILL_S else frame.time_s
        elif tapped and tapped.time_s < moved_s < frame.time_s - STILL_S:
            break
        elif frame.time_s > at_s + LONGEST_S:
            cut_short = "it is too long for one play"
            break
    if tapped is None:
        return None
    first, index = int(np.searchsorted(times, since_s)), times.index(tapped.time_s)
    larger = resizing(grey.shape, tapped.image.shape)
    from_tapped = np.linalg.inv(larger @ moves[index])
    moves = [larger @ move @ from_tapped for move in moves[first:]]
    spread = [still for still in stills.chosen() if still.time_s >= times[first]]
    return Shot(times[first:], moves, index - first, tapped.image, moved_s > since_s, spread, cut_short)


def _differs(earlier: Image, grey: Image, move: Floats) -> bool:
    laid = cv2.warpPerspective(
        earlier, move, grey.shape[::-1], grey.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )
    changed = (cv2.absdiff(laid, grey) > _MOVED_LEVELS).astype(np.uint8)
    return cv2.countNonZero(cv2.erode(changed, np.ones((2, 2), np.uint8))) > _MOVED_PX
