"""How many of a camera's frames the loop follows. An even few serve better than whichever it can catch."""

from math import inf

from controller.frame_steps import Thinning

LOWER_FPS = (30, 20, 15)
SPELL_S = 0.5
_BEHIND_SPELLS = 4
"""In a row. One long search for the figures is no reason to slow down."""
_MOST_MISSED = 0.15
_ENOUGH_FPS = 30


class FrameRate:
    """Picks the frames to decode, and lowers the rate once the loop keeps missing them. It has no clock."""

    def __init__(self, most_fps: int | None = None) -> None:
        self.most_fps = most_fps
        self.judging = False
        """Set once the loop is warm: until then it is slow for other reasons."""
        self.words = ""
        """What to tell the referee, once the rate has been lowered."""
        self.step_s = 0.0
        """How long after the last frame the loop needs the next."""
        self._thinning = Thinning()
        self._due_s = self._spell_s = -inf
        self._wanted = self._taken = 0
        self._missed_fps: list[float] = []
        """What was wanted in each of the latest spells, as long as frames were missed in them."""

    def wants(self, time_s: float) -> bool:
        """Ask once for each frame that arrives."""
        if self._thinning.can_skip(time_s, self.step_s):
            return False
        if self.most_fps:
            interval_s = 1 / self.most_fps
            if time_s < self._due_s - interval_s / 4:
                return False
            self._due_s = max(self._due_s, time_s - interval_s / 2) + interval_s
        if time_s - self._spell_s >= SPELL_S:
            self._judge(time_s - self._spell_s)
            self._spell_s, self._wanted, self._taken = time_s, 0, 0
        self._wanted, self._thinning.taken_s = self._wanted + 1, time_s
        return True

    def count_taken(self) -> None:
        self._taken += 1

    def _judge(self, spell_s: float) -> None:
        missing = self.judging and self._taken < (1 - _MOST_MISSED) * self._wanted
        self._missed_fps = [*self._missed_fps, self._wanted / spell_s] if missing else []
        if len(self._missed_fps) < _BEHIND_SPELLS:
            return
        # The rate that is wanted varies through a play, and only the highest need be too much.
        self._missed_fps, tried_fps = [], max(self._missed_fps)
        if lower := next((fps for fps in LOWER_FPS if fps < 0.9 * tried_fps), None):
            self.most_fps = lower
            self.words = f"This computer cannot keep up, so it now follows {lower} frames a second. "
            if lower >= _ENOUGH_FPS:
                self.words += "That is enough for calls."
            else:
                self.words += "Calls may be late. Close other programs, then start the rig again."
