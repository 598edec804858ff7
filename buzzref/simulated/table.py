"""The simulated rig joined to a game's desk: the board runs, the camera calls, and a referee looks on."""

from collections.abc import Iterable
from dataclasses import dataclass

from buzzref.simulated.rig import calibration_of
from controller.board.speed.pace import Stopwatch
from controller.calls.call import Kind, Signal
from controller.desk import Desk
from controller.game.action import Action, Do
from controller.game.advice.formation import Advice, advise
from controller.game.advice.lineup import Ruler
from controller.game.row import Tag
from controller.game.state import Stage
from controller.official import Official
from simulator import NORMAL_LEVEL, Figure, SimulatedRig

_HUDDLE_FRAMES = 8
_STILL_FRAME_S = 0.1
"""With the board off, a third of the frames is enough, and each one costs rendering."""
_PATIENCE_S = 0.9
"""After a true event, until the referee gives up waiting for the whistle."""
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
    def __init__(self, rig: SimulatedRig, desk: Desk) -> None:
        self.rig, self.desk, self.tally = rig, desk, Tally()
        self._official = Official(calibration_of(rig)(), desk.rules.call_rules())
        self._official.warm_up()
        self._ruler = Ruler(rig.design.field, rig.design.base)

    def wait(self, seconds: float) -> None:
        self.rig.clock.advance(seconds)
        self.desk.tick()

    def line_up(self, figures: Iterable[Figure], seed: int) -> None:
        self.rig.put_out(figures, seed)
        self._official.find_again()
        for _ in range(_HUDDLE_FRAMES):
            self._film()

    def advice(self) -> list[Advice]:
        return advise(self.desk.state, self.desk.rules, self._official.scene, self._ruler)

    def tap(self, player: int) -> int | None:
        """The tracker's own number for whoever is under the referee's finger."""
        return self._official.figure_at(*self.rig.camera.tap(player))

    def film_hands(self) -> None:
        while self.rig.camera.hands:
            self.rig.clock.advance(_STILL_FRAME_S)
            self._film()
        for _ in range(_HUDDLE_FRAMES):
            self._film()

    def spot(self, player: int, interception: bool = False) -> float:
        """The most forward point of a base, as the referee reads it off the field."""
        state = self.desk.state
        assert state.live is not None
        team = state.live.team.other if interception else state.live.team
        pose = self.rig.table.poses()[self.rig.table.index[player]]
        return round(self._ruler.figure(pose, state.situation, team).front, 2)

    def run(self, carrier: int, limit_s: float) -> None:
        """Until a call, the chime, the end of a timed run, or `limit_s`. Then answer any question."""
        desk, rig = self.desk, self.rig
        live = desk.state.live
        assert live is not None
        toward = desk.state.situation.toward(live.team)
        if desk.play:
            self._official.begin_play(desk.play)
        rig.watch(carrier, toward)
        rig.board.start(NORMAL_LEVEL, desk.timed_run_s)
        desk.board(True)
        ends_s = rig.clock() + limit_s
        stopwatch = Stopwatch(rig.design.field, rig.design.base)
        while rig.board.status().running and rig.clock() < ends_s:
            rig.board.renew()
            desk.hear(signal := self._film())
            stopwatch.see(self._official.scene)
            state, truth = desk.last.state, rig.truth
            if signal.stop or not state.board_on or self.chimed():
                break
            if truth.time_s is not None and rig.clock() > truth.time_s + _PATIENCE_S and desk.play:
                if truth.kind is not Kind.BROKEN_TACKLE:
                    break
                rig.watch(carrier, toward)
        rig.board.stop()
        desk.board(False)
        self._official.end_play()
        if not live.snapped:
            desk.pace(stopwatch.heat().yd_s)
        if live.stage is not Stage.HANGING:
            self._judge(carrier)

    def chimed(self) -> bool:
        live = self.desk.last.state.live
        return live is not None and live.ten_yards and Tag.ADJUSTMENT not in live.tags

    def _judge(self, carrier: int) -> None:
        desk, truth = self.desk, self.rig.truth
        state = desk.state
        if state.live is None or state.live.fumble:
            ruled = state.ruling.evidence if state.ruling and state.live is None else None
            right = (ruled.seen if ruled else Kind.FUMBLE) == truth.kind or truth.kind is Kind.BROKEN_TACKLE
            self.tally.right += right
            self.tally.wrong += not right
            if state.live is None and state.ruling and state.ruling.live:
                pose = self.rig.table.poses()[self.rig.table.index[carrier]]
                rest = self._ruler.figure(pose, state.ruling.situation, state.ruling.live.team).front
                desk.report(Action(Do.REST, spot=round(rest, 2)))
            return
        passer_fell = state.live.stage is Stage.PASSING and truth.kind is Kind.DOWN
        if truth.kind in (Kind.NONE, Kind.BROKEN_TACKLE) or truth.spot_yd is None or passer_fell:
            while desk.state.proposals:
                self.wait(2)
                desk.do(Action(Do.REJECT))
            return
        self.tally.asked += bool(state.proposals)
        self.tally.missed += not state.proposals
        spot = round(state.situation.from_left(state.live.team, truth.spot_yd), 2)
        desk.do(Action(_STEPS.get(truth.kind, Do.DOWN), spot=spot))

    def _film(self) -> Signal:
        frame = self.rig.camera.read()
        self.desk.tick()
        return self._official.see(frame, self.rig.board.status().running)[1]
