"""Two coaches with no rig time their board with a phone, and one of them tweaks a base."""

from statistics import fmean

import pytest

from controller.board.agreement import Speed
from controller.board.speed.store import SpeedEntry
from gui.model.settings import TimedBase
from simulator.footage import write_clip
from tests.controller.review.filmed_heat import write_heat
from tests.gui.test_phone_clips import SAMPLE
from vision.clip import Clip


def choose(room, path):
    room.press("From a video")
    room.type(room.page.place, str(path))
    room.key("Return")
    room.finish_work()
    room.settle()


def test_a_heat_is_held_against_the_agreed_speed_a_base_is_named_and_a_new_speed_agreed(room, tmp_path):
    true_yd_s, book = write_heat(tmp_path / "heat.mp4", slowed=4), room.application.factories.speed_store
    book.add("my board", SpeedEntry.now(Speed(None, 13), "both_coaches"))
    room.application.settings.timed_bases.append(TimedBase("22", "2026-01-01", "my board", None, 5, 0))
    room.press("Menu", "Board speed")
    choose(room, tmp_path / "heat.mp4")
    assert "Is this video in slow motion?" in room.words()
    room.inspect()
    room.press("Slowed 4 times")
    room.finish_work()
    room.settle()
    assert "from 3 figures" in room.words() and "Turn the board up" in room.words()
    view = room.page.view
    room.tap(view, *view.runs.figures[2].path_px[0])
    assert "to its right" in room.words()
    for button, name in (("Name him", "23"), ("Rename him", "22")):
        room.press(button)
        room.type(room.page.name, name)
        room.press("Keep")
    assert "faster than his run before (5.0 yd/s, 2026-01-01)" in room.words()
    assert [run.name for run in room.application.settings.timed_bases] == ["22", "22"]
    room.inspect()

    room.press("Agree this speed", "Agreed by Home")
    room.finish_work()
    assert book.page("my board").speed.yd_s == 13
    room.press("Agreed by Away")
    room.until(lambda: len(book.page("my board").entries) == 2)
    assert book.page("my board").speed.yd_s == pytest.approx(fmean(true_yd_s), rel=0.03)


def test_a_video_that_cannot_be_timed_says_why_and_offers_another(room, tmp_path):
    first = next(Clip(SAMPLE).frames())
    write_clip(tmp_path / "still.mp4", [first] * 3, 30, first.image.shape[1::-1])
    room.press("Menu", "Board speed")
    choose(room, tmp_path / "still.mp4")
    assert "No figure in it runs" in room.words()
    room.inspect()
    room.press("Another video", "Back")
    assert room.screen == "SpeedPage"
