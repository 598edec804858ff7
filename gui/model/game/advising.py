"""What the camera points out to the referee about the figures on the field. None of it blocks anything."""

from math import inf

from game.action import Do
from game.advice import audibles, formation
from game.advice.formation import Advice
from game.advice.lineup import Ruler
from game.engine import timing
from gui.model.game.live_game import LiveGame
from vision.scene import Scene
from vision.sightings import Answer

_FRESH_S = 0.3


class Adviser:
    """Owns the advice that is on show for the present formation."""

    def __init__(self, live_game: LiveGame) -> None:
        self._live_game = live_game
        self._when_set: Scene | None = None
        self._given: tuple[float, int, list[Advice]] = (-inf, -1, [])

    def before_the_snap(self) -> list[Advice]:
        """Ask often: it notes how the figures stand once both sides are set."""
        frame_s, number = self._live_game.link.state.frame_s, self._live_game.open_game.last.number
        if abs(frame_s - self._given[0]) > _FRESH_S or number != self._given[1]:
            self._given = frame_s, number, self._look()
        return self._given[2]

    def on_giving(self, do: Do, player: int) -> str:
        """Why this figure should not get the ball in this way, if there is a reason."""
        live_game = self._live_game
        rig, field = live_game.link.state, live_game.link.field
        stood = next((figure.standing for figure in rig.figures if figure.player == player), None)
        reasons = []
        if do in (Do.PITCH, Do.SHOVEL) and rig.scene and field and live_game.carrier:
            ruler = Ruler(field.size, field.base)
            rules, shovel = live_game.open_game.rules, do is Do.SHOVEL
            reasons += audibles.exchange(live_game.state, rules, rig.scene, ruler, player, shovel)
        if stood and do is Do.PITCH and stood.engaged is Answer.YES:
            reasons.append("A pitch cannot go to an engaged player")
        if stood and do in (Do.CATCH, Do.SHOVEL) and stood.in_bounds is not Answer.YES:
            was = "was" if stood.in_bounds is Answer.NO else "may have been"
            reasons.append(f"He {was} out of bounds when the board stopped")
        return " ".join(f"{reason}." for reason in reasons) + (" Undo it if you agree." if reasons else "")

    def _look(self) -> list[Advice]:
        live_game = self._live_game
        state, rules = live_game.state, live_game.open_game.rules
        scene, field = live_game.link.state.scene, live_game.link.field
        if scene is None or not timing.both_set(live_game.open_game.state):
            self._when_set = None
        elif self._when_set is None and scene.poses and not (scene.hands or scene.trouble):
            self._when_set = scene
        if (
            scene is None
            or field is None
            or not scene.poses
            or state.live is None
            or live_game.coaches.lining_up
        ):
            return []
        ruler = Ruler(field.size, field.base)
        moves = audibles.moves(state, rules, self._when_set, scene, ruler) if self._when_set else []
        return [*formation.advise(state, rules, scene, ruler), *moves]
