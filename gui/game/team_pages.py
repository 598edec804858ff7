"""The teams that the console remembers, with their colours and players."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from common.errors import BadInput
from common.text import quoted, to_jersey
from game.records.game import checked_name
from game.records.rosters import read_roster
from gui.model.settings import SavedTeam
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import captioned, column, entry, grid, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text

_TABLES = (".csv", ".xlsx", ".txt", ".tsv")


class TeamsPage(Page):
    """A tap on a team gives its name to `chosen` or, with none, opens it."""

    def __init__(self, navigator: Navigator, chosen: Callable[[str], object] | None = None) -> None:
        super().__init__(navigator)
        self._chosen, self._teams = chosen, self.application.settings.saved_teams
        self._listed: list[str] = []
        self.names, self.new_name = listing(), entry("", "A new team's name")
        self.names.itemClicked.connect(lambda _: navigator.attempt(self._choose))
        self.setFocusProxy(self.names)
        adding = captioned("A new team's name", row((self.new_name, 3), Button("Add", "F1", self._add)))
        self.lay_out(
            "Teams",
            (self.names, 1),
            adding,
            bar=[(Text(height=1), 2), Button("Choose", "Return", self._choose)],
        )

    def refresh(self) -> None:
        if (names := sorted(self._teams, key=str.casefold)) != self._listed:
            self._listed = names
            self.names.clear()
            self.names.addItems(names)
            self.names.setCurrentRow(0)

    def _choose(self) -> None:
        if self.new_name.text() or not self._listed:
            self._add()
        else:
            self._use(self._listed[self.names.currentRow()])

    def _add(self) -> None:
        name = checked_name(self.new_name.text(), "A team's name")
        self.new_name.clear()
        self._use(name)

    def _use(self, name: str) -> None:
        if self._chosen:
            self.navigator.back()
            self._chosen(name)
        else:
            self.navigator.open(TeamPage(self.navigator, name))


class TeamPage(Page):
    """One team's colour and players. Each change is saved as it is made."""

    def __init__(self, navigator: Navigator, name: str) -> None:
        super().__init__(navigator)
        settings = self.application.settings
        self._name, self._forgetting = settings.saved_name(name), False
        self._team = settings.saved_teams.setdefault(self._name, SavedTeam())
        self.colours = {
            colour: Button(colour, action=partial(self._paint, colour), ground=ground, size=theme.TINY)
            for colour, ground in theme.TEAM_COLOURS.items()
        }
        self.players = listing()
        self.number, self.player = entry("", "Jersey number", 3), entry("", "The player's name")
        self._remove = Button("Remove him", "F1", self._remove_player, size=theme.SMALL)
        self._forget = Button("Forget this team", "F3", self._forget_team, size=theme.SMALL)
        editor = column(
            row(captioned("Number", self.number), (captioned("Name", self.player), 3)),
            row(Button("Add him", "Return", self._add_player, ground=theme.GREEN), self._remove),
            Button("Read a roster from a file", "F2", self._open_file, size=theme.SMALL),
            Text(),
        )
        self.setFocusProxy(self.number)
        self.lay_out(
            self._name,
            grid(list(self.colours.values()), 7),
            (row(self.players, editor), 1),
            bar=[self._forget, Text(height=1), Button("Done", "F4", navigator.back)],
        )
        self._changed()

    def refresh(self) -> None:
        for colour, button in self.colours.items():
            button.show_as(f"✓ {colour}" if colour == self._team.colour else colour)
        self._remove.setEnabled(self.players.currentRow() >= 0)

    def _numbers(self) -> list[str]:
        return sorted(self._team.players, key=lambda number: number.zfill(3))

    def _changed(self) -> None:
        self.players.clear()
        self.players.addItems([f"#{number}  {self._team.players[number]}" for number in self._numbers()])
        self.application.file.save()

    def _paint(self, colour: str) -> None:
        self._team.colour = colour
        self.application.file.save()

    def _add_player(self) -> None:
        if not (number := to_jersey(self.number.text())):
            raise BadInput(f"{quoted(self.number.text())} is not a jersey number. Type one to three digits.")
        self._team.players[number] = checked_name(self.player.text(), "A player's name")
        self.number.clear()
        self.player.clear()
        self.number.setFocus()
        self._changed()
        self.players.scrollToItem(self.players.item(self._numbers().index(number)))

    def _remove_player(self) -> None:
        """His number and name stay in the boxes, so that a slip is one tap to mend."""
        number = self._numbers()[self.players.currentRow()]
        self.number.setText(number)
        self.player.setText(self._team.players.pop(number))
        self._changed()

    def _open_file(self) -> None:
        def read(path: Path) -> None:
            self._team.players |= read_roster(path, self._name, self.navigator.say)
            self._changed()

        self.navigator.open(
            FilesPage(self.navigator, "A table with the columns number and name", read, _TABLES)
        )

    def _forget_team(self) -> None:
        if not self._forgetting:
            self._forgetting = True
            self._forget.show_as("Press again to forget it", theme.AMBER)
            return
        del self.application.settings.saved_teams[self._name]
        self.application.file.save()
        self.navigator.back()
