import pytest

from game.records.exports import sheet_text
from game.teams import Pair


@pytest.fixture
def plain(room):
    room.press("Scoreboard only", "Start")
    return room


def clocks(room):
    page = room.page
    return [one.reading.value for one in (page.game_clock, page.set_up_clock, page.pass_clock)]


def later(room, seconds):
    room.clock.advance(seconds)
    room.settle()


def test_each_clock_starts_stops_and_resets_by_a_tap(plain):
    plain.inspect()
    plain.press("1st quarter", "Set-up clock")
    later(plain, 40)
    assert clocks(plain) == ["19:20", "30", "20"] and "Defense sets up" in plain.buttons()
    plain.press("Pass clock")
    later(plain, 8)
    plain.press("Pass clock", "1st quarter")
    later(plain, 8)
    assert clocks(plain) == ["19:12", "35", "12"]
    plain.press("Pass clock")
    later(plain, 25)
    assert clocks(plain) == ["19:12", "35", "0"] and plain.sounds == ["horn", "horn"]
    plain.press("1st quarter")
    later(plain, 1200)
    plain.press("1st quarter")
    assert (clocks(plain)[0], plain.state.situation.period, plain.screen) == ("20:00", 2, "PlainPage")


def test_pedals_work_the_clocks_and_stop_holds_them(plain):
    for key in ("PgDown", "\\"):
        plain.key(key)
    later(plain, 5)
    assert clocks(plain) == ["19:55", "35", "15"]
    plain.key("[")
    later(plain, 5)
    plain.key("Esc")
    later(plain, 5)
    assert clocks(plain) == ["19:50", "30", "20"] and plain.asked_for == []


def test_a_whole_game_asks_nothing_and_survives_a_restart(plain):
    for key in ("Space", "1", "4", "8", "9", "Z", "W", "N", "N"):
        later(plain, 10)
        plain.key(key)
        assert plain.screen == "PlainPage" and not plain.console.message.isVisible()
    before = plain.state.situation
    assert (before.score, before.timeouts, plain.page.down.words) == (Pair(7, 3), Pair(3, 2), "2nd down")
    plain.restart()
    plain.press("Resume the game")
    assert (plain.screen, plain.state.situation, clocks(plain)[0]) == ("PlainPage", before, "19:00")
    plain.press("Menu", "Scoreboard")
    assert "2nd down" in plain.words() and "Scrambles" not in plain.words()
    plain.press("Back")
    for _ in range(4):
        later(plain, 1)
        plain.press("End the period")
    assert "Final score: Home 7, Away 3." in plain.ears.heard() and "Next game" in plain.buttons()
    assert "set,home_score" in sheet_text(plain.application.live_game.open_game.game())
