"""The league that is being hosted: its QR codes, its table and its leaders."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from common.errors import BadInput
from gui.game.tournament_page import TournamentPage
from gui.hosting.league_tables import LeagueTables
from gui.model.notices import Tone
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.layouts import column, row
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.qr_code import qr_code
from gui.widgets.text import Text
from league.network import apparmor


class _CodeView(PictureView):
    def __init__(self) -> None:
        super().__init__("QR code")
        self.url = ""

    def show_link(self, url: str) -> None:
        if url != self.url:
            self.url = url
            self.show_picture(qr_code(url) if url else None)


class HostPage(Page):
    """Hosting goes on when this screen is left, until Stop hosting is pressed."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._hosting = self.application.hosting
        self.title, self.code = Text("", theme.TITLE, height=32, bold=True), _CodeView()
        self.where = Text(size=theme.SMALL, height=54, align=text.CENTRE)
        self.trouble, self.tables = Text(height=66, colour=theme.GOLD), LeagueTables(self._hosting)
        self._allow = Button("Allow Mosquitto", "A", self._allow_mosquitto)
        self._play = Button("Play here", "P", self._play_here, ground=theme.GREEN)
        self._yours = Button("Your pages", "Y", lambda: navigator.open(YourPagesPage(navigator)))
        self._share = Button("Share", "S", lambda: self._hosting.share(not self._hosting.hosted.shared))
        self.lay_out(
            "",
            self.title,
            row((self.trouble, 4), self._allow),
            (row((column((self.code, 1), self.where), 2), (self.tables, 5)), 1),
            bar=[self._play, self._yours, self._share, Button("Stop hosting", "X", self._stop_hosting)],
        )

    def refresh(self) -> None:
        hosting, view = self._hosting, self._hosting.view
        starting = "Not being hosted" if hosting.failure else "Starting…"
        self.title.say(f"{view.name}. {view.headline}" if view else starting)
        self.code.show_link(view.url if view else "")
        self.where.say(f"{view.url}\n{self._reach()}" if view else "")
        self.trouble.say(view.trouble if view else hosting.failure)
        self.trouble.setVisible(bool(self.trouble.words))
        self._allow.setVisible(view is not None and view.is_confined)
        self._play.setEnabled(view is not None and view.has_teams)
        self._yours.setEnabled(view is not None)
        self._share.show_as(f"Share: {'on' if hosting.hosted.shared else 'off'}")
        self.tables.refresh()

    def _reach(self) -> str:
        if self._hosting.is_on_the_network:
            return "For phones on this Wi-Fi"
        return "This computer only: " + (
            "it is on no network" if self._hosting.hosted.shared else "Share is off"
        )

    def _play_here(self) -> None:
        self.application.client = self._hosting.seat(self.application.client)
        self.navigator.open(TournamentPage(self.navigator))

    def _allow_mosquitto(self) -> None:
        self._allow.setEnabled(False)
        allow = partial(apparmor.allow, self.application.factories.home / "hosting")
        self.navigator.work(allow, self._answered, self._answered)

    def _answered(self, _: object = None) -> None:
        self._allow.setEnabled(True)

    def _stop_hosting(self) -> None:
        self.application.client = self._hosting.stop(self.application.client)
        self.navigator.back()
        self.navigator.say(
            "Hosting has stopped. The league is saved, and Host a league opens it again.", Tone.SUCCESS
        )


class YourPagesPage(Page):
    """The way to the host's own pages. Its code is kept off the screen that spectators see."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._hosting = self.application.hosting
        self.code, self.words = _CodeView(), Text(size=theme.LARGE)
        self._forget = Button("New password", "N", self._hosting.forget_password)
        self.lay_out(
            "Your pages",
            (row(self.code, self.words), 1),
            bar=[
                Button("Open on this computer", "Return", self._open_here, ground=theme.GREEN),
                self._forget,
            ],
        )

    def refresh(self) -> None:
        view = self._hosting.view
        self.code.show_link(view.host_url if view else "")
        self._forget.setEnabled(view is not None and view.has_password)
        if view is None:
            self.words.say(self._hosting.failure or "Starting…")
            return
        how = "Point your phone at this code" if self._hosting.is_on_the_network else "Open them here"
        then = "log in" if view.has_password else "choose a password"
        self.words.say(
            f"Teams, format, results and the boards' codes are on your pages.\n\n{how}, and {then}."
        )

    def _open_here(self) -> None:
        if self.code.url and not QDesktopServices.openUrl(QUrl(self.code.url)):
            raise BadInput("This computer has no web browser to open. Use a phone on the same Wi-Fi.")
