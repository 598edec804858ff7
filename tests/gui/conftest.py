from dataclasses import replace

import pytest

from buzzref.simulated.rig import calibration_of
from controller.loop.messages import Request
from controller.loop.rig import Rig
from simulator import SimulatedClock, SimulatedRig
from tests.controller.loop import fakes
from tests.gui.room import Room
from vision.frames import CameraLost, Frame


class Camera:
    def __init__(self, clock):
        self.clock, self.plugged_in = clock, True

    def read(self):
        if not self.plugged_in:
            raise CameraLost("The camera is unplugged.")
        self.clock.advance(1 / 30)
        return Frame(self.clock(), fakes.PICTURE)


class ScriptedRoom(Room):
    """The test says what the camera sees."""

    def __init__(self, **parts):
        clock = SimulatedClock(100.0)
        self.board, self.camera, self.pipeline = fakes.Board(clock), Camera(clock), fakes.ScriptedPipeline()
        self.line_up = None
        """Given, it makes the rig a simulated one."""
        super().__init__(clock, self._rig, **parts)

    def _rig(self):
        return Rig(self.board, 0.5, self.camera, lambda: self.pipeline, self.line_up)

    def snap(self, carrier=fakes.RUNNER):
        self.wait(1)
        if carrier:
            self.tap(self.page.field, *carrier)
        self.key("Space")
        self.wait(0.5)

    def call(self, call, stop=True, **changes):
        """The camera sees what comes to that call. At a doubt, it is a coach who stops the board."""
        until_s, running = self.clock() + self.pipeline.show(replace(call, **changes)), self.board.running
        while self.clock() < until_s and self.board.running == running:
            self.wait(0.05)
        if stop and not call.certain:
            self.rig.send(Request.STOP)
        self.wait(0.5)
        return next(reversed(self.rig.loop.follower.account.calls), None)


@pytest.fixture
def open_room(qtbot):
    rooms = []

    def opened(kind=ScriptedRoom, *given, **parts):
        rooms.append(kind(*given, **parts))
        return rooms[-1]

    yield opened
    for room in rooms:
        room.close()
        assert not room.console._faults


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def game(room):
    """Home has a first down at its 35, going right."""
    room.press("Try the simulated rig")
    room.wait(0.2)
    return room


@pytest.fixture
def tackled(game):
    game.snap()
    game.tackle = game.call(fakes.TACKLE, spot_yd=41.4, tackler=2, gap_mm=0.1, gap_sigma_mm=0.3)
    return game


@pytest.fixture(scope="session")
def simulated_field():
    return calibration_of(SimulatedRig())()
