"""What a window may ask of the loop, and what the loop tells it."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from controller.board.gate import Expect, Refused
from controller.board.speed.lineups import Lineup
from controller.board.speed.pace import Heat
from controller.board.switch import Coach, SwitchButton
from controller.calls.account import Account, PlayNews
from controller.calls.call import Remark
from controller.calls.play import CallRules, Play, Toward
from vision.field import Field
from vision.scene import Jersey, Scene
from vision.sightings import Flight, Standing


class Request(Enum):
    """The requests that carry no value."""

    SNAP = auto()
    """Start a play, or go on with a paused one."""
    CLICK = auto()
    """One press of a clicker, which starts a stopped board and stops a running one."""
    STOP = auto()
    TAP_BOARD = auto()
    CHECK = auto()
    """Run the board for a step of the wiring check."""
    CLEAR_FAULT = auto()
    LOOK = auto()
    """Ask for the state and the picture."""


@dataclass(frozen=True, slots=True)
class SwapTeam:
    """Puts the figure at a pixel on the other team."""

    x_px: float
    y_px: float


@dataclass(frozen=True, slots=True)
class ShowAt:
    """The window needs only this many pixels for each of the camera's."""

    scale: float


@dataclass(frozen=True, slots=True)
class Pedal:
    """A key or pedal that stands for a coach's switch went down or came up."""

    button: SwitchButton
    down: bool


@dataclass(frozen=True, slots=True)
class Brief:
    """All that the loop must know of the game to run and stop the next play with no help."""

    heard: int = 0
    """How much of the loop's news the game had taken in. An older brief is about a play that has moved on."""
    play: Play | None = None
    called: bool = False
    in_play: bool = False
    counts: bool = False
    """False where a run of the board is only a buzz."""
    rules: CallRules = CallRules()  # noqa: RUF009 (frozen)
    level: float | None = None
    run_s: float | None = None
    holder: Coach | None = None
    stopping: frozenset[Remark] = frozenset()
    throwing: bool = False
    """A pass may be thrown whenever the board is stopped."""
    ball_due: bool = False
    """That, or a kick at the goal."""


@dataclass(frozen=True, slots=True)
class KeepRecent:
    """A play that had no snap has been entered. Its video is to go on this new reel."""

    reel: Path


@dataclass(frozen=True, slots=True)
class RunHeat:
    """Runs the board for a speed heat."""

    level: float | None
    seconds: float


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a playbook puts one figure, for a simulator."""

    x_mm: float
    y_mm: float
    heading_deg: float
    offense: bool
    job: Literal["carrier", "passer", "receiver", "other"] = "other"


@dataclass(frozen=True, slots=True)
class SetPiece:
    """Lines are in yards from the left goal line. `toward` and `jersey` are the ball carrier's."""

    line_yd: float
    across: float
    toward: Toward
    jersey: Jersey
    caught_yd: float | None = None
    """Given for a kick."""
    placed: tuple[Placement, ...] = ()
    """The side or sides that Buzzref coaches, in a game that is played alone."""
    passing: bool = False
    """A throw or a kick at goal has been called, so the passer stands well back."""


@dataclass(frozen=True, slots=True)
class LineUp:
    """For a simulator, which sets its own figures."""

    plan: SetPiece | Lineup | None = None


@dataclass(frozen=True, slots=True)
class LetRun:
    """For a simulator: the returner or the passer, who stood still, gets a running base."""

    passer: bool
    catcher: tuple[tuple[float, float], Toward] | None = None
    """In their place: where the catcher of a stick pass stands, in millimetres, and the goal to face."""


@dataclass(frozen=True, slots=True)
class LetThrow:
    """For a simulator: the board has stopped, so its coach throws, or kicks at the goal that way."""

    kick: Toward | None = None
    by_stick: tuple[tuple[float, float], tuple[float, float]] | None = None
    """Where the receiver stands and where his target lies, in the field's millimetres."""
    at_mm: tuple[float, float] | None = None
    """Where the receiver stands whom Buzzref has named."""


Command = (
    Request | ShowAt | SwapTeam | Pedal | Expect | Brief | KeepRecent | RunHeat | LineUp | LetRun | LetThrow
)


@dataclass(frozen=True, slots=True)
class Switched:
    """The board started or stopped."""

    on: bool


@dataclass(frozen=True, slots=True)
class Whistle:
    """The rig has stopped a play. Its call follows once the figures have settled."""


@dataclass(frozen=True, slots=True)
class Paced:
    """The pace of the free runners in the last run, if there were enough."""

    yd_s: float | None


@dataclass(frozen=True, slots=True)
class HeatOver:
    """What a speed heat measured."""

    result: Heat | str
    """Or why it was spoilt."""


News = Switched | Refused | Whistle | PlayNews | Paced | HeatOver | Field | Flight


class Phase(Enum):
    """Where the loop is in a play."""

    READY = auto()
    RUNNING = auto()
    PAUSED = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class TrackedFigure:
    """One figure as the window draws it."""

    player: int
    jersey: Jersey
    upright: bool
    outline_px: NDArray[np.float64]
    drop_px: NDArray[np.float64]
    """From the top of the base to the board."""
    standing: Standing | None = None
    """As the board stopped, while a play is paused."""


@dataclass(frozen=True, slots=True)
class LoopState:
    """All that the window shows of the loop at one moment."""

    phase: Phase = Phase.READY
    figures: tuple[TrackedFigure, ...] = ()
    account: Account = Account()  # noqa: RUF009 (frozen)
    """Of this play, or of the last one until the next snap."""
    looking_again: bool = False
    """The board has stopped, and the second look has yet to give its ruling."""
    message: str = ""
    """The answer to the last command, or the latest thing worth knowing."""
    camera_trouble: str = ""
    """Why the camera makes no calls just now."""
    live: bool = False
    """Pictures are arriving."""
    warming_up: bool = False
    board_trouble: str = ""
    latched: bool = False
    advice: str = ""
    """What a coach must do with a board that is switched by hand."""
    holder: Coach | None = None
    simulated: bool = False
    hint_px: tuple[float, float] | None = None
    """Whom the simulated coach has named as his carrier."""
    passer_px: tuple[float, float] | None = None
    scene: Scene | None = None
    target_mm: tuple[float, float] | None = None
    """Where the camera has found the target of a pass by stick, while the game has none."""
    blackouts: int = 0
    """How often the tracker has lost everyone. A slow window may never see the empty scene."""
    frame_s: float = 0.0
    """The camera's clock."""
    reel: Path | None = None
    """Of the play under way, or else of the last."""
    replay_trouble: str = ""
    frame_rate_words: str = ""
    """Said once the loop has chosen to follow fewer frames."""
    in_heat: bool = False
    has_levels: bool = True
