import pytest

from game.records.exports import sheet_text
from game.teams import Pair, Team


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
    plain.press("End the period")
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


def test_a_whole_game_survives_a_restart(plain):
    for key in ("Space", "1", "4", "8", "9", "Z", "W", "N", "N"):
        later(plain, 10)
        plain.key(key)
        assert plain.screen == "PlainPage" and not plain.console.message.isVisible()
    before = plain.state.situation
    assert (before.score, before.timeouts, plain.page.down.words) == (Pair(7, 3), Pair(3, 2), "2nd and 10")
    plain.restart()
    plain.press("Resume the game")
    assert (plain.screen, plain.state.situation, clocks(plain)[0]) == ("PlainPage", before, "19:00")
    for _ in range(4):
        later(plain, 1)
        plain.press("End the period", "Yes")
    assert "Final score: Home 7, Away 3." in plain.ears.heard() and "Next game" in plain.buttons()
    assert "set,home_score" in sheet_text(plain.application.live_game.open_game.game())


@pytest.mark.parametrize("key", ["Space", "PgDown"])
@pytest.mark.parametrize("periods_before", [0, 3])
def test_a_press_to_stop_the_clock_just_after_it_ran_out_ends_nothing(plain, key, periods_before):
    for _ in range(periods_before):
        later(plain, 1)
        plain.press("End the period", "Yes")
    plain.key(key)
    later(plain, 1200.1)
    before = plain.state.situation
    plain.key(key)
    assert plain.state.situation == before and "press End the period" in plain.words()


def test_a_period_with_time_left_is_not_ended_by_a_slip(plain):
    plain.key("Space")
    later(plain, 8)
    place = plain.buttons()["End the period"]
    finger = place.mapTo(plain.console, place.rect().center())
    plain.press("End the period")
    plain.inspect()
    assert "19:52 left" in plain.words()
    assert plain.console.childAt(finger).label == "Keep playing"
    plain.press("Keep playing")
    later(plain, 2)
    assert (plain.state.situation.period, clocks(plain)[0]) == (1, "19:50")


def test_possession_and_yards_to_go_are_kept_by_hand(plain):
    def after(*labels):
        later(plain, 1)
        plain.press(*labels)
        return plain.state.situation.possession, plain.page.down.words

    plain.key("Space")
    assert after("Ball: Away") == (Team.AWAY, "1st and 10")
    assert plain.page.teams[Team.AWAY].name.has_ball and not plain.page.teams[Team.HOME].name.has_ball
    plain.press("Next down", "To go")
    plain.inspect()
    assert after("3") == (Team.AWAY, "2nd and 3")
    assert after("Next down") == (Team.AWAY, "3rd and 3")
    assert after("First down") == (Team.AWAY, "1st and 10")
    assert after("To go", "Goal") == (Team.AWAY, "1st and goal")
    assert [after("Next down")[1] for _ in range(3)] == ["2nd and goal", "3rd and goal", "4th and goal"]
    assert after("Next down") == (Team.HOME, "1st and 10")
    assert after("Undo") == (Team.AWAY, "4th and goal")
    assert plain.state.clocks.game.running
