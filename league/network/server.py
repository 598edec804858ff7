"""A running host: its broker, its transports and the thread that works them."""

import logging
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from common.errors import BadInput
from league.file import LeagueFile
from league.network import broker, codes, membership
from league.network.codes import BoardKeys, Code
from league.network.host import Host
from league.network.host_secrets import HostSecrets
from league.network.messages import Report, topic
from league.network.transports import BrokerTransport, FolderTransport, Transport

LOOPBACK = "127.0.0.1"
RETRY_S = 3.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Where:
    """The broker's place."""

    address: str = LOOPBACK
    port: int = codes.PORT
    theirs: bool = False
    """Someone else runs it."""


class HostServer:
    """Owns the host, its transports and their thread."""

    def __init__(self, file: LeagueFile, home: Path, where: Where, takes_seat: bool = True) -> None:
        """With `takes_seat`, this computer's console becomes the board of a league that has only one."""
        self.host = Host(file, HostSecrets(home, file.read().id))
        self.broker = broker.Broker(self.host.host_secrets.folder, where.address, where.port)
        self._home, self.where, self._takes_seat = home, where, takes_seat
        self._boards: list[BoardKeys] = []
        self._fitted: object = None
        self._post: Transport | None = None
        self._transport: Transport | None = None
        self._retry_s, self._file_trouble = 0.0, ""
        self.broker_trouble: BadInput | None = None
        self._closed = False
        self._work()
        self._thread = threading.Thread(target=self._run, name="host", daemon=True)
        self._thread.start()

    @property
    def needs_broker(self) -> bool:
        """One board on this computer needs none."""
        shared = self.where.address != LOOPBACK and broker.find_program() is not None
        return len(self._boards) > 1 or self.where.theirs or shared

    @property
    def trouble(self) -> str:
        place, transport = f"{self.where.address}:{self.where.port}", self._transport
        if transport and self.where.theirs and transport.refused:
            return (
                f"The broker at '{place}' refuses the host's password. Its owner must add the accounts in "
                f"the files 'passwords' and 'access' in '{self.host.host_secrets.folder}'."
            )
        if transport and self.where.theirs and not transport.connected:
            return f"Waiting for the broker at '{place}' to answer."
        return self._file_trouble or str(self.broker_trouble or "")

    def code(self, board: int) -> Code:
        place = (self.where.address, self.where.port) if self.needs_broker else (LOOPBACK, codes.NO_BROKER)
        return Code(*place, self.host.host_secrets.board_secret(board))

    @property
    def own_code(self) -> Code:
        """Board 1's, for a console on this computer. It needs no broker."""
        return Code(LOOPBACK, codes.NO_BROKER, self.host.host_secrets.board_secret(1))

    def _run(self) -> None:
        while not self._closed:
            self.host.has_work.wait(0.25)
            try:
                self._work()
            except Exception:  # One game's fault must not end the day for every board.
                _log.exception("The host could not handle a board's message.")
                time.sleep(0.25)

    def _work(self) -> None:
        try:
            self._fit()
            self.host.work()
            self._file_trouble = ""
        except BadInput as error:
            if str(error) != self._file_trouble:
                _log.warning("%s", error)
            self._file_trouble = str(error)

    def _fit(self) -> None:
        """Follow the number of boards and their codes, and restart a broker that has died."""
        league, host_secrets = self.host.file.read(), self.host.host_secrets
        wanted = (league.boards, bool(league.clubs), host_secrets.kept.renewals)
        changed = wanted != self._fitted
        if changed:
            self._boards = [host_secrets.board_keys(board) for board in range(1, league.boards + 1)]
            self.host.admit(self._boards)
            self._open_post(seat_here=self._takes_seat and league.boards == 1 and bool(league.clubs))
            self._fitted, self.broker_trouble = wanted, None
        if not self.needs_broker:
            return
        try:
            if self.where.theirs:
                if changed:
                    hashed = broker.find_program("mosquitto_passwd") is not None
                    broker.write_accounts(host_secrets.folder, host_secrets.host_keys(), self._boards, hashed)
            elif changed or (not self.broker.running and time.monotonic() > self._retry_s):
                _log.info("Starting the broker for %d boards.", len(self._boards))
                self._retry_s = time.monotonic() + RETRY_S
                self.broker.start(host_secrets.host_keys(), self._boards)
                self.broker_trouble = None
        except BadInput as error:
            self.broker_trouble = error
        if self._transport is None and (self.where.theirs or self.broker.running):
            place = (self.where.address, self.where.port)
            self._transport = BrokerTransport(
                *place, host_secrets.host_keys(), topic("+", Report), self._from_broker
            )

    def _open_post(self, seat_here: bool) -> None:
        if self._post:
            self._post.close()
        folder, name = membership.post_folder(self._home), self._boards[0].name
        self._post = FolderTransport(folder, topic(name, Report), self._from_post)
        if seat_here:
            membership.save(self._home, membership.with_code(self._home, self.own_code))

    def _from_broker(self, subject: str, payload: bytes) -> None:
        if self._transport:
            self.host.hear(subject, payload, self._transport.send)

    def _from_post(self, subject: str, payload: bytes) -> None:
        if self._post:
            self.host.hear(subject, payload, self._post.send)

    def close(self) -> None:
        self._closed = True
        self.host.has_work.set()
        self._thread.join()
        for transport in (self._post, self._transport):
            if transport:
                transport.close()
        self.broker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
