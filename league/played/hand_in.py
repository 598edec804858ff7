"""A game from a board that is off the network."""

from datetime import date
from hashlib import sha256
from pathlib import Path

import msgspec

from common.database import is_database
from common.errors import BadInput
from game.records import sheet, store
from league.entries.competition import Results, check_score
from league.file import Transaction
from league.played import tickets
from league.played.game_log import GameLog, rules_from
from league.played.tickets import Ticket
from league.questions import name_key
from league.schedule.fixtures import Fixture

BY_HAND = 0
"""As a board."""


def hand_in_game(change: Transaction, path: Path, name: str, today: date, game_id: str | None) -> None:
    """A saved game or a game sheet. The same file twice counts once."""
    league, rules = change.league, rules_from(change.league.plan.rules)
    played = store.read(path) if is_database(path) else sheet.read_sheet(path, rules)
    log = GameLog.of(played)
    if log.final is None:
        raise BadInput(f"The game in '{name}' is not over. Finish it, then hand it in.")
    own = played.id or sha256(msgspec.json.encode((log.home, log.away, log.events))).hexdigest()
    known = tickets.find(change.database, own)
    game = (
        league.fixture(game_id) if game_id else (known and known.fixture(league)) or _due(change, log, name)
    )
    if known and known.game != game.id and any(score.ticket == own for score in league.scores.values()):
        raise BadInput(f"'{name}' already counts as game {known.game}. Void that result first.")
    sides = (game.home, game.away)
    if name_key(log.home.name) == name_key(game.away) or name_key(log.away.name) == name_key(game.home):
        sides = sides[::-1]
    ticket = Ticket(own, league.season, game.id, *sides, BY_HAND)
    score = tickets.score_of(ticket, log, game, today)
    check_score(game, score)
    if known and known.game == game.id and log.revision < known.revision:
        raise BadInput(f"'{name}' is an older copy of game {game.id}. Hand in the newest.")
    tickets.put(change.database, ticket)
    tickets.keep(change.database, ticket, log)
    if game.score and str(game.score) == str(score):
        change.told.append(f"{score} is in the standings already.")
    else:
        change.enter(Results(day=today, scores=(score,), source=f"'{name}'"))


def _due(change: Transaction, log: GameLog, name: str) -> Fixture:
    """The game that a log is of: one that its board has begun to send, or else its teams' next."""
    home, away = name_key(log.home.name), name_key(log.away.name)
    games = [
        game for game in change.league.fixtures.values() if set(map(name_key, game.teams)) == {home, away}
    ]
    for game in games:
        if game.score and game.score.ticket:
            sent = tickets.stored_log(change.database, game.score.ticket)
            if sent and (sent.home, sent.events) == (log.home, log.events):
                return game
    if waiting := [game for game in games if not game.score]:
        return min(waiting, key=lambda game: name_key(game.home) != home)
    raise BadInput(
        f"'{name}' is a game of '{log.home.name}' and '{log.away.name}', who have none left to play. "
        "Say which game on the schedule it is."
    )
