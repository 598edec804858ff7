"""Starting Qt."""

import gc
import importlib
import logging
import signal
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtWidgets import QApplication

from controller import locks
from controller.console.background import in_background
from controller.console.venue import Venue
from controller.console.workshop import Workshop
from gui.console import Console
from vision.errors import BadInput


def show_console(workshop: Workshop, full_screen: bool = False) -> int:
    """Returns the exit status once the window has closed."""
    app = QApplication.instance() or QApplication(["buzzref"])
    with locks.as_console(workshop.home), ExitStack() as undo:
        # To systemd, which sends SIGTERM, anything but 0 is a failure.
        for number, status in ((signal.SIGINT, 130), (signal.SIGTERM, 0)):
            before = signal.signal(number, partial(_exit, app, status))
            undo.callback(signal.signal, number, before)
        in_background(_load_the_replay)
        status = _sit(app, workshop, full_screen, [])
        while workshop.once_closed:
            status = _sit(app, workshop, full_screen, [_outcome(workshop.once_closed.pop())])
        return status


def _sit(app: QCoreApplication, workshop: Workshop, full_screen: bool, notices: list[str]) -> int:
    with closing(Venue(workshop)) as venue:
        venue.notices += notices
        console = Console(venue)
        room = console.screen().availableGeometry().size()
        console.resize(room)
        console.showFullScreen() if full_screen or room.height() <= 600 else console.showMaximized()
        try:
            return app.exec()
        finally:
            console.close()
            console.wait_for_work(10)


def _exit(app: QCoreApplication, status: int, *_: object) -> None:
    QTimer.singleShot(0, partial(app.exit, status))  # A plain exit is lost if the window is still opening.


def _outcome(job: Callable[[], str]) -> str:
    try:
        words = job()
    except BadInput as refusal:
        words = str(refusal)
    logging.getLogger(__name__).info(words)  # The window shows it only for a while.
    return words.replace("\n", " ")


def _load_the_replay() -> None:
    """It takes seconds on a Pi, and a challenge must not wait for that."""
    importlib.import_module("gui.replay.review_pages")
    importlib.import_module("controller.console.replay.replaying").warm_up()
    gc.freeze()  # A sweep through all that Numba has loaded would look like a frozen window.
