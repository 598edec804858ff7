"""The agreed board speed and when it may change (BAEFL section 2). Pure: each step gives a new agreement."""

from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import median

from common.errors import BadInput
from controller.board.switch import Coach


@dataclass(frozen=True, slots=True)
class Speed:
    """A motor level, and the pace that figures ran at it."""

    level: float | None
    """0 to 1. None on a board that has only a screw."""
    yd_s: float | None = None
    """The figures' middling speed, as a heat gives it. None where no camera measured it."""

    def __post_init__(self) -> None:
        if self.level is not None and not 0 < self.level <= 1:
            raise BadInput(f"The level '{self.level * 100:g}%' is out of range. Give above 0, up to 100%.")
        if self.yd_s is not None and not 0 < self.yd_s <= 100:
            raise BadInput(f"The speed '{self.yd_s:g}' is out of range. Give above 0, up to 100 yd/s.")

    def __str__(self) -> str:
        level = [] if self.level is None else [f"level {self.level * 100:.3g}%"]
        measured = [] if self.yd_s is None else [f"{self.yd_s:.1f} yd/s"]
        return ", ".join(level + measured) or "the screw's setting"


class Cause(StrEnum):
    """Why the rules allow the speed to change."""

    BOTH_COACHES = "both_coaches"
    FALLS = "falls"
    """Contact-free falls. It allows only a slower board."""
    LOW_SPEED = "low_speed"
    """The referee found a team grossly affected. It allows only a faster board."""


@dataclass(frozen=True, slots=True)
class SpeedChange:
    """One change of speed, with its cause and its half."""

    speed: Speed
    cause: Cause
    half: int


@dataclass(frozen=True, slots=True)
class SpeedOffer:
    """An adjustment to put to the coaches, and the cause under which it may be made."""

    cause: Cause
    reason: str


@dataclass(frozen=True, slots=True)
class SpeedRules:
    """The ruleset's limits on falls and on drift."""

    falls_per_half: int = 2
    drift: float = 0.15
    """The share by which the speed in play must differ to count as drift."""
    drift_plays: int = 5
    """For how many plays in a row."""


@dataclass(frozen=True, slots=True)
class Agreement:
    """One game's speed: its changes, an open proposal, and the falls and paces that may force another."""

    rules: SpeedRules = SpeedRules()
    changes: tuple[SpeedChange, ...] = ()
    """The first agreement and every change since."""
    proposal: Speed | None = None
    agreed_by: frozenset[Coach] = frozenset()
    half: int = 1
    falls: int = 0
    """Contact-free, in this half and at this speed."""
    low_speed_upheld: bool = False
    first_plays: tuple[float, ...] = ()
    last_plays: tuple[float, ...] = ()

    @property
    def speed(self) -> Speed | None:
        return self.changes[-1].speed if self.changes else None

    @property
    def locked(self) -> bool:
        return bool(self.changes)

    def agree(self, coach: Coach, speed: Speed) -> "Agreement":
        """One coach's word. The speed is set and locked once both have named the same one."""
        agreed_by = (self.agreed_by if speed == self.proposal else frozenset()) | {coach}
        if agreed_by == set(Coach):
            return self._set(speed, Cause.BOTH_COACHES)
        return replace(self, proposal=speed, agreed_by=agreed_by)

    def agree_both(self, speed: Speed) -> "Agreement":
        return self._set(speed, Cause.BOTH_COACHES)

    @property
    def causes(self) -> tuple[Cause, ...]:
        """The causes under which the speed may change now."""
        allowed = {
            Cause.BOTH_COACHES: True,
            Cause.FALLS: self.locked and self.falls >= self.rules.falls_per_half,
            Cause.LOW_SPEED: self.locked and self.low_speed_upheld,
        }
        return tuple(cause for cause in Cause if allowed[cause])

    def change(self, speed: Speed, cause: Cause) -> "Agreement":
        """Raises `BadInput` where the rulebook does not allow it."""
        if cause is Cause.BOTH_COACHES:
            return self.agree_both(speed)
        if self.speed is None:
            raise BadInput("No board speed has been agreed yet. Both coaches must agree one first.")
        if cause not in self.causes:
            lacking = (
                f"this half has had {self.falls} of the {self.rules.falls_per_half} contact-free falls needed"
                if cause is Cause.FALLS
                else "the referee has not upheld a complaint of low speed"
            )
            raise BadInput(f"The board is locked at {self.speed}: {lacking}. Both coaches must agree.")
        step = _step(self.speed, speed)
        if step is not None and (step >= 0 if cause is Cause.FALLS else step <= 0):
            allows = "Falls allow only a slower" if cause is Cause.FALLS else "Low speed allows only a faster"
            raise BadInput(f"{allows} board than {self.speed}, not {speed}. Both coaches must agree.")
        return self._set(speed, cause)

    def fell_untouched(self) -> "Agreement":
        """Call once for each occasion: the rulebook counts figures that fall together as one."""
        return replace(self, falls=self.falls + 1)

    def rule_on_low_speed(self, upheld: bool) -> "Agreement":
        return replace(self, low_speed_upheld=upheld)

    def next_half(self) -> "Agreement":
        return replace(self, half=self.half + 1, falls=0)

    def played(self, yd_s: float) -> "Agreement":
        """Note one play's speed: a `Stopwatch` gives it, from the figures that ran free."""
        if not yd_s > 0:
            return self
        if len(self.first_plays) < self.rules.drift_plays:
            return replace(self, first_plays=(*self.first_plays, yd_s))
        return replace(self, last_plays=(*self.last_plays, yd_s)[-self.rules.drift_plays :])

    @property
    def drift(self) -> float | None:
        """The share by which the board has lastingly sped up (above 0) or slowed down.

        A play frees other figures than a trial does, so plays are compared with the first plays at this
        speed, not with the trial.
        """
        if len(self.last_plays) < self.rules.drift_plays:
            return None
        shares = [yd_s / median(self.first_plays) - 1 for yd_s in self.last_plays]
        if min(shares) > self.rules.drift or max(shares) < -self.rules.drift:
            return median(shares)
        return None

    @property
    def offers(self) -> tuple[SpeedOffer, ...]:
        offers = []
        if Cause.FALLS in self.causes:
            reason = f"Figures fell untouched {self.falls} times this half. The board may be turned down."
            offers.append(SpeedOffer(Cause.FALLS, reason))
        if Cause.LOW_SPEED in self.causes:
            offers.append(
                SpeedOffer(Cause.LOW_SPEED, "The referee found the board too slow. It may be turned up.")
            )
        if self.locked and (drift := self.drift) is not None:
            reason = (
                f"The board has run {abs(drift):.0%} {'faster' if drift > 0 else 'slower'} for "
                f"{self.rules.drift_plays} plays. If both coaches agree, match the agreed speed again."
            )
            offers.append(SpeedOffer(Cause.BOTH_COACHES, reason))
        return tuple(offers)

    def _set(self, speed: Speed, cause: Cause) -> "Agreement":
        return Agreement(self.rules, (*self.changes, SpeedChange(speed, cause, self.half)), half=self.half)


def _step(old: Speed, new: Speed) -> float | None:
    """Above 0 for a faster board. None where the two cannot be compared."""
    if old.level is not None and new.level is not None:
        return new.level - old.level
    if old.yd_s is not None and new.yd_s is not None:
        return new.yd_s - old.yd_s
    return None
