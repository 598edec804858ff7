"""The carrier and the lines. Any part of his base that reaches a line's inner edge has crossed it."""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr

from vision.events import CarrierPath, Crossing, Line, Reach
from vision.lens import Floats
from vision.sightings import Gap
from vision.sizes import FieldSize
from vision.spotting.window import Flags, runs

NEAR_SIGMAS = 4.0
"""A base further than this from a line did not reach it."""
FAR_MM = 30.0
NOT_SEEN_SHORT = 0.6
"""The greatest chance of a crossing by a carrier who was over the line from the first."""


def margins(edges_mm: Floats, way: int, size: FieldSize) -> dict[Line, Floats]:
    """How far inside each line each extent is. `way` is 1 for a carrier who attacks the right goal."""
    left, right, top, bottom = edges_mm.T[:4]
    to_left, to_right = left, size.length_mm - right
    ahead, behind = (to_right, to_left) if way > 0 else (to_left, to_right)
    return {
        Line.GOAL: ahead,
        Line.SIDELINE: np.minimum(top, size.width_mm - bottom),
        Line.OWN_END: behind + size.end_zone_mm,
    }


def find_crossings(path: CarrierPath, watched: Flags, way: int, size: FieldSize) -> Iterator[Crossing]:
    for line, margins_mm in margins(path.edges_mm, way, size).items():
        if margins_mm.min(initial=np.inf) > FAR_MM:
            continue
        for reach in reaches(path.times_s, margins_mm, path.edges_mm[:, 4], watched):
            yield Crossing(line, reach)


def reaches(times_s: Floats, margins_mm: Floats, sigmas_mm: Floats, watched: Flags) -> Iterator[Reach]:
    """Each time that a measured margin may have come down to zero."""
    sigmas = margins_mm / sigmas_mm
    for start, end in runs(watched & (sigmas < NEAR_SIGMAS)):
        # The frame that tells most: the first in which he is plainly over, or else the nearest.
        shown = start + int(sigmas[start:end].clip(-NEAR_SIGMAS).argmin())
        time_s, sigma_s, short = times_s[shown], 0.0, np.flatnonzero(margins_mm[: shown + 1] > 0)
        if len(short) and (last := short[-1]) < shown:
            speed = (margins_mm[last] - margins_mm[last + 1]) / (times_s[last + 1] - times_s[last])
            time_s, sigma_s = times_s[last] + margins_mm[last] / speed, sigmas_mm[last] / speed
        chance = min(float(ndtr(-sigmas[shown])), 1.0 if len(short) else NOT_SEEN_SHORT)
        gap = Gap(float(margins_mm[shown]), float(sigmas_mm[shown]))
        yield Reach(chance, float(time_s), float(sigma_s), gap, float(times_s[shown]), len(short) > 0)
