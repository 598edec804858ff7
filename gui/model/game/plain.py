"""What the plain scoreboard's buttons and pedals do."""

from game.action import Action, Do
from game.clocks import ClockName
from game.engine.plain import MIDFIELD
from game.offers.offer import setting
from game.situation import Next
from game.teams import Team
from gui.model.game.live_game import LiveGame
from gui.model.settings import Switch

POINTS = (6, 3, 2, 1)
GOAL = 100 - MIDFIELD
"""The yards to go that read as 'and goal'."""
PEDALS: dict[Switch, ClockName] = {
    "shared": ClockName.PASS,
    "home": ClockName.OFFENSE_SET_UP,
    "away": ClockName.OFFENSE_SET_UP,
    "clicker": ClockName.GAME,
}


def tap_clock(live_game: LiveGame, name: ClockName) -> None:
    live_game.do(Action(Do.TAP_CLOCK, value=name.value))


def add_points(live_game: LiveGame, team: Team, points: int) -> None:
    live_game.do(setting(f"{team}_score", live_game.state.situation.score[team] + points))


def first_down(live_game: LiveGame, team: Team | None = None) -> None:
    """For this team, or else for the one that has the ball."""
    _show_down(live_game, 1, live_game.open_game.rules.first_down_yards, team)


def next_down(live_game: LiveGame) -> None:
    """After a fourth down, the other team has the ball."""
    now = live_game.state.situation
    if now.next is not Next.SCRIMMAGE:
        first_down(live_game)
    elif now.down == 4:
        first_down(live_game, now.possession.other)
    else:
        _show_down(live_game, now.down + 1, now.to_go)


def set_to_go(live_game: LiveGame, yards: float) -> None:
    now = live_game.state.situation
    _show_down(live_game, now.down if now.next is Next.SCRIMMAGE else 1, yards)


def _show_down(live_game: LiveGame, down: int, to_go: float, team: Team | None = None) -> None:
    live_game.do(Action(Do.SHOW_DOWN, team=team, value=str(down), spot=MIDFIELD + min(to_go, GOAL)))
