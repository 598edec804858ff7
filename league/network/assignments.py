"""Which game each board should be playing."""

from datetime import date

from game.teams import Squad
from league import stored_tickets
from league.file import LeagueFile
from league.league import League
from league.network.messages import Assignment
from league.played import tickets
from league.schedule.fixtures import Fixture
from league.season.rosters import line_up

Dealt = dict[int, tuple[Fixture, Assignment]]


def current_round(league: League, opened: tuple[int, int]) -> int | None:
    """The first with a game to play, unless the host has opened a later one."""
    waiting = [game.round for game in league.fixtures.values() if not game.score and not game.flex]
    return max(min(waiting), opened[1] if opened[0] == league.season else 0) if waiting else None


def deal(file: LeagueFile, opened: tuple[int, int], today: date) -> Dealt:
    """A game that has begun keeps its board, and no team is ever at two."""
    with file.writing() as stored:
        league = file.read()
        issued = {(ticket.game, ticket.board): ticket for ticket in stored_tickets.unfinished(stored, league)}
        begun = {place for place, ticket in issued.items() if ticket.revision}
        latest = current_round(league, opened) or 0

        def is_due(game: Fixture) -> bool:
            if game.flex:
                return game.day is not None and game.day <= today
            return game.round <= latest or (game.id, game.board) in begun

        due = [game for game in league.fixtures.values() if not game.score and is_due(game)]
        dealt: Dealt = {}
        busy: set[str] = set()
        for game in sorted(due, key=lambda game: ((game.id, game.board) not in begun, not game.flex)):
            if game.board not in dealt and busy.isdisjoint(game.teams):
                ticket = issued.get((game.id, game.board))
                if ticket is None or (ticket.sides(league)[0] != game.home and not ticket.revision):
                    ticket = tickets.issue(stored, league, game, game.board)
                dealt[game.board] = (game, _assignment(league, game, ticket, today))
                busy |= game.teams
        return dealt


def _assignment(league: League, game: Fixture, ticket: stored_tickets.Ticket, today: date) -> Assignment:
    playoff = bool(game.stage)
    home, away = (Squad(team, line_up(league, team, today, playoff)) for team in ticket.sides(league))
    rules = league.plan.rules | ({"overtime": True} if playoff else {})
    return Assignment(ticket.ticket, game.title, home, away, rules)
