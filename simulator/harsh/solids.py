"""Figures as MuJoCo bodies, in millimetres, grams and seconds. Only those off balance move in 3D."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import mujoco
import numpy as np

from simulator.design import RigDesign
from simulator.engine import STEP_S
from simulator.figures import Floats, SimulatedFigure
from simulator.picture import models

GRAVITY_MM_S2 = 9810.0
_SUBSTEPS = 8
WEIGHT_HEIGHT_MM = 11.0
_STRONGEST_SHOVE_MM = 20.0
"""A shove's torque is at most the figure's weight on a lever this long, so a neighbour can stop it."""
_LONGEST_SHOVE_S = 0.3
_TRUNK_RODS, _ARM_RODS = (1, 2, 3, 8, 13), (9, 10, 14, 15)
_FLOOR, _BASE, _TRUNK = 1, 2, 4


@dataclass(slots=True)
class Tumble:
    """A figure off balance: the shove that tips it, and where it has got to."""

    start_s: float
    bearing: float
    """The heading along which its head moves, in radians."""
    rate: float
    """Radians a second."""
    until: float
    """The tilt at which the shove ends and gravity alone goes on."""
    shoving: bool = True
    position: Floats | None = None
    """x, y, z and a quaternion."""
    velocity: Floats = field(default_factory=lambda: np.zeros(6))
    up: Floats = field(default_factory=lambda: np.array([0.0, 0.0, 1.0]))

    @property
    def tilt(self) -> float:
        return math.acos(min(max(float(self.up[2]), -1.0), 1.0))


class Solids:
    """Steps the same rows as `Engine` does. `tumbles` are by row."""

    def __init__(
        self, figures: Sequence[SimulatedFigure], gaits: Floats, tumbles: dict[int, Tumble], rim: Floats
    ) -> None:
        self.tumbles, self._masses = tumbles, gaits[:, 3]
        self._model = _model(figures, gaits, set(tumbles), rim)
        self._data = mujoco.MjData(self._model)
        joints = self._model.body_jntadr[1:]
        self._places, self._rates = self._model.jnt_qposadr[joints], self._model.jnt_dofadr[joints]
        self.upright = np.array([row for row in range(len(figures)) if row not in tumbles], int)

    def step(self, bodies: Floats, now_s: float) -> None:
        data, upright = self._data, self.upright
        places, rates = (starts[upright, None] + np.arange(3) for starts in (self._places, self._rates))
        data.qpos[places], data.qvel[rates] = bodies[upright, :3], bodies[upright, 3:6]
        data.qfrc_applied[rates] = bodies[upright, 6:9]
        for row, tumble in self.tumbles.items():
            self._load(row, tumble, bodies[row], now_s)
        mujoco.mj_step(self._model, data, _SUBSTEPS)
        bodies[upright, :3], bodies[upright, 3:6] = data.qpos[places], data.qvel[rates]
        for row, tumble in self.tumbles.items():
            self._read(row, tumble, bodies[row])

    def _load(self, row: int, tumble: Tumble, body: Floats, now_s: float) -> None:
        if tumble.position is None:
            tumble.position = np.array([*body[:2], 0, math.cos(body[2] / 2), 0, 0, math.sin(body[2] / 2)])
            tumble.velocity = np.array([*body[3:5], 0, 0, 0, body[5]])
        self._data.qpos[self._places[row] :][:7] = tumble.position
        self._data.qvel[self._rates[row] :][:6] = tumble.velocity
        if tumble.tilt >= tumble.until or now_s > tumble.start_s + _LONGEST_SHOVE_S:
            tumble.shoving = False
        push = self._data.xfrc_applied[row + 1]
        push[:] = 0
        if tumble.tilt < math.radians(25):  # Some prongs are still down.
            push[:2] = body[6:8]
            push[3:5] = WEIGHT_HEIGHT_MM * body[7], -WEIGHT_HEIGHT_MM * body[6]  # They push at the field.
        if tumble.shoving:
            axis, spin = np.array([-math.sin(tumble.bearing), math.cos(tumble.bearing), 0.0]), np.empty(3)
            mujoco.mju_rotVecQuat(spin, tumble.velocity[3:], tumble.position[3:])
            behind = tumble.rate * (now_s - tumble.start_s) - tumble.tilt
            lever_mm = min(max(60 * behind + 1.5 * (tumble.rate - spin @ axis), 0), _STRONGEST_SHOVE_MM)
            push[3:] += axis * lever_mm * self._masses[row] * GRAVITY_MM_S2

    def _read(self, row: int, tumble: Tumble, body: Floats) -> None:
        tumble.position = position = self._data.qpos[self._places[row] :][:7].copy()
        tumble.velocity = self._data.qvel[self._rates[row] :][:6].copy()
        w, x, y, z = position[3:].tolist()
        tumble.up = np.array([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)])
        body[:2], body[3:5], body[5] = position[:2], tumble.velocity[:2], 0.0
        # The heading is the turn that is left once the tilt is taken out.
        body[2] += math.remainder(2 * math.atan2(z, w) - body[2], 2 * math.pi)


def _model(figures: Sequence[SimulatedFigure], gaits: Floats, loose: set[int], rim: Floats) -> mujoco.MjModel:
    spec = mujoco.MjSpec()
    spec.option.timestep, spec.option.gravity = STEP_S / _SUBSTEPS, (0, 0, -GRAVITY_MM_S2)
    spec.option.iterations, spec.option.tolerance = 20, 1e-6
    spec.default.geom.solref, spec.default.geom.friction = (0.002, 0.8), (0.55, 0, 0)
    plane, size = mujoco.mjtGeom.mjGEOM_PLANE, (0, 0, 1)
    spec.worldbody.add_geom(type=plane, size=size, contype=_FLOOR, conaffinity=0)
    for corner, sign in ((rim[:2], 1), (rim[2:], -1)):
        for facing in ((sign, 0, 0), (0, sign, 0)):
            wall = spec.worldbody.add_geom(
                type=plane, size=size, pos=(*corner, 0), contype=_BASE, conaffinity=0
            )
            mujoco.mju_quatZ2Vec(wall.quat, np.array(facing, float))
    for row, figure in enumerate(figures):
        _add_figure(spec, figure, gaits[row, 3], gaits[row, 4], row in loose)
    return spec.compile()


def _add_figure(
    spec: mujoco.MjSpec, figure: SimulatedFigure, mass: float, moment: float, loose: bool
) -> None:
    base, body = figure.base, spec.worldbody.add_body(explicitinertial=True, mass=mass)
    if loose:
        body.add_freejoint()
        body.ipos, body.inertia = (1.0, 0, WEIGHT_HEIGHT_MM), mass * np.array([130.0, 160.0, 70.0])
    else:
        for axis in ((1, 0, 0), (0, 1, 0)):
            body.add_joint(type=mujoco.mjtJoint.mjJNT_SLIDE, axis=axis)
        body.add_joint(type=mujoco.mjtJoint.mjJNT_HINGE, axis=(0, 0, 1))
        body.ipos, body.inertia = (0, 0, 0), (moment, moment, moment)
    points = [(*point, z) for z in (0, base.height_mm) for point in models.outline(base).tolist()]
    name = f"base{figure.player}"
    spec.add_mesh(name=name, uservert=np.ravel(points))
    # Two parts meet if either is of a type that the other meets. Upright figures meet only base to base.
    meets = _FLOOR | _BASE | _TRUNK if loose else _BASE
    body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, contype=_BASE, conaffinity=meets)
    rods = models.body(figure.stance, RigDesign().dark, models.SKINS[0], base.height_mm)
    capsule = mujoco.mjtGeom.mjGEOM_CAPSULE
    for rod in rods[list(_TRUNK_RODS)]:
        body.add_geom(
            type=capsule,
            fromto=rod[:6],
            size=(rod[6], 0, 0),
            contype=_TRUNK,
            conaffinity=meets if loose else 0,
        )
    # Arms may already lie across a neighbour, so they meet only the field.
    for rod in rods[list(_ARM_RODS)] if loose else ():
        body.add_geom(type=capsule, fromto=rod[:6], size=(rod[6], 0, 0), contype=0, conaffinity=_FLOOR)
