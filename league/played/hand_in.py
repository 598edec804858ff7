"""A game from a board that is off the network."""

from datetime import date
from hashlib import sha256
from pathlib import Path

import msgspec

from common.database import is_database
from common.errors import BadInput
from common.tables import tabs_read
from game.records import sheet, store
from game.teams import Team
from league import stored_tickets
from league.entries.competition import Results, check_score, day_played
from league.file import Transaction
from league.league import League
from league.played import tickets
from league.played.game_log import GameLog, rules_from
from league.questions import name_key
from league.schedule.fixtures import Fixture

BY_HAND = 0
"""As a board."""
_SAY_WHICH = "Say which game on the schedule it is."


def hand_in_game(change: Transaction, path: Path, name: str, today: date, game_id: str | None) -> None:
    """A saved game or a game sheet. The same file twice counts once."""
    league = change.league
    if is_database(path):
        played = store.read(path)
    else:
        lines = sheet.read_lines(path)
        played = sheet.play_sheet(lines, rules_from(league.plan.rules))
        change.told += tabs_read(lines)
    log = GameLog.of(played)
    if log.final is None:
        raise BadInput(f"The game in '{name}' is not over. Finish it, then hand it in.")
    own = played.id or sha256(msgspec.json.encode((log.home, log.away, log.events))).hexdigest()
    known = stored_tickets.find(change.database, own)
    if known and known.season < league.season:
        own = f"{own} in season {league.season}"
        known = stored_tickets.find(change.database, own)
        if not (known or game_id):
            raise BadInput(f"'{name}' was handed in for a season that is closed. {_SAY_WHICH}")
    counted = known.fixture(league) if known and own in league.counted_logs else None
    game = league.fixture(game_id) if game_id else counted or _due(change, log, name)
    if counted and counted.id != game.id:
        raise BadInput(f"'{name}' already counts as game {counted.id}. Void that result first.")
    if known and known.game == game.id and log.revision < known.revision:
        raise BadInput(f"'{name}' is an older copy of game {game.id}. Hand in the newest.")
    sides = _sides(change, log, game, name)
    ticket = stored_tickets.new_ticket(own, league, game.id, sides, BY_HAND)
    score = tickets.score_of(sides, ticket, log, game, day_played(game, today) or today)
    check_score(game, score)
    stored_tickets.put(change.database, ticket)
    tickets.keep(change.database, ticket, log)
    is_in = game.score is not None and str(game.score) == str(score)
    if is_in and game.score and game.score.ticket:
        change.told.append(f"{score} is in the standings already.")
        return
    if is_in:
        change.told.append(f"{score} is in the standings already. Its plays are added to game {game.id}.")
    if not game_id and not counted and len(_meetings(league, log)) > 1:
        change.warnings.append(f"These teams meet more than once. '{name}' is taken for {game}.")
    change.enter(Results(day=today, scores=(score,), source=f"'{name}'"))


def _teams(league: League, log: GameLog) -> tuple[str | None, str | None]:
    """The league's names for the log's home and away, where it knows them."""
    known = league.known_as()
    return known.get(name_key(log.home.name)), known.get(name_key(log.away.name))


def _sides(change: Transaction, log: GameLog, game: Fixture, name: str) -> tuple[str, str]:
    """Which of the game's teams the log's home and away are."""
    home, away = _teams(change.league, log)
    if not {home, away} <= {game.home, game.away, None}:
        raise BadInput(
            f"'{name}' is a game of '{log.home.name}' and '{log.away.name}', and so is not {game}. "
            "Choose their game, or leave the game out."
        )
    sides = (game.away, game.home) if home == game.away or away == game.home else (game.home, game.away)
    for side, squad, known, team in zip(Team, (log.home, log.away), (home, away), sides, strict=True):
        if not known and squad.name != side.label:
            change.warnings.append(f"'{squad.name}' is no team of this league, and is taken for {team}.")
    return sides


def _meetings(league: League, log: GameLog) -> list[Fixture]:
    teams = set(_teams(league, log))
    return [game for game in league.fixtures.values() if game.teams == teams]


def _due(change: Transaction, log: GameLog, name: str) -> Fixture:
    """The game that its board has sent, or else whose typed score is the log's, or else its teams' next."""
    league = change.league
    (home, away), games = _teams(league, log), _meetings(league, log)
    for game in games:
        for ticket in stored_tickets.select(
            change.database, "season = ? AND game = ?", league.season, game.id
        ):
            sent = tickets.stored_log(change.database, ticket.ticket)
            # A toss and a kickoff could be any game's.
            is_telling = sent and ticket.board != BY_HAND and len(sent.events) > 2
            if sent and is_telling and (sent.home, sent.events) == (log.home, log.events[: len(sent.events)]):
                return game
    with_logs = set(league.counted_logs.values())
    typed = [g for g in games if g.score and not g.score.forfeit and g.id not in with_logs]
    points = {home: log.score.home, away: log.score.away}
    for game in typed:
        if game.score and points == {game.home: game.score.home_score, game.away: game.score.away_score}:
            return game
    about = f"'{name}' is a game of '{log.home.name}' and '{log.away.name}'"
    waiting = min((game for game in games if not game.score), key=lambda g: g.home != home, default=None)
    if waiting is None:
        raise BadInput(f"{about}, who have none left to play. {_SAY_WHICH}")
    if waiting.stage and (earlier := [game for game in typed if not game.stage]):
        raise BadInput(
            f"{about}. It could be {earlier[-1]}, whose score was typed, or {waiting}. {_SAY_WHICH}"
        )
    return waiting
