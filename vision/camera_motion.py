"""Follows a hand-held camera from frame to frame, through jolts, zooms and changes of light."""

from collections.abc import Iterable, Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.frames import Frame, Image
from vision.lens import Floats, resizing, transform
from vision.tracking.matching import match_art

WORKING_PX = 640
LEAST_POINTS = 15
LEAST_LIKENESS = 0.55
"""The correlation of a frame with the key frame laid over it. Yard lines and hash marks look alike, so
corners can agree on a move that is out by one of them."""
STILL_PX = 0.5
"""A frame that has moved by less is used as it is, since warping blurs it."""
_MOVED_LEVELS, _MOVED_PX, _RIM_PX = 28, 12, 15
_FLOW = {"winSize": (16, 16), "maxLevel": 3, "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}


def evenly_lit(image: Image) -> Image:
    """Small and grey, with each pixel relative to those round it, so that flicker and shadows drop out."""
    shrink = WORKING_PX / max(image.shape)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    size_px = round(grey.shape[1] * shrink), round(grey.shape[0] * shrink)
    while grey.shape[1] >= 2 * size_px[0]:  # Halving is much quicker than any other shrinking.
        grey = cv2.resize(grey, (grey.shape[1] // 2, grey.shape[0] // 2), interpolation=cv2.INTER_AREA)
    small = cv2.resize(grey, size_px).astype(np.float32)
    light = cv2.blur(small, (2 * _RIM_PX + 1, 21))
    return np.asarray(cv2.convertScaleAbs((small + 10) / (light + 10), None, 110), np.uint8)


def differs(earlier: Image, grey: Image, move: Floats) -> bool:
    """Whether anything but the camera has moved. The rims are left out, where the light is not evened."""
    inner = np.zeros_like(grey)
    inner[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX] = 1
    laid = cv2.warpPerspective(earlier, move, grey.shape[::-1])
    shared = inner & (cv2.warpPerspective(inner, move, grey.shape[::-1], flags=cv2.INTER_NEAREST) > 0)
    changed = shared & (cv2.absdiff(laid, grey) > _MOVED_LEVELS)
    return cv2.countNonZero(cv2.erode(changed, np.ones((2, 2), np.uint8))) > _MOVED_PX


class CameraFollower:
    """Owns a key frame and its corners. Figures move among the paint, but the paint outvotes them.

    Its pictures are those of `evenly_lit`.
    """

    def __init__(self, grey: Image) -> None:
        self.move: Floats = np.eye(3)
        """From the first frame's pixels to those of the latest that was followed."""
        self._points: NDArray[Any]
        self._from_key: Floats
        self._most_agreed: int
        self._begin(grey)

    @property
    def has_corners(self) -> bool:
        return len(self._points) >= LEAST_POINTS

    def follow(self, grey: Image, guess: Floats | None = None) -> bool:
        """A frame that cannot be followed changes nothing, so a later one can be.

        After a jump, `guess` is roughly the move from the last frame that was followed.
        """
        if not self.has_corners or grey.shape != self._key.shape:
            return False
        if (found := self._flow(grey, self._from_key if guess is None else guess @ self._from_key)) is None:
            return False
        self._from_key, agreed = found
        self.move = self._from_key @ self._to_key
        self._most_agreed = max(self._most_agreed, agreed)
        shift_px = np.abs(transform(self._from_key, self._points) - self._points).max()
        # A blurred or half-covered frame also loses corners, but would make a poor key.
        worn = agreed < 0.4 * self._most_agreed and _detail(grey) > 0.85 * _detail(self._key)
        if shift_px > 0.12 * WORKING_PX or worn:
            self._begin(grey)
        return True

    def move_by_art(self, grey: Image) -> Floats | None:
        """A guess for `follow`, from the numerals and art. It is slow."""
        from_key = match_art(*(np.dstack([one] * 3) for one in (self._key, grey)))
        return None if from_key is None else from_key @ np.linalg.inv(self._from_key)

    def _flow(self, grey: Image, guess: Floats) -> tuple[Floats, int] | None:
        """The move from the key frame, and how many corners agree on it."""
        # Laid over the frame first, since a corner's patch does not match after a zoom or a turn.
        key = cv2.warpPerspective(self._key, guess, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        starts = transform(guess, self._points).astype(np.float32)
        found, seen, errors = cv2.calcOpticalFlowPyrLK(key, grey, starts, starts.copy(), **_FLOW)  # type: ignore[call-overload]
        good = (seen.ravel() > 0) & (errors.ravel() < 25)
        if good.sum() < LEAST_POINTS:
            return None
        step, agree = cv2.findHomography(self._points[good], found[good], cv2.USAC_ACCURATE, 0.4)
        if step is None or agree.sum() < max(LEAST_POINTS, 0.15 * good.sum()):
            return None
        move = np.asarray(step, float)
        if agree.mean() < 0.5 and _likeness(self._key, grey, move) < LEAST_LIKENESS:
            return None
        return move, int(agree.sum())

    def _begin(self, grey: Image) -> None:
        found = cv2.goodFeaturesToTrack(grey, 140, 0.02, WORKING_PX / 40)
        self._points = np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._key, self._to_key, self._from_key, self._most_agreed = grey, self.move, np.eye(3), 0


def steadied(frames: Iterable[Frame]) -> Iterator[Frame]:
    """A few frames, each laid over the first. Any that cannot be is left out."""
    frames = iter(frames)
    yield (first := next(frames))
    grey = evenly_lit(first.image)
    follower, larger = CameraFollower(grey), resizing(grey.shape, first.image.shape)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * first.image.shape[1::-1]
    for frame in frames:
        if follower.follow(evenly_lit(frame.image)):
            move = larger @ follower.move @ np.linalg.inv(larger)
            if np.abs(transform(move, corners) - corners).max() < STILL_PX:
                yield frame
            else:
                yield Frame(frame.time_s, laid_back(frame.image, move, first.image, cv2.INTER_CUBIC))


def laid_back(image: Image, move: Floats, behind: Image, interpolation: int = cv2.INTER_LINEAR) -> Image:
    """As it would be if the camera had not moved. `behind` shows where it does not reach."""
    flags, size_px = cv2.WARP_INVERSE_MAP | interpolation, behind.shape[1::-1]
    laid = cv2.warpPerspective(image, move, size_px, behind.copy(), flags, cv2.BORDER_TRANSPARENT)
    return np.asarray(laid, np.uint8)


def _detail(grey: Image) -> float:
    return float(cv2.norm(cv2.Laplacian(grey, cv2.CV_16S), cv2.NORM_L1))


def _likeness(key: Image, grey: Image, move: Floats) -> float:
    laid = cv2.warpPerspective(key, move, grey.shape[::-1])
    if (shared := laid > 0).mean() < 0.2:
        return 0.0
    one, other = (picture[shared] - picture[shared].mean() for picture in (laid, grey))
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))
