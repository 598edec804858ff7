"""One picture of a whole flight: every streak laid over one frame and numbered, with path and turn."""

from collections.abc import Iterable

import cv2
import numpy as np

from controller.calls.passes import PassCall
from controller.calls.wording import spoken
from controller.review.picture import captioned
from vision.camera_motion import steadied
from vision.clip import Clip
from vision.frames import Frame, Image
from vision.sightings import Flight, Streak
from vision.throws.search import SeenThrow

MOST_STREAKS = 12
BOOST = 1.8
"""Streaks are faint, so each is made so much plainer."""
_PATH, _TURN, _INK, _EDGE = (255, 230, 70), (0, 225, 255), (255, 255, 255), (20, 20, 20)


def span_s(flight: Flight) -> tuple[float, float]:
    """The frames that `laid_over` needs."""
    return flight.streaks[0].time_s - 2.5 * flight.frame_s, flight.streaks[:MOST_STREAKS][-1].time_s


def laid_over(flight: Flight, frames: Iterable[Frame]) -> Image:
    """The first of `frames` is the still."""
    frames = iter(frames)
    still = next(frames).image
    picture, shown = still.copy(), flight.streaks[:MOST_STREAKS]
    for frame in frames:
        for streak in (one for one in shown if abs(one.time_s - frame.time_s) < flight.frame_s / 3):
            left, top, right, bottom = streak.box_px
            box = np.s_[top:bottom, left:right]
            new, old = (one[box].astype(float) - still[box] for one in (frame.image, picture))
            plainer = np.abs(BOOST * new).max(2, keepdims=True) > np.maximum(
                np.abs(old).max(2, keepdims=True), 14
            )
            picture[box] = (still[box] + np.where(plainer, BOOST * new, old)).clip(0, 255)
    _mark(picture, flight, shown)
    return picture


def from_a_clip(clip: Clip, throw: SeenThrow) -> Image:
    """The phone may move."""
    return laid_over(throw.flight, steadied(clip.frames(throw.still_s, span_s(throw.flight)[1])))


def extent_px(flight: Flight) -> tuple[tuple[float, float], tuple[float, float]]:
    """The middle and the size of the part that is worth looking at."""
    points = np.array([flight.release_px, *map(_middle, flight.streaks[:MOST_STREAKS])])
    (x, y), (width, height) = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0) + 160
    return (x, y), (width, height)


def as_evidence(flight: Flight, picture: Image, call: PassCall | None) -> Image:
    """Zoomed, and with a caption. A kick has no call."""
    # With no figures, no field was measured, and so no speed.
    speed = f", at {flight.speed_mm_s / 1000:.1f} m/s" if flight.poses else ""
    times = f"Released at {flight.release_s:.3f} s{speed}"
    if call is None:
        return captioned(picture, *extent_px(flight), "The ball's flight", times, "")
    return captioned(picture, *extent_px(flight), pass_headline(call), times, call.reason)


def pass_headline(call: PassCall) -> str:
    return spoken(call.end).capitalize() if call.certain else "Too close to call"


def _mark(picture: Image, flight: Flight, shown: tuple[Streak, ...]) -> None:
    scale, touch = picture.shape[1] / 1920, next(iter(flight.touches), None)
    turn = [touch.at_px] if touch else []
    after = [_middle(one) for one in shown if touch is None or one.time_s > touch.time_s]
    way = np.subtract(turn[0] if turn else after[-1], flight.release_px)
    aside = np.array([-way[1], way[0]]) / (np.linalg.norm(way) + 1e-6)
    marks = picture.copy()
    cv2.polylines(
        marks,
        [np.array([flight.release_px, *turn, *after]).round().astype(np.int32)],
        False,
        _PATH,
        1,
        cv2.LINE_AA,
    )
    cv2.addWeighted(marks, 0.6, picture, 0.4, 0, picture)
    for x, y in turn:
        cv2.circle(picture, (round(x), round(y)), round(14 * scale), _TURN, 1, cv2.LINE_AA)
    last = np.full(2, np.inf)
    for number, streak in enumerate(shown, 1):
        if np.linalg.norm((at := _middle(streak) + 22 * scale * aside) - last) > 16 * scale:
            last, corner = at, (at + np.array([-5, 5]) * scale).round().astype(int).tolist()
            for colour, thickness in ((_EDGE, 3), (_INK, 1)):
                cv2.putText(
                    picture,
                    str(number),
                    corner,
                    cv2.FONT_HERSHEY_SIMPLEX,
                    0.5 * scale,
                    colour,
                    thickness,
                    cv2.LINE_AA,
                )


def _middle(streak: Streak) -> tuple[float, float]:
    left, top, right, bottom = streak.box_px
    return (left + right) / 2, (top + bottom) / 2
