"""Draws up a wanted play by aiming figures and rehearsing. Nothing steers them once it runs."""

import math
from dataclasses import replace

import numpy as np

from controller.calls.call import Kind
from controller.calls.play import Toward
from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure
from simulator.plays.formations import Formation, line_up
from simulator.plays.rehearsal import PATH_S, Scenario, StagedPlay, rehearse, set_table
from simulator.vibration import NORMAL_LEVEL
from vision.scene import Jersey

_LINES = {Scenario.OUT_OF_BOUNDS: Kind.OUT_OF_BOUNDS, Scenario.TOUCHDOWN: Kind.TOUCHDOWN}
_MISSES = {
    Scenario.NEAR_MISS: (1.5, 3.5),
    Scenario.SIDELINE_MISS: (1.5, 3.5),
    Scenario.GRAZE: (0.15, 0.95),
}
_SHORTEST_S, _LONGEST_S = 0.8, 2.6
_PATIENCE = 30


class PlayDesigner:
    """Owns the dice with which a play is drawn up."""

    def __init__(self, design: RigDesign, rng: np.random.Generator, *, clear: bool) -> None:
        self._design, self._rng, self._clear = design, rng, clear
        self._attempts = 0

    def attempt(self, situation: Scenario) -> StagedPlay | None:
        """One try, from a fresh line-up."""
        self._attempts += 1
        play = self._huddle(situation)
        if situation in _LINES:
            return self._accept(self._open_lane(play, _LONGEST_S)[0], _LINES[situation])
        if situation is Scenario.DOWN:
            at_s = self._rng.uniform(1.0, 1.9)
            play = play.with_figures(replace(play.figures[0], falls_at_s=at_s))
            play = self._open_lane(play, at_s + 0.1)[0]
            return self._accept(play, Kind.DOWN) if play.truth.tackler is None else None
        if situation is Scenario.SIDELINE_MISS:
            return self._skirt_sideline(play)
        if situation in (*_MISSES, Scenario.BLOCKED_SIDE, Scenario.BLOCKED_FRONT):
            at_s = self._rng.uniform(0.9, 1.4)
            play, path = self._open_lane(play, at_s + 0.55)
            if play.truth.kind is not Kind.NONE:
                return None
            plant = self._pass_by if situation in _MISSES else self._block_in_lane
            return plant(play, path[round(at_s / PATH_S)], at_s)
        return self._tackle(play)

    def _huddle(self, situation: Scenario) -> StagedPlay:
        rng, design = self._rng, self._design
        toward, side = (Toward.LEFT, Toward.RIGHT)[rng.integers(2)], int(rng.choice([-1, 1]))
        offense = str(rng.choice(["I formation", "pro set", "single back", "shotgun"]))
        defense = str(rng.choice(["4-3", "3-4", "nickel"]))
        yards, across, angle = rng.uniform(20, 72), rng.uniform(0.42, 0.58), rng.uniform(25, 60)
        if situation is Scenario.TOUCHDOWN:
            offense, defense, yards, angle = (
                "goal line",
                "goal line",
                rng.uniform(92, 98),
                rng.uniform(35, 55),
            )
        elif situation is Scenario.SAFETY:
            offense, defense, yards, angle = (
                "goal line",
                "goal line",
                rng.uniform(1, 2.5),
                rng.uniform(80, 95),
            )
        elif situation is Scenario.OUT_OF_BOUNDS:
            across, angle = 0.5 + side * 0.08, rng.uniform(55, 80)
        elif situation is Scenario.RETURN:
            offense, defense, yards, angle = "kick return", "kickoff", rng.uniform(28, 40), rng.uniform(0, 30)
        jersey = (Jersey.DARK, Jersey.WHITE)[rng.integers(2)]
        scrimmage = yards if toward is Toward.RIGHT else 100 - yards
        formation = Formation(offense, defense, scrimmage, toward, jersey, across, side)
        seed = int(rng.integers(1 << 31))
        figures = line_up(design, formation, seed)
        level = min(NORMAL_LEVEL / design.vibration.strength, 1.0)
        restart = situation in (Scenario.PILE, Scenario.SIDELINE_MISS)
        if restart:
            table = set_table(design, [replace(figures[0], stationary=True), *figures[1:]], seed)
            table.advance(rng.uniform(0.8, 1.3), level)
            figures = [figures[0], *table.standing()[1:]]
        carrier = replace(
            figures[0],
            heading_deg=(0 if toward is Toward.RIGHT else 180) + toward.sign * side * angle,
            speed_mm_s=rng.uniform(35, 55) if situation is Scenario.SAFETY else rng.uniform(85, 120),
            curve_deg_s=-toward.sign * side * rng.uniform(0, 8),
        )
        return StagedPlay(situation, formation, (carrier, *figures[1:]), seed, level, restart=restart)

    def _accept(self, play: StagedPlay, kind: Kind) -> StagedPlay | None:
        truth = play.truth
        timely = truth.time_s is None or _SHORTEST_S <= truth.time_s <= _LONGEST_S
        return play if truth.kind is kind and timely and not (self._clear and truth.doubts) else None

    def _open_lane(self, play: StagedPlay, until_s: float) -> tuple[StagedPlay, Floats]:
        """Turn aside, one at a time, the defenders who get to the carrier."""
        for _ in range(4):
            rehearsed, path = rehearse(self._design, play, until_s)
            if rehearsed.truth.closest_player is None or rehearsed.truth.closest_mm > 4:
                break
            defender = play.figures[rehearsed.truth.closest_player]
            turn = play.toward.sign * play.formation.strong_side * self._rng.uniform(25, 60)
            play = play.with_figures(replace(defender, heading_deg=defender.heading_deg + turn))
        return rehearsed, path

    def _tackle(self, play: StagedPlay) -> StagedPlay | None:
        rng, carrier = self._rng, play.figures[0]
        at_s = rng.uniform(1.2, 2.2)
        way = math.radians(carrier.heading_deg + carrier.curve_deg_s * at_s / 2)
        x = carrier.x_mm + carrier.speed_mm_s * at_s * math.cos(way)
        y = carrier.y_mm + carrier.speed_mm_s * at_s * math.sin(way)
        free = sorted(play.figures[15:], key=lambda f: math.hypot(f.x_mm - x, f.y_mm - y))
        for hunter, late_s in zip(free, (0.0, 0.6), strict=False):
            heading = math.degrees(math.atan2(y - hunter.y_mm, x - hunter.x_mm))
            speed = min(max(math.hypot(hunter.x_mm - x, hunter.y_mm - y) / (at_s + late_s), 40), 120)
            play = play.with_figures(replace(hunter, heading_deg=heading, speed_mm_s=speed, curve_deg_s=0))
        kind = Kind.SAFETY if play.situation is Scenario.SAFETY else Kind.TACKLE
        tackled = self._accept(rehearse(self._design, play, _LONGEST_S)[0], kind)
        if tackled is None or tackled.truth.tackler is None:
            return None
        if play.situation is Scenario.FUMBLE:
            play, kind = play.with_figures(replace(carrier, felled_by=tackled.truth.tackler)), Kind.FUMBLE
        elif play.situation is Scenario.BROKEN_TACKLE:
            tackler = replace(play.figures[tackled.truth.tackler], felled_by=0)
            play, kind = play.with_figures(tackler), Kind.BROKEN_TACKLE
        else:
            return tackled
        return self._accept(rehearse(self._design, play, _LONGEST_S)[0], kind)

    def _pass_by(self, play: StagedPlay, pose: Floats, at_s: float) -> StagedPlay | None:
        """Send a safety down the carrier's lane the other way, and move him over until he just misses."""
        low, high = _MISSES[play.situation]
        wanted, side = self._rng.uniform(low, high), play.toward.sign * play.formation.strong_side
        defender = replace(play.figures[21], speed_mm_s=self._rng.uniform(40, 60), curve_deg_s=0, drift_deg=0)
        aside = self._design.base.width_mm + wanted + 3
        for _ in range(4):
            play = play.with_figures(_beside(defender, pose, defender.speed_mm_s * at_s, side * aside, 180))
            play = rehearse(self._design, play, at_s + 0.55)[0]
            truth = play.truth
            if truth.closest_player != defender.player:
                return None
            if truth.kind is Kind.NONE and low <= truth.closest_mm <= high:
                return self._if_past(play) if truth.line_mm > 4 and truth.brushed_s is None else None
            aside += wanted - truth.closest_mm + (0 if truth.kind is Kind.NONE else 2)
        return None

    def _skirt_sideline(self, play: StagedPlay) -> StagedPlay | None:
        """Run the carrier along a sideline, on a curve that takes him to it and away again."""
        low, high = _MISSES[play.situation]
        wanted, side, sign = self._rng.uniform(low, high), play.formation.strong_side, play.toward.sign
        carrier = replace(play.figures[0], curve_deg_s=-sign * side * 14, speed_mm_s=70, drift_deg=0)
        inset = self._design.base.width_mm / 2 + 18
        for _ in range(4):
            y = self._design.field.width_mm - inset if side > 0 else inset
            heading = (0 if sign > 0 else 180) + sign * side * 14
            play = self._open_lane(play.with_figures(carrier.at(carrier.x_mm, y, heading)), 1.7)[0]
            truth = play.truth
            if truth.closest_mm <= 4:
                return None
            if truth.kind is Kind.NONE and low <= truth.line_mm <= high:
                return self._if_past(play)
            inset += wanted - truth.line_mm + (0 if truth.kind is Kind.NONE else 3)
        return None

    def _if_past(self, play: StagedPlay) -> StagedPlay | None:
        """A miss only counts if its closest moment comes well before the play is cut off."""
        early, whole = rehearse(self._design, play, play.run_s - 0.2)[0].truth, play.truth
        past = min(early.closest_mm, early.line_mm) == min(whole.closest_mm, whole.line_mm)
        return play if past else None

    def _block_in_lane(self, play: StagedPlay, pose: Floats, at_s: float) -> StagedPlay | None:
        """Stall a defender on a blocker in the carrier's way, with his side or his front to the carrier."""
        rng, base = self._rng, self._design.base
        length, width = base.length_mm, base.width_mm
        defender = replace(play.figures[21], speed_mm_s=rng.uniform(50, 80), curve_deg_s=0, drift_deg=0)
        blocker = replace(play.figures[10], stationary=True)
        side = int(rng.choice([-1, 1]))
        if play.situation is Scenario.BLOCKED_SIDE:
            ahead, aside = (length + width) / 2, -side * rng.uniform(0, 4)
            pair = (
                _beside(defender, pose, ahead, -aside - side * 1, -side * 90),
                _beside(blocker, pose, ahead + 3, -aside - side * (length + 2), side * 90),
            )
        elif self._attempts > _PATIENCE:
            # On some bases a moving defender always slides off his blocker in time. One on a stand cannot.
            pair = (
                _beside(replace(defender, stationary=True), pose, length, side * 2, 180),
                _beside(play.figures[10], pose, length + 3, side * (4 + (length + width) / 2), -side * 90),
            )
        else:
            aside = side * width * 0.62
            pair = (
                _beside(defender, pose, length, aside, 180),
                _beside(blocker, pose, -1, aside + side * width * 0.6, 0),
            )
        play = rehearse(self._design, replace(play, restart=True).with_figures(*pair), at_s + 0.3)[0]
        truth = play.truth
        if play.situation is Scenario.BLOCKED_FRONT:
            return self._accept(play, Kind.TACKLE) if truth.engaged else None
        brushed = truth.brushed_s is not None and truth.brushed_s < play.run_s - 0.2
        return self._accept(play, Kind.NONE) if brushed else None


def _beside(
    figure: SimulatedFigure, pose: Floats, ahead_mm: float, right_mm: float, turn_deg: float
) -> SimulatedFigure:
    x, y, heading = pose.tolist()
    cos, sin = math.cos(heading), math.sin(heading)
    x, y = x + ahead_mm * cos - right_mm * sin, y + ahead_mm * sin + right_mm * cos
    return figure.at(x, y, math.degrees(heading) + turn_deg)
