"""One log on disk for all of Buzzref's processes. Code writes to it through the standard `logging`.

The files are numbered upwards and never renamed, so processes need no lock to share them.
"""

import faulthandler
import logging
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from queue import SimpleQueue
from types import TracebackType

FILE_BYTES = 1_000_000
FILES = 5
FAULTS = "faults.log"
_ENTRY_CHARS = 20_000
_WAITING = 500
_REPEAT_S = 60
_FOLDER = "BUZZREF_LOGS"
"""How a process learns the folder from the one that started it."""
_OURS = ("buzzref", "common", "controller", "game", "gui", "league", "vision")
_log = logging.getLogger(__name__)


@contextmanager
def kept(process: str, folder: Path | None = None) -> Iterator[None]:
    """Keep the log while the block runs, with whatever ends it or any thread by surprise.

    With no folder it joins its parent's log, if there is one. Nothing here raises, or makes a caller wait.
    """
    place = str(folder.absolute()) if folder else os.environ.get(_FOLDER)
    if not place:
        yield
        return
    with ExitStack() as undo:
        _pass_on(place, undo)
        sender = _Sender()
        writer = _Writer(process, Path(place), sender)
        listener = QueueListener(sender.waiting, writer)
        listener.start()
        undo.callback(_finish, listener, writer)
        logging.root.addHandler(sender)
        undo.callback(logging.root.removeHandler, sender)
        for logger in map(logging.getLogger, _OURS):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.INFO)
        _catch_exceptions(undo)
        _catch_faults(Path(place), undo)
        try:
            yield
        except Exception as error:
            _log_uncaught("The process failed", error)
            raise


def files(folder: Path) -> list[Path]:
    """Oldest first."""
    return [_file(folder, number) for number in _numbers(folder)]


def last_failure(folder: Path) -> datetime | None:
    """When an exception last went uncaught."""
    for path in reversed(files(folder)):
        with suppress(OSError, ValueError):
            if times := re.findall(rb"^(\S+ \S+) \S+ CRITICAL ", path.read_bytes(), re.MULTILINE):
                return datetime.fromisoformat(times[-1].decode())
    return None


class _Sender(QueueHandler):
    """Drops entries, and counts them, while the disk is too slow to take them."""

    def __init__(self) -> None:
        self.waiting: SimpleQueue[logging.LogRecord] = SimpleQueue()
        super().__init__(self.waiting)
        self.dropped = 0

    def emit(self, record: logging.LogRecord) -> None:
        if self.waiting.qsize() >= _WAITING:
            self.dropped += 1
        else:
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        self.dropped += 1


class _Writer(logging.Handler):
    """Runs on the listener's thread, and owns the files."""

    def __init__(self, process: str, folder: Path, sender: _Sender) -> None:
        super().__init__()
        self._process, self._folder, self._sender = process, folder, sender
        self._unwritten = self._owned_up = self._repeats = 0
        self._last, self._since_s = "", 0.0

    def emit(self, record: logging.LogRecord) -> None:
        """A fault on every frame must not push the story of how it began out of the log."""
        text = record.getMessage().rstrip()
        if len(text) > 2 * _ENTRY_CHARS:
            text = f"{text[:_ENTRY_CHARS]}\n{text[-_ENTRY_CHARS:]}"
        if text == self._last and 0 <= record.created - self._since_s < _REPEAT_S:
            self._repeats += 1
            return
        self.write_repeats()
        self._last, self._since_s = text, record.created
        self._write(record.levelname, text, datetime.fromtimestamp(record.created))
        if record.levelno >= logging.ERROR and record.name != __name__ and sys.stderr:
            with suppress(OSError, ValueError):
                print(text, file=sys.stderr, flush=True)

    def createLock(self) -> None:
        self.lock = None  # Python takes each handler's lock at exit, and a stalled disk would hold this one.

    def handle(self, record: logging.LogRecord) -> bool:
        self.emit(record)
        return True

    def write_repeats(self) -> None:
        if self._repeats:
            self._write("INFO", f"Repeats of the entry before: {self._repeats}", datetime.now())
        self._repeats = 0

    def _write(self, level: str, text: str, when: datetime) -> None:
        start = f"{when.astimezone().isoformat(' ', 'milliseconds')} {self._process}[{os.getpid()}]"
        # Indented, so that only an entry's first line starts with a time, whatever a team is called.
        lines = f"{start} {level} " + "\n    ".join(text.splitlines()) + "\n"
        lost = self._sender.dropped + self._unwritten
        if lost > self._owned_up:
            lines = f"\n{start} WARNING Entries lost to a full or slow disk: {lost - self._owned_up}\n{lines}"
        try:
            _append(self._folder, lines.encode(errors="backslashreplace"))
            self._owned_up = lost
        except OSError:
            self._unwritten += 1


