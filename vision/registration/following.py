"""Finds where one run of the board begins and ends in a clip, and how the camera moved during it."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from copy import copy
from dataclasses import dataclass
from math import inf

import numpy as np

from vision.calibration.stills import EvenlySpread
from vision.camera_motion import CameraFollower, differs, evenly_lit
from vision.frames import Frame, Image
from vision.lens import Floats, resizing
from vision.read_ahead import read_ahead
from vision.registration.refit import PaintedView, move_between, painted_view

LEAD_S = 3.0
"""How far before the tapped frame the run may have begun."""
LONGEST_S = 240.0
"""Half a minute of play, slowed eight times. The pace is not known until the figures have been followed."""
STILL_S = 0.8
"""A board on which nothing moves for this long has stopped."""
LOST_S = 8.0
"""A view that has not come back by then is given up. It is a second, slowed eight times."""
BRIEF_S = 0.12
"""In a loss shorter than this, a view that seems to be back cannot have slipped by a whole yard line."""
REFIT_SLOWING = 1.5
"""A fit to the paint is slow, so the next waits until the view has been lost so many times as long."""
BEFORE_S, INSTANT_S = 0.3, 0.002
STILLS = 5
TOO_LONG = "it is too long for one play"


@dataclass(frozen=True)
class Shot:
    """The frames of one play in which the camera could be followed."""

    times_s: list[float]
    """The file's own."""
    moves: list[Floats]
    """For each, the homography from the tapped frame's pixels to its own."""
    tapped: int
    tapped_image: Image
    moved_s: float
    """When anything last moved, or minus infinity if nothing does in this run."""
    stills: list[Frame]
    """A few, evenly spread. They are kept in passing, since decoding the clip again would cost more."""
    cut_short: str = ""
    """Why the frames end before the play or the clip does, if they do."""

    @property
    def moved(self) -> bool:
        return self.moved_s > -inf


class _Take:
    """Owns the frames that have been followed from one first frame, and when anything moved in them."""

    def __init__(self, frame: Frame, grey: Image) -> None:
        self.times_s: list[float] = []
        self.moves: list[Floats] = []
        self.moved_s = self.began_s = -inf
        self._painted: tuple[Frame | None, PaintedView | None] = None, None
        self._lost, self._refit_s = False, 0.0
        self.stills = EvenlySpread[Frame](2 * STILLS)
        self._follower = CameraFollower(grey)
        self._earlier = frame.time_s, grey, self._follower.move
        self._add(frame, grey)

    def follow(self, frame: Frame, grey: Image) -> bool:
        followed = self._find_again(frame, grey) if self._lost else self._follower.follow(grey)
        self._lost = not followed
        if followed:
            self._add(frame, grey)
        return followed

    def _find_again(self, frame: Frame, grey: Image) -> bool:
        """Corners can settle ten yards out on a view that has moved unseen, so the paint is asked first."""
        lost_s, follower = frame.time_s - self.times_s[-1], self._follower
        seems_back = copy(follower).follow(grey)
        if seems_back and lost_s < BRIEF_S:
            return follower.follow(grey)
        if not (seems_back or (follower.has_corners and lost_s >= self._refit_s)):
            return False
        self._refit_s = REFIT_SLOWING * lost_s
        if (guess := self._move_by_paint(frame, grey)) is not None and follower.follow(grey, guess):
            return True
        return follower.follow(grey, None if seems_back else follower.move_by_art(grey))

    def _move_by_paint(self, frame: Frame, grey: Image) -> Floats | None:
        """Since the last frame that was followed. That one is often blurred, so an earlier one is fitted."""
        still = self.stills.kept[-2:][0]
        if self._painted[0] is not still:
            self._painted = still, painted_view(still.image)
        before = self._painted[1]
        now = before and painted_view(frame.image)
        if not (before and now) or (move := move_between(before, now)) is None:
            return None
        to_still = self.moves[self.times_s.index(still.time_s)] @ np.linalg.inv(self._follower.move)
        smaller = resizing(frame.image.shape, grey.shape)
        return np.asarray(smaller @ move @ np.linalg.inv(smaller) @ to_still)

    @property
    def still(self) -> bool:
        return self.times_s[-1] - self.moved_s >= STILL_S

    def _add(self, frame: Frame, grey: Image) -> None:
        time_s, move = frame.time_s, self._follower.move
        self.times_s.append(time_s)
        self.moves.append(move)
        self.stills.see(frame)
        self._refit_s = 0.0
        earlier_s, earlier, earlier_move = self._earlier
        if differs(earlier, grey, move @ np.linalg.inv(earlier_move)):
            self.began_s = time_s if self.still else self.began_s
            self.moved_s, self._earlier = time_s, (time_s, grey, move)
        elif time_s - earlier_s > STILL_S:
            self._earlier = time_s, grey, move


def shot_round(
    frames: Iterable[Frame], at_s: float, whole: bool = False, most_s: float = LONGEST_S
) -> Shot | None:
    """`frames` begin up to `LEAD_S` before the tapped one, and are read no further than the play lasts.

    With `whole`, they are all taken, whether or not anything moves in them. `most_s` counts from the tap,
    or from when the figures set off after it.
    """
    with closing(read_ahead(frames)) as coming:
        return _shot_round(coming, at_s, whole, most_s)


def _shot_round(frames: Iterator[Frame], at_s: float, whole: bool, most_s: float) -> Shot | None:
    if (found := _up_to_the_tap(frames, at_s, whole)) is None:
        return None
    take, tapped, to_frame = found
    index, since_s = len(take.times_s) - 1, tapped.time_s if take.still else take.began_s - BEFORE_S
    cut_short = ""
    for frame in frames:
        cut_short = "" if take.follow(frame, evenly_lit(frame.image)) else "the view was lost"
        stopped = take.moved_s > tapped.time_s and take.still and not whole
        if stopped or frame.time_s - take.times_s[-1] > LOST_S:
            break
        set_off_s = max(at_s, take.began_s) if take.moved_s > tapped.time_s else inf
        if frame.time_s > min(set_off_s + most_s, at_s + LONGEST_S):
            cut_short = TOO_LONG
            break
    first = 0 if whole else int(np.searchsorted(take.times_s, since_s))
    from_tapped = np.linalg.inv(to_frame @ take.moves[index])
    moves = [to_frame @ move @ from_tapped for move in take.moves[first:]]
    stills = [still for still in take.stills.chosen(STILLS) if still.time_s >= take.times_s[first]]
    moved_s = take.moved_s if take.moved_s > since_s else -inf
    return Shot(take.times_s[first:], moves, index - first, tapped.image, moved_s, stills, cut_short)


def _up_to_the_tap(frames: Iterator[Frame], at_s: float, whole: bool) -> tuple[_Take, Frame, Floats] | None:
    """The take that holds the tapped frame, that frame, and the way from the working picture to it."""
    takes: list[_Take] = []
    for frame in frames:
        grey = evenly_lit(frame.image)
        # A frame that cannot be followed may be a mishap or a cut, so the older take waits beside a new one.
        held = next((k for k, take in enumerate(takes) if take.follow(frame, grey)), None)
        if held is None:
            waiting = [take for take in takes if frame.time_s - take.times_s[-1] < STILL_S]
            takes = [*waiting[:1], _Take(frame, grey)]
        else:
            takes = [takes[held]]
        if takes[-1].still and not whole:  # The run has not begun.
            takes[-1].stills = EvenlySpread[Frame](2 * STILLS)
            takes[-1].stills.see(frame)
        if frame.time_s >= at_s - INSTANT_S:
            return takes[-1], frame, resizing(grey.shape, frame.image.shape)
    return None
