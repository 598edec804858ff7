"""What a league keeps of a game: its teams, its rules and the rows that stand."""

from typing import Any, Self

import msgspec

from controller import rulesets
from controller.game.rules import Rules
from controller.game.situation import Event, Next
from controller.game.story import tell
from controller.game.teams import Pair, Squad
from controller.league.schedule.fixtures import MOST_POINTS
from controller.records.game import Game, Setup
from vision.errors import BadInput

_MOST_REVISIONS = 10**9
_MOST_YARDS = 1000


def rules_from(differences: dict[str, Any]) -> Rules:
    return rulesets.with_settings(rulesets.load(), differences, "The league's rules")


class GameLog(msgspec.Struct, frozen=True):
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
        if self.revision > _MOST_REVISIONS or not all(map(_possible, self.events)):
            raise BadInput("The game's log is damaged.")
        for event in self.events:
            tell(event, rules)
        if self.final and max(self.final.home, self.final.away) > MOST_POINTS:
            raise BadInput(f"A score may be {MOST_POINTS} at most. Correct it.")

    @property
    def setup(self) -> Setup:
        return Setup(rules_from(self.rules), self.home, self.away)

    @property
    def score(self) -> Pair:
        return self.events[-1].after.score if self.events else Pair()

    @property
    def final(self) -> Pair | None:
        return self.score if self.events and self.events[-1].after.next is Next.FINAL else None


def _possible(event: Event) -> bool:
    return abs(event.yards) <= _MOST_YARDS and all(
        now.period >= 1 and 1 <= now.down <= 4 and min(now.score.home, now.score.away) >= 0
        for now in (event.before, event.after)
    )
