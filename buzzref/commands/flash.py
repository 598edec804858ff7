"""`buzzref flash`: build the firmware and upload it."""

import argparse
import os
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from buzzref import arguments
from buzzref.commands import Subparsers
from common.errors import BadInput
from common.files import output


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "flash",
        help="put Buzzref's firmware on an Arduino",
        description="Build the firmware and upload it to an Arduino Nano or Uno, replacing its program.",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--port", help="the Arduino's serial port (default: the only one plugged in)")
    where.add_argument("--output", type=Path, metavar="FILE.hex", help="save the firmware; upload nothing")
    arguments.add_force(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from controller.board.drivers import flashing

    if args.output:
        with (
            output(args.output, force=args.force) as scratch,
            tempfile.TemporaryDirectory(prefix="buzzref-") as folder,
        ):
            scratch.write_bytes(flashing.build(Path(folder)).read_bytes())
        print(f"Saved the firmware as {args.output}.")
        return
    flash(args.port, partial(print, flush=True))
    print("The firmware answers. Wire the rig, then run 'buzzref board check'.")


def flash(named_port: str | None = None, say: Callable[[str], object] = lambda _: None) -> None:
    """Build, upload, and check that it answers."""
    from buzzref.boards import connected, open_board
    from controller.board.drivers import flashing

    flashing.need("avr-gcc", "avrdude")
    port = _free_port(named_port)
    say(f"Flashing the Arduino on {port}. An old Nano can take a minute.")
    with tempfile.TemporaryDirectory(prefix="buzzref-") as folder:
        flashing.upload(flashing.build(Path(folder)), port)
    with closing(open_board(f"serial:{port}")) as board:
        status = connected(board)
    if status.blockers and not status.latched:
        raise BadInput(f"The firmware was written, but: {' '.join(status.blockers)}")


def _free_port(named: str | None) -> str:
    from controller.board.drivers.linked import LinkDown
    from controller.board.drivers.serial_link import NO_ARDUINO, arduino_ports, open_port

    ports = arduino_ports() if named is None else [named]
    if not ports:
        raise BadInput(NO_ARDUINO)
    if len(ports) > 1:
        raise BadInput(
            f"Several ports could be the Arduino: {', '.join(ports)}. Name one with --port, or leave one."
        )
    try:
        open_port(ports[0]).close()
    except LinkDown as error:
        raise BadInput(str(error)) from error
    return str(Path(ports[0]).absolute()) if os.name == "posix" else ports[0]
