"""The coach of the console's simulated rig: he follows the game, and tells the table what to line up."""

from dataclasses import replace

from controller.loop.messages import LetRun, LetThrow, LineUp, SetPiece
from game.row import KICKED, PlayType, Tag
from game.state import GameState, Stage
from gui.model.game import briefing
from gui.model.game.coaches import Coaches
from gui.model.game.live_game import LiveGame

CHOOSING_S = 5.0
"""Where a pass may be thrown or by stick, the user has this long to tap a receiver for a stick."""


class SimulatedCoach(Coaches):
    """Owns what the simulated table has been told. He does nothing on a real rig."""

    def __init__(self, live_game: LiveGame) -> None:
        self._live_game, self._link = live_game, live_game.link
        self._lined_up: SetPiece | None = None
        self._table_set = False
        self._thrown: LetThrow | None = None
        self._blackouts_at_line_up: int | None = None
        self._released: LetRun | None = None
        self._stopped_s: float | None = None
        """When the board stopped on the pass that is now to be made."""

    @property
    def line_up_due(self) -> bool:
        if not self._link.state.simulated or (self._live_game.state.in_play and self._table_set):
            return False
        return self._set_piece() not in (None, self._lined_up)

    @property
    def lining_up(self) -> bool:
        rig, before = self._link.state, self._blackouts_at_line_up
        found = rig.blackouts != before and bool(rig.figures)
        return before is not None and not found and not rig.camera_trouble

    def line_up(self) -> None:
        self._lined_up, self._released = self._set_piece(), None
        self._table_set, self._blackouts_at_line_up = True, self._link.state.blackouts
        self._live_game.forget_figures()
        self._link.send(LineUp(self._lined_up))

    def table_disturbed(self) -> None:
        self._lined_up, self._table_set = None, False

    def follow(self) -> None:
        state = self._live_game.state
        if not self._link.state.simulated:
            return
        # After a play the figures stay, to be looked at, until the next is called.
        ran = state.ruling is not None and state.ruling.live is not None and state.ruling.live.snapped
        if self.line_up_due and not state.review and (state.live or not ran or not self._table_set):
            self.line_up()
        if state.in_play:
            self._lined_up = None
        runner = self._catcher_to_turn() or _runner_to_release(state)
        if runner and runner != self._released and not (self._released and self._released.catcher):
            self._released = runner
            self._link.send(runner)
        throw = None if self.lining_up else self._pass_by_stick() or self._ball_to_throw()
        if throw == LetThrow() and any(place.offense for place in self._live_game.placements()):
            throw = self._thrown or self._throw_to_the_named_receiver()
        if throw and throw != self._thrown:
            self._link.send(throw)
        self._thrown = throw

    def _ball_to_throw(self) -> LetThrow | None:
        """He kicks a field goal, and throws once the board stops on a called pass."""
        open_game, state = self._live_game.open_game, self._live_game.state
        live = None if state.board_on else state.live
        if not (live and live.snapped and live.stage is Stage.PASSING and live.play is PlayType.PASS):
            self._stopped_s = None
            kicking = live is not None and live.stage is Stage.KICKING
            return LetThrow(state.situation.toward(state.situation.possession)) if kicking else None
        if self._stopped_s is None:
            self._stopped_s = open_game.now_s
        chosen = open_game.rules.passing == "either" and open_game.now_s >= self._stopped_s + CHOOSING_S
        return LetThrow() if chosen or open_game.rules.passing == "thrown" else None

    def _throw_to_the_named_receiver(self) -> LetThrow | None:
        """On Buzzref's own pass he waits for its choice."""
        receiver = self._live_game.pose(self._live_game.named_receiver())
        return LetThrow(at_mm=(receiver.x_mm, receiver.y_mm)) if receiver else None

    def _pass_by_stick(self) -> LetThrow | None:
        """He lays the target where the referee has tapped, and turns the figures toward it."""
        live, receiver = self._live_game.state.live, self._live_game.carrier
        target = live.stick.target_mm if live and live.stick and live.stage is Stage.STICK else None
        if not (live and live.turning and receiver and target):
            return None
        if self._thrown and self._thrown.by_stick and self._thrown.by_stick[1] == target:
            return self._thrown
        return LetThrow(by_stick=((receiver.x_mm, receiver.y_mm), target))

    def _catcher_to_turn(self) -> LetRun | None:
        """He ran to the target of a stick pass, and so may be facing anywhere."""
        state, catcher = self._live_game.state, self._live_game.carrier
        live = state.live
        if not (live and live.stick and live.stage is Stage.RUNNING and live.turning and catcher):
            return None
        return LetRun(passer=False, catcher=((catcher.x_mm, catcher.y_mm), state.situation.toward(live.team)))

    def _set_piece(self) -> SetPiece | None:
        piece = briefing.set_piece(self._live_game.state, self._live_game.open_game.rules)
        return piece and replace(piece, placed=self._live_game.placements())


def _runner_to_release(state: GameState) -> LetRun | None:
    live = state.live
    if live is None or live.play in (None, PlayType.RUN) or Tag.CAUGHT in live.tags:
        return None
    if live.stage is Stage.RUNNING or live.play is PlayType.SCRAMBLE:
        return LetRun(passer=live.play not in KICKED)
    return None
