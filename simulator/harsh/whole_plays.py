"""Whole plays with nothing staged: 22 figures are lined up and aimed, and the first event ends the play."""

import math
from dataclasses import replace

import numpy as np

from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import SimulatedFigure
from simulator.harsh.table import RIGHTED
from simulator.plays.formations import Formation, line_up
from simulator.plays.rehearsal import Scenario, StagedPlay, rehearse, set_table
from simulator.vibration import NORMAL_LEVEL
from vision.scene import Jersey

LONGEST_S = 5.0
SHORTEST_S = 0.4
AIMS_DEG = {"dive": (0, 8), "off_tackle": (12, 28), "sweep": (35, 65), "return": (0, 30), "restart": (0, 50)}
"""How far off straight upfield the carrier is aimed, in each kind of play."""
PURSUING_SHARE = 0.6
"""Of the defenders behind the line, those whom their coach aims at the carrier's lane."""
TOP_HEAVY_SHARE = 0.04
"""Of the figures, those whom a hard knock topples."""


def nth_whole_play(design: RigDesign, number: int) -> tuple[str, StagedPlay]:
    """Play `number` of an endless series, with the name of its kind.

    It is taken however it ends, unless its truth is false: that counts a shove as a fall, even if others
    hold him up.
    """
    rng = np.random.default_rng([design.seed, number, 41])
    name = list(AIMS_DEG)[number % len(AIMS_DEG)]
    while True:
        play = rehearse(design, lined_up(design, name, rng), LONGEST_S)[0]
        long_enough = play.truth.time_s is None or play.truth.time_s >= SHORTEST_S
        if long_enough and RIGHTED not in play.truth.doubts:
            return name, play


def lined_up(design: RigDesign, name: str, rng: np.random.Generator) -> StagedPlay:
    toward, side = (Toward.LEFT, Toward.RIGHT)[rng.integers(2)], int(rng.choice([-1, 1]))
    offense = str(rng.choice(["I formation", "pro set", "single back", "shotgun"]))
    defense, yards = str(rng.choice(["4-3", "3-4", "nickel"])), rng.uniform(18, 88)
    if name == "return":
        offense, defense, yards = "kick return", "kickoff", rng.uniform(28, 40)
    formation = Formation(
        offense,
        defense,
        yards if toward is Toward.RIGHT else 100 - yards,
        toward,
        (Jersey.DARK, Jersey.WHITE)[rng.integers(2)],
        rng.uniform(0.42, 0.58),
        side,
    )
    seed, level = int(rng.integers(1 << 31)), min(NORMAL_LEVEL / design.vibration.strength, 1.0)
    carrier, *others = line_up(design, formation, seed)
    if name == "restart":
        table = set_table(design, [replace(carrier, stationary=True), *others], seed)
        table.advance(rng.uniform(0.8, 1.5), level)
        others = table.standing()[1:]
    heading_deg = 90 - 90 * toward.sign + toward.sign * side * rng.uniform(*AIMS_DEG[name])
    carrier = replace(carrier, heading_deg=heading_deg, speed_mm_s=rng.uniform(55, 115))
    figures = [carrier, *(_aimed(figure, carrier, rng) for figure in others)]
    for place in np.flatnonzero(rng.random(len(figures)) < TOP_HEAVY_SHARE):
        figures[place] = replace(figures[place], topples_at_mm_s=rng.uniform(50, 110))
    return StagedPlay(Scenario.TACKLE, formation, tuple(figures), seed, level, restart=name == "restart")


def _aimed(figure: SimulatedFigure, carrier: SimulatedFigure, rng: np.random.Generator) -> SimulatedFigure:
    """A back of the defense may be turned to where the carrier will be."""
    if figure.offense or figure.player < 15 or rng.random() > PURSUING_SHARE:
        return figure
    ahead_mm, way = carrier.speed_mm_s * rng.uniform(0.8, 2.5), math.radians(carrier.heading_deg)
    x, y = carrier.x_mm + ahead_mm * math.cos(way), carrier.y_mm + ahead_mm * math.sin(way)
    return replace(figure, heading_deg=math.degrees(math.atan2(y - figure.y_mm, x - figure.x_mm)))
