"""A board that moves figures and a camera that films them. All of its footage is synthetic.

    rig = SimulatedRig()                       # or SimulatedRig(varied_design(seed))
    rig.camera.empty_field(), rig.camera.corners(), rig.camera.height_mm, rig.design.field, rig.design.base
    play = nth_play(rig.design, seed, number)  # or stage(rig.design, Situation.GRAZE, seed)
    rig.set_up(play)
    rig.camera.tap(play.carrier), play.offense, play.toward
    rig.board.start(play.level)                # a Board: renew it, or it stops
    frame = rig.camera.read()                  # a Camera: moves rig.clock on by one frame and never sleeps
    rig.clock.advance(seconds)                 # charge processing time; the board runs on meanwhile
    rig.truth, rig.board.stopped_s             # on the frames' clock; play.truth is timed from the snap

For the board alone, use `SimulatedBoard(Table(field, Vibration(...)), clock)` with any clock, put figures out
with `table.set_up(scatter(design, count))`, and read `table.poses()` after any call to the board.
"""

from simulator.board import SimulatedBoard, SimulatedClock
from simulator.camera import SimulatedCamera
from simulator.design import FieldArt, Kit, Lamp, RigDesign, Sensor
from simulator.figures import Base, FallSide, SimulatedFigure, Stance
from simulator.picture.lens import Viewpoint
from simulator.plays.formations import Formation, line_up, scatter
from simulator.plays.playbook import nth_play, stage
from simulator.plays.rehearsal import Scenario, StagedPlay
from simulator.rig import SimulatedRig
from simulator.table import Tabletop
from simulator.truth import Truth
from simulator.variety import crowd_design, varied_design
from simulator.vibration import NORMAL_LEVEL, Vibration

__all__ = [
    "NORMAL_LEVEL",
    "Base",
    "FallSide",
    "FieldArt",
    "Formation",
    "Kit",
    "Lamp",
    "RigDesign",
    "Scenario",
    "Sensor",
    "SimulatedBoard",
    "SimulatedCamera",
    "SimulatedClock",
    "SimulatedFigure",
    "SimulatedRig",
    "StagedPlay",
    "Stance",
    "Tabletop",
    "Truth",
    "Vibration",
    "Viewpoint",
    "crowd_design",
    "line_up",
    "nth_play",
    "scatter",
    "stage",
    "varied_design",
]
