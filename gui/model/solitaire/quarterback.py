"""Buzzref's passes: it stops the board to throw, and names its receiver."""

from game import from_calls
from game.advice.lineup import PlacedFigure
from game.row import PlayType
from game.solitaire import passer
from game.solitaire.plays import BookPlay, Spot
from game.state import Stage
from gui.model.game.live_game import LiveGame
from gui.model.solitaire.lineup import Lineup, ruler_of
from vision.sightings import Answer


class Quarterback:
    """Owns who Buzzref's receivers are on this pass, and which of them it has chosen."""

    def __init__(self, live_game: LiveGame, lineup: Lineup) -> None:
        self._live_game, self._lineup = live_game, lineup
        self._players: dict[Spot, int] = {}
        self._blackouts = 0
        self._snapped_s: float | None = None
        self._asked_to_stop = False
        self.has_chosen = False
        self.target: Spot | None = None
        """Once he has chosen, None means that he throws the ball away."""

    @property
    def play(self) -> BookPlay | None:
        """From the snap of Buzzref's pass until the ball is thrown."""
        live = self._live_game.state.live
        passing = live and live.snapped and live.play is PlayType.PASS and live.stage is Stage.PASSING
        return self._lineup.offense if passing else None

    @property
    def target_figure(self) -> int | None:
        return self._players.get(self.target) if self.target and self.play else None

    @property
    def sees(self) -> bool:
        """The camera still follows the passer and a receiver that it saw at the snap."""
        known = self._live_game.link.state.blackouts == self._blackouts
        return known and self._live_game.carrier is not None and bool(self._receivers())

    def step(self) -> bool:
        """True when he has just chosen."""
        live_game, state, play = self._live_game, self._live_game.state, self.play
        if not state.in_play:
            self._players, self._blackouts = self._lineup.players(), live_game.link.state.blackouts
            self._snapped_s, self._asked_to_stop = None, False
        if play is None or state.board_on:
            self.has_chosen, self.target = False, None
        if play is None or not self.sees:
            return False
        if state.board_on:
            self._watch_the_routes(play)
            return False
        standings = {one.player: one.standing for one in live_game.link.state.figures if one.standing}
        if self.has_chosen or state.proposals or not standings:
            return False
        eligible = {
            spot: figure
            for spot, figure in self._receivers().items()
            if (stood := standings.get(figure.player)) and stood.in_bounds is Answer.YES
        }
        self.target = passer.receiver(eligible, self._defenders(), state.situation, ruler_of(live_game.link))
        self.has_chosen = True
        return True

    def _watch_the_routes(self, play: BookPlay) -> None:
        """He stops the board once. If the coach starts it again, the next stop is the coach's."""
        live_game, now_s = self._live_game, self._live_game.link.state.frame_s
        if self._snapped_s is None:
            self._snapped_s = now_s
        now, ruler, carrier = live_game.state.situation, ruler_of(live_game.link), live_game.carrier
        assert carrier
        receivers, his = list(self._receivers().values()), ruler.figure(carrier, now, now.possession)
        due = passer.must_throw(play, now_s - self._snapped_s, his, receivers, self._defenders(), now, ruler)
        if due and not self._asked_to_stop:
            self._asked_to_stop = True
            live_game.stop()

    def _receivers(self) -> dict[Spot, PlacedFigure]:
        live_game, now = self._live_game, self._live_game.state.situation
        poses = {spot: live_game.pose(player) for spot, player in self._players.items() if spot.target}
        ruler = ruler_of(live_game.link)
        return {
            spot: ruler.figure(pose, now, now.possession)
            for spot, pose in poses.items()
            if pose and pose.upright
        }

    def _defenders(self) -> list[PlacedFigure]:
        live_game, now = self._live_game, self._live_game.state.situation
        scene, ruler = live_game.link.state.scene, ruler_of(live_game.link)
        jersey = from_calls.jersey(now, now.possession.other, live_game.open_game.rules)
        poses = scene.poses if scene else ()
        return [ruler.figure(pose, now, now.possession) for pose in poses if pose.jersey is jersey]
