"""Where a play stands, from the snap to its ruling. It is a pure state machine: time is passed in."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from controller.loop.messages import Phase

SETTLE_S = 0.4
"""After a stop, for a figure that is falling to fall. It may turn a tackle into a fumble."""
PATIENCE_S = 8.0
"""The game waits this long for a second look, at the most."""


class Ruling(Enum):
    """How far the ruling on the last run of the board has come."""

    GIVEN = auto()
    SETTLING = auto()
    SECOND_LOOK = auto()


@dataclass(frozen=True, slots=True)
class PlayPhase:
    """Each method gives the state that follows."""

    phase: Phase = Phase.READY
    ruling: Ruling = Ruling.GIVEN
    since_s: float = 0.0
    """When the ruling came to its present step."""

    @property
    def between_plays(self) -> bool:
        """The next start is a snap."""
        return self.phase in (Phase.READY, Phase.OVER)

    @property
    def awaited(self) -> bool:
        """The game must hear the ruling before it goes on."""
        return self.ruling is Ruling.SECOND_LOOK or (
            self.ruling is Ruling.SETTLING and self.phase is Phase.OVER
        )

    def settled(self, now_s: float) -> bool:
        return self.ruling is Ruling.SETTLING and now_s >= self.since_s + SETTLE_S

    def overdue(self, now_s: float) -> bool:
        return self.ruling is Ruling.SECOND_LOOK and now_s >= self.since_s + PATIENCE_S

    def started(self) -> "PlayPhase":
        return PlayPhase(Phase.RUNNING)

    def stopped(self, now_s: float) -> "PlayPhase":
        return PlayPhase(Phase.PAUSED, Ruling.SETTLING, now_s) if self.phase is Phase.RUNNING else self

    def whistled(self, now_s: float) -> "PlayPhase":
        return PlayPhase(Phase.OVER, Ruling.SETTLING, now_s)

    def looking(self, now_s: float) -> "PlayPhase":
        return PlayPhase(self.phase, Ruling.SECOND_LOOK, now_s)

    def ruled(self) -> "PlayPhase":
        return replace(self, ruling=Ruling.GIVEN)

    def briefed(self, in_play: bool) -> "PlayPhase":
        """The game says whether the play goes on. That changes nothing while the board runs."""
        if self.phase is Phase.RUNNING:
            return self
        return replace(self, phase=Phase.PAUSED) if in_play else PlayPhase()
