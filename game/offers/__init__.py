"""What can be done now, the likeliest first.

Candidates are tried on the engine itself, so an offer can never disagree with the rules.
"""

from collections.abc import Iterator
from dataclasses import replace

from controller.calls.wording import spoken
from game import engine
from game.action import Action, Do
from game.engine import proposals, snap, timing
from game.labels import name
from game.offers.offer import Group, Need, Offer, for_row
from game.offers.other_offers import between_plays, clock_offers, overrulings, speed_offers
from game.row import Illegal, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Next
from game.state import GameState, LivePlay, ReviewStage, Stage
from game.teams import Team
from game.words import yard_line

_CARRIES = (PlayType.RUN, PlayType.PASS, PlayType.OPTION)
_TRICKS = (Tag.HALFBACK_OPTION, Tag.FLEA_FLICKER)


def offers(state: GameState, rules: Rules, now_s: float) -> list[Offer]:
    state = engine.at(state, rules, now_s)
    return [offer for offer in candidates(state, rules) if _legal(offer, state, rules)]


def _legal(offer: Offer, state: GameState, rules: Rules) -> bool:
    try:
        engine.apply(state, offer.trial(state), rules, state.clocks.at_s)
    except Illegal:
        return False
    return True


def _step(do: Do, *needs: Need, group: Group = Group.PLAY) -> Offer:
    return Offer(name(do), Action(do), needs, group)


def _call(label: str, play: PlayType, *needs: Need, tags: tuple[Tag, ...] = ()) -> Offer:
    return Offer(label, Action(Do.CALL, play=play, tags=tags), needs)


def candidates(state: GameState, rules: Rules) -> Iterator[Offer]:
    if state.review:
        yield from _in_review(state)
        return
    live, time_is_up = state.live, timing.time_is_up(state, rules)
    if state.proposals and not state.board_on:
        yield from _answers(state)
    if time_is_up:
        yield for_row("End the period", Row(PlayType.END_PERIOD))
    if state.situation.toss_due and not state.in_play:
        for team in Team:
            won = Row(PlayType.TOSS, team.value)
            yield for_row(f"{team.label} won the toss: takes the ball", won)
            yield for_row(f"{team.label} won the toss: gives it up", replace(won, tags=(Tag.KICK,)))
    if live and live.play:
        yield from _in_play(state, live)
    if not time_is_up and not (live and live.snapped and live.play):
        yield from _plays(state, rules)
    if state.board_on:
        yield _step(Do.BOARD_OFF, group=Group.BOARD)
    elif snap.ball_can_move(state, rules):
        yield _step(Do.BOARD_ON, group=Group.BOARD)
    yield _step(Do.NO_PLAY)
    yield from overrulings(state)
    for team in Team:
        yield Offer(f"{team.label} challenges", Action(Do.CHALLENGE, team=team), group=Group.REVIEW)
    yield from between_plays(state, time_is_up)
    yield from clock_offers(state, rules)
    yield from speed_offers(state)


def _answers(state: GameState) -> Iterator[Offer]:
    evidence = state.proposals[0]
    assert state.live is not None
    where = "" if evidence.spot is None else f" at {yard_line(state.live.team, evidence.spot)}"
    what = "Sack: the pass clock ran out" if evidence.seen == "pass_clock" else spoken(evidence.seen)
    needs = (Need.SPOT,) if proposals.needs_spot(evidence) else ()
    yield Offer(f"{what.capitalize()}{where}", Action(Do.ACCEPT), needs)
    yield _step(Do.REJECT)


def _in_review(state: GameState) -> Iterator[Offer]:
    assert state.review is not None
    spot = (Need.SPOT,) if state.proposals and proposals.needs_spot(state.proposals[0]) else ()
    yield _step(Do.CONFIRM, *spot)
    yield _step(Do.COIN, Need.COIN, *spot)
    yield _step(Do.REJECT)
    if state.review.stage is not ReviewStage.COIN:
        yield from (replace(offer, group=Group.PLAY) for offer in overrulings(state))
    yield _step(Do.UNCLEAR)


