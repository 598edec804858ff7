"""This board's seat at a host's tournament."""

from typing import TYPE_CHECKING

from controller.game.words import clock_text
from controller.link.seat import Seat
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.page import Page, captioned, entry, row
from gui.widgets.text import Text

if TYPE_CHECKING:
    from gui.console import Console


class TournamentPage(Page):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.code, self.status = entry("", "Code"), Text(size=20, align=text.CENTRE)
        self._play = Button(key="F1", action=self._play_next, ground=theme.GREEN, size=20, tall=True)
        self._leave = Button("Leave the tournament", "F2", self._give_up_seat)
        self.setFocusProxy(self.code)
        joining = row((self.code, 3), Button("Join", "Return", self._join))
        self.lay_out(
            "Tournament",
            captioned("This board's code, from the host's Boards page", joining),
            (self.status, 2),
            (self._play, 1),
            bar=[Text(height=1), self._leave],
        )

    def refresh(self) -> None:
        seat = self.venue.seat
        game, lines = seat.next_game if seat else None, [seat.status if seat else "This board has no host."]
        if seat and seat.round_clock:
            lines.append(f"Round clock: {clock_text(seat.round_clock.left_s)}")
        if seat and seat.unsent:
            lines.append(f"Games still to send: {seat.unsent}")
        self.status.say("\n".join(lines))
        self._play.show_as(f"Play {game.title}: {game.away.name} at {game.home.name}" if game else "")
        self._play.setEnabled(game is not None)
        self._leave.setEnabled(seat is not None)

    def _join(self) -> None:
        seat, old = Seat.join(self.code.text(), self.venue.workshop.home), self.venue.seat
        self.venue.seat = seat
        self.code.clear()
        if old:
            old.close()

    def _play_next(self) -> None:
        venue = self.venue
        if venue.seat and (game := venue.seat.next_game):
            venue.open_game(venue.seat.game_path(game), game.setup)
            venue.use_rig("simulated" if venue.kind == "simulated" and not venue.own_parts else "own")
            self.console.home()

    def _give_up_seat(self) -> None:
        if seat := self.venue.seat:
            self.venue.seat = None
            seat.leave()
