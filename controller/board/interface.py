"""What every board offers. The motor is off unless something alive keeps asking for it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, runtime_checkable

from vision.scene import Scene

LEASE_S = 0.2
"""A running motor goes off by itself this long after its last renewal."""
LONGEST_TIMED_RUN_S = 60.0


class StartRefused(Exception):
    """The board may not start. The message lists every reason."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


class Ended(StrEnum):
    """Why a run ended."""

    STOPPED = "stopped"
    TIME_UP = "time_up"
    LEASE = "lease"
    EMERGENCY_STOP = "emergency_stop"
    LINK_LOST = "link_lost"


@dataclass(frozen=True, slots=True)
class BoardStatus:
    """Whether the motor runs, what would block a start, and how the switches stand."""

    running: bool = False
    blockers: tuple[str, ...] = ()
    """Every reason why a start would be refused, each with its remedy."""
    switches: tuple[bool, bool] = (False, False)
    """Whether the home and the away coach's hand switch is held."""
    ended: Ended | None = None
    """Why the last run ended, where the driver knows."""
    latched: bool = False
    """A fault blocks every start until `Latching.clear`."""
    knob: float | None = None
    """The speed knob, 0 to 1, where one is fitted. It changes nothing by itself."""
    has_levels: bool = True
    """False on a board that is only on or off, and whose speed is set by hand."""
    advice: str | None = None
    """What a coach must do now, on a board that is switched by hand."""


class Board(Protocol):
    """No method waits on hardware, so the control loop may call them all."""

    def start(self, level: float, run_s: float | None = None) -> None:
        """Run at `level`, 0 to 1, for `run_s` or until stopped. Raises `StartRefused`."""

    def renew(self) -> None:
        """Extend the lease of a running motor. It never starts one."""

    def stop(self) -> None: ...

    def status(self) -> BoardStatus: ...

    def close(self) -> None: ...


@runtime_checkable
class Latching(Protocol):
    """A board with an emergency stop."""

    def clear(self) -> None:
        """Lift a latched fault, if its cause has gone. Only a person may ask for this. It starts nothing."""


@runtime_checkable
class Watching(Protocol):
    """A board that is switched by hand: `start` and `stop` only advise, and `running` is what is seen."""

    def see(self, scene: Scene) -> None:
        """Call with every scene, whether or not a play is on."""


def faults_in(level: float, run_s: float | None) -> list[str]:
    """What is wrong with a start's own values."""
    reasons = []
    if not 0 < level <= 1:
        reasons.append(f"The level '{level * 100:g}%' is out of range. Give above 0, up to 100%.")
    if run_s is not None and not 0.001 <= run_s <= LONGEST_TIMED_RUN_S:
        reasons.append(f"A run of '{run_s:g}' s cannot be timed. Give 0.001 to {LONGEST_TIMED_RUN_S:g} s.")
    return reasons
