"""Stand-ins for a board, a camera and what its pictures show. All that follows from the poses is real."""

import math
import time
from dataclasses import replace

import numpy as np

from common.errors import BadInput
from controller.board.gate import Expect, Start
from controller.board.interface import LEASE_S, BoardStatus, Ended, StartRefused
from controller.calls.account import PlayNews
from controller.calls.call import Call, Kind
from controller.calls.play import Play, Toward
from controller.loop.core import Loop
from controller.loop.messages import Brief
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from scripts.measuring.board.posed import PICTURE, FlatField, PosedTracker
from tests.controller.calls.acting import acted
from vision.frames import Frame
from vision.lens import Lens
from vision.scene import Jersey, Pose
from vision.sizes import BaseSize, FieldSize

RUNNER, BLOCKER, DEFENDER = (100, 90), (140, 40), (200, 90)
LENS = Lens(np.eye(3), (0.0, 0.0), np.eye(3), (0.0, 0.0), 1000.0)
FIELD = FlatField(FieldSize(320, 180, 30), BaseSize(20, 12, 5), LENS, PICTURE, 0.1)
# What `ScriptedPipeline.show` is to act out.
TACKLE = Call(Kind.TACKLE, True, "", spot_yd=34.4, across=0.2, tackler=2)
BROKEN = Call(Kind.BROKEN_TACKLE, True, "", spot_yd=20, across=0.5, tackler=3)
DOUBT = Call(Kind.TACKLE, False, "", spot_yd=25, across=0.5, tackler=4)
SPRINT_MM_S = 250.0
ANY_START = Expect(frozenset(Start))


class Board:
    def __init__(self, clock):
        self.clock, self.starts = clock, []
        self.blockers, self.switches = (), (False, False)
        self.lease_ends = self.run_ends = -1.0

    @property
    def running(self):
        return self.clock() < min(self.lease_ends, self.run_ends) and not self.blockers

    def start(self, level, run_s=None):
        if self.blockers:
            raise StartRefused(list(self.blockers))
        self.starts.append(run_s)
        self.lease_ends, self.run_ends = self.clock() + LEASE_S, self.clock() + (run_s or 1e9)

    def renew(self):
        if self.running:
            self.lease_ends = self.clock() + LEASE_S

    def stop(self):
        self.lease_ends = -1.0

    close = stop

    def clear(self):
        self.blockers = ()

    def status(self):
        ended = Ended.TIME_UP if self.run_ends <= self.lease_ends else Ended.LEASE
        ended = Ended.EMERGENCY_STOP if self.blockers else ended
        return BoardStatus(self.running, self.blockers, self.switches, ended, latched=bool(self.blockers))


class ScriptedPipeline(Pipeline):
    """The test says where the figures stand: `poses` at rest, and `motion` for those who move."""

    def __init__(self):
        jerseys = (Jersey.DARK, Jersey.DARK, Jersey.WHITE)
        places = (RUNNER, BLOCKER, DEFENDER)
        self.poses = [Pose(n, *places[n], 0, jerseys[n], sigma_mm=0.2) for n in range(3)]
        self.motion = None
        super().__init__(FIELD, tracker=PosedTracker(self._standing))

    def warm_up(self):
        self.warm = True

    def end_play(self):
        """The coaches line up again."""
        self.motion = None
        super().end_play()

    def move(self, motion):
        """`motion` gives the poses of those who move, by the seconds gone. Gives the wait until it begins.

        Its first figure sprints to his place beforehand, since a track that leaps is doubted.
        """
        began_s, known = self.scene.time_s, {pose.player for pose in self.poses}
        extras = [one for one in self.scene.poses if one.player not in known]
        there = motion(0)[0]
        here = self.pose(there.player) or there
        dx, dy = there.x_mm - here.x_mm, there.y_mm - here.y_mm
        wait_s = math.ceil(10 * math.hypot(dx, dy) / SPRINT_MM_S) / 10  # Whole frames, at 30 or 50 a second.

        def poses(time_s):
            gone_s = time_s - began_s
            aside = [replace(one, y_mm=min(one.y_mm + SPRINT_MM_S * gone_s, 170)) for one in extras]
            if gone_s >= wait_s:
                return [*aside, *motion(max(gone_s - wait_s, 0))]
            left = 1 - gone_s / wait_s
            return [*aside, replace(there, x_mm=there.x_mm - left * dx, y_mm=there.y_mm - left * dy)]

        self.motion = poses
        return wait_s

    def show(self, call):
        """Set figures moving so that it comes to that call. Gives how long that takes."""
        if self.play is None or (carrier := self.pose(self.play.carrier)) is None:
            return 0.0
        return self.move(acted(call, replace(carrier, upright=True, flat=1.0), self.play.toward, FIELD)) + 0.7

    def _standing(self):
        moving = {pose.player: pose for pose in self.motion(self.tracker.time_s)} if self.motion else {}
        return ({pose.player: pose for pose in self.poses} | moving).values()


class Table:
    """A loop with its parts, a window and a clock."""

    def __init__(self, board=None, line_up=None):
        self.now_s = 100.0
        self.expect = ANY_START
        self.board, self.pipeline = board or Board(self.clock), ScriptedPipeline()
        self.loop = Loop(Rig(self.board, 0.5, Camera(), ScriptedPipeline, line_up), self.clock)
        self.loop.appoint(self.pipeline)
        self.wait(0.1)

    def clock(self):
        return self.now_s

    def do(self, *commands):
        for command in commands:
            self.loop.handle(command)
        return self.wait(0.02)

    def brief(self, carrier=None, toward=Toward.RIGHT, **more):
        play = None if carrier is None else Play(carrier, toward)
        return self.do(Brief(self.loop.outbox.told, play, **more))

    def show(self, *calls):
        """Wait until each has happened, or has stopped the board."""
        for call in calls:
            until_s, phase = self.now_s + self.pipeline.show(call), self.loop.phase
            while self.now_s < until_s and self.loop.phase is phase:
                self.wait(0.02)
        return self.loop.state()

    def told(self):
        """The calls that reach the game once the figures have settled, as kind and certainty."""
        self.wait(0.5)
        told = [news for news in self.loop.outbox.fetch() if isinstance(news, PlayNews)]
        return [(call.kind, call.certain) for news in told for call in news.calls]

    def wait(self, seconds, camera=True, window=True):
        for _ in range(round(seconds / 0.02)):
            self.now_s += 0.02
            if window:
                self.loop.handle(self.expect)
            if camera:
                self.loop.see(Frame(self.now_s, PICTURE))
            self.loop.tick()
        return self.loop.state()


class Camera:
    def read(self):
        time.sleep(0.01)
        return Frame(time.monotonic(), PICTURE)

    def close(self):
        self.closed = True


class LoggedBoard(Board):
    """Tells another process what it did. Its clock stands still, so a busy machine cannot end its lease."""

    def __init__(self, log):
        super().__init__(lambda: 0.0)
        self.log = log

    def start(self, level, run_s=None):
        super().start(level, run_s)
        self.log.write_text("on")

    def stop(self):
        super().stop()
        self.log.write_text("off")

    def close(self):
        self.log.write_text("closed")


def rig(log):
    return Rig(LoggedBoard(log), 0.5, Camera(), ScriptedPipeline)


def no_rig():
    raise BadInput("There is no board 'toaster'.")
