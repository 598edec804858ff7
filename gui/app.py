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

from common import locks
from common.errors import BadInput
from gui.console import Console
from gui.model.application import Application
from gui.model.background import in_background
from gui.model.factories import Factories


def show_console(factories: Factories, full_screen: bool = False) -> int:
    """Returns the exit status once the window has closed."""
    app = QApplication.instance() or QApplication(["buzzref"])
    with locks.as_console(factories.home), ExitStack() as undo:
        # To systemd, which sends SIGTERM, anything but 0 is a failure.
        for number, status in ((signal.SIGINT, 130), (signal.SIGTERM, 0)):
            before = signal.signal(number, partial(_exit, app, status))
            undo.callback(signal.signal, number, before)
        in_background(load_the_replay)
        status = _sit(app, factories, full_screen, [])
        while factories.once_closed:
            status = _sit(app, factories, full_screen, [_outcome(factories.once_closed.pop())])
        return status


def _sit(app: QCoreApplication, factories: Factories, full_screen: bool, notices: list[str]) -> int:
    with closing(Application(factories)) as application:
        application.notices += notices
        console = Console(application)
        room = console.screen().availableGeometry().size()
        console.resize(room)
        if full_screen or room.height() <= 600:
            console.showFullScreen()
        else:
            console.showMaximized()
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


def load_the_replay() -> None:
    """It takes seconds on a Pi, and a challenge must not wait for that."""
    importlib.import_module("gui.replay.review_pages")
    importlib.import_module("gui.model.replay.replaying").warm_up()
    gc.freeze()  # A sweep through all that Numba has loaded would look like a frozen window.
