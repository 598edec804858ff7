"""What the rig says about a play."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    """How a play can end, or be interrupted."""

    TACKLE = "tackle"
    BROKEN_TACKLE = "broken_tackle"
    FUMBLE = "fumble"
    DOWN = "down"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    NONE = "none"
    COMPLETE = "complete"
    INTERCEPTION = "interception"
    INCOMPLETE = "incomplete"


STICK_KINDS = frozenset({Kind.COMPLETE, Kind.INTERCEPTION, Kind.INCOMPLETE})
"""How a pass by stick ends. The `carrier` of such a call is whoever reached the target."""


@dataclass(frozen=True, slots=True)
class Call:
    """One event of a play, or one doubt about it, with the evidence."""

    kind: Kind
    certain: bool
    reason: str
    time_s: float | None = None
    called_s: float | None = None
    """The frame at which the live pass was first sure."""
    spot_yd: float | None = None
    """The most forward point of the carrier's base, from the left goal line."""
    across: float | None = None
    """The carrier's place across the field: 0 at the top sideline, 1 at the bottom one."""
    gap_mm: float | None = None
    """To the tackler's base or to the line."""
    gap_sigma_mm: float | None = None
    carrier: int | None = None
    tackler: int | None = None
    doubt_of: Kind | None = None
    """Only in an open doubt: what it comes to if the referee says that it happened. `kind` is the guess."""
    key: str = ""
    """It tells this call from the others of its play."""
    confidence: float | None = None
    """The chance that the call is right, from which `certain` follows. An old game's log may lack it."""
    frame_s: float | None = None
    """The frame that the call rests on, in which the gap was measured."""
    unseen_s: tuple[tuple[float, float], ...] = ()
    """The stretches of the play in which the carrier, or somebody near him, was not measured."""
    signs: tuple[float, ...] = field(default=(), compare=False, repr=False)
    """What gave that chance, for fitting it anew."""

    @property
    def ends_the_play(self) -> bool:
        return self.doubt_of is None and self.kind not in (Kind.BROKEN_TACKLE, Kind.NONE)


class Remark(StrEnum):
    """The kinds of notice that do not end a play."""

    FELL_UNTOUCHED = "fell_untouched"
    PASSER_TOO_DEEP = "passer_too_deep"
    FALLEN_PASSER_TOUCHED = "fallen_passer_touched"
    TEN_YARDS = "ten_yards"
    NO_ADVANCE = "no_advance"


@dataclass(frozen=True, slots=True)
class Notice:
    """Something for the rules or the referee that is not itself a call."""

    remark: Remark
    time_s: float
    player: int
    reason: str


@dataclass(frozen=True, slots=True)
class Signal:
    """What one frame asks of the loop."""

    stop: bool = False
    """The board should stop now."""
    whistle: bool = False
    """The play is over. A stop for a doubt has no whistle: the referee taps the board or plays on."""
    notices: tuple[Notice, ...] = ()
