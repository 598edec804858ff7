import pytest

from common.errors import BadInput
from game.row import Illegal
from game.scoring import kicks
from scripts.measuring.game.rules import BAEFL, house
from tests.game.table import AWAY_SCORES, TOUCHBACK, Table, after, ball, game, points

HOME_TRAILS_AND_KICKS = f"{AWAY_SCORES}; {TOUCHBACK}; run,tackle,70; field_goal,good"


@pytest.mark.parametrize(("roll", "spot"), [("1", 40), ("05", 40), ("60", 20), ("100", 20), ("00", 20)])
def test_the_kickoff_table_settles_kicks_out_of_bounds_and_touchbacks(roll, spot):
    assert ball(after(f"kickoff,,,{roll}")) == ("away", spot, 1, 10)


@pytest.mark.parametrize(
    ("roll", "flight"), [(6, (0, 3)), (23, (0, 3)), (24, (5, 3)), (41, (5, 3)), (42, (10, 2)), (59, (10, 2))]
)
def test_the_kickoff_table_gives_the_catch_and_the_hang_time(roll, flight):
    assert kicks.flight(after(""), roll, BAEFL) == flight
    (event,) = game(f"kickoff,tackle,27,{roll}").events
    assert (ball(event.after), event.yards) == (("away", 27, 1, 10), 27 - flight[0])


def test_a_kick_return_downed_in_the_end_zone_is_a_touchback():
    assert ball(after("kickoff,tackle,-2,10")) == ("away", 20, 1, 10)


def test_a_kick_return_can_score_or_be_fumbled():
    assert points(after("kickoff,touchdown,,10")) == (0, 6)
    assert ball(after("kickoff,fumble_lost,18,10")) == ("home", 82, 1, 10)
    assert points(after("kickoff,fumble_lost,-1,10")) == (6, 0)


def test_a_free_kick_is_caught_at_the_twenty_with_no_roll():
    safety = f"{TOUCHBACK}; run,tackle,0"
    assert kicks.flight(after(safety), None, BAEFL) == (20, 2)
    assert ball(after(f"{safety}; free_kick,tackle,33")) == ("home", 33, 1, 10)


def test_a_penalty_before_a_kickoff_moves_the_catch():
    assert kicks.flight(after("penalty,home"), 50, BAEFL).caught_at == 15


def test_an_onside_kick_is_only_for_the_team_that_trails():
    assert ball(after(f"{HOME_TRAILS_AND_KICKS}; onside,home,41,10")) == ("home", 41, 1, 10)
    assert ball(after(f"{HOME_TRAILS_AND_KICKS}; onside,away,62")) == ("away", 62, 1, 10)
    for rows in ("", AWAY_SCORES):
        with pytest.raises(BadInput, match="trailing"):
            after(f"{rows}; onside,home,41")
    assert after("onside,home,41", house(onside_only_trailing=False)).possession == "home"


def test_an_onside_recovery_can_score_or_be_fumbled():
    assert points(after(f"{HOME_TRAILS_AND_KICKS}; onside,home,100")) == (9, 7)
    assert ball(after(f"{HOME_TRAILS_AND_KICKS}; onside,home,45,tags=fumble_lost")) == ("away", 55, 1, 10)


@pytest.mark.parametrize(("roll", "spot"), [(53, 27), (35, 45), (12, 68), (66, 14)])
def test_a_punt_goes_as_far_as_its_dice_read(roll, spot):
    assert ball(after(f"{TOUCHBACK}; punt,,,{roll}")) == ("home", spot, 1, 10)


def test_a_punt_that_reaches_the_goal_line_is_a_touchback():
    assert ball(after(f"{TOUCHBACK}; run,tackle,47; punt,,,53")) == ("home", 20, 1, 10)
    assert ball(after(f"{TOUCHBACK}; run,tackle,46.5; punt,,,53")) == ("home", 0.5, 1, 10)


def test_double_one_is_a_blocked_punt_at_the_line_of_scrimmage():
    assert ball(after(f"{TOUCHBACK}; punt,,,11")) == ("home", 80, 1, 10)


def test_a_field_goal_is_three_points_from_the_45_or_closer():
    now = after(f"{TOUCHBACK}; run,tackle,55; field_goal,good")
    assert (points(now), now.next, now.possession) == ((0, 3), "kickoff", "away")
    for play in ("field_goal,good", "fake_field_goal,incomplete"):
        with pytest.raises(BadInput, match=r"out of range.*'54\.9'"):
            after(f"{TOUCHBACK}; run,tackle,54.9; {play}")


def test_a_missed_field_goal_goes_over_at_the_spot_of_the_kick():
    assert ball(after(f"{TOUCHBACK}; run,tackle,95; field_goal,no_good")) == ("home", 13, 1, 10)


def test_a_fake_field_goal_is_a_down_like_any_other():
    assert ball(after(f"{TOUCHBACK}; run,tackle,70; fake_field_goal,tackle,74")) == ("away", 74, 2, 6)


@pytest.mark.parametrize(
    ("row", "total"),
    [("extra_point,good", 7), ("extra_point,no_good", 6), ("two_point,good", 8), ("two_point,no_good", 6)],
)
def test_a_try_is_one_point_or_two_and_the_scorer_kicks_off(row, total):
    now = after(f"{TOUCHBACK}; run,touchdown; {row}")
    assert (points(now), now.next, now.possession) == ((0, total), "kickoff", "away")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("kickoff", "needs a roll"),
        ("kickoff,,,0", "not '0'"),
        ("kickoff,,,101", "not '101'"),
        ("kickoff,,,30", "needs a result and a spot"),
        ("kickoff,tackle,,30", "needs a spot"),
        ("kickoff,incomplete,,30", "cannot end in"),
        ("kickoff,tackle,25,60", "takes no result"),
        ("kickoff,,25,5", "takes no spot"),
        ("run,tackle,25", "a kickoff by Home is due"),
        ("free_kick,tackle,25", "a kickoff by Home is due"),
        (f"{TOUCHBACK}; punt", "two dice"),
        (f"{TOUCHBACK}; punt,,,57", "not '57'"),
        (f"{TOUCHBACK}; punt,,,40", "not '40'"),
        (f"{TOUCHBACK}; punt,,,5", "not '5'"),
        (f"{TOUCHBACK}; punt,tackle,30,53", "not returned"),
        (f"{TOUCHBACK}; run,tackle,0; kickoff,,,80", "a free_kick by Away is due"),
        (f"{TOUCHBACK}; run,tackle,0; free_kick,tackle,30,50", "takes no roll"),
        (f"{TOUCHBACK}; run,touchdown; kickoff,,,80", "a try by Away is due"),
        (f"{TOUCHBACK}; run,touchdown; two_point,touchdown", "good, no_good"),
        (f"{HOME_TRAILS_AND_KICKS}; onside,tackle,40", "home or away, not 'tackle'"),
    ],
)
def test_a_forbidden_kick_names_the_rule(rows, message):
    with pytest.raises(BadInput, match=message):
        after(rows)


def test_the_score_cannot_be_set_so_that_a_called_onside_kick_is_forbidden():
    table = Table(f"{AWAY_SCORES}; set,home_score,value=10").call("onside").buzz()
    with pytest.raises(Illegal, match="trailing"):
        table.enter("set", "home_score", value="0")
