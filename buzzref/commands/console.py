"""`buzzref console`: the referee's window, on the simulated rig or a real one."""

import argparse
import logging
import os
import subprocess
import sys
from dataclasses import replace
from platform import platform, python_version

from buzzref import arguments
from buzzref.commands import Subparsers
from buzzref.commands.demo import tell_plays
from buzzref.memory_folder import memory_folder
from buzzref.version import __version__
from common.errors import BadInput

_PRINTED_PLAYS = 3
_TRY_QT = "from PySide6.QtWidgets import QApplication; QApplication([])"
_log = logging.getLogger(__name__)


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "console",
        help="open the referee's window (the default)",
        description="Open the referee's window. The options name a rig in place of one set up there.",
    )
    arguments.add_rig(parser)
    parser.add_argument("--full-screen", action="store_true", help="fill the screen, as at a Pi's boot")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    parts, no_window = arguments.named_rig(args), _why_no_window()
    if no_window and args.full_screen:
        # Not bad input: at boot the desktop may still be starting, and systemd should try again.
        _log.error("%s A full screen needs the desktop.", no_window)
        return 1
    if no_window and not parts:
        print(f"{no_window} Here are {_PRINTED_PLAYS} simulated plays instead.", flush=True)
        tell_plays(_PRINTED_PLAYS, 0)
        return 0
    from buzzref.rigs import check_names, factories

    if parts:
        check_names(parts)
    if no_window:
        raise BadInput(f"{no_window} A real rig needs the window: start it from the desktop.")
    from gui.app import show_console

    _log.info("Buzzref %s starts, with Python %s on %s", __version__, python_version(), platform())
    real = factories(parts)
    with memory_folder(real.home) as live_reels:
        status = show_console(replace(real, live_reels=live_reels), args.full_screen)
    _log.info("The console was closed")
    return status


def _why_no_window() -> str:
    if sys.platform != "linux":
        return ""
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return "There is no display."
    # Qt aborts the whole process when it cannot reach a display, so another process tries first.
    trial = subprocess.run([sys.executable, "-c", _TRY_QT], capture_output=True, text=True, errors="replace")
    if trial.returncode == 0:
        return ""
    complaint = next((line for line in trial.stderr.splitlines() if "Error" in line or "qt." in line), "")
    return f"The window cannot open ('{complaint or 'Qt did not start'}')."
