"""The figures on a vibrating field."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from simulator.engine import STEP_S, Engine
from simulator.figures import FALL_S, FallSide, Floats, SimulatedFigure, footprint, tilt_after
from simulator.outlines import TOUCH_MM, gaps_from, parting, placed, push_apart
from simulator.vibration import Vibration, drive
from vision.scene import Pose
from vision.sizes import FieldSize

MARGIN_MM = 32.0
"""From the sidelines and end lines to the rim."""
_BLOCK = 256


@dataclass(frozen=True, slots=True)
class Toppling:
    """Which way a figure is falling, and since when."""

    side: FallSide
    start_s: float
    """In the table's running time."""


class Tabletop:
    """Moves in fixed steps of running time, so a play is the same at any frame rate and through any pause.

    `figures` says where each was last put down; `poses()` says where they are now.
    """

    fall_s = FALL_S
    """How long a fall goes on with the motor off."""

    def __init__(self, field: FieldSize, vibration: Vibration | None = None) -> None:
        self.field, self.vibration = field, vibration or Vibration()
        reach = field.end_zone_mm + MARGIN_MM
        self.rim = np.array([-reach, -MARGIN_MM, field.length_mm + reach, field.width_mm + MARGIN_MM])
        self._waves = self.vibration.waves()
        self.spinning = False
        self.set_up(())

    def set_up(self, figures: Iterable[SimulatedFigure], seed: int = 0) -> None:
        """Clear the field and put these figures down. Any that overlap are nudged apart."""
        self.running_s, self.step_s, self._steps, self._seed = 0.0, 0.0, 0, seed
        self.falls: dict[int, Toppling] = {}
        self.on_step: Callable[[], None] | None = None
        self._arrange(list(figures))

    def place(self, *figures: SimulatedFigure) -> None:
        """Put figures down upright, each in place of any with the same player number."""
        for figure in figures:
            self.falls.pop(figure.player, None)
        self._arrange(
            list(({f.player: f for f in self.standing()} | {f.player: f for f in figures}).values())
        )

    def remove(self, player: int) -> None:
        self.falls.pop(player, None)
        self._arrange([figure for figure in self.standing() if figure.player != player])

    def turn(self, player: int, heading_deg: float) -> None:
        figure = self.figure(player)
        self.place(figure.at(figure.x_mm, figure.y_mm, heading_deg))

    def stand_up(self, player: int) -> None:
        self.place(self.figure(player))

    def swap(self, one: int, other: int) -> None:
        a, b = self.figure(one), self.figure(other)
        self.place(a.at(b.x_mm, b.y_mm, b.heading_deg), b.at(a.x_mm, a.y_mm, a.heading_deg))

    def topple(self, player: int, side: FallSide | None = None, delay_s: float = 0.0) -> None:
        """Start a fall, by default toward the side with the most room."""
        if player not in self.falls:
            index = self.index[player]
            side = side or max(FallSide, key=lambda side: self._room(index, side))
            self.falls[player] = Toppling(side, self.step_s + delay_s)

    def advance(self, seconds: float, level: float) -> None:
        """Let time pass with the motor at `level`. With it off, only a fall in progress goes on."""
        self.spinning = level >= (self.vibration.stall_level if self.spinning else self.vibration.kick_level)
        if not self.spinning:
            landing = max((fall.start_s + self.fall_s + STEP_S for fall in self.falls.values()), default=0.0)
            seconds, level = min(seconds, max(landing - self.running_s, 0.0)), 0.0
        self.running_s += seconds
        while self.step_s < self.running_s - 1e-9:
            self._step(level)

    def state(self) -> Floats:
        """A row for each figure: x, y, heading and tilt, the angles in radians."""
        behind = min((self.step_s - self.running_s) / STEP_S, 1.0)
        poses = self.stepped + behind * (self._before - self.stepped)
        tilts = np.zeros(len(poses))
        for player, fall in self.falls.items():
            tilts[self.index[player]] = tilt_after(fall.side, self.running_s - fall.start_s)
        return np.column_stack([poses, tilts])

    def poses(self) -> tuple[Pose, ...]:
        """A fallen figure's pose is that of its base if stood up again about the edge on which it lies."""
        return tuple(
            Pose(figure.player, x, y, math.degrees(heading) % 360, figure.jersey, upright=tilt == 0)
            for figure, (x, y, heading, tilt, *_) in zip(self.figures, self.state().tolist(), strict=True)
        )

    def doubt_about_fall(self, player: int) -> str | None:
        """Why it is not plain whether he fell. On this table it always is."""
        return None

    def standing(self) -> list[SimulatedFigure]:
        """Every figure, as if put down where it now is."""
        return [f.at(p.x_mm, p.y_mm, p.heading_deg) for f, p in zip(self.figures, self.poses(), strict=True)]

    def figure(self, player: int) -> SimulatedFigure:
        return self.standing()[self.index[player]]

    def gap_mm(self, one: int, other: int) -> float:
        """Between two players' bases, seen from above."""
        world = placed(self.bases, self.state())
        return float(parting(world[self.index[one]], world[self.index[other]])[0])

    @property
    def stepped(self) -> Floats:
        """x, y and heading at `step_s`, which is up to one step ahead of `running_s`."""
        return self._engine.bodies[:, :3]

    def _arrange(self, figures: list[SimulatedFigure]) -> None:
        self.figures = tuple(figures)
        self.index = {figure.player: i for i, figure in enumerate(figures)}
        if len(self.index) < len(figures):
            raise ValueError("Two figures have the same player number.")
        self.bases = np.array([figure.base.corners() for figure in figures]).reshape(-1, 4, 3)
        self.footprints = self.bases.copy()
        self._gaits = np.array([_gait(figure) for figure in figures]).reshape(-1, 5)
        self._balance = np.array([figure.topples_at_mm_s for figure in figures])
        self._fated = [f for f in figures if f.felled_by is not None or f.falls_at_s is not None]
        self._jitter: Floats | None = None
        self._landed: set[int] = set()
        self._shape_falls()
        bodies = np.zeros((len(figures), 9))
        for body, figure in zip(bodies, figures, strict=True):
            body[:3] = figure.x_mm, figure.y_mm, math.radians(figure.heading_deg)
        push_apart(self.footprints, bodies, self._gaits[:, 3], self.rim)
        self._build(bodies)
        self._before = self.stepped.copy()

    def _build(self, bodies: Floats) -> None:
        # A toppling figure changes shape at every step, so only `push_apart` knows of it until it lands.
        self._toppling = self.falls.keys() - self._landed
        outlines = [None if p in self._toppling else self.footprints[i] for p, i in self.index.items()]
        self._engine = Engine(outlines, self._gaits[:, 3], self._gaits[:, 4], self.rim)
        self._engine.bodies[:] = bodies

    def _step(self, level: float) -> None:
        bodies, jitter = self._engine.bodies, self._next_jitter()
        before = bodies.copy()
        self._before = before[:, :3]
        self._steps += 1
        self.step_s = self._steps * STEP_S
        drive(bodies, self._gaits, jitter, self._waves, self.vibration.pace(level))
        self._move(bodies)
        if level:
            blows = np.hypot(bodies[:, 3] - before[:, 3], bodies[:, 4] - before[:, 4])
            shaken = jitter[:, 3] < self.vibration.falls_per_s(level) * STEP_S
            for index in np.nonzero(shaken | (blows > self._balance))[0]:
                if not self.figures[index].stationary:
                    self.topple(self.figures[index].player)
            self._meet_fates()
        if self._toppling != self.falls.keys() - self._landed:
            self._build(bodies)
        if self.on_step:
            self.on_step()

    def _move(self, bodies: Floats) -> None:
        self._engine.step()
        self._shape_falls()
        push_apart(self.footprints, bodies, self._gaits[:, 3], self.rim)

    def _meet_fates(self) -> None:
        for figure in self._fated:
            if figure.falls_at_s is not None and 0 <= self.step_s - figure.falls_at_s < STEP_S:
                self.topple(figure.player)
            elif figure.felled_by in self.index and figure.player not in self.falls:
                pair = [self.index[figure.player], self.index[figure.felled_by]]
                if parting(*placed(self.bases[pair], self.stepped[pair]))[0] <= TOUCH_MM:
                    self.topple(figure.player, delay_s=0.03)

    def _shape_falls(self) -> None:
        for player, fall in self.falls.items():
            if player in self._landed or self.step_s <= fall.start_s:
                continue
            index, tilt = self.index[player], tilt_after(fall.side, self.step_s - fall.start_s)
            base = self.figures[index].base
            self.bases[index] = footprint(base, fall.side, tilt, body=False)
            self.footprints[index] = footprint(base, fall.side, tilt, body=True)
            self._gaits[index, :2] = 0
            if self.step_s >= fall.start_s + FALL_S:
                self._landed.add(player)

    def _room(self, index: int, side: FallSide) -> float:
        lying = self.footprints.copy()
        lying[index] = footprint(self.figures[index].base, side, math.pi / 2, body=True)
        room = min(float(gaps_from(placed(lying, self.stepped), index).min()), 8.0)
        # With room all round, chance decides.
        return room + float(np.random.default_rng([self._seed, index, list(FallSide).index(side)]).random())

    def _next_jitter(self) -> Floats:
        """Each player has his own stream, so changing one figure leaves the others' runs alone."""
        block, row = divmod(self._steps, _BLOCK)
        if self._jitter is None or row == 0:
            self._jitter = np.empty((_BLOCK, len(self.figures), 4))
            for index, figure in enumerate(self.figures):
                rng = np.random.default_rng([self._seed, figure.player, block])
                self._jitter[:, index, :3] = rng.standard_normal((_BLOCK, 3))
                self._jitter[:, index, 3] = rng.random(_BLOCK)
        jitter: Floats = self._jitter[row]
        return jitter


def _gait(figure: SimulatedFigure) -> tuple[float, ...]:
    mass = 400.0 if figure.stationary else 4.0
    # The prongs stand near the ends, so a base resists turning more than a plain slab would.
    moment = mass * (figure.base.length_mm**2 + figure.base.width_mm**2) / 6
    speed = 0.0 if figure.stationary else figure.speed_mm_s
    return speed, math.radians(figure.curve_deg_s), math.radians(figure.drift_deg), mass, moment
