"""Where each action has its button. An action never moves: where it is not legal it is dimmed."""

from game.action import PASS_CALLS, Evidence, Seen
from game.engine import kicking, timing
from game.row import PlayType
from game.rules import Rules
from game.situation import Next
from game.state import GameState, LivePlay, ReviewStage, Stage
from gui.model.game import place
from gui.model.game.place import EMPTY, Place

Places = tuple[Place, ...]
LARGE, MEDIUM, SMALL = 2, 4, 4
"""How many places of each size there are beside the field."""
_REVIEW = (place.CHANGE, place.PLAY_ON, *place.CHALLENGES)
_THROWS = {
    Seen.COMPLETE: place.COMPLETE,
    Seen.INCOMPLETE: place.INCOMPLETE,
    Seen.INTERCEPTION: place.INTERCEPTED,
}


def beside_the_field(state: GameState, rules: Rules, has_rig: bool, may_kneel: bool = False) -> Places:
    """Two large places, four medium and four small."""
    steps, small = _steps(state, rules, has_rig, may_kneel)
    return (*_filled(steps, LARGE + MEDIUM), *_filled(small, SMALL))


def beside_the_replay(state: GameState) -> Places:
    review, question = state.review, next(iter(state.proposals), None)
    if question:
        first, not_so = place.STANDS if review else place.ACCEPT, place.NOT_SO
        alternatives: Places = ()
        if question.seen in (*PASS_CALLS, Seen.PASS_CLOCK):
            not_so, alternatives = place.NO_THROW, tuple(_THROWS.values())
        elif question.seen in (Seen.FUMBLE, Seen.BROKEN_TACKLE):
            alternatives = (place.DOWN_INSTEAD,)
    elif review:
        first, not_so = place.STANDS, place.PLAY_ON
        alternatives = (place.MOVE_SPOT, place.CHANGE, place.REPLAY_DOWN)
    else:
        return (*_filled((), 4), *place.CHALLENGES)
    if review is None:
        return (first, not_so, EMPTY, *alternatives)
    unclear = place.REVIEW_COIN if review.stage is ReviewStage.COIN else place.UNCLEAR
    return (first, not_so, unclear, *_filled(alternatives, 3), place.WITHDRAW)


def _steps(state: GameState, rules: Rules, has_rig: bool, may_kneel: bool) -> tuple[Places, Places]:
    now, live, speed = state.situation, state.live, place.SPEED if has_rig else EMPTY
    if state.proposals and not state.board_on:
        answers = (*_filled(_answers(state.proposals[0], rules), 4), place.TAP_BOARD, place.COIN)
        return answers, (EMPTY, EMPTY, *place.CHALLENGES)
    if now.next is Next.FINAL:
        return (place.BOX_SCORE, place.NEXT_GAME, place.OVERTIME, place.TALLY if has_rig else EMPTY), _REVIEW
    if timing.time_is_up(state, rules):
        return (place.END_PERIOD,), _REVIEW
    if now.toss_due and not (live and live.play) and not state.in_play:
        return (*place.RECEIVES.values(), *place.KICKS, EMPTY, speed), ()
    if kicking.before_the_return(state, rules):
        return place.NO_RETURN, ()
    # With a rig the next step after a call is the snap, so the ways to end the play can wait.
    if live and live.play and (live.snapped or not has_rig or live.stage in (Stage.KICKING, Stage.ONSIDE)):
        return _in_play(live, rules), (EMPTY, EMPTY, *place.CHALLENGES) if live.catch else ()
    small = (place.NO_PLAY,) if state.in_play else _REVIEW
    if now.next is Next.TRY:
        return (*place.EXTRA_POINT, *place.TWO_POINTS), small
    if now.next is Next.SCRIMMAGE:
        fourth = place.ADJUST_SPEED if state.speed.offers and not may_kneel else place.KNEE
        return (place.RUN, place.PASS, place.OPTION, fourth, place.PUNT, place.FIELD_GOAL), small
    kick = place.KICKOFF if now.next is Next.KICKOFF else place.FREE_KICK
    # The camera measures from the goal that a team defends, so the ends must be right from the start.
    ends = place.SWAP_ENDS if state.ruling is None else EMPTY
    return (kick, place.ONSIDE, EMPTY, EMPTY, ends, speed), small


def _answers(question: Evidence, rules: Rules) -> Places:
    """A throw's outcomes stay where they always are, and the camera's guess is one of them."""
    if question.seen in PASS_CALLS:
        accepted = _THROWS[question.seen]._replace(id=place.ACCEPT.id)
        return (
            *(accepted if seen is question.seen else one for seen, one in _THROWS.items()),
            place.NO_THROW,
        )
    if question.seen is Seen.PASS_CLOCK and rules.passing != "sticks":
        return (*_THROWS.values(), place.SACK._replace(id=place.ACCEPT.id))
    if question.seen in (Seen.FUMBLE, Seen.BROKEN_TACKLE):
        return (place.ACCEPT, place.NOT_SO, place.DOWN_INSTEAD)
    return (place.ACCEPT, place.NOT_SO)


def _in_play(live: LivePlay, rules: Rules) -> Places:
    if live.fumble:
        return (place.FLIP_FOR_FUMBLE, place.ROLL_FOR_FUMBLE, place.DOWN_INSTEAD)
    if live.stage is Stage.KICKING:
        return place.FIELD_GOAL_ENDS
    if live.stage is Stage.ONSIDE:
        return (place.ROLL_ONSIDE, EMPTY, *place.TOUCHED, place.UNTOUCHED)
    if live.stage in (Stage.PASSING, Stage.RUSH):
        runs = place.SCRAMBLE if live.play is PlayType.PASS else place.HAND_OVER
        return (*_THROWS.values(), place.SACK, runs, EMPTY if rules.passing == "thrown" else place.STICK)
    if live.stage is Stage.STICK:
        return (*_THROWS.values(), place.SACK)
    return (place.DOWN, place.OUT_OF_BOUNDS, place.TOUCHDOWN, place.FUMBLE, place.TAP_BOARD, place.ADJUST)


def _filled(places: Places, count: int) -> Places:
    return (*places, *[EMPTY] * (count - len(places)))
