"""What the plain scoreboard's buttons and pedals do."""

from game.action import Action, Do
from game.clocks import ClockName
from game.offers.offer import setting
from game.situation import Next
from game.teams import Team
from gui.model.game.live_game import LiveGame
from gui.model.settings import Switch

POINTS = (6, 3, 2, 1)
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


def first_down(live_game: LiveGame) -> None:
    live_game.do(Action(Do.SHOW_DOWN, value="1"))


def next_down(live_game: LiveGame) -> None:
    now = live_game.state.situation
    down = now.down % 4 + 1 if now.next is Next.SCRIMMAGE else 1
    live_game.do(Action(Do.SHOW_DOWN, value=str(down)))
