"""Putting a host together: the league's file, the link to the boards, and the web server."""

import argparse
import logging
import signal
import socket
import sys
from contextlib import ExitStack

from waitress.server import create_server

from buzzref.arguments import port
from buzzref.commands.host.address import shared_address
from buzzref.commands.league.jobs import create_league, open_league
from buzzref.home import home
from buzzref.terminal import show
from common import locks
from common.errors import BadInput
from gui.web.app import MOST_REQUEST_BYTES, make_app
from gui.web.site import Site
from league.network import broker, codes
from league.network.server import LOOPBACK, HostServer, Where

_MQTT_PORT = 1883


def _existing_broker(text: str) -> Where:
    name, colon, digits = text.partition(":")
    try:
        number = port(digits) if colon else _MQTT_PORT
        return Where(socket.gethostbyname(name or "?"), number, theirs=True)
    except (OSError, ValueError, argparse.ArgumentTypeError):
        raise BadInput(
            f"Cannot find the broker '{text}'. Write it like 192.168.1.5 or pi.local:1883."
        ) from None


def host(args: argparse.Namespace) -> None:
    address = LOOPBACK if args.share is None else shared_address(args.share)
    where = _existing_broker(args.broker) if args.broker else Where(address, args.broker_port or codes.PORT)
    if where.theirs and where.address == LOOPBACK:
        where = Where(address, where.port, theirs=True)  # 'localhost' means nothing to another board.
    addresses = list(dict.fromkeys((address, LOOPBACK)))
    for one in addresses:
        broker.check_free(one, args.port, "If another host is running, stop it; or choose another --port.")
    with ExitStack() as stack:
        stack.enter_context(locks.as_host(home()))
        path, is_new = args.league, not args.league.exists()
        file = stack.enter_context(create_league(path) if is_new else open_league(path))
        host_server = stack.enter_context(HostServer(file, home(), where))
        if args.new_password:
            host_server.host.host_secrets.keep(password_hash="")
        site = Site(host_server, f"http://{address}:{args.port}/")
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            make_app(site),
            listen=" ".join(f"{one}:{args.port}" for one in addresses),
            threads=6,
            connection_limit=400,
            channel_timeout=30,
            asyncore_use_poll=True,
            max_request_body_size=2 * MOST_REQUEST_BYTES,
        )
        stack.callback(server.close)
        _greet(site, f"http://{LOOPBACK}:{args.port}/", args.share is not None, is_new)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        server.run()


def _greet(site: Site, here: str, shared: bool, is_new: bool) -> None:
    has_password = site.host.host_secrets.kept.password_hash
    lines = [
        f"Hosting {site.league.name}. Ctrl-C stops.",
        # Or a mistyped name would look like a league that has lost its games.
        (f"There was no '{site.file.path}', so this is a new league." if is_new else ""),
        f"Your pages:  {here}host"
        if has_password
        else f"Choose your password at {here}host/welcome?key={site.key}",
        f"Spectators:  {site.url}" + ("" if shared else " (this computer only: --share lets the network in)"),
        site.host_server.trouble,
    ]
    show("\n".join(filter(None, lines)))
