"""The kinds of close play."""

from enum import StrEnum

from controller.calls.call import Kind
from simulator.plays.rehearsal import Scenario


class CloseScenario(StrEnum):
    """What a close play is about."""

    TACKLE = "tackle"
    SOFT_TACKLE = "soft_tackle"  # A glancing touch.
    PUSH = "push"  # A defender creeps up on the carrier and stays against him.
    TRAFFIC = "traffic"  # A tackle while a teammate runs against the carrier.
    TURNED = "turned"  # A tackle by a defender whom a hand has just turned.
    PILE = "pile"
    ROCKED = "rocked"  # A tackle that rocks one of the two, who stays up.
    BLOCKED_FRONT = "blocked_front"
    FUMBLE = "fumble"
    BROKEN_TACKLE = "broken_tackle"
    PILE_FALL = "pile_fall"  # A broken tackle among neighbours.
    DOWN = "down"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    NEAR_MISS = "near_miss"
    GRAZE = "graze"
    SIDELINE_MISS = "sideline_miss"
    BLOCKED_SIDE = "blocked_side"
    BUMP = "bump"  # A teammate runs into the carrier.
    STUMBLE = "stumble"  # The carrier rocks untouched, and runs on.
    LEAN = "lean"  # A neighbour catches the tackler's fall, so the call is the referee's.

    @property
    def ends_as(self) -> Scenario:
        """The nearest situation of a whole play."""
        return _ENDS_AS.get(self) or Scenario(self.value)

    @property
    def call(self) -> Kind:
        return _CALLS.get(self.ends_as) or Kind(self.ends_as.value)


_C = CloseScenario
_ENDS_AS = {
    **dict.fromkeys((_C.SOFT_TACKLE, _C.PUSH, _C.TRAFFIC, _C.TURNED, _C.ROCKED), Scenario.TACKLE),
    **dict.fromkeys((_C.BUMP, _C.STUMBLE), Scenario.NEAR_MISS),
    **dict.fromkeys((_C.PILE_FALL, _C.LEAN), Scenario.BROKEN_TACKLE),
}
_CALLS = {
    **dict.fromkeys((Scenario.PILE, Scenario.BLOCKED_FRONT), Kind.TACKLE),
    **dict.fromkeys(
        (Scenario.NEAR_MISS, Scenario.GRAZE, Scenario.SIDELINE_MISS, Scenario.BLOCKED_SIDE), Kind.NONE
    ),
}
