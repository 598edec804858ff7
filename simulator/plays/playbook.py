"""Seeded plays, chosen by how they end in rehearsal."""

import numpy as np

from simulator.design import RigDesign
from simulator.plays.coach import PlayDesigner
from simulator.plays.rehearsal import Scenario, StagedPlay

_SERIES = (
    Scenario.PILE,
    Scenario.RETURN,
    Scenario.TACKLE,
    Scenario.OUT_OF_BOUNDS,
    Scenario.TOUCHDOWN,
    Scenario.SAFETY,
    Scenario.FUMBLE,
    Scenario.BROKEN_TACKLE,
    Scenario.DOWN,
)
_ATTEMPTS = 600


def stage(design: RigDesign, situation: Scenario, seed: int = 0, *, clear: bool = True) -> StagedPlay:
    """A play of 22 figures that ends as asked. `clear` refuses any that a perfect referee would doubt."""
    rng = np.random.default_rng([seed % (1 << 64), list(Scenario).index(situation)])
    coach = PlayDesigner(design, rng, clear=clear)
    for _ in range(_ATTEMPTS):
        if play := coach.attempt(situation):
            return play
    raise ValueError(f"No line-up on this board ends in '{situation}'. Use a livelier board or another size.")


def situation_of(seed: int, number: int) -> Scenario:
    """Each series of ten opens with a plain tackle and holds every ending, so any 20 plays in a row do."""
    series, place = divmod(number, len(_SERIES) + 1)
    order = np.random.default_rng([seed % (1 << 64), series]).permutation(len(_SERIES))
    return _SERIES[int(order[place - 1])] if place else Scenario.TACKLE


def nth_play(design: RigDesign, seed: int, number: int, *, clear: bool = True) -> StagedPlay:
    """Play `number`, from 0, of a seed's endless game."""
    return stage(design, situation_of(seed, number), seed * 1_000_003 + number, clear=clear)
