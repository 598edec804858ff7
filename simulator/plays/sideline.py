"""What coaches do with their hands while the board is off: throw, kick, and turn figures."""

import math
from dataclasses import dataclass, replace

import numpy as np

from controller.calls.play import Toward
from simulator.ball import FELTS, RELEASE_MM, Ball, aimed, flown
from simulator.figures import Floats, SimulatedFigure
from simulator.hand import HOLD_S, REACH_S
from simulator.plays.set_pieces import PASSER, RECEIVERS
from simulator.rig import SimulatedRig

STRAY = 0.04
"""How far a throw is off its aim, in radians: one sigma."""


@dataclass(frozen=True, slots=True)
class Throw:
    """A pass: whom it was meant for, and its flight."""

    target: int
    ball: Ball


class Sideline:
    """The coaches' hands at one table."""

    def __init__(self, rig: SimulatedRig, seed: int) -> None:
        self._rig, self._rng = rig, np.random.default_rng([seed % (1 << 64), 21])

    def throw(self, wait_s: float = 0.0) -> Throw | None:
        """At the most open receiver, if one is in bounds. The ball strays further the longer it flies."""
        figures, field = self._upright(), self._rig.design.field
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
        return Throw(target.player, self.throw_at(target.player, wait_s=wait_s))

    def throw_at(self, player: int, stray: float = STRAY, wait_s: float = 0.0) -> Ball:
        """A hand comes to the passer, and flicks the ball at a figure's chest."""
        rig, rng = self._rig, self._rng
        passer, target = rig.table.figure(PASSER), rig.table.figure(player)
        way, apart_mm = (
            np.array([target.x_mm - passer.x_mm, target.y_mm - passer.y_mm]),
            _apart(passer, target),
        )
        start = np.array([*(np.array([passer.x_mm, passer.y_mm]) + 14 * way / apart_mm), RELEASE_MM])
        aim = rng.normal((target.x_mm, target.y_mm, 17), stray * apart_mm * np.array([1, 1, 2]))
        return self._flick(start, aimed(start, aim, rng.uniform(1500, 3000)), wait_s)

    def kick_toward(self, toward: Toward) -> Ball:
        """From where the passer stands, over the middle of the end line."""
        holder, field = self._rig.table.figure(PASSER), self._rig.design.field
        start = np.array([holder.x_mm + 18 * toward.sign, holder.y_mm, RELEASE_MM / 2])
        end_mm = field.length_mm / 2 + toward.sign * (field.length_mm / 2 + field.end_zone_mm)
        aim = self._rng.normal((end_mm, field.width_mm / 2, 90), 12)
        return self._flick(start, aimed(start, aim, 1800), 0.0)

    def _flick(self, start: Floats, velocity: Floats, wait_s: float) -> Ball:
        rig, rng = self._rig, self._rng
        release_s = rig.reach_in(PASSER, wait_s=wait_s).start_s + REACH_S + rng.uniform(0.3, 0.55) * HOLD_S
        rig.camera.ball = flown(
            rig.table, PASSER, start, velocity, release_s, rng, FELTS[rig.design.seed % 2]
        )
        return rig.camera.ball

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
