"""One button of the console: an action that is legal now, and what it still needs."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from controller.board.agreement import Speed
from game.action import Action, Do
from game.labels import name
from game.row import PlayType, Row
from game.state import GameState


class Need(StrEnum):
    """A value that the referee must give before an action is whole."""

    CARRIER = "carrier"
    """A tap on a figure (`figure`, `spot`) or a jersey number (`carrier`). It may be left out."""
    SPOT = "spot"
    PERCENTILE = "percentile"
    """A `roll` from 1 to 100."""
    TWO_DICE = "two_dice"
    """A `roll` of two digits, in the kicker's order."""
    DICE_SUM = "dice_sum"
    DIE = "die"
    COIN = "coin"
    """A `value` of heads or tails."""
    VALUE = "value"
    CLOCK = "clock"
    SPEED = "speed"


class Group(StrEnum):
    """The part of the game screen that an offer belongs to."""

    PLAY = "play"
    BOARD = "board"
    """Only for a table where the rig cannot tell when the board runs."""
    REVIEW = "review"
    STOPPAGE = "stoppage"
    CLOCK = "clock"
    CORRECTION = "correction"
    SPEED = "speed"


_OF_A_ROW = frozenset(column.name for column in fields(Row))


@dataclass(frozen=True, slots=True)
class Offer:
    """A legal action under its label."""

    label: str
    action: Action
    needs: tuple[Need, ...] = ()
    group: Group = Group.PLAY
    id: str = field(default="", kw_only=True)
    """What a screen knows it by. No two offers of one moment share one, and it outlasts a change of label."""
    about: str = field(default="", kw_only=True)
    """What each side of the coin, or each roll, will mean."""

    def filled(self, **given: Any) -> Action:
        """The action with its blanks filled in. The names are those of `Action` and `Row`."""
        action = self.action
        if action.row is not None:
            in_row = {name: given.pop(name) for name in _OF_A_ROW & given.keys()}
            action = replace(action, row=replace(action.row, **in_row))
        return replace(action, **given)

    def trial(self, state: GameState) -> Action:
        """Filled with values that are legal if any are."""
        blank = self.action.row or self.action
        spot = min(state.ruling.situation.ball_on, 50.0) if state.ruling and self.action.row else 50.0
        if self.action.do in (Do.LAND, Do.NO_RETURN):
            spot = 0.0
        samples: dict[Need, dict[str, Any]] = {
            Need.SPOT: {"spot": spot},
            Need.PERCENTILE: {"roll": 100},
            Need.TWO_DICE: {"roll": 53},
            Need.DICE_SUM: {"roll": 7},
            Need.DIE: {"roll": 2},
            Need.COIN: {"value": "heads"},
            Need.VALUE: {"value": blank.value or "1"},
            Need.CLOCK: {"clock": 1},
            Need.SPEED: {"speed": Speed(None)},
        }
        return self.filled(**{k: v for need in self.needs for k, v in samples.get(need, {}).items()})


def for_row(id: str, label: str, row: Row, *needs: Need, group: Group = Group.PLAY) -> Offer:
    return Offer(label, Action(Do.ENTER, row), needs, group, id=id)


def step(id: str, do: Do, *needs: Need, group: Group = Group.PLAY) -> Offer:
    """An action with no values of its own, under its usual name."""
    return Offer(name(do), Action(do), needs, group, id=id)


def setting(what: str, value: object = "", clock: int | None = None) -> Action:
    """The action that sets one of `corrections.SETTABLE` by hand."""
    return Action(Do.ENTER, Row(PlayType.SET, what, value=str(value), clock=clock))
