"""Slips that coaches make, one at a time. The judge of `watched_table` fails any start that is not due."""

from dataclasses import replace

import pytest

from game.action import Action, Do
from game.row import PlayType, Row
from tests.gui.watched_table import PEDALS, WIRED, Table


@pytest.fixture
def table(qtbot, tmp_path):
    table = Table(tmp_path)
    yield table
    table.close()
    assert not table.console._faults


def press(table, source):
    (table.hold if source in WIRED + PEDALS else table.key)(source)
    table.wait(0.4)


def refused(table, source):
    """Gives what was said."""
    runs, entry, table.refusals[:] = table.pin.runs, table.application.live_game.open_game.last, []
    press(table, source)
    table.let_go(source)
    table.wait(0.1)
    assert table.pin.runs == runs and table.application.live_game.open_game.last is entry
    (words,) = table.refusals
    return words


def test_a_wired_switch_stops_a_heat_and_starts_nothing_between_heats(table):
    table.call_a_run()
    table.run_a_heat()
    table.wait(0.6)
    assert table.pin.on
    table.hold("AWAY")
    table.wait(1.2)
    table.let_go("AWAY")
    table.wait(0.1)
    assert (table.pin.on, table.pin.runs, table.room.state.in_play) == (False, 1, False)
    assert "speed is being set" in refused(table, "AWAY")


@pytest.mark.parametrize("source", ["]", "PgDown", "Space"])
def test_a_key_stops_a_heat(table, source):
    table.run_a_heat()
    table.wait(0.6)
    assert table.pin.on
    press(table, source)
    assert not table.pin.on


def test_nothing_starts_the_board_in_a_challenge(table):
    table.challenge_or_settle()
    table.room.finish_work()
    assert table.room.state.review
    assert all("challenge" in refused(table, source) for source in ("HOME", "AWAY", "]"))


def test_nothing_snaps_in_a_pause(table):
    table.pause_or_resume()
    assert all("Resume" in refused(table, source) for source in ("HOME", "]", "Space", "PgDown"))
    assert table.room.state.clocks.held
    table.pause_or_resume()
    press(table, "HOME")
    assert table.pin.on


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Action(Do.ENTER, Row(PlayType.SET, "next", value="final")), "game is over"),
        (Action(Do.ENTER, Row(PlayType.SET, "clock", clock=0)), "Time is up"),
        (Action(Do.FUMBLE, spot=40), "fumble"),
    ],
)
def test_nothing_starts_the_board_while_the_game_waits_for_something_else(table, action, why):
    table.call_a_run()
    table.do(action)
    assert why in refused(table, "HOME")


def test_a_wired_switch_makes_no_second_snap_behind_a_frozen_window(table):
    table.call_a_run()
    with table.frozen_window():
        press(table, "AWAY")
        table.tackle()
        table.until_off()
        table.let_go("AWAY")
        table.wait(2)
        press(table, "AWAY")
    assert table.pin.runs == 1


def test_a_held_pedal_gives_one_start_whatever_its_repeats_look_like(table):
    table.desktop.busy = True
    table.call_a_run()
    table.hold("]")
    table.wait(2)
    assert (table.pin.on, table.pin.runs) == (True, 1)
    table.tackle()
    table.wait(4)
    assert (table.pin.on, table.pin.runs, table.room.state.in_play) == (False, 1, False)


@pytest.mark.parametrize("refresh_first", [False, True])
@pytest.mark.parametrize("click_s", [0.3, 1.9])
def test_a_click_to_stop_that_waited_for_a_frozen_window_starts_nothing(table, click_s, refresh_first):
    press(table, "PgDown")
    with table.frozen_window(refresh_first):
        table.wait(click_s)
        table.key("PgDown")
        table.wait(2 - click_s)
    table.wait(0.5)
    assert (table.pin.on, table.pin.runs) == (False, 1)


@pytest.mark.parametrize("source", ["]", "Space", "finger"])
def test_a_press_is_as_old_as_its_event(table, source):
    table.key("F24")
    with table.frozen_window(refresh_first=True):
        table.wait(0.5)
        if source == "finger":
            table.touch_the_switch()
            table.lift()
        else:
            press(table, source)
        table.wait(1)
    table.wait(0.3)
    assert table.pin.runs == 0 and table.refusals == ["That press arrived too late. Press again."]


def test_switch_off_acts_as_the_finger_lands_and_never_as_it_lifts(table):
    table.call_a_run()
    press(table, "Space")
    table.tackle()
    table.touch_the_switch()
    table.wait(2)
    table.lift()
    table.wait(0.5)
    assert (table.pin.on, table.pin.runs) == (False, 1)


@pytest.mark.parametrize("page", [("More",), ("Menu", "Broadcast"), ("Menu", "Tournament")])
def test_space_stops_the_board_on_any_page(table, page):
    press(table, "PgDown")
    table.visit(*page)
    assert table.pin.on
    press(table, "Space")
    assert not table.pin.on


def test_a_clickers_blank_screen_button_is_no_switch(table):
    for name in ("B", ".", "W"):
        table.desktop.key_down(name)
        table.wait(0.3)
        table.desktop.key_up(name)
    assert table.pin.runs == 0


@pytest.mark.parametrize("late", ["Space", "AWAY"])
def test_a_press_just_after_hang_time_is_told_why_it_starts_nothing(table, late):
    table.call_a_kickoff()
    press(table, "Space")
    table.until_off()
    table.wait(0.5)
    press(table, late)
    table.wait(1)
    assert table.pin.runs == 1
    assert table.refusals == ["The board has only just stopped. Let go, then press again."]


@pytest.mark.parametrize("source", ["]", "PgDown"])
def test_a_pedal_under_more_is_told_why_it_starts_nothing(table, source):
    table.visit("More")
    assert "game's screen" in refused(table, source)


def test_the_coach_without_the_switch_is_told_so(table):
    table.call_a_run()
    assert "other coach" in refused(table, "HOME")


def test_six_taps_of_the_board_give_six_pulses(table):
    table.pipeline.poses[2] = replace(table.pipeline.poses[2], x_mm=122)
    table.call_a_run()
    press(table, "Space")
    press(table, "Esc")
    table.wait(0.6)
    for _ in range(6):
        table.tap_the_board()
        table.wait(0.6)
    assert (table.pin.runs, table.refusals) == (7, [])


@pytest.mark.parametrize("late", ["Space", "PgDown", "HOME", "\\"])
def test_a_press_that_follows_a_coachs_stop_starts_nothing(table, late):
    press(table, "AWAY")
    table.let_go("AWAY")
    table.wait(0.15)
    press(table, late)
    table.wait(0.6)
    assert table.pin.runs == 1


@pytest.mark.parametrize("source", ["AWAY", "]"])
def test_a_coach_can_tap_the_board_with_his_own_switch(table, source):
    table.call_a_run()
    for _ in range(3):
        table.hold(source)
        table.wait(0.1)
        table.let_go(source)
        table.wait(0.1)
    assert table.pin.runs == 3


def test_a_pedal_that_is_let_go_under_shift_stops(table):
    for _ in range(2):
        press(table, "]")
        table.desktop.key_down("F24")
        table.desktop.key_up("F24")
        table.wait(0.3)
        assert table.pin.on
        table.let_go("]", shifted=True)
        table.wait(1)
        assert not table.pin.on


def test_a_switch_pressed_in_a_stall_and_held_starts_nothing(table):
    table.stall(5, lambda: table.hold("HOME"))
    table.wait(1)
    assert table.pin.runs == 0
