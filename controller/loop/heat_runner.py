"""One heat of a speed trial, inside the loop."""

from common.errors import BadInput
from controller.board.interface import Board, StartRefused
from controller.board.speed.pace import Heat
from controller.board.speed.runs import HeatRun
from controller.loop.messages import RunHeat
from controller.loop.play_follower import PlayFollower

_LEARNING_FRAMES = 5


class HeatRunner:
    def __init__(self, order: RunHeat, board: Board, follower: PlayFollower) -> None:
        if follower.pipeline is None or follower.scene is None:
            raise BadInput("Timing needs the camera and a calibrated field. Set up the rig first.")
        self._follower, self._pipeline, field = follower, follower.pipeline, follower.pipeline.field
        self.run = HeatRun(board, field.size, field.base, order.level or 1, order.seconds)
        self._frames, self._counted = 0, False
        self._pipeline.find_again()  # Every figure has been moved.

    def see(self) -> Heat | str | None:
        """The heat once it is over, or why it was spoilt."""
        scene, self._frames = self._follower.scene, self._frames + 1
        if scene is None or self._frames <= _LEARNING_FRAMES:
            return None
        if scene.hands and self._frames == _LEARNING_FRAMES + 1:
            return "A hand is over the field. Take it away, and run the heat again."
        try:
            heat = self.run.see(scene)
        except (BadInput, StartRefused) as refusal:
            return str(refusal)
        if self.run.settling and not self._counted:
            self._counted = True
            self._pipeline.find_again()  # A fresh look finds falls that following missed.
        return heat
