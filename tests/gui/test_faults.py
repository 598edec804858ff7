"""Faults that come together, as they do in a long day."""

import threading
import weakref
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from common.errors import BadInput
from controller.loop.process import LoopGone
from game.records import store
from gui.model.game.live_game import Sound
from gui.model.loop_link import LoopLink
from gui.model.settings import SettingsFile
from tests.controller.loop import fakes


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
    assert game.page.headline.reason.words == "The loop has ended."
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
