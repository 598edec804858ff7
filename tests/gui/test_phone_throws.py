"""A phone's clip of a pass, in the window."""

import pytest

from tests.controller.review.filmed_throw import film_throw
from tests.gui.test_replay_pages import drop


def test_a_pass_opens_on_its_flight_and_a_tap_on_the_receiver_calls_it(room, tmp_path):
    throw = film_throw()
    drop(room, throw.write(tmp_path / "pass.mp4"))
    page = room.page
    assert "tap the receiver" in room.words() and page.replay.flight.index == page.index
    assert page.replay.flight.flight.release_s == pytest.approx(throw.release_s, abs=0.03)
    room.inspect()
    room.press("It is a run")
    assert "Tap the runner" in room.words()
    room.press("It is a pass")
    room.tap(page.view, *throw.tap_px)
    room.finish_work()
    assert page.title.words == "Complete" and "first touched the receiver" in room.words()
    assert page.replay.flight.call.touch.time_s == pytest.approx(throw.touch_s, abs=0.02)
    room.inspect()
    room.press("Start again")
    assert "tap the receiver" in room.words()
