"""The far end of every cable: the simulated table, its camera, and a stand-in for the Arduino."""

import os
import socket
import tty
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection

from buzzref.simulated.coaches import Coaches
from buzzref.simulated.rig import calibration_of
from controller.board.drivers.guard import Guard
from simulator import RigDesign, SimulatedRig
from vision.replay import Packed

FPS = 30
SIZE_PX = (1280, 720)


class Table:
    def __init__(self, folder, wiring):
        design = RigDesign()
        self.simulator = SimulatedRig(replace(design, view=replace(design.view, size_px=SIZE_PX)))
        self.coaches, self._wiring = Coaches(self.simulator), wiring
        self._scene = self._jpeg = None
        calibration_of(self.simulator)().save(folder / "table.field")
        self.camera, self.arduino = CameraCable(folder / "camera"), Arduino(folder / "port", wiring)

    def film(self, time_s):
        """Shake the figures if the motor's pin says so. Gives the time of the frame, if one was sent."""
        simulator = self.simulator
        if self._wiring.level:
            simulator.board.start(self._wiring.level)
        else:
            simulator.board.stop()
        simulator.clock.advance(time_s - simulator.clock() - 1e-9)
        simulator.board.catch_up()
        if not self.camera.sending():
            return None
        # Drawing costs more than tracking, so a table that has not changed is not drawn again.
        scene = simulator.table.state().tobytes(), time_s if simulator.camera.hands else None
        if scene != self._scene:
            self._scene, self._jpeg = scene, Packed.of(simulator.camera.read()).jpeg
        return time_s if self.camera.send(Packed(time_s, self._jpeg)) else None

    def close(self):
        self.camera.unplug()
        self.arduino.unplug()


class CameraCable:
    def __init__(self, path):
        self._path, self._socket, self._reader, self.stalled = path, None, None, False
        self.plug()

    def plug(self):
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.bind(str(self._path))
        self._socket.listen()
        self._socket.setblocking(False)

    def unplug(self):
        if self._socket:
            self._path.unlink()
            self._socket.close()
        self._socket = self._reader = None

    @property
    def awaited(self):
        """It is plugged in, and the loop has yet to open it."""
        return self._socket is not None and not self.stalled and not self.sending()

    def sending(self):
        with suppress(BlockingIOError):
            if self._socket:
                self._reader = Connection(self._socket.accept()[0].detach())
        return self._reader is not None and not self.stalled

    def send(self, shot):
        try:
            self._reader.send(shot)
        except OSError:
            self._reader = None
        return self._reader is not None


class Arduino:
    """The guard's code, which keeps the firmware's contract, on a pty. Unplugged, it keeps its power."""

    def __init__(self, port, wiring):
        self._port, self._program, self._ends = port, Guard(wiring), ()
        self.plug()

    def plug(self):
        master, slave = self._ends = os.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        self._port.symlink_to(os.ttyname(slave))

    def unplug(self):
        self._port.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def run(self, now_s):
        heard = b""
        with suppress(BlockingIOError):
            heard = os.read(self._ends[0], 1 << 16) if self._ends else b""
        said = self._program.step(round(now_s * 1000), heard)
        with suppress(BlockingIOError):
            if self._ends:
                os.write(self._ends[0], said)
