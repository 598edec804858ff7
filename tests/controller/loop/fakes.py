"""Stand-ins for a board, a camera and what its pictures show. The judge and the loop are the real ones."""

import time
from dataclasses import replace
from types import SimpleNamespace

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
from tests.controller.calls.sighted import fall, touch
from vision.frames import Frame
from vision.scene import Jersey, Pose
from vision.sightings import Contact, Extent, Fall, Gap, Sightings
from vision.sizes import BaseSize, FieldSize

RUNNER, BLOCKER, DEFENDER = (100, 90), (140, 40), (200, 90)
FIELD = FlatField(FieldSize(320, 180, 30), BaseSize(20, 12, 5), None, PICTURE, 0.1)
# What `ScriptedPipeline.show` is to put before the judge.
TACKLE = Call(Kind.TACKLE, True, "", spot_yd=34.4, across=0.2, tackler=2)
BROKEN = Call(Kind.BROKEN_TACKLE, True, "", spot_yd=20, across=0.5, tackler=3)
DOUBT = Call(Kind.TACKLE, False, "", spot_yd=25, across=0.5, tackler=4)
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
    """The test says what the pictures show: `poses`, the carrier's `path`, contacts and falls."""

    def __init__(self):
        jerseys = (Jersey.DARK, Jersey.DARK, Jersey.WHITE)
        places = (RUNNER, BLOCKER, DEFENDER)
        self.poses = [Pose(n, *places[n], 0, jerseys[n]) for n in range(3)]
        self.path = None
        self._happenings, self._fallen = [], set()
        spotter = SimpleNamespace(see=self._sightings)
        super().__init__(FIELD, tracker=PosedTracker(lambda: self.poses), spotter=spotter)

    @property
    def play(self):
        return self._judge and self._judge.play

    def warm_up(self):
        self.warm = True

    def begin_play(self, play):
        self.path, self._happenings, self._fallen = None, [], set()
        super().begin_play(play)

    def happen(self, *happenings):
        """Contacts and falls, for the next frame."""
        self._happenings += happenings

    def show(self, call, ago_s=0.45):
        """Whatever comes to that call. By default it is old enough for its run-on to be over."""
        if self.play is None:
            return
        time_s, carrier, way = (
            call.time_s or self.scene.time_s - ago_s,
            self.play.carrier,
            self.play.toward.sign,
        )
        front, y = call.spot_yd * FIELD.size.yard_mm, call.across * FIELD.size.width_mm
        extent = Extent(*sorted((front, front - 20 * way)), y - 6, y + 6, 0.25)
        gap = Gap(call.gap_mm or 0.1, call.gap_sigma_mm or 0.3)
        contact = touch(time_s, call.tackler, sure=call.certain, gap=gap, carrier=extent)
        if call.kind is Kind.OUT_OF_BOUNDS:
            self.run_through(replace(extent, top=5, bottom=17), replace(extent, top=-5, bottom=7))
        elif call.kind is Kind.TOUCHDOWN:
            goal = FIELD.size.length_mm * (way > 0)
            fronts = (goal - 5 * way, goal + 5 * way)
            self.run_through(*(Extent(*sorted((x, x - 20 * way)), y - 6, y + 6, 0.25) for x in fronts))
        elif call.kind is Kind.DOWN:
            self.happen(fall(time_s, carrier, False, extent))
        elif call.kind is Kind.FUMBLE:
            self.happen(contact, fall(time_s + 0.05, carrier, extent=extent))
        elif call.kind is Kind.BROKEN_TACKLE:
            self.happen(contact, fall(time_s + 0.05, call.tackler))
        else:
            self.happen(contact)

    def run_through(self, *extents):
        """The carrier's base, a frame at a time. It stays at the last."""
        waiting = list(extents)
        self.path = lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def _sightings(self, scene, carrier, motor_on):
        happened, self._happenings = self._happenings, []
        falls = tuple(one for one in happened if isinstance(one, Fall))
        self._fallen |= {one.player for one in falls}
        extent = None
        if self.path:
            extent = self.path(scene.time_s)
        elif pose := self.pose(carrier):
            extent = Extent(pose.x_mm - 10, pose.x_mm + 10, pose.y_mm - 6, pose.y_mm + 6, 0.25)
        contacts = tuple(one for one in happened if isinstance(one, Contact))
        standing = frozenset(range(22)) - self._fallen
        return Sightings(scene.time_s, extent, motor_on is not False, contacts, falls, standing)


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
        for call in calls:
            self.pipeline.show(call)
        return self.wait(0.02)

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
