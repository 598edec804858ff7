"""Everything about a game at one moment. It is stored whole with each entry of the log."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from controller.board.agreement import Agreement
from game.action import Evidence
from game.clocks import Clock, ClockName, Clocks
from game.row import PlayType, Row, Tag
from game.rules import Rules
from game.situation import Event, Situation, opening
from game.solitaire.book_call import BookCall
from game.teams import Team


class Stage(StrEnum):
    """How far a live play has come."""

    RUNNING = "running"
    PASSING = "passing"
    STICK = "stick"
    """A pass by stick: the target is laid, and the figures run for it."""
    HANGING = "hanging"
    ONSIDE = "onside"
    RUSH = "rush"
    KICKING = "kicking"


@dataclass(frozen=True, slots=True)
class Fumble:
    """Where the ball came loose, and who caused it."""

    spot: float
    across: float | None
    tackler: str


@dataclass(frozen=True, slots=True)
class StickPass:
    """What is known of a pass by stick. With no camera, that is nothing."""

    passer: int | None = None
    receiver: int | None = None
    """The tracker's numbers."""
    inches: float | None = None
    target_mm: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class LivePlay:
    """A play from its call to its end. The situation stands still meanwhile."""

    play: PlayType | None
    """None when the board was started with no call."""
    stage: Stage
    team: Team
    """Who has the ball, or will catch the kick."""
    snapped: bool = False
    clock: int | None = None
    roll: int | None = None
    figure: int | None = None
    carrier: str = ""
    passer: str = ""
    caught_at: float | None = None
    tags: tuple[Tag, ...] = ()
    pass_left_s: float | None = None
    ten_yards: bool = False
    fumble: Fumble | None = None
    turning: bool = False
    """The coaches may turn their figures, until the board next starts."""
    caught_across: float | None = None
    stick: StickPass | None = None
    catch: Evidence | None = None
    """The camera's call of a catch or an interception, which can be challenged until the board starts."""

    def tagged(self, *tags: Tag) -> "LivePlay":
        return replace(self, tags=tuple(dict.fromkeys((*self.tags, *tags))))

    def by_stick(self, receiver: int | None, inches: float | None) -> "LivePlay":
        """The camera follows the receiver from here on. `carrier` is the passer's number until the catch."""
        stick = StickPass(self.stick.passer if self.stick else self.figure, receiver, inches)
        return replace(self.tagged(Tag.STICK), stage=Stage.STICK, figure=receiver, stick=stick)


@dataclass(frozen=True, slots=True)
class BeforeSnap:
    """What "no play" goes back to."""

    live: LivePlay | None
    clocks: Clocks


@dataclass(frozen=True, slots=True)
class Ruling:
    """The last play, which can be challenged or overruled until the next snap."""

    row: Row
    situation: Situation
    live: LivePlay | None
    clocks: Clocks
    before_snap: BeforeSnap | None
    evidence: Evidence | None = None
    rest_spot: float | None = None
    """Where the carrier's base came to rest, beside the spot of the contact that the row holds."""
    later: tuple[Row, ...] = ()
    reviewed: bool = False


class ReviewStage(StrEnum):
    """How far a challenge has come."""

    VIDEO = "video"
    COIN = "coin"
    OVERTURNED = "overturned"


@dataclass(frozen=True, slots=True)
class Review:
    """A challenge that is under way."""

    stage: ReviewStage
    was_held: bool


@dataclass(frozen=True, slots=True)
class GameState:
    """The situation, the clocks, and any play, proposal or challenge that is under way."""

    situation: Situation
    clocks: Clocks
    referee: bool = True
    board_on: bool = False
    live: LivePlay | None = None
    before_snap: BeforeSnap | None = None
    proposals: tuple[Evidence, ...] = ()
    """The rig's calls that wait for an answer, earliest first."""
    ruling: Ruling | None = None
    review: Review | None = None
    knee_s: float | None = None
    """The game clock before a knee ran it down, for a timeout to restore."""
    speed: Agreement = field(default_factory=Agreement)
    book_calls: tuple[BookCall, ...] = ()
    """What Buzzref last called, in solitaire."""

    # What the action that led here did.
    retracted: int = 0
    """How many of the latest events it took back."""
    events: tuple[Event, ...] = ()
    horns: tuple[ClockName, ...] = ()

    @property
    def in_play(self) -> bool:
        return self.live is not None and self.live.snapped

    def at_rest(self) -> "GameState":
        """Without the news of the last action."""
        return replace(self, retracted=0, events=(), horns=())


def new_game(rules: Rules, referee: bool = True) -> GameState:
    game = Clock(ClockName.GAME, rules.period_minutes * 60.0, running=False)
    return GameState(opening(rules), Clocks(game), referee)
