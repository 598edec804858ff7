"""The camera's side of a play: who carries, which way, and what has been called. It can fall silent."""

from typing import TYPE_CHECKING

from controller.board.tapping import Gap
from controller.calls.call import Call, Kind, Signal
from controller.calls.play import Play, Toward
from controller.loop.messages import Figure
from vision.errors import BadInput
from vision.frames import Frame
from vision.lens import Floats
from vision.scene import Jersey, Pose, Scene
from vision.sightings import Standing

if TYPE_CHECKING:
    from controller.official import Official

AT_REST_S = 0.3
"""From the stop until the figures have stopped too."""


class Watch:
    def __init__(self) -> None:
        self.official: Official | None = None
        self.scene: Scene | None = None
        self.carrier: int | None = None
        self.toward = self.called_toward = Toward.RIGHT
        self.calls: list[Call] = []
        self._attackers: Jersey | None = None
        """The team that attacks `toward`."""
        self._expected: Play | None = None
        self._following = self._stopped = False
        self._begun_at = 0
        self._outlined: tuple[Scene | None, dict[int, Floats]] = (None, {})
        self._size_px = (0, 0)
        self._standings: dict[int, Standing] = {}
        self._paused_s: float | None = None

    def see(self, frame: Frame, motor_on: bool | None) -> Signal:
        if self.official is None:
            return Signal()
        self._size_px = frame.image.shape[1], frame.image.shape[0]
        self.scene, signal = self.official.see(frame, motor_on)
        if not self._following:
            if not self.scene.hands and self._pose(self.carrier) is None:
                self.carrier = None
            return Signal()
        revised = {call.time_s for call in signal.calls}
        kept = [call for call in self.calls[self._begun_at :] if call.time_s not in revised]
        self.calls[self._begun_at :] = [*kept, *signal.calls]
        self._stopped |= signal.stop
        return signal

    def note_standings(self, paused: bool) -> None:
        """The rules go by where the stop left each figure, whatever the coaches do to them afterwards."""
        if not paused or self.official is None or self.scene is None:
            self._standings, self._paused_s = {}, None
            return
        self._paused_s = self.scene.time_s if self._paused_s is None else self._paused_s
        if self.scene.time_s - self._paused_s <= AT_REST_S and not (self.scene.hands and self._standings):
            self._standings = self.official.standings()

    def go_blind(self) -> None:
        """Figures move unseen from here on, so nobody is known when the picture returns."""
        if self.official:
            if self._following:
                self.official.end_play()
            self.official.find_again()
        self.scene, self.carrier, self._following = None, None, False
        self._standings = {}

    def figure_at(self, x_px: float, y_px: float) -> Pose:
        if self.official is None or self.scene is None:
            raise BadInput("The camera is not following the figures. You can snap without it.")
        if not (0 <= x_px < self._size_px[0] and 0 <= y_px < self._size_px[1]):
            raise BadInput("That tap is outside the picture. Tap a figure.")
        if pose := self._pose(self.official.figure_at(x_px, y_px)):
            return pose
        raise BadInput("Nobody stands there. Tap a figure that has an outline.")

    def give_ball(self, pose: Pose, in_play: bool) -> None:
        if self._attackers is pose.jersey.other:
            self.toward = _other(self.toward)
        self.carrier, self._attackers = pose.player, pose.jersey
        if in_play:
            self._follow()

    def expect(self, play: Play | None, running: bool) -> None:
        """The game names the play. While the board is off, a changed one is taken up at the next start."""
        if play and self._pose(play.carrier) is None:
            play = None
        if self._following and play == self._expected:
            return
        if self._following and self.official and not (running and play):
            self.official.end_play()
            self._following = False
        self._expected, self.carrier = play, play.carrier if play else None
        if play:
            self.toward = play.toward
            if running:
                self._follow()

    def swap_team(self, pose: Pose) -> None:
        assert self.official
        self.official.swap_jersey(pose.player)
        if pose.player == self.carrier:
            self._attackers = pose.jersey.other

    def turn_round(self) -> None:
        self.toward = _other(self.toward)
        if self._following:
            self._follow()

    def line_up(self, toward: Toward) -> None:
        self.go_blind()
        self.calls, self.toward, self._attackers = [], toward, None

    def begin(self) -> None:
        self.calls = []
        self._follow()

    def play_on(self) -> None:
        """The official calls no more of a play that he has stopped, so he takes up the rest as a new one."""
        if self._stopped and self._following:
            self._take_verdict()
        if not self._following:
            self._follow()

    def end(self) -> None:
        """Leaves the call that ended the play last."""
        if self._following:
            self._take_verdict()
            if self.calls[-1].kind is Kind.BROKEN_TACKLE:
                self.calls.append(self._at_rest())
        self.carrier = None

    def gap(self) -> Gap | None:
        # Before the snap, the official still has the last play's carrier in mind.
        if self.official is None or self.scene is None or not (self._following or self.calls):
            return None
        gap = self.official.nearest_gap()
        return Gap(*gap) if gap else None

    def outlines_px(self) -> dict[int, Floats]:
        """Worked out once a frame, for the window and the replay alike."""
        if self._outlined[0] is not self.scene:
            self._outlined = self.scene, self.official.outlines_px() if self.official else {}
        return self._outlined[1]

    def figures(self) -> tuple[Figure, ...]:
        if self.official is None or self.scene is None or self.scene.trouble:
            return ()
        outlines = self.outlines_px()
        return tuple(
            Figure(one.player, one.jersey, one.upright, outlines[one.player], self._standings.get(one.player))
            for one in self.scene.poses
            if one.player in outlines
        )

    def _follow(self) -> None:
        if self.official is None or self.carrier is None:
            return
        if self._following:
            self.official.hand_off(self.carrier, self.toward)
        else:
            self.official.begin_play(self._expected or Play(self.carrier, self.toward))
            self._stopped, self._begun_at = False, len(self.calls)
        self._following, self.called_toward = True, self.toward

    def _take_verdict(self) -> None:
        """What the official knows now of the first event replaces what he said at the time."""
        assert self.official
        first, told = self.official.end_play(), self.calls[self._begun_at :]
        # Only a broken tackle leaves a play to be ended by something else.
        later = [call for call in told if (call.time_s or 0) > (first.time_s or 0)]
        self.calls[self._begun_at :] = [first, *later] if first.kind is Kind.BROKEN_TACKLE else [first]
        self._following = False

    def _at_rest(self) -> Call:
        outline = next((one.outline_px for one in self.figures() if one.player == self.carrier), None)
        if self.official is None or outline is None:
            return Call(Kind.NONE, False, "The carrier is out of sight, so the spot is yours.")
        field, sign = self.official.field, self.toward.sign
        x_mm, y_mm = field.to_field(outline, field.base.height_mm).T
        return Call(
            Kind.NONE,
            True,
            "The spot is where the carrier's base rests.",
            spot_yd=float(sign * (sign * x_mm).max() / field.size.yard_mm),
            across=float(y_mm.mean() / field.size.width_mm),
            carrier=self.carrier,
        )

    def _pose(self, player: int | None) -> Pose | None:
        return (
            next((pose for pose in self.scene.poses if pose.player == player), None) if self.scene else None
        )


def _other(toward: Toward) -> Toward:
    return Toward.LEFT if toward is Toward.RIGHT else Toward.RIGHT
