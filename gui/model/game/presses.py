"""What a press or a tap means now. Whatever the camera can fill in is not asked."""

from dataclasses import replace
from typing import Any

from common.errors import BadInput
from controller.loop.messages import SwapTeam
from controller.taps import figure_at
from game import from_calls
from game.action import Action, Do
from game.offers.offer import Group, Need, Offer
from game.row import PlayResult, PlayType, Row
from game.situation import Next
from game.state import Stage
from gui.model.game import picking
from gui.model.game.advising import Adviser
from gui.model.game.live_game import LiveGame

COIN = Offer("Flip a coin", Action(Do.COIN), (Need.COIN,), Group.REVIEW)
JERSEY = Offer("Jersey number", Action(Do.CARRIER), (Need.CARRIER,))
_CATCHES = (Do.CATCH, Do.SHOVEL, Do.INTERCEPT)


class Presses:
    def __init__(self, live_game: LiveGame) -> None:
        self.live_game, self.adviser = live_game, Adviser(live_game)
        self.pending: Offer | None = None
        """It waits for a tap on a figure."""
        self.fixing_team = False
        self._offers: tuple[int, list[Offer]] = (-1, [])

    def offers(self) -> list[Offer]:
        open_game = self.live_game.open_game
        if self._offers[0] != open_game.last.number:
            self._offers = (
                open_game.last.number,
                [one for one in open_game.offers() if one.group is not Group.BOARD],
            )
            if self.pending not in self._offers[1]:
                self.pending = None
        return self._offers[1]

    def choose(self, offer: Offer, **known: Any) -> bool:
        """False where the referee must be asked for something first."""
        live_game, do = self.live_game, offer.action.do
        self.pending, self.fixing_team = None, False
        if offer.needs == (Need.CARRIER,) and offer is not JERSEY:
            if do is not Do.CALL and live_game.link.state.figures:
                self.pending = offer
                if do in _CATCHES and live_game.running:
                    live_game.stop()
                return True
            if do is Do.CARRIER:
                return False
            given: dict[str, Any] | None = {}
        elif offer.needs == (Need.SPOT,):
            given = self._known_spot(offer.action)
        else:
            given = None if offer.needs else {}
            if do is Do.HAND_OVER:
                given = self._known_spot(offer.action) or {}
        if given is not None:
            self.answer(offer, **known | given)
        return given is not None

    def answer(self, offer: Offer, **given: Any) -> None:
        live_game, live = self.live_game, self.live_game.state.live
        self.pending = None
        if offer is COIN:
            stands = given["value"] == "heads"
            said = "Heads: the call stands" if stands else "Tails: the call falls"
            spot = (
                (self._known_spot(Action(Do.ACCEPT)) or {})
                if live_game.state.proposals[0].spot is None
                else {}
            )
            live_game.do(Action(Do.ENTER, Row(PlayType.NOTE, value=said)))
            live_game.do(Action(Do.ACCEPT, **spot) if stands else Action(Do.REJECT))
            return
        if offer.action.do is Do.CARRIER and live and "figure" not in given:
            given["figure"] = live.figure if live_game.carrier else None
        live_game.do(offer.filled(**given))

    def skip_tap(self) -> None:
        """A missing tap never blocks the play."""
        if self.pending:
            self.answer(self.pending)

    def eligible(self) -> set[int]:
        live_game = self.live_game
        now, team = picking.measured_by(
            live_game.state, self.pending.action if self.pending else JERSEY.action
        )
        jersey = None if self.fixing_team else from_calls.jersey(now, team, live_game.open_game.rules)
        poses = live_game.link.state.scene.poses if live_game.link.state.scene else ()
        return {pose.player for pose in poses if jersey in (None, pose.jersey) or not pose.jersey_sure}

    def tap(self, x_px: float, y_px: float) -> str:
        """Gives anything that the referee should know."""
        live_game = self.live_game
        if live_game.line_up_due:
            live_game.line_up()
            return ""
        outlines = {figure.player: figure.outline_px for figure in live_game.link.state.figures}
        if not outlines and not live_game.link.state.camera_trouble:
            raise BadInput("The camera is still finding the figures. Tap when they have outlines.")
        if not outlines:
            raise BadInput("The camera is not following the figures. You can snap without it.")
        eligible = self.eligible()
        drops = {figure.player: figure.drop_px for figure in live_game.link.state.figures}
        assert live_game.link.field
        player = figure_at((x_px, y_px), outlines, drops, live_game.link.field.base, eligible)
        if player is None:
            raise BadInput("Nobody of that team stands there. Tap a figure that has an outline.")
        if self.fixing_team:
            self.fixing_team = False
            live_game.link.send(SwapTeam(*outlines[player].mean(0).tolist()))
            return ""
        advice = self.adviser.on_giving(self.pending.action.do, player) if self.pending else ""
        self._give_ball(player)
        if player not in eligible:
            return "That figure looks like one of the other team. Tap again if wrong."
        return advice

    def move_spot(self, from_left_yd: float, across: float) -> None:
        offer = self.spot_mover()
        if offer is None:
            raise BadInput("Only the last play's spot can be moved, and only before the next snap.")
        self.answer(offer, **picking.spot_at(from_left_yd, across, self.live_game.state, offer.action))

    def spot_mover(self) -> Offer | None:
        state = self.live_game.state
        if state.proposals and not state.board_on:
            return Offer("Move the spot", Action(Do.ACCEPT), (Need.SPOT,))
        return next((offer for offer in self.offers() if moves_spot(offer)), None)

    def _give_ball(self, player: int) -> None:
        live_game, offer = self.live_game, self.pending
        state, pose, field = live_game.state, live_game.pose(player), live_game.link.field
        if offer:
            caught = offer.action.do in _CATCHES
            spot = picking.spot_of(pose, field, state, offer.action) if caught and pose and field else {}
            self.answer(offer, figure=player, **spot)
        elif state.live and state.live.play:
            live_game.do(replace(JERSEY.action, figure=player))
        elif state.situation.next is Next.SCRIMMAGE:
            live_game.do(Action(Do.CALL, play=PlayType.RUN, figure=player))
        else:
            raise BadInput("Choose the play first, then tap who has the ball.")

    def _known_spot(self, action: Action) -> dict[str, Any] | None:
        live_game = self.live_game
        state, field = live_game.state, live_game.link.field
        if action.do is Do.OVERRULE and action.row and state.ruling:
            old, new = state.ruling.row, action.row
            same_runner = (
                PlayResult.INTERCEPTION not in (old.result, new.result) and new.play is not PlayType.ONSIDE
            )
            known = new.spot is None and old.spot is not None and old.spot < 100 and same_runner
            return {"spot": old.spot} if known else None
        if state.live and state.live.stage is not Stage.ONSIDE and live_game.carrier and field:
            return picking.spot_of(live_game.carrier, field, state, action)
        return None


def moves_spot(offer: Offer) -> bool:
    action = offer.action
    return action.do is Do.OVERRULE and action.row is not None and action.row.spot is not None
