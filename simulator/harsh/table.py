"""A table on which figures fall, rock and lean in any direction."""

import math
from collections.abc import Iterable

import numpy as np

from simulator.engine import STEP_S
from simulator.figures import Base, FallSide, Floats, SimulatedFigure
from simulator.harsh.solids import WEIGHT_HEIGHT_MM, Solids, Tumble
from simulator.outlines import push_apart
from simulator.table import Tabletop, Toppling

LEANING_DEG, FALLEN_DEG = 30.0, 65.0
LEANING, RIGHTED = "a leaning figure", "a fall that came to nothing"
OVERROCKED = "a rock that went too far"


class TumblingTabletop(Tabletop):
    """Runs as a plain table until someone loses his balance, and in MuJoCo for as long as anyone has.

    The pose of such a figure is the middle of the underside of his base.
    """

    fall_s = 0.5

    def set_up(self, figures: Iterable[SimulatedFigure], seed: int = 0) -> None:
        self._tumbles: dict[int, Tumble] = {}
        self._rocked: dict[int, float] = {}
        """The furthest that each has tilted, in degrees."""
        super().set_up(figures, seed)

    def topple(self, player: int, side: FallSide | None = None, delay_s: float = 0.0) -> None:
        """Start a fall, by default in any direction, whoever stands there."""
        if player in self._tumbles or player in self._rocked:
            return
        index, rng = self.index[player], np.random.default_rng([self._seed, player, 33])
        bearing, rate = rng.uniform(0, 2 * math.pi), rng.uniform(5, 12)
        if side:
            bearing = self.stepped[index, 2] + math.atan2(side.value[1], side.value[0])
        rocks_deg, start_s = self.figures[index].rocks_deg, self.step_s + delay_s
        if rocks_deg is None:
            self.falls[player] = Toppling(side or FallSide.LEFT, start_s)
            base, turn = self.figures[index].base, bearing - self.stepped[index, 2]
            edge_mm = (base.length_mm * abs(math.cos(turn)) + base.width_mm * abs(math.sin(turn))) / 2
            # A light shove ends once his weight is over the edge of his base. He then tends to roll sideways.
            light = side is not None or rng.random() < 0.5
            until = math.atan2(edge_mm + 1, WEIGHT_HEIGHT_MM) if light else math.radians(80)
            self._tumbles[player] = Tumble(start_s, bearing, rate, until)
        else:
            self._rocked[player] = 0.0
            self._tumbles[player] = Tumble(start_s, bearing, rate / 3, math.radians(rocks_deg))

    def tilt_deg(self, player: int) -> float:
        return math.degrees(self._tumbles[player].tilt) if player in self._tumbles else 0.0

    def doubt_about_fall(self, player: int) -> str | None:
        if self._rocked.get(player, 0.0) > LEANING_DEG:
            return OVERROCKED
        if player not in self._tumbles or self._tumbles[player].shoving:
            return None
        if self.tilt_deg(player) < LEANING_DEG:
            return RIGHTED if player in self.falls else None
        return LEANING if self.tilt_deg(player) < FALLEN_DEG else None

    def state(self) -> Floats:
        """After x, y, heading and the tilt of a fall come the base's height and the figure's own up."""
        behind = min((self.step_s - self.running_s) / STEP_S, 1.0)
        poses = self.stepped + behind * (self._before - self.stepped)
        stances = self._stances + behind * (self._stances_before - self._stances)
        tilts = np.zeros(len(poses))
        for player in self.falls:
            tilts[self.index[player]] = math.acos(min(stances[self.index[player], 3], 1.0))
        return np.column_stack([poses, tilts, stances])

    def _arrange(self, figures: list[SimulatedFigure]) -> None:
        self._tumbles = {player: self._tumbles[player] for player in self.falls}
        self._solids: Solids | None = None
        super()._arrange(figures)
        self._note_tumbles()
        self._stances_before = self._stances

    def _shape_falls(self) -> None:
        """MuJoCo does."""

    def _move(self, bodies: Floats) -> None:
        self._stances_before = self._stances
        begun = {self.index[p]: tumble for p, tumble in self._tumbles.items() if tumble.start_s < self.step_s}
        if not begun:
            super()._move(bodies)
            return
        if self._solids is None or self._solids.tumbles.keys() != begun.keys():
            self._solids = Solids(self.figures, self._gaits, begun, self.rim)
        self._solids.step(bodies, self.step_s)
        rows = self._solids.upright
        upright = bodies[rows]
        push_apart(self.footprints[rows], upright, self._gaits[rows, 3], self.rim)
        bodies[rows] = upright
        for player in self._rocked.keys() & self._tumbles.keys():
            self._rocked[player] = max(self._rocked[player], self.tilt_deg(player))
            if not self._tumbles[player].shoving and self.tilt_deg(player) < 0.3:
                del self._tumbles[player]
                index = self.index[player]
                self.bases[index] = self.footprints[index] = self.figures[index].base.corners()
        self._note_tumbles()

    def _note_tumbles(self) -> None:
        self._stances = np.tile([0.0, 0.0, 0.0, 1.0], (len(self.figures), 1))
        for player, tumble in self._tumbles.items():
            if tumble.position is None:
                continue
            index = self.index[player]
            self._stances[index] = tumble.position[2], *tumble.up
            outline = _from_above(self.figures[index].base, self.stepped[index, 2], tumble.up)
            self.bases[index] = self.footprints[index] = outline


def tilting(ups: Floats) -> Floats:
    """For each direction, the 3 x 3 turn about a level axis that takes straight up to it."""
    x, y, z = (ups / np.linalg.norm(ups, axis=1, keepdims=True)).T
    k = 1 / np.maximum(1 + z, 1e-6)
    rows = [[1 - k * x * x, -k * x * y, x], [-k * x * y, 1 - k * y * y, y], [-x, -y, z]]
    return np.array(rows).transpose(2, 0, 1)


def _from_above(base: Base, heading: float, up: Floats) -> Floats:
    """Four corner circles, in the base's own axes, round what a tilted base covers. Exact when level."""
    cos, sin = math.cos(heading), math.sin(heading)
    turn = tilting(np.array([[cos * up[0] + sin * up[1], cos * up[1] - sin * up[0], up[2]]]))[0]
    corners = base.corners()
    radii = corners[:, 2] * abs(up[2])
    signs = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1)])
    # The corners' circles flatten as the base tilts, so smaller ones stand in for them, further out.
    level = corners[:, :2] + signs * 0.85 * (corners[:, 2] - radii)[:, None]
    points = np.concatenate([level @ turn[:2, :2].T + z * turn[:2, 2] for z in (0, base.height_mm)])
    # It has tilted along `way`, so its outline runs along that direction and across it.
    way = math.atan2(turn[1, 2], turn[0, 2]) if up[2] < 0.5 else 0.0
    diagonals = signs @ np.array([[math.cos(way), math.sin(way)], [-math.sin(way), math.cos(way)]])
    outermost = (points @ diagonals.T).argmax(axis=0)
    return np.column_stack([points[outermost], radii[outermost % 4]])
