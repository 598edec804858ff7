"""A play as the playbook holds it. Distances are in bases, so that it fits any board."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

MOST_FIGURES = 11


class PlayKind(StrEnum):
    """The three kinds of play in a playbook."""

    RUN = "run"
    PASS = "pass"
    DEFENSE = "defense"


class When(StrEnum):
    """The offense's situation, by which both sides choose."""

    NORMAL = "normal"
    SHORT = "short"
    LONG = "long"
    GOAL_LINE = "goal line"
    BACKED_UP = "backed up"
    HURRY = "hurry"
    AHEAD = "ahead"


@dataclass(frozen=True, slots=True)
class Spot:
    """Where one figure stands and faces. Left and right are his own, as he looks at the other team."""

    name: str
    back: float = 0.0
    """Base lengths from his own side of the line to the nearest point of his base."""
    right: float = 0.0
    """Base widths from the ball to the middle of his base. Left is negative."""
    turn_deg: float = 0.0
    """To his right."""
    has_ball: bool = False
    """He carries on a run, and throws on a pass."""
    target: int = 0
    """1 for the receiver whom the passer looks to first, and so on. 0 for everyone else."""

    def stands_on(self, other: "Spot") -> bool:
        """So near that no two bases could stand there, however they were measured."""
        return abs(self.back - other.back) < 0.6 and abs(self.right - other.right) < 0.7


@dataclass(frozen=True, slots=True)
class BookPlay:
    """One side's figures for one down."""

    name: str
    formation: str
    kind: PlayKind
    spots: tuple[Spot, ...]
    when: frozenset[When] = frozenset(When)
    throw_yd: float = 8.0
    """A pass is thrown once a receiver is this far past the line."""

    @property
    def offense(self) -> bool:
        return self.kind is not PlayKind.DEFENSE

    @property
    def carrier(self) -> Spot | None:
        """Who has the ball at the snap."""
        return next((spot for spot in self.spots if spot.has_ball), None)

    @property
    def targets(self) -> list[Spot]:
        """The receivers, first choice first."""
        return sorted((spot for spot in self.spots if spot.target), key=lambda spot: spot.target)

    def mirrored(self) -> "BookPlay":
        """The same play to the other side, with 'left' and 'right' swapped in its names too."""
        spots = tuple(
            replace(spot, name=_other_side(spot.name), right=-spot.right, turn_deg=-spot.turn_deg)
            for spot in self.spots
        )
        return replace(self, name=_other_side(self.name), formation=_other_side(self.formation), spots=spots)

    def with_players(self, count: int) -> "BookPlay":
        """For a game of fewer than eleven: the last figures that have no job sit out."""
        by_need = sorted(self.spots, key=lambda spot: (not spot.has_ball, not 0 < spot.target <= 2))
        return replace(self, spots=tuple(spot for spot in self.spots if spot in by_need[:count]))


def _other_side(name: str) -> str:
    def swapped(found: re.Match[str]) -> str:
        other = "right" if found[0].lower() == "left" else "left"
        return other.capitalize() if found[0][0].isupper() else other

    return re.sub(r"\b(left|right)\b", swapped, name, flags=re.IGNORECASE)
