"""Opening the SQLite files that hold games and leagues, and finding damage in them."""

import re
import sqlite3
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from common.errors import BadInput

_LEAST_BYTES = 512  # One page. SQLite takes an empty file too.
_CHECKSUM = re.compile(r',"crc32":"(.{8})"\}', re.DOTALL)
_CHECKSUM_CHARS = len(',"crc32":"01234567"}')


@dataclass(frozen=True, slots=True)
class DatabaseKind:
    """One kind of file: how it is marked, and what to say of a file that is something else."""

    noun: str
    application_id: int
    newest_format: int
    remedy: str
    patience_s: float = 5.0
    """How long to wait for another program's transaction."""

    def connect(self, path: Path) -> sqlite3.Connection:
        """With no check, for a file that is being made. Each commit survives a power cut."""
        # The rollback journal, unlike WAL, keeps the one file whole, so a copy of it is a backup.
        uri = f"{path.resolve().as_uri()}?mode=rw"
        database = sqlite3.connect(
            uri, self.patience_s, uri=True, isolation_level=None, check_same_thread=False
        )
        try:
            database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        except BaseException:
            database.close()
            raise
        return database

    def open(self, path: Path) -> sqlite3.Connection:
        not_ours = BadInput(f"'{path}' is not a Buzzref {self.noun}. {self.remedy}")
        if not is_database(path):
            raise not_ours if path.exists() else BadInput(f"'{path}' does not exist. {self.remedy}")
        database = self.connect(path)
        try:
            if database.execute("PRAGMA application_id").fetchone()[0] != self.application_id:
                raise not_ours
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > self.newest_format:
                raise BadInput(
                    f"'{path}' was saved by a newer Buzzref, in format {version}; this one reads up to "
                    f"{self.newest_format}. Update Buzzref to open it. The file has not been changed."
                )
        except BaseException:
            database.close()
            raise
        return database


def with_checksum(json_object: str, *beside: object) -> str:
    """Add a last key, which covers the object and the row's other columns. Readers that lack it skip it."""
    return f'{json_object[:-1]},"crc32":"{_checksum(json_object, beside)}"}}'


def checksum_holds(stored: str, *beside: object) -> bool:
    """True too for an object that was stored with none."""
    found = _CHECKSUM.fullmatch(stored[-_CHECKSUM_CHARS:])
    return found is None or found[1] == _checksum(stored[:-_CHECKSUM_CHARS] + "}", beside)


def pages_are_sound(database: sqlite3.Connection) -> bool:
    """Damage to SQLite's own bookkeeping can hide whole rows, and with them their checksums."""
    return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _checksum(json_object: str, beside: tuple[object, ...]) -> str:
    covered = "\n".join(map(str, (*beside, json_object)))
    return f"{zlib.crc32(covered.encode()):08x}"


def is_database(path: Path) -> bool:
    try:
        if not path.is_file():  # Looking into a pipe would use up its first bytes.
            return False
        if path.stat().st_size >= _LEAST_BYTES and _sqlite_takes(path):
            return True
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except (OSError, ValueError):
        return False


def _sqlite_takes(path: Path) -> bool:
    """Asked first: closing the file in any other way drops the locks of a thread that is writing to it."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", 0, uri=True)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_READONLY"))
    return True
