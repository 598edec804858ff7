"""The simulated rig with no pixels: the real loop is told where the simulator's figures stand."""

import numpy as np
import pytest

from buzzref.simulated.coaches import Coaches
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from scripts.measuring.board.posed import FlatField, PosedTracker
from simulator import NORMAL_LEVEL, SimulatedRig
from tests.controller.loop.fakes import LENS
from tests.gui.room import Room
from vision.frames import Frame

MARGIN_MM = np.array([100, 30])
GRASS = np.full((466, 962, 3), (60, 130, 50), np.uint8)


def to_pixels(points_mm, height_mm=0.0):
    return np.asarray(points_mm, float) + MARGIN_MM


class WholeField(FlatField):
    """Its end zones are in the picture."""

    def to_pixels(self, points_mm, height_mm=0.0):
        return to_pixels(points_mm)

    def to_field(self, points_px, height_mm=0.0):
        return np.asarray(points_px, float) - MARGIN_MM


class PosedCamera:
    def __init__(self, design, board, clock):
        self.board, self.clock, self.hands, self.ball, self.table = board, clock, [], None, None

    def read(self):
        self.clock.advance(1 / 30)
        for hand in self.hands:
            hand.act(self.clock())
        self.hands = [hand for hand in self.hands if hand.end_s > self.clock()]
        self.board.catch_up()
        return Frame(self.clock(), GRASS)

    def tap(self, player):
        figure = self.table.figure(player)
        return tuple(to_pixels((figure.x_mm, figure.y_mm)).tolist())


class PosedRig(SimulatedRig):
    camera_type = PosedCamera


class PosedRoom(Room):
    """With `by_hand`, the rig passes for a real one, and the test sets the figures out."""

    def __init__(self, by_hand=False):
        self.simulator = simulator = PosedRig()
        self.table = simulator.camera.table = simulator.table
        tracker, coaches = PosedTracker(simulator.table.poses), Coaches(simulator)
        tracker.to_pixels = to_pixels
        field = WholeField(simulator.design.field, simulator.design.base, LENS, GRASS, 0.1)
        hands = () if by_hand else (coaches.line_up, coaches.let_run)
        pipeline = lambda: Pipeline(field, tracker=tracker)  # noqa: E731
        super().__init__(
            simulator.clock, lambda: Rig(simulator.board, NORMAL_LEVEL, simulator.camera, pipeline, *hands)
        )


@pytest.fixture
def posed(open_room):
    return open_room(PosedRoom)


@pytest.fixture
def by_hand(open_room):
    return open_room(PosedRoom, True)
