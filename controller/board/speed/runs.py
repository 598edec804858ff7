"""Running the board for one heat, a scene at a time, so that a command or a window can drive it."""

from common.errors import BadInput
from controller.board.interface import Board, BoardStatus, Ended, Watching
from controller.board.speed.pace import Heat, Stopwatch
from vision.scene import Scene
from vision.sizes import BaseSize, FieldSize

HEAT_S = 2.5
_SPIN_UP_S = 0.3
_SETTLE_S = 0.6  # The camera needs a while to be sure of a fall.
_WAIT_S = 30.0
_CUT_SHORT: dict[Ended | None, str] = {
    Ended.EMERGENCY_STOP: "The emergency stop was pressed",
    Ended.LINK_LOST: "The link to the board was lost",
}


class HeatRun:
    """Starts the board at its first scene. Whoever drives it must stop the board if scenes stop coming."""

    def __init__(
        self, board: Board, field: FieldSize, base: BaseSize, level: float, seconds: float = HEAT_S
    ) -> None:
        self._board, self._level, self._seconds = board, level, seconds
        self._stopwatch = Stopwatch(field, base)
        self._by_hand = isinstance(board, Watching)
        self.status = board.status()
        """As of the last scene. Asking the board again could swallow a coach's jab at his switch."""
        self._asked_s: float | None = None
        self._began_s: float | None = None
        self._ended_s: float | None = None

    @property
    def settling(self) -> bool:
        """The board has been told to stop, and the last falls are being counted."""
        return self._ended_s is not None

    def see(self, scene: Scene) -> Heat | None:
        """The heat, once it is over. Raises `StartRefused`, or `BadInput` for a heat that was spoilt."""
        try:
            return self._see(scene)
        except BaseException:
            self._board.stop()
            raise

    def _see(self, scene: Scene) -> Heat | None:
        if scene.trouble:
            raise BadInput(scene.trouble)
        if isinstance(self._board, Watching):
            self._board.see(scene)
        if self._ended_s is not None:
            self.status = self._board.status()
            self._stopwatch.see(scene, timing=False)
            return self._stopwatch.heat() if scene.time_s - self._ended_s >= _SETTLE_S else None
        self._look()
        if self._asked_s is None:
            if not any(pose.upright for pose in scene.poses):
                raise BadInput("The camera sees no figures standing. Put them on the field and try again.")
            self._board.start(self._level, None if self._by_hand else self._seconds)
            self._asked_s = scene.time_s
        self._board.renew()
        status = self._look()
        if self._began_s is None and (status.running or not self._by_hand):
            self._began_s = scene.time_s
        if self._began_s is None:
            if scene.time_s - self._asked_s > _WAIT_S:
                raise BadInput(f"No figure moved in {_WAIT_S:g} s. Switch the board on, or turn it up.")
            return None
        elapsed_s = scene.time_s - self._began_s
        if status.running and elapsed_s < self._seconds:
            self._stopwatch.see(scene, timing=elapsed_s >= _SPIN_UP_S)
            return None
        self._board.stop()
        self.status = self._board.status()
        if status.ended in _CUT_SHORT or elapsed_s < self._seconds / 2 or status.ended is Ended.LEASE:
            slow = (
                "It was switched off" if self._by_hand else "The pictures came too slowly to keep it running"
            )
            cause = _CUT_SHORT.get(status.ended, slow)
            raise BadInput(
                f"The board stopped after {elapsed_s:.1f} of {self._seconds:g} s. {cause}. Try again."
            )
        self._ended_s = scene.time_s
        return None

    def _look(self) -> BoardStatus:
        self.status = self._board.status()
        if any(self.status.switches):
            raise BadInput("A coach's switch stopped the heat. Let go of both switches and run it again.")
        return self.status
