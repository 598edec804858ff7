"""A league's file. Its log is only added to, even by a reversal, and every change is all or nothing."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self

import msgspec

from common.errors import BadInput
from common.files import replacing
from league import database
from league.entries import kinds
from league.entries.entry import LeagueEntry, Reversal
from league.league import League, affected
from league.questions import in_range


@dataclass(frozen=True, slots=True)
class Logged:
    number: int
    told: str
    entry: LeagueEntry


def _logged(due: int, number: int, told: object, stored: object) -> Logged:
    if number == due and isinstance(told, str) and isinstance(stored, str):
        entry = kinds.DECODER.decode(stored)
        if in_range(entry):
            return Logged(number, told, entry)
    raise database.Damage(f"entry {due} makes no sense")


def in_force(log: list[Logged]) -> list[Logged]:
    """From the end, since a reversal may itself have been reversed."""
    standing, taken_back = [], set()
    for line in reversed(log):
        if line.number not in taken_back:
            standing.append(line)
            if isinstance(line.entry, Reversal):
                taken_back.add(line.entry.entry)
    return standing[::-1]


def _replayed(league_id: str, log: list[Logged]) -> League:
    league = League(league_id)
    for line in in_force(log):
        try:
            line.entry.apply(league, line.number)
        except BadInput as error:
            raise BadInput(f"Entry {line.number} ({line.told}) depends on it: {error}") from None
    return league


@dataclass
class Transaction:
    """One transaction. `league` is the file's state with the entries so far."""

    database: sqlite3.Connection
    log: list[Logged]
    league: League
    told: list[str] = field(default_factory=list)
    affected: list[str] = field(default_factory=list)
    """The later games that it has upset. Filled in once the change is saved."""

    def enter(self, entry: LeagueEntry) -> int:
        if not kinds.is_on(type(entry), self.league):
            setting = (
                "a preset" if entry.needs == "any" else f"--{entry.needs.replace('_', '-')}, or a preset"
            )
            raise BadInput(
                f"'{entry.kind()}' is off in this league. Turn it on under Season on the host's Set-up page, "
                f"or with 'buzzref league set' and {setting}."
            )
        entry = entry.checked(self.league)
        number = self._append(entry, entry.told(self.league))
        entry.apply(self.league, number)
        self.league.changed()
        return number

    def reverse(self, number: int, today: date) -> None:
        line = next((line for line in in_force(self.log) if line.number == number), None)
        if line is None:
            raise BadInput(f"There is no entry '{number}' in force. Look in the log for its number.")
        self._append(Reversal(day=today, entry=number), f"Reversed entry {number}: {line.told}")
        try:
            self.league = _replayed(self.league.id, self.log)
        except BadInput as error:
            raise BadInput(f"Cannot reverse entry '{number}'. {error} Reverse that one first.") from None

    def _append(self, entry: LeagueEntry, told: str) -> int:
        number, made = len(self.log) + 1, datetime.now(UTC).isoformat(timespec="seconds")
        stored = msgspec.json.encode(entry).decode()
        self.database.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (number, made, told, stored))
        self.log.append(Logged(number, told, entry))
        self.told.append(told)
        return number


class LeagueFile:
    """May be shared by threads, and sees what other programs write to the file."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, threading.RLock()
        with database.explained(path):
            self._database = database.connect(path)
            self._league = League(database.league_id(self._database))
        self._log: list[Logged] = []

    @classmethod
    def create(cls, path: Path, entries: Iterable[LeagueEntry]) -> Self:
        """The file appears whole or not at all."""
        if path.exists():
            raise BadInput(
                f"'{path}' already exists, and a league is never overwritten. Choose another name."
            )
        with replacing(path) as scratch, database.explained(path):
            database.lay_out(scratch)
            with cls(scratch) as new, new.changing() as change:
                for entry in entries:
                    change.enter(entry)
        return cls(path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, database.explained(self.path):
            yield self._database

    def read(self) -> League:
        """The same object until the log grows. It is never changed afterwards."""
        with self.reading() as stored:
            query = "SELECT number, told, entry FROM log WHERE number > ? ORDER BY number"
            if rows := stored.execute(query, (len(self._log),)).fetchall():
                log = self._log + [_logged(due, *row) for due, row in enumerate(rows, len(self._log) + 1)]
                try:
                    league = _replayed(self._league.id, log)
                except (BadInput, LookupError, ValueError, ArithmeticError) as error:
                    raise database.Damage("its entries do not fit together") from error
                self._league, self._log = league, log
            return self._league

    def log(self) -> list[Logged]:
        with self._lock:
            self.read()
            return self._log

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Inside another, it is undone by itself but saved only with that one."""
        with self.reading() as stored:
            inner, kept = stored.in_transaction, (self._league, self._log)
            stored.execute("SAVEPOINT inner" if inner else "BEGIN IMMEDIATE")
            try:
                yield stored
                stored.execute("RELEASE inner" if inner else "COMMIT")
            except BaseException:
                self._league, self._log = kept
                if stored.in_transaction:
                    for statement in ("ROLLBACK TO inner", "RELEASE inner") if inner else ("ROLLBACK",):
                        stored.execute(statement)
                raise

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        with self.writing() as stored:
            before = self.read()
            change = Transaction(stored, list(self._log), _replayed(before.id, self._log))
            yield change
            change.affected = affected(before, change.league)
            self._league, self._log = change.league, change.log

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
