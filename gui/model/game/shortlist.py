"""Which offers get a button of their own. All the rest are one press further away."""

from collections.abc import Iterable
from dataclasses import replace

from game.action import Do
from game.offers.offer import Group, Offer
from game.row import PlayResult, PlayType
from game.situation import Next
from game.state import GameState, Stage
from gui.model.game.presses import COIN, JERSEY, Presses, moves_spot


def next_steps(presses: Presses) -> list[Offer]:
    live_game = presses.live_game
    state, offers = live_game.state, presses.offers()
    steps = [offer for offer in offers if offer.group is Group.PLAY]
    live = state.live
    if live and not live.snapped and live_game.link.connected and live.stage is not Stage.KICKING:
        # With a rig the next step is the snap, so the ways to end a play can wait.
        steps = _doing(steps, Do.CALL, Do.ENTER)
    if _timeouts_lead(state):
        steps[3:3] = _timeouts(offers)
    return steps


def side_steps(presses: Presses) -> list[Offer]:
    """About the call on the screen, if there is one; otherwise about the clocks."""
    state, offers = presses.live_game.state, presses.offers()
    if state.proposals and not state.board_on:
        return [*_doing(offers, Do.CHALLENGE), *([COIN] if state.referee else [])]
    named = [JERSEY] if _doing(offers, Do.CARRIER) else []
    if state.in_play:
        return [*named, *_doing(offers, Do.NO_PLAY)]
    between = [*_doing(offers, Do.READY), *([] if _timeouts_lead(state) else _timeouts(offers))]
    if state.ruling is None and not state.situation.toss_due:
        # The camera measures from the goal that a team defends, so the ends must be right from the start.
        turning = (one for one in offers if one.action.row and one.action.row.result == "home_toward")
        between += [replace(offer, label="Swap ends") for offer in turning]
    if state.live or state.ruling is None or not any(offer.group is Group.REVIEW for offer in offers):
        return [*named, *between]
    return [*_doing(offers, Do.CHALLENGE), *overrulings(offers), *between]


def verdicts(presses: Presses) -> list[Offer]:
    """Beside the replay."""
    state, offers = presses.live_game.state, presses.offers()
    if state.review is None:
        return _doing(offers, Do.ACCEPT, Do.REJECT) if state.proposals else _doing(offers, Do.CHALLENGE)
    changes = sorted(overrulings(offers), key=lambda offer: not moves_spot(offer))
    return [*_doing(offers, Do.CONFIRM, Do.COIN, Do.REJECT, Do.UNCLEAR), *changes]


def overrulings(offers: list[Offer]) -> list[Offer]:
    """A wrong whistle first, then the other ends of the play, the rarest last."""
    rare = (PlayResult.SACK, PlayResult.INTERCEPTION, PlayResult.TOUCHDOWN)
    changes = sorted(
        (offer for offer in _doing(offers, Do.OVERRULE) if not moves_spot(offer)),
        key=lambda offer: offer.action.row is not None and offer.action.row.result in rare,
    )
    return [
        *_doing(offers, Do.PLAY_ON),
        *changes,
        *filter(moves_spot, offers),
        *_doing(offers, Do.REPLAY_DOWN),
    ]


def _timeouts_lead(state: GameState) -> bool:
    """Before fourth down a timeout is likelier, and more urgent, than a trick play or a kick."""
    return state.live is None and state.situation.next is Next.SCRIMMAGE and state.situation.down < 4


def _timeouts(offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.action.row and offer.action.row.play is PlayType.TIMEOUT]


def _doing(offers: Iterable[Offer], *deeds: Do) -> list[Offer]:
    return [offer for offer in offers if offer.action.do in deeds]
