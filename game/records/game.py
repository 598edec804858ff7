"""A whole game, from wherever it was read."""

from dataclasses import dataclass
from functools import cached_property

from common.errors import BadInput
from common.text import MOST_NAME, is_name, quoted, tidy
from game import history
from game.history import GameEntry
from game.rules import Rules
from game.situation import Event, Next
from game.solitaire.book_call import Coaching
from game.state import GameState
from game.teams import Names, Pair, Squad, Team, short_names


@dataclass(frozen=True, slots=True)
class Setup:
    """What is settled before the toss. The rules are kept whole, so a ruleset can change later."""

    rules: Rules
    home: Squad = Squad("Home")  # noqa: RUF009 (frozen)
    away: Squad = Squad("Away")  # noqa: RUF009
    referee: bool = True
    plain: bool = False
    """Only the score and the clocks are kept, and no plays."""
    solitaire: Coaching | None = None
    """What Buzzref coaches, in a game that is played alone."""

    @property
    def names(self) -> Names:
        return short_names(self.home.name, self.away.name)

    def squad(self, team: Team) -> Squad:
        return self.home if team is Team.HOME else self.away

    def player(self, team: Team, number: str) -> str:
        return f"#{number} {self.squad(team).players.get(number, '')}".strip()


def checked_name(text: str, what: str) -> str:
    name = tidy(text)
    if not name:
        raise BadInput(f"{what} is missing. Type one.")
    if not is_name(name):
        raise BadInput(f"{what} must be 1 to {MOST_NAME} letters that can be printed, not {quoted(text)}.")
    return name


@dataclass(frozen=True)
class Game:
    """A game's set-up and its entries."""

    setup: Setup
    entries: list[GameEntry]
    id: str | None = None
    """Unique to a saved game. A sheet has none."""
    made: tuple[str, ...] = ()
    """When each entry was saved, by the wall clock, which nothing else relies on."""

    @property
    def state(self) -> GameState:
        return self.entries[-1].state

    @cached_property
    def events(self) -> list[Event]:
        return history.standing(self.entries)


def summary(state: GameState) -> dict[str, object]:
    """The keys that `buzzref game check` prints."""
    now = state.situation
    found: dict[str, object] = {
        "period": now.period,
        "score": _both(now.score),
        "timeouts": _both(now.timeouts),
        "scrambles": _both(now.scrambles),
        "trick_plays": _both(now.trick_plays),
        "next": now.next.value,
    }
    if now.next is Next.SCRIMMAGE:
        found |= {
            "possession": now.possession.value,
            "ball_on": plain(now.ball_on),
            "down": now.down,
            "to_go": plain(now.to_go),
        }
    return found


def plain(number: float) -> float:
    """20 and not 20.0."""
    return int(number) if float(number).is_integer() else number


def _both(pair: Pair) -> dict[str, int]:
    return {"home": pair.home, "away": pair.away}
