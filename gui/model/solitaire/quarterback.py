"""Buzzref's passes: it stops the board to throw, and names its receiver."""

from game import from_calls
from game.advice.lineup import PlacedFigure
from game.row import PlayType
from game.solitaire import passer
from game.solitaire.plays import BookPlay, Spot
from game.state import Stage
from gui.model.game.presses import Presses
from gui.model.solitaire.lineup import Lineup, ruler_of


class Quarterback:
    """Owns who Buzzref's receivers are on this pass, and which of them it has chosen."""

    def __init__(self, presses: Presses, lineup: Lineup) -> None:
        self._live_game, self._marking, self._lineup = presses.live_game, presses.marking, lineup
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

    def target_figure(self) -> int | None:
        """Whom he has chosen, until the ball is thrown."""
        return self._players.get(self.target) if self.target and self.play else None

    def spot_of(self, player: int | None) -> Spot | None:
        """Where in Buzzref's play this figure stood at the snap."""
        return next((spot for spot, stood in self._players.items() if stood == player), None)

    @property
    def sees(self) -> bool:
        """The camera still follows the passer, and saw a receiver on his spot at the snap."""
        known = self._live_game.link.state.blackouts == self._blackouts
        return known and self._live_game.carrier is not None and any(spot.target for spot in self._players)

    @property
    def will_stop_the_board(self) -> bool:
        """He stops it once. If the coach starts it again, the next stop is the coach's."""
        return self.sees and not self._asked_to_stop

    def step(self, undone: bool) -> None:
        """Where sticks are allowed he passes by stick, unless the coach has `undone` that."""
        live_game, state, play = self._live_game, self._live_game.state, self.play
        if not state.in_play:
            self._players, self._blackouts = self._lineup.players(), live_game.link.state.blackouts
            self._snapped_s, self._asked_to_stop = None, False
        if not state.in_play or state.board_on:
            self.has_chosen, self.target = False, None
        if play is None or not self.sees:
            return
        if state.board_on:
            self._watch_the_routes(play)
        elif not (self.has_chosen or state.proposals or live_game.link.state.looking_again):
            self._choose(by_stick=live_game.open_game.rules.passing != "thrown" and not undone)

    def _choose(self, by_stick: bool) -> None:
        live_game, now = self._live_game, self._live_game.state.situation
        if not any(figure.standing for figure in live_game.link.state.figures):
            return  # The figures have yet to settle.
        may_catch = self._marking.open_receivers
        eligible = {spot: figure for spot, figure in self._team().items() if figure.player in may_catch}
        self.has_chosen = True
        self.target = passer.receiver(eligible, self._defenders(), now, ruler_of(live_game.link))
        if self.target and by_stick:
            self._marking.pass_to(self._players[self.target])

    def _watch_the_routes(self, play: BookPlay) -> None:
        live_game, now_s = self._live_game, self._live_game.link.state.frame_s
        if self._snapped_s is None:
            self._snapped_s = now_s
        now, ruler, carrier = live_game.state.situation, ruler_of(live_game.link), live_game.carrier
        assert carrier
        receivers, his = self._receivers(), ruler.figure(carrier, now, now.possession)
        due = passer.must_throw(play, now_s - self._snapped_s, his, receivers, self._defenders(), now, ruler)
        if due and self.will_stop_the_board:
            self._asked_to_stop = True
            live_game.stop()

    def _receivers(self) -> list[PlacedFigure]:
        return [figure for spot, figure in self._team().items() if spot.target]

    def _team(self) -> dict[Spot, PlacedFigure]:
        """Those who stood on the play's spots at the snap, and are still on their feet."""
        live_game, now = self._live_game, self._live_game.state.situation
        poses = {spot: live_game.pose(player) for spot, player in self._players.items()}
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
