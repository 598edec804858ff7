"""Who has a data folder or a game. The locks are SQLite's: they work anywhere, and die with their owner."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from common.errors import BadInput

_ALONE = "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"
_SHARED = "BEGIN; SELECT count(*) FROM sqlite_master"
_PATIENCE_S = 0.5  # Longer than `console_is_open` holds it.


def as_console(home: Path) -> AbstractContextManager[None]:
    refusal = f"Another console is open on '{home}', or a backup is being restored. Close it first."
    return _held(home / ".console.lock", _ALONE, refusal)


def without_console(home: Path) -> AbstractContextManager[None]:
    refusal = f"The console is open on '{home}'. Quit it first, or choose 'Back up or restore' in its menu."
    return _held(home / ".console.lock", _ALONE, refusal)


def console_is_open(home: Path) -> bool:
    try:
        with as_console(home):
            return False
    except BadInput:
        return True


def as_host(home: Path) -> AbstractContextManager[None]:
    """There may be several at once."""
    return _held(home / ".hosts.lock", _SHARED, f"A backup is being restored to '{home}'. Wait for it.")


def without_hosts(home: Path) -> AbstractContextManager[None]:
    return _held(home / ".hosts.lock", _ALONE, f"'buzzref host' is running on '{home}'. Stop it first.")


def take(path: Path, refusal: str, how: str = _ALONE, patience_s: float = 0) -> sqlite3.Connection:
    """Held until it is closed. Raises `BadInput` if someone else has it, and otherwise as SQLite does."""
    lock = sqlite3.connect(path, patience_s, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript(how)
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise BadInput(refusal) from None
        raise
    return lock


@contextmanager
def _held(path: Path, how: str, refusal: str) -> Iterator[None]:
    with ExitStack() as held:
        with suppress(sqlite3.Error):  # A full or read-only disk must not keep the console shut.
            held.callback(take(path, refusal, how, _PATIENCE_S).close)
        yield
