"""`buzzref board`: see a wired board's inputs, prove that off is off, or switch it off."""

import argparse
from contextlib import closing

from buzzref.commands import Subparsers
from common.errors import BadInput

_JOBS = {
    "check": "prove, step by step, that off is off",
    "status": "show the switches, the knob and anything that blocks a start",
    "off": "switch the motor off, as after a crash",
}


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("board", help="check a wired board", description="Check a wired board.")
    parser.set_defaults(run=run)
    chooser = parser.add_subparsers(dest="job", metavar="JOB", required=True)
    for name, words in _JOBS.items():
        job = chooser.add_parser(name, help=words, description=f"{words.capitalize()}.")
        job.add_argument(
            "--board", default="serial", help="serial (the default), serial:PORT, gpio or gpio-pwm"
        )


def run(args: argparse.Namespace) -> int:
    from buzzref.boards import connected, open_board
    from buzzref.terminal import confirm, say
    from controller.board.interface import StartRefused, Watching
    from controller.loop.bring_up import BringUp, CheckFailed, CheckUnfinished

    with closing(open_board(args.board)) as board:
        if isinstance(board, Watching):
            raise BadInput(f"The board '{args.board}' has no wires to Buzzref. Use its own switch.")
        status = connected(board)
        if status.blockers and (args.job == "check" or not status.latched):
            raise BadInput(" ".join(status.blockers))
        if args.job == "off":
            print("The motor is off.")
        elif args.job == "status":
            home, away = ("down" if down else "up" for down in status.switches)
            print(f"Board: {'DC, with levels' if status.has_levels else 'on/off'}")
            print(f"Hand switches: home {home}, away {away}")
            print(f"Knob: {'none' if status.knob is None else f'{status.knob:.0%}'}")
            print("\n".join(status.blockers) or "Ready to start.")
        else:
            try:
                BringUp(board, say, confirm).check(cable=args.board.strip().lower().startswith("serial"))
            except (CheckFailed, StartRefused) as failure:
                print(f"FAILED. {failure}")
                unfinished = isinstance(failure, CheckUnfinished | StartRefused)
                _remember(args.board, False, "" if unfinished else str(failure))
                return 1
            print("Passed: off is off.")
            _remember(args.board, True)
    return 0


def _remember(driver: str, passed: bool, cause: str = "") -> None:
    """The console then knows it as if the test had been run there."""
    from buzzref.home import home
    from gui.model.set_up import off_is_off
    from gui.model.settings import SettingsFile

    file = SettingsFile(home())
    off_is_off.remember(file.settings, driver, passed, cause)
    file.save()
