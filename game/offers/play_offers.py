"""The plays that can be called, and what can happen while one goes on."""

from collections.abc import Iterator
from dataclasses import replace

from controller.calls.wording import spoken
from game.action import Action, Do
from game.engine import kicking, timing
from game.offers.offer import Need, Offer, for_row, step
from game.row import KICK_ENDS, RETURNABLE, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Next
from game.state import GameState, LivePlay, Stage

_CARRIES = (PlayType.RUN, PlayType.PASS, PlayType.OPTION)
_TRICKS = (Tag.HALFBACK_OPTION, Tag.FLEA_FLICKER)


def plays(state: GameState, rules: Rules) -> Iterator[Offer]:
    now, live = state.situation, state.live
    by_spot = rules.kicks == "spot"
    if now.next is Next.FINAL:
        yield for_row("play_overtime", "Play overtime", Row(PlayType.OVERTIME))
        return
    if now.next in (Next.KICKOFF, Next.FREE_KICK):
        if live and live.play is PlayType.ONSIDE:
            return
        if live is None or live.play is None:
            yield _call("kickoff", "Kickoff", PlayType.KICKOFF, *([] if by_spot else [Need.PERCENTILE]))
        yield _call("onside_kick", "Onside kick", PlayType.ONSIDE)
        if live is None or live.play is None:
            yield _call("free_kick", "Free kick", PlayType.FREE_KICK)
        return
    carries = [_call(play.value, play.capitalize(), play, Need.CARRIER) for play in _CARRIES]
    carries += [
        _call(tag.value, spoken(tag).capitalize(), PlayType.TRICK, Need.CARRIER, tags=(tag,))
        for tag in _TRICKS
    ]
    if now.next is Next.TRY:
        yield from _good_or_not(PlayType.EXTRA_POINT)
        for offer in carries:
            yield replace(offer, id=f"two_points_{offer.id}", label=f"Two points: {offer.label.lower()}")
        return
    rolled_punt = for_row("punt", "Punt", Row(PlayType.PUNT), Need.TWO_DICE)
    kicks = [
        _call("field_goal", "Field goal", PlayType.FIELD_GOAL),
        _call("punt", "Punt", PlayType.PUNT) if by_spot else rolled_punt,
        _call("fake_field_goal", "Fake field goal", PlayType.FAKE_FIELD_GOAL, Need.CARRIER),
    ]
    knee = [for_row("take_a_knee", "Take a knee", Row(PlayType.KNEEL))]
    ordered = kicks[:2] + carries + kicks[2:] if now.down == 4 else carries + kicks
    ahead = now.score.lead(now.possession) > 0 and timing.timed(now, rules)
    called = live.play if live else None
    for offer in knee + ordered if ahead else ordered + knee:
        if called is None or offer.action.play is not called:
            yield offer


def pass_endings() -> list[Offer]:
    return [
        step("complete", Do.CATCH, Need.CARRIER),
        step("incomplete", Do.INCOMPLETE),
        step("intercepted", Do.INTERCEPT, Need.CARRIER),
    ]


