"""Simulated tables for the speed tests."""

from itertools import count

from buzzref.commands.speed.simulated import lined_up
from controller.board.speed.lineups import Lineup
from controller.board.speed.runs import HEAT_S, HeatRun
from simulator.board import SimulatedBoard, SimulatedClock
from simulator.design import RigDesign
from simulator.table import Tabletop
from simulator.vibration import Vibration
from vision.scene import Scene


def board_of(strength=1.0, seed=0, unevenness=0.1):
    return RigDesign(vibration=Vibration(strength=strength, seed=seed, unevenness=unevenness))


class TrueTable:
    """Stands in for a `SpeedRig`. It skips the camera and reads the simulator's truth."""

    has_levels = True

    def __init__(self, design, teams=0, seed=0):
        self.design, self.teams, self.seeds = design, teams, count(seed)
        self.clock = SimulatedClock()
        self.table = Tabletop(design.field, design.vibration)
        self.board = SimulatedBoard(self.table, self.clock)

    def heat(self, level, lineup=Lineup.RIGHT, seconds=HEAT_S):
        seed = next(self.seeds)
        return self.run(lined_up(self.design, lineup, self.teams, seed), level, seconds, seed)

    def run(self, figures, level, seconds=HEAT_S, seed=0):
        self.table.set_up(figures, seed)
        run = HeatRun(self.board, self.design.field, self.design.base, level, seconds)
        while (heat := run.see(Scene(self.clock(), self.table.poses()))) is None:
            self.clock.advance(1 / 30)
            self.board.catch_up()
        return heat
