"""How fast each figure runs when nothing is in its way."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from vision.scene import Jersey, Pose, Scene
from vision.sizes import BaseSize, FieldSize

HEAT_S = 2.5
SPIN_UP_S = 0.3
"""The motor gathers speed for this long, and nobody is timed."""
CREEP_YD_S = 2.0
"""Slower than this, a figure is creeping or not moving at all."""
_STRIDE_S = 0.25
_CLEAR_MM = 1.5
_PATH_STEP_MM = 3.0
_FALLEN_REACH_MM = 45.0  # From a fallen figure's base to the middle of a base that its helmet touches.
_BLAME_S = 0.7  # A fall this soon after a touch or a hand is not contact-free.


@dataclass(frozen=True, slots=True)
class Stride:
    """About a quarter of a second in the clear."""

    x_mm: float
    y_mm: float
    seconds: float
    yards: float
    turn_deg: float
    """Above 0 to the figure's right."""


@dataclass(frozen=True, slots=True)
class Runner:
    """One figure's free running in a heat."""

    player: int
    jersey: Jersey
    strides: tuple[Stride, ...] = ()
    fell_untouched: bool = False
    path_mm: tuple[tuple[float, float], ...] = ()
    """All of his way while he stood upright, in the clear or not."""

    @property
    def seconds(self) -> float:
        return sum(stride.seconds for stride in self.strides)

    @property
    def yards(self) -> float:
        return sum(stride.yards for stride in self.strides)

    @property
    def yd_s(self) -> float | None:
        """None if it was never in the clear for long enough to tell."""
        return self.yards / self.seconds if len(self.strides) >= 2 else None

    @property
    def creeps(self) -> bool:
        return self.yd_s is not None and self.yd_s < CREEP_YD_S


@dataclass(frozen=True, slots=True)
class Heat:
    """One run of the board."""

    runners: tuple[Runner, ...]

    def team(self, jersey: Jersey) -> "Heat":
        return Heat(tuple(runner for runner in self.runners if runner.jersey is jersey))

    @property
    def speeds(self) -> list[float]:
        return sorted(runner.yd_s for runner in self.runners if runner.yd_s is not None)

    @property
    def yd_s(self) -> float | None:
        """The mean without the slowest and fastest tenth: steadier than a median, and deaf to a wild base."""
        speeds = self.speeds
        cut = len(speeds) // 10
        return fmean(speeds[cut : len(speeds) - cut]) if speeds else None

    @property
    def creeping(self) -> int:
        return sum(runner.creeps for runner in self.runners)

    @property
    def fell(self) -> int:
        return sum(runner.fell_untouched for runner in self.runners)


class Stopwatch:
    """Show it the scenes in which the board is running, in a trial or in a play."""

    def __init__(self, field: FieldSize, base: BaseSize) -> None:
        self._field, self._base = field, base
        self._last: dict[int, Pose] = {}
        self._began: dict[int, tuple[float, Pose]] = {}
        self._touched_s: dict[int, float] = {}
        self._strides: dict[int, list[Stride]] = defaultdict(list)
        self._paths: dict[int, list[tuple[float, float]]] = defaultdict(list)
        self._fell: set[int] = set()
        self._time_s = -math.inf

    def see(self, scene: Scene, timing: bool = True) -> None:
        """While the motor gathers speed, give `timing` false: falls count, but speeds do not."""
        unbroken = 0 < scene.time_s - self._time_s < 2 * _STRIDE_S
        began, self._began, self._time_s = self._began if unbroken else {}, {}, scene.time_s
        if scene.trouble:
            return
        hindered = self._hindered(scene)
        for pose in scene.poses:
            before = self._last.get(pose.player)
            self._last[pose.player] = pose
            self._extend_path(pose)
            if not pose.upright:
                blameless = scene.time_s - self._touched_s.get(pose.player, -math.inf) > _BLAME_S
                if before and before.upright and blameless and not scene.hands:
                    self._fell.add(pose.player)
                if before and before.upright:
                    self._forget_the_fall(self._strides[pose.player])
            elif pose.player in hindered:
                self._touched_s[pose.player] = scene.time_s
            elif timing:
                self._stride(began.get(pose.player), scene.time_s, pose)

    def heat(self) -> Heat:
        return Heat(
            tuple(
                Runner(
                    player,
                    pose.jersey,
                    tuple(self._strides[player]),
                    player in self._fell,
                    tuple(self._paths[player]),
                )
                for player, pose in sorted(self._last.items())
            )
        )

    def _extend_path(self, pose: Pose) -> None:
        path, place = self._paths[pose.player], (pose.x_mm, pose.y_mm)
        if pose.seen and pose.upright and (not path or math.dist(path[-1], place) >= _PATH_STEP_MM):
            path.append(place)

    @staticmethod
    def _forget_the_fall(strides: list[Stride]) -> None:
        """A fall is seen late, and a figure that was lying down was not creeping."""
        while strides and strides[-1].yards < CREEP_YD_S * strides[-1].seconds:
            strides.pop()
        del strides[-1:]

    def _stride(self, began: tuple[float, Pose] | None, now_s: float, pose: Pose) -> None:
        if began and now_s - began[0] >= _STRIDE_S - 1e-6:
            then_s, then = began
            self._strides[pose.player].append(
                Stride(
                    (then.x_mm + pose.x_mm) / 2,
                    (then.y_mm + pose.y_mm) / 2,
                    now_s - then_s,
                    math.hypot(pose.x_mm - then.x_mm, pose.y_mm - then.y_mm) / self._field.yard_mm,
                    # A base looks much the same both ways round, so half a turn is a slip, not a turn.
                    (pose.heading_deg - then.heading_deg + 90) % 180 - 90,
                )
            )
            began = None
        self._began[pose.player] = began or (now_s, pose)

    def _hindered(self, scene: Scene) -> set[int]:
        field, inset = self._field, self._base.length_mm / 2
        reach = field.end_zone_mm - inset
        hindered = {
            pose.player
            for pose in scene.poses
            if scene.hands
            or not pose.seen
            or not -reach <= pose.x_mm <= field.length_mm + reach
            or not inset <= pose.y_mm <= field.width_mm - inset  # The rim may be close outside the lines.
        }
        for one, other in combinations(scene.poses, 2):
            if self._close(one, other):
                hindered |= {one.player, other.player}
        return hindered

    def _close(self, one: Pose, other: Pose) -> bool:
        """Errs towards yes, by taking bases as square-cornered: a doubtful stride is only left out."""
        dx, dy = other.x_mm - one.x_mm, other.y_mm - one.y_mm
        apart = math.hypot(dx, dy)
        if not (one.upright and other.upright):
            return apart < _FALLEN_REACH_MM
        length, width = self._base.length_mm / 2, self._base.width_mm / 2
        if apart > 2 * math.hypot(length, width) + _CLEAR_MM:
            return False
        between = math.radians(one.heading_deg - other.heading_deg)
        cos, sin = abs(math.cos(between)), abs(math.sin(between))
        for pose in one, other:
            x, y = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
            ahead = abs(dx * x + dy * y) - length - length * cos - width * sin
            aside = abs(dy * x - dx * y) - width - length * sin - width * cos
            if max(ahead, aside) > _CLEAR_MM:
                return False
        return True
