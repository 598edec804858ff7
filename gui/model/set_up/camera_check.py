"""Check my camera: its steps, and measuring each from the running rig's scenes."""

import math
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from common.errors import BadInput
from vision.calibration import gap_check
from vision.field import Field, GapReading
from vision.scene import Pose, Scene
from vision.sightings import Gap
from vision.spotting import measure


class Place(NamedTuple):
    """Where the two bases go, as shares of the field's length and width."""

    name: str
    along: float
    across: float


PLACES = (Place("Middle", 0.5, 0.5), Place("Top left", 0.1, 0.15), Place("Bottom right", 0.9, 0.85))
CARD_MM = 0.76
COINS_MM = {"US nickel": 1.95, "US quarter": 1.75, "US penny": 1.52, "1 euro": 2.33}
GAPS = ("Touching", "Card", "Coin")
STEPS = len(PLACES) * len(GAPS)
MEASURING_S = 0.5
POOR_MM = 1.0
"""With this much added, most close plays are referred."""
_MOVED_MM = 0.25
_LIFT_OUT = "push them against it, and lift it out without moving them."


class CameraCheck:
    """Owns the readings so far. Give `see` every scene."""

    def __init__(self, field: Field) -> None:
        self.field, self.coin = field, next(iter(COINS_MM))
        self.readings: list[GapReading] = []
        self._gaps: list[tuple[float, Gap]] | None = None
        """By their times, while a step is being measured."""
        self._last_pair: tuple[Pose, ...] = ()
        self._handled = True

    @property
    def done(self) -> bool:
        return len(self.readings) == STEPS

    @property
    def measuring(self) -> bool:
        return self._gaps is not None

    @property
    def place_mm(self) -> tuple[float, float]:
        place, size = PLACES[min(len(self.readings), STEPS - 1) // len(GAPS)], self.field.size
        return place.along * size.length_mm, place.across * size.width_mm

    @property
    def true_mm(self) -> tuple[float, float, float]:
        return 0.0, CARD_MM, COINS_MM[self.coin]

    @property
    def coin_is_settled(self) -> bool:
        return len(self.readings) >= len(GAPS)

    @property
    def words(self) -> str:
        """What to do next, or what the check found."""
        if self.done:
            return verdict(self.readings)
        return (
            "Stand two figures, one of each team, in the ring. Push their bases together.",
            f"Stand a bank card between the bases, {_LIFT_OUT}",
            f"Stand a {self.coin} coin on edge between the bases, {_LIFT_OUT}",
        )[len(self.readings) % len(GAPS)]

    def next_coin(self) -> None:
        coins = list(COINS_MM)
        self.coin = coins[(coins.index(self.coin) + 1) % len(coins)]

    def begin(self, scene: Scene) -> None:
        """Start measuring this step."""
        pair = gap_check.pair_near(scene, *self.place_mm, self.field.base)
        # A step that was skipped would be taken for the camera's error.
        if not self._handled and all(_is_among(pose, self._last_pair) for pose in pair):
            raise BadInput("Nothing has moved since the last measure. Set the bases first.")
        self._gaps = []

    def cancel(self) -> None:
        self._gaps = None

    def take_back(self) -> None:
        del self.readings[-1:]
        self._gaps, self._handled = None, True

    def see(self, scene: Scene) -> None:
        self._handled |= scene.hands
        gaps = self._gaps
        if gaps is None or (gaps and scene.time_s == gaps[-1][0]):
            return
        self._gaps = None  # A refusal ends the measuring.
        pair = gap_check.pair_near(scene, *self.place_mm, self.field.base)
        gaps.append((scene.time_s, measure.between(*pair, self.field.base)))
        if scene.time_s - gaps[0][0] < MEASURING_S:
            self._gaps = gaps
            return
        true_mm = self.true_mm[len(self.readings) % len(GAPS)]
        measured_mm, sigma_mm = median(gap.mm for _, gap in gaps), median(gap.sigma_mm for _, gap in gaps)
        self.readings.append(GapReading(true_mm, round(float(measured_mm), 3), round(float(sigma_mm), 3)))
        self._last_pair, self._handled = pair, False


def _is_among(pose: Pose, earlier: Iterable[Pose]) -> bool:
    return any(math.hypot(pose.x_mm - one.x_mm, pose.y_mm - one.y_mm) < _MOVED_MM for one in earlier)


def verdict(readings: list[GapReading]) -> str:
    worst_mm = max(abs(reading.measured_mm - reading.true_mm) for reading in readings)
    extra_mm, found = gap_check.widening_mm(readings), f"The camera was out by up to {worst_mm:.2f} mm"
    if not extra_mm:
        return f"{found}, which its stated errors allow for. Nothing needs to change."
    advice = " Add light, bring the camera closer, and calibrate again." if extra_mm >= POOR_MM else ""
    return (
        f"{found}, more than it allows for. Keeping this adds ± {extra_mm:.2f} mm to every gap, "
        f"so more close plays will come to you.{advice}"
    )
