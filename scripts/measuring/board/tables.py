"""Simulated tables for the speed tests."""

from itertools import count

from buzzref.commands.speed.simulated import lined_up
from buzzref.commands.speed.speed_rig import SpeedRig
from controller.board.speed.lineups import Lineup
from controller.board.speed.pace import HEAT_S
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from scripts.measuring.board.posed import PICTURE, FlatField, PosedTracker
from simulator.board import SimulatedBoard, SimulatedClock
from simulator.design import RigDesign
from simulator.table import Tabletop
from simulator.vibration import Vibration
from vision.frames import Frame


def board_of(strength=1.0, seed=0, unevenness=0.1):
    return RigDesign(vibration=Vibration(strength=strength, seed=seed, unevenness=unevenness))


class TrueTable(SpeedRig):
    """The real loop, with the simulator's true places for the camera's pixels."""

    has_levels = True

    def __init__(self, design, teams=0, seed=0):
        self.design, self.teams, self.seeds = design, teams, count(seed)
        self.clock = SimulatedClock()
        self.table = Tabletop(design.field, design.vibration)
        self.board = SimulatedBoard(self.table, self.clock)
        field = FlatField(design.field, design.base, None, PICTURE, 0.1)
        pipeline = Pipeline(field, tracker=PosedTracker(self.table.poses))
        super().__init__(Rig(self.board, 1.0, self, lambda: pipeline), self.clock, lambda _: None)

    def read(self):
        self.clock.advance(1 / 30)
        self.board.catch_up()
        return Frame(self.clock(), PICTURE)

    def heat(self, level, lineup=Lineup.RIGHT, seconds=HEAT_S):
        seed = next(self.seeds)
        return self.run(lined_up(self.design, lineup, self.teams, seed), level, seconds, seed)

    def run(self, figures, level, seconds=HEAT_S, seed=0):
        self.table.set_up(figures, seed)
        return super().heat(level, seconds=seconds)
