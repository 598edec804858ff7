"""The host's own process. A room full of phones must not slow the referee's window."""

import multiprocessing
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from common import logs
from common.backup import leagues
from common.errors import BadInput
from gui.model.hosting.view import HostView, view_of
from gui.web import serving
from gui.web.site import Site
from league.file import LeagueFile
from league.network import broker, codes
from league.network.server import Where

_LOOK_EVERY_S = 0.25
_PORTS_TRIED = 10
_ENDS_WITHIN_S = 10.0
_NEW_PASSWORD = "new password"


class HostProcess:
    """The console's end. No call but `close` waits."""

    def __init__(self, path: Path, home: Path, address: str) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would inherit Qt and its threads.
        self._pipe, far_end = context.Pipe()
        self.address = address
        self._process = context.Process(
            target=_host, args=(path, home, address, far_end), name="buzzref host", daemon=True
        )
        self._process.start()
        far_end.close()

    def news(self) -> HostView | None:
        """The latest, if there is any. Raises `BadInput` once the process has ended."""
        latest = None
        try:
            while self._pipe.poll():
                latest = self._pipe.recv()
                if isinstance(latest, str):
                    raise BadInput(latest)
        except (EOFError, OSError):
            raise BadInput("Hosting stopped unexpectedly. The league is safe.") from None
        return latest

    def forget_password(self) -> None:
        with suppress(OSError):  # `news` tells of it.
            self._pipe.send(_NEW_PASSWORD)

    def close(self) -> None:
        self._pipe.close()
        self._process.join(_ENDS_WITHIN_S)
        self._process.kill()
        self._process.join()


def _host(path: Path, home: Path, address: str, pipe: Connection) -> None:
    """Runs until the console closes its end of the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with logs.kept("host"), suppress(EOFError, ConnectionError):
        try:
            port, where = _free_port(address, serving.PORT), Where(address, _free_port(address, codes.PORT))
            with (
                LeagueFile(path) as file,
                serving.serving(file, home, address, port, where, takes_seat=False) as (
                    site,
                    answer_requests,
                ),
            ):
                leagues.note(home, path)
                threading.Thread(target=answer_requests, name="pages", daemon=True).start()
                _report(site, pipe)
        except BadInput as refusal:
            pipe.send(str(refusal))


def _report(site: Site, pipe: Connection) -> None:
    sent = None
    while True:
        with suppress(BadInput):  # The file is away for now, and the pages say so.
            if (view := view_of(site)) != sent:
                pipe.send(sent := view)
        if pipe.poll(_LOOK_EVERY_S) and pipe.recv() == _NEW_PASSWORD:
            site.host.host_secrets.keep(password_hash="")


def _free_port(address: str, usual: int) -> int:
    """The usual one if it can be, so that codes and bookmarks last."""
    for port in range(usual, usual + _PORTS_TRIED):
        with suppress(BadInput):
            for one in serving.listened_on(address):
                broker.check_free(one, port, "")
            return port
    raise BadInput(f"Cannot listen on '{address}', at port {usual} or the next {_PORTS_TRIED - 1}.")
