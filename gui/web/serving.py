"""Putting a host together: the league's file, the link to the boards, and the web server."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from waitress.server import create_server

from common import locks
from gui.web.app import MOST_REQUEST_BYTES, make_app
from gui.web.site import Site
from league.file import LeagueFile
from league.network.server import LOOPBACK, HostServer, Where

PORT = 8620


def listened_on(address: str) -> list[str]:
    """The host's own computer can always reach it."""
    return list(dict.fromkeys((address, LOOPBACK)))


@contextmanager
def serving(
    file: LeagueFile, home: Path, address: str, port: int, where: Where, takes_seat: bool = True
) -> Iterator[tuple[Site, Callable[[], None]]]:
    """The site, and a function that answers its requests until the process ends."""
    with ExitStack() as stack:
        stack.enter_context(locks.as_host(home))
        league = file.read()
        with suppress(sqlite3.Error):  # A full disk must not stop the day.
            refusal = f"'{league.name}' is being hosted on this computer already. Stop that host first."
            stack.callback(locks.take(home / f".host-{league.id}.lock", refusal).close)
        site = Site(
            stack.enter_context(HostServer(file, home, where, takes_seat)), f"http://{address}:{port}/"
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            make_app(site),
            listen=" ".join(f"{one}:{port}" for one in listened_on(address)),
            threads=6,
            connection_limit=400,
            channel_timeout=30,
            asyncore_use_poll=True,
            max_request_body_size=2 * MOST_REQUEST_BYTES,
        )
        yield site, server.run
