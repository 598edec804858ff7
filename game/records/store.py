"""A game's record: one SQLite file whose log is only ever added to."""

import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from operator import methodcaller
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import msgspec

from common import locks
from common.database import DatabaseKind, checksum_holds, pages_are_sound, with_checksum
from common.errors import BadInput
from common.files import replacing, sync_folder
from common.saver import Saver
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
INSERT INTO pulse VALUES (0), (0), (0); -- Thrice, so that a flipped bit is outvoted.
CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
"""
_ENTRY = msgspec.json.Decoder(GameEntry)
_REPEAT = "Everything before it is safe. {}, then do the last step again."
_KEEP_OPEN = "{}, and leave Buzzref open: it saves the latest steps as soon as it can."


class _LogRow(NamedTuple):
    number: int
    made: str
    entry: str


def create(path: Path, setup: Setup, entries: Iterable[GameEntry]) -> None:
    """The file appears whole or not at all."""
    with _explained(path):
        _create(path, str(uuid.uuid4()), setup, map(_row, entries))


def read(path: Path) -> Game:
    """All of a game that has been saved, also while it is being played."""
    with _explained(path), closing(_KIND.open(path)) as database:
        return _game(*_header(database), _log(database))


class GameFile:
    """A game that is open for playing. Only one program can have it so.

    With a `Saver`, which is asked under the game's path, no call waits for the disk.
    """

    def __init__(
        self, path: Path, saver: Saver | None = None, new: tuple[Setup, GameEntry] | None = None
    ) -> None:
        """Give `new` to make the file, with its first entry."""
        self.path, self._saver = path, saver
        self._database: sqlite3.Connection | None = None
        self._refusal = ""
        with _explained(path), ExitStack() as undo:
            if new:
                _refuse_to_overwrite(path)
                self.id, self.setup, self._log = str(uuid.uuid4()), new[0], [_row(new[1])]
                self._lock = undo.enter_context(closing(_Lock(path)))
                self.pulse_s, self._saved_rows = 0.0, 0
            else:
                self._database = undo.enter_context(closing(_KIND.open(path)))
                self._lock = undo.enter_context(closing(_Lock(path)))
                (self.id, self.setup), self._log = _header(self._database), _log(self._database)
                self.pulse_s, self._saved_rows = _pulse_s(self._database), len(self._log)
            self.last, self._saved_pulse_s = self.entry(len(self._log) - 1), self.pulse_s
            if new:
                self._save()
            undo.pop_all()

    @property
    def saved(self) -> bool:
        """Every entry would survive a power cut."""
        return self._saved_rows == len(self._log)

    def entry(self, number: int) -> GameEntry:
        with _explained(self.path):
            if not 0 <= number < len(self._log):
                raise ValueError("entries are missing from its log")
            return _ENTRY.decode(self._log[number].entry)

    def game(self) -> Game:
        """With the entries that are yet to be saved. Any thread may ask."""
        with _explained(self.path):
            return _game(self.id, self.setup, self._log.copy())

    def append(self, entry: GameEntry) -> None:
        """If it raises, the game is as it was. It does so for as long as the disk refuses the saver."""
        if self._refusal:
            raise BadInput(self._refusal)
        self._log.append(_row(entry))
        try:
            self._save()
        except BaseException:
            self._log.pop()
            raise
        self.last = entry

    def pulse(self, at_s: float) -> None:
        """Note how far the clocks have run, for a restart."""
        self.pulse_s = at_s
        if self._saver:
            self._saver.ask((self.path, "pulse"), self._write_for_saver, routine=True)
        else:
            self._write(_REPEAT)

    def close(self) -> None:
        if self._saver:
            self._saver.ask(self.path, self._finish)
        else:
            self._let_go()

    def _save(self) -> None:
        if self._saver:
            self._saver.ask(self.path, self._write_for_saver)
        else:
            self._write(_REPEAT)

    def _write_for_saver(self) -> None:
        try:
            self._write(_KEEP_OPEN)
        except BadInput as refusal:
            self._refusal = str(refusal)
            raise
        self._refusal = ""

    def _finish(self) -> None:
        if self.saved:
            with suppress(BadInput):  # The last pulse will do.
                self._write(_KEEP_OPEN)
            self._saved_pulse_s = self.pulse_s
        self._write_for_saver()
        self._let_go()

    def _write(self, advice: str) -> None:
        """All that is new, in one transaction, so that a slow disk catches up."""
        with _explained(self.path, advice):
            if not self._saved_rows:
                _create(self.path, self.id, self.setup, self._log[:1])
                self._saved_rows = 1
            self._database = database = self._database or _KIND.connect(self.path)
            pulse_s, rows = self.pulse_s, self._log[self._saved_rows :]
            if rows or pulse_s != self._saved_pulse_s:
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    database.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
                    database.execute("UPDATE pulse SET at_s = ?", (pulse_s,))
                self._saved_pulse_s = pulse_s
                self._saved_rows += len(rows)

    def _let_go(self) -> None:
        if self._database:
            self._database.close()
        self._lock.close()


class _Lock:
    """On an empty file beside the game, which others may go on reading."""

    def __init__(self, game: Path) -> None:
        real = game.resolve()
        self._path: Path | None = real.with_name(f".{real.name[-200:]}.lock")
        refusal = f"'{game}' is open in another copy of Buzzref. Go on there, or close that one first."
        self._held = locks.take(self._path, refusal)

    def close(self) -> None:
        self._held.close()
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._path = None


def _create(path: Path, game_id: str, setup: Setup, rows: Iterable[_LogRow]) -> None:
    _refuse_to_overwrite(path)
    with replacing(path) as scratch, closing(_KIND.connect(scratch)) as database:
        database.execute("PRAGMA synchronous = OFF")  # The scratch file is synced once, whole.
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO game VALUES (?, ?)", (game_id, with_checksum(_json(setup), game_id)))
        database.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
        database.execute("COMMIT")
    sync_folder(path.parent)


def _refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise BadInput(f"'{path}' already exists, and a game is never overwritten. Choose another name.")


def _header(database: sqlite3.Connection) -> tuple[str, Setup]:
    game_id, text = database.execute("SELECT id, setup FROM game").fetchone()
    if not checksum_holds(text, game_id):
        raise ValueError("its teams and rules fail their checksum")
    setup = msgspec.json.decode(text)
    # A setting that was added after the game was played has BAEFL's value.
    setup["rules"] = asdict(rulesets.load()) | setup["rules"]
    return game_id, msgspec.convert(setup, Setup)


def _log(database: sqlite3.Connection) -> list[_LogRow]:
    rows = list(map(_LogRow._make, database.execute("SELECT number, made, entry FROM log ORDER BY number")))
    if not rows or any(row.number != n for n, row in enumerate(rows)) or not pages_are_sound(database):
        raise ValueError("entries are missing from its log")
    for number, made, entry in rows:
        if not checksum_holds(entry, made):
            raise ValueError(f"entry {number} fails its checksum")
    return rows


def _pulse_s(database: sqlite3.Connection) -> float:
    noted = [at_s for (at_s,) in database.execute("SELECT at_s FROM pulse") if isinstance(at_s, float)]
    return median_low(noted or [0.0])


def _game(game_id: str, setup: Setup, rows: list[_LogRow]) -> Game:
    entries = [_ENTRY.decode(row.entry) for row in rows]
    if any(entry.number != n for n, entry in enumerate(entries)):
        raise ValueError("entries are missing from its log")
    return Game(setup, entries, game_id, tuple(row.made for row in rows))


def _row(entry: GameEntry) -> _LogRow:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    return _LogRow(entry.number, made, with_checksum(_json(entry), made))


def _json(value: object) -> str:
    # The camera's measurements may be NumPy's numbers.
    return msgspec.json.encode(value, enc_hook=methodcaller("item"), order="deterministic").decode()


@contextmanager
def _explained(path: Path, advice: str = _REPEAT) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, msgspec.MsgspecError, ValueError, KeyError, TypeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            cause, remedy = "the disk is full or failing", "Free some space"
        elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            cause, remedy = "its file or folder cannot be written to", "Allow writing there"
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CONSTRAINT")):
            cause, remedy = "another program is using it", "Close that program"
        else:
            raise BadInput(
                f"'{path}' is damaged ({error}). Use a backup, or import its game sheet."
            ) from error
        raise BadInput(f"Cannot save to '{path}': {cause}. {advice.format(remedy)}") from error
