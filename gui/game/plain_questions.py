"""The two things that the plain scoreboard asks: the yards to go, and whether to end a period early."""

from collections.abc import Callable
from functools import partial

from game.engine import timing
from game.words import clock_text, period_name
from gui.model.game import plain
from gui.model.game.live_game import LiveGame
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import grid, numbered
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text

_YARDS = (*range(1, 21), 25, 30, 35, 40, plain.GOAL)


class ToGoPage(Page):
    """One tap gives the distance for the down that is showing."""

    def __init__(self, navigator: Navigator, live_game: LiveGame) -> None:
        super().__init__(navigator)
        self._live_game = live_game
        buttons = [
            Button(
                "Goal" if yards == plain.GOAL else str(yards),
                key,
                partial(self._choose, yards),
                size=theme.TITLE,
                tall=True,
            )
            for yards, key in zip(_YARDS, numbered(len(_YARDS)), strict=True)
        ]
        self.lay_out("Yards to go", (grid(buttons, 5), 1))

    def _choose(self, yards: int) -> None:
        self.navigator.back()
        plain.set_to_go(self._live_game, yards)


class EndEarlyPage(Page):
    """The finger that slipped onto End finds Keep playing under it. The way to end is down in the bar."""

    def __init__(
        self, navigator: Navigator, live_game: LiveGame, label: str, end: Callable[[], object]
    ) -> None:
        super().__init__(navigator)
        self._live_game, self._end = live_game, end
        self._period = period_name(live_game.state.situation.period, live_game.open_game.rules)
        self._question = Text(size=theme.TITLE, bold=True, align=text.CENTRE)
        keep = Button(
            "Keep playing", "Return", navigator.back, ground=theme.GREEN, size=theme.LARGE, tall=True
        )
        self.lay_out(
            "",
            (self._question, 1),
            (keep, 1),
            bar=[(Text(height=1), 2), Button(f"Yes, {label.lower()}", "Y", self._yes)],
        )

    def refresh(self) -> None:
        left_s = timing.reading(self._live_game.open_game.state, self._live_game.open_game.rules)
        left = "" if left_s is None else f", with {clock_text(left_s)} left"
        self._question.say(f"{self._period}{left}. End it now?")

    def _yes(self) -> None:
        self.navigator.back()
        self._end()
