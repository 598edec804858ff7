"""One row of a game sheet: a whole play, or something that happens between plays."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from common.errors import BadInput
from game.teams import Team

MOST_TEXT = 1000
Distance = Annotated[float, Meta(ge=-1e13, le=1e13)]
"""Bounds such as these are checked when a log is read, which may be damaged or come from another board."""


class Illegal(BadInput):
    """The rules forbid it. The message names the rule."""


def not_this(value: object) -> str:
    """The end of a refusal: the bad value, if one was given."""
    return "" if value in (None, "") else f", not '{value}'"


class PlayType(StrEnum):
    """The values of a sheet's `play` column."""

    KICKOFF = "kickoff"
    FREE_KICK = "free_kick"
    ONSIDE = "onside"
    RUN = "run"
    PASS = "pass"
    SCRAMBLE = "scramble"
    OPTION = "option"
    TRICK = "trick"
    PUNT = "punt"
    FIELD_GOAL = "field_goal"
    FAKE_FIELD_GOAL = "fake_field_goal"
    EXTRA_POINT = "extra_point"
    TWO_POINT = "two_point"
    KNEEL = "kneel"
    TIMEOUT = "timeout"
    END_PERIOD = "end_period"
    TOSS = "toss"
    PENALTY = "penalty"
    OVERTIME = "overtime"
    SET = "set"
    NOTE = "note"


KICKS = frozenset({PlayType.KICKOFF, PlayType.FREE_KICK, PlayType.ONSIDE})
RETURNABLE = frozenset({PlayType.KICKOFF, PlayType.FREE_KICK, PlayType.PUNT})
KICKED = KICKS | RETURNABLE
"""The plays on which the ball is kicked to the other team."""
THROWS = frozenset(
    {PlayType.PASS, PlayType.SCRAMBLE, PlayType.OPTION, PlayType.TRICK, PlayType.FAKE_FIELD_GOAL}
)
CARRIES = THROWS | {PlayType.RUN}
DOWNS = CARRIES | {PlayType.PUNT, PlayType.FIELD_GOAL, PlayType.KNEEL}
TRIES = frozenset({PlayType.EXTRA_POINT, PlayType.TWO_POINT})
PLAYS = KICKS | DOWNS | TRIES


class PlayResult(StrEnum):
    """The values of a sheet's `result` column."""

    TACKLE = "tackle"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    INCOMPLETE = "incomplete"
    SACK = "sack"
    INTERCEPTION = "interception"
    FUMBLE_KEPT = "fumble_kept"
    FUMBLE_LOST = "fumble_lost"
    GOOD = "good"
    NO_GOOD = "no_good"
    FAIR_CATCH = "fair_catch"
    DOWNED = "downed"
    TOUCHBACK = "touchback"
    KICKED_OUT = "kicked_out"
    BLOCKED = "blocked"


RUN_ENDS = (
    PlayResult.TACKLE,
    PlayResult.OUT_OF_BOUNDS,
    PlayResult.TOUCHDOWN,
    PlayResult.FUMBLE_KEPT,
    PlayResult.FUMBLE_LOST,
)
PASS_ENDS = (*RUN_ENDS, PlayResult.INCOMPLETE, PlayResult.SACK, PlayResult.INTERCEPTION)
KICK_ENDS = (PlayResult.GOOD, PlayResult.NO_GOOD)
UNRETURNED = (
    PlayResult.FAIR_CATCH,
    PlayResult.DOWNED,
    PlayResult.TOUCHBACK,
    PlayResult.KICKED_OUT,
    PlayResult.BLOCKED,
)
"""The other ends of a kick by spot."""


