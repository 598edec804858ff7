"""The camera's side of a play: who carries, and what has been called. It can fall silent."""

from math import dist, inf
from typing import TYPE_CHECKING

from common.errors import BadInput
from controller.calls.account import Account
from controller.calls.call import Signal
from controller.calls.candidates import Findings
from controller.calls.play import Play
from controller.calls.ruling import rule
from controller.loop.messages import Phase, TrackedFigure
from controller.loop.outbox import Outbox
from controller.loop.play_phase import PlayPhase, Ruling
from controller.loop.second_looks import SecondLooks
from vision.frames import Frame
from vision.pose_table import pose_of
from vision.scene import Pose, Scene
from vision.sightings import Gap, Standing

if TYPE_CHECKING:
    from controller.pipeline import Pipeline
    from vision.targets import Target

AT_REST_S = 0.3
"""From the stop until the figures have stopped too."""
SEEK_S, SAME_PLACE_MM = 0.4, 2.0


class PlayFollower:
    """Owns the pipeline and the play's phase, and passes each ruling to the outbox."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.pipeline: Pipeline | None = None
        self.scene: Scene | None = None
        self.second_looks = SecondLooks()
        self.state = PlayPhase()
        self.account = Account()
        """The ruling on this play so far, or on the last one until the next snap."""
        self.findings: list[Findings] = []
        """What it rests on."""
        self.blackouts = 0
        self._named: Play | None = None
        self._standings: dict[int, Standing] = {}
        self._figures: tuple[Scene | None, tuple[TrackedFigure, ...]] = None, ()
        self._paused_s: float | None = None
        self.target_mm: tuple[float, float] | None = None
        """Where a target has been laid for a pass by stick, until the game knows of one."""
        self._sought: tuple[float, Target | None] = -inf, None

    @property
    def carrier(self) -> int | None:
        return self._named.carrier if self._named else None

    def see(self, frame: Frame, motor_on: bool | None) -> Signal:
        if self.pipeline is None:
            return Signal()
        self.pipeline.paused = self.state.phase is Phase.PAUSED
        self.scene, signal = self.pipeline.see(frame, motor_on)
        if not (self.pipeline.watching or self.scene.hands) and self._pose(self.carrier) is None:
            self._named = None
        self._seek_target(self.pipeline, frame.time_s)
        return signal

    def _seek_target(self, pipeline: "Pipeline", time_s: float) -> None:
        """It counts once two searches agree."""
        play, (sought_s, before) = self._named, self._sought
        if play is None or play.target_mm or not play.stick_mm or self.state.phase is not Phase.PAUSED:
            self.target_mm = None
        elif abs(time_s - sought_s) > SEEK_S:
            found = pipeline.laid_target(play)
            self._sought = time_s, found
            if (
                found
                and before
                and dist((found.x_mm, found.y_mm), (before.x_mm, before.y_mm)) < SAME_PLACE_MM
            ):
                self.target_mm = found.x_mm, found.y_mm

    def start(self, now_s: float) -> None:
        """The board has started, for a snap or to play on. A ruling that is still due waits for nothing."""
        pipeline = self.pipeline
        if self.state.ruling is Ruling.SECOND_LOOK or self.state.phase is Phase.OVER:
            self.conclude(now_s)
        ended = any(call.ends_the_play for call in self.account.calls)
        if pipeline and (self.state.between_plays or ended or not pipeline.watching):
            self._open_account()
            pipeline.begin_play(self._named)
        self.state = self.state.started()

    def stop(self, now_s: float, whistled: bool = False) -> None:
        self.state = self.state.whistled(now_s) if whistled else self.state.stopped(now_s)

    def tick(self, now_s: float) -> None:
        if self.state.settled(now_s):
            self._look_again(now_s)
        if self.state.ruling is Ruling.SECOND_LOOK and (self.second_looks.done or self.state.overdue(now_s)):
            self._rule()

    def conclude(self, now_s: float) -> None:
        """Rule on all the frames so far, without waiting."""
        if self.state.ruling is not Ruling.SECOND_LOOK:
            self._look_again(now_s)
        self._rule()

    def expect(self, play: Play | None, in_play: bool, now_s: float) -> None:
        """The game names the play, and says whether one is under way."""
        pipeline, running = self.pipeline, self.state.phase is Phase.RUNNING
        play = self._named = play if play and self._pose(play.carrier) else None
        self.state = self.state.briefed(in_play)
        if pipeline is None or not pipeline.watching or (play == pipeline.play and (running or in_play)):
            return
        if play and (running or (in_play and play.since_snap and pipeline.play is None)):
            pipeline.name_carrier(play)
            if not running:
                self._look_again(now_s)
        elif running:
            pipeline.begin_play(None)
        else:
            pipeline.end_play()  # The referee has moved on, so what is not yet ruled on is dropped.

    def go_blind(self, now_s: float, ran_blind_s: float = 0.0) -> None:
        """Figures move unseen from here on, so nobody is known when the picture returns."""
        if self.state.ruling is Ruling.SETTLING and self.pipeline:
            self.pipeline.miss_frames(ran_blind_s)
            self._look_again(now_s)
        if self.pipeline:
            self.pipeline.end_play()
            self.pipeline.find_again()
        self.scene, self._named = None, None
        self._standings, self.blackouts = {}, self.blackouts + 1

    def line_up(self, now_s: float) -> None:
        if self.state.awaited:
            self.conclude(now_s)
        self.state = PlayPhase()
        self.go_blind(now_s)
        self._open_account()

    def note_standings(self, paused: bool) -> None:
        """The rules go by where the stop left each figure, whatever the coaches do to them afterwards."""
        if not paused or self.pipeline is None or self.scene is None:
            self._standings, self._paused_s = {}, None
            return
        self._paused_s = self.scene.time_s if self._paused_s is None else self._paused_s
        if self.scene.time_s - self._paused_s <= AT_REST_S and not (self.scene.hands and self._standings):
            self._standings = self.pipeline.standings()

    def swap_team(self, x_px: float, y_px: float) -> Pose:
        """Gives the figure as he was."""
        if self.pipeline is None or (pose := self._pose(self.pipeline.figure_at(x_px, y_px))) is None:
            raise BadInput("Nobody stands there. Tap a figure that has an outline.")
        self.pipeline.swap_jersey(pose.player)
        return pose

    def gap(self) -> Gap | None:
        # Before the snap, the tracker still has the last play's carrier in mind.
        if self.pipeline is None or self.scene is None or not (self.pipeline.play or self.account.verdict):
            return None
        return self.pipeline.nearest_gap()

    def figures(self) -> tuple[TrackedFigure, ...]:
        """They are worked out once for each scene."""
        if self._figures[0] is not self.scene:
            self._figures = self.scene, self._outlined()
        return self._figures[1]

    def _outlined(self) -> tuple[TrackedFigure, ...]:
        if self.pipeline is None or self.scene is None or self.scene.trouble:
            return ()
        outlines, drops = self.pipeline.outlines_px(), self.pipeline.outlines().drops()
        return tuple(
            TrackedFigure(
                one.player,
                one.jersey,
                one.upright,
                outlines[one.player],
                drops[one.player],
                self._standings.get(one.player),
            )
            for one in self.scene.poses
            if one.player in outlines
        )

    def _look_again(self, now_s: float) -> None:
        if self.pipeline and (run := self.pipeline.take_run()):
            self.second_looks.ask(run)
        self.state = self.state.looking(now_s)

    def _rule(self) -> None:
        self.state = self.state.ruled()
        if self.pipeline and (findings := self.second_looks.take()):
            self.findings += findings
            self.account = rule(self.findings, self.pipeline.whistle.marks)
            self._outbox.tell_account(self.account)
        if self.pipeline and self.state.phase is Phase.OVER:
            self.pipeline.end_play()
            self._named = None

    def _open_account(self) -> None:
        self.account, self.findings = Account(), []
        self._outbox.new_account()

    def _pose(self, player: int | None) -> Pose | None:
        return pose_of(self.scene.poses, player) if self.scene else None
