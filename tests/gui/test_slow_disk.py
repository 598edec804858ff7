"""The real window and loop, on a disk whose syncs the test holds up."""

import os
import shutil
import threading

import pytest
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from common.database import DatabaseKind
from common.errors import BadInput
from game.records import store
from gui.model.settings import saved_settings
from tests.controller.loop import fakes


class Disk:
    """Every commit and every sync passes through here."""

    def __init__(self, monkeypatch):
        self.free, self.synced_by_the_window = threading.Event(), False
        self.free.set()
        connect, fsync = DatabaseKind.connect, os.fsync

        def watched(kind, path):
            database = connect(kind, path)
            database.set_trace_callback(lambda statement: statement == "COMMIT" and self.sync())
            return database

        monkeypatch.setattr(DatabaseKind, "connect", watched)
        monkeypatch.setattr(os, "fsync", lambda handle: (self.sync(), fsync(handle)))

    def sync(self):
        if threading.current_thread() is threading.main_thread():
            self.synced_by_the_window = True
        else:
            self.free.wait()

    def stall(self, room):
        room.disk_keeps_up = False
        self.free.clear()

    def recover(self, room):
        room.disk_keeps_up = True
        self.free.set()
        room.application.saver.wait()
        room.settle()


@pytest.fixture
def disk(monkeypatch, room):
    disk = Disk(monkeypatch)
    yield disk
    disk.free.set()
    assert not disk.synced_by_the_window


def test_a_play_runs_to_its_end_while_the_disk_stalls(disk, game, tmp_path):
    path, shown_as_saved = game.application.live_game.path, game.application.live_game.open_game.last
    assert not game.console.saving.isVisible()
    disk.stall(game)
    game.snap()
    assert game.console.saving.isVisible()
    game.wait(5)
    assert game.board.running and "Saving is behind" in game.words()
    game.settle()
    game.check_layout()
    game.call(fakes.TACKLE, spot_yd=41.4)
    assert game.state.situation.ball_on == 41.4
    game.press("Undo")
    game.wait(1)
    game.key("Space")
    assert game.board.running
    game.key("Esc")
    assert not game.board.running
    shutil.copy(path, tmp_path / "as the power failed.game")
    assert store.read(tmp_path / "as the power failed.game").entries[-1] == shown_as_saved
    disk.recover(game)
    assert not game.console.saving.isVisible()
    assert store.read(path).entries[-1] == game.application.live_game.open_game.last


def test_games_are_begun_and_closed_while_the_disk_stalls(disk, room):
    application = room.application
    disk.stall(room)
    application.practice()
    first = application.live_game.path
    application.practice()
    second = application.live_game.path
    room.wait(0.1)
    assert application.read_game(second).state.situation.ball_on == 35
    with pytest.raises(BadInput, match="still being saved"):
        application.load_game(first)
    disk.recover(room)
    assert saved_settings(application.factories.home).unfinished.path == str(second) != str(first)
    application.load_game(first)
    assert room.state.situation.ball_on == 35


@pytest.fixture
def full(game):
    """A tackle that the disk has refused. Gives the way to free some space."""
    database = game.application.live_game.open_game._record._database
    database.execute("PRAGMA max_page_count = 1")
    game.snap()
    game.call(fakes.TACKLE, spot_yd=41.4)
    game.key("Esc")
    game.application.saver.wait()
    return lambda: database.execute("PRAGMA max_page_count = 100000")


def test_quit_on_a_full_disk_asks_and_saves_the_game_on_another(game, full, tmp_path):
    live_game, game.application.folder = game.application.live_game, tmp_path
    game.press("Menu", "Quit")
    assert not game.console.closing and "not saved" in game.words() and "disk is full" in game.words()
    game.press("Save a copy elsewhere", "Save here")
    game.finish_work()
    assert store.read(tmp_path / live_game.path.name).entries == live_game.open_game.game().entries
    assert store.read(live_game.path).entries != live_game.open_game.game().entries
    game.press("Quit")
    assert game.console.closing


def test_closing_the_window_on_a_full_disk_asks_until_all_is_saved(game, full):
    for _ in range(2):
        QApplication.sendEvent(game.console.windowHandle(), QCloseEvent())  # As its own button does.
        game.settle()
    assert not game.console.closing and "Quit and lose them" in game.buttons()
    assert [type(page).__name__ for page in game.console.pages] == ["GamePage", "QuitPage"]
    full()
    game.until(lambda: "Everything is saved" in game.words())
    game.press("Stay open", "Menu", "Quit")
    assert game.console.closing
    assert store.read(game.application.live_game.path).state.situation.ball_on == 41.4


def test_a_step_that_a_full_disk_refuses_is_marked_and_saved_later(game, full):
    live_game = game.application.live_game
    assert "Not saved" in game.words() and "disk is full" in game.words()
    full()
    game.until(lambda: not live_game.unsaved and live_game.open_game.saved)
    assert "Not saved" not in game.words()
    assert store.read(live_game.path).state.situation.ball_on == 41.4
