"""Choosing a file or a folder with a finger, inside the window so that Stop stays in view."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStorageInfo

from common.errors import BadInput
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.layouts import entry, listing, row
from gui.widgets.page import Navigator, Page
from gui.widgets.text import note

_REMOVABLE = ("/media/", "/run/media/", "/Volumes/")


def _drives() -> list[Path]:
    mounted = [one for one in QStorageInfo.mountedVolumes() if one.isReady() and not one.isRoot()]
    return [
        Path(one.rootPath()) for one in mounted if os.name == "nt" or one.rootPath().startswith(_REMOVABLE)
    ]


VIDEOS = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".3gp", ".mts", ".mpg", ".wmv")


class FilesPage(Page):
    """It offers the user's own folders and removable drives. With no `suffixes`, it chooses a folder."""

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        chosen: Callable[[Path], object],
        suffixes: Collection[str] = (),
    ) -> None:
        super().__init__(navigator)
        self._chosen, self._suffixes = chosen, suffixes
        self._paths: list[Path] = []
        self.place, self.names = entry("", "Folder", 4096), listing()
        self.names.itemClicked.connect(lambda _: navigator.attempt(self._open))
        self.setFocusProxy(self.names)
        places = {"Home": Path.home(), "Clips": self.application.clips.folder}
        places |= {drive.name or drive.drive: drive for drive in _drives()[:4]}
        self._tops = list(places.values())
        bar = [
            Button(name, f"F{number}", partial(self._show, path))
            for number, (name, path) in enumerate(places.items(), 2)
            if path.is_dir()
        ]
        bar.append(Button("Open", "Return", self._open))
        if not suffixes:
            bar.append(Button("Save here", "F10", self._save_here, ground=theme.GREEN))
        self._up = Button("Up", "F1", lambda: self._show(self._folder.parent))
        self._none = note("No file of that kind is in this folder.", 24)
        self.lay_out(title, row(self._up, (self.place, 8)), self._none, (self.names, 1), bar=bar)
        self._folder = Path.home()
        navigator.attempt(lambda: self._show(self.application.folder))

    def _show(self, folder: Path) -> None:
        try:
            inside = [path for path in folder.iterdir() if not path.name.startswith(".")]
            found = [(not path.is_dir(), path.name.casefold(), path) for path in inside]
        except (OSError, ValueError) as error:
            raise BadInput(
                f"Cannot look in '{folder}': {getattr(error, 'strerror', error)}. Choose another folder."
            ) from error
        listed = [
            (file, path)
            for file, _, path in sorted(found)
            if not file or path.suffix.lower() in self._suffixes
        ]
        self._folder = self.application.folder = folder
        self._paths = [path for _, path in listed]
        self._up.setEnabled(any(folder.parent.is_relative_to(top) and folder != top for top in self._tops))
        self.place.setText(str(folder))
        self._none.setVisible(bool(self._suffixes) and not any(file for file, _ in listed))
        self.names.clear()
        self.names.addItems([path.name if file else f"▸ {path.name}" for file, path in listed])

    def _typed(self) -> Path:
        return Path(os.path.expanduser(self.place.text().strip()))  # noqa: PTH111 (Path's own raises)

    def _open(self) -> None:
        at = self.names.currentRow()
        path = self._paths[at] if at >= 0 and self.place.text() == str(self._folder) else self._typed()
        if self._suffixes and not os.path.isdir(path):  # noqa: PTH112 (Path's own raises on a long name)
            self.navigator.back()
            self._chosen(path)
        else:
            self._show(path)

    def _save_here(self) -> None:
        self._show(self._typed())
        self.navigator.back()
        self._chosen(self._folder)
