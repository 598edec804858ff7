"""What a press or a tap means now. Whatever the camera can fill in is not asked."""

from dataclasses import replace
from typing import Any

from common.errors import BadInput
from controller.loop.messages import SwapTeam
from controller.taps import figure_at
from game import from_calls
from game.action import Action, Do
from game.advice.lineup import Ruler
from game.engine import moves
from game.engine.timing import adjusting
from game.offers.offer import Need, Offer
from game.row import PlayResult, PlayType, Tag
from game.situation import Next
from game.state import Stage
from game.teams import Team
from gui.model.game import picking
from gui.model.game.advising import Adviser
from gui.model.game.crediting import Creditor
from gui.model.game.live_game import LiveGame
from gui.model.game.marking import Marking

JERSEY = Offer("Jersey number", Action(Do.CARRIER), (Need.CARRIER,))
CLOSE_MM = 5.0
"""A few pulses of the board cover about this much."""
_CATCHES = (Do.CATCH, Do.SHOVEL, Do.INTERCEPT)


class Presses:
    """Owns what the screen is waiting for, and turns each press or tap into the game's actions."""

    def __init__(self, live_game: LiveGame) -> None:
        self.live_game, self.adviser, self.creditor = live_game, Adviser(live_game), Creditor(live_game)
        self.marking = Marking(live_game)
        self.pending: Offer | None = None
        """It waits for a tap on a figure."""
        self.fixing_team = False
        self.toss_winner: Team | None = None
        """By the coin on the screen, until he has chosen."""
        self._offers: tuple[int, dict[str, Offer]] = (-1, {})

    def offers(self) -> dict[str, Offer]:
        """What is legal now, by identifier."""
        open_game = self.live_game.open_game
        if self._offers[0] != open_game.last.number:
            named = {offer.id: offer for offer in open_game.offers()}
            self._offers = open_game.last.number, named
            if not open_game.last.state.situation.toss_due:
                self.toss_winner = None
            if self.pending not in named.values():
                self.pending = None
        return self._offers[1]

    def choose(self, offer: Offer, **known: Any) -> bool:
        """False where the referee must be asked for something first."""
        live_game, do = self.live_game, offer.action.do
        self.pending, self.fixing_team = None, False
        if offer.needs == (Need.CARRIER,):
            # A catch is ruled at once, which stops the pass clock. The tap on the figure comes after.
            if do not in (Do.CALL, Do.CATCH, Do.INTERCEPT) and live_game.link.state.figures:
                self.pending = offer
                if do is Do.SHOVEL and live_game.running:
                    live_game.stop()
                return True
            given: dict[str, Any] | None = {}
            if offer.action.play in (PlayType.PASS, PlayType.OPTION):
                given = {"carrier": self.creditor.last_passer(live_game.state.situation.possession)}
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
        live_game, self.pending = self.live_game, None
        if Need.SPOT in offer.needs and "spot" not in given:  # A coin's, for a call that has none.
            given |= self._known_spot(Action(Do.ACCEPT)) or {}
        if offer is JERSEY:
            self.creditor.credit(given["carrier"])
        else:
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

    def mark(self, from_left_yd: float, across: float) -> str | None:
        """A tap that gives a kick's spot or belongs to a stick pass. None if it means something else."""
        return None if self.pending or self.fixing_team else self.marking.tap(from_left_yd, across)

    def tap(self, x_px: float, y_px: float) -> str:
        """Gives anything that the referee should know."""
        live_game = self.live_game
        if live_game.line_up_due:
            live_game.coaches.line_up()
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
        if player not in eligible and not self.pending and self._is_a_catch(player):
            self.pending = self.offers().get("intercepted")
            return self._give_ball(player)
        advice = self._give_ball(player)
        if player not in eligible:
            return "That figure looks like one of the other team. Tap again if wrong."
        return advice

    @property
    def tap_is_a_spot(self) -> bool:
        """No camera follows the figures, so a tap on the field says where the play ended."""
        rig, live = self.live_game.link.state, self.live_game.state.live
        return not rig.figures and (rig.reel is None or bool(live and live.snapped and rig.camera_trouble))

    def end_play_at(self, from_left_yd: float, across: float) -> None:
        state = self.live_game.state
        now, live = state.situation, state.live
        if live is None:
            raise BadInput("Snap, or choose the play. Then tap where it ends. To move the last spot, drag.")
        if live.play is None and now.next not in (Next.SCRIMMAGE, Next.TRY):
            raise BadInput("Choose the kick first. Then tap where its return ends.")
        if live.stage in (Stage.KICKING, Stage.ONSIDE) or live.fumble or state.clocks.waiting:
            raise BadInput("This needs one of the buttons beside the field.")
        if live.stage is Stage.HANGING and state.board_on:
            raise BadInput("The kick is still in the air.")
        action = Action(Do.DOWN, play=PlayType.RUN if live.play is None else None)
        where = picking.spot_at(from_left_yd, across, state, action)
        action = replace(action, **where)
        if live.play is PlayType.PASS and live.stage is Stage.PASSING and where["spot"] > now.ball_on:
            action = replace(action, tags=(Tag.CAUGHT,))  # A passer may not cross the line.
        if where["spot"] >= 100:
            action = replace(action, do=Do.TOUCHDOWN)
        elif not 0 <= across <= 1:
            action = replace(action, do=Do.OUT_OF_BOUNDS)
        self.live_game.do(action)

    def bases_are_close(self) -> bool:
        """The carrier stands so near an opponent that tapping the board could settle something."""
        live_game, state = self.live_game, self.live_game.state
        carrier, scene, field = live_game.carrier, live_game.link.state.scene, live_game.link.field
        if not (carrier and scene and field) or not state.in_play or live_game.running:
            return False
        ruler, now = Ruler(field.size, field.base), state.situation
        his = ruler.figure(carrier, now, now.possession)
        if state.proposals and (spot := state.proposals[0].spot) is not None and state.live:
            run_on_yd = abs(ruler.figure(carrier, now, state.live.team).front - spot)
            if run_on_yd > ruler.base_yd:  # Whoever is near him now, the doubt was about somewhere else.
                return False
        opponents = (
            ruler.figure(pose, now, now.possession)
            for pose in scene.poses
            if pose.jersey is not carrier.jersey
        )
        return any(his.distance(other) * field.size.yard_mm <= CLOSE_MM for other in opponents)

    def move_spot(self, from_left_yd: float, across: float) -> None:
        offer = self.spot_mover()
        if offer is None:
            raise BadInput("Only the last play's spot can be moved, and only before the next snap.")
        self.answer(offer, **picking.spot_at(from_left_yd, across, self.live_game.state, offer.action))

    def move_spot_by(self, yards: float) -> None:
        """Forward is the way that the ball was carried."""
        offer = self.offers().get("move_the_spot")
        row = offer.action.row if offer else None
        if offer is None or row is None or row.spot is None:
            raise BadInput("Only the last play's spot can be moved, and only before the next snap.")
        self.answer(offer, spot=min(row.spot, 100) + yards, across=row.across)

    def spot_mover(self) -> Offer | None:
        state = self.live_game.state
        if state.proposals and not state.board_on:
            return Offer("Move the spot", Action(Do.ACCEPT), (Need.SPOT,), id="move_the_spot")
        return self.offers().get("move_the_spot")

    def _give_ball(self, player: int) -> str:
        """Gives any reason why he should not have it."""
        live_game, state = self.live_game, self.live_game.state
        live, pose, field = state.live, live_game.pose(player), live_game.link.field
        action = self.pending.action if self.pending else JERSEY.action
        if live is None or live.play is None:
            if state.situation.next is not Next.SCRIMMAGE:
                raise BadInput("Choose the play first, then tap who has the ball.")
            action = Action(Do.CALL, play=PlayType.RUN)
        elif not self.pending and self._is_a_catch(player):
            action = Action(Do.CATCH)
        ours = live is not None and live.team is state.situation.possession
        just_caught = action.do is Do.CARRIER and moves.was_thrown(state) and adjusting(state)
        advice = self.adviser.on_giving(Do.CATCH if just_caught and ours else action.do, player)
        if (just_caught or action.do in _CATCHES) and pose and field:
            action = replace(action, **picking.spot_of(pose, field, state, action))
        self.pending = None
        live_game.do(replace(action, figure=player))
        return advice

    def _is_a_catch(self, player: int) -> bool:
        """With the board stopped for a throw, a tap on anyone but the passer says who caught it."""
        state = self.live_game.state
        live = state.live
        stopped = live is not None and live.snapped and not state.board_on and not state.proposals
        return stopped and live is not None and live.stage is Stage.PASSING and player != live.figure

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
