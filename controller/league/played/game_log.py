"""What a league keeps of a game: its teams, its rules and the rows that stand."""

from typing import Any, Self

import msgspec

from controller import rulesets
from controller.game.rules import Rules
from controller.game.situation import Event, Next
from controller.game.teams import Pair, Squad
from controller.records.game import Game, Setup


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

    @property
    def setup(self) -> Setup:
        return Setup(rules_from(self.rules), self.home, self.away)

    @property
    def score(self) -> Pair:
        return self.events[-1].after.score if self.events else Pair()

    @property
    def final(self) -> Pair | None:
        return self.score if self.events and self.events[-1].after.next is Next.FINAL else None
