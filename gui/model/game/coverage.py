"""Who is open when the board stops on a pass."""

from collections.abc import Sequence

from game import receivers
from game.action import Action, Do
from game.receivers import Eligibility, StoppedPlay
from game.state import Stage
from gui.model.game.live_game import LiveGame
from vision.scene import Pose
from vision.sightings import Answer

SETTLED_S = 0.4
"""From the stop of a pass until the loop has noted how the figures stand."""


class Coverage:
    """Owns whether the receivers of this stop have been announced."""

    def __init__(self, live_game: LiveGame) -> None:
        self._live_game, self._rules = live_game, live_game.open_game.rules
        self._ran_until_s: float | None = None
        """The last frame at which the board ran. None once that stop has been announced."""

    @property
    def stopped_to_pass(self) -> bool:
        state, live = self._live_game.state, self._live_game.state.live
        return live is not None and live.snapped and live.stage is Stage.PASSING and not state.board_on

    @property
    def poses(self) -> Sequence[Pose]:
        scene = self._live_game.link.state.scene
        return scene.poses if scene else ()

    @property
    def stopped_play(self) -> StoppedPlay | None:
        """None until the camera has noted how the figures stand."""
        link = self._live_game.link
        stopped = self._live_game.throws.stopped_play(link.state, link.field) if link.field else None
        return stopped if stopped and stopped.standings else None

    def receivers(self) -> dict[int, Eligibility]:
        if not self.stopped_to_pass or (stopped := self.stopped_play) is None:
            return {}
        return receivers.receivers(self._live_game.state, self._rules, self.poses, stopped)

    def open(self) -> set[int]:
        return {player for player, found in self.receivers().items() if found.barred is Answer.NO}

    def labels(self) -> tuple[tuple[int, str, Answer], ...]:
        """Each receiver who gets a word on the picture, and whether he is open."""
        found = self.receivers() if self._rules.covered_receivers else {}
        return tuple((player, _label(one), ~one.barred) for player, one in found.items() if _label(one))

    def who_is_open(self) -> str:
        """'Open: deep left, 2 short middle.' Nothing where coverage is no rule."""
        if not (self._rules.covered_receivers and self.receivers() and (stopped := self.stopped_play)):
            return ""
        state, found = self._live_game.state, self.open()
        places = [
            receivers.place_of(pose, state, stopped.ruler) for pose in self.poses if pose.player in found
        ]
        counted = sorted({(place, places.count(place)) for place in places})
        said = ", ".join(place if count == 1 else f"{count} {place}" for place, count in counted)
        return f"Open: {said}." if said else "Nobody is plainly open."

    def step(self) -> str:
        """Call often. Once for each stop it says who is open, or proposes the coverage sack."""
        live_game, rig = self._live_game, self._live_game.link.state
        if live_game.state.board_on:
            self._ran_until_s = rig.frame_s
        if self._ran_until_s is None or rig.frame_s - self._ran_until_s < SETTLED_S:
            return ""
        if not self._rules.covered_receivers or rig.looking_again or live_game.state.proposals:
            return ""
        if not self.stopped_to_pass or (stopped := self.stopped_play) is None:
            return ""
        self._ran_until_s = None
        if sack := receivers.coverage_sack(live_game.state, self._rules, self.poses, stopped):
            live_game.open_game.report(Action(Do.PROPOSE, evidence=sack))
        return "" if live_game.state.proposals else self.who_is_open()


def _label(found: Eligibility) -> str:
    """One who is out of bounds has that mark already."""
    if found.barred is Answer.NO:
        return "Open"
    if found.why != receivers.COVERED:
        return ""
    return "Covered" if found.barred is Answer.YES else "Covered?"
