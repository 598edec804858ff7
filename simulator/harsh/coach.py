"""Draws up one close play. Figures are first put where they are at the close moment, then run backwards."""

from dataclasses import replace

import numpy as np

from controller.calls.call import Kind
from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure, Stance
from simulator.harsh import meetings
from simulator.harsh.meetings import against, ahead, meeting, moved, place_of, velocity
from simulator.harsh.scenarios import CloseScenario
from simulator.harsh.table import LEANING, OVERROCKED, RIGHTED
from simulator.plays.formations import Formation
from simulator.plays.rehearsal import StagedPlay, rehearse
from simulator.vibration import NORMAL_LEVEL
from vision.scene import Jersey

FASTEST_MM_S = 260.0
_AFTER_S = 0.35
_SOONEST_S = 0.2


_C = CloseScenario
_MISSES_MM = {
    _C.NEAR_MISS: (1.0, 3.5),
    _C.GRAZE: (0.15, 1.0),
    _C.SOFT_TACKLE: (0.5, 3.0),
    _C.SIDELINE_MISS: (0.5, 3.5),
}
_ALONE = (_C.DOWN, _C.STUMBLE, _C.OUT_OF_BOUNDS, _C.TOUCHDOWN, _C.SIDELINE_MISS)


class CloseCoach:
    """One try at a close play. The carrier is player 0, and players up to 10 are his teammates."""

    def __init__(
        self, design: RigDesign, rng: np.random.Generator, situation: CloseScenario, count: int
    ) -> None:
        self._design, self._rng, self._situation, self._count = design, rng, situation, count
        self._toward = (Toward.LEFT, Toward.RIGHT)[rng.integers(2)]
        self._jersey = (Jersey.DARK, Jersey.WHITE)[rng.integers(2)]
        self._side = int(rng.choice([-1, 1]))
        self._at_s = rng.uniform(0.35, 0.6)
        self._unused = {True: (1 + rng.permutation(10)).tolist(), False: (11 + rng.permutation(11)).tolist()}
        self._cast: list[SimulatedFigure] = []
        self._stalled: set[int] = set()
        self._nudge: Floats = np.zeros(2)
        """The way to move the second figure, or a lone carrier, so as to widen a miss."""

    def attempt(self) -> StagedPlay | None:
        self._cast.append(self._carrier())
        if self._situation not in _ALONE:
            self._add_opponents()
        if self._situation in (_C.PILE, _C.PILE_FALL, _C.LEAN):
            self._add_pile()
        principals = [self._at_start(figure) for figure in self._cast]
        if not all(self._in_bounds(figure) for figure in principals[:2]):
            return None
        if any(meetings.gap_mm(principals[0], f) < 1.2 for f in principals if not f.offense):
            return None
        play = StagedPlay(
            self._situation.ends_as,
            Formation(toward=self._toward, jersey=self._jersey),
            tuple(meetings.paced(self._design, f) for f in (*principals, *self._bystanders(principals))),
            seed=int(self._rng.integers(1 << 31)),
            level=min(NORMAL_LEVEL / self._design.vibration.strength, 1.0),
            restart=True,
            turned=principals[1].player if self._situation is _C.TURNED else None,
        )
        rehearsed = self._narrowed(play) if self._situation in _MISSES_MM else self._rehearse(play)
        if rehearsed and rehearsed.truth.kind is self._situation.call:
            return rehearsed if self._as_meant(rehearsed) else None
        return None

    def _recruit(self, offense: bool, heading_deg: float, speed_mm_s: float) -> SimulatedFigure:
        rng, jersey = self._rng, self._jersey if offense else self._jersey.other
        player = self._unused[offense].pop() if self._cast else 0
        # A figure keeps his base and his stance from play to play.
        stance = Stance((player + self._design.seed) % len(Stance))
        figure = SimulatedFigure(player, 0, 0, heading_deg, jersey, offense, stance=stance)
        base = self._design.base_for(player, jersey)
        return replace(
            figure, base=base, speed_mm_s=speed_mm_s, curve_deg_s=rng.normal(0, 3), topples_at_mm_s=600
        )

    def _speed(self) -> float:
        return float(
            self._rng.uniform(150, FASTEST_MM_S) if self._rng.random() < 0.25 else self._rng.uniform(40, 150)
        )

    def _carrier(self) -> SimulatedFigure:
        rng, field, situation, side = self._rng, self._design.field, self._situation, self._side
        upfield, sign = 90 - 90 * self._toward.sign, self._toward.sign
        x, y = rng.uniform(0.12, 0.88) * field.length_mm, rng.uniform(0.15, 0.85) * field.width_mm
        turn = rng.uniform(-65, 65)
        if situation in (_C.OUT_OF_BOUNDS, _C.SIDELINE_MISS):
            turn = sign * side * rng.uniform(8, 75) if situation is _C.OUT_OF_BOUNDS else 0.0
        carrier = self._recruit(True, upfield + turn, self._speed())
        if situation in (_C.OUT_OF_BOUNDS, _C.SIDELINE_MISS):
            self._nudge = np.array([0.0, -side])
            inset = meetings.reach(carrier, -self._nudge) + (3 if situation is _C.SIDELINE_MISS else 0)
            y = field.width_mm - inset if side > 0 else inset
        elif situation is _C.TOUCHDOWN:
            x = field.length_mm * (sign > 0) - sign * meetings.reach(carrier, ahead(upfield))
        elif situation is _C.SAFETY:
            x = field.length_mm * (sign < 0) - sign * (
                meetings.reach(carrier, ahead(upfield)) + rng.uniform(2, 10)
            )
            carrier = replace(carrier, speed_mm_s=rng.uniform(25, 50))
        elif situation in (_C.DOWN, _C.STUMBLE):
            rocks_deg = rng.uniform(6, 20) if situation is _C.STUMBLE else None
            carrier = replace(carrier, falls_at_s=self._at_s - 0.1, rocks_deg=rocks_deg)
        return carrier.at(x, y, carrier.heading_deg)

    def _add_opponents(self) -> None:
        rng, situation, carrier = self._rng, self._situation, self._cast[0]
        heading, speed, miss_mm = (
            carrier.heading_deg + rng.uniform(25, 335),
            self._speed(),
            -rng.uniform(2, 22),
        )
        if situation is _C.PUSH:
            heading, speed = carrier.heading_deg + rng.normal(0, 7), carrier.speed_mm_s + rng.uniform(-20, 25)
        elif situation in _MISSES_MM:
            miss_mm = rng.uniform(*_MISSES_MM[situation]) + 0.5
        elif situation is _C.FUMBLE:
            heading = carrier.heading_deg + rng.uniform(70, 290)
        elif situation is _C.BLOCKED_FRONT:
            heading, speed = carrier.heading_deg + rng.uniform(80, 280), rng.uniform(30, 90)
        elif situation is _C.BLOCKED_SIDE:
            speed, miss_mm = rng.uniform(40, 80), -rng.uniform(0.5, 10)
        other = self._recruit(situation is _C.BUMP, heading, min(speed, FASTEST_MM_S))
        stalls = situation is _C.BLOCKED_SIDE or (situation is _C.BLOCKED_FRONT and rng.random() < 0.5)
        closing = (0 if stalls else velocity(other)) - velocity(carrier)
        other, self._nudge = (
            meeting(other, carrier, closing, self._side, miss_mm),
            meetings.across(closing, self._side),
        )
        if situation in (_C.BROKEN_TACKLE, _C.PILE_FALL, _C.LEAN):
            other = replace(other, felled_by=0)
        elif situation is _C.FUMBLE:
            self._cast[0] = replace(carrier, felled_by=other.player)
        elif situation is _C.ROCKED and rng.random() < 0.5:
            other = replace(other, felled_by=0, rocks_deg=rng.uniform(6, 20))
        elif situation is _C.ROCKED:
            self._cast[0] = replace(carrier, felled_by=other.player, rocks_deg=rng.uniform(6, 20))
        self._cast.append(other)
        if stalls:
            aside = rng.uniform(-3, 3) if situation is _C.BLOCKED_SIDE else self._side * rng.uniform(7, 11)
            blocker = self._recruit(True, heading + 180, other.speed_mm_s)
            self._cast.append(against(blocker, other, -ahead(heading), aside))
            self._stalled |= {other.player, blocker.player}
        elif situation is _C.BLOCKED_FRONT:
            self._add_escort(other, rng.choice([-90, 90, 0]))
        elif situation is _C.TRAFFIC:
            self._add_escort(carrier, rng.choice([-90, 90, 0]))
        elif situation is _C.BUMP:
            defender = self._recruit(False, rng.uniform(0, 360), self._speed())
            closing = velocity(defender) - velocity(carrier)
            self._cast.append(meeting(defender, carrier, closing, -self._side, rng.uniform(4, 15)))

    def _add_escort(self, of: SimulatedFigure, bearing_deg: float) -> None:
        """A blocker who runs along with him, pressing on his side or his back."""
        escort = self._recruit(True, of.heading_deg + bearing_deg / 12, of.speed_mm_s + 8)
        self._cast.append(against(escort, of, ahead(of.heading_deg + bearing_deg), self._rng.uniform(-4, 4)))

    def _add_pile(self) -> None:
        """Figures of both teams who reach the carrier or the tackler at about the same moment."""
        rng = self._rng
        for _ in range(12):
            figure = self._recruit(len(self._cast) % 2 == 0, rng.uniform(0, 360), rng.uniform(20, 70))
            way = ahead(figure.heading_deg)
            figure = against(figure, self._cast[rng.integers(2)], way, rng.uniform(-8, 8))
            figure = moved(figure, -way * rng.uniform(1, 14))
            then = self._at_start(figure)
            if len(self._cast) < 6 and all(
                min(meetings.gap_mm(figure, f), meetings.gap_mm(then, self._at_start(f))) > 0
                for f in self._cast
            ):
                self._cast.append(figure)
            else:
                self._unused[figure.offense].append(figure.player)

    def _bystanders(self, principals: list[SimulatedFigure]) -> list[SimulatedFigure]:
        """Lone runners and blocked pairs nearby, who keep clear of the principals."""
        rng, end_s = self._rng, self._at_s + _AFTER_S
        found: list[SimulatedFigure] = []
        for _ in range(12 * self._count):
            everyone = [*principals, *found]
            offense = 2 * sum(figure.offense for figure in everyone) < len(everyone)
            if len(everyone) >= self._count or not self._unused[offense]:
                break
            figure = self._recruit(offense, rng.uniform(0, 360), rng.uniform(20, 90))
            away_mm = rng.uniform(30, 50 + 5 * self._count)
            group = [moved(figure, place_of(self._cast[0]) + away_mm * ahead(rng.uniform(0, 360)))]
            if len(everyone) + 1 < self._count and self._unused[not offense] and rng.random() < 0.4:
                blocker = self._recruit(not offense, figure.heading_deg + 180, figure.speed_mm_s)
                group.append(against(blocker, group[0], ahead(blocker.heading_deg), rng.uniform(-5, 5)))
            runs = group if len(group) == 1 else [replace(f, speed_mm_s=0) for f in group]
            if all(
                self._in_bounds(f)
                and all(meetings.nearest_pass_mm(f, self._as_it_runs(p), 0, end_s) > 33 for p in principals)
                and all(meetings.nearest_pass_mm(f, other, 0, 0) > 33 for other in found)
                for f in runs
            ):
                found += group
            else:
                for f in group:
                    self._unused[f.offense].append(f.player)
        return found

    def _as_it_runs(self, figure: SimulatedFigure) -> SimulatedFigure:
        return replace(figure, speed_mm_s=0) if figure.player in self._stalled else figure

    def _at_start(self, figure: SimulatedFigure) -> SimulatedFigure:
        return moved(figure, -self._at_s * velocity(self._as_it_runs(figure)))

    def _in_bounds(self, figure: SimulatedFigure) -> bool:
        field = self._design.field
        along = abs(figure.x_mm - field.length_mm / 2) < field.length_mm / 2 + field.end_zone_mm - 18
        return along and 5 < figure.y_mm < field.width_mm - 5

    def _rehearse(self, play: StagedPlay) -> StagedPlay:
        return rehearse(self._design, play, self._at_s + _AFTER_S)[0]

    def _narrowed(self, play: StagedPlay) -> StagedPlay | None:
        """Move one figure over until the miss is as narrow as wanted, or is the lightest of touches."""
        low, high = _MISSES_MM[self._situation]
        soft, line = self._situation is _C.SOFT_TACKLE, self._situation is _C.SIDELINE_MISS
        wanted = -self._rng.uniform(0.05, 0.5) if soft else self._rng.uniform(low, high)
        for _ in range(3):
            play, mover = self._rehearse(play), play.figures[0 if line else 1]
            truth = play.truth
            if not line and truth.closest_player != mover.player:
                return None
            missed_mm = truth.line_mm if line else truth.closest_mm
            if truth.kind is not Kind.NONE:
                if soft:
                    return play
                missed_mm = -1.0
            elif not soft and low <= missed_mm <= high:
                return play
            play = play.with_figures(moved(mover, self._nudge * (wanted - missed_mm)))
        return None

    def _as_meant(self, play: StagedPlay) -> bool:
        truth, situation = play.truth, self._situation
        if {RIGHTED, OVERROCKED} & {*truth.doubts} or (LEANING in truth.doubts) != (situation is _C.LEAN):
            return False
        if truth.time_s is not None and truth.time_s < _SOONEST_S:
            return False
        if situation is _C.BLOCKED_SIDE:
            return truth.brushed_s is not None and truth.brushed_s < play.run_s - 0.15
        if situation is _C.BLOCKED_FRONT:
            return truth.engaged
        if situation is _C.DOWN:
            return truth.tackler is None
        return situation is _C.PILE or truth.tackler is None or truth.tackler == play.figures[1].player
