"""`buzzref demo`: simulated plays, called by the live loop with no window."""

import argparse
import json
import sys
from statistics import median

from buzzref.commands import Subparsers
from common.errors import BadInput

MOST_PLAYS = 1000


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "demo",
        help="call simulated plays, with no window",
        description="Run the live loop on the simulated rig, and compare its calls with the truth.",
    )
    parser.add_argument("--plays", type=int, default=5, metavar="N", help=f"1 to {MOST_PLAYS} (default: 5)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="chooses the plays (default: 0)")
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if not 1 <= args.plays <= MOST_PLAYS:
        raise BadInput(f"Cannot run '{args.plays}' plays. Give 1 to {MOST_PLAYS}.")
    if not args.json:
        tell_plays(args.plays, args.seed)
        return
    from tqdm import tqdm

    from buzzref.simulated.demo import Demo

    plays = tqdm(Demo(args.seed).plays(args.plays), total=args.plays, unit="play", leave=False, disable=None)
    rows = [
        {
            "call": play.call.kind,
            "certain": play.call.certain,
            "true_call": play.true_call,
            "stop_ms": None if play.stop_ms is None else round(play.stop_ms, 1),
        }
        for play in plays
    ]
    print(json.dumps(rows))


def tell_plays(count: int, seed: int) -> None:
    if sys.stderr.isatty():
        print("Setting up the simulated rig.", file=sys.stderr)
    from buzzref.simulated.demo import Demo
    from controller.calls.wording import call_words, reason_words, spoken, spot_words

    right, stops = 0, []
    for number, play in enumerate(Demo(seed).plays(count), 1):
        heading = filter(None, [call_words(play.call), spot_words(play.call, play.toward)])
        print(f"Play {number}: {'. '.join(heading)}.\n  {reason_words(play.call)}")
        stop = "" if play.stop_ms is None else f" The board stopped {play.stop_ms:.0f} ms after it."
        print(f"  What really happened: {spoken(play.true_call)}.{stop}", flush=True)
        right += play.right
        stops += [] if play.stop_ms is None else [play.stop_ms]
    timing = f" Median time to stop: {median(stops):.0f} ms." if stops else ""
    print(f"{right} of {count} simulated plays right and certain.{timing}")