class Tag(StrEnum):
    """What a row's result leaves unsaid."""

    CAUGHT = "caught"
    SACKED = "sacked"
    TOO_DEEP = "too_deep"
    PASS_CLOCK = "pass_clock"
    COVERAGE = "coverage"
    STICK = "stick"
    FELL = "fell"
    PITCH = "pitch"
    SHOVEL = "shovel"
    BROKEN_TACKLE = "broken_tackle"
    ADJUSTMENT = "adjustment"
    LATE_HAND_OVER = "late_hand_over"
    HALFBACK_OPTION = "halfback_option"
    FLEA_FLICKER = "flea_flicker"
    UNTOUCHED = "untouched"
    # How the run after an interception or an onside recovery ended.
    OUT_OF_BOUNDS = "out_of_bounds"
    FUMBLE_KEPT = "fumble_kept"
    FUMBLE_LOST = "fumble_lost"
    # The allowance that a two-point try used.
    SCRAMBLE = "scramble"
    TRICK = "trick"
    # The toss.
    KICK = "kick"
    HOME_LEFT = "home_left"
    # Penalties.
    OFFSIDE = "offside"
    DELAY_OF_GAME = "delay_of_game"
    ILLEGAL_PROCEDURE = "illegal_procedure"
    FIRST_DOWN = "first_down"
    LOSS_OF_DOWN = "loss_of_down"


FOULS = (Tag.OFFSIDE, Tag.DELAY_OF_GAME, Tag.ILLEGAL_PROCEDURE)


@dataclass(frozen=True, slots=True)
class Row:
    """The columns of one row."""

    play: PlayType
    result: str = ""
    """A `PlayResult`, a `Team`, or the name of what a `set` row sets."""
    spot: Distance | None = None
    """Yards from the goal line of whoever carried the ball last."""
    roll: int | None = None
    clock: int | None = None
    """Seconds left in the period at the snap."""
    across: float | None = None
    """Where the play ended: 0 at the top sideline, 1 at the bottom one."""
    carrier: str = ""
    passer: str = ""
    tackler: str = ""
    caught_at: Distance | None = None
    """Where a pass, an interception or a kick was caught, measured like `spot`."""
    tags: tuple[Tag, ...] = ()
    value: str = ""

    def one_of(self, results: Iterable[str]) -> str:
        allowed = list(results)
        if self.result not in allowed:
            problem = f"cannot end in '{self.result}'" if self.result else "needs a result"
            raise Illegal(f"'{self.play}' {problem}. Its result is one of: {', '.join(allowed)}.")
        return self.result

    def team(self) -> Team:
        if self.result not in list(Team):
            raise Illegal(f"'{self.play}' needs a team as its result: home or away{not_this(self.result)}.")
        return Team(self.result)

    def end(self) -> float:
        """Where the ball carrier got to."""
        if self.result == PlayResult.TOUCHDOWN:
            if self.spot is not None and self.spot < 100:
                raise Illegal(
                    f"A touchdown cannot end at spot '{self.spot:g}': the goal line is at 100. "
                    "Give 100, or leave the spot empty."
                )
            return 100.0
        if self.spot is None:
            whose = "receivers'" if self.play in RETURNABLE else "ball carrier's own"
            raise Illegal(
                f"'{self.play}' with '{self.result}' needs a spot: "
                f"the yards from the {whose} goal line to where the play ended."
            )
        return self.spot

    def takes_no(self, why: str, *columns: str) -> None:
        for column in columns:
            found = getattr(self, column)
            if found not in (None, ""):
                shown = f"{found:g}" if isinstance(found, float) else found
                raise Illegal(f"{why}, so it takes no {column}. Remove '{shown}'.")


def check_values(places: Iterable[float | None], jerseys: Iterable[str], text: str) -> None:
    """Refuse what a sheet could not hold."""
    for place in places:
        if place is not None and not (math.isfinite(place) and abs(place) < 1e12):
            raise Illegal(f"'{place:g}' is not a place on the field. Give yards from a goal line.")
    for jersey in jerseys:
        if jersey and not re.fullmatch("[0-9]{1,3}", jersey):
            raise Illegal(f"A jersey number has one to three digits, unlike '{jersey[:20]}'.")
    if len(text) > MOST_TEXT:
        raise Illegal(f"A note may have {MOST_TEXT} characters, and '{text[:20]}...' has {len(text)}.")
