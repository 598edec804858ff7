"""The games' logs. Each comes in under a ticket, which names its game and the one board that may write it."""

import secrets
import sqlite3
import zlib
from datetime import date
from typing import NamedTuple

import msgspec

from league.database import Damage
from league.entries.competition import Results, Void
from league.file import LeagueFile
from league.league import League
from league.played.game_log import GameLog
from league.schedule.fixtures import Fixture, Score

_COLUMNS = "ticket, season, game, home, away, board, revision, final"


class Ticket(NamedTuple):
    ticket: str
    season: int
    game: str
    home: str
    away: str
    board: int
    revision: int = 0
    final: bool = False

    def fixture(self, league: League) -> Fixture | None:
        game = league.fixtures.get(self.game) if self.season == league.season else None
        return game if game and game.teams == {self.home, self.away} else None


def _ticket(row: tuple[object, ...]) -> Ticket:
    """SQLite checks no types, and keeps a truth as a number."""
    return msgspec.convert((*row[:-1], bool(row[-1])), Ticket)


def find(stored: sqlite3.Connection, ticket: str) -> Ticket | None:
    row = stored.execute(f"SELECT {_COLUMNS} FROM tickets WHERE ticket = ?", (ticket,)).fetchone()
    return _ticket(row) if row else None


def unfinished(stored: sqlite3.Connection, league: League) -> list[Ticket]:
    rows = stored.execute(f"SELECT {_COLUMNS} FROM tickets WHERE season = ? AND NOT final", (league.season,))
    return [ticket for row in rows if (ticket := _ticket(row)).fixture(league)]


def issue(stored: sqlite3.Connection, league: League, game: Fixture, board: int) -> Ticket:
    ticket = Ticket(secrets.token_hex(8), league.season, game.id, game.home, game.away, board)
    put(stored, ticket)
    return ticket


def put(stored: sqlite3.Connection, ticket: Ticket) -> None:
    stored.execute("INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", ticket)


def stored_log(stored: sqlite3.Connection, ticket: str) -> GameLog | None:
    match stored.execute("SELECT log FROM tickets WHERE ticket = ?", (ticket,)).fetchone():
        case (None,):
            return None
        case (bytes(packed),):
            return msgspec.json.decode(zlib.decompress(packed), type=GameLog)
    raise Damage("a game's log is missing")


def log_of(file: LeagueFile, game: Fixture) -> tuple[Ticket, GameLog] | None:
    """The log that a result came from or, failing that, the last that was begun."""
    league, score = file.read(), game.score
    with file.reading() as stored:
        query = (
            f"SELECT {_COLUMNS} FROM tickets WHERE season = ? AND game = ? AND revision > 0 ORDER BY rowid"
        )
        found = [_ticket(row) for row in stored.execute(query, (league.season, game.id))]
        found = [ticket for ticket in found if ticket.fixture(league) and (score or not ticket.final)]
        if not found or (score and score.forfeit):
            return None
        ticket = max(found[::-1], key=lambda one: (bool(score and score.ticket == one.ticket), one.final))
        log = stored_log(stored, ticket.ticket)
    return (ticket, log) if log else None


def keep(stored: sqlite3.Connection, ticket: Ticket, log: GameLog) -> None:
    stored.execute(
        "UPDATE tickets SET revision = ?, final = ?, log = ? WHERE ticket = ?",
        (log.revision, log.final is not None, zlib.compress(msgspec.json.encode(log)), ticket.ticket),
    )


def score_of(ticket: Ticket, log: GameLog, game: Fixture, today: date) -> Score:
    points = {ticket.home: log.score.home, ticket.away: log.score.away}
    played, either_day = (game.score.played, game.score.either_day) if game.score else (today, ())
    return Score(
        game.id,
        game.home,
        game.away,
        points[game.home],
        points[game.away],
        played,
        "",
        ticket.ticket,
        either_day,
    )


def _undecided(game: Fixture, log: GameLog) -> bool:
    """A playoff game that has ended level, and so does not count."""
    return bool(game.stage and log.final and log.final.home == log.final.away)


def deliver(file: LeagueFile, ticket: Ticket, log: GameLog, today: date) -> list[str]:
    """Keep a board's log, and count its score once. Gives what the host should know, if anything."""
    if log.revision <= ticket.revision:
        return []
    log.check()
    with file.writing() as stored:
        old = stored_log(stored, ticket.ticket) if ticket.final else None
        keep(stored, ticket, log)
        if log.final == (old and old.final):
            return []
        game, source = ticket.fixture(file.read()), f"board {ticket.board}"
        sent = f"Board {ticket.board} sent {ticket.home} {log.score.home}, {ticket.away} {log.score.away}"
        if game is None:
            return [f"{sent}, which is no longer on the schedule. It does not count."]
        if game.score and log.final and str(game.score) == str(score_of(ticket, log, game, today)):
            return []
        # What the host has typed or taken away outranks the board.
        counted = old is not None and not _undecided(game, old)
        if game.score.ticket != ticket.ticket if game.score else counted:
            return [f"{sent}. The host's own entry for game {game.id} stands."]
        if _undecided(game, log):
            return [f"{sent}, but a playoff game needs a winner."]
        if not (log.final or game.score):
            return []
        with file.changing() as change:
            if log.final:
                change.enter(Results(day=today, scores=(score_of(ticket, log, game, today),), source=source))
            else:
                change.enter(Void(day=today, game=game.id))
        return change.affected
