"""All that one picture of the broadcast shows. The window describes it, and another thread draws it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from game.situation import Next, Situation
from gui.model.broadcast.framing import View
from gui.model.broadcast.turf import Turf
from gui.model.game.readings import Reading
from vision.frames import Image
from vision.lens import Floats


class Side(NamedTuple):
    """One team on the score bug."""

    name: str
    full_name: str
    colour: str
    score: int
    timeouts: int
    most_timeouts: int
    has_ball: bool


class Bug(NamedTuple):
    """The score bug: the bar with the score, the clocks and the down."""

    sides: tuple[Side, Side]
    """Home, then away."""
    clock: Reading
    down: Reading
    countdown: Reading | None = None


class Caption(NamedTuple):
    """A ruling, on a strip above the score bug."""

    headline: str
    detail: str
    colour: str
    """Of the team that it is good news for. Empty for neither."""


class Lines(NamedTuple):
    """In yards from the left goal line."""

    scrimmage_yd: float | None = None
    to_gain_yd: float | None = None

    @classmethod
    def of(cls, now: Situation) -> "Lines":
        if now.next not in (Next.SCRIMMAGE, Next.TRY):
            return cls()
        to_gain_yd = now.from_left(now.possession, now.line_to_gain) if now.line_to_gain < 100 else None
        return cls(now.from_left(now.possession, now.ball_on), to_gain_yd)


@dataclass(frozen=True, eq=False)
class Filmed:
    """A camera's picture, and what is drawn on it. Places are in the camera's pixels."""

    picture: Callable[[], Image | None]
    """It may have to decode a frame, so only the drawing thread calls it."""
    view: View | None = None
    """None shows the whole picture."""
    turf: Turf | None = None
    lines: Lines = Lines()  # noqa: RUF009 (frozen)
    outlines_px: Mapping[int, Floats] = field(default_factory=dict)
    ball_px: tuple[float, float] | None = None
    """The base of whoever has the ball."""
    name: str = ""
    """His."""
    name_below: bool = False
    """Above him, it would hide his tackler."""
    picked: tuple[object, object] = (None, None)
    """The two figures that the call is about, to be outlined."""

    @property
    def ball_is_low(self) -> bool:
        """A caption in its usual place would cover the runner."""
        return bool(self.view and self.ball_px and self.ball_px[1] - self.view.y > self.view.width / 10)


class Scoreboard(NamedTuple):
    """With no camera: the score bug at full size, over a drawn field."""

    countdowns: tuple[Reading, Reading]
    allowances: tuple[str, str]
    headline: str
    situation: Situation | None
    """None where nobody records where the ball is."""


class Card(NamedTuple):
    """A title: the two teams of the score bug, if there is one, under some words."""

    words: str
    with_scores: bool = False


class Badge(StrEnum):
    """What the corner of a camera's picture says."""

    LIVE = "Live"
    REPLAY = "Replay"
    CHALLENGE = "Challenge"


class Wipe(NamedTuple):
    """A band that crosses the picture, and hides a cut."""

    words: str
    colour: str
    place: float
    """From -1, as it enters, to 1, as it leaves. At 0 it covers the picture."""


class Shot(NamedTuple):
    """One picture."""

    scene: Filmed | Scoreboard | Card
    bug: Bug | None = None
    caption: Caption | None = None
    caption_shown: float = 1.0
    """How far it has slid in."""
    badge: Badge | None = None
    notice: str = ""
    wipe: Wipe | None = None
    caption_high: bool = False
    """Near the top, and not just above the score bug."""
