"""A board's place in a host's tournament: all that a console needs. No call waits for the network.

Call `poll` every 50 ms or oftener, on the game's thread.
It obeys the host's clock commands and takes the score. The log goes by itself, from the game's file.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from common.errors import BadInput
from game import words
from game.engine import timing
from game.open_game import OpenGame
from league.network import codes, membership
from league.network.codes import Code
from league.network.membership import Membership
from league.network.messages import (
    MOST_BYTES,
    REPORT_S,
    SILENT_S,
    Assignment,
    LiveScore,
    Orders,
    Receipt,
    Report,
    RoundClock,
    seal,
    topic,
    unseal,
)
from league.network.timekeeper import Timekeeper
from league.network.transports import BrokerTransport, FolderTransport, Listener, Transport
from league.network.undelivered import UndeliveredGames


class BoardClient:
    """Owns this board's membership, its connection and the logs that it has yet to deliver."""

    def __init__(
        self,
        joined: Membership,
        home: Path,
        clock: Callable[[], float] = time.monotonic,
        connect: Callable[[str, Listener], Transport] | None = None,
    ) -> None:
        """With a `connect` of your own no thread is started: call `report` yourself."""
        self._joined, self._home, self._clock = joined, home, clock
        code = codes.read_code(joined.code)
        self._keys, self._sitting = codes.keys(code.secret), secrets.token_hex(8)
        self._undelivered = UndeliveredGames(membership.games_folder(home, joined.league))
        self._timekeeper = Timekeeper()
        self._for_desk: SimpleQueue[tuple[Orders, float]] = SimpleQueue()
        self._for_courier: SimpleQueue[Orders] = SimpleQueue()
        self._latest: tuple[Orders, float] | None = None
        self._session, self._announced, self._looked = "", set[str](), False
        self._open_game: OpenGame | None = None
        self._playing: str | None = None
        self._snapshot: tuple[LiveScore | None, Hashable] = (None, None)
        self._news, self._closed = threading.Event(), False
        incoming = topic(self._keys.name, Orders)
        self._transport = connect(incoming, self._hear) if connect else self._connect(code, incoming)
        if connect is None:
            threading.Thread(target=self._run, name="courier", daemon=True).start()

    @classmethod
    def join(cls, code: str, home: Path) -> Self:
        """The code is remembered once the host has answered to it."""
        return cls(membership.with_code(home, codes.read_code(code)), home)

    @classmethod
    def resume(cls, home: Path) -> Self | None:
        joined = membership.load(home)
        return None if joined is None else cls(joined, home)

    @property
    def connected(self) -> bool:
        return self._latest is not None and self._clock() - self._latest[1] < SILENT_S

    @property
    def league(self) -> str:
        """The id of the host's league, once it has answered."""
        return self._joined.league

    @property
    def refused(self) -> bool:
        return self._transport.refused

    @property
    def unsent(self) -> int:
        """Games with plays that the host has yet to sign for."""
        return len(self._undelivered)

    @property
    def settled(self) -> bool:
        """The host has answered, and has every game."""
        return self.connected and self._looked and not self.unsent

    @property
    def status(self) -> str:
        joined = self._joined
        if self.refused:
            return "The host does not know this code. Ask for the code of this board, and join again."
        if not joined.league:
            return "Looking for the host. Is this board on the same network?"
        place = f"Board {joined.board} of {joined.league_name}"
        if not self.connected:
            return f"{place}: the host is out of reach. Play on, and the game is sent later."
        return f"{place}: {self._undelivered.refusal}" if self._undelivered.refusal else place

    @property
    def next_game(self) -> Assignment | None:
        """The game that this board should be playing, unless it is open already."""
        game = self._joined.game
        return None if game is None or game.ticket == self._playing else game

    @property
    def round_clock(self) -> RoundClock | None:
        latest = self._latest
        if latest is None or latest[0].round_clock is None:
            return None
        return latest[0].round_clock.after(self._clock() - latest[1])

    def game_path(self, game: Assignment) -> Path:
        """Make this file with `game.setup`, unless it exists."""
        folder = membership.games_folder(self._home, self._joined.league)
        with suppress(OSError):  # Saving the game then says what is wrong.
            folder.mkdir(parents=True, exist_ok=True)
        return UndeliveredGames(folder).path(game.ticket)

    def poll(self, open_game: OpenGame | None, path: Path | None) -> list[str]:
        """`path` is the open game's file. A game that is not the host's is left be."""
        if open_game is not self._open_game:
            ours = open_game and path and path.resolve().parent == self._undelivered.folder.resolve()
            self._open_game, self._playing = open_game, path.stem if path and ours else None
        said = []
        with suppress(Empty):
            while True:
                orders, heard_s = self._for_desk.get_nowait()
                self._timekeeper.hear(orders, heard_s)
                said += [one.text for one in orders.announcements if one.id not in self._announced]
                self._announced.update(one.id for one in orders.announcements)
        self._timekeeper.keep(open_game if self._playing else None, self._clock())
        before, self._snapshot = self._snapshot, (None, None)
        if open_game and self._playing:
            state = open_game.last.state
            # The courier reads the file, so a step is news only once it is there.
            progress = (state.situation, state.ruling and state.ruling.row) if open_game.saved else before[1]
            self._snapshot = (_live(open_game, self._playing), progress)
        (old, old_progress), (new, new_progress) = before, self._snapshot
        if old_progress != new_progress or (old and (old.running, old.held)) != (
            new and (new.running, new.held)
        ):
            self._news.set()
        return said

    def report(self) -> None:
        """One round of the courier: file what the host has said, then tell it how things stand."""
        while not self._for_courier.empty():
            self._file(self._for_courier.get())
        live, progress = self._snapshot
        self._undelivered.look(live.ticket if live else None, progress)
        self._looked = bool(self._session)
        delivery = self._undelivered.next() if self.connected else None
        payload = seal(Report(self._sitting, self._clock(), live, delivery), self._keys)
        if delivery and len(payload) > MOST_BYTES:  # The broker would cut this board off.
            too_long = f"A game's log may be {MOST_BYTES // 10**6} MB, and one is longer."
            self._undelivered.signed_for(Receipt(delivery.ticket, delivery.log.revision, too_long))
            payload = seal(Report(self._sitting, self._clock(), live), self._keys)
        self._transport.send(topic(self._keys.name, Report), payload)

    def close(self) -> None:
        self._closed = True
        self._news.set()
        self._transport.close()

    def leave(self) -> None:
        """The games stay on the disk."""
        self.close()
        membership.forget(self._home)

    def _connect(self, code: Code, incoming: str) -> Transport:
        if code.port == codes.NO_BROKER:
            return FolderTransport(membership.post_folder(self._home), incoming, self._hear)
        return BrokerTransport(code.address, code.port, self._keys, incoming, self._hear)

    def _run(self) -> None:
        while not self._closed:
            self._news.clear()
            try:
                self.report()
            except Exception:  # With no courier, this board's games would never arrive.
                logging.getLogger(__name__).exception("The board could not report to its host.")
            self._news.wait(REPORT_S if self._latest else REPORT_S / 5)

    def _hear(self, _topic: str, payload: bytes) -> None:
        orders, now_s = unseal(Orders, payload, self._keys), self._clock()
        if orders is None or orders.sitting != self._sitting:
            return
        last = self._latest[0] if self._latest else None
        if last and (orders.echo_s, orders.sent_s) < (last.echo_s, last.sent_s):
            return
        returned, self._latest = not self.connected, (orders, now_s)
        self._for_desk.put((orders, now_s))
        self._for_courier.put(orders)
        if returned or orders.receipt or orders.game != self._joined.game:
            self._news.set()

    def _file(self, orders: Orders) -> None:
        joined = Membership(self._joined.code, orders.league, orders.league_name, orders.board, orders.game)
        if joined.league != self._joined.league:
            self._undelivered = UndeliveredGames(membership.games_folder(self._home, joined.league))
        if (joined != self._joined or orders.session != self._session) and not self._closed:
            with suppress(BadInput):  # On a full disk the game's own record complains.
                membership.save(self._home, joined)
        if orders.session != self._session:
            self._undelivered.offer_again()
        self._joined, self._session = joined, orders.session
        if orders.receipt:
            self._undelivered.signed_for(orders.receipt)


def _live(open_game: OpenGame, ticket: str) -> LiveScore:
    state, rules = open_game.state, open_game.rules
    now, clocks = state.situation, state.clocks
    return LiveScore(
        ticket,
        now.score.home,
        now.score.away,
        words.period_name(now.period, rules),
        clocks.game.left_s if timing.timed(now, rules) else None,
        clocks.game.running and not clocks.still,
        open_game.headline,
        clocks.count.name.value if clocks.count else "",
        clocks.count.left_s if clocks.count else 0.0,
        clocks.held,
    )
