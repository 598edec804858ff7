"""A game's record: one SQLite file whose log is only ever added to."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from operator import methodcaller
from pathlib import Path
from typing import Self

import msgspec

from common import locks
from common.database import DatabaseKind
from common.errors import BadInput
from common.files import replacing
from game import rulesets
from game.history import GameEntry
from game.records.game import Game, Setup

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BzGm")
SUFFIX = ".game"
_KIND = DatabaseKind("game", APPLICATION_ID, FORMAT, f"Choose a {SUFFIX} file.")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
BEGIN;
CREATE TABLE game (id TEXT NOT NULL, setup TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, made TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE pulse (at_s REAL NOT NULL);
INSERT INTO pulse VALUES (0);
CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
"""
_ENTRY = msgspec.json.Decoder(GameEntry)


def create(path: Path, setup: Setup, entries: Iterable[GameEntry]) -> None:
    """The file appears whole or not at all."""
    if path.exists():
        raise BadInput(f"'{path}' already exists, and a game is never overwritten. Choose another name.")
    with replacing(path) as scratch, _explained(path), closing(_KIND.connect(scratch)) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO game VALUES (?, ?)", (str(uuid.uuid4()), _json(setup)))
        database.executemany("INSERT INTO log VALUES (?, ?, ?)", map(_stored, entries))
        database.execute("COMMIT")


def read(path: Path) -> Game:
    """All of a game, also while it is being played."""
    with _explained(path), closing(_KIND.open(path)) as database:
        game_id, setup = _header(database)
        rows = database.execute("SELECT made, entry FROM log ORDER BY number").fetchall()
        entries = [_ENTRY.decode(entry) for _, entry in rows]
        if not entries or any(entry.number != n for n, entry in enumerate(entries)):
            raise ValueError("entries are missing from its log")
        return Game(setup, entries, game_id, tuple(made for made, _ in rows))


class GameFile:
    """A game that is open for playing. Only one program can have it so."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _explained(path):
            self._database = _KIND.open(path)
            try:
                self._lock = _Lock(path)
            except BaseException:
                self._database.close()
                raise
            try:
                self.id, self.setup = _header(self._database)
                self.last = self.entry(self._database.execute("SELECT max(number) FROM log").fetchone()[0])
                self.pulse_s: float = (
                    self._database.execute("SELECT max(at_s) FROM pulse").fetchone()[0] or 0.0
                )
            except BaseException:
                self.close()
                raise

    def entry(self, number: int) -> GameEntry:
        with _explained(self.path):
            found = self._database.execute("SELECT entry FROM log WHERE number = ?", (number,)).fetchone()
            if found is None:
                raise ValueError("entries are missing from its log")
            return _ENTRY.decode(found[0])

    def append(self, entry: GameEntry) -> None:
        """Once this returns, the entry survives a power cut. If it raises, the game is as it was."""
        with _explained(self.path):
            self._database.execute("INSERT INTO log VALUES (?, ?, ?)", _stored(entry))
        self.last = entry

    def pulse(self, at_s: float) -> None:
        """Note how far the clocks have run, for a restart."""
        with _explained(self.path):
            self._database.execute("UPDATE pulse SET at_s = ?", (at_s,))
        self.pulse_s = at_s

    def close(self) -> None:
        self._database.close()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


class _Lock:
    """On an empty file beside the game, which others may go on reading."""

    def __init__(self, game: Path) -> None:
        real = game.resolve()
        self._path: Path | None = real.with_name(f".{real.name[-200:]}.lock")
        refusal = f"'{game}' is open in another copy of Buzzref. Go on there, or close that one first."
        self._held = locks.take(self._path, refusal)

    def release(self) -> None:
        self._held.close()
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._path = None


def _header(database: sqlite3.Connection) -> tuple[str, Setup]:
    game_id, text = database.execute("SELECT id, setup FROM game").fetchone()
    setup = msgspec.json.decode(text)
    # A setting that was added after the game was played has BAEFL's value.
    setup["rules"] = asdict(rulesets.load()) | setup["rules"]
    return game_id, msgspec.convert(setup, Setup)


def _stored(entry: GameEntry) -> tuple[int, str, str]:
    return entry.number, datetime.now(UTC).isoformat(timespec="seconds"), _json(entry)


def _json(value: object) -> str:
    # The camera's measurements may be NumPy's numbers.
    return msgspec.json.encode(value, enc_hook=methodcaller("item"), order="deterministic").decode()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, msgspec.MsgspecError, ValueError, KeyError, TypeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        safe = "Everything before it is safe."
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            advice = f"the disk is full or failing. {safe} Free some space, then do the last step again."
        elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            advice = f"its file or folder cannot be written to. {safe} Copy it to a folder of your own."
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CONSTRAINT")):
            advice = f"another program is using it. {safe} Close that program, then open the game again."
        else:
            raise BadInput(
                f"'{path}' is damaged ({error}). Use a backup, or import its game sheet."
            ) from error
        raise BadInput(f"Cannot save to '{path}': {advice}") from error
