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
    waiting = league.first_waiting_round
    return waiting and max(waiting, opened[1] if opened[0] == league.season else 0)


def deal(file: LeagueFile, opened: tuple[int, int], today: date) -> Dealt:
    """A game that has begun or gone out keeps its board, and no team is ever at two."""
    with file.writing() as stored:
        league = file.read()
        issued = {(ticket.game, ticket.board): ticket for ticket in stored_tickets.unfinished(stored, league)}
        begun = {place for place, ticket in issued.items() if ticket.revision}
        out = stored_tickets.gone_out(stored, league)
        latest = current_round(league, opened) or 0

        def is_due(game: Fixture) -> bool:
            if game.id in out:
                return True
            if game.flex:
                return game.day is not None and game.day <= today
            return game.round <= latest or (game.id, game.board) in begun

        due = [game for game in league.fixtures.values() if not game.score and is_due(game)]
        dealt: Dealt = {}
        busy: set[str] = set()
        due.sort(key=lambda game: ((game.id, game.board) not in begun, game.id not in out, not game.flex))
        for game in due:
            if game.board not in dealt and busy.isdisjoint(game.teams):
                ticket = issued.get((game.id, game.board))
                if ticket is None or (ticket.sides(league)[0] != game.home and not ticket.revision):
                    ticket = tickets.issue(stored, league, game, game.board)
                dealt[game.board] = (game, _assignment(league, game, ticket, today))
                busy |= game.teams
        stored_tickets.set_gone_out(stored, {given.ticket: game for game, given in dealt.values()})
        return dealt


def call_back(file: LeagueFile) -> None:
    """The next deal gives out only the games that are due or have begun."""
    with file.writing() as stored:
        stored_tickets.set_gone_out(stored, {})


def _assignment(league: League, game: Fixture, ticket: stored_tickets.Ticket, today: date) -> Assignment:
    playoff = bool(game.stage)
    home, away = (Squad(team, line_up(league, team, today, playoff)) for team in ticket.sides(league))
    rules = league.plan.rules | ({"overtime": True} if playoff else {})
    return Assignment(ticket.ticket, game.title, home, away, rules)
