"""One base's time, and how it curves."""

from dataclasses import dataclass

from common.errors import BadInput
from controller.board.speed.pace import Heat, Runner

_STRAIGHT_DEG = 2.0
_LEAST_YARDS = 2.0


@dataclass(frozen=True, slots=True)
class Curve:
    """The pace and the turn of one base that ran alone."""

    runner: Runner

    @staticmethod
    def of(heat: Heat) -> "Curve":
        timed = [runner for runner in heat.runners if runner.yd_s is not None]
        if len(timed) != 1:
            raise BadInput(
                f"{len(timed)} figures were timed. Put exactly one on the field, clear of the rim."
            )
        return Curve(timed[0])

    @property
    def yd_s(self) -> float:
        return self.runner.yards / self.runner.seconds

    @property
    def deg_per_10_yd(self) -> float | None:
        """Above 0 to its right. None if it hardly moved."""
        if self.runner.yards < _LEAST_YARDS:
            return None
        return 10 * sum(stride.turn_deg for stride in self.runner.strides) / self.runner.yards

    @property
    def words(self) -> str:
        fell = " It fell untouched." if self.runner.fell_untouched else ""
        if (turn := self.deg_per_10_yd) is None:
            return f"It hardly moved: {self.runner.yards:.1f} yards in {self.runner.seconds:.1f} s.{fell}"
        side = "right" if turn > 0 else "left"
        way = (
            "runs straight"
            if abs(turn) < _STRAIGHT_DEG
            else f"curves {abs(turn):.0f}° to its {side} in 10 yards"
        )
        return f"{self.yd_s:.1f} yd/s, which is 40 yards in {40 / self.yd_s:.1f} s. It {way}.{fell}"
