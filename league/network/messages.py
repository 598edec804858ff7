"""What boards and the host say to each other. Nothing here can ask for a motor."""

import hmac
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.records.game import Setup
from game.teams import Squad
from league.network.codes import BoardKeys
from league.played.game_log import GameLog, rules_from

ROOT = "buzzref/1"
MOST_BYTES = 2_000_000
REPORT_S = 1.0
SILENT_S = 5.0
"""With no word for this long, the other side is out of reach."""

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,32}\Z")]
"""Safe as a file's name."""
Words = Annotated[str, Meta(max_length=300)]
Seconds = Annotated[float, Meta(ge=0, le=86400)]
Count = Annotated[int, Meta(ge=0, le=9999)]


class Assignment(Struct, frozen=True):
    """The game that a board is to play next."""

    ticket: Token
    """The right to play this game, given to one board."""
    title: Words
    home: Squad
    away: Squad
    rules: dict[str, Any]

    @property
    def setup(self) -> Setup:
        return Setup(rules_from(self.rules), self.home, self.away)


class ClockCommand(Struct, frozen=True):
    """Runs or holds every board's game clock, at a time on the host's clock."""

    run: bool
    at_s: float
    """When to obey, on the host's clock."""


class RoundClock(Struct, frozen=True):
    """The time left in a round."""

    left_s: Seconds
    running: bool

    def after(self, passed_s: float) -> "RoundClock":
        return RoundClock(max(0.0, self.left_s - passed_s * self.running), self.running)


class Announcement(Struct, frozen=True):
    """Words for every board to show once."""

    id: Token
    text: Words


class LiveScore(Struct, frozen=True):
    """A game's score and clocks as they stand."""

    ticket: Token
    home_score: Count
    away_score: Count
    period: Words
    clock_s: Seconds | None
    running: bool
    headline: Words
    countdown: Words = ""
    countdown_s: Seconds = 0.0
    held: bool = False
    """Every clock is stopped, by the host's pause or by the referee."""


class Delivery(Struct, frozen=True):
    """A finished game's log, on its way to the host."""

    ticket: Token
    log: GameLog


class Report(Struct, frozen=True):
    """From a board, every second."""

    sitting: Token
    """New each time that the board's program starts, as its clock does."""
    sent_s: float
    live: LiveScore | None = None
    delivery: Delivery | None = None


class Receipt(Struct, frozen=True):
    """The host's answer to a delivery."""

    ticket: Token
    revision: int
    refused: Words = ""


class Orders(Struct, frozen=True):
    """From the host, in answer to each report and whenever it has news."""

    session: Token
    """New each time that the host starts, as its clock does."""
    sitting: Token
    echo_s: float
    """`sent_s` of the board's last report."""
    heard_s: float
    sent_s: float
    league: Token
    league_name: Words
    board: int
    game: Assignment | None = None
    receipt: Receipt | None = None
    clocks: ClockCommand | None = None
    round_clock: RoundClock | None = None
    announcements: tuple[Announcement, ...] = ()


_SENT_AS: dict[type, str] = {Report: "report", Orders: "orders"}
"""Part of each topic and signature, so it may never change."""


def topic(name: str, kind: type[Report] | type[Orders]) -> str:
    return f"{ROOT}/{name}/{_SENT_AS[kind]}"


def seal(message: Report | Orders, keys: BoardKeys) -> bytes:
    """Signed, so that a broker with no passwords of its own is safe to use."""
    body = msgspec.json.encode(message)
    return b"%b %b" % (_signature(type(message), body, keys), body)


Message = TypeVar("Message", Report, Orders)


def unseal(kind: type[Message], payload: bytes, keys: BoardKeys) -> Message | None:
    """None for whatever is forged, damaged or too large."""
    signature, _, body = payload.partition(b" ")
    if len(payload) > MOST_BYTES or not hmac.compare_digest(signature, _signature(kind, body, keys)):
        return None
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        return None


def _signature(kind: type, body: bytes, keys: BoardKeys) -> bytes:
    return hmac.digest(keys.signing, _SENT_AS[kind].encode() + body, "sha256").hex().encode()
