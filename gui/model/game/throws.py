"""A flight that the camera saw, on its way into the game."""

from controller.loop.messages import LoopState
from game import passes
from game.action import Action, Do
from game.advice import formation
from game.advice.lineup import Ruler
from game.clocks import ClockName
from game.open_game import OpenGame
from game.receivers import StoppedPlay
from game.rules import Policy
from game.state import Stage
from vision.field import Field
from vision.sightings import Flight

HORN_S = 0.08
"""The horn's time on the camera's clock is known to about this. A release so near to it is left to people."""


class Throws:
    """Owns what a throw is judged by: the line at the snap, and when the pass clock runs out."""

    def __init__(self, open_game: OpenGame) -> None:
        self._open_game = open_game
        self._box: formation.TackleBox | None = None
        self._horn_s: float | None = None
        """On the camera's clock."""

    def snap(self, rig: LoopState, field: Field | None) -> None:
        state, rules, self._box = self._open_game.last.state, self._open_game.rules, None
        if rig.scene and field:
            self._box = formation.tackle_box(state, rules, rig.scene, Ruler(field.size, field.base))

    def stopped_play(self, rig: LoopState, field: Field) -> StoppedPlay:
        standings = {figure.player: figure.standing for figure in rig.figures if figure.standing}
        return StoppedPlay(Ruler(field.size, field.base), self._box, standings)

    def follow_clock(self, frame_s: float) -> None:
        count = self._open_game.state.clocks.count
        if count is None or count.name is not ClockName.PASS:
            self._horn_s = None
        elif count.left_s > 0:
            self._horn_s = frame_s + count.left_s

    def hear(self, flight: Flight, rig: LoopState, field: Field) -> int | None:
        """Gives the figure who may now have the ball."""
        game, state = self._open_game, self._open_game.last.state
        if state.live is None or state.live.stage is not Stage.PASSING or state.board_on:
            return None
        if game.rules.passing == "sticks":  # What flew was a stick or a target.
            return None
        evidence = passes.evidence_of(flight, state, game.rules, self.stopped_play(rig, field))
        if evidence is None or any(waiting.key == evidence.key for waiting in state.proposals):
            return None
        if game.rules.policy(evidence.seen) is Policy.IGNORE:
            return None
        if self._horn_s is not None and abs(left_s := self._horn_s - flight.release_s) > HORN_S:
            game.report(Action(Do.RELEASE, value=f"{left_s:.2f}"))
        game.report(Action(Do.PROPOSE, evidence=evidence))
        return evidence.carrier
