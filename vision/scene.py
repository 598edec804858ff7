"""Where every figure stands in one frame.

Millimetres run from the top left corner of the field of play, x to the right and y down. A heading of 0 faces
right and 90 faces down.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

SIDES = 8
"""Of a base: its ends, its flanks and its corners."""


class Jersey(StrEnum):
    """The two teams, as the camera tells them apart."""

    DARK = "dark"
    WHITE = "white"

    @property
    def other(self) -> "Jersey":
        return Jersey.WHITE if self is Jersey.DARK else Jersey.DARK


# Never changed, but not frozen: that would make every frame a tenth dearer.
@dataclass(slots=True, unsafe_hash=True)
class Pose:
    """One figure's base, and how well it is known."""

    player: int
    """Stays with the figure for as long as it is followed. Not the number on its jersey."""
    x_mm: float
    y_mm: float
    heading_deg: float
    jersey: Jersey
    upright: bool = True
    sigma_mm: float = 0.0
    """One standard deviation of the position."""
    corners_mm: tuple[float, float] = (3.0, 3.0)
    """The radii of the base's front and back corners."""
    spread: tuple[float, ...] = ()
    """Covariance of x, y and heading in radians, row by row."""
    seen: bool = True
    """False under a hand or when lost: the pose is then the last one known."""
    steady: bool = True
    """False while it does not look like itself, as when it begins to fall."""
    jersey_sure: bool = True
    front_sure: bool = True
    size_mm: tuple[float, float] | None = None
    """His own base's length and width, as learned. With none, the typed size stands."""
    jersey_odds: float = 8.0
    """The log odds that the jersey is as stated, and that the front is."""
    front_odds: float = 8.0
    flat: float = 1.0
    """The chance that the picture shows a base lying flat where this pose puts it."""
    clarity: tuple[float, ...] = ()
    """How plainly the rim shows on each of his `SIDES`, clockwise from the front: an inverse variance."""


@dataclass(frozen=True, slots=True)
class Scene:
    """The poses of one frame, and what hides or spoils them."""

    time_s: float
    poses: Sequence[Pose]
    hands: bool = False
    """Something large is over the field, so some poses are frozen."""
    trouble: str | None = None
    """Why the picture cannot be measured at all, with the remedy. No calls are made while it lasts."""
    spoilt: str = ""
    """Why this one frame could not be measured, as a mishap that should pass."""
