"""One base's time, and how it curves."""

from dataclasses import dataclass

from common.errors import BadInput
from controller.board.speed.pace import Heat, Runner

_STRAIGHT_DEG = 2.0
_LEAST_YARDS = 2.0


@dataclass(frozen=True, slots=True)
class Curve:
    """The pace and the turn of one base, where it ran clear."""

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
        return (
            f"{self.yd_s:.1f} yd/s, which is 40 yards in {40 / self.yd_s:.1f} s. It {turn_words(turn)}.{fell}"
        )


def turn_words(deg_per_10_yd: float) -> str:
    if abs(deg_per_10_yd) < _STRAIGHT_DEG:
        return "runs straight"
    return f"curves {abs(deg_per_10_yd):.0f}° to its {'right' if deg_per_10_yd > 0 else 'left'} in 10 yards"
