"""Whether a carrier's run bears out the goal that he is said to attack."""

from controller.calls.lines import gained_mm
from controller.calls.notices import ADVANCE_YD
from controller.calls.play import Toward
from vision.sizes import FieldSize


class WrongWay:
    """Owns a carrier's path, as a check on a direction that somebody typed. A game knows its directions."""

    def __init__(self, toward: Toward, size: FieldSize, base_length_mm: float) -> None:
        self._toward, self._size, self._reach_mm = toward, size, base_length_mm / 2
        self._first_mm: float | None = None
        self._advanced = False
        self._reached_s: float | None = None

    def see(self, time_s: float, x_mm: float) -> None:
        """`x_mm` is the middle of his base."""
        gained = gained_mm(x_mm, self._toward, self._size)
        first = self._first_mm = gained if self._first_mm is None else self._first_mm
        least_run_mm = ADVANCE_YD * self._size.yard_mm
        self._advanced |= gained > first + least_run_mm
        retreated = not self._advanced and gained < first - least_run_mm
        if self._reached_s is None and retreated and gained <= self._reach_mm < first:
            self._reached_s = time_s

    def doubt(self, call_s: float | None) -> str | None:
        """If he only ever ran away from that goal, and reached the other before the call."""
        if self._reached_s is None or (call_s is not None and call_s < self._reached_s - 0.1):
            return None
        other = Toward.LEFT if self._toward is Toward.RIGHT else Toward.RIGHT
        return (
            f"the carrier only ever ran {other}, into that end zone, though he is said to attack the "
            f"{self._toward} goal. If he attacks the {other} one, it is a touchdown"
        )
