"""The command line: finds the command, runs it, and turns bad input into a plain message."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from buzzref import commands
from buzzref.home import log_folder
from buzzref.version import __version__
from common import logs
from common.errors import BadInput
from common.text import quoted

_BAD_PATH = (errno.EACCES, errno.ENAMETOOLONG, errno.ELOOP)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        super().__init__(**{"allow_abbrev": False, **options})
        # A point such as -5,20 is a value to be judged, not an unknown flag.
        self._negative_number_matcher = re.compile(r"^-\.?\d")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one `buzzref` command and return its exit status. With no command, open the console."""
    words = list(sys.argv[1:] if argv is None else argv) or ["console"]
    # A frame's jobs are tiny: a pool of spinning threads would only steal the camera's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    # With them, Windows can take 20 seconds to open a camera. It must be set before OpenCV is loaded.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # The libraries load many objects that never become garbage. Searching them took a third of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # An ASCII terminal must not choke on 34½.
    try:
        args = _parser(words[0]).parse_args(words)
    except SystemExit as stop:
        return _run(partial(int, stop.code or 0))
    with logs.kept(words[0], log_folder()):
        return _run(partial(args.run, args))


def _run(command: Callable[[], int | None]) -> int:
    try:
        status = command() or 0
        _flush_output()  # Here, where a failure can still be explained.
        return status
    except BadInput as error:
        print(f"buzzref: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _drop_output()
        return 141
    except OSError as error:
        if error.errno in _NO_ROOM:
            return _tell_of_no_room(error)
        # Even asking whether such a file exists raises, wherever that is done.
        if error.errno not in _BAD_PATH or error.filename is None:
            raise
        remedy = "Check its name, and that you may use its folder."
        print(f"buzzref: Cannot use {quoted(error.filename)}: {error.strerror}. {remedy}", file=sys.stderr)
        return 2


def _tell_of_no_room(error: OSError) -> int:
    try:
        _flush_output()
    except OSError:
        _drop_output()
    what = quoted(error.filename) if error.filename else "the output"
    with suppress(OSError):  # The messages may go to the same disk.
        print(f"buzzref: Cannot write {what}: {error.strerror}. Free some space.", file=sys.stderr)
    return 2


def _flush_output() -> None:
    if sys.stdout:
        sys.stdout.flush()


def _drop_output() -> None:
    """Or Python would try it again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser(first_word: str) -> argparse.ArgumentParser:
    parser = _Parser(prog="buzzref", description="The officiating rig for electric football.")
    parser.add_argument("--version", action="version", version=f"buzzref {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [first_word] if first_word in names else names:
        importlib.import_module(f"{commands.__name__}.{name}").register(subparsers)
    return parser
