"""`buzzref host`: run a tournament's boards and its web pages."""

import argparse
import re
from pathlib import Path

from buzzref.arguments import port
from buzzref.commands import Subparsers
from common.errors import BadInput


def register(subparsers: Subparsers) -> None:
    about = "Host a tournament or a season: the boards, and web pages for you and for spectators."
    parser = subparsers.add_parser("host", help=about, description=about, usage="%(prog)s LEAGUE [options]")
    parser.add_argument(
        "league", type=Path, nargs="?", metavar="LEAGUE", help="the league's file, made if it is missing"
    )
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let boards and phones on the network in; name this computer's address if it has several",
    )
    parser.add_argument("--port", type=port, default=8620, help="of the web pages (default: 8620)")
    broker = parser.add_mutually_exclusive_group()
    broker.add_argument(
        "--broker-port", type=port, metavar="PORT", help="of the host's own broker (default: 21883)"
    )
    broker.add_argument("--broker", metavar="HOST[:PORT]", help="use an MQTT broker that is running already")
    parser.add_argument(
        "--new-password", action="store_true", help="forget the host's password, to choose another"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from buzzref.commands.host.hosting import host

    if args.league is None:
        # In `--share cup.league`, the flag has taken the file's name for an address.
        if not args.share or re.fullmatch(r"[\d.]+", args.share):
            raise BadInput("Name the league's file, as in: buzzref host spring-cup.league --share")
        args.league, args.share = Path(args.share), ""
    host(args)
