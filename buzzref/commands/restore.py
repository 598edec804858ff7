"""`buzzref restore`: bring a backup back."""

import argparse
from pathlib import Path

from buzzref.commands import Subparsers
from buzzref.home import home


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "restore",
        help="bring back the settings and data in a backup",
        description="Bring back the settings and data in a backup. Nothing is deleted: a file that it "
        "replaces is moved to the folder 'replaced'.",
    )
    parser.add_argument("backup", type=Path, metavar="FILE", help="a file from 'buzzref backup'")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from common import locks
    from common.backup.restoring import restore
    from common.backup.unpacking import unpack

    with locks.without_console(home()):
        unpacked = unpack(args.backup, home())
        print(unpacked.words, restore(unpacked, home()), sep="\n")
