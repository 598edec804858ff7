"""Opening the SQLite files that hold games and leagues."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from common.errors import BadInput

_LEAST_BYTES = 512  # One page. SQLite takes an empty file too.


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
