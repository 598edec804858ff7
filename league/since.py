"""What has changed since a page was shown, as far as it bears on a form that was sent from it."""

from collections.abc import Mapping

from common.errors import BadInput
from league.entries import kinds, naming
from league.entries.competition import Move
from league.entries.entry import LeagueEntry
from league.entries.scheduling import Rescheduling, Schedule
from league.entries.teams import Rename
from league.league import League
from league.log import Logged, in_force, replayed, subject_of
from league.questions import name_key, questions
from league.schedule.fixtures import Score
from league.season.turnover import NextSeason, Procedures

_MOST_NAMED = 5
_OF_PLAYERS = {"rosters", "trades", "draft"}


class OutOfDate(BadInput):
    """A form was filled in for a state of things that is no more."""

    def __init__(self, change: str) -> None:
        super().__init__(f"Nothing was saved, because this has changed since the page was shown. {change}")


def _result(score: Score | None) -> str:
    return f"the result {score}" if score else "no result"


def _lasting(log: list[Logged], shown: int) -> list[Logged]:
    """The entries after the first `shown`, less any that were made and reversed since."""
    then, now = ({line.number for line in in_force(part)} for part in (log[:shown], log))
    changed = then ^ now
    return [line for line in log[shown:] if subject_of(log, line).number in changed]


class Since:
    """The league as a page showed it, and as it is now. `mark` is of the last entry that the page knew."""

    def __init__(self, league: League, log: list[Logged], mark: str) -> None:
        shown = next((line.number for line in reversed(log) if line.mark == mark), None)
        if shown is None:
            raise OutOfDate("The league's file has been replaced by another copy.")
        self._log, self._news = log, _lasting(log, shown)
        self.now, self.then = league, replayed(league.id, log[:shown]) if log[shown:] else league

    def check_season(self) -> None:
        if self.then.season != self.now.season:
            raise OutOfDate(f"It is now the season of {self.now.title}.")

    def check_game(self, game: str, with_place: bool = False) -> None:
        self.check_season()
        was, now = self.then.fixtures.get(game), self.now.fixtures.get(game)
        if was is None:
            return
        if now is None or self.then.identity(game) != self.now.identity(game):
            raise OutOfDate(f"{was} is off the schedule, or has another number.")
        if (was.score is None) != (now.score is None) or self.then.entered.get(game) != self.now.entered.get(
            game
        ):
            raise OutOfDate(f"Game {game} now has {_result(now.score)}.")
        if self.then.ids[was.home] != self.now.ids[now.home]:
            raise OutOfDate(f"{now.home} is now at home in game {game}.")
        if with_place and (was.round, was.board, was.flex) != (now.round, now.board, now.flex):
            where = "a flex game" if now.flex else f"in round {now.round}"
            raise OutOfDate(f"Game {game} is now {where}, on board {now.board}.")

    def check_set_up(self) -> None:
        then, now = (
            (list(one.clubs.values()), one.plan, one.books.settings) for one in (self.then, self.now)
        )
        if then != now:
            setting_up = (Schedule, Rescheduling, Rename, Procedures, NextSeason)
            self._refuse(
                [line for line in self._news if isinstance(subject_of(self._log, line).entry, setting_up)]
                or self._news
            )

    def check_entry(self, kind: type[LeagueEntry], typed: Mapping[str, str]) -> None:
        self.check_season()
        if game := typed.get("game"):
            self.check_game(game, with_place=kind is Move)
        named = {name_key(typed.get(one.name, "")) for one in questions(kind) if one.ask.among == "teams"}
        teams = {team: team_id for team, team_id in self.then.ids.items() if name_key(team) in named}
        for team, team_id in teams.items():
            if team_id in self.now.names and self.now.names[team_id] != team:
                raise OutOfDate(f"{team} is now called {self.now.names[team_id]}.")
        if not game or kind.needs:
            self._refuse([line for line in self._news if self._bears_on(kind, set(teams.values()), line)])

    def _bears_on(self, kind: type[LeagueEntry], teams: set[str], line: Logged) -> bool:
        entry = subject_of(self._log, line).entry
        topics = {kinds.TOPIC_OF.get(kind.kind()), kinds.TOPIC_OF.get(entry.kind())}
        if not teams:
            return type(entry) is kind
        theirs = entry.team_ids or naming.team_ids(entry, self.then)
        return (type(entry) is kind or topics <= _OF_PLAYERS) and not teams.isdisjoint(theirs.values())

    def _refuse(self, lines: list[Logged]) -> None:
        if lines:
            raise OutOfDate(" ".join(f"Entry {line.number}: {line.told}" for line in lines[-_MOST_NAMED:]))
