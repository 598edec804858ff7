"""What the camera can say of a play. These are facts with their uncertainty; the rules come later."""

import math
from dataclasses import dataclass
from enum import Enum

from vision.scene import Pose


class Answer(Enum):
    """Yes, no, or that the picture does not say."""

    NO = 0
    UNSURE = 1
    YES = 2

    def __and__(self, other: "Answer") -> "Answer":
        return Answer(min(self.value, other.value))

    def __or__(self, other: "Answer") -> "Answer":
        return Answer(max(self.value, other.value))

    def __invert__(self) -> "Answer":
        return Answer(2 - self.value)

    @staticmethod
    def of(holds: bool, sure: bool = True) -> "Answer":
        return Answer(2 * holds) if sure else Answer.UNSURE


@dataclass(frozen=True, slots=True)
class Gap:
    """A distance between two edges, and its standard deviation."""

    mm: float
    sigma_mm: float

    def widened(self, doubt_mm: float) -> "Gap":
        return Gap(self.mm, math.hypot(self.sigma_mm, doubt_mm))

    def __str__(self) -> str:
        return f"{round(self.mm, 1) + 0:.1f} ± {self.sigma_mm:.1f} mm"


@dataclass(frozen=True, slots=True)
class Extent:
    """How far a base reaches each way, in the field's millimetres."""

    left: float
    right: float
    top: float
    bottom: float
    sigma_mm: float


@dataclass(frozen=True, slots=True)
class Face:
    """Where on a base a contact may lie, measured back from its front edge."""

    least_mm: float
    most_mm: float
    length_mm: float
    front_sure: bool = True
    """False if the base may be facing the other way."""


@dataclass(frozen=True, slots=True)
class Contact:
    """The carrier's base and another, too close to see between."""

    time_s: float
    player: int
    sure: bool
    """How they moved shows that they touched. A camera cannot prove a gap of zero."""
    gap: Gap
    opponent: Answer
    engaged: Answer
    """He touches one of the carrier's team-mates."""
    upright: bool
    face: Face
    carrier_face: Face
    carrier: Extent


@dataclass(frozen=True, slots=True)
class Fall:
    """A figure began to fall, and where his base last stood."""

    time_s: float
    """When it began."""
    player: int
    touched: bool
    """Some base, of either team, was against his."""
    extent: Extent
    """Where the base last stood."""


@dataclass(frozen=True, slots=True)
class Sightings:
    """All that one frame shows."""

    time_s: float
    carrier: Extent | None
    """None while he is not seen. It stays where he last stood once he has fallen."""
    running: bool = True
    contacts: tuple[Contact, ...] = ()
    falls: tuple[Fall, ...] = ()
    standing: frozenset[int] = frozenset()
    """Those who are plainly on their feet: not swaying, leaning, hidden or down."""
    on_fallen_carrier: tuple[int, ...] = ()
    """Opponents against the base or the body of a carrier who is down."""
    blind: str | None = None
    """Why something could have happened to the carrier unseen."""
    nearest: Gap | None = None
    """To the closest opponent."""


@dataclass(frozen=True, slots=True)
class Brush:
    """One frame in which the carrier's base may have touched another, with each chance in that."""

    time_s: float
    contact: Contact
    met_s: float
    """When such a touch began, and where the carrier then was."""
    met: Extent
    touched: float
    opponent: float
    engaged: float
    front_right: float
    """That the other's base faces the way that `contact.face` takes it to."""


@dataclass(frozen=True, slots=True)
class PossibleFall:
    """A fall, its chance, and the signs that gave that chance."""

    fall: Fall
    chance: float
    signs: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Mystery:
    """A moment at which the picture near the carrier is unexplained, and the chance that it hid an event."""

    time_s: float
    why: str
    chance: float


@dataclass(frozen=True, slots=True)
class Retrospect:
    """All that a second look finds in a run of the board."""

    frames: tuple[Sightings, ...]
    """With no contacts and no falls."""
    approaches: tuple[tuple[Brush, ...], ...] = ()
    """Each is the frames of one time that a base came within reach."""
    falls: tuple[PossibleFall, ...] = ()
    mysteries: tuple[Mystery, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """One figure while the board is still."""

    engaged: Answer
    """He touches an opponent."""
    in_bounds: Answer


@dataclass(frozen=True, slots=True)
class Streak:
    """Something small that one frame shows, and the frames round it do not."""

    time_s: float
    x_mm: float
    y_mm: float
    """Its middle, supposing that it is as high as a figure's chest."""
    length_mm: float
    width_mm: float
    heading: float
    """Of its length, in radians, either way."""
    strength: float
    """How far it stands out of the noise, from 1 up."""
    box_px: tuple[int, int, int, int]
    """Left, top, right and bottom in the frame."""


@dataclass(frozen=True, slots=True)
class Touch:
    """One thing that a ball may have touched first, with when and where it would have."""

    player: int | None
    """None for the field, the rim or anything beyond."""
    chance: float
    time_s: float
    at_px: tuple[float, float]


@dataclass(frozen=True, slots=True)
class Flight:
    """A throw or a kick. What the chances of `touches` leave over is for a figure that has no track."""

    streaks: tuple[Streak, ...]
    release_s: float
    release_px: tuple[float, float]
    speed_mm_s: float
    frame_s: float
    """Between frames."""
    touches: tuple[Touch, ...]
    """The likeliest first."""
    later_s: tuple[float, ...]
    """When it most likely touched anything after that."""
    poses: tuple[Pose, ...]
    """As the figures stood."""
    passer: int | None
    """Whom its first line leads back to."""
