"""The one pipeline, for a live camera, a clip and the simulator: frames, poses, sightings, calls."""

import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

import numpy as np

from controller import taps
from controller.calls.account import Account
from controller.calls.call import Signal
from controller.calls.judge import Judge
from controller.calls.play import CallRules, Play, Toward
from controller.calls.weighing import Weighing
from controller.outlines import NO_OUTLINES, Outlines, outlines_of
from vision.field import Field
from vision.frames import Frame
from vision.hindsight.recording import Recording
from vision.hindsight.second_look import SecondLook
from vision.lens import Floats
from vision.scene import Jersey, Pose, Scene
from vision.sightings import Gap, Standing
from vision.spotting import measure
from vision.spotting.spotter import Spotter
from vision.spotting.warming import warm_up
from vision.tracking import Tracker
from vision.tracking.outline import footprint
from vision.tracking.pace import Pace

BAEFL = CallRules()


class Pipeline:
    """Owns the tracker, and the judge of the play that is being watched."""

    def __init__(
        self,
        field: Field,
        rules: CallRules = BAEFL,
        work_s: Callable[[], float] = time.thread_time,
        tracker: Tracker | None = None,
        spotter: Spotter | None = None,
        second_look: SecondLook | None = None,
    ) -> None:
        self.field, self.rules = field, rules
        self.tracker = tracker or Tracker(field)
        self.scene = Scene(0.0, ())
        self.live = True
        """False for a clip, which can wait for a slow machine to measure every figure in every frame."""
        self._spotter = spotter or Spotter(field.base, field.error_mm, field.gap_doubt_mm)
        # A stand-in for the tracker has no pixels to look at again.
        self._second_look = second_look or (None if tracker else SecondLook(field))
        self._recording, self._looked = Recording(), False
        self._plays: list[tuple[float, Play]] = []
        self._spent: frozenset[int] = frozenset()
        self._judge: Judge | None = None
        self._outlined = self.scene, NO_OUTLINES
        self._pace, self._work_s = Pace(), work_s

    @property
    def account(self) -> Account:
        """Of the play that is being watched."""
        return self._judge.account if self._judge else Account()

    def warm_up(self) -> None:
        """Load the compiled loops, or compile them on the first run, so that no play waits for that."""
        warm_up(self.field)

    def see(self, frame: Frame, motor_on: bool | None = None) -> tuple[Scene, Signal]:
        """Live, some frames may be left out. With `motor_on` unknown, the picture tells."""
        started_s = self._work_s()
        scene, signal = self.scene_from(frame, motor_on), self.call_scene(motor_on)
        self._pace.took(frame.time_s, self._work_s() - started_s)
        if self.live:
            self.tracker.rota = self._pace.rota
        return scene, signal

    def scene_from(self, frame: Frame, motor_on: bool | None = None) -> Scene:
        self.scene = self.tracker.see(frame, motor_on)
        return self.scene

    def call_scene(self, motor_on: bool | None = None) -> Signal:
        sightings = self._spotter.see(self.scene, self._judge.play.carrier if self._judge else None, motor_on)
        if self._judge is None:
            return Signal()
        if self._second_look and self._judge.watching(sightings.time_s):
            tracker, carrier = self.tracker, self._judge.play.carrier
            self._recording.keep(
                self.scene, carrier, sightings, tracker.view, tracker.base_model, tracker.margin_mm
            )
        return self._judge.see(sightings)

    def second_look(self) -> tuple[Callable[[], Account], float] | None:
        """A job that rules on the frames since the last one, and the time of the last of them.

        It shares nothing with the live pass, so any thread may do it. None if the board has not run since.
        """
        look, judge, recording = self._second_look, self._judge, self._recording
        if not (look and judge and recording.frames) or (self._looked and not recording.ran):
            return None
        plays, spent, rules, size = self._plays, self._spent, judge.rules, self.field.size
        self._record(judge)
        self._looked = True
        return lambda: Weighing(look.over(recording), plays, rules, size, spent).account(), recording.frames[
            -1
        ].time_s

    def _record(self, judge: Judge) -> None:
        self._recording, self._plays, self._spent = Recording(), [(-inf, judge.play)], judge.spent

    def find_again(self) -> None:
        self.tracker.find_again()

    def begin_play(self, play: Play) -> None:
        self._judge, self.tracker.focus = Judge(play, self.rules, self.field.size), play.carrier
        self._looked = False
        self._record(self._judge)

    def hand_off(self, player: int, toward: Toward) -> None:
        if self._judge is None:
            self.begin_play(Play(player, toward))
        else:
            self._judge.hand_off(player, toward)
            self._plays.append((self.scene.time_s + 1e-6, self._judge.play))
            self.tracker.focus = player

    def end_play(self) -> Account:
        judge, self._judge = self._judge, None
        return judge.close() if judge else Account()

    def pose(self, player: int | None) -> Pose | None:
        return next((pose for pose in self.scene.poses if pose.player == player), None)

    def figure_at(self, x_px: float, y_px: float, jersey: Jersey | None = None) -> int | None:
        """Whoever a tap is on, base or body. Between two, one in `jersey` is preferred."""
        expected = {pose.player for pose in self.scene.poses if jersey in (None, pose.jersey)}
        outlines, drops = self.outlines_px(), self.outlines().drops()
        return taps.figure_at((x_px, y_px), outlines, drops, self.field.base, expected, taps.POINTER_REACH)

    def swap_jersey(self, player: int) -> None:
        if pose := self.pose(player):
            self.set_jersey(player, pose.jersey.other)

    def set_jersey(self, player: int, jersey: Jersey) -> None:
        """Which team he plays for, whatever he wears."""
        self.tracker.set_jersey(player, jersey)
        poses = (
            replace(pose, jersey=jersey, jersey_sure=True) if pose.player == player else pose
            for pose in self.scene.poses
        )
        self.scene = replace(self.scene, poses=tuple(poses))

    def outlines(self) -> Outlines:
        """In the latest frame. They are worked out once, for the window and the replay alike."""
        scene, base = self.scene, self.field.base
        if not scene.poses or scene.trouble:
            return NO_OUTLINES
        if self._outlined[0] is not scene:
            players = tuple(pose.player for pose in scene.poses)
            centres = np.array([(pose.x_mm, pose.y_mm) for pose in scene.poses])
            footprints = np.array([footprint(pose, base) for pose in scene.poses])
            outlines = outlines_of(players, centres, footprints, base.height_mm, self.tracker.to_pixels)
            self._outlined = scene, outlines
        return self._outlined[1]

    def outlines_px(self) -> dict[int, Floats]:
        """The top of each base."""
        return self.outlines().tops()

    def nearest_gap(self) -> Gap | None:
        """From the carrier to the closest opponent."""
        mine = self.pose(self.tracker.focus)
        if mine is None or not mine.seen:
            return None
        opponents = (pose for pose in self.scene.poses if pose.seen and pose.jersey != mine.jersey)
        gaps = (
            measure.between(mine, pose, self.field.base).gap.widened(self.field.gap_doubt_mm)
            for pose in opponents
        )
        return min(gaps, key=lambda gap: gap.mm, default=None)

    def standings(self) -> dict[int, Standing]:
        """Who is engaged and who is in bounds, as the board stands."""
        return measure.standings(self.scene, self.field.base, self.field.size, self.field.error_mm)
