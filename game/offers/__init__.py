"""What can be done now, the likeliest first.

Candidates are tried on the engine itself, so an offer can never disagree with the rules.
"""

from collections.abc import Iterator
from dataclasses import replace

from game import engine
from game.action import Action, Do
from game.engine import snap, timing
from game.offers import answers, other_offers, play_offers
from game.offers.offer import Group, Offer, for_row, step
from game.row import Illegal, PlayType, Row, Tag
from game.rules import Rules
from game.state import GameState, ReviewStage
from game.teams import Team


def offers(state: GameState, rules: Rules, now_s: float) -> list[Offer]:
    state = engine.at(state, rules, now_s)
    return [offer for offer in candidates(state, rules) if _legal(offer, state, rules)]


def _legal(offer: Offer, state: GameState, rules: Rules) -> bool:
    try:
        engine.apply(state, offer.trial(state), rules, state.clocks.at_s)
    except Illegal:
        return False
    return True


def candidates(state: GameState, rules: Rules) -> Iterator[Offer]:
    """An answer to a waiting question takes the place of the usual offer with its id."""
    found: dict[str, Offer] = {}
    for offer in _in_review(state, rules) if state.review else _at_the_table(state, rules):
        found.setdefault(offer.id, offer)
    return iter(found.values())


def _at_the_table(state: GameState, rules: Rules) -> Iterator[Offer]:
    live, time_is_up = state.live, timing.time_is_up(state, rules)
    if state.proposals and not state.board_on:
        yield from answers.answers(state, rules)
        yield answers.coin(state)
    if time_is_up:
        yield for_row("end_the_period", "End the period", Row(PlayType.END_PERIOD))
    if state.situation.toss_due and not state.in_play:
        for team in Team:
            id, label = f"{team}_won_the_toss", f"{team.label} won the toss"
            won = Row(PlayType.TOSS, team.value)
            yield for_row(f"{id}_takes_the_ball", f"{label}: takes the ball", won)
            yield for_row(f"{id}_gives_it_up", f"{label}: gives it up", replace(won, tags=(Tag.KICK,)))
    if live and live.play:
        yield from play_offers.in_play(state, live, rules)
    if not time_is_up and not (live and live.snapped and live.play):
        yield from play_offers.plays(state, rules)
    if state.board_on:
        yield step("board_off", Do.BOARD_OFF, group=Group.BOARD)
    elif snap.ball_can_move(state, rules):
        yield step("board_on", Do.BOARD_ON, group=Group.BOARD)
    yield step("no_play", Do.NO_PLAY)
    yield from other_offers.overrulings(state)
    for team in Team:
        challenge = Action(Do.CHALLENGE, team=team)
        yield Offer(f"{team.label} challenges", challenge, group=Group.REVIEW, id=f"{team}_challenges")
    yield from other_offers.stoppages(state, time_is_up)
    yield from other_offers.corrections(state.situation)
    yield from other_offers.clock_offers(state, rules)
    yield from other_offers.speed_offers(state)


def _in_review(state: GameState, rules: Rules) -> Iterator[Offer]:
    assert state.review is not None
    yield from answers.answers(state, rules) if state.proposals else [step("the_call_stands", Do.CONFIRM)]
    yield answers.coin(state)
    if state.review.stage is not ReviewStage.COIN:
        yield from (replace(offer, group=Group.PLAY) for offer in other_offers.overrulings(state))
    yield step("the_video_is_unclear", Do.UNCLEAR)
