"""A board that failed its test never runs, and one that skipped it says so."""

import pytest

from controller.board.interface import Ended
from gui.model.factories import Parts
from gui.model.set_up import off_is_off
from gui.model.settings import saved_settings
from tests.gui.test_set_up import BenchBoard, answer

REMINDER = "has not passed the test"


def take_the_test(room, *answers):
    room.press("Set up my rig", "Pi pins: relay", "Next", "Start the test")
    answer(room, *answers)
    room.finish_work()
    room.console.home()


def new_game(room):
    room.console.message.hide()
    room.press("New game on", "To the toss")
    room.wait(0.2)


@pytest.fixture
def failed(open_room):
    boards = [BenchBoard(), BenchBoard(Ended.TIME_UP, Ended.LEASE, Ended.EMERGENCY_STOP)]
    room = open_room(open_board=lambda _: boards.pop(0))
    take_the_test(room, "No")
    return room


def test_a_board_that_failed_starts_no_game_until_it_passes(failed):
    failed.restart()
    new_game(failed)
    assert failed.application.live_game is None and "failed 'Off is off'" in failed.words()
    failed.console.home()
    failed.press("Set up my rig", "Next")
    failed.inspect()
    assert "Pull the board's plug" in failed.words()
    failed.console.home()
    take_the_test(failed, *["Yes"] * 7, "No")
    new_game(failed)
    failed.key("Space")
    assert failed.board.running and REMINDER not in failed.words()


def test_a_board_that_failed_does_not_run_in_a_game_that_was_under_way(failed):
    failed.application.practice()
    failed.application.use_rig("own")
    failed.console.home()
    failed.settle()
    failed.wait(1)
    failed.key("Space")
    failed.board.switches = (True, False)
    failed.wait(0.2)
    assert failed.board.starts == [] and "failed" in failed.application.link.state.board_trouble
    assert "✓ Board" not in failed.words()


def test_neither_an_unfinished_test_nor_another_driver_wipes_out_a_failure(failed):
    failed.press("Set up my rig", "Switched by hand", "Next")
    failed.console.home()
    assert not off_is_off.failure(failed.application.settings, "hand")
    take_the_test(failed, "Yes", "No")
    assert off_is_off.failure(saved_settings(failed.application.factories.home), "gpio")


@pytest.mark.parametrize(("driver", "reminded"), [("serial", True), ("hand", False)])
def test_a_board_that_skipped_the_test_says_so_at_each_games_start(open_room, driver, reminded):
    room = open_room(given=Parts(None, None, driver))
    for _ in range(2):
        new_game(room)
        assert (REMINDER in room.words()) == reminded
        room.press("Menu", "New game")
