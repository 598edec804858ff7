"""The one detector: it turns a window of poses into events with chances, for the whistle and the ruling."""

import math
from dataclasses import dataclass

import numpy as np

from vision.events import NOT_SEEN, CarrierPath, Events, Unseen
from vision.field import Field
from vision.sightings import Gap
from vision.spotting import measure
from vision.spotting.arrivals import find_arrivals, unseen_at_target
from vision.spotting.contacts import Contacts, opposed
from vision.spotting.falls import LIKELY, find_falls, lies_against
from vision.spotting.knocks import unexplained_knocks
from vision.spotting.lines import find_crossings
from vision.spotting.unseen import UnseenTime
from vision.spotting.window import Window
from vision.targets import Target

WATCHED_MM = 12.0
"""Nobody further than this from the carrier's base is looked at."""
CONTEXT_S = 0.4
"""A window should begin this long before the first frame that is watched."""


@dataclass(frozen=True, slots=True)
class Watch:
    """Whom to watch, and between which times. Frames outside those only show how figures came and went."""

    carrier: int
    way: int
    """1 if he attacks the right goal, and -1 if the left."""
    wrap_mm: float
    """How far the front of a base reaches along each side."""
    since_s: float = -math.inf
    until_s: float = math.inf
    target: Target | None = None
    """With one, he is the receiver of a pass by stick, and only the race to it is watched."""
    missed_mm: float = math.inf


def detect(window: Window, field: Field, watch: Watch, with_unseen: bool = True) -> Events:
    """The whistle acts only on what is seen, so it can spare the search for what was not."""
    if watch.carrier not in window.players or not len(window.frames):
        return NOT_SEEN
    column, times_s = window.players.index(watch.carrier), window.times_s
    mine, gaps = window.poses[:, column], measure.gaps_to(window.poses, column, WATCHED_MM)
    neighbours = [other for other, gap_mm in enumerate(gaps.min(0).tolist()) if gap_mm < WATCHED_MM]
    falls = find_falls(window, [column, *neighbours])
    stood_s = {fall.player: fall.latest_s for fall in reversed(falls) if fall.chance > LIKELY}
    in_play = mine["seen"] & ~window.frames["handled"]
    standing = in_play & mine["upright"] & (times_s <= stood_s.get(watch.carrier, math.inf))
    watched = (times_s >= watch.since_s) & (times_s < watch.until_s)
    path = CarrierPath(times_s[standing], measure.edges_of(mine[standing], float(field.error_mm)))
    rivals = opposed(window, column)
    if watch.target:
        arrivals = find_arrivals(window, field, watch.target, column, rivals, watch.missed_mm, watched)
        unseen = unseen_at_target(window, field, watch.target) if with_unseen else []
        return Events(path, unseen=tuple(unseen), start_s=float(times_s[0]), arrivals=tuple(arrivals))
    contacts = Contacts(window, field, column, rivals, stood_s, watch.wrap_mm)
    unseen, nearest = list[Unseen](), None
    if with_unseen:
        unseen = UnseenTime(window, field, column, watch.way, rivals, falls).stretches()
        unseen += unexplained_knocks(window, column, gaps, standing) if field.guessed else []
        near = window.poses["seen"] & (standing & watched)[:, None] & (gaps < WATCHED_MM)
        nearest = _nearest(window, column, np.where(near & (rivals > LIKELY), gaps, np.inf))
    return Events(
        path,
        tuple(contacts.approaches(gaps, standing, watched)),
        tuple(falls),
        tuple(find_crossings(path, watched[standing], watch.way, field.size)),
        tuple(one for one in unseen if one.end_s > watch.since_s and one.start_s < watch.until_s),
        nearest,
        float(times_s[0]),
        float(times_s[in_play].max(initial=-math.inf)),
        bool(in_play[-1] and not mine["upright"][-1])
        and lies_against(mine[-1], window.poses[-1][rivals > LIKELY]),
    )


def _nearest(window: Window, column: int, gaps: np.ndarray) -> Gap | None:
    row, other = np.unravel_index(gaps.argmin(), gaps.shape)
    if np.isinf(gaps[row, other]):
        return None
    return Gap(*measure.measure_gap(window.poses[row, column], window.poses[row, other])[:2])
