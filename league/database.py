"""The SQLite file under a league: its tables, and its failures in plain words."""

import re
import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from common.database import DatabaseKind, pages_are_sound
from common.errors import BadInput
from common.text import printable

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"BzLg")
_KIND = DatabaseKind("league", APPLICATION_ID, FORMAT, "Choose a file that 'buzzref league new' made.", 20)

_GONE_OUT = "CREATE TABLE gone_out (ticket TEXT PRIMARY KEY, place TEXT NOT NULL)"
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
BEGIN;
CREATE TABLE league (id TEXT NOT NULL);
CREATE TABLE log (number INTEGER PRIMARY KEY, made TEXT NOT NULL, told TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TABLE tickets (
    ticket TEXT PRIMARY KEY, season INTEGER NOT NULL, game TEXT NOT NULL, home TEXT NOT NULL,
    away TEXT NOT NULL, board INTEGER NOT NULL, revision INTEGER NOT NULL, final INTEGER NOT NULL, log BLOB,
    home_id TEXT NOT NULL DEFAULT '', away_id TEXT NOT NULL DEFAULT ''
);
CREATE INDEX tickets_by_game ON tickets (season, game);
CREATE TABLE videos (entry INTEGER PRIMARY KEY, type TEXT NOT NULL, video BLOB NOT NULL);
{_GONE_OUT};
"""


def lay_out(empty: Path) -> None:
    with closing(_KIND.connect(empty)) as database:
        database.executescript(_SCHEMA)
        database.execute("INSERT INTO league VALUES (?)", (secrets.token_hex(8),))
        database.execute("COMMIT")


def connect(path: Path) -> sqlite3.Connection:
    database = _KIND.open(path)
    try:
        if not pages_are_sound(database):
            raise Damage("its pages do not fit together")
    except BaseException:
        database.close()
        raise
    return database


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection, team_ids: Mapping[str, str]) -> None:
    """The log needs nothing. Format 1 could not rename a team, so its names say whose each ticket is."""
    if format_of(database) < 2:
        for side in ("home", "away"):
            database.execute(f"ALTER TABLE tickets ADD COLUMN {side}_id TEXT NOT NULL DEFAULT ''")
            for (name,) in database.execute(f"SELECT DISTINCT {side} FROM tickets").fetchall():
                query = f"UPDATE tickets SET {side}_id = ? WHERE {side} = ?"
                database.execute(query, (team_ids.get(name, ""), name))
    database.execute(_GONE_OUT)
    database.execute(f"PRAGMA user_version = {FORMAT}")


class StorageFailure(BadInput):
    """The file is at fault, and not what was asked of it."""


class Damage(Exception):
    """What is stored makes no sense. `explained` puts it into words."""


def league_id(database: sqlite3.Connection) -> str:
    (found,) = database.execute("SELECT max(id) FROM league").fetchone()
    if not (isinstance(found, str) and re.fullmatch("[0-9a-f]{8,32}", found)):
        raise Damage("it has lost its id")
    return found


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, msgspec.DecodeError, zlib.error, UnicodeDecodeError, Damage) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            remedy = "Close the other program that has it open."
        elif code in (
            sqlite3.SQLITE_FULL,
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
        ):
            remedy = "Nothing was changed. Check that its folder has room and can be written to."
        else:
            remedy = "It is damaged, or from a newer Buzzref: use a backup, or update."
        cause = printable(str(error)[:200])
        raise StorageFailure(f"Cannot use the league '{path}': {cause}. {remedy}") from error
