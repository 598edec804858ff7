"""The offers that are not the next step of the game: overrulings, stoppages, corrections and board speed."""

from collections.abc import Iterator
from dataclasses import replace

from controller.board.agreement import Cause
from controller.calls.wording import spoken
from game.action import Action, Do
from game.engine import timing
from game.labels import name
from game.offers.offer import Group, Need, Offer, for_row, setting
from game.row import FOULS, KICK_ENDS, PASS_ENDS, PlayResult, PlayType, Row, Tag
from game.rules import Rules
from game.situation import Next, opposite
from game.state import GameState
from game.teams import Team

_OF_THE_RESULT = {
    Tag.SACKED,
    Tag.TOO_DEEP,
    Tag.PASS_CLOCK,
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
_SPOTLESS = (PlayResult.TOUCHDOWN, PlayResult.INCOMPLETE, *KICK_ENDS)


def overrulings(state: GameState) -> Iterator[Offer]:
    if state.ruling is None or state.in_play:
        return
    row = state.ruling.row
    if row.spot is not None:
        moved = replace(row, result=PlayResult.TACKLE.value) if row.result == PlayResult.TOUCHDOWN else row
        yield Offer("Move the spot", Action(Do.OVERRULE, moved), (Need.SPOT,), Group.REVIEW)
    results = tuple(Team) if row.play is PlayType.ONSIDE else (*PASS_ENDS, *KICK_ENDS)
    for result in results:
        if row.result and result != row.result:
            label = (
                f"Change to {result.label} ball"
                if isinstance(result, Team)
                else f"Change to {spoken(result)}"
            )
            needs = () if result in _SPOTLESS else (Need.SPOT,)
            yield Offer(label, Action(Do.OVERRULE, _instead(row, result.value)), needs, Group.REVIEW)
    for do in (Do.CHANGE_TO_COMPLETE, Do.PLAY_ON, Do.REPLAY_DOWN):
        yield Offer(name(do), Action(do), group=Group.REVIEW)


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


def between_plays(state: GameState, time_is_up: bool) -> Iterator[Offer]:
    now = state.situation
    for team in Team:
        yield for_row(f"Timeout, {team.label}", Row(PlayType.TIMEOUT, team.value), group=Group.STOPPAGE)
    for team in Team:
        penalty = Row(PlayType.PENALTY, team.value)
        for foul in FOULS:
            label = f"{spoken(foul).capitalize()}, {team.label}"
            yield for_row(label, replace(penalty, tags=(foul,)), group=Group.STOPPAGE)
        yield for_row(f"Other penalty, {team.label}", penalty, Need.VALUE, group=Group.STOPPAGE)
    if not time_is_up:
        yield for_row("End the period early", Row(PlayType.END_PERIOD), group=Group.STOPPAGE)
    if now.next is not Next.FINAL:
        yield Offer("End the game", setting("next", Next.FINAL.value), group=Group.STOPPAGE)
    yield for_row("Add a note", Row(PlayType.NOTE), Need.VALUE, group=Group.STOPPAGE)
    yield Offer("Change possession", setting("possession", now.possession.other), group=Group.CORRECTION)
    yield Offer("Swap ends", setting("home_toward", opposite(now.home_toward)), group=Group.CORRECTION)
    for play in Next:
        if play not in (now.next, Next.FINAL):
            yield Offer(f"Next play: {spoken(play)}", setting("next", play), group=Group.CORRECTION)
    for what, label in NUMBERS.items():
        yield Offer(label, setting(what), (Need.VALUE,), Group.CORRECTION)


def clock_offers(state: GameState, rules: Rules) -> Iterator[Offer]:
    clocks = state.clocks
    if state.situation.next is Next.FINAL:
        return
    steps = [Do.READY, Do.RESUME if clocks.held else Do.HOLD]
    if timing.timed(state.situation, rules):
        steps.append(Do.STOP_CLOCK if clocks.game.running else Do.START_CLOCK)
        yield Offer("Set the game clock", setting("clock"), (Need.CLOCK,), Group.CORRECTION)
    for do in steps:
        yield Offer(name(do), Action(do), group=Group.CLOCK)
    yield Offer(name(Do.SET_COUNT), Action(Do.SET_COUNT), (Need.VALUE,), Group.CORRECTION)


def speed_offers(state: GameState) -> Iterator[Offer]:
    if state.situation.next is Next.FINAL or state.in_play:
        return
    yield Offer("Both coaches agree a board speed", Action(Do.AGREE_SPEED), (Need.SPEED,), Group.SPEED)
    for cause, label in ((Cause.FALLS, "Turn the board down"), (Cause.LOW_SPEED, "Turn the board up")):
        yield Offer(label, Action(Do.CHANGE_SPEED, value=cause.value), (Need.SPEED,), Group.SPEED)
    for ruling in ("upheld", "denied"):
        yield Offer(f"Complaint of low speed {ruling}", Action(Do.LOW_SPEED, value=ruling), group=Group.SPEED)
    yield Offer(name(Do.FELL), Action(Do.FELL), group=Group.SPEED)
