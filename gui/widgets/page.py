"""One screen of the console, and what it may ask of the window around it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from gui.model.application import Application
from gui.model.game.live_game import Sound
from gui.model.notices import Tone
from gui.model.sound.speaker import Speaker
from gui.widgets import theme
from gui.widgets.layouts import Part, column, row
from gui.widgets.notice import NOTICE_PX
from gui.widgets.text import Text

Result = TypeVar("Result")


class Navigator(Protocol):
    """All that a page knows of the window: moving between pages, messages, and work in the background."""

    application: Application
    pages: list["Page"]
    speaker: Speaker
    closing: bool
    key_catcher: Callable[[str], object] | None
    """Gets the next key, to bind a pedal."""

    @property
    def on_air(self) -> bool: ...

    def open(self, page: "Page") -> None: ...

    def swap(self, page: "Page") -> None: ...

    def back(self) -> None: ...

    def home(self) -> None: ...

    def close(self) -> bool: ...

    def stop(self) -> None: ...

    def say(self, words: str, tone: Tone = ...) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def press(self, action: Callable[[], object]) -> None: ...

    def attempt(self, action: Callable[[], object]) -> bool: ...

    def work(
        self, job: Callable[[], Result], done: Callable[[Result], object], failed: Callable[[], object] = ...
    ) -> Future[Result]: ...

    def open_broadcast(self) -> None: ...

    def toggle_full_screen(self) -> None: ...


class Page(QWidget):
    """One screen, with its own buttons for the bar."""

    takes_pedals = False
    shows_the_score = False
    """Every other page has the score strip above it."""
    holds_the_countdown = False
    """The set-up clock waits while this page shows."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.navigator, self.application = navigator, navigator.application
        self.clock = self.application.factories.clock
        self.bar = QWidget()
        """Its own buttons, between Back and Stop."""
        self.message_place: QWidget | None = None
        """Messages lie over this, and so over no picture and no button. By default it is the title."""

    def lay_out(self, title: str, *parts: Part, bar: Sequence[Part] = ()) -> None:
        """A page with no title may begin with words of its own in its place."""
        if not title and self.message_place is None and isinstance(first := _first(parts[0]), Text):
            self.message_place = first
        heading = (
            [Text(title, theme.TITLE, height=NOTICE_PX, bold=True)] if title or not self.message_place else []
        )
        self.message_place = self.message_place or heading[0]
        policy = self.message_place.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.message_place.setSizePolicy(policy)
        self.setLayout(column(*heading, *parts))
        self.bar.setLayout(row(*bar))

    def refresh(self) -> None:
        """Called many times a second while it shows."""

    def refresh_picture(self) -> None:
        """Called in place of `refresh` when little but the picture can have changed."""
        self.refresh()

    def key(self, name: str) -> bool:
        """For keys that have no button. True if it was used."""
        return False

    def stop(self) -> None:
        """Stop was pressed."""

    def leave(self) -> None:
        """It is being closed."""


def _first(part: Part) -> QWidget | None:
    """The widget at the top left."""
    item = part[0] if isinstance(part, tuple) else part
    if isinstance(item, QWidget):
        return item
    first = item.itemAt(0)
    inner = (first.widget() or first.layout()) if first else None
    return _first(inner) if inner else None
