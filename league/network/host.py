"""The host's side of the link: it hears the boards, files their logs and tells them what comes next."""

import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from common.errors import BadInput
from common.text import is_printable, quoted, tidy
from league import stored_tickets
from league.database import StorageFailure
from league.file import LeagueFile
from league.league import League
from league.network import assignments, messages
from league.network.codes import BoardKeys
from league.network.host_secrets import HostSecrets
from league.network.messages import Announcement, ClockCommand, LiveScore, Orders, Receipt, Report, RoundClock
from league.played import tickets
from league.stored_tickets import Ticket

LEAD_S = 0.4
"""A clock command is sent this far ahead, so that near and far boards obey it together."""
ANNOUNCED_S = 120.0
MOST_WAITING = 5000
Reply = Callable[[str, bytes], None]


@dataclass(frozen=True, slots=True)
class Heard:
    """The last word from a board."""

    keys: BoardKeys
    reply: Reply
    sitting: str
    sent_s: float
    heard_s: float
    live: LiveScore | None
    ticket: Ticket | None


class Host:
    """Owns what each board last said, and the orders that it is sent."""

    def __init__(
        self,
        file: LeagueFile,
        host_secrets: HostSecrets,
        clock: Callable[[], float] = time.monotonic,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.file, self.host_secrets, self.clock, self.today = file, host_secrets, clock, today
        self.heard: dict[int, Heard] = {}
        self.dealt: assignments.Dealt = {}
        self.notices: deque[str] = deque(maxlen=20)
        """What the boards' games have done that the host should know of."""
        self.clocks = ClockCommand(False, clock()) if host_secrets.kept.paused else None
        self.has_work = threading.Event()
        self._session, self._league = secrets.token_hex(8), file.read()
        self._setbacks = file.setbacks
        self._boards: dict[str, tuple[int, BoardKeys]] = {}
        self._waiting: deque[tuple[str, bytes, float, Reply]] = deque(maxlen=MOST_WAITING)
        self._announced: list[tuple[float, Announcement]] = []
        self._dealt_for: tuple[League, tuple[int, int], date] | None = None
        kept = host_secrets.kept
        self._round_clock = (kept.round_clock, clock() - max(0.0, time.time() - kept.round_clock_at))

    def admit(self, boards: list[BoardKeys]) -> None:
        self._boards = {messages.topic(keys.name, Report): (n, keys) for n, keys in enumerate(boards, 1)}
        self.heard = {n: heard for n, heard in self.heard.items() if heard.keys in boards[n - 1 : n]}

    def connected(self, board: int) -> bool:
        heard = self.heard.get(board)
        return heard is not None and self.clock() - heard.heard_s < messages.SILENT_S

    # What the boards say.

    def hear(self, topic: str, payload: bytes, reply: Reply) -> None:
        """From any thread. `work` does the rest."""
        if topic in self._boards and len(payload) <= messages.MOST_BYTES:
            self._waiting.append((topic, payload, self.clock(), reply))
            self.has_work.set()

    def work(self) -> None:
        """File all that was heard in one transaction. A log is signed for only once it is on the disk."""
        self.has_work.clear()
        receipts: dict[int, Receipt | None] = {}
        if self._waiting:
            with self.file.writing():
                for _ in range(len(self._waiting)):
                    self._take(*self._waiting.popleft(), receipts)
        before, league = self.dealt, self.file.read()
        if self._setbacks != self.file.setbacks:
            # To the boards it is a host that has started again, so they send all their games once more.
            self._setbacks, self._session = self.file.setbacks, secrets.token_hex(8)
            self.notices.append("The league's file was replaced by an earlier copy. Check the results.")
        with self.file.reading():
            basis, old = (league, self.host_secrets.kept.opened, self.today()), self._dealt_for
            if old is None or old[0] is not league or old[1:] != basis[1:]:
                self.dealt = assignments.deal(self.file, *basis[1:])
                self._dealt_for, self._league = basis, league
        changed = [
            board
            for board in self.heard
            if before is not self.dealt and before.get(board) != self.dealt.get(board)
        ]
        for board in dict.fromkeys((*receipts, *changed)):
            self._send(board, receipts.get(board))

    def _take(
        self, topic: str, payload: bytes, heard_s: float, reply: Reply, receipts: dict[int, Receipt | None]
    ) -> None:
        board, keys = self._boards.get(topic, (0, None))
        report = messages.unseal(Report, payload, keys) if keys else None
        last = self.heard.get(board)
        if (
            not keys
            or not report
            or (last and last.sitting == report.sitting and report.sent_s < last.sent_s)
        ):
            return
        ticket = self._ticket(report.live.ticket, board) if report.live else None
        live = report.live if ticket else None
        self.heard[board] = Heard(keys, reply, report.sitting, report.sent_s, heard_s, live, ticket)
        receipts.setdefault(board, None)
        if delivery := report.delivery:
            receipts[board] = Receipt(
                delivery.ticket, delivery.log.revision, self._file(delivery, board)[:300]
            )

    def _ticket(self, name: str, board: int) -> Ticket | None:
        with self.file.reading() as stored:
            ticket = stored_tickets.find(stored, name)
        return ticket if ticket and ticket.board == board else None

    def _file(self, delivery: messages.Delivery, board: int) -> str:
        """Gives the reason for refusing it, if there is one."""
        ticket = self._ticket(delivery.ticket, board)
        if ticket is None:
            return "The host did not give one of these games to this board."
        try:
            self.notices.extend(tickets.deliver(self.file, ticket, delivery.log, self.today()))
        except StorageFailure:
            raise
        except BadInput as error:
            return str(error)
        except Exception:  # It would undo the other boards' games in this transaction, again and again.
            logging.getLogger(__name__).exception("The host could not file a game from board %d.", board)
            return "The host cannot read the game's log."
        if not ticket.revision or ticket.final != (delivery.log.final is not None):
            self._dealt_for = None
        return ""

    # What the host says.

    def set_clocks(self, run: bool) -> None:
        self.clocks = ClockCommand(run, self.clock() + LEAD_S)
        self._tell_all()
        self.host_secrets.keep(paused=not run)

    @property
    def paused(self) -> bool:
        return self.clocks is not None and not self.clocks.run

    @property
    def round_clock(self) -> RoundClock | None:
        """It ends with its round."""
        (reading, at_s), timed = self._round_clock, self.host_secrets.kept.round_clock_for
        if reading and timed:
            season, number = self._season_and_round()
            if season != timed[0] or not (number == timed[1] or 0 < number < timed[1]):
                return None
        return reading and reading.after(self.clock() - at_s)

    def set_round_clock(self, reading: RoundClock | None) -> None:
        timed = self._season_and_round()
        self.host_secrets.keep(round_clock=reading, round_clock_at=time.time(), round_clock_for=timed)
        self._round_clock = (reading, self.clock())
        self._tell_all()

    def _season_and_round(self) -> tuple[int, int]:
        return self.file.read().season, self.round or 0

    @property
    def announcements(self) -> tuple[Announcement, ...]:
        return tuple(one for at_s, one in self._announced if self.clock() - at_s < ANNOUNCED_S)

    @property
    def last_announced(self) -> str:
        """Its id, which is another after each."""
        return self._announced[-1][1].id if self._announced else self._session

    def announce(self, text: str) -> None:
        words = tidy(text[:2000])
        if not 0 < len(words) <= 300 or not is_printable(words):
            raise BadInput(f"An announcement has 1 to 300 letters, unlike {quoted(text)}. Type it again.")
        self._announced = [*self._announced[-2:], (self.clock(), Announcement(secrets.token_hex(4), words))]
        self._tell_all()

    @property
    def round(self) -> int | None:
        return assignments.current_round(self.file.read(), self.host_secrets.kept.opened)

    def open_round(self, number: int) -> None:
        """Boards whose teams are free go on, without waiting for a slow game. Round 0 takes that back."""
        with self.file.writing():  # So that no deal comes in between.
            self.host_secrets.keep(opened=(self.file.read().season, number))
            if not number:
                assignments.call_back(self.file)
        self.has_work.set()

    def _tell_all(self) -> None:
        for board in list(self.heard):
            self._send(board)

    def _send(self, board: int, receipt: Receipt | None = None) -> None:
        if heard := self.heard.get(board):
            dealt = self.dealt.get(board)
            orders = Orders(
                session=self._session,
                sitting=heard.sitting,
                echo_s=heard.sent_s,
                heard_s=heard.heard_s,
                sent_s=self.clock(),
                league=self._league.id,
                league_name=self._league.name,
                board=board,
                game=dealt[1] if dealt else None,
                receipt=receipt,
                clocks=self.clocks,
                round_clock=self.round_clock,
                announcements=self.announcements,
            )
            heard.reply(messages.topic(heard.keys.name, Orders), messages.seal(orders, heard.keys))
