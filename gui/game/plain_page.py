"""The plain scoreboard: three clocks, the points, timeouts, the period, the ball and the down."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout

from game.action import Action, Do
from game.clocks import ClockName
from game.engine import timing
from game.situation import Next
from game.teams import Team
from game.words import clock_text
from gui.game.offers import GameBar, MorePage, choice, choose
from gui.game.plain_questions import EndEarlyPage, ToGoPage
from gui.menus import next_game
from gui.model.game import banner, place, plain, rare_places, readings
from gui.model.game.place import Place
from gui.model.game.presses import Presses
from gui.model.game.readings import Reading, Urgency
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, grid, row
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import TeamTile
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text

_KEYS = {Team.HOME: "1234", Team.AWAY: "7890"}
_GROUNDS = {
    Urgency.STILL: theme.BUTTON,
    Urgency.RUNNING: theme.BLUE,
    Urgency.LOW: theme.BLUE,
    Urgency.EXPIRED: theme.GOLD,
}


class ClockButton(Button):
    """A clock that is worked by a tap on it."""

    def __init__(self, key: str, action: Callable[[], object]) -> None:
        super().__init__(key=key, action=action, tall=True)
        self.reading = Reading("", "")

    def present(self, reading: Reading) -> None:
        if reading != self.reading:
            self.reading = reading
            self.show_as(reading.caption, _GROUNDS[reading.urgency])
            self.update()

    def paint_face(self, painter: QPainter, ink: str) -> None:
        unit, family = theme.unit(self), self.font().family()
        caption_px = round(28 * unit)
        caption = self.rect().adjusted(4, self.height() - caption_px - 4, -4, -4)
        value = self.rect().adjusted(4, round(4 * unit), -4, -caption_px)
        words = text.fit(self.label, family, round(theme.BODY * unit), False, *caption.size().toTuple())
        text.paint(painter, words, caption, ink, text.CENTRE)
        digits = text.fit(
            self.reading.value, family, round(1.5 * theme.POSTER * unit), True, *value.size().toTuple()
        )
        low = self.reading.urgency is Urgency.LOW
        text.paint(painter, digits, value, theme.GOLD if low else ink, text.CENTRE)


class PlainPage(Page):
    """A game in which only the score and the clocks are kept."""

    takes_pedals = shows_the_score = True

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__(navigator)
        live_game = self._live_game = presses.live_game
        self.presses, self._choose, self._bar = presses, partial(choose, navigator, presses), GameBar(presses)
        self.teams = {team: TeamTile(team, large=True) for team in Team}
        self.points = {
            team: [
                Button(
                    f"+{points}",
                    key,
                    partial(plain.add_points, live_game, team, points),
                    size=theme.TITLE,
                    tall=True,
                )
                for points, key in zip(plain.POINTS, _KEYS[team], strict=True)
            ]
            for team in Team
        }
        self.game_clock, self.set_up_clock, self.pass_clock = (
            ClockButton(key, partial(plain.tap_clock, live_game, name))
            for key, name in (
                ("Space", ClockName.GAME),
                ("S", ClockName.OFFENSE_SET_UP),
                ("D", ClockName.PASS),
            )
        )
        self.timeouts, self.steps = (
            Slots("QW", self.clock, size=theme.SMALL, quiet=True),
            Slots("FNER", self.clock, size=theme.SMALL, quiet=True),
        )
        self.balls = {
            team: Button(
                key=key,
                action=partial(plain.first_down, live_game, team),
                icon="football",
                caption="Our ball",
                size=theme.SMALL,
                quiet=True,
            )
            for team, key in zip(Team, "GH", strict=True)
        }
        self._to_go = Button("To go…", "T", self._ask_to_go, size=theme.SMALL, quiet=True)
        self.status = Text(size=theme.SMALL, height=theme.TOUCH_PX, colour=theme.QUIET, align=text.CENTRE)
        self.down = Text(
            size=theme.SCORE, height=theme.TOUCH_PX, colour=theme.GOLD, bold=True, align=text.CENTRE
        )
        middle = column(
            (self.game_clock, 6),
            (row(self.set_up_clock, self.pass_clock), 5),
            row((self.down, 2), self._to_go),
            grid(self.steps.buttons, 2),
        )
        correct = Button("Correct…", "A", self._correct, icon="pencil", size=theme.TINY, quiet=True)
        self.message_place = self.status
        self.lay_out(
            "",
            (row((self._side(Team.HOME), 3), (middle, 4), (self._side(Team.AWAY), 3)), 1),
            bar=[(self._bar.pause, 3), (correct, 3), (self._bar.undo, 8), (self.status, 14)],
        )

    def refresh(self) -> None:
        open_game = self._live_game.open_game
        state, playing = open_game.state, open_game.last.state.situation.next is not Next.FINAL
        for team, tile in self.teams.items():
            tile.present(open_game, self.application.settings)
            self.balls[team].show_as(f"Ball: {open_game.setup.names[team]}")
            for button in (*self.points[team], self.balls[team], self._to_go):
                button.setEnabled(playing)
        self.game_clock.present(readings.game_clock(state, open_game.setup))
        set_up, short = readings.both_countdowns(state, open_game.setup)
        self.set_up_clock.present(set_up)
        self.pass_clock.present(short)
        self.game_clock.setEnabled(timing.timed(state.situation, open_game.rules))
        self.set_up_clock.setEnabled(playing)
        self.pass_clock.setEnabled(playing)
        self.down.say(readings.down_of(state, open_game.setup).value)
        self.timeouts.fill([choice(self.presses, place.TIMEOUTS[team], self._choose) for team in Team])
        self.steps.fill(self._steps())
        self.status.say(self._status())
        self._bar.refresh()
        self._bar.pause.show_as(self._bar.pause.label, theme.GREEN if state.clocks.held else theme.BUTTON)

    def stop(self) -> None:
        """There is no board to stop, so it stops the clocks."""
        if self._live_game.state.clocks.ticking and not self.navigator.closing:
            self.navigator.attempt(lambda: self._live_game.do(Action(Do.HOLD)))

    def _side(self, team: Team) -> QBoxLayout:
        timeout = self.timeouts.buttons[list(Team).index(team)]
        return column((self.teams[team], 5), (grid(self.points[team], 2), 3), row(self.balls[team], timeout))

    def _steps(self) -> list[Choice]:
        live_game = self._live_game
        if live_game.state.situation.next is Next.FINAL:
            overtime = self._choice(place.OVERTIME)
            onward = Choice(place.NEXT_GAME.label, partial(next_game, self.navigator))
            level = banner.needs_a_winner(live_game)
            return [overtime._replace(likely=level), onward._replace(likely=not level)]
        return [
            Choice("First down", partial(plain.first_down, live_game)),
            Choice("Next down", partial(plain.next_down, live_game)),
            self._choice(place.READY),
            self._ending(),
        ]

    def _ending(self) -> Choice:
        """One tap once time is up. Before that it asks."""
        if (due := self._choice(place.END_PERIOD)).action:
            return due._replace(likely=True)
        early = self._choice(place.END_PERIOD_EARLY._replace(label=place.END_PERIOD.label))
        label, end, *_ = early if early.action else self._choice(place.END_GAME)
        return Choice(label, end and partial(self._ask_to_end, label, end))

    def _choice(self, step: Place) -> Choice:
        return choice(self.presses, step._replace(icon=""), self._choose)

    def _ask_to_end(self, label: str, end: Callable[[], object]) -> None:
        self.navigator.open(EndEarlyPage(self.navigator, self._live_game, label, end))

    def _ask_to_go(self) -> None:
        self.navigator.open(ToGoPage(self.navigator, self._live_game))

    def _status(self) -> str:
        client, live_game = self.application.client, self._live_game
        if live_game.state.situation.next is Next.FINAL:
            return banner.banner(self.presses, [], self.application.handed_in).reason
        if client and (round_clock := client.round_clock):
            return f"Round: {clock_text(round_clock.left_s)}"
        return "Tap a clock to start it or stop it."

    def _correct(self) -> None:
        self.navigator.open(MorePage(self.navigator, self.presses, self._choose, rare_places.PLAIN_TABS))