def _finish(listener: QueueListener, writer: _Writer) -> None:
    """A stalled disk must not keep the process from ending."""

    def write_the_rest() -> None:
        listener.stop()
        writer.write_repeats()

    finishing = threading.Thread(target=write_the_rest, name="log", daemon=True)
    finishing.start()
    finishing.join(2)


def _append(folder: Path, entry: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    numbers = _numbers(folder)
    newest = max(numbers, default=1)
    try:
        if numbers and _file(folder, newest).stat().st_size >= FILE_BYTES:
            newest += 1
    except FileNotFoundError:  # This process was held up while the others filled every file.
        newest = max(_numbers(folder), default=1)
    for number in numbers:
        if number <= newest - FILES:
            with suppress(OSError):  # Another process was first.
                _file(folder, number).unlink()
    with _file(folder, newest).open("ab", buffering=0) as log:
        if log.write(entry) < len(entry):
            raise OSError("The disk is full.")


def _file(folder: Path, number: int) -> Path:
    return folder / f"buzzref-{number:06}.log"


def _numbers(folder: Path) -> list[int]:
    names = (re.fullmatch(r"buzzref-([0-9]{6,})\.log", path.name) for path in folder.glob("*.log"))
    return sorted(int(name[1]) for name in names if name)


def _pass_on(place: str, undo: ExitStack) -> None:
    before, os.environ[_FOLDER] = os.environ.get(_FOLDER), place
    if before is None:
        undo.callback(os.environ.pop, _FOLDER, None)
    else:
        undo.callback(os.environ.update, {_FOLDER: before})


def _log_uncaught(words: str, error: BaseException | None) -> None:
    if isinstance(error, Exception):
        _log.critical(words, exc_info=error)


def _catch_exceptions(undo: ExitStack) -> None:
    """Python still prints them. Qt hands the exceptions of its slots to `sys.excepthook`."""
    in_main, in_thread = sys.excepthook, threading.excepthook

    def main_failed(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        _log_uncaught("Nothing caught this", error)
        in_main(kind, error, trace)

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        _log_uncaught(f"The thread '{failure.thread and failure.thread.name}' failed", failure.exc_value)
        in_thread(failure)

    sys.excepthook, threading.excepthook = main_failed, thread_failed
    undo.callback(setattr, sys, "excepthook", in_main)
    undo.callback(setattr, threading, "excepthook", in_thread)


def _catch_faults(folder: Path, undo: ExitStack) -> None:
    """A crash in compiled code can write only to a file that is already open."""
    if faulthandler.is_enabled():
        return
    path = folder / FAULTS
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        faults = undo.enter_context(path.open("ab", buffering=0))
        if faults.tell() >= FILE_BYTES:
            latest = path.read_bytes()[-FILE_BYTES // 4 :]
            faults.truncate(0)  # In place: other processes hold it open.
            faults.write(latest)
        faulthandler.enable(faults)
        undo.callback(faulthandler.disable)
