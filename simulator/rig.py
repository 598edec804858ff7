"""A table, its board and its camera on one simulated clock."""

from collections.abc import Callable, Iterable

from controller.calls.play import Toward
from simulator.board import SimulatedBoard, SimulatedClock
from simulator.camera import SimulatedCamera
from simulator.design import RigDesign
from simulator.figures import SimulatedFigure
from simulator.hand import Hand
from simulator.picture.models import sideline_props
from simulator.plays.rehearsal import StagedPlay
from simulator.truth import Truth, Witness


class SimulatedRig:
    """Owns the clock, table, board and camera of one design, and the truth of the play on it."""

    camera_type = SimulatedCamera

    def __init__(self, design: RigDesign | None = None) -> None:
        self.design = design = design or RigDesign()
        self.clock = SimulatedClock()
        self.table = design.new_table()
        self.board = SimulatedBoard(self.table, self.clock)
        self.camera = self.camera_type(design, self.board, self.clock)
        self._witness: Witness | None = None

    def set_up(self, play: StagedPlay) -> None:
        """Stop the board and line a play up, at once."""
        self.put_out(play.figures, play.seed)
        self.watch(play.carrier, play.toward)
        if self.design.props:
            x_mm = play.formation.scrimmage_yd * self.design.field.yard_mm
            self.camera.props = sideline_props(self.design.field, x_mm, play.toward.sign)

    def put_out(self, figures: Iterable[SimulatedFigure], seed: int = 0) -> None:
        """Stop the board and replace everything on it with these figures."""
        self.board.stop()
        self.table.set_up(figures, seed)
        self.camera.hands.clear()
        self.camera.ball = self.camera.target_mm = None
        self._witness = None

    def watch(self, carrier: int, toward: Toward) -> None:
        """From now on, `truth` is about this carrier."""
        self.board.catch_up()
        self._witness = Witness(self.table, carrier, toward, lambda running_s: running_s + self.board.ahead_s)

    @property
    def truth(self) -> Truth:
        """The first event so far as the board really ran, timed by the clock that stamps the frames."""
        self.board.catch_up()
        return self._witness.truth if self._witness else Truth()

    def reach_in(self, player: int, job: Callable[[], None] | None = None, wait_s: float = 0.0) -> Hand:
        """Send a hand to a figure, after any that is already on its way. It does `job` half way through.

        For example `rig.reach_in(3, lambda: rig.table.remove(3))`.
        """
        jobs = [job] if job else []

        def work(done: float) -> None:
            if done >= 0.5 and jobs:
                jobs.pop()()

        return self._send_hand(player, work, wait_s)

    def turn_by_hand(self, player: int, heading_deg: float) -> Hand:
        start = self.table.figure(player).heading_deg
        turn = (heading_deg - start + 180) % 360 - 180
        return self._send_hand(player, lambda done: self.table.turn(player, start + turn * done))

    def slide_markers(self, by_mm: float) -> Hand:
        """A hand pushes the chain and markers along the sideline."""
        before = self.camera.props

        def work(done: float) -> None:
            self.camera.props = before.copy()
            self.camera.props[:, [0, 3]] += by_mm * done

        return self._hand_to(before[0, 0] + by_mm / 2, before[0, 1], work)

    def _send_hand(self, player: int, work: Callable[[float], None], wait_s: float = 0.0) -> Hand:
        figure = self.table.figure(player)
        return self._hand_to(figure.x_mm, figure.y_mm, work, wait_s)

    def _hand_to(self, x_mm: float, y_mm: float, work: Callable[[float], None], wait_s: float = 0.0) -> Hand:
        start_s = max([self.clock() + wait_s, *(hand.end_s for hand in self.camera.hands)])
        hand = Hand(self.design.field, x_mm, y_mm, start_s, work)
        self.camera.hands.append(hand)
        return hand
