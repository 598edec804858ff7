"""Crediting a play to a player with one tap: whose name is wanted, and who is likeliest."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from game.action import Action, Do
from game.engine import credits, moves
from game.play_by_play import was_throw
from game.row import KICKED, PlayResult, PlayType, Row
from game.situation import Event, Next
from game.state import GameState, Stage
from game.teams import Team
from gui.model.game.live_game import LiveGame


class Role(StrEnum):
    """What a player did in a play."""

    RUNNER = "runner"
    PASSER = "passer"
    RECEIVER = "receiver"
    RETURNER = "returner"
    INTERCEPTOR = "interceptor"
    TACKLER = "tackler"


# Until somebody has been credited, the rulebook's professional numbering says who plays where.
_USUAL_NUMBERS = {
    Role.RUNNER: range(20, 50),
    Role.PASSER: range(1, 20),
    Role.RECEIVER: range(80, 90),
    Role.RETURNER: range(20, 50),
    Role.INTERCEPTOR: range(20, 60),
    Role.TACKLER: range(40, 100),
}
SHOWN = 4


class Vacancy(NamedTuple):
    """The player who can be named now."""

    team: Team
    role: Role
    number: str = ""
    """Who has been named already."""


def vacancy(state: GameState) -> Vacancy | None:
    """In the play that is called or under way, or else in the last."""
    live, offense = state.live, state.situation.possession
    if live is None:
        ruling = state.ruling
        if ruling is None or state.review or not credits.has_a_player(ruling.row):
            return None
        return _of_a_row(ruling.row, ruling.situation.possession)
    if live.play is None or live.fumble or live.stage in (Stage.KICKING, Stage.ONSIDE):
        return None
    if live.play in KICKED:
        return Vacancy(live.team, Role.RETURNER, live.carrier)
    if moves.was_thrown(state):
        return Vacancy(live.team, Role.RECEIVER if live.team is offense else Role.INTERCEPTOR, live.carrier)
    return Vacancy(offense, Role.RUNNER if live.stage is Stage.RUNNING else Role.PASSER, live.carrier)


def tackler_vacancy(state: GameState) -> Vacancy | None:
    """In the last play, if it ended in a tackle."""
    ruling = state.ruling
    if ruling is None or state.live or state.review or not credits.has_a_tackler(ruling.row):
        return None
    return _tackler_of(ruling.row, ruling.situation.possession)


def _tackler_of(row: Row, offense: Team) -> Vacancy:
    return Vacancy(_of_a_row(row, offense).team.other, Role.TACKLER, row.tackler)


def _of_a_row(row: Row, offense: Team) -> Vacancy:
    if row.play in KICKED:
        return Vacancy(
            row.team() if row.play is PlayType.ONSIDE else offense.other, Role.RETURNER, row.carrier
        )
    if row.result == PlayResult.INTERCEPTION:
        return Vacancy(offense.other, Role.INTERCEPTOR, row.carrier)
    if credits.ended_with_the_passer(row):
        return Vacancy(offense, Role.PASSER, row.passer)
    return Vacancy(offense, Role.RECEIVER if was_throw(row) else Role.RUNNER, row.carrier)


class Creditor:
    """Owns the count of who has done what in one game."""

    def __init__(self, live_game: LiveGame) -> None:
        self._live_game = live_game
        self._named: Counter[Vacancy] = Counter()
        self._passers: dict[Team, str] = {}
        self._shown: dict[tuple[Team, Role], list[str]] = {}
        self._chosen: tuple[object, bool] = (None, False)
        """The play, and whether its tackler is the one to be named."""
        if live_game.state.ruling or live_game.state.situation.next is not Next.KICKOFF:
            for event in live_game.open_game.game().events:
                self._count(event)

    def wanted(self) -> Vacancy | None:
        """Whoever had the ball or, if he was named before the play ended, his tackler."""
        state = self._live_game.state
        carrier, tackler = vacancy(state), tackler_vacancy(state)
        play = state.ruling.situation if state.ruling and tackler else None
        if play != self._chosen[0]:
            self._chosen = play, bool(carrier and carrier.number)
        return tackler if tackler and self._chosen[1] else carrier

    def turn_to_the_other(self) -> None:
        """From the ball carrier to the tackler, or back."""
        self._chosen = self._chosen[0], not self._chosen[1]

    def shown(self, wanted: Vacancy) -> list[str]:
        """Jersey numbers for the buttons. Each keeps its place all game, unless it gives way to another."""
        if (key := (wanted.team, wanted.role)) not in self._shown:
            self._shown[key] = self.likeliest(wanted)[:SHOWN]
        numbers = self._shown[key]
        if wanted.number and wanted.number not in numbers:
            if len(numbers) < SHOWN:
                numbers.append(wanted.number)
            else:
                rarest = min(
                    reversed(numbers), key=lambda number: self._named[wanted._replace(number=number)]
                )
                numbers[numbers.index(rarest)] = wanted.number
        return numbers

    def last_passer(self, team: Team) -> str:
        return self._passers.get(team, "")

    def credit(self, number: str) -> None:
        live_game = self._live_game
        live, wanted = live_game.state.live, self.wanted()
        if live:
            figure = live.figure if live_game.carrier else None
            live_game.do(Action(Do.CARRIER, figure=figure, carrier=number))
        elif wanted and wanted.role is Role.TACKLER:
            live_game.do(Action(Do.CREDIT, tackler=number))
        else:
            live_game.do(Action(Do.CREDIT, carrier=number))
        if wanted:
            if self._named[wanted] > 0:
                self._named[wanted] -= 1
            self._note(wanted._replace(number=number))

    def likeliest(self, wanted: Vacancy) -> list[str]:
        """All of the team's jersey numbers."""
        roster = self._live_game.open_game.setup.squad(wanted.team).players
        named = [one.number for one, times in self._named.items() if one.team is wanted.team and times]

        def rank(number: str) -> tuple[int, bool, int]:
            times = self._named[wanted._replace(number=number)]
            return -times, int(number) not in _USUAL_NUMBERS[wanted.role], int(number)

        return sorted({number for number in (*roster, *named) if number.isdecimal()}, key=rank)

    def _count(self, event: Event) -> None:
        row, offense = event.row, event.before.possession
        if credits.has_a_player(row):
            if not credits.ended_with_the_passer(row):
                self._note(_of_a_row(row, offense))
            self._note(Vacancy(offense, Role.PASSER, row.passer))
            self._note(_tackler_of(row, offense))

    def _note(self, named: Vacancy) -> None:
        if named.number:
            self.shown(named)
            self._named[named] += 1
            if named.role is Role.PASSER:
                self._passers[named.team] = named.number
