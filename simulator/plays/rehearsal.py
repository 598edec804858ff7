"""A play that is ready to run, and running it without a camera to learn how it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure
from simulator.plays.formations import Formation
from simulator.table import Tabletop
from simulator.truth import Truth, Witness
from simulator.vibration import NORMAL_LEVEL
from vision.scene import Jersey

PATH_S = 0.05


class Scenario(StrEnum):
    """The kinds of play that can be staged."""

    TACKLE = "tackle"
    PILE = "pile"  # A tackle, after a restart from where an earlier run stopped.
    RETURN = "return"  # A tackle on a kick return.
    BLOCKED_FRONT = "blocked_front"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    FUMBLE = "fumble"
    BROKEN_TACKLE = "broken_tackle"
    DOWN = "down"
    NEAR_MISS = "near_miss"
    SIDELINE_MISS = "sideline_miss"
    GRAZE = "graze"
    BLOCKED_SIDE = "blocked_side"


@dataclass(frozen=True, slots=True)
class StagedPlay:
    """The figures as they are set out, and how the play will end."""

    situation: Scenario
    formation: Formation
    figures: tuple[SimulatedFigure, ...]
    seed: int
    level: float = NORMAL_LEVEL
    """Start the board at this level, or the play runs otherwise than rehearsed."""
    carrier: int = 0
    restart: bool = False
    truth: Truth = field(default_factory=Truth)
    """Its times are seconds that the board has run."""
    run_s: float = 3.0
    """Until 0.45 s after the event. A play with no event has none for this long."""
    turned: int | None = None
    """A player whom a hand turns before the snap, when the play is filmed."""

    @property
    def toward(self) -> Toward:
        return self.formation.toward

    @property
    def offense(self) -> Jersey:
        return self.formation.jersey

    def with_figures(self, *changed: SimulatedFigure) -> "StagedPlay":
        by_player = {figure.player: figure for figure in changed}
        return replace(self, figures=tuple(by_player.get(f.player, f) for f in self.figures))


def set_table(design: RigDesign, figures: Sequence[SimulatedFigure], seed: int) -> Tabletop:
    table = design.new_table()
    table.set_up(figures, seed)
    return table


def rehearse(design: RigDesign, play: StagedPlay, limit_s: float) -> tuple[StagedPlay, Floats]:
    """The play with its truth, and the carrier's x, y and heading every `PATH_S`."""
    table = set_table(design, play.figures, play.seed)
    witness = Witness(table, play.carrier, play.toward)
    path = [table.stepped[table.index[play.carrier]].copy()]
    while not witness.settled and (witness.event_s is not None or table.running_s < limit_s - 1e-9):
        table.advance(PATH_S, play.level)
        path.append(table.stepped[table.index[play.carrier]].copy())
    return replace(play, truth=witness.truth, run_s=table.running_s), np.array(path)
