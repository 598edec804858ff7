"""What the referee tells the rig about a play, and the settings by which it is called."""

from dataclasses import dataclass
from enum import StrEnum

from controller.calls.call import Kind


class Toward(StrEnum):
    """The goal that the carrier attacks, as the picture shows it."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Toward":
        return Toward.LEFT if self is Toward.RIGHT else Toward.RIGHT

    @property
    def sign(self) -> int:
        return 1 if self is Toward.RIGHT else -1


@dataclass(frozen=True, slots=True)
class Play:
    """Who carries the ball, which way, and from where."""

    carrier: int
    toward: Toward
    scrimmage_yd: float | None = None
    """From the left goal line."""
    passing: bool = False
    """The carrier is a passer, who may fall and play on."""
    to_gain_yd: float | None = None
    """The line to gain, from the left goal line."""
    since_snap: bool = False
    """He has had the ball since the snap, so if he is named late the kept frames are about him."""
    stick_mm: float | None = None
    """With this, he is the receiver of a pass by stick. It is 0 if nobody knows which stick."""
    target_mm: tuple[float, float] | None = None


class Tackling(StrEnum):
    """Which part of a defender's base makes a tackle."""

    BAEFL = "baefl"  # Any part; only the front when he is engaged.
    FRONT_ONLY = "front_only"
    NOT_THE_BACK = "not_the_back"
    ANY_CONTACT = "any_contact"


@dataclass(frozen=True, slots=True)
class CallRules:
    """The part of a ruleset that decides calls."""

    tackling: Tackling = Tackling.BAEFL
    front_wrap_mm: float = 2.0
    """How far the front of a base reaches along each side."""
    run_on_s: float = 0.3
    """After a contact, so that a fumble or a broken tackle can happen."""
    stop_on_doubt: bool = False
    """Stop the board without a whistle at a doubtful contact, for tapping."""
    passer_depth_yd: float = 20.0
    adjustment_yd: float = 10.0
    no_advance_s: float = 3.0
    missed_target_yd: float = 5.0
    """A receiver who is this much further from his target than he has been has missed it."""
    ignored: frozenset[Kind] = frozenset()
    """Calls that a league leaves to people. The rig watches on past them."""
