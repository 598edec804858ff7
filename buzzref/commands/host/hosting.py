"""What `buzzref host` does."""

import argparse
import signal
import socket
import sys

from buzzref.arguments import port
from buzzref.commands.host.address import shared_address
from buzzref.commands.league.jobs import create_league, open_league
from buzzref.home import home
from buzzref.terminal import show
from common.errors import BadInput
from gui.web.serving import listened_on, serving
from gui.web.site import Site
from league.network import broker, codes
from league.network.server import LOOPBACK, Where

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
    for one in listened_on(address):
        broker.check_free(one, args.port, "If another host is running, stop it; or choose another --port.")
    path, is_new = args.league, not args.league.exists()
    with (
        create_league(path) if is_new else open_league(path) as file,
        serving(file, home(), address, args.port, where) as (site, answer_requests),
    ):
        if args.new_password:
            site.host.host_secrets.keep(password_hash="")
        _greet(site, f"http://{LOOPBACK}:{args.port}/", args.share is not None, is_new)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        answer_requests()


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
