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

from common.database import with_checksum
from common.errors import BadInput
from common.files import replacing
from league import consequences, database, stored_tickets
from league.entries import kinds, naming
from league.entries.competition import GameResult, Results
from league.entries.entry import LeagueEntry, Reversal
from league.league import League
from league.log import Logged, after_reversal, apply, closed_lines, in_force, logged, mark_of, replayed


@dataclass
class Transaction:
    """One transaction. `league` is the file's state with the entries so far."""

    database: sqlite3.Connection
    log: list[Logged]
    league: League
    told: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What it replaces, discards or takes for granted. The host's pages ask before they save it."""
    affected: list[str] = field(default_factory=list)
    """The later games that it has upset. Filled in once the change is complete."""

    @property
    def account(self) -> list[str]:
        """All that there is to tell of it."""
        return self.told + self.warnings + self.affected

    @property
    def is_of_one_game(self) -> bool:
        """Whether its last entry is a score that was typed, or that came from a game's own log."""
        entry = self.log[-1].entry if self.log else None
        if isinstance(entry, Results):
            return all(score.ticket for score in entry.scores)
        return isinstance(entry, GameResult)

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
        entry = msgspec.structs.replace(entry, team_ids=naming.team_ids(entry, self.league))
        self.warnings += entry.warnings(self.league)
        number = self._append(entry, entry.told(self.league))
        apply(entry, self.league, number)
        return number

    def reverse(self, number: int, today: date) -> None:
        line = next((line for line in in_force(self.log) if line.number == number), None)
        if line is None:
            raise BadInput(f"There is no entry '{number}' in force. Look in the log for its number.")
        if closer := closed_lines(self.log).get(number):
            raise BadInput(f"Entry '{number}' belongs to a closed season. {closer} must be reversed first.")
        self._append(Reversal(day=today, entry=number), f"Reversed entry {number}: {line.told}")
        try:
            self.league = after_reversal(self.league.id, self.log)
        except BadInput as error:
            raise BadInput(f"Cannot reverse entry '{number}'. {error}") from None

    def _append(self, entry: LeagueEntry, told: str) -> int:
        number, made = len(self.log) + 1, datetime.now(UTC).isoformat(timespec="seconds")
        stored = with_checksum(msgspec.json.encode(entry).decode(), number, made, told)
        self.database.execute("INSERT INTO log VALUES (?, ?, ?, ?)", (number, made, told, stored))
        self.log.append(Logged(number, told, entry, mark_of(number, made, stored)))
        self.told.append(told)
        return number


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class LeagueFile:
    """May be shared by threads, and sees what other programs write to the file or copy over it."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, threading.RLock()
        self.setbacks = 0
        """How often it has turned out to be a copy that lacks entries which it had."""
        self._stamp, self._depth, self._is_new_to_us = _stamp(path), 0, True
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
            if not self._depth:
                self._follow()
            self._depth += 1
            try:
                yield self._database
            finally:
                self._depth -= 1

    def _follow(self) -> None:
        """SQLite would go on with a file that has been replaced, or with its own cache of one."""
        stamp = _stamp(self.path)
        if stamp is None or stamp == self._stamp:
            return
        fresh = database.connect(self.path)
        try:
            if database.league_id(fresh) != self._league.id:
                raise database.StorageFailure(
                    f"'{self.path}' is now another league. Put the right file back, or start again."
                )
        except BaseException:
            fresh.close()
            raise
        self._database.close()
        self._database, self._stamp, self._is_new_to_us = fresh, stamp, True

    def read(self) -> League:
        """The same object until the log changes. It is never changed afterwards."""
        with self.reading() as stored:
            (last,) = stored.execute("SELECT max(number) FROM log").fetchone()
            if self._is_new_to_us or (last or 0) != len(self._log):
                self._load(stored)
            return self._league

    def _load(self, stored: sqlite3.Connection) -> None:
        rows = stored.execute("SELECT number, made, told, entry FROM log ORDER BY number").fetchall()
        marks, ours = [mark_of(n, made, entry) for n, made, _, entry in rows], [x.mark for x in self._log]
        if marks != ours:
            goes_on = marks[: len(ours)] == ours
            log = list(self._log) if goes_on else []
            log += [logged(due, *row) for due, row in enumerate(rows[len(log) :], len(log) + 1)]
            try:
                league = replayed(self._league.id, log)
            except (BadInput, LookupError, ValueError, ArithmeticError) as error:
                raise database.Damage("its entries do not fit together") from error
            self._league, self._log = league, log
            if not goes_on:
                self.setbacks += 1
        self._is_new_to_us = False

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
                if database.format_of(stored) < database.FORMAT:
                    database.migrate(stored, self.read().ids)
                yield stored
                is_ours = not inner and _stamp(self.path) == self._stamp
                stored.execute("RELEASE inner" if inner else "COMMIT")
                if is_ours:
                    self._stamp = _stamp(self.path)
            except BaseException:
                (self._league, self._log), self._is_new_to_us = kept, True
                if stored.in_transaction:
                    for statement in ("ROLLBACK TO inner", "RELEASE inner") if inner else ("ROLLBACK",):
                        stored.execute(statement)
                raise

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        with self.writing() as stored:
            before = self.read()
            change = Transaction(stored, list(self._log), replayed(before.id, self._log))
            begun = change.league.begun = stored_tickets.begun(stored, before)
            change.league.gone_out = stored_tickets.gone_out(stored, before)
            yield change
            change.warnings += consequences.losses(before, change.league, begun)
            change.warnings += consequences.walkovers(before, change.league)
            # Whoever enters the last game knows that it is the last, and need not be asked.
            said = change.told if change.is_of_one_game else change.warnings
            said += consequences.crowned(before, change.league)
            change.affected = consequences.affected(before, change.league)
            self._league, self._log = change.league, change.log

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
