"""The simulated rig joined to a game: the board runs, the camera calls, and a referee looks on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from buzzref.simulated.rig import calibration_of
from controller.calls.account import PlayNews
from controller.calls.call import Kind
from controller.loop.in_process import InProcessLoop
from controller.loop.messages import Paced, Phase, Request, Switched
from controller.loop.play_phase import SETTLE_S
from controller.loop.rig import Rig
from controller.pipeline import Pipeline
from game import sticks
from game.action import Action, Do
from game.advice.formation import Advice, advise
from game.advice.lineup import Ruler
from game.open_game import OpenGame
from game.row import Tag
from game.state import Stage
from gui.model.game.briefing import brief
from gui.model.game.throws import Throws
from simulator import NORMAL_LEVEL, SimulatedFigure, SimulatedRig
from simulator.ball import Ball
from simulator.camera import TARGET_RADIUS_MM
from vision.sightings import Flight

_HUDDLE_FRAMES = 8
_STILL_FRAME_S = 0.1
"""With the board off, a third of the frames is enough, and each one costs rendering."""
_PATIENCE_S = 0.9
"""After a true event, until the referee gives up waiting for the whistle."""
_THROW_S = 0.5
_STEPS = {Kind.FUMBLE: Do.FUMBLE, Kind.TOUCHDOWN: Do.TOUCHDOWN, Kind.OUT_OF_BOUNDS: Do.OUT_OF_BOUNDS}


@dataclass(slots=True)
class Tally:
    """Who ended the runs. The simulated referee sees the truth."""

    right: int = 0
    wrong: int = 0
    """The camera was sure of something else than what happened."""
    asked: int = 0
    missed: int = 0
    stalled: int = 0


class SimulatedTable:
    """Joins the simulated rig's loop to a game, and rules where the camera does not."""

    def __init__(self, rig: SimulatedRig, open_game: OpenGame) -> None:
        self.rig, self.open_game, self.tally = rig, open_game, Tally()
        self._pipeline = Pipeline(calibration_of(rig)(), open_game.rules.call_rules())
        self._pipeline.warm_up()
        self._runner = InProcessLoop(
            Rig(rig.board, NORMAL_LEVEL, rig.camera, lambda: self._pipeline), rig.clock
        )
        self._throws = Throws(open_game)
        self._briefed: tuple[int, int] | None = None
        self._ruler = Ruler(rig.design.field, rig.design.base)

    def wait(self, seconds: float) -> None:
        self.rig.clock.advance(seconds)
        self.open_game.tick()

    def line_up(self, figures: Iterable[SimulatedFigure], seed: int) -> None:
        self.rig.put_out(figures, seed)
        self._pipeline.find_again()
        for _ in range(_HUDDLE_FRAMES):
            self._film()

    def advice(self) -> list[Advice]:
        return advise(self.open_game.state, self.open_game.rules, self._pipeline.scene, self._ruler)

    def tap(self, player: int) -> int | None:
        """The tracker's own number for whoever is under the referee's finger."""
        return self._pipeline.figure_at(*self.rig.camera.tap(player))

    def film_hands(self) -> None:
        while self.rig.camera.hands:
            self._film_still()
        for _ in range(_HUDDLE_FRAMES):
            self._film()

    def film_throw(self, ball: Ball, catcher: int | None) -> bool:
        """Whether the camera ruled on it. If not, its question is put aside. The referee saw `catcher`."""
        while self.rig.clock() < ball.release_s + _THROW_S:
            if self.rig.clock() < ball.release_s - 3 * _STILL_FRAME_S:
                self.rig.clock.advance(_STILL_FRAME_S)
            self._film()
        return self._judge_pass(catcher)

    def run_for_target(self, receiver: int, target: sticks.Point, limit_s: float) -> tuple[int | None, bool]:
        """Runs a pass by stick. Gives who truly caught it, and whether the camera ruled on it."""
        rig, rules = self.rig, self.open_game.rules
        offense, missed_mm = (
            rig.table.figure(receiver).offense,
            rules.missed_target_yards * self._ruler.field.yard_mm,
        )
        self._start()
        ends_s, nearest_mm, caught, decided = rig.clock() + limit_s, math.inf, None, False
        while self._runner.loop.phase is Phase.RUNNING and rig.clock() < ends_s:
            self._film()
            if decided:
                continue
            away_mm = {
                pose.player: sticks.distance_mm(pose, rig.design.base, target)
                for pose in rig.table.poses()
                if pose.player == receiver or rig.table.figure(pose.player).offense != offense
            }
            first, nearest_mm = min(away_mm, key=away_mm.__getitem__), min(nearest_mm, away_mm[receiver])
            caught = first if away_mm[first] <= TARGET_RADIUS_MM else None
            if decided := caught is not None or away_mm[receiver] > nearest_mm + missed_mm:
                ends_s = rig.clock() + _PATIENCE_S
        self._stop()
        return caught, self._judge_pass(caught)

    def _judge_pass(self, catcher: int | None) -> bool:
        live = self.open_game.state.live
        if live and live.stage in (Stage.PASSING, Stage.STICK):
            self.tally.asked += bool(self.open_game.state.proposals)
            self.tally.missed += not self.open_game.state.proposals
            return False
        # The rules may make an incomplete pass of a ball that hit him.
        right = live is None or (catcher is not None and live.figure == self.tap(catcher))
        self.tally.right += right
        self.tally.wrong += not right
        return True

    def spot(self, player: int, interception: bool = False) -> float:
        """The most forward point of a base, as the referee reads it off the field."""
        state = self.open_game.state
        assert state.live is not None
        team = state.live.team.other if interception else state.live.team
        pose = self.rig.table.poses()[self.rig.table.index[player]]
        return round(self._ruler.figure(pose, state.situation, team).front, 2)

    def run(self, carrier: int, limit_s: float) -> None:
        """Until a call, the chime, the end of a timed run, or `limit_s`. Then answer any question."""
        open_game, rig = self.open_game, self.rig
        live = open_game.state.live
        assert live is not None
        toward = open_game.state.situation.toward(live.team)
        self._start()
        rig.watch(carrier, toward)
        ends_s = rig.clock() + limit_s
        while self._runner.loop.phase is Phase.RUNNING and rig.clock() < ends_s:
            self._film()
            state, truth = open_game.last.state, rig.truth
            if not state.board_on or self.chimed():
                break
            if truth.time_s is not None and rig.clock() > truth.time_s + _PATIENCE_S and open_game.play:
                if truth.kind is not Kind.BROKEN_TACKLE:
                    break
                rig.watch(carrier, toward)
        self._stop()
        if live.stage is not Stage.HANGING:
            self._judge(carrier)

    def _start(self) -> None:
        while not self._runner.rested:
            self._film_still()
        self._film()
        self._runner.send(Request.SNAP)

    def _stop(self) -> None:
        self._runner.send(Request.STOP)
        settled_s = self.rig.clock() + SETTLE_S
        while self.rig.clock() <= settled_s:
            self._film()

    def chimed(self) -> bool:
        live = self.open_game.last.state.live
        return live is not None and live.ten_yards and Tag.ADJUSTMENT not in live.tags

    def _judge(self, carrier: int) -> None:
        open_game, truth = self.open_game, self.rig.truth
        state = open_game.state
        if state.live is None or state.live.fumble:
            ruled = state.ruling.evidence if state.ruling and state.live is None else None
            right = (ruled.seen if ruled else Kind.FUMBLE) == truth.kind or truth.kind is Kind.BROKEN_TACKLE
            self.tally.right += right
            self.tally.wrong += not right
            if state.live is None and state.ruling and state.ruling.live:
                pose = self.rig.table.poses()[self.rig.table.index[carrier]]
                rest = self._ruler.figure(pose, state.ruling.situation, state.ruling.live.team).front
                open_game.report(Action(Do.REST, spot=round(rest, 2)))
            return
        passer_fell = state.live.stage is Stage.PASSING and truth.kind is Kind.DOWN
        if truth.kind in (Kind.NONE, Kind.BROKEN_TACKLE) or truth.spot_yd is None or passer_fell:
            while open_game.state.proposals:
                self.wait(2)
                open_game.do(Action(Do.REJECT))
            return
        self.tally.asked += bool(state.proposals)
        self.tally.missed += not state.proposals
        spot = round(state.situation.from_left(state.live.team, truth.spot_yd), 2)
        open_game.do(Action(_STEPS.get(truth.kind, Do.DOWN), spot=spot))

    def _film(self) -> None:
        open_game = self.open_game
        for news in self._runner.step():
            match news:
                case Switched(on):
                    if on and not open_game.last.state.in_play:
                        self._throws.snap(self._runner.loop.state(), self._pipeline.field)
                    open_game.board(on)
                case Paced(yd_s) if open_game.last.state.in_play:
                    open_game.pace(yd_s)
                case PlayNews():
                    open_game.hear(news)
                case Flight():
                    self._throws.hear(news, self._runner.loop.state(), self._pipeline.field)
        open_game.tick()
        self._throws.follow_clock(self.rig.clock())
        moment = open_game.last.number, self._runner.loop.outbox.told
        if moment != self._briefed:
            self._briefed = moment
            self._runner.brief(brief(open_game, moment[1], True, NORMAL_LEVEL))

    def _film_still(self) -> None:
        self.rig.clock.advance(_STILL_FRAME_S)
        self._film()
