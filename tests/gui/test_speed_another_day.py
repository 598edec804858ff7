"""Two coaches follow the manual: they agree a speed, and get it back after a restart."""

import pytest

from controller.board.agreement import Speed
from controller.board.speed.store import MATCH, SpeedEntry
from gui.model.factories import Parts
from tests.gui.test_other_pages import run_heats, speed  # noqa: F401


def test_a_level_is_timed_as_soon_as_it_is_agreed_and_is_matched_later(speed):  # noqa: F811
    speed.press("Faster", "Agreed by Hornets", "Agreed by Comets")
    run_heats(speed)
    agreed = speed.page.speed_trials.agreed
    assert f"locked at {agreed}" in speed.words() and speed.buttons()["Agreed by Comets"].chosen
    speed.restart()
    speed.press("Try the simulated rig")
    speed.wait(0.2)
    speed.press("Menu", "Board speed", "Match")
    assert f"Looking for {agreed.yd_s:.1f} yd/s" in speed.words()
    run_heats(speed)
    assert "Now both coaches agree it" in speed.words()
    assert speed.page.speed_trials.proposal.level == pytest.approx(0.55, abs=0.02)


def test_a_real_board_is_not_matched_to_the_simulated_one(open_room):
    room = open_room(given=Parts(None, "usb", "serial"))
    book = room.application.factories.speed_store
    book.add("Club", SpeedEntry("2026-01-01T12:00+00:00", Speed(0.4, 7), MATCH))
    book.add("simulated", SpeedEntry("2026-02-01T12:00+00:00", Speed(0.9, 12), MATCH))
    room.press("Menu", "Board speed")
    room.wait(0.2)
    room.press("Match")
    assert "Looking for 7.0 yd/s, as on 'Club' on 2026-01-01." in room.words()


def test_with_no_rig_nothing_is_timed_and_the_simulator_is_not_started(room):
    room.press("Menu", "Board speed")
    room.inspect()
    assert room.asked_for == [] and "choose From a video" in room.words()
    assert not [label for label in room.buttons() if label.startswith(("Time one", "Trial", "Agreed"))]


def test_the_simulated_board_says_that_it_is(game):
    game.press("Menu", "Board speed")
    game.inspect()
    assert "Simulated board speed" in game.words() and "invented" in game.words()
