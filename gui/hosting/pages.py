"""The way in to hosting, and choosing or making the league."""

from pathlib import Path

from gui.game.team_pages import TeamsPage
from gui.hosting.host_page import HostPage
from gui.model.hosting import leagues
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import captioned, entry, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import note

_MOST_TYPED = 2000


def open_hosting(navigator: Navigator) -> None:
    is_hosting = bool(navigator.application.hosting.hosted.league)
    navigator.open(HostPage(navigator) if is_hosting else LeaguesPage(navigator))


class LeaguesPage(Page):
    """Makes a league, or opens one."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._paths = leagues.known_leagues(self.application.factories.home)
        self.names = listing(path.stem for path in self._paths)
        self.names.itemClicked.connect(lambda _: navigator.attempt(self._open_chosen))
        self.setFocusProxy(self.names)
        bar = [
            Button("New league", "N", self._new, ground=theme.GREEN),
            Button("Open a file", "F", self._find),
            Button("Open", "Return", self._open_chosen),
        ]
        bar[-1].setEnabled(bool(self._paths))
        about = (
            "A league is a tournament for a room of boards, or a season of your own. While you host it, "
            "phones on your Wi-Fi can read its scores."
        )
        self.lay_out(
            "Host a league", note(self.application.hosting.failure or about, 48), (self.names, 1), bar=bar
        )

    def _new(self) -> None:
        self.navigator.open(NewLeaguePage(self))

    def _find(self) -> None:
        self.navigator.open(FilesPage(self.navigator, "Choose a league", self._open, (leagues.SUFFIX,)))

    def _open_chosen(self) -> None:
        self._open(self._paths[max(0, self.names.currentRow())])

    def _open(self, path: Path) -> None:
        self.navigator.work(lambda: leagues.checked_league(path), self.host)

    def host(self, path: Path) -> None:
        self.application.hosting.host(path)
        while self.navigator.pages[-1] is not self:
            self.navigator.back()
        self.navigator.swap(HostPage(self.navigator))


class NewLeaguePage(Page):
    """A round robin. The host's pages can change all of it."""

    def __init__(self, leagues_page: LeaguesPage) -> None:
        super().__init__(leagues_page.navigator)
        self._host = leagues_page.host
        self.name, self.teams = entry("", "Name"), entry("", "Teams", _MOST_TYPED)
        self.boards, self.meetings = entry("1", "Boards", 3), entry("1", "Meetings", 3)
        self._make = Button("Make the league", "Return", self._make_league, ground=theme.GREEN)
        self.setFocusProxy(self.name)
        teams = row((self.teams, 3), Button("Add a saved team…", "F1", self._pick))
        self.lay_out(
            "New league",
            captioned("Its name", self.name),
            captioned("The teams, with commas between", teams),
            row(captioned("Boards", self.boards), captioned("How often each pair meets", self.meetings)),
            (note("For a spreadsheet of teams, playoffs or dates, open Your pages afterwards."), 1),
            bar=[self._make],
        )

    def _pick(self) -> None:
        self.navigator.open(TeamsPage(self.navigator, self._add))

    def _add(self, team: str) -> None:
        self.teams.setText(", ".join(filter(None, (self.teams.text().strip(" ,"), team))))

    def _make_league(self) -> None:
        home = self.application.factories.home
        name, teams, boards, meetings = (
            box.text() for box in (self.name, self.teams, self.boards, self.meetings)
        )
        self._make.setEnabled(False)
        self.navigator.work(
            lambda: leagues.new_league(home, name, teams, boards, meetings),
            self._host,
            self._refused,
        )

    def _refused(self) -> None:
        if self in self.navigator.pages:
            self._make.setEnabled(True)
