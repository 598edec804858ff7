"""The games' logs. Each comes in under a ticket, which names its game and the one board that may write it."""

import secrets
import sqlite3
import zlib
from datetime import date

import msgspec

from league.database import Damage
from league.entries.competition import Results, Void
from league.file import LeagueFile
from league.league import League
from league.played.game_log import GameLog
from league.schedule.fixtures import Fixture, Score
from league.stored_tickets import Ticket, begun, find, new_ticket, put, select


def issue(stored: sqlite3.Connection, league: League, game: Fixture, board: int) -> Ticket:
    ticket = new_ticket(secrets.token_hex(8), league, game.id, (game.home, game.away), board)
    put(stored, ticket)
    return ticket


def stored_log(stored: sqlite3.Connection, ticket: str) -> GameLog | None:
    match stored.execute("SELECT log FROM tickets WHERE ticket = ?", (ticket,)).fetchone():
        case (None,):
            return None
        case (bytes(packed),):
            return msgspec.json.decode(zlib.decompress(packed), type=GameLog)
    raise Damage("a game's log is missing")


def log_of(file: LeagueFile, league: League, game: Fixture) -> tuple[Ticket, GameLog] | None:
    """The log that a result came from or, failing that, the last that was begun and not taken back."""
    score = game.score
    with file.reading() as stored:
        found = [
            ticket
            for ticket in select(stored, "season = ? AND game = ? AND revision > 0", league.season, game.id)
            if ticket.fixture(league) and (not ticket.final or (score and _stands(league, ticket)))
        ]
        if not found or (score and score.forfeit):
            return None
        ticket = max(found[::-1], key=lambda one: (bool(score and score.ticket == one.ticket), one.final))
        log = stored_log(stored, ticket.ticket)
    return (ticket, log) if log else None


def _stands(league: League, ticket: Ticket) -> bool:
    return ticket.ticket in league.counted_logs or ticket.ticket not in league.dropped_logs


def keep(stored: sqlite3.Connection, ticket: Ticket, log: GameLog) -> None:
    stored.execute(
        "UPDATE tickets SET revision = ?, final = ?, log = ? WHERE ticket = ?",
        (log.revision, log.final is not None, zlib.compress(msgspec.json.encode(log)), ticket.ticket),
    )


def score_of(sides: tuple[str, str], ticket: Ticket, log: GameLog, game: Fixture, today: date) -> Score:
    points = dict(zip(sides, (log.score.home, log.score.away), strict=True))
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
        league = file.read()
        if ticket.season < league.season:
            return [f"Board {ticket.board} sent a game of a closed season. It does not count."]
        sides = ticket.sides(league)
        old = stored_log(stored, ticket.ticket) if ticket.final else None
        keep(stored, ticket, log)
        if log.final == (old and old.final):
            return []
        game, source = ticket.fixture(league), f"board {ticket.board}"
        sent = f"Board {ticket.board} sent {sides[1]} {log.score.away}, {sides[0]} {log.score.home}"
        if game is None:
            return [f"{sent}, which is no longer on the schedule. It does not count."]
        if game.score and log.final and str(game.score) == str(score_of(sides, ticket, log, game, today)):
            return []
        if game.score and game.score.ticket and game.score.ticket != ticket.ticket:
            return [
                f"{sent}. Game {game.id} has its result from {_source(stored, game.score)}, which stands."
            ]
        is_late = not game.score and ticket.board != game.board
        if is_late and game.id in begun(stored, league):
            return [
                f"{sent}, but game {game.id} is being played again on board {game.board}, and that game will "
                "count. To take this score instead, enter it under Results."
            ]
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
                change.enter(
                    Results(day=today, scores=(score_of(sides, ticket, log, game, today),), source=source)
                )
            else:
                change.enter(Void(day=today, game=game.id))
        late = f"{sent}. It counts, so game {game.id} is not played again on board {game.board}."
        return [late, *change.affected] if is_late else change.affected


def _source(stored: sqlite3.Connection, score: Score) -> str:
    ticket = find(stored, score.ticket)
    return f"board {ticket.board}" if ticket and ticket.board else "a file that was handed in"
