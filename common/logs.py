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
from pathlib import Path
from queue import SimpleQueue
from traceback import TracebackException
from types import TracebackType
from typing import NamedTuple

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
        handler = _Handler(process, Path(place))
        undo.callback(handler.finish)
        logging.root.addHandler(handler)
        undo.callback(logging.root.removeHandler, handler)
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


class _Entry(NamedTuple):
    record: logging.LogRecord
    words: str
    trace: TracebackException | None


class _Handler(logging.Handler):
    """Hands each entry to a thread. Entries are dropped, and counted, if the disk is slow or full."""

    def __init__(self, process: str, folder: Path) -> None:
        super().__init__()
        self._process, self._folder = process, folder
        self._waiting: SimpleQueue[_Entry | None] = SimpleQueue()
        self._dropped = self._unwritten = self._owned_up = 0
        self._writer = threading.Thread(target=self._write_all, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        if self._waiting.qsize() >= _WAITING:
            self._dropped += 1
            return
        try:
            error = record.exc_info[1] if record.exc_info else None
            # The exception itself would keep whole pictures alive while it waits.
            trace = None if error is None else TracebackException.from_exception(error, lookup_lines=False)
            bare = logging.makeLogRecord({**vars(record), "msg": "", "args": None, "exc_info": None})
            self._waiting.put(_Entry(bare, record.getMessage()[:_ENTRY_CHARS], trace))
        except Exception:
            self._dropped += 1

    def finish(self) -> None:
        self._waiting.put(None)
        self._writer.join(2)

    def _write_all(self) -> None:
        """A fault on every frame must not push the story of how it began out of the log."""
        last, since_s, repeats = "", 0.0, 0
        while entry := self._waiting.get():
            record, text = entry.record, _text(entry)
            if text == last and 0 <= record.created - since_s < _REPEAT_S:
                repeats += 1
                continue
            self._write_repeats(repeats)
            last, since_s, repeats = text, record.created, 0
            self._write(record.levelname, text, datetime.fromtimestamp(record.created))
            if record.levelno >= logging.ERROR and record.name != __name__ and sys.stderr:
                with suppress(OSError, ValueError):
                    print(text, file=sys.stderr, flush=True)
        self._write_repeats(repeats)

    def _write_repeats(self, repeats: int) -> None:
        if repeats:
            self._write("INFO", f"Repeats of the entry before: {repeats}", datetime.now())

    def _write(self, level: str, text: str, when: datetime) -> None:
        start = f"{when.astimezone().isoformat(' ', 'milliseconds')} {self._process}[{os.getpid()}]"
        # Indented, so that only an entry's first line starts with a time, whatever a team is called.
        lines = f"{start} {level} " + "\n    ".join(text.splitlines()) + "\n"
        lost = self._dropped + self._unwritten
        if lost > self._owned_up:
            lines = f"\n{start} WARNING Entries lost to a full or slow disk: {lost - self._owned_up}\n{lines}"
        try:
            _append(self._folder, lines.encode(errors="backslashreplace"))
            self._owned_up = lost
        except OSError:
            self._unwritten += 1


def _text(entry: _Entry) -> str:
    trace = "".join(entry.trace.format()) if entry.trace else ""
    return f"{entry.words}\n{trace[-_ENTRY_CHARS:]}".rstrip()


def _append(folder: Path, entry: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    numbers = _numbers(folder)
    newest = max(numbers, default=1)
    if numbers and _file(folder, newest).stat().st_size >= FILE_BYTES:
        newest += 1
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
