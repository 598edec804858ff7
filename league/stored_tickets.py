"""The tickets in a league's file. Each names one game and the one board that may write its log."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from league.database import format_of
from league.league import League
from league.schedule.fixtures import Fixture

_COLUMNS = "ticket, season, game, home, away, board, revision, final"


class Ticket(NamedTuple):
    """`home` and `away` are the log's two sides, as they were called when it was issued."""

    ticket: str
    season: int
    game: str
    home: str
    away: str
    board: int
    revision: int = 0
    final: bool = False
    home_id: str = ""
    away_id: str = ""

    def sides(self, league: League) -> tuple[str, str]:
        """Home and away, as the league calls them."""
        return league.names.get(self.home_id, self.home), league.names.get(self.away_id, self.away)

    def fixture(self, league: League) -> Fixture | None:
        game = league.fixtures.get(self.game) if self.season == league.season else None
        return game if game and game.teams == set(self.sides(league)) else None


def new_ticket(name: str, league: League, game: str, sides: tuple[str, str], board: int) -> Ticket:
    home, away = sides
    return Ticket(name, league.season, game, home, away, board, 0, False, league.ids[home], league.ids[away])


def select(stored: sqlite3.Connection, where: str, *values: object) -> list[Ticket]:
    """In the order of their issue."""
    columns = _COLUMNS if format_of(stored) < 2 else f"{_COLUMNS}, home_id, away_id"
    rows = stored.execute(f"SELECT {columns} FROM tickets WHERE {where} ORDER BY rowid", values)
    # SQLite checks no types, and keeps a truth as a number.
    return [msgspec.convert((*row[:7], bool(row[7]), *row[8:]), Ticket) for row in rows]


def find(stored: sqlite3.Connection, ticket: str) -> Ticket | None:
    return next(iter(select(stored, "ticket = ?", ticket)), None)


def unfinished(stored: sqlite3.Connection, league: League) -> list[Ticket]:
    return [one for one in select(stored, "season = ? AND NOT final", league.season) if one.fixture(league)]


def begun(stored: sqlite3.Connection, league: League) -> frozenset[str]:
    """The games that are being played on their boards."""
    games = (
        (ticket, league.fixtures[ticket.game]) for ticket in unfinished(stored, league) if ticket.revision
    )
    return frozenset(game.id for ticket, game in games if ticket.board == game.board and not game.score)


def gone_out(stored: sqlite3.Connection, league: League) -> frozenset[str]:
    """The games that are with their boards, begun or not. One that has been moved since is not."""
    places = dict(stored.execute("SELECT ticket, place FROM gone_out"))
    games = ((ticket, league.fixtures[ticket.game]) for ticket in unfinished(stored, league))
    return frozenset(
        game.id for ticket, game in games if not game.score and places.get(ticket.ticket) == _place(game)
    )


def set_gone_out(stored: sqlite3.Connection, games: Mapping[str, Fixture]) -> None:
    """By ticket, all the games that are with their boards now."""
    places = {ticket: _place(game) for ticket, game in games.items()}
    if dict(stored.execute("SELECT ticket, place FROM gone_out")) != places:
        stored.execute("DELETE FROM gone_out")
        stored.executemany("INSERT INTO gone_out VALUES (?, ?)", places.items())


def _place(game: Fixture) -> str:
    return f"board {game.board}, {game.day if game.flex else f'round {game.round}'}"


def put(stored: sqlite3.Connection, ticket: Ticket) -> None:
    columns = f"{_COLUMNS}, home_id, away_id"
    stored.execute(
        f"INSERT OR REPLACE INTO tickets ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ticket
    )
