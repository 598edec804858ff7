"""The camera's side of a play: who carries, and what has been called. It can fall silent."""

from typing import TYPE_CHECKING

from common.errors import BadInput
from controller.calls.account import Account
from controller.calls.call import Signal
from controller.calls.play import Play
from controller.loop.messages import TrackedFigure
from controller.loop.outbox import Outbox
from controller.loop.second_looks import SecondLooks
from vision.frames import Frame
from vision.scene import Pose, Scene
from vision.sightings import Gap, Standing

if TYPE_CHECKING:
    from controller.pipeline import Pipeline

AT_REST_S = 0.3
"""From the stop until the figures have stopped too."""


class PlayFollower:
    """Owns the pipeline, and passes each play's account to the outbox."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.pipeline: Pipeline | None = None
        self.scene: Scene | None = None
        self.second_looks = SecondLooks()
        self._live = Account()
        self._looked = False
        self.blackouts = 0
        self._play: Play | None = None
        self._following = self._stopped = False
        self._standings: dict[int, Standing] = {}
        self._paused_s: float | None = None

    @property
    def carrier(self) -> int | None:
        return self._play.carrier if self._play else None

    @property
    def account(self) -> Account:
        """Of this play, or of the last one until the next snap."""
        return self.second_looks.joined(self._live)

    def tell(self, now_s: float) -> None:
        """The figures have come to rest. The game hears of the play once it has had its second look."""
        if not self._looked:
            self._look_again()
        self.second_looks.collect(self._live, now_s)
        if not self.second_looks.busy:
            self._outbox.tell_account(self.account)

    def tell_now(self) -> None:
        """The board has started again, so a second look that is not done is not waited for."""
        self.second_looks.collect(self._live)
        self.second_looks.give_up()
        self._looked = False
        self._outbox.tell_account(self.account)

    def see(self, frame: Frame, motor_on: bool | None) -> Signal:
        if self.pipeline is None:
            return Signal()
        self.scene, signal = self.pipeline.see(frame, motor_on)
        if not self._following:
            if not self.scene.hands and self._pose(self.carrier) is None:
                self._play = None
            return Signal()
        self._live = self.pipeline.account
        self._stopped |= signal.stop
        return signal

    def note_standings(self, paused: bool) -> None:
        """The rules go by where the stop left each figure, whatever the coaches do to them afterwards."""
        if not paused or self.pipeline is None or self.scene is None:
            self._standings, self._paused_s = {}, None
            return
        self._paused_s = self.scene.time_s if self._paused_s is None else self._paused_s
        if self.scene.time_s - self._paused_s <= AT_REST_S and not (self.scene.hands and self._standings):
            self._standings = self.pipeline.standings()

    def go_blind(self) -> None:
        """Figures move unseen from here on, so nobody is known when the picture returns."""
        self._close_account()
        self._live = Account(self._live.calls)  # Where he comes to rest is not known either.
        if self.pipeline:
            self.pipeline.find_again()
        self.scene, self._play, self._following = None, None, False
        self._standings, self.blackouts = {}, self.blackouts + 1

    def expect(self, play: Play | None, running: bool) -> None:
        """The game names the play. While the board is off, a changed one is taken up at the next start."""
        if play and self._pose(play.carrier) is None:
            play = None
        if self._following and play == self._play:
            return
        if self._following and self.pipeline and not (running and play):
            self.pipeline.end_play()  # The referee has moved on, so what is still unsettled is dropped.
            self._following = False
        self._play = play
        if running:
            self._follow()

    def swap_team(self, x_px: float, y_px: float) -> Pose:
        """Gives the figure as he was."""
        if self.pipeline is None or (pose := self._pose(self.pipeline.figure_at(x_px, y_px))) is None:
            raise BadInput("Nobody stands there. Tap a figure that has an outline.")
        self.pipeline.swap_jersey(pose.player)
        return pose

    def line_up(self) -> None:
        self.go_blind()
        self._open_account()

    def begin(self) -> None:
        self._open_account()
        self._follow()

    def play_on(self) -> None:
        """The judge calls no more of a play that he has stopped, so he takes up the rest as a new one."""
        if self._stopped:
            self._close_account()
        if not self._following:
            self._follow()

    def end(self) -> None:
        self._close_account()
        self._play = None

    def gap(self) -> Gap | None:
        # Before the snap, the tracker still has the last play's carrier in mind.
        if self.pipeline is None or self.scene is None or not (self._following or self.account.verdict):
            return None
        return self.pipeline.nearest_gap()

    def figures(self) -> tuple[TrackedFigure, ...]:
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

    def _follow(self) -> None:
        if self.pipeline is None or self._play is None:
            return
        if self._following:
            self.pipeline.hand_off(self._play.carrier, self._play.toward)
        else:
            self._open_account()
            self.pipeline.begin_play(self._play)
            self._following, self._stopped = True, False

    def _close_account(self) -> None:
        if self.pipeline and self._following:
            self._look_again()
            self._live, self._following = self.pipeline.end_play(), False
            self.second_looks.collect(self._live)
            if not self.second_looks.busy:
                self._outbox.tell_account(self.account)

    def _look_again(self) -> None:
        self._looked = True
        if (
            self.pipeline
            and self._following
            and not self.second_looks.busy
            and (look := self.pipeline.second_look())
        ):
            self.second_looks.ask(*look)

    def _open_account(self) -> None:
        if not self._following:
            if self.second_looks.busy:
                self.tell_now()
            self._live, self._looked = Account(), False
            self.second_looks.forget()
            self._outbox.new_account()

    def _pose(self, player: int | None) -> Pose | None:
        return (
            next((pose for pose in self.scene.poses if pose.player == player), None) if self.scene else None
        )
