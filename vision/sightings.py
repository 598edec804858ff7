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

    @property
    def is_open(self) -> bool:
        """As it is printed, it is wider than its own error."""
        return round(self.mm, 1) > round(self.sigma_mm, 1)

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
