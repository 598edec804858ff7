"""Faults that come together, as they do in a long day."""

import os
import threading
import time
import weakref
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from common.errors import BadInput
from controller.loop.process import LoopGone
from game.records import store
from gui.model.game.live_game import Sound
from gui.model.loop_link import LoopLink
from gui.model.replay.clips import ClipStore
from gui.model.settings import SettingsFile
from tests.controller.loop import fakes
from vision.frames import Frame
from vision.reel import PICTURE, Reel, ReelWriter
from vision.replay import Packed


def refuse(*_):
    raise BadInput("The disk is full.")


def kill_the_loop(room):
    def gone():
        raise LoopGone("The loop has ended.")

    room.rig.poll = gone
    room.settle()
    room.settle()


@pytest.fixture
def fill_the_disk(monkeypatch):
    """Gives what frees it again."""

    def fill():
        for owner, method in ((store.GameFile, "append"), (store.GameFile, "pulse"), (SettingsFile, "save")):
            disk.setattr(owner, method, refuse)
        return disk.undo

    with monkeypatch.context() as disk:
        yield fill


def test_a_loop_that_dies_is_started_again_but_not_over_and_over(game):
    game.snap()
    kill_the_loop(game)
    game.wait(0.2)
    assert (game.application.link.connected, game.board.running, game.state.board_on) == (True, False, False)
    assert "started again" in game.words()
    kill_the_loop(game)
    game.wait(100)
    assert (game.application.link.connected, len(game.asked_for)) == (False, 2)
    assert game.page.field.caption == "The loop has ended."
    game.press("Menu", "Start the rig again")
    game.snap()
    assert game.board.running


def test_a_call_that_waits_for_a_full_disk_outlives_the_loop(game, fill_the_disk):
    game.snap()
    free = fill_the_disk()
    game.call(fakes.TACKLE, spot_yd=41.4)
    kill_the_loop(game)
    game.application.use_rig("simulated")
    game.wait(0.2)
    assert game.application.live_game.link is game.application.link
    free()
    game.wait(0.2)
    assert (game.state.situation.ball_on, game.state.board_on) == (41.4, False)


def test_the_whistle_sounds_on_a_full_disk_and_only_once(game, fill_the_disk):
    game.snap()
    free = fill_the_disk()
    game.call(fakes.TACKLE)
    assert game.sounds == [Sound.WHISTLE] and "disk is full" in game.words()
    free()
    game.wait(0.2)
    assert game.sounds == [Sound.WHISTLE] and game.state.situation.down == 2


def test_a_game_begun_as_the_disk_filled_can_still_be_resumed(room, fill_the_disk):
    room.application.practice()
    free = fill_the_disk()
    room.wait(0.2)
    free()
    room.wait(2)
    assert SettingsFile(room.application.factories.home).settings.unfinished.path == str(
        room.application.live_game.path
    )


def test_a_blackout_that_the_window_missed_still_asks_for_the_carrier(game):
    game.snap()
    game.rig.loop.lose_camera("The camera is unplugged.")
    game.wait(1)
    assert "Tap the ball carrier" in game.words()


def test_a_rig_that_the_system_cannot_start_says_so():
    opening = Future()
    opening.set_exception(OSError(24, "Too many open files"))
    link = LoopLink(opening)
    assert link.poll() == () and "Too many open files" in link.failure


def test_a_rig_that_is_still_starting_ends_with_its_console(room):
    opening, closed = Future(), threading.Event()
    room.application.link = LoopLink(opening)
    room.application.close()
    opening.set_result(SimpleNamespace(close=closed.set))
    assert closed.wait(60)


@pytest.fixture
def reel(tmp_path):
    writer = ReelWriter(tmp_path / "reel")
    writer.add(PICTURE, 0.0, Packed.of(Frame(0.0, fakes.PICTURE)).jpeg)
    writer.close()
    return Reel(writer.path)


def save(folder, budget_bytes, reel, name):
    clips = ClipStore(folder, budget_bytes)
    clips.save(reel, name)
    clips.close()
    clips.check()
    return folder / f"{name}.mov"


def test_the_newest_clip_is_kept_after_the_wall_clock_goes_back(tmp_path, reel):
    old = save(tmp_path, 1e9, reel, "game/play 0001")
    os.utime(old, (time.time() + 86_400,) * 2)
    new = save(tmp_path, 1.5 * old.stat().st_size, reel, "game/play 0002")
    assert (old.exists(), new.exists()) == (False, True)


def test_a_clip_left_half_written_by_a_killed_console_is_cleared(tmp_path, reel):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / ".123-play 0001.mov").write_bytes(b"half")
    new = save(tmp_path, 1e9, reel, "game/play 0002")
    assert list(new.parent.iterdir()) == [new]


@pytest.mark.parametrize("challenged", [False, True])
def test_a_closed_game_and_its_screens_let_go_of_the_video(tackled, challenged):
    reel = weakref.ref(tackled.application.live_game.footage.take(tackled.state).reel)
    if challenged:
        tackled.press("Challenge, Comets")
        tackled.finish_work()
        tackled.press("The call stands")
    tackled.application.close_game()
    tackled.console.home()
    tackled.application.clips.close()
    assert reel() is None
