import pytest

from game import rulesets
from game.action import Do
from game.engine import timing
from game.offers.offer import setting
from game.row import Illegal
from scripts.measuring.game.rules import BAEFL, house
from tests.game.table import AWAY_SCORES, TOUCHBACK, Table, points

LAST_QUARTER = f"end_period; end_period; {TOUCHBACK}; end_period"


def running(rows=TOUCHBACK, left_s=600):
    return Table(rows).act(setting("clock", clock=left_s)).do("start_clock")


def test_the_game_clock_waits_for_the_return_and_not_the_hang_time():
    table = Table().call("kickoff", roll=10).do("board_on")
    assert table.count == ("hang_time", 3)
    table.wait(3).do("board_off")
    assert (table.count, table.wait(20).count) == (("carriers_adjust", 20), ("tacklers_adjust", 20))
    assert table.wait(10).clock == 1200
    assert table.buzz(4).do("down", spot=25).wait(6).clock == 1190


def test_after_a_kick_with_no_return_the_clock_waits_for_the_snap():
    table = Table().call("kickoff", roll=80).wait(50)
    assert table.clock == 1200
    assert table.call("run").buzz(5).clock == 1195


def test_a_score_stops_the_clock_through_its_try():
    table = running().call("run").buzz(5).do("touchdown")
    assert table.count == ("extra_point", 20)
    assert table.wait(9).call("run").buzz(3).do("touchdown").wait(30).clock == 595


def test_the_offense_and_then_the_defense_have_35_seconds_to_set_up():
    table = Table(TOUCHBACK)
    assert table.wait(34).count == ("offense_set_up", 1)
    assert table.wait(2).do("tick").state.horns == ("offense_set_up",)
    assert table.count == ("defense_set_up", 34)
    assert table.wait(99).do("tick").state.horns == ("defense_set_up",)
    assert table.wait(99).do("tick").state.horns == ()


def test_a_coach_who_is_ready_starts_the_next_clock_and_the_snap_ends_set_up():
    table = Table(TOUCHBACK).wait(5).do("ready")
    assert table.count == ("defense_set_up", 35)
    assert table.do("board_on").count is None


def test_a_scramble_pauses_the_pass_clock_and_it_resumes():
    table = Table(TOUCHBACK).call("pass").buzz()
    assert table.wait(8).count == ("pass", 12)
    assert table.do("scramble").wait(30).do("board_on").wait(4).count == ("pass", 12)
    assert table.do("board_off").wait(5).count == ("pass", 7)


def test_no_scramble_after_the_horn():
    with pytest.raises(Illegal, match="run out"):
        Table(TOUCHBACK).call("pass").buzz().wait(20).do("scramble")


def test_a_timeout_lasts_45_seconds_and_stops_the_clock_until_the_snap():
    table = running().enter("timeout", "home")
    assert table.wait(44).count == ("timeout", 1)
    assert (table.wait(1).count, table.clock) == (("offense_set_up", 35), 600)
    assert table.buzz(2).clock == 598


def test_each_coach_has_five_seconds_to_aim_at_an_onside_kick():
    table = Table(f"{AWAY_SCORES}; {TOUCHBACK}; run,tackle,70; field_goal,good").call("onside")
    table.press("Roll for the ball's place", roll=10)
    assert (table.count, table.wait(5).count) == (("kickers_aim", 5), ("receivers_aim", 5))


@pytest.mark.parametrize(
    ("rows", "left_s", "stops"), [(LAST_QUARTER, 59, True), (LAST_QUARTER, 90, False), (TOUCHBACK, 30, False)]
)
def test_only_in_the_games_last_minute_do_dead_balls_stop_the_clock(rows, left_s, stops):
    assert running(rows, left_s).call("pass").buzz().do("incomplete").ticking is not stops
    assert running(rows, left_s).call("run").buzz().do("out_of_bounds", spot=22).ticking is not stops
    assert running(rows, left_s).call("run").buzz().do("down", spot=22).ticking


