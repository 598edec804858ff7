"""The league that this console hosts. It is remembered, and hosted again at the next start."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from common.errors import BadInput
from common.saver import Saver
from gui.model.background import in_background
from gui.model.factories import Factories
from league.network.client import BoardClient
from league.network.private_files import FORMAT, read_private, write_private
from league.network.server import LOOPBACK

if TYPE_CHECKING:
    from gui.model.hosting.process import HostProcess
    from gui.model.hosting.view import HostView

_LOOK_FOR_A_NETWORK_EVERY_S = 10.0
_RETRY_EVERY_S = 30.0


class Hosted(msgspec.Struct, frozen=True):
    """The contents of `hosted.json`."""

    league: str = ""
    """Its file. Empty while none is hosted."""
    shared: bool = True
    format: int = FORMAT


class Hosting:
    """Owns the host's process, and this console's seat in the league."""

    def __init__(self, factories: Factories, saver: Saver) -> None:
        self._factories, self._saver = factories, saver
        self._path = factories.home / "hosted.json"
        self.hosted, self.failure = Hosted(), ""
        self.view: HostView | None = None
        self._process: HostProcess | None = None
        self._starting: Future[HostProcess] | None = None
        self._ended: Future[None] = in_background(lambda: None)
        self._next_look_s, self._seat_was_offered, self._was_chosen = 0.0, False, False
        try:
            self.hosted = read_private(self._path, Hosted, "Choose the league again") or self.hosted
        except BadInput as refusal:
            self.failure = str(refusal)

    @property
    def is_on_the_network(self) -> bool:
        return self._process is not None and self._process.address != LOOPBACK

    def host(self, league: Path) -> None:
        self._change(league=str(league.absolute()))
        self._seat_was_offered, self._was_chosen = False, True

    def share(self, shared: bool) -> None:
        self._change(shared=shared)

    def stop(self, client: BoardClient | None) -> BoardClient | None:
        """Gives the console's client afterwards. Its games stay on the disk, for when it is hosted again."""
        if client and self.is_seated(client):
            client.leave()
            client = None
        self._change(league="")
        return client

    def forget_password(self) -> None:
        if self._process:
            self._process.forget_password()

    def is_seated(self, client: BoardClient | None) -> bool:
        return client is not None and self.view is not None and client.league == self.view.league

    def seat(self, client: BoardClient | None) -> BoardClient | None:
        """Makes this console board 1, and gives its new client."""
        if self.view is None or self.is_seated(client):
            return client
        if client:
            client.close()
        return BoardClient.join(self.view.own_code, self._factories.home)

    def step(self, client: BoardClient | None) -> BoardClient | None:
        """Gives the console's client: the same one, unless it has just become the league's only board."""
        if not self.hosted.league:
            return client
        try:
            self._keep_running()
        except BadInput as refusal:
            self._end()
            self.failure, self._next_look_s = str(refusal), self._factories.clock() + _RETRY_EVERY_S
        view = self.view
        if view and view.has_teams and view.boards == 1 and not self._seat_was_offered:
            self._seat_was_offered = True
            # A console that is away at another host's tournament stays there through a restart.
            if client is None or self._was_chosen:
                return self.seat(client)
        return client

    def close(self) -> None:
        self._end()
        self._ended.exception()  # Waits, since a restore needs the league's files closed.

    def _change(self, **changes: object) -> None:
        self.hosted = msgspec.structs.replace(self.hosted, **changes)
        self._saver.ask(self._path, partial(write_private, self._path, self.hosted))
        self._end()
        self.failure, self._next_look_s = "", 0.0

    def _keep_running(self) -> None:
        if self._starting and self._starting.done():
            starting, self._starting = self._starting, None
            self._process = starting.result()
        if self._process and (view := self._process.news()):
            self.view, self.failure = view, ""
        now_s = self._factories.clock()
        if self._starting or now_s < self._next_look_s:
            return
        self._next_look_s = now_s + _LOOK_FOR_A_NETWORK_EVERY_S
        # At a Pi's boot the Wi-Fi may come up after the console. One that drops out is waited for.
        address = self._process.address if self._process else LOOPBACK
        with suppress(BadInput):
            address = self._factories.local_address() if self.hosted.shared else LOOPBACK
        if self._process is None or self._process.address != address:
            self._end()
            self._starting = in_background(
                partial(self._start, self._ended, Path(self.hosted.league), address)
            )

    def _start(self, ended: Future[None], league: Path, address: str) -> "HostProcess":
        from gui.model.hosting.process import HostProcess  # Most consoles never need the web server.

        ended.exception()
        return HostProcess(league, self._factories.home, address)

    def _end(self) -> None:
        process, starting, earlier = self._process, self._starting, self._ended
        self._process = self._starting = self.view = None

        def end() -> None:
            earlier.exception()
            if old := starting.result() if starting else process:
                old.close()

        if process or starting:
            self._ended = in_background(end)
