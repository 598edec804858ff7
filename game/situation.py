"""Where a game stands between plays, and the few ways in which that changes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta

from controller.calls.play import Toward
from game.row import Distance, Row
from game.rules import Rules
from game.teams import Pair, Team


class Next(StrEnum):
    """The kind of play that is due."""

    KICKOFF = "kickoff"
    FREE_KICK = "free_kick"
    SCRIMMAGE = "scrimmage"
    TRY = "try"
    FINAL = "final"


def yards(value: float) -> float:
    """Without the dust of binary fractions, which would leave 30.1 + 10 short of 40.1."""
    return round(float(value), 9) + 0.0


@dataclass(frozen=True, slots=True)
class Situation:
    """The score, the ball, the down and what each team has left."""

    timeouts: Pair
    scrambles: Pair
    trick_plays: Pair
    ball_on: Distance
    """Yards from the goal line of the team in possession."""
    period: Annotated[int, Meta(ge=1, le=20_000)] = 1
    score: Pair = Pair()  # noqa: RUF009 (frozen)
    next: Next = Next.KICKOFF
    possession: Team = Team.HOME
    """The offense, the kicking team, or the team with a try."""
    down: Annotated[int, Meta(ge=1, le=4)] = 1
    line_to_gain: Distance = 100.0
    across: float = 0.5
    home_toward: Toward = Toward.RIGHT
    opener: Team = Team.HOME
    """Who kicked off first or, in overtime, has the round's first possession."""
    toss_due: bool = True
    plays: int = 0
    """Downs played in this period."""

    @property
    def to_go(self) -> float:
        return yards(self.line_to_gain - self.ball_on)

    def toward(self, team: Team) -> Toward:
        """The goal that a team attacks."""
        return self.home_toward if team is Team.HOME else opposite(self.home_toward)

    def from_left(self, team: Team, spot: float) -> float:
        """A team's spot as yards from the left goal line. The same sum converts back."""
        return spot if self.toward(team) is Toward.RIGHT else yards(100 - spot)


def opposite(toward: Toward) -> Toward:
    return Toward.LEFT if toward is Toward.RIGHT else Toward.RIGHT


class Outcome(StrEnum):
    """What a play brought about, for the words that tell it."""

    NOTHING = "nothing"
    FIRST_DOWN = "first_down"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    TOUCHBACK = "touchback"
    NEW_SERIES = "new_series"
    ON_DOWNS = "on_downs"
    BLOCKED = "blocked"
    KICKED_OUT = "kicked_out"


class Transition(NamedTuple):
    """The situation after a row, and how it came about."""

    after: Situation
    outcome: Outcome = Outcome.NOTHING
    yards: float = 0.0
    """Gained by the play, run on a return, or covered by the kick or the penalty."""


@dataclass(frozen=True, slots=True)
class Event:
    """A row with what came of it. Stats read these, so a later rule fix cannot change an old game."""

    row: Row
    before: Situation
    after: Situation
    outcome: Outcome
    yards: Distance


def opening(rules: Rules) -> Situation:
    return new_allowances(Situation(Pair(), Pair(), Pair(), rules.kickoff_yard_line), rules)


def new_allowances(now: Situation, rules: Rules) -> Situation:
    return replace(
        now,
        timeouts=Pair(rules.timeouts, rules.timeouts),
        scrambles=Pair(rules.scrambles, rules.scrambles),
        trick_plays=Pair(rules.trick_plays, rules.trick_plays),
    )


def first_down(now: Situation, team: Team, spot: float, rules: Rules) -> Situation:
    return replace(
        now,
        next=Next.SCRIMMAGE,
        possession=team,
        ball_on=yards(spot),
        down=1,
        line_to_gain=min(100.0, yards(spot + rules.first_down_yards)),
    )


def line_up(now: Situation, play: Next, team: Team, rules: Rules) -> Situation:
    """Put the ball in the middle of the field, on the line that belongs to a kick or a try."""
    spot = {
        Next.KICKOFF: rules.kickoff_yard_line,
        Next.FREE_KICK: rules.free_kick_yard_line,
        Next.TRY: 100 - rules.two_point_yard_line,
        Next.FINAL: 50.0,
    }[play]
    return replace(now, next=play, possession=team, ball_on=spot, down=1, line_to_gain=100.0, across=0.5)


def score(now: Situation, team: Team, points: int) -> Situation:
    return replace(now, score=now.score.plus(team, points))


def touchdown(now: Situation, team: Team, rules: Rules) -> Transition:
    return Transition(line_up(score(now, team, 6), Next.TRY, team, rules), Outcome.TOUCHDOWN)


def safety(now: Situation, against: Team, rules: Rules) -> Transition:
    return Transition(line_up(score(now, against.other, 2), Next.FREE_KICK, against, rules), Outcome.SAFETY)


def touchback(now: Situation, team: Team, rules: Rules) -> Transition:
    centred = replace(now, across=0.5)
    return Transition(first_down(centred, team, rules.touchback_yard_line, rules), Outcome.TOUCHBACK)


def returned(now: Situation, team: Team, spot: float, lost: bool, rules: Rules) -> Transition:
    """The end of a run by a team that starts a new series if it keeps the ball."""
    if spot >= 100:
        return touchdown(now, team, rules)
    if spot <= 0:
        return touchdown(now, team.other, rules) if lost else touchback(now, team, rules)
    if lost:
        return Transition(first_down(now, team.other, 100 - spot, rules), Outcome.NEW_SERIES)
    return Transition(first_down(now, team, spot, rules), Outcome.NEW_SERIES)


def next_down(now: Situation, spot: float, rules: Rules) -> Transition:
    """The offense kept the ball, in the field of play."""
    if spot >= now.line_to_gain:
        return Transition(first_down(now, now.possession, spot, rules), Outcome.FIRST_DOWN)
    if now.down == 4:
        return Transition(first_down(now, now.possession.other, 100 - spot, rules), Outcome.ON_DOWNS)
    return Transition(replace(now, ball_on=yards(spot), down=now.down + 1))


def inbounds(now: Situation, across: float | None, rules: Rules) -> Situation:
    """Bring a ball that ended outside the hash marks in to the nearer one."""
    if across is None:
        return now
    return replace(now, across=yards(min(max(across, rules.hash_marks), 1 - rules.hash_marks)))


def return_yards(start: float | None, end: float) -> float:
    return 0.0 if start is None or end <= 0 else yards(min(end, 100) - start)
