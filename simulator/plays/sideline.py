"""What coaches do with their hands while the board is off: throw, kick, and turn figures."""

import math
from dataclasses import dataclass, replace

import numpy as np

from controller.calls.play import Toward
from simulator.figures import SimulatedFigure
from simulator.plays.set_pieces import PASSER, RECEIVERS
from simulator.rig import SimulatedRig


@dataclass(frozen=True, slots=True)
class Throw:
    """A pass, and whether it hit its receiver."""

    target: int
    hit: int | None
    """Whom the ball struck first."""


class Sideline:
    """The coaches' hands at one table."""

    def __init__(self, rig: SimulatedRig, seed: int) -> None:
        self._rig, self._rng = rig, np.random.default_rng([seed % (1 << 64), 21])

    def throw(self) -> Throw | None:
        """At the most open receiver, if one is in bounds. The ball strays further the longer it flies."""
        figures, field = self._upright(), self._rig.design.field
        passer = self._rig.table.figure(PASSER)
        margin = self._rig.design.base.length_mm
        targets = [
            figure
            for figure in figures
            if figure.player in RECEIVERS
            and margin < figure.y_mm < field.width_mm - margin
            and abs(figure.x_mm - field.length_mm / 2) < field.length_mm / 2 + field.end_zone_mm - margin
        ]
        if not targets:
            return None
        target = max(targets, key=lambda figure: _apart(figure, self._opponents(figure)[0]))
        x, y = self._rng.normal((target.x_mm, target.y_mm), 0.07 * _apart(passer, target)).tolist()
        ball = target.at(x, y, 0)
        hit = min(figures, key=lambda figure: _apart(figure, ball))
        return Throw(target.player, hit.player if _apart(hit, ball) < 0.65 * margin else None)

    def kick(self, yards: float) -> bool:
        """Whether a kick of this length goes between the posts."""
        return bool(abs(self._rng.normal(0, 0.085 * yards)) < 3.1)

    def release(self, player: int) -> None:
        """Put a running figure in the place of one that stood still."""
        figure = replace(self._rig.table.figure(player), stationary=False)
        self._rig.reach_in(player, lambda: self._rig.table.place(figure))

    def aim(self, carrier: int, toward: Toward) -> None:
        """Turn the carrier up the field, away from the nearest defender."""
        figure = self._rig.table.figure(carrier)
        away = math.copysign(15, figure.y_mm - self._opponents(figure)[0].y_mm)
        self._rig.turn_by_hand(carrier, 90 - 90 * toward.sign + away * toward.sign)

    def chase(self, carrier: int, toward: Toward) -> None:
        """Turn the two nearest defenders who are not engaged to cut the carrier off."""
        table = self._rig.table
        runner = table.figure(carrier)
        free = [
            figure
            for figure in self._opponents(runner)
            if figure.player not in table.falls
            and table.gap_mm(figure.player, self._opponents(figure)[0].player) > 3
        ]
        for figure in free[:2]:
            ahead_mm = runner.x_mm + toward.sign * 0.5 * _apart(figure, runner)
            heading = math.atan2(runner.y_mm - figure.y_mm, ahead_mm - figure.x_mm)
            self._rig.turn_by_hand(figure.player, math.degrees(heading))

    def _upright(self) -> list[SimulatedFigure]:
        return [figure for figure in self._rig.table.standing() if figure.player not in self._rig.table.falls]

    def _opponents(self, of: SimulatedFigure) -> list[SimulatedFigure]:
        others = (figure for figure in self._rig.table.standing() if figure.offense != of.offense)
        return sorted(others, key=lambda figure: _apart(of, figure))


def _apart(one: SimulatedFigure, other: SimulatedFigure) -> float:
    return math.hypot(one.x_mm - other.x_mm, one.y_mm - other.y_mm)
