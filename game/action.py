"""One thing done at the table, by a person, the board or the camera."""

from dataclasses import dataclass
from enum import StrEnum

from controller.board.agreement import Speed
from game.row import PlayType, Row, Tag
from game.solitaire.book_call import BookCall
from game.teams import Team


class Do(StrEnum):
    """The kinds of action. The values are stored in game logs."""

    ENTER = "enter"  # A whole row: a timeout, a penalty, a punt, a correction, a play told afterwards.
    COPY = "copy"  # A row from a paper sheet, which brings its own clock reading or none.

    CALL = "call"
    REVEAL = "reveal"  # Buzzref shows the plays that it picked, in solitaire.
    CARRIER = "carrier"
    BOARD_ON = "board_on"
    BOARD_OFF = "board_off"
    SCRAMBLE = "scramble"
    HAND_OVER = "hand_over"
    PITCH = "pitch"
    SHOVEL = "shovel"
    CATCH = "catch"
    INTERCEPT = "intercept"
    STICK_PASS = "stick_pass"
    """`figure` is the receiver, and `value` the stick's inches."""
    TARGET = "target"
    LAND = "land"
    """A kick by spot came down at `spot`, from the receivers' goal line."""
    TOUCH_KICK = "touch_kick"
    BROKEN_TACKLE = "broken_tackle"
    ADJUST = "adjust"
    NO_PLAY = "no_play"
    CREDIT = "credit"  # Naming the player, or the tackler, of a play that has ended.

    DOWN = "down"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    INCOMPLETE = "incomplete"
    SACK = "sack"
    FUMBLE = "fumble"
    RECOVER = "recover"
    UNTOUCHED = "untouched"
    NO_RETURN = "no_return"
    """`value` is one of `row.UNRETURNED`."""

    PROPOSE = "propose"
    REVISE = "revise"
    """The waiting call whose key is `value` becomes `evidence`. With none, it is withdrawn."""
    RELEASE = "release"
    """The camera saw the ball thrown, with `value` seconds on the pass clock. Below zero is late."""
    ACCEPT = "accept"
    REJECT = "reject"
    CHALLENGE = "challenge"
    CONFIRM = "confirm"
    UNCLEAR = "unclear"
    COIN = "coin"
    OVERRULE = "overrule"
    PLAY_ON = "play_on"
    CHANGE_TO_COMPLETE = "change_to_complete"
    REPLAY_DOWN = "replay_down"

    TICK = "tick"
    READY = "ready"
    WAIT = "wait"
    """The countdown waits, or goes on: `value` is on or off."""
    HOLD = "hold"
    RESUME = "resume"
    START_CLOCK = "start_clock"
    STOP_CLOCK = "stop_clock"
    SET_COUNT = "set_count"
    REOPEN = "reopen"

    # On the plain scoreboard.
    TAP_CLOCK = "tap_clock"
    SHOW_DOWN = "show_down"

    AGREE_SPEED = "agree_speed"
    CHANGE_SPEED = "change_speed"
    LOW_SPEED = "low_speed"
    FELL = "fell"
    PACE = "pace"
    TEN_YARDS = "ten_yards"
    REST = "rest"


class Seen(StrEnum):
    """What the rig can propose."""

    TACKLE = "tackle"
    BROKEN_TACKLE = "broken_tackle"
    FUMBLE = "fumble"
    DOWN = "down"
    OUT_OF_BOUNDS = "out_of_bounds"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    PASSER_TOO_DEEP = "passer_too_deep"
    PASS_CLOCK = "pass_clock"
    COVERAGE_SACK = "coverage_sack"
    COMPLETE = "complete"
    INCOMPLETE = "incomplete"
    INTERCEPTION = "interception"


PASS_CALLS = (Seen.COMPLETE, Seen.INCOMPLETE, Seen.INTERCEPTION)


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the camera saw, as it is logged with the action that it caused."""

    seen: Seen
    certain: bool
    reason: str
    spot: float | None = None
    """From the ball carrier's own goal line."""
    across: float | None = None
    time_s: float | None = None
    """On the camera's clock, to find the frame."""
    gap_mm: float | None = None
    gap_sigma_mm: float | None = None
    key: str = ""
    """By which the rig can revise it while it waits."""
    called_s: float | None = None
    carrier: int | None = None
    tackler: int | None = None
    """The tracker's numbers, for the replay."""
    frame_s: float | None = None
    """The frame that the ruling rests on."""
    confidence: float | None = None
    unseen_s: tuple[tuple[float, float], ...] = ()
    """The stretches of the play that the camera missed."""

    def measured_by(self, team: Team) -> Team:
        """Whose goal line `spot` is counted from, in a call that was made while `team` had the ball."""
        return team.other if self.seen is Seen.INTERCEPTION else team


@dataclass(frozen=True, slots=True)
class Action:
    """One action, with the values that its kind needs."""

    do: Do
    row: Row | None = None
    play: PlayType | None = None
    team: Team | None = None
    spot: float | None = None
    """From the goal line of whoever has the ball once this is done."""
    across: float | None = None
    roll: int | None = None
    figure: int | None = None
    """The tracker's number for the new ball carrier."""
    carrier: str = ""
    tackler: str = ""
    tags: tuple[Tag, ...] = ()
    value: str = ""
    """Heads or tails, a cause for a change of speed, seconds, a clock, a down, or a review's clip."""
    speed: Speed | None = None
    evidence: Evidence | None = None
    target_mm: tuple[float, float] | None = None
    """Where a stick pass's target lies, as the camera measures the field."""
    book_calls: tuple[BookCall, ...] = ()
