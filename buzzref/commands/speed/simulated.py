"""A simulated table that lines its own figures up. The tracker still gets only pixels."""

from itertools import count

import numpy as np

from buzzref.commands.speed.speed_rig import SpeedRig
from controller.board.speed.lineups import Lineup
from controller.loop.rig import Rig, pipeline_for
from simulator.design import RigDesign
from simulator.figures import SimulatedFigure
from simulator.plays.formations import scatter
from simulator.rig import SimulatedRig
from vision.calibration import calibrate


def simulated_table(rig: SimulatedRig, teams: int = 0) -> SpeedRig:
    """The same `teams` gives the same 22 figures on any rig."""
    design, camera, heats = rig.design, rig.camera, count(1000 * rig.design.seed)
    field = calibrate(camera.empty_field(), camera.corners(), design.field, design.base, camera.height_mm)

    def line_up(lineup: Lineup) -> None:
        seed = next(heats)
        rig.put_out(lined_up(design, lineup, teams, seed), seed)

    return SpeedRig(Rig(rig.board, 1.0, camera, lambda: pipeline_for(field)), rig.clock, line_up)


def lined_up(design: RigDesign, lineup: Lineup, teams: int, seed: int) -> list[SimulatedFigure]:
    """As people would: never quite square, and in another order every time."""
    length, width, rng = design.field.length_mm, design.field.width_mm, np.random.default_rng(seed)
    figures = scatter(design, 22, teams)
    if lineup is Lineup.ALONE:
        return [figures[0].at(0, width / 2, 0)]
    if lineup is Lineup.APART:
        return [figure.at(0, place * width / 4, 0) for place, figure in enumerate(figures[:3], 1)]
    places = []
    for number in [*rng.permutation(11), *rng.permutation(11) + 11]:
        team, file = divmod(number, 11)
        across, along = (file + 1) / 12 * width, (number + 0.5) / 22 * length
        place = {
            Lineup.RIGHT: (team * length / 2, across, 0),
            Lineup.LEFT: (length - team * length / 2, across, 180),
            Lineup.DOWN: (along, design.base.length_mm, 90),
            Lineup.UP: (along, width - design.base.length_mm, 270),
        }[lineup]
        places.append(np.add(place, rng.uniform(-3, 3, 3)))
    by_team = sorted(figures, key=lambda figure: figure.jersey)
    return [figure.at(*place) for figure, place in zip(by_team, places, strict=True)]
