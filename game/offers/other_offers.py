"""The offers that are not the next step of the game: overrulings, stoppages, corrections and board speed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from controller.board.agreement import Cause
from controller.calls.wording import spoken
from game.action import Action, Do
from game.engine import timing
from game.offers.offer import Group, Need, Offer, for_row, setting, step
from game.row import FOULS, KICK_ENDS, PASS_ENDS, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Next, Situation, opposite
from game.state import GameState
from game.teams import Team

_OF_THE_RESULT = {
    Tag.SACKED,
    Tag.TOO_DEEP,
    Tag.PASS_CLOCK,
    Tag.COVERAGE,
    Tag.FELL,
    Tag.LATE_HAND_OVER,
    Tag.UNTOUCHED,
    Tag.OUT_OF_BOUNDS,
    Tag.FUMBLE_KEPT,
    Tag.FUMBLE_LOST,
}
NUMBERS = {
    **{
        f"{team}_{count}": f"Set {team.label} {spoken(count)}"
        for count in ("score", "timeouts", "scrambles", "trick_plays")
        for team in Team
    },
    "ball_on": "Set the spot",
    "down": "Set the down",
    "to_go": "Set the yards to go",
    "period": "Set the period",
}
"""What can be set to a number, and its button."""
_NUMBER_IDS = {
    "ball_on": "set_the_spot",
    "down": "set_the_down",
    "to_go": "set_the_yards_to_go",
    "period": "set_the_period",
}
_SPOTLESS = (PlayResult.TOUCHDOWN, PlayResult.INCOMPLETE, *KICK_ENDS)


def overrulings(state: GameState) -> Iterator[Offer]:
    if state.ruling is None or state.in_play:
        return
    row = state.ruling.row
    if row.spot is not None:
        moved = replace(row, result=PlayResult.TACKLE.value) if row.result == PlayResult.TOUCHDOWN else row
        yield Offer(
            "Move the spot", Action(Do.OVERRULE, moved), (Need.SPOT,), Group.REVIEW, id="move_the_spot"
        )
    results = tuple(Team) if row.play is PlayType.ONSIDE else (*PASS_ENDS, *KICK_ENDS)
    for result in results:
        if row.result and result != row.result:
            id, label = f"change_to_{result}", f"Change to {spoken(result)}"
            if isinstance(result, Team):
                id, label = f"change_to_{result}_ball", f"Change to {result.label} ball"
            needs = () if result in _SPOTLESS else (Need.SPOT,)
            yield Offer(label, Action(Do.OVERRULE, _instead(row, result.value)), needs, Group.REVIEW, id=id)
    yield step("change_to_complete", Do.CHANGE_TO_COMPLETE, group=Group.REVIEW)
    yield step("play_on", Do.PLAY_ON, group=Group.REVIEW)
    yield step("replay_the_down", Do.REPLAY_DOWN, group=Group.REVIEW)


def _instead(row: Row, result: str) -> Row:
    """The same play with another result, less whatever belonged to the old one."""
    tags = [tag for tag in row.tags if tag not in _OF_THE_RESULT]
    changes_hands = PlayResult.INTERCEPTION in (row.result, result) or row.play is PlayType.ONSIDE
    if result in (PlayResult.INCOMPLETE, PlayResult.SACK) or changes_hands:
        tags = [tag for tag in tags if tag is not Tag.CAUGHT]
        carrier = row.carrier if result == PlayResult.INCOMPLETE else ""
        row = replace(row, caught_at=None, tackler="", carrier=carrier)
    if row.result in (PlayResult.INCOMPLETE, PlayResult.INTERCEPTION) and result not in PASS_ENDS[-3:]:
        tags.append(Tag.CAUGHT)
    return replace(row, result=result, spot=None, tags=tuple(tags))


def stoppages(state: GameState, time_is_up: bool) -> Iterator[Offer]:
    stoppage = partial(for_row, group=Group.STOPPAGE)
    for team in Team:
        yield stoppage(f"timeout_{team}", f"Timeout, {team.label}", Row(PlayType.TIMEOUT, team.value))
    for team in Team:
        penalty = Row(PlayType.PENALTY, team.value)
        for foul in FOULS:
            label = f"{spoken(foul).capitalize()}, {team.label}"
            yield stoppage(f"{foul}_{team}", label, replace(penalty, tags=(foul,)))
        yield stoppage(f"other_penalty_{team}", f"Other penalty, {team.label}", penalty, Need.VALUE)
    if not time_is_up:
        yield stoppage("end_the_period_early", "End the period early", Row(PlayType.END_PERIOD))
    if state.situation.next is not Next.FINAL:
        yield Offer("End the game", setting("next", Next.FINAL), group=Group.STOPPAGE, id="end_the_game")
    yield stoppage("add_a_note", "Add a note", Row(PlayType.NOTE), Need.VALUE)


def corrections(now: Situation) -> Iterator[Offer]:
    yield _correction("change_possession", "Change possession", setting("possession", now.possession.other))
    yield _correction("swap_ends", "Swap ends", setting("home_toward", opposite(now.home_toward)))
    for play in Next:
        if play not in (now.next, Next.FINAL):
            yield _correction(f"next_play_{play}", f"Next play: {spoken(play)}", setting("next", play))
    for what, label in NUMBERS.items():
        yield _correction(_NUMBER_IDS.get(what, f"set_{what}"), label, setting(what), Need.VALUE)


def _correction(id: str, label: str, action: Action, *needs: Need) -> Offer:
    return Offer(label, action, needs, Group.CORRECTION, id=id)


def clock_offers(state: GameState, rules: Rules) -> Iterator[Offer]:
    if state.situation.next is Next.FINAL:
        return
    steps = {"ready": Do.READY}
    steps |= {"resume_the_clocks": Do.RESUME} if state.clocks.held else {"pause_the_clocks": Do.HOLD}
    if timing.timed(state.situation, rules):
        running = state.clocks.game.running
        steps |= (
            {"stop_the_game_clock": Do.STOP_CLOCK} if running else {"start_the_game_clock": Do.START_CLOCK}
        )
        yield _correction("set_the_game_clock", "Set the game clock", setting("clock"), Need.CLOCK)
    for id, do in steps.items():
        yield step(id, do, group=Group.CLOCK)
    yield step("set_the_countdown", Do.SET_COUNT, Need.VALUE, group=Group.CORRECTION)


def speed_offers(state: GameState) -> Iterator[Offer]:
    if state.situation.next is Next.FINAL or state.in_play:
        return
    for id, label, action in (
        ("both_coaches_agree_a_board_speed", "Both coaches agree a board speed", Action(Do.AGREE_SPEED)),
        ("turn_the_board_down", "Turn the board down", Action(Do.CHANGE_SPEED, value=Cause.FALLS.value)),
        ("turn_the_board_up", "Turn the board up", Action(Do.CHANGE_SPEED, value=Cause.LOW_SPEED.value)),
    ):
        yield Offer(label, action, (Need.SPEED,), Group.SPEED, id=id)
    for ruling in ("upheld", "denied"):
        label, action = f"Complaint of low speed {ruling}", Action(Do.LOW_SPEED, value=ruling)
        yield Offer(label, action, group=Group.SPEED, id=f"complaint_of_low_speed_{ruling}")
    yield step("a_figure_fell_untouched", Do.FELL, group=Group.SPEED)
