"""This board's place in a host's tournament."""

from functools import partial

from PySide6.QtWidgets import QWidget

from game.records.game import Setup
from game.solitaire.book_call import Coaching
from game.teams import Squad
from game.words import clock_text
from gui.hosting.league_tables import LeagueTables
from gui.model.settings import RigKind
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
        self._alone = Button("Play it against Buzzref", "F4", self._choose_a_side)
        self._leave = Button("Leave the tournament", "F2", self._give_up_seat)
        self.tables = LeagueTables(self.application.hosting)
        self._joining = QWidget()
        joining = row((self.code, 3), Button("Join", "Return", self._join))
        self._joining.setLayout(captioned("This board's code, from the host's Boards page", joining))
        self.setFocusProxy(self.code)
        self.lay_out(
            "Tournament",
            self._joining,
            (self.tables, 5),
            (self.status, 2),
            (self._play, 1),
            bar=[self._plain, self._alone, self._leave],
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
        is_own = self.application.hosting.is_seated(client)
        self._joining.setVisible(not is_own)
        self.tables.setVisible(is_own)
        self.tables.refresh()
        self.status.say("\n".join(lines))
        self._play.show_as(f"Play {game.title}: {game.away.name} at {game.home.name}" if game else "")
        self._play.setEnabled(game is not None)
        self._plain.setEnabled(game is not None)
        self._alone.setVisible(is_own)
        self._alone.setEnabled(game is not None)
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
        is_simulated = application.kind == "simulated" and not application.own_parts
        self._start("simulated" if is_simulated else "own", plain=plain)

    def _choose_a_side(self) -> None:
        from gui.solitaire.start_page import PlayAlonePage

        self.navigator.open(PlayAlonePage(self.navigator, self._start))

    def _start(self, rig: RigKind, solitaire: Coaching | None = None, plain: bool = False) -> None:
        application = self.application
        if application.client and (game := application.client.next_game):
            home, away = map(self._with_players, (game.home, game.away))
            rules = game.setup.rules.without_countdowns() if solitaire else game.setup.rules
            setup = Setup(rules, home, away, plain=plain, solitaire=solitaire)
            application.load_game(application.client.game_path(game), setup)
            application.use_rig(rig)
            self.navigator.home()

    def _with_players(self, squad: Squad) -> Squad:
        """In a league of his own that keeps no rosters, a coach's teams have the players that he saved."""
        application = self.application
        saved = application.settings.saved_teams.get(application.settings.saved_name(squad.name))
        view = application.hosting.view
        if saved and view and not view.keeps_rosters and application.hosting.is_seated(application.client):
            return Squad(squad.name, dict(saved.players))
        return squad

    def _give_up_seat(self) -> None:
        if client := self.application.client:
            self.application.client = None
            client.leave()
