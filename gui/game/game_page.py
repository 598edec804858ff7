"""The game screen: the call, the field, and what can be done next."""

from collections.abc import Callable
from functools import partial

from controller.loop import messages as loop
from game.engine import snap
from game.offers.offer import Need
from game.open_game import throw
from game.situation import Next
from game.words import clock_text
from gui.game.offers import GameBar, MorePage, choice, choose, open_speed
from gui.game.play_view import PlayView
from gui.game.player_names import PlayerNames
from gui.menus import next_game, open_record, open_tally, review_page
from gui.model.game import banner, places, readings
from gui.model.game.presses import Presses
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import GAP_PX, column, grid, row
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import team_colours
from gui.widgets.slots import Choice, Slots
from gui.widgets.text import Text


class GamePage(Page):
    """A game whose plays are recorded. Its buttons stay where `places` puts them."""

    takes_pedals = True

    def __init__(self, navigator: Navigator, presses: Presses) -> None:
        super().__init__(navigator)
        self.presses, self._live_game = presses, presses.live_game
        self._choose = partial(choose, navigator, presses)
        self.view, self.players, self._bar = (
            PlayView(navigator, presses),
            PlayerNames(navigator, presses),
            GameBar(presses),
        )
        self.field, self.close_up = self.view.field, self.view.call_picture
        self.heading = Text(size=theme.TITLE, height=28, bold=True)
        self.spot = Text(size=theme.LARGE, height=28, bold=True, colour=theme.GOLD, align=text.RIGHT)
        self.reason = Text(size=theme.SMALL, height=32, colour=theme.QUIET, align=text.TOP)
        self.steps = Slots("1234567890", self.clock, tall=True)
        self.side_steps = Slots("QWER", self.clock, tall=True, size=theme.SMALL)
        self._zoom = Button(key="V", action=self.view.toggle_close, size=theme.SMALL)
        self.switch = Button(key="Space", action=self._switch, ground=theme.GREEN, size=theme.LARGE)
        self.status = Text(size=theme.TINY, colour=theme.QUIET, align=text.CENTRE, height=theme.TOUCH_PX)
        more = Button("More…", "A", self._more, size=theme.SMALL)
        self.close_up.tapped.connect(lambda *_: navigator.attempt(self._replay))
        self.close_up.setSizePolicy(
            self.heading.sizePolicy().horizontalPolicy(), self.close_up.sizePolicy().Policy.Ignored
        )
        words = column(row((self.heading, 1), (self.spot, 1)), self.reason)
        words.setSpacing(0)
        words.setContentsMargins(GAP_PX, 0, 0, 0)
        self.players.layout.addWidget(self._zoom, 4)
        table = column(row((self.close_up, 1), (words, 5)), (self.field, 1), self.players.layout)
        buttons = grid([*self.steps.buttons, *self.side_steps.buttons], 2)
        table.setContentsMargins(0, 0, GAP_PX, 0)
        self.lay_out(
            "",
            (row((table, 7), (buttons, 3)), 1),
            bar=[(self._bar.undo, 9), (self._bar.pause, 4), (more, 4), (self.status, 6), (self.switch, 7)],
        )

    def refresh(self) -> None:
        live_game, presses = self._live_game, self.presses
        advice = presses.adviser.before_the_snap()
        steps = places.next_steps(
            live_game.state,
            live_game.open_game.rules,
            live_game.link.connected,
            "Take a knee" in presses.offers(),
        )
        own = self._own_actions()
        self.steps.fill([self._choice(place, own) for place in steps])
        self.side_steps.fill(
            [self._choice(place, own) for place in places.side_steps(live_game.link.state.latched)]
        )
        self._show_words(banner.banner(presses, advice, self.application.handed_in))
        self.view.refresh(advice)
        self.players.refresh()
        self._bar.refresh()
        self._zoom.show_as("Whole field" if self.view.close else "Close up")
        self._zoom.setVisible(live_game.link.connected)
        self._zoom.setEnabled(self.field.field is not None)
        self._show_switch()

    def key(self, name: str) -> bool:
        return self.view.key(name)

    def _own_actions(self) -> dict[str, Callable[[], object] | None]:
        """For the places that hold no offer."""
        live_game, navigator, state = self._live_game, self.navigator, self._live_game.state
        link, offers = live_game.link, self.presses.offers()
        filmed = live_game.footage.take(state) is not None and not state.board_on
        speed = None if state.in_play else partial(open_speed, navigator)
        change = partial(self._more, places.OVERRULE_TAB) if "Replay the down" in offers else None
        tap = partial(link.send, loop.Request.TAP_BOARD) if self.presses.bases_are_close() else None
        return {
            places.CHANGE: change,
            places.TOSS: self._toss,
            places.SPEED: speed,
            places.ADJUST_SPEED: speed,
            places.TAP_BOARD: tap,
            places.REPLAY: self._replay if filmed else None,
            places.CLEAR_FAULT: partial(link.send, loop.Request.CLEAR_FAULT),
            places.BOX_SCORE: partial(open_record, navigator, live_game.path),
            places.TALLY: partial(open_tally, navigator, live_game),
            places.NEXT_GAME: partial(next_game, navigator),
        }

    def _choice(self, place: str, own: dict[str, Callable[[], object] | None]) -> Choice:
        live_game, live = self._live_game, self._live_game.state.live
        found = choice(self.presses, place, self._choose)
        if place in own:
            found = found._replace(action=own[place])
        if banner.needs_a_winner(live_game):
            return found._replace(likely=place == "Play overtime")
        if place == "Defense adjusts":
            return found._replace(likely=bool(live and live.ten_yards))
        called = live is not None and place.lower().removeprefix("two points: ") == live.play
        return found._replace(chosen=called and found.action is None)

    def _show_words(self, words: banner.Banner) -> None:
        self.heading.say(words.heading)
        self.spot.say(words.spot)
        self.reason.say(words.reason)
        self.spot.setVisible(bool(words.spot))
        scorer = banner.just_scored(self._live_game) if words.heading == "Touchdown" else None
        ground = (
            team_colours(self.application.settings, self._live_game.open_game)[scorer] if scorer else None
        )
        self.heading.tint(theme.ink_on(ground or theme.BACK), ground)

    def _show_switch(self) -> None:
        live_game, client = self._live_game, self.application.client
        open_game, state = live_game.open_game, live_game.state
        holder = snap.switch_holder(state, open_game.rules)
        lines = [
            f"Switch: {open_game.setup.names[holder] if holder else 'either'}",
            readings.health(live_game.link),
        ]
        if client and (round_clock := client.round_clock):
            lines.append(f"Round: {clock_text(round_clock.left_s)}")
        self.status.say("\n".join(lines))
        # The switch always works, to try the board, but is green only where it plays football.
        now = state.situation
        uncalled = state.live is None and now.next is not Next.SCRIMMAGE
        plays = snap.ball_can_move(state, open_game.rules) and not (
            now.toss_due or uncalled or state.proposals
        )
        if live_game.running:
            self.switch.show_as("Switch off", theme.BLUE)
        else:
            start = "Line up" if live_game.line_up_due else "Play on" if state.in_play else "Snap"
            self.switch.show_as(start, theme.GREEN if plays else theme.BUTTON)

    def _switch(self) -> None:
        if self._live_game.running:
            self._live_game.stop()
        else:
            self._live_game.start()

    def _toss(self) -> None:
        side = f"{throw(Need.COIN, self.application.factories.dice)['value'].capitalize()}."
        self.navigator.say(side)
        if self.application.settings.speaks:
            self.navigator.speaker.say(side)

    def _replay(self) -> None:
        self.navigator.open(review_page(self.navigator, self.presses))

    def _more(self, tab: str | None = None) -> None:
        self.navigator.open(MorePage(self.navigator, self.presses, self._choose, tab=tab))
