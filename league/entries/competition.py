"""The entries that every competition has: its results, and changes to its games."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from common.errors import BadInput
from common.text import counted
from game.records.game import checked_name
from league.entries import placing
from league.entries.entry import LeagueEntry
from league.entries.scheduling import check_board
from league.league import League, Moved, forfeited
from league.playoffs.draw import Places
from league.questions import Ask, GameId, TeamName
from league.schedule.fixtures import MOST_POINTS, Fixture, Score
from league.schedule.plan import MOST_BOARDS


class Name(LeagueEntry, frozen=True, kw_only=True):
    """Name the league, for its pages and calendars."""

    seasonal: ClassVar[bool] = False
    name: Annotated[str, Ask("Name")]

    def checked(self, league: League) -> Self:
        return replace(self, name=checked_name(self.name, "A league's name"))

    def apply(self, league: League, number: int) -> None:
        league.name = self.name

    def told(self, league: League) -> str:
        return f"The league is called {self.name}{f', and no longer {league.name}' if league.name else ''}."


def check_score(game: Fixture, score: Score) -> None:
    if game.stage and score.winner is None:
        raise BadInput(f"{game} is a playoff game and cannot end '{score}'. Play overtime for a winner.")


def day_played(game: Fixture, today: date) -> date | None:
    """For a score that does not say. A correction keeps the day, and so does a game whose day has gone by."""
    if game.score:
        return game.score.played
    return min(game.day, today) if game.day else today


def record(league: League, score: Score, day: date, number: int) -> None:
    league.must_have(score.home, score.away)
    if score.game.isdigit():
        paired = league.pairings[int(score.game) - 1 : int(score.game)]
        if not paired or {paired[0].home, paired[0].away} != {score.home, score.away}:
            raise BadInput(f"Game {score.game} is not {score.away} at {score.home}.")
    league.scores[score.game], league.entered[score.game] = score, number
    if score.ticket:
        league.counted_logs[score.ticket] = score.game
    league.reported.setdefault(score.game, day)


def _entered(league: League, score: Score) -> str:
    old = league.scores.get(score.game)
    return f"Corrected: from {old} to {score}" if old and str(old) != str(score) else str(score)


class Results(LeagueEntry, frozen=True, kw_only=True):
    """Scores that were imported or typed together."""

    scores: tuple[Score, ...]
    source: str
    agreed: tuple[Score, ...] = ()
    """The rows of a table that were results already. They too must not undo a later correction."""

    def apply(self, league: League, number: int) -> None:
        for score in self.scores:
            record(league, score, self.day, number)

    def taken_back(self, league: League) -> None:
        league.dropped_logs |= {score.ticket for score in self.scores if score.ticket}

    def games(self) -> Iterable[str]:
        return (score.game for score in self.scores)

    def told(self, league: League) -> str:
        corrected = sum(score.game in league.scores for score in self.scores)
        if len(self.scores) == 1:
            return f"{_entered(league, self.scores[0])} (from {self.source})."
        if not self.scores:
            return f"Nothing has changed: {self.source} agrees with {counted(len(self.agreed), 'result')}."
        return f"{len(self.scores) - corrected} new results and {corrected} corrected, from {self.source}."


class OfAGame(LeagueEntry, frozen=True, kw_only=True):
    """An entry about one game."""

    game: GameId

    def games(self) -> Iterable[str]:
        return (self.game,)


class _Outcome(OfAGame, frozen=True, kw_only=True):
    score: Score | None = None

    def apply(self, league: League, number: int) -> None:
        if self.score:
            record(league, self.score, self.day, number)

    def told(self, league: League) -> str:
        return f"{_entered(league, self.score)}." if self.score else ""


class GameResult(_Outcome, frozen=True, kw_only=True, tag="result"):
    """Enter or correct one game's score."""

    home_score: Annotated[int, Ask("Home score", high=MOST_POINTS)]
    away_score: Annotated[int, Ask("Away score", high=MOST_POINTS)]
    played: Annotated[
        date | None, Ask("Played on", "its scheduled day if that has passed, or else today")
    ] = None
    dated: bool = False
    """The entry's date was given, and not just today's."""

    def checked(self, league: League) -> Self:
        game = league.fixture(self.game)
        played = self.played or (self.day if self.dated and not game.score else day_played(game, self.day))
        score = Score(game.id, game.home, game.away, self.home_score, self.away_score, played)
        if game.score and not self.played:
            score = replace(score, either_day=game.score.either_day)
        check_score(game, score)
        return replace(self, game=game.id, score=score)


class Forfeit(_Outcome, frozen=True, kw_only=True):
    """A team gives up one game: a loss, with no points to either side."""

    team: TeamName

    def checked(self, league: League) -> Self:
        game = league.fixture(self.game)
        if self.team not in game.teams:
            raise BadInput(f"'{self.team}' is not in {game}. Choose one of its two teams.")
        return replace(self, game=game.id, score=forfeited(game, {self.team}))


