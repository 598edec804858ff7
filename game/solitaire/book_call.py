"""What a game's log keeps of solitaire: which side Buzzref coaches, and the plays that it has called."""

from dataclasses import dataclass
from enum import StrEnum

from game.situation import Situation
from game.teams import Team


class Coaching(StrEnum):
    """What Buzzref coaches. The values are stored in game logs."""

    AWAY = "away"
    """The away team's offense and defense."""
    DEFENSE = "defense"
    """Whichever team does not have the ball."""
    OFFENSE = "offense"
    BOTH = "both"

    def teams(self, now: Situation) -> tuple[Team, ...]:
        """The teams that Buzzref coaches on the next play. The one in possession comes first."""
        offense, defense = now.possession, now.possession.other
        return {
            Coaching.AWAY: (Team.AWAY,),
            Coaching.DEFENSE: (defense,),
            Coaching.OFFENSE: (offense,),
            Coaching.BOTH: (offense, defense),
        }[self]


@dataclass(frozen=True, slots=True)
class BookCall:
    """One play from the playbook, as Buzzref called it for one down."""

    down: str
    """From `down_of`. The call holds only while the game stands at this down."""
    team: Team
    name: str
    roll: int
    """From 1 to 100."""
    mirrored: bool = False
    """Left and right are swapped."""


def down_of(now: Situation) -> str:
    """Tells one down from every other. A timeout leaves it the same, and a penalty does not."""
    return f"{now.period} {now.plays} {now.next} {now.possession} {now.down} {now.ball_on:g} {now.across:g}"
