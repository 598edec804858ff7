"""The play-by-play, the box score and past games, with their exports."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from common.errors import BadInput
from common.file_names import unused
from game.records import store
from game.records.exports import export
from game.records.game import Game
from gui.model.game import tables
from gui.model.notices import Tone
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.files_page import FilesPage
from gui.widgets.layouts import Options, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.table_view import TableView
from gui.widgets.text import Text

_EXPORTS = (
    ("Save report", "R", ".html"),
    ("Save sheet", "S", ".csv"),
    ("Save log", "L", ".json"),
    ("Save game file", "G", store.SUFFIX),
)


class _Record(NamedTuple):
    game: Game
    clips: list[Path | None]
    tables: dict[str, tables.Table]


class RecordPage(Page):
    """One game's tables. A tap on a play opens its clip."""

    def __init__(self, navigator: Navigator, path: Path) -> None:
        super().__init__(navigator)
        self._path = path
        self._record: _Record | None = None
        self.title, self.table = Text("Reading the game", theme.LARGE, height=26, bold=True), TableView()
        self.tabs = Options(tables.TITLES, "12345678", self._show)
        self.table.cellClicked.connect(lambda line, _: navigator.attempt(lambda: self._open_clip(line)))
        self.setFocusProxy(self.table)
        bar = [Button("Highlights", "H", self._make_highlights, size=theme.SMALL)]
        bar += [
            Button(label, key, partial(self._export, suffix), size=theme.SMALL)
            for label, key, suffix in _EXPORTS
        ]
        if self.application.live_game is None or self.application.live_game.path != path:
            bar.append(Button("Reopen", "O", self._reopen, size=theme.SMALL))
        self.lay_out("", self.title, row(*self.tabs.buttons), (self.table, 1), bar=bar)
        navigator.work(self._read, self._present, navigator.back)

    def key(self, name: str) -> bool:
        if name == "Return":
            self.navigator.attempt(lambda: self._open_clip(self.table.currentRow()))
        return name == "Return"

    def _read(self) -> _Record:
        from gui.model.replay.row_clips import row_clips  # It loads the video libraries.

        game = self.application.read_game(self._path)
        clips = row_clips(game, self.application.clips.folder / self._path.stem)
        return _Record(game, clips, tables.tables(game, clips))

    def _present(self, record: _Record) -> None:
        self._record = record
        self.title.say(tables.title(record.game))
        self.tabs.choose(self.tabs.chosen or 0)

    def _show(self, place: int) -> None:
        title = tables.TITLES[place]
        if self._record:
            self.table.present(self._record.tables[title], wide=2 if title == tables.PLAYS else 0)
            if title == tables.PLAYS:
                self.table.scrollToBottom()

    def _open_clip(self, line: int) -> None:
        from gui.replay.review_pages import VideoPage

        if self._record and not self.tabs.chosen and line >= 0 and (clip := self._record.clips[line]):
            self.navigator.open(VideoPage(self.navigator, clip, self.table.words(line, 2)))

    def _whole(self) -> _Record:
        if self._record is None:
            raise BadInput("The game is still being read. Wait a moment.")
        return self._record

    def _export(self, suffix: str) -> None:
        self._save(self._path.stem, suffix, partial(export, self._whole().game))

    def _make_highlights(self) -> None:
        from gui.broadcast.highlights import Highlights

        highlights = Highlights(self._whole().game, self._whole().clips, self.application.settings)
        meanwhile = "Making the highlights. You can play on meanwhile."
        self._save(f"{self._path.stem} highlights", ".mp4", highlights.write, meanwhile)

    def _save(self, name: str, suffix: str, write: Callable[[Path], object], meanwhile: str = "") -> None:
        navigator = self.navigator

        def save(folder: Path) -> None:
            path = unused(folder, name, suffix)
            navigator.say(meanwhile)
            navigator.work(lambda: write(path), lambda _: navigator.say(f"Saved '{path}'.", Tone.SUCCESS))

        navigator.open(FilesPage(navigator, "Save it in…", save))

    def _reopen(self) -> None:
        self.application.load_game(self._path)
        self.application.use_rig("simulated" if self.application.kind == "simulated" else "own")
        self.navigator.home()


class PastGamesPage(Page):
    """Every saved game, the latest first."""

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
