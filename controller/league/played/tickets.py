"""The games' logs. Each comes in under a ticket, which names its game and the one board that may write it."""

import secrets
import sqlite3
import zlib
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from controller.league.entries.competition import Results, Void, check_score
from controller.league.file import Change, LeagueFile
from controller.league.league import League
from controller.league.played.game_log import GameLog, rules_from
from controller.league.questions import name_key
from controller.league.schedule.fixtures import Fixture, Score
from controller.records import sheet, store
from controller.records.game import Game
from vision.errors import BadInput

BY_HAND = 0
"""As a board."""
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


def find(stored: sqlite3.Connection, ticket: str) -> Ticket | None:
    row = stored.execute(f"SELECT {_COLUMNS} FROM tickets WHERE ticket = ?", (ticket,)).fetchone()
    return Ticket(*row) if row else None


def unfinished(stored: sqlite3.Connection, league: League) -> list[Ticket]:
    rows = stored.execute(f"SELECT {_COLUMNS} FROM tickets WHERE season = ? AND NOT final", (league.season,))
    return [ticket for row in rows if (ticket := Ticket(*row)).fixture(league)]


def issue(stored: sqlite3.Connection, league: League, game: Fixture, board: int) -> Ticket:
    ticket = Ticket(secrets.token_hex(8), league.season, game.id, game.home, game.away, board)
    _put(stored, ticket)
    return ticket


def _put(stored: sqlite3.Connection, ticket: Ticket) -> None:
    stored.execute("INSERT OR REPLACE INTO tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", ticket)


def _unpacked(packed: bytes) -> GameLog:
    return msgspec.json.decode(zlib.decompress(packed), type=GameLog)


def _stored_log(stored: sqlite3.Connection, ticket: str) -> GameLog | None:
    (packed,) = stored.execute("SELECT log FROM tickets WHERE ticket = ?", (ticket,)).fetchone()
    return _unpacked(packed) if packed else None


def log_of(file: LeagueFile, game: Fixture) -> tuple[Ticket, GameLog] | None:
    """The log that a result came from or, failing that, the last that was begun."""
    league, score = file.read(), game.score
    with file.reading() as stored:
        query = (
            f"SELECT {_COLUMNS} FROM tickets WHERE season = ? AND game = ? AND revision > 0 ORDER BY rowid"
        )
        found = [Ticket(*row) for row in stored.execute(query, (league.season, game.id))]
        found = [ticket for ticket in found if ticket.fixture(league) and (score or not ticket.final)]
        if not found or (score and score.forfeit):
            return None
        ticket = max(found[::-1], key=lambda one: (bool(score and score.ticket == one.ticket), one.final))
        log = _stored_log(stored, ticket.ticket)
    return (ticket, log) if log else None


def _keep(stored: sqlite3.Connection, ticket: Ticket, log: GameLog) -> None:
    stored.execute(
        "UPDATE tickets SET revision = ?, final = ?, log = ? WHERE ticket = ?",
        (log.revision, log.final is not None, zlib.compress(msgspec.json.encode(log)), ticket.ticket),
    )


def _score(ticket: Ticket, log: GameLog, game: Fixture, today: date) -> Score:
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


def deliver(file: LeagueFile, ticket: Ticket, log: GameLog, today: date) -> list[str]:
    """Keep a board's log, and count its score once. Gives what the host should know, if anything."""
    if log.revision <= ticket.revision:
        return []
    with file.writing() as stored:
        old = _stored_log(stored, ticket.ticket) if ticket.final else None
        _keep(stored, ticket, log)
        if log.final == (old and old.final):
            return []
        game, source = ticket.fixture(file.read()), f"board {ticket.board}"
        sent = f"Board {ticket.board} sent {ticket.home} {log.score.home}, {ticket.away} {log.score.away}"
        if game is None:
            return [f"{sent}, which is no longer on the schedule. It does not count."]
        if game.score and log.final and str(game.score) == str(_score(ticket, log, game, today)):
            return []
        # What the host has typed or taken away outranks the board.
        if game.score.ticket != ticket.ticket if game.score else old is not None:
            return [f"{sent}. The host's own entry for game {game.id} stands."]
        if game.stage and log.final and log.final.home == log.final.away:
            return [f"{sent}, but a playoff game needs a winner."]
        with file.changing() as change:
            if log.final:
                change.enter(Results(day=today, scores=(_score(ticket, log, game, today),), source=source))
            else:
                change.enter(Void(day=today, game=game.id))
        return change.affected


def hand_in_file(change: Change, path: Path, name: str, today: date, game_id: str | None) -> None:
    """A saved game, or a game sheet."""
    rules = rules_from(change.league.plan.rules)
    hand_in(
        change,
        store.read(path) if store.is_record(path) else sheet.read_sheet(path, rules),
        name,
        today,
        game_id,
    )


def hand_in(change: Change, played: Game, name: str, today: date, game_id: str | None = None) -> None:
    """A game from a board that is off the network. The same file twice counts once."""
    league, log = change.league, GameLog.of(played)
    if log.final is None:
        raise BadInput(f"The game in '{name}' is not over. Finish it, then hand it in.")
    own = played.id or sha256(msgspec.json.encode((log.home, log.away, log.events))).hexdigest()
    known = find(change.database, own)
    game = (
        league.fixture(game_id) if game_id else (known and known.fixture(league)) or _due(change, log, name)
    )
    if known and known.game != game.id and any(score.ticket == own for score in league.scores.values()):
        raise BadInput(f"'{name}' already counts as game {known.game}. Void that result first.")
    sides = (game.home, game.away)
    if name_key(log.home.name) == name_key(game.away) or name_key(log.away.name) == name_key(game.home):
        sides = sides[::-1]
    ticket = Ticket(own, league.season, game.id, *sides, BY_HAND)
    score = _score(ticket, log, game, today)
    check_score(game, score)
    if known and known.game == game.id and log.revision < known.revision:
        raise BadInput(f"'{name}' is an older copy of game {game.id}. Hand in the newest.")
    _put(change.database, ticket)
    _keep(change.database, ticket, log)
    if game.score and str(game.score) == str(score):
        change.told.append(f"{score} is in the standings already.")
    else:
        change.enter(Results(day=today, scores=(score,), source=f"'{name}'"))


def _due(change: Change, log: GameLog, name: str) -> Fixture:
    """The game that a log is of: one that its board has begun to send, or else its teams' next."""
    home, away = name_key(log.home.name), name_key(log.away.name)
    games = [
        game for game in change.league.fixtures.values() if set(map(name_key, game.teams)) == {home, away}
    ]
    for game in games:
        if game.score and game.score.ticket:
            sent = _stored_log(change.database, game.score.ticket)
            if sent and (sent.home, sent.events) == (log.home, log.events):
                return game
    if waiting := [game for game in games if not game.score]:
        return min(waiting, key=lambda game: name_key(game.home) != home)
    raise BadInput(
        f"'{name}' is a game of '{log.home.name}' and '{log.away.name}', who have none left to play. "
        "Say which game on the schedule it is."
    )
