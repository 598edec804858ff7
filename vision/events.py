"""What may have happened to the ball carrier, each thing with its chance. The rules come later."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from vision.sightings import Extent, Gap

Floats = NDArray[np.float64]
SLIGHT = 0.001
"""An event with a smaller chance than this is left out."""
FREE, ENGAGED = range(2)
FRONT, SIDE, BACK = range(3)


class Line(StrEnum):
    """The lines at which a run ends."""

    GOAL = "the goal line"
    SIDELINE = "the sideline"
    OWN_END = "his own end line"


@dataclass(frozen=True, slots=True)
class CarrierPath:
    """The carrier's base in each frame in which it was seen standing."""

    times_s: Floats
    edges_mm: Floats
    """A row for each frame, with the fields of an `Extent`."""

    def at(self, time_s: float) -> Extent | None:
        if not len(self.times_s):
            return None
        return Extent(*(float(np.interp(time_s, self.times_s, edge)) for edge in self.edges_mm.T))


@dataclass(frozen=True, slots=True)
class Approach:
    """One time that an opponent's base came close enough to touch. Each array has a row for each frame."""

    player: int
    times_s: Floats
    began_s: Floats
    """When a touch in that frame would have begun."""
    chances: Floats
    """Of a touch by a defender who is `FREE` or `ENGAGED`, whose foremost part in it is `FRONT`, `SIDE`
    or `BACK`."""
    gaps_mm: Floats
    sigmas_mm: Floats
    from_behind: Floats
    """The chance that only the carrier's back was touched."""
    upright: bool
    opponent: float
    """The chance that he plays for the other team."""


@dataclass(frozen=True, slots=True)
class Fall:
    """A figure may have fallen. The fall began between `time_s` and `latest_s`."""

    player: int
    chance: float
    time_s: float
    latest_s: float
    touched: bool
    """Some base, of either team, was against his."""
    signs: tuple[float, ...] = ()
    """What gave the chance, for fitting its weights."""


@dataclass(frozen=True, slots=True)
class Reach:
    """A base may have reached a line or a target."""

    chance: float
    time_s: float
    sigma_s: float
    gap: Gap
    """Below zero for a base that is over it."""
    frame_s: float
    """The frame that shows that gap."""
    was_short: bool
    """The base was seen short of it first."""


@dataclass(frozen=True, slots=True)
class Crossing:
    """The carrier at a line."""

    line: Line
    reach: Reach


@dataclass(frozen=True, slots=True)
class Arrival:
    """A figure at the target of a pass by stick or, if he `missed`, the receiver too far past it."""

    player: int
    opponent: float
    """The chance that he and the receiver differ in team."""
    missed: bool
    reach: Reach
    extent: Extent


@dataclass(frozen=True, slots=True)
class Unseen:
    """A stretch in which the carrier, or somebody who could reach him, was not measured."""

    start_s: float
    end_s: float
    cause: str
    chance: float
    """That it hid an event."""
    time_s: float
    """When such an event would most likely have come."""
    line: Line | None = None
    """The line that he could have reached. With none, it is a tackle that could have been missed."""


@dataclass(frozen=True, slots=True)
class Events:
    """All that a window of poses shows of one carrier."""

    path: CarrierPath
    approaches: tuple[Approach, ...] = ()
    falls: tuple[Fall, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    unseen: tuple[Unseen, ...] = ()
    nearest: Gap | None = None
    """The least gap to an opponent."""
    start_s: float = 0.0
    end_s: float = 0.0
    """The times of the first frame, and of the last in which the carrier was seen."""
    on_fallen_carrier: bool = False
    """In the last frame, an opponent is against the base or the body of a carrier who is down."""
    arrivals: tuple[Arrival, ...] = ()


NOT_SEEN = Events(CarrierPath(np.zeros(0), np.zeros((0, 5))))
