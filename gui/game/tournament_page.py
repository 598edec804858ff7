"""This board's place in a host's tournament."""

from dataclasses import replace
from functools import partial

from game.words import clock_text
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import captioned, entry, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text
from league.network.client import BoardClient


class TournamentPage(Page):
    """Joins or leaves a tournament, and starts the game that the host has set."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.code, self.status = entry("", "Code"), Text(size=theme.LARGE, align=text.CENTRE)
        self._play = Button(key="F1", action=self._play_next, ground=theme.GREEN, size=theme.LARGE, tall=True)
        self._plain = Button("Scoreboard only for this game", "F3", partial(self._play_next, plain=True))
        self._leave = Button("Leave the tournament", "F2", self._give_up_seat)
        self.setFocusProxy(self.code)
        joining = row((self.code, 3), Button("Join", "Return", self._join))
        self.lay_out(
            "Tournament",
            captioned("This board's code, from the host's Boards page", joining),
            (self.status, 2),
            (self._play, 1),
            bar=[self._plain, self._leave],
        )

    def refresh(self) -> None:
        client = self.application.client
        game, lines = (
            client.next_game if client else None,
            [client.status if client else "This board has no host."],
        )
        if client and client.round_clock:
            lines.append(f"Round clock: {clock_text(client.round_clock.left_s)}")
        if client and client.unsent:
            lines.append(f"Games still to send: {client.unsent}")
        self.status.say("\n".join(lines))
        self._play.show_as(f"Play {game.title}: {game.away.name} at {game.home.name}" if game else "")
        self._play.setEnabled(game is not None)
        self._plain.setEnabled(game is not None)
        self._leave.setEnabled(client is not None)

    def _join(self) -> None:
        client, old = (
            BoardClient.join(self.code.text(), self.application.factories.home),
            self.application.client,
        )
        self.application.client = client
        self.code.clear()
        if old:
            old.close()

    def _play_next(self, plain: bool = False) -> None:
        application = self.application
        if application.client and (game := application.client.next_game):
            application.load_game(application.client.game_path(game), replace(game.setup, plain=plain))
            application.use_rig(
                "simulated" if application.kind == "simulated" and not application.own_parts else "own"
            )
            self.navigator.home()

    def _give_up_seat(self) -> None:
        if client := self.application.client:
            self.application.client = None
            client.leave()
