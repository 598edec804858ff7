"""The one pipeline, for a live camera, a clip and the simulator: frames, poses, events, the whistle."""

from dataclasses import replace
from math import inf

from controller import taps
from controller.calls.call import Signal
from controller.calls.candidates import Findings
from controller.calls.notices import Notices
from controller.calls.play import CallRules, Play
from controller.calls.whistle import Whistle, look_back_s
from controller.frame_steps import IN_TRAFFIC_S, WARNING_S, FrameSteps, Thinning
from controller.kept_run import KeptRun, watch_of
from controller.outlines import NO_OUTLINES, Outlines, outlines_of
from vision.field import Field
from vision.frames import Frame
from vision.hindsight.recording import Recording
from vision.hindsight.second_look import SecondLook
from vision.lens import Floats
from vision.pose_table import pose_of, table_of
from vision.scene import Jersey, Pose, Scene
from vision.sightings import Gap, Standing
from vision.spotting import measure
from vision.spotting.closing import safe_for_s
from vision.spotting.detector import CONTEXT_S, detect
from vision.targets import Target, target_at, target_round
from vision.tracking import Tracker
from vision.warming import warm_up

BAEFL = CallRules()


class Pipeline:
    """Owns the tracker, and what is kept of the play that is being watched."""

    def __init__(
        self,
        field: Field,
        rules: CallRules = BAEFL,
        tracker: Tracker | None = None,
    ) -> None:
        self.field, self.rules = field, rules
        self.tracker = tracker or Tracker(field)
        self.scene = Scene(0.0, ())
        self.paused = False
        """The play is paused, so the rules may ask where anybody stands."""
        self.whistle = Whistle()
        self._second_look = SecondLook(field)
        self._recording: Recording | None = None
        self._plays: list[tuple[float, Play]] = []
        self._notices: Notices | None = None
        self._target: Target | None = None
        self._searched_s = -inf
        """The last frame that the live pass has searched for events."""
        self._outlined = self.scene, NO_OUTLINES
        self._steps, self._thinning, self._safe_s = FrameSteps(), Thinning(), 0.0

    @property
    def watching(self) -> bool:
        return self._recording is not None

    @property
    def play(self) -> Play | None:
        """Of those that are being watched, the latest."""
        return self._plays[-1][1] if self._plays else None

    def warm_up(self) -> None:
        """Load the compiled loops, or compile them on the first run, so that no play waits for that."""
        warm_up(self.field)

    def step_s(self, motor_on: bool | None) -> float:
        """How long after the last frame the next one is needed."""
        safe_s = 0.0 if self.watching else inf
        if self._only_the_carrier_matters:
            safe_s = self._safe_s
        return self._steps.longest_s(motor_on, self.watching, safe_s)

    def needs(self, time_s: float, motor_on: bool | None) -> bool:
        """Ask of each frame, and `see` those that it needs."""
        return not self._thinning.can_skip(time_s, self.step_s(motor_on))

    @property
    def _only_the_carrier_matters(self) -> bool:
        """Not so while nobody is named, or in the race to the target of a pass by stick."""
        return self.play is not None and self.play.stick_mm is None

    def see(self, frame: Frame, motor_on: bool | None = None) -> tuple[Scene, Signal]:
        """With `motor_on` unknown, the picture tells."""
        self.tracker.sparing = self._only_the_carrier_matters and motor_on is not False and not self.paused
        scene = self.scene_from(frame, motor_on)
        self._steps.see(scene, motor_on)
        self._thinning.taken_s = frame.time_s
        return scene, self._watch(motor_on)

    def scene_from(self, frame: Frame, motor_on: bool | None = None) -> Scene:
        self.scene = self.tracker.see(frame, motor_on)
        return self.scene

    def _watch(self, motor_on: bool | None) -> Signal:
        recording, scene, tracker = self._recording, self.scene, self.tracker
        if recording is None:
            return Signal()
        recording.poses.add(scene, motor_on)
        if not self._plays or self._notices is None:
            return Signal()
        since_s, play = self._plays[-1]
        if tracker.view:
            recording.keep_pixels(scene, play.carrier, tracker.view, tracker.base_model, tracker.margin_mm)
        if self.whistle.blown:
            return Signal()
        since_s = max(since_s, self._searched_s - look_back_s(self.rules))
        watch, self._searched_s = watch_of(play, self.rules, self.field, self._target, since_s), scene.time_s
        # A miss is measured from the nearest that the receiver ever came.
        window = recording.poses.window(-inf if watch.target else since_s - CONTEXT_S)
        events = detect(window, self.field, watch, with_unseen=False)
        candidates = Findings(play, events, self.rules, self.field.size).candidates()
        running = bool(window.running[-1:].any())
        signal = self.whistle.see(candidates, scene.time_s, running, self.rules)
        notices = tuple(self._notices.see(events, scene.time_s, running, self.whistle.ended_s is not None))
        self._safe_s = safe_for_s(window, play.carrier, play.toward.sign, self.field.size)
        if signal.stop or self.whistle.only_waits(scene.time_s, IN_TRAFFIC_S, self.rules):
            self._safe_s = IN_TRAFFIC_S + WARNING_S
        return replace(signal, notices=notices)

    def begin_play(self, play: Play | None) -> None:
        """With no carrier named, the poses are kept until one is."""
        self.end_play()
        self._recording, self.whistle = Recording(self.field.base), Whistle()
        if play:
            self.name_carrier(play)

    def name_carrier(self, play: Play) -> None:
        """From the next frame on or, if he has had the ball since the snap, in the kept frames too."""
        if play.since_snap and (self.play is None or self.play.carrier != play.carrier):
            self._plays, self._searched_s, self._notices = [(-inf, play)], -inf, None
        else:
            self._plays.append((self.scene.time_s + 1e-6, play))
        self._notices = self._notices or Notices(play, self.rules, self.field.size)
        self._notices.hand_off(play)
        self._safe_s = 0.0
        self.tracker.focus, tap_mm = play.carrier, play.target_mm
        self._target = tap_mm and target_at(self.tracker.steadier, self.scene.poses, self.field.base, tap_mm)

    def laid_target(self, play: Play) -> Target | None:
        """Whatever lies about a stick's length from the receiver, in a frame with no hands."""
        steadier, receiver, scene = self.tracker.steadier, self.pose(play.carrier), self.scene
        if not (steadier and receiver and play.stick_mm) or scene.hands or scene.trouble or scene.spoilt:
            return None
        return target_round(steadier, scene.poses, self.field.base, receiver, play.stick_mm)

    def miss_frames(self, seconds: float) -> None:
        """The board ran for this long after the last frame."""
        if self._recording:
            lost = Scene(self.scene.time_s + seconds, self.scene.poses, spoilt="the camera was lost")
            self._recording.poses.add(lost, motor_on=True)

    def take_run(self) -> KeptRun | None:
        """The frames since the last one was taken. None if nobody is named, or there are none."""
        recording, plays = self._recording, tuple(self._plays)
        if recording is None or not plays or not len(recording.poses):
            return None
        self._recording, self._plays = Recording(self.field.base), [(-inf, plays[-1][1])]
        return KeptRun(recording, plays, self._target, self.rules, self.field, self._second_look)

    def end_play(self) -> None:
        self._recording, self._plays, self._notices, self._searched_s = None, [], None, -inf

    def find_again(self) -> None:
        self.tracker.find_again()
        self._steps, self._thinning = FrameSteps(), Thinning()

    def pose(self, player: int | None) -> Pose | None:
        return pose_of(self.scene.poses, player)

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
            outlines = outlines_of(table_of(scene.poses, base), base.height_mm, self.tracker.to_pixels)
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
            measure.between(mine, pose, self.field.base).widened(self.field.gap_doubt_mm)
            for pose in opponents
        )
        return min(gaps, key=lambda gap: gap.mm, default=None)

    def standings(self) -> dict[int, Standing]:
        """Who is engaged and who is in bounds, as the board stands."""
        return measure.standings(self.scene, self.field.base, self.field.size, self.field.error_mm)