def test_a_play_and_its_try_are_finished_when_time_runs_out():
    table = running(left_s=1).call("run").buzz(5)
    assert table.state.horns == ("game",)
    table.do("touchdown")
    assert "End the period" not in table.labels
    table.press("Extra point is good")
    assert (table.labels[0], "Kickoff" in table.labels) == ("End the period", False)
    table.press("End the period")
    assert (points(table.situation), table.wait(60).clock) == ((0, 7), 1200)


def test_no_play_starts_once_time_is_up():
    table = running(left_s=5).wait(5).do("board_on")
    assert not table.state.in_play
    with pytest.raises(Illegal, match="Time is up"):
        table.call("run")


def test_a_knee_takes_35_seconds_unless_a_timeout_is_called():
    table = running(LAST_QUARTER, 50).enter("kneel")
    assert table.clock == 15
    assert table.wait(3).enter("timeout", "away").clock == 50
    assert table.enter("kneel").enter("kneel").clock == 0
    assert "Take a knee" not in running(LAST_QUARTER, 60).labels


def test_no_play_puts_the_clocks_back():
    table = running().wait(10).call("pass").buzz(4).wait(6).do("no_play")
    assert (table.clock, table.count, table.state.live.play) == (590, ("offense_set_up", 25), "pass")


def test_a_pause_holds_every_clock_and_the_snap_ends_it():
    table = running().wait(5).do("hold").wait(500)
    assert (table.clock, table.count) == (595, ("offense_set_up", 30))
    assert table.buzz(2).clock == 593


def test_every_clock_can_be_corrected_by_hand():
    table = running().call("pass").buzz().act(setting("clock", clock=300)).do("set_count", value="7")
    assert (table.wait(2).clock, table.count) == (298, ("pass", 5))
    assert table.do("stop_clock").wait(2).clock == 298
    with pytest.raises(Illegal, match="lasts 20:00"):
        table.act(setting("clock", clock=1201))


def test_the_clock_does_not_drift_however_often_it_is_read():
    table = running(left_s=1200)
    for step in range(1, 3001):
        table.now = step / 3
        table.do("tick")
    assert table.clock == pytest.approx(200, abs=1e-6)


def test_untimed_games_have_no_game_clock():
    table = Table(TOUCHBACK, house(period_plays=1)).call("run").buzz().do("down", spot=22)
    assert (table.ticking, table.rows[-1].clock, table.labels[0]) == (False, None, "End the period")


def test_miggles_clocks():
    miggle = rulesets.load("miggle")
    table = Table(TOUCHBACK, miggle)
    assert [table.count, table.wait(60).count] == [("offense_set_up", 60), ("defense_set_up", 10)]
    assert table.call("pass").buzz().count == ("pass", 30)
    assert not table.wait(31).do(Do.TICK).state.proposals
    assert table.do(Do.CATCH).count == ("tacklers_adjust", 15)
    assert Table(AWAY_SCORES, miggle).ticking and not Table(AWAY_SCORES).ticking


def test_a_game_without_countdowns_shows_none_and_never_runs_out_of_time_to_pass():
    table = Table(TOUCHBACK, BAEFL.without_countdowns())
    assert table.count is None and "Ready" not in table.labels
    table.call("pass").buzz().wait(500).do("tick")
    assert (table.count, table.state.proposals) == (None, ())
    table.do("scramble").buzz().do("catch")
    assert table.count is None and timing.adjusting(table.state)
    assert not timing.adjusting(table.do("board_on").state)
    assert table.do("touchdown").count is None
    with pytest.raises(Illegal, match="no pass clock"):
        table.do("tap_clock", value="pass")


def test_with_no_clock_for_the_offense_the_defenses_waits_for_ready():
    table = Table(TOUCHBACK, house(set_up_s=0, defense_set_up_s=10))
    assert table.wait(60).count == ("defense_set_up", 10)
    assert table.do("ready").wait(4).count == ("defense_set_up", 6)


def test_a_countdown_waits_while_it_is_announced_and_the_game_clock_runs_on():
    table = running().do("wait", value="on").wait(4)
    assert (table.count, table.clock) == (("offense_set_up", 35), 596)
    assert table.do("wait", value="off").wait(4).count == ("offense_set_up", 31)
    table.do("wait", value="on").call("pass").buzz()
    assert table.wait(3).count == ("pass", 17)
