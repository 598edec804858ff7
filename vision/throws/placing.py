"""A flight that was measured in one picture and by one clock, in those of the clip."""

from dataclasses import replace

import numpy as np

from vision.lens import Floats, transform
from vision.sightings import Flight, Streak


def moved(flight: Flight, homography: Floats) -> Flight:
    """The same flight in another picture's pixels."""

    def point(at_px: tuple[float, float]) -> tuple[float, float]:
        x, y = transform(homography, np.array(at_px)).tolist()
        return x, y

    def boxed(streak: Streak) -> Streak:
        left, top, right, bottom = streak.box_px
        corners = transform(
            homography, np.array([(x, y) for x in (left, right) for y in (top, bottom)], float)
        )
        left, top, right, bottom = np.hstack([corners.min(0), corners.max(0)]).clip(0).astype(int).tolist()
        return replace(streak, box_px=(left, top, right, bottom))

    return replace(
        flight,
        streaks=tuple(map(boxed, flight.streaks)),
        release_px=point(flight.release_px),
        touches=tuple(replace(touch, at_px=point(touch.at_px)) for touch in flight.touches),
    )


def in_file_time(flight: Flight, since_s: float, slowed: float) -> Flight:
    """Its times were true ones, from the frame at `since_s`. Its speed stays the true one."""
    return replace(
        flight,
        streaks=tuple(replace(one, time_s=since_s + slowed * one.time_s) for one in flight.streaks),
        release_s=since_s + slowed * flight.release_s,
        frame_s=slowed * flight.frame_s,
        touches=tuple(replace(one, time_s=since_s + slowed * one.time_s) for one in flight.touches),
        later_s=tuple(since_s + slowed * time_s for time_s in flight.later_s),
    )
