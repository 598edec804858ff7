"""Parts whose every move a test decides."""

import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from common.errors import BadInput
from controller.board.interface import LEASE_S, BoardStatus, Ended, StartRefused
from controller.calls.call import Call, Kind, Signal
from controller.calls.play import Play, Toward
from controller.loop.core import Loop
from controller.loop.messages import Brief, Request
from controller.loop.rig import Rig
from vision.field import Field
from vision.frames import Frame
from vision.scene import Jersey, Pose, Scene
from vision.sizes import BaseSize, FieldSize
from vision.spotting import measure

PICTURE = np.full((180, 320, 3), (60, 130, 50), np.uint8)
RUNNER, BLOCKER, DEFENDER = (100, 90), (140, 40), (200, 90)
TACKLE = Call(Kind.TACKLE, True, "The bases touch.", 3.0, spot_yd=34.4, across=0.2, carrier=0)
BROKEN = Call(Kind.BROKEN_TACKLE, True, "The tackler fell.", 2.0, spot_yd=20, across=0.5)
DOUBT = Call(Kind.TACKLE, False, "The gap is within the error.", 1.0, spot_yd=25, across=0.5)
AT_REST = Call(Kind.NONE, True, "Nobody touched him.", spot_yd=61, across=0.5)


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


class FlatField(Field):
    def to_pixels(self, points_mm, height_mm=0.0):
        return np.asarray(points_mm, float)

    to_field = to_pixels


class Official:
    """A pixel is a millimetre. `signal` is given at the next frame of a play."""

    field = FlatField(FieldSize(320, 180, 30), BaseSize(20, 12, 5), None, PICTURE, 0.1)

    def __init__(self):
        jerseys = (Jersey.DARK, Jersey.DARK, Jersey.WHITE)
        places = (RUNNER, BLOCKER, DEFENDER)
        self.poses = [Pose(n, *places[n], 0, jerseys[n]) for n in range(3)]
        self.scene, self.tracker = Scene(0, ()), SimpleNamespace(to_pixels=lambda at, _: np.asarray(at))
        self.play, self.signal, self.made = None, Signal(), []
        self.gap, self.searches, self.motor_on = (2.0, 0.2), 0, None

    def warm_up(self):
        self.warm = True

    def see(self, frame, motor_on):
        signal, self.signal, self.motor_on = self.signal, Signal(), motor_on
        self.made += signal.calls
        self.scene = Scene(frame.time_s, tuple(self.poses))
        return self.scene, signal

    def find_again(self):
        self.searches += 1

    def figure_at(self, x, y):
        return next((p.player for p in self.poses if abs(p.x_mm - x) + abs(p.y_mm - y) < 15), None)

    def outlines_px(self):
        box = np.array([(-10.0, -6), (10, -6), (10, 6), (-10, 6)])
        return {p.player: box + np.array([p.x_mm, p.y_mm]) for p in self.poses}

    def swap_jersey(self, player):
        self.poses[player] = replace(self.poses[player], jersey=self.poses[player].jersey.other)

    def begin_play(self, play):
        self.play, self.made = play, []

    def hand_off(self, player, toward):
        self.play = replace(self.play, carrier=player, toward=toward)

    def end_play(self):
        self.play = None
        return min(self.made, key=lambda call: not call.certain, default=AT_REST)

    def nearest_gap(self):
        return self.gap

    def standings(self):
        return measure.standings(self.scene, self.field.base, self.field.size, self.field.error_mm)


class Table:
    """A loop with its parts, a window and a clock."""

    def __init__(self, board=None, line_up=None):
        self.now_s = 100.0
        self.board, self.pipeline = board or Board(self.clock), Official()
        self.loop = Loop(Rig(self.board, 0.5, Camera(), Official, line_up), self.clock)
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

    def signal(self, *calls, stop=False):
        self.pipeline.signal = Signal(stop, calls)
        return self.wait(0.02)

    def told(self):
        """The calls that reach the game, once the figures have settled."""
        self.wait(0.5)
        return [call for news in self.loop.outbox.fetch() if isinstance(news, Signal) for call in news.calls]

    def wait(self, seconds, camera=True, window=True):
        for _ in range(round(seconds / 0.02)):
            self.now_s += 0.02
            if window:
                self.loop.handle(Request.LOOK)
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
    return Rig(LoggedBoard(log), 0.5, Camera(), Official)


def no_rig():
    raise BadInput("There is no board 'toaster'.")