def in_play(state: GameState, live: LivePlay, rules: Rules) -> Iterator[Offer]:
    if live.fumble:
        kept, lost = f"{live.team.label} ball", f"{live.team.other.label} ball"
        recover = Action(Do.RECOVER)
        about = f"Heads: {kept}. Tails: {lost}."
        yield Offer("Flip for the fumble", recover, (Need.COIN,), id="flip_for_the_fumble", about=about)
        about = f"Even: {kept}. Odd: {lost}."
        yield Offer("Roll for the fumble", recover, (Need.DIE,), id="roll_for_the_fumble", about=about)
        down = Action(Do.DOWN, spot=live.fumble.spot, across=live.fumble.across)
        yield Offer("No fumble: down", down, id="no_fumble_down")
        return
    if live.stage is Stage.KICKING:
        yield from _good_or_not(PlayType.FIELD_GOAL)
        return
    if live.stage is Stage.ONSIDE:
        if live.roll is None and not live.snapped:
            yield _call(
                "roll_for_the_balls_place", "Roll for the ball's place", PlayType.ONSIDE, Need.DICE_SUM
            )
        for team in (live.team, live.team.other):
            touch = Action(Do.TOUCH_KICK, team=team)
            yield Offer(f"{team.label} touched it", touch, (Need.CARRIER,), id=f"{team}_touched_it")
        yield step("nobody_touched_it", Do.UNTOUCHED)
        return
    if live.stage is Stage.STICK:
        yield from pass_endings()
        yield step("sack", Do.SACK, Need.SPOT)
        return
    if kicking.before_the_return(state, rules):
        yield from _before_the_return(live)
    unnamed = live.figure is None and not live.carrier
    if unnamed and not state.board_on and live.play in RETURNABLE:
        yield Offer("Returner", Action(Do.CARRIER), (Need.CARRIER,), id="returner")
    if live.stage in (Stage.PASSING, Stage.RUSH):
        yield from pass_endings()
        yield step("pass_by_stick", Do.STICK_PASS)
        yield step("scramble", Do.SCRAMBLE)
        yield step("run_hand_over_the_switch", Do.HAND_OVER)
        yield step("sack", Do.SACK, Need.SPOT)
        yield Offer("Sack: too deep", Action(Do.SACK, tags=(Tag.TOO_DEEP,)), id="sack_too_deep")
        if rules.covered_receivers:
            sack = Action(Do.SACK, tags=(Tag.COVERAGE,))
            yield Offer("Coverage sack", sack, (Need.SPOT,), id="coverage_sack")
        yield step("shovel_pass", Do.SHOVEL, Need.CARRIER)
    adjust = [step("defense_adjusts", Do.ADJUST)]
    yield from adjust if live.ten_yards else ()
    yield step("down_here", Do.DOWN, Need.SPOT)
    yield step("out_of_bounds", Do.OUT_OF_BOUNDS, Need.SPOT)
    if live.stage in (Stage.RUNNING, Stage.HANGING):
        yield step("touchdown", Do.TOUCHDOWN)
    yield step("fumble", Do.FUMBLE, Need.SPOT)
    yield from () if live.ten_yards else adjust
    yield step("broken_tackle", Do.BROKEN_TACKLE)
    yield step("pitch", Do.PITCH, Need.CARRIER)
    yield step("ball_carrier", Do.CARRIER, Need.CARRIER)


def _before_the_return(live: LivePlay) -> Iterator[Offer]:
    """Until the kick's spot is known, each end that is at that spot asks for it."""
    where = (Need.SPOT,) if live.caught_at is None else ()
    lands = step("where_it_came_down", Do.LAND, Need.SPOT)
    yield from [lands] if where else []
    if live.caught_at is None or live.caught_at <= 0:
        yield _no_return("Touchback", PlayResult.TOUCHBACK)
    if live.caught_at is None or live.caught_at > 0:
        yield _no_return("Fair catch", PlayResult.FAIR_CATCH, *where)
        yield _no_return("Downed", PlayResult.DOWNED, *where)
    yield _no_return(
        "Kicked out of bounds", PlayResult.KICKED_OUT, *(where if live.play is PlayType.PUNT else ())
    )
    yield from [_no_return("Blocked", PlayResult.BLOCKED)] if where else [lands]


def _no_return(label: str, result: PlayResult, *needs: Need) -> Offer:
    return Offer(label, Action(Do.NO_RETURN, value=result.value), needs, id=result.value)


def _call(id: str, label: str, play: PlayType, *needs: Need, tags: tuple[Tag, ...] = ()) -> Offer:
    return Offer(label, Action(Do.CALL, play=play, tags=tags), needs, id=id)


def _good_or_not(kick: PlayType) -> Iterator[Offer]:
    for result in KICK_ENDS:
        label = f"{spoken(kick).capitalize()} is {spoken(result)}"
        yield for_row(f"{kick}_is_{result}", label, Row(kick, result.value))