def _plays(state: GameState, rules: Rules) -> Iterator[Offer]:
    now, live = state.situation, state.live
    if now.next is Next.FINAL:
        yield for_row("Play overtime", Row(PlayType.OVERTIME))
        return
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        if live and live.play is PlayType.ONSIDE:
            return
        yield _call("Kickoff", PlayType.KICKOFF, Need.PERCENTILE)
        yield _call("Onside kick", PlayType.ONSIDE)
        if live is None or live.play is None:
            yield _call("Free kick", PlayType.FREE_KICK)
        return
    carries = [_call(play.capitalize(), play, Need.CARRIER) for play in _CARRIES]
    carries += [_call(spoken(tag).capitalize(), PlayType.TRICK, Need.CARRIER, tags=(tag,)) for tag in _TRICKS]
    if now.next is Next.TRY:
        yield for_row("Extra point is good", Row(PlayType.EXTRA_POINT, PlayResult.GOOD.value))
        yield for_row("Extra point is no good", Row(PlayType.EXTRA_POINT, PlayResult.NO_GOOD.value))
        yield from (replace(offer, label=f"Two points: {offer.label.lower()}") for offer in carries)
        return
    kicks = [
        _call("Field goal", PlayType.FIELD_GOAL),
        for_row("Punt", Row(PlayType.PUNT), Need.TWO_DICE),
        _call("Fake field goal", PlayType.FAKE_FIELD_GOAL, Need.CARRIER),
    ]
    knee = [for_row("Take a knee", Row(PlayType.KNEEL))]
    ordered = kicks[:2] + carries + kicks[2:] if now.down == 4 else carries + kicks
    ahead = now.score.lead(now.possession) > 0 and timing.timed(now, rules)
    called = live.play if live else None
    for offer in knee + ordered if ahead else ordered + knee:
        if called is None or offer.action.play is not called:
            yield offer


def _in_play(state: GameState, live: LivePlay) -> Iterator[Offer]:
    if live.fumble:
        yield Offer("Flip for the fumble", Action(Do.RECOVER), (Need.COIN,))
        yield Offer("Roll for the fumble", Action(Do.RECOVER), (Need.DIE,))
        yield Offer("No fumble: down", Action(Do.DOWN, spot=live.fumble.spot, across=live.fumble.across))
        return
    if live.stage is Stage.KICKING:
        yield for_row("Field goal is good", Row(PlayType.FIELD_GOAL, PlayResult.GOOD.value))
        yield for_row("Field goal is no good", Row(PlayType.FIELD_GOAL, PlayResult.NO_GOOD.value))
        return
    if live.stage is Stage.ONSIDE:
        if live.roll is None and not live.snapped:
            yield _call("Roll for the ball's place", PlayType.ONSIDE, Need.DICE_SUM)
        for team in (live.team, live.team.other):
            yield Offer(f"{team.label} touched it", Action(Do.TOUCH_KICK, team=team), (Need.CARRIER,))
        yield _step(Do.UNTOUCHED)
        return
    unnamed = live.figure is None and not live.carrier
    if unnamed and not state.board_on and live.play in (PlayType.KICKOFF, PlayType.FREE_KICK):
        yield Offer("Returner", Action(Do.CARRIER), (Need.CARRIER,))
    if live.stage in (Stage.PASSING, Stage.RUSH):
        yield _step(Do.CATCH, Need.CARRIER)
        yield _step(Do.INCOMPLETE)
        yield _step(Do.INTERCEPT, Need.CARRIER)
        yield _step(Do.SCRAMBLE)
        yield _step(Do.HAND_OVER)
        yield _step(Do.SACK, Need.SPOT)
        yield Offer("Sack: too deep", Action(Do.SACK, tags=(Tag.TOO_DEEP,)))
        yield _step(Do.SHOVEL, Need.CARRIER)
    adjust = [_step(Do.ADJUST)]
    yield from adjust if live.ten_yards else ()
    yield _step(Do.DOWN, Need.SPOT)
    yield _step(Do.OUT_OF_BOUNDS, Need.SPOT)
    if live.stage in (Stage.RUNNING, Stage.HANGING):
        yield _step(Do.TOUCHDOWN)
    yield _step(Do.FUMBLE, Need.SPOT)
    yield from () if live.ten_yards else adjust
    yield _step(Do.BROKEN_TACKLE)
    yield _step(Do.PITCH, Need.CARRIER)
    yield _step(Do.CARRIER, Need.CARRIER)
