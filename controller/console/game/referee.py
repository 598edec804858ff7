"""What a press or a tap means now. Whatever the camera can fill in is not asked."""

from dataclasses import replace
from typing import Any

from controller.console.game import picking
from controller.console.game.advising import Adviser
from controller.console.game.sitting import Sitting
from controller.game import camera
from controller.game.action import Action, Do
from controller.game.offers.offer import Group, Need, Offer
from controller.game.row import PlayType, Result, Row
from controller.game.situation import Next
from controller.game.state import Stage
from controller.loop.messages import SwapTeam
from vision.errors import BadInput

COIN = Offer("Flip a coin", Action(Do.COIN), (Need.COIN,), Group.REVIEW)
JERSEY = Offer("Jersey number", Action(Do.CARRIER), (Need.CARRIER,))
_CATCHES = (Do.CATCH, Do.SHOVEL, Do.INTERCEPT)


class Referee:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.adviser = sitting, Adviser(sitting)
        self.pending: Offer | None = None
        """It waits for a tap on a figure."""
        self.fixing_team = False
        self._offers: tuple[int, list[Offer]] = (-1, [])

    def offers(self) -> list[Offer]:
        desk = self.sitting.desk
        if self._offers[0] != desk.last.number:
            self._offers = desk.last.number, [one for one in desk.offers() if one.group is not Group.BOARD]
            if self.pending not in self._offers[1]:
                self.pending = None
        return self._offers[1]

    def choose(self, offer: Offer, **known: Any) -> bool:
        """False where the referee must be asked for something first."""
        sitting, do = self.sitting, offer.action.do
        self.pending, self.fixing_team = None, False
        if offer.needs == (Need.CARRIER,) and offer is not JERSEY:
            if do is not Do.CALL and sitting.link.state.figures:
                self.pending = offer
                if do in _CATCHES and sitting.running:
                    sitting.stop()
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
        sitting, live = self.sitting, self.sitting.state.live
        self.pending = None
        if offer is COIN:
            stands = given["value"] == "heads"
            said = "Heads: the call stands" if stands else "Tails: the call falls"
            spot = (
                (self._known_spot(Action(Do.ACCEPT)) or {}) if sitting.state.proposals[0].spot is None else {}
            )
            sitting.do(Action(Do.ENTER, Row(PlayType.NOTE, value=said)))
            sitting.do(Action(Do.ACCEPT, **spot) if stands else Action(Do.REJECT))
            return
        if offer.action.do is Do.CARRIER and live and "figure" not in given:
            given["figure"] = live.figure if sitting.carrier else None
        sitting.do(offer.filled(**given))

    def skip_tap(self) -> None:
        """A missing tap never blocks the play."""
        if self.pending:
            self.answer(self.pending)

    def eligible(self) -> set[int]:
        sitting = self.sitting
        now, team = picking.measured_by(sitting.state, self.pending.action if self.pending else JERSEY.action)
        jersey = None if self.fixing_team else camera.jersey(now, team, sitting.desk.rules)
        poses = sitting.link.state.scene.poses if sitting.link.state.scene else ()
        return {pose.player for pose in poses if jersey in (None, pose.jersey) or not pose.jersey_sure}

    def tap(self, x_px: float, y_px: float) -> str:
        """Gives anything that the referee should know."""
        sitting = self.sitting
        if sitting.line_up_due:
            sitting.line_up()
            return ""
        outlines = {figure.player: figure.outline_px for figure in sitting.link.state.figures}
        if not outlines and not sitting.link.state.camera_trouble:
            raise BadInput("The camera is still finding the figures. Tap when they have outlines.")
        if not outlines:
            raise BadInput("The camera is not following the figures. You can snap without it.")
        eligible = self.eligible()
        player = picking.nearest(outlines, x_px, y_px, eligible)
        if player is None:
            raise BadInput("Nobody of that team stands there. Tap a figure that has an outline.")
        if self.fixing_team:
            self.fixing_team = False
            sitting.link.send(SwapTeam(*outlines[player].mean(0).tolist()))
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
        self.answer(offer, **picking.spot_at(from_left_yd, across, self.sitting.state, offer.action))

    def spot_mover(self) -> Offer | None:
        state = self.sitting.state
        if state.proposals and not state.board_on:
            return Offer("Move the spot", Action(Do.ACCEPT), (Need.SPOT,))
        return next((offer for offer in self.offers() if moves_spot(offer)), None)

    def _give_ball(self, player: int) -> None:
        sitting, offer = self.sitting, self.pending
        state, pose, field = sitting.state, sitting.pose(player), sitting.link.field
        if offer:
            caught = offer.action.do in _CATCHES
            spot = picking.spot_of(pose, field, state, offer.action) if caught and pose and field else {}
            self.answer(offer, figure=player, **spot)
        elif state.live and state.live.play:
            sitting.do(replace(JERSEY.action, figure=player))
        elif state.situation.next is Next.SCRIMMAGE:
            sitting.do(Action(Do.CALL, play=PlayType.RUN, figure=player))
        else:
            raise BadInput("Choose the play first, then tap who has the ball.")

    def _known_spot(self, action: Action) -> dict[str, Any] | None:
        sitting = self.sitting
        state, field = sitting.state, sitting.link.field
        if action.do is Do.OVERRULE and action.row and state.ruling:
            old, new = state.ruling.row, action.row
            same_runner = (
                Result.INTERCEPTION not in (old.result, new.result) and new.play is not PlayType.ONSIDE
            )
            known = new.spot is None and old.spot is not None and old.spot < 100 and same_runner
            return {"spot": old.spot} if known else None
        if state.live and state.live.stage is not Stage.ONSIDE and sitting.carrier and field:
            return picking.spot_of(sitting.carrier, field, state, action)
        return None


def moves_spot(offer: Offer) -> bool:
    action = offer.action
    return action.do is Do.OVERRULE and action.row is not None and action.row.spot is not None
