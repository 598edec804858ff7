"""`buzzref backup`: all settings and data in one file."""

import argparse
from pathlib import Path

from buzzref.commands import Subparsers
from buzzref.home import home


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "backup",
        help="save all settings and data in one file",
        description="Save the settings, fields, speeds, games, clips and leagues in one ZIP file. "
        "The console and a host may go on running.",
    )
    add = parser.add_argument
    add("place", type=Path, metavar="FILE", help="a new file, or a folder in which to make one")
    add("--no-clips", action="store_true", help="leave out the plays' videos, which are most of it")
    add(
        "--also",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a file of your own, such as a field or a roster; give it once for each",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from common.backup.packing import back_up
    from gui.model.saved import own_rulesets

    print(back_up(home(), args.place, not args.no_clips, [*own_rulesets(home()), *args.also]))
