"""Inside the loop's process: the real drivers, a camera on a socket, and probes that tell how far it is."""

import os
import sys
from functools import partial
from multiprocessing.connection import Client

from buzzref.rigs import pipeline_for
from controller.board.drivers.guard_link import GuardLink
from controller.board.drivers.linked import LinkedBoard
from controller.board.drivers.serial_link import SerialLink
from controller.loop.core import Loop
from controller.loop.frame_rate import FrameRate
from controller.loop.rig import Rig
from scripts.measuring.soak import sabotage
from scripts.measuring.soak.wiring import folder, rig_clock, wiring
from vision.cameras.locked import LockedCamera
from vision.field import Field
from vision.frames import CameraLost

LEVEL = 0.5


class SocketCamera(LockedCamera):
    """It sends JPEGs, as a USB camera does."""

    _cable = None

    def _connect(self):
        try:
            self._cable = Client(str(folder() / "camera"))
        except OSError as error:
            raise CameraLost("There is no camera. Plug it in.") from error

    def _next(self):
        try:
            return self._cable.recv()
        except (EOFError, OSError) as error:
            raise CameraLost("The camera sends no pictures. Check its cable.") from error

    def _disconnect(self):
        if self._cable:
            self._cable.close()


def make_rig(parts):
    sabotage.break_the("loop")
    _probe(wiring())
    guard = [sys.executable, "-m", "scripts.measuring.soak.guard"]
    link = GuardLink(guard) if parts.board == "gpio" else SerialLink(str(folder() / "port"))
    pipeline = partial(pipeline_for, Field.load(parts.field))
    return Rig(LinkedBoard(link, rig_clock), LEVEL, SocketCamera(), pipeline)


def _probe(shared):
    handle, see, tick = Loop.handle, Loop.see, Loop.tick
    wants = FrameRate.wants
    handled, frame_s, pid = 0, 0.0, os.getpid()

    def handling(loop, *order):
        nonlocal handled
        handle(loop, *order)
        handled += 1

    def seeing(loop, frame):
        nonlocal frame_s
        # No hands are filmed at a line-up, so the tracker is told of it, as on the console's simulated rig.
        if frame_s < shared.lined_up_s <= frame.time_s and loop.follower.pipeline:
            loop.follower.pipeline.find_again()
        see(loop, frame)
        frame_s = frame.time_s

    def wanting(rate, time_s):
        nonlocal frame_s
        if not (wanted := wants(rate, time_s)) and not frame_s < shared.lined_up_s <= time_s:
            frame_s = time_s
        return wanted or frame_s != time_s

    def ticking(loop):
        now_s = shared.rig_s
        tick(loop)
        shared.loop_s, shared.frame_s, shared.handled, shared.loop_pid = now_s, frame_s, handled, pid

    Loop.handle, Loop.see, Loop.tick = handling, seeing, ticking
    FrameRate.wants = wanting
