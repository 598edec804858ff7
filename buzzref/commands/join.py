"""`buzzref join`: make this computer one of a host's boards."""

import argparse
import time

from buzzref.commands import Subparsers
from common.errors import BadInput

WAIT_S = 15.0


def register(subparsers: Subparsers) -> None:
    about = "Join a host's tournament as one of its boards, and send the games that it lacks."
    parser = subparsers.add_parser("join", help=about, description=about)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "code", nargs="*", default=[], metavar="CODE", help="this board's, from the host's Boards page"
    )
    what.add_argument("--leave", action="store_true", help="forget the host; the games stay on this disk")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from buzzref.home import home
    from buzzref.terminal import show
    from league.network import membership
    from league.network.client import BoardClient

    if args.leave:
        membership.forget(home())
        show("This board has no host now.")
        return
    code = " ".join(args.code)  # It may have been typed with spaces for its dashes.
    client = BoardClient.join(code, home())
    try:
        deadline = time.monotonic() + WAIT_S
        while not (client.settled or client.refused) and time.monotonic() < deadline:
            time.sleep(0.05)
        if client.refused:
            raise BadInput(f"The host does not know the code '{code}'. Copy it from its Boards page.")
        if not client.connected:
            raise BadInput(
                f"No host answered to the code '{code}'. Check that the host is running and shares "
                "its league, and that both computers are on one network."
            )
        show(client.status)
        if game := client.next_game:
            show(f"{game.title}: {game.away.name} at {game.home.name}. Run 'buzzref' to play it.")
    finally:
        client.close()
