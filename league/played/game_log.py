"""What a league keeps of a game: its teams, its rules and the rows that stand."""

from typing import Any, Self

import msgspec

from common.errors import BadInput
from game import rulesets
from game.play_by_play import tell
from game.records.game import Game, Setup
from game.rules import Rules
from game.situation import Event, Next
from game.teams import Pair, Squad, Team
from league.schedule.fixtures import MOST_POINTS

_MOST_REVISIONS = 10**9


def rules_from(differences: dict[str, Any]) -> Rules:
    return rulesets.with_settings(rulesets.load(), differences, "The league's rules")


class GameLog(msgspec.Struct, frozen=True):
    """One revision of a game's rows."""

    revision: int
    """Grows with every change, so a late copy never replaces a newer one."""
    home: Squad
    away: Squad
    rules: dict[str, Any]
    """The settings that are not BAEFL's."""
    events: list[Event]

    @classmethod
    def of(cls, game: Game) -> Self:
        setup = game.setup
        return cls(len(game.entries), setup.home, setup.away, rulesets.differences(setup.rules), game.events)

    def check(self) -> None:
        """A log that no game could have made would break every page that shows it."""
        rules = rules_from(self.rules)
        if self.revision > _MOST_REVISIONS:
            raise BadInput("The game's log is damaged.")
        for event in self.events:
            tell(event, rules)
        if self.final and not all(0 <= self.final[team] <= MOST_POINTS for team in Team):
            raise BadInput(f"A score must be from 0 to {MOST_POINTS}. Correct it.")

    @property
    def setup(self) -> Setup:
        return Setup(rules_from(self.rules), self.home, self.away)

    @property
    def score(self) -> Pair:
        return self.events[-1].after.score if self.events else Pair()

    @property
    def final(self) -> Pair | None:
        return self.score if self.events and self.events[-1].after.next is Next.FINAL else None
