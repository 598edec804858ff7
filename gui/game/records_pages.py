"""The play-by-play, the box score and past games, with their exports."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from common.errors import BadInput
from common.file_names import unused
from game.records import store
from game.records.exports import export
from game.records.game import Game
from gui.model.game import tables
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import Options, by_finger, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import Text

_EXPORTS = (
    ("Save report", "R", ".html"),
    ("Save sheet", "S", ".csv"),
    ("Save log", "L", ".json"),
    ("Save game file", "G", store.SUFFIX),
)


class RecordPage(Page):
    def __init__(self, navigator: Navigator, path: Path) -> None:
        super().__init__(navigator)
        self._path = path
        self._game: Game | None = None
        self._tables: list[tables.Table] = []
        self.title, self.table = Text("Reading the game", theme.TITLE, height=32, bold=True), QTableWidget()
        self.tabs = Options(("Play-by-play", "Box score", "Players", "Drives"), "1234", self._show)
        by_finger(self.table)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusProxy(self.table)
        bar = [
            Button(label, key, partial(self._export, suffix), size=theme.SMALL)
            for label, key, suffix in _EXPORTS
        ]
        if self.application.live_game is None or self.application.live_game.path != path:
            bar.append(Button("Reopen", "O", self._reopen, size=theme.SMALL))
        self.lay_out("", self.title, row(*self.tabs.buttons), (self.table, 1), bar=bar)
        read = self.application.read_game
        navigator.work(lambda: (game := read(path), tables.tables(game)), self._read, navigator.back)

    def _read(self, found: tuple[Game, dict[str, tables.Table]]) -> None:
        self._game, self._tables = found[0], list(found[1].values())
        self.title.say(tables.title(self._game))
        self.tabs.choose(self.tabs.chosen or 0)

    def _show(self, place: int) -> None:
        if not self._tables:
            return
        (header, *lines), table = self._tables[place], self.table
        table.setRowCount(0)
        table.setColumnCount(len(header))
        table.setHorizontalHeaderLabels(header)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        modes = QHeaderView.ResizeMode
        for at, name in enumerate(header):
            narrow = name in ("When", "Down", "Score", "Result") and place != 1
            table.horizontalHeader().setSectionResizeMode(
                at, modes.ResizeToContents if narrow else modes.Stretch
            )
        table.setRowCount(len(lines))
        for number, line in enumerate(lines):
            for at, words in enumerate(line):
                table.setItem(number, at, QTableWidgetItem(words))

    def _export(self, suffix: str) -> None:
        game, navigator = self._game, self.navigator
        if game is None:
            raise BadInput("The game is still being read. Wait a moment.")

        def save(folder: Path) -> None:
            path = unused(folder, self._path.stem, suffix)
            navigator.work(lambda: export(game, path), lambda _: navigator.say(f"Saved '{path}'."))

        navigator.open(FilesPage(navigator, "Save it in…", save))

    def _reopen(self) -> None:
        self.application.load_game(self._path)
        self.application.use_rig("simulated" if self.application.kind == "simulated" else "own")
        self.navigator.home()


class PastGamesPage(Page):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._paths = tables.saved_games(self.application.factories.home)
        self.names, self._described = listing(path.stem for path in self._paths), 0
        self.names.setCurrentRow(0)
        self.names.itemClicked.connect(lambda _: navigator.attempt(self._open))
        self.setFocusProxy(self.names)
        title = "Past games" if self._paths else "No game has been played yet"
        self.lay_out(title, (self.names, 1), bar=[(Text(height=1), 2), Button("Open", "Return", self._open)])
        self._describe_next()

    def _describe_next(self) -> None:
        if self._described < len(self._paths):
            self.navigator.work(partial(tables.listed, self._paths[self._described]), self._describe)

    def _describe(self, words: str) -> None:
        self.names.item(self._described).setText(words)
        self._described += 1
        self._describe_next()

    def _open(self) -> None:
        if self._paths:
            self.navigator.open(RecordPage(self.navigator, self._paths[self.names.currentRow()]))