class Void(OfAGame, frozen=True, kw_only=True):
    """Take a result away, so that its game is to be played again."""

    def checked(self, league: League) -> Self:
        game = league.fixture(self.game)
        if game.id not in league.scores:
            raise BadInput(f"'{self.game}' has no result to take away. Choose a game that has been played.")
        return replace(self, game=game.id)

    def apply(self, league: League, number: int) -> None:
        league.take_away(self.game)

    def told(self, league: League) -> str:
        return f"Taken away: {league.scores[self.game]}."


class Withdrawal(LeagueEntry, frozen=True, kw_only=True):
    """A team leaves. Its results stand, and it forfeits the rest of its games."""

    team: TeamName
    seeded: bool = False

    def checked(self, league: League) -> Self:
        if self.team in league.withdrawn:
            raise BadInput(f"'{self.team}' has withdrawn already. Reverse that entry to bring it back.")
        return replace(self, seeded=league.regular_season_over)

    def apply(self, league: League, number: int) -> None:
        league.must_have(self.team)
        league.withdrawn[self.team] = self.seeded

    def warnings(self, league: League) -> list[str]:
        left = sum(self.team in game.teams and not game.score for game in league.fixtures.values())
        return [f"{self.team} forfeits {counted(left, 'game')} on the schedule, and any that would follow."]

    def told(self, league: League) -> str:
        return f"{self.team} withdrew."


class Move(OfAGame, frozen=True, kw_only=True):
    """Move a game to another round or board. With neither it becomes a flex game, outside the rounds."""

    round: Annotated[int | None, Ask("New round", low=1, high=99_999)] = None
    board: Annotated[int | None, Ask("New board", low=1, high=MOST_BOARDS)] = None
    on: Annotated[date | None, Ask("New date", "a flex game goes to its board from this day on")] = None
    followed: bool = False
    places: Places = field(default_factory=dict)
    """Of all the playoff games, where it moves one of them."""

    def checked(self, league: League) -> Self:
        game = league.fixture(self.game)
        if game.score:
            raise BadInput(f"{game} has been played, so '{self.game}' cannot move. Void its result first.")
        if self.board:
            check_board(league, self.board)
        number = self.round or (game.round if self.board and not (self.on or game.flex) else None)
        if self.round:
            _check_round(league, game, self.round)
        others = [g for g in league.fixtures.values() if g.round == number and g.id != game.id and not g.flex]
        if clash := next((other for other in others if other.teams & game.teams), None):
            raise BadInput(f"Round '{number}' already has {clash}, and no team can be in two places.")
        busy = {other.board for other in others if not other.score}
        free = [board for board in (game.board, *league.plan.in_use(league.boards)) if board not in busy]
        if self.board in busy or not (self.board or free):
            raise BadInput(f"Board '{self.board or game.board}' is taken in round {number}. Choose another.")
        board = self.board or free[0]
        places = placing.places_after_move(league, game, number, board) if number and game.stage else {}
        return replace(self, game=game.id, round=number, board=board, followed=True, places=places)

    def apply(self, league: League, number: int) -> None:
        league.moved[self.game] = Moved(self.round, self.board, self.on, self.followed)
        league.places = self.places or league.places
        if self.on or self.round:
            league.replays.discard(self.game)

    def rests_on(self, league: League) -> object:
        """That its board is there, and that neither its board nor its teams are taken in that round."""
        game = league.fixtures.get(self.game)
        others = (
            g for g in league.fixtures.values() if g.round == self.round and g is not game and not g.flex
        )
        taken = game and any(g.teams & game.teams or (g.board == self.board and not g.score) for g in others)
        boards = league.plan.in_use(league.boards)
        return bool(taken), self.board in boards, (boards, league.playoffs.places) if self.places else None

    def warnings(self, league: League) -> list[str]:
        later = [
            f"{match.title} goes from round {match.round} to round {self.places[match.title][0][0]}."
            for match in (league.playoffs.matches if self.places else ())
            if not match.games and match.round != self.places[match.title][0][0]
        ]
        return later[:20]

    def told(self, league: League) -> str:
        game = league.fixture(self.game)
        was = _place_words(None if game.flex else game.round, game.board, game.day)
        return f"{game} moves from {was} to {_place_words(self.round, self.board, self.on)}."


def _place_words(number: int | None, board: int | None, day: date | None) -> str:
    return f"{f'round {number}' if number else 'a flex game'} on board {board}{f', {day}' if day else ''}"


def _check_round(league: League, game: Fixture, number: int) -> None:
    if number < (now := league.first_waiting_round or 0):
        raise BadInput(f"Round '{number}' is over. Choose round {now} or a later one.")
    if game.stage and number <= (last := placing.last_round_waited_for(league, game)):
        raise BadInput(f"{game} follows a game of round {last}, so round '{number}' is too early for it.")


class TieRuling(LeagueEntry, frozen=True, kw_only=True, tag="ruling"):
    """Put tied teams in order, in place of the coin or where no play-in is laid down."""

    order: Annotated[tuple[str, ...], Ask("Teams", "best first, with commas between")]

    def checked(self, league: League) -> Self:
        if len(self.order) < 2:
            raise BadInput(f"A ruling puts two teams or more in order, not just '{''.join(self.order)}'.")
        return self

    def apply(self, league: League, number: int) -> None:
        league.rulings.append(self.order)

    def told(self, league: League) -> str:
        return f"Where they are tied, the order is {', '.join(self.order)}."
