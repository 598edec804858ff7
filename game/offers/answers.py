"""The answers to a call that waits for the referee: each way in which it may really have ended."""

from dataclasses import replace

from controller.calls.wording import spoken
from game.action import PASS_CALLS, Action, Do, Evidence, Seen
from game.engine import proposals
from game.labels import name
from game.offers.offer import Group, Need, Offer, step
from game.offers.play_offers import pass_endings
from game.rules import Rules
from game.state import GameState, Stage
from game.words import yard_line

_CALLS = {Seen.PASS_CLOCK: "sack: the pass clock ran out", Seen.INTERCEPTION: "intercepted"}
_BY_HAND = {Seen.COMPLETE: Do.CATCH, Seen.INCOMPLETE: Do.INCOMPLETE, Seen.INTERCEPTION: Do.INTERCEPT}


def answers(state: GameState, rules: Rules) -> list[Offer]:
    """At most four, for `state.proposals[0]`. The camera's own call is first."""
    evidence = state.proposals[0]
    if state.review:
        stands = step("the_call_stands", Do.CONFIRM, *_needs(evidence))
    else:
        call = _call_words(state)
        stands = Offer(call[0].upper() + call[1:], Action(Do.ACCEPT), _needs(evidence), id="accept")
    not_so = step("not_so_play_on", Do.REJECT)
    if evidence.seen in PASS_CALLS:
        others = [offer for offer in pass_endings() if offer.action.do is not _BY_HAND[evidence.seen]]
        by_stick = state.live is not None and state.live.stage is Stage.STICK
        label = "Not there yet: play on" if by_stick else "No throw yet"
        return [stands, *others, Offer(label, not_so.action, id="no_throw_yet")]
    if evidence.seen is Seen.COVERAGE_SACK:
        return [stands, replace(not_so, label="A receiver is open")]
    if evidence.seen is Seen.PASS_CLOCK and rules.passing != "sticks":
        return [stands, *pass_endings()]
    if evidence.seen in (Seen.FUMBLE, Seen.BROKEN_TACKLE):
        down = Action(Do.DOWN, spot=evidence.spot, across=evidence.across)
        needs = (Need.SPOT,) if evidence.spot is None else ()
        label = "No fumble: down" if evidence.seen is Seen.FUMBLE else "Not broken: down"
        return [stands, Offer(label, down, needs, id="no_fumble_down"), not_so]
    return [stands, not_so]


def coin(state: GameState) -> Offer:
    """The referee's own, or the one that ends an unclear review."""
    needs, about = [Need.COIN], "Heads: the call stands. Tails: it is overturned."
    if state.proposals:
        evidence = state.proposals[0]
        otherwise = proposals.otherwise(evidence).do
        tails = "play goes on" if otherwise is Do.REJECT else name(otherwise).lower()
        needs, about = [*needs, *_needs(evidence)], f"Heads: {_call_words(state)}. Tails: {tails}."
    if state.review:
        return Offer("Flip the coin", Action(Do.COIN), tuple(needs), id="flip_the_coin", about=about)
    return Offer("Flip a coin", Action(Do.COIN), tuple(needs), Group.REVIEW, id="flip_a_coin", about=about)


def _call_words(state: GameState) -> str:
    evidence = state.proposals[0]
    assert state.live is not None
    what = _CALLS.get(evidence.seen) or spoken(evidence.seen)
    if evidence.spot is None:
        return what
    return f"{what} at {yard_line(evidence.measured_by(state.live.team), evidence.spot)}"


def _needs(evidence: Evidence) -> tuple[Need, ...]:
    return (Need.SPOT,) if proposals.needs_spot(evidence) else ()
