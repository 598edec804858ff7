import pytest

from common.errors import BadInput
from game import words
from scripts.measuring.game.rules import BAEFL, house
from tests.game.table import TOUCHBACK, after, ball, game, points


def then(rows, rules=BAEFL):
    return after(f"{TOUCHBACK}; {rows}", rules)


def test_a_run_short_of_the_line_to_gain_uses_a_down():
    assert ball(then("run,tackle,24.5")) == ("away", 24.5, 2, 5.5)


def test_reaching_the_line_to_gain_exactly_is_a_first_down():
    assert ball(then("run,tackle,30.1; run,out_of_bounds,40.1")) == ("away", 40.1, 1, 10)


def test_the_ball_goes_over_on_downs():
    assert ball(then("pass,incomplete;" * 3 + "run,tackle,29.9")) == ("home", 70.1, 1, 10)


def test_fourth_down_can_be_made():
    assert ball(then("pass,incomplete;" * 3 + "pass,tackle,30")) == ("away", 30, 1, 10)


def test_distance_ends_at_the_goal_line():
    now = then("run,tackle,96; run,tackle,88")
    assert ball(now) == ("away", 88, 2, 12)
    assert words.down_and_distance(now) == "2nd and goal"


@pytest.mark.parametrize(
    ("across", "marker"),
    [(0.02, "Away 34½, right hash"), (0.9, "Away 34½, left hash"), (0.5, "Away 34½, middle")],
)
def test_a_play_outside_the_hash_marks_comes_in_to_them(across, marker):
    now = then(f"run,tackle,34.4,across={across}")
    assert now.across == min(max(across, 0.44), 0.56)
    assert words.marker(now, BAEFL) == marker


def test_an_incomplete_pass_leaves_the_ball_where_it_was():
    now = then("run,tackle,22,across=0.47; pass,incomplete,45,across=0.9")
    assert (ball(now), now.across) == (("away", 22, 3, 8), 0.47)


@pytest.mark.parametrize(
    "row", ["run,touchdown", "pass,touchdown,104", "run,tackle,100", "run,fumble_lost,100"]
)
def test_a_touchdown_is_six_points_and_a_try(row):
    now = then(row)
    assert (points(now), now.next, now.possession) == ((0, 6), "try", "away")


@pytest.mark.parametrize(
    "row", ["run,tackle,0", "run,out_of_bounds,-10", "run,fumble_kept,-1", "pass,sack,-5"]
)
def test_a_safety_is_two_points_and_a_free_kick_by_the_team_that_gave_it_up(row):
    now = then(row)
    assert (points(now), now.next, now.possession) == ((2, 0), "free_kick", "away")


def test_a_sack_loses_at_most_twenty_yards():
    assert ball(then("run,tackle,25; pass,sack,-2")) == ("away", 5, 3, 25)


def test_an_interception_is_measured_from_the_interceptors_goal_line():
    assert ball(then("pass,interception,30")) == ("home", 30, 1, 10)


def test_an_interception_downed_in_the_end_zone_is_a_touchback():
    assert ball(then("pass,interception,0")) == ("home", 20, 1, 10)


def test_an_interception_can_be_returned_for_a_touchdown():
    now = then("pass,interception,100")
    assert (points(now), now.possession) == ((6, 0), "home")


def test_an_interception_fumbled_back_starts_a_new_series():
    assert ball(then("pass,incomplete; pass,interception,85,tags=fumble_lost")) == ("away", 15, 1, 10)


def test_a_lost_fumble_is_down_at_its_spot():
    assert ball(then("run,fumble_lost,30")) == ("home", 70, 1, 10)


def test_a_kept_fumble_counts_as_the_down():
    assert ball(then("run,fumble_kept,23")) == ("away", 23, 2, 7)


def test_a_fumble_lost_in_the_end_zone_is_the_opponents_touchdown():
    now = then("run,fumble_lost,0")
    assert (points(now), now.next, now.possession) == ((6, 0), "try", "home")


def test_two_scrambles_a_half():
    assert then("scramble,tackle,31; scramble,incomplete").scrambles.away == 0
    with pytest.raises(BadInput, match=r"line 5: .*scramble.* 2 a half"):
        then("scramble,tackle,31;" * 3)


def test_a_scramble_that_is_intercepted_is_the_passers():
    now = then("scramble,interception,50")
    assert (now.scrambles.home, now.scrambles.away) == (2, 1)


def test_one_trick_play_a_half():
    with pytest.raises(BadInput, match=r"trick.* 1 a half"):
        then("trick,incomplete,tags=halfback_option; trick,tackle,30,tags=flea_flicker")


def test_a_knee_loses_a_yard_and_a_down():
    assert ball(after(f"end_period; end_period; {TOUCHBACK}; end_period; kneel")) == ("home", 19, 2, 11)


def test_a_knee_is_only_for_the_last_minute_of_the_game():
    late = f"end_period; end_period; {TOUCHBACK}; end_period"
    assert after(f"{late}; kneel,clock=0:59").down == 2
    with pytest.raises(BadInput, match=r"last minute.*'1:00'"):
        after(f"{late}; kneel,clock=1:00")
    with pytest.raises(BadInput, match="this is period 2"):
        then("end_period; kneel,clock=0:10")


def test_a_penalty_is_five_yards_and_repeats_the_down():
    assert ball(then("run,tackle,23; penalty,away,tags=offside")) == ("away", 18, 2, 12)
    assert ball(then("run,tackle,23; penalty,home,tags=offside")) == ("away", 28, 2, 2)


def test_a_penalty_is_at_most_half_the_distance_to_the_goal():
    assert ball(then("run,tackle,7; penalty,away")) == ("away", 3.5, 2, 26.5)
    assert ball(then("run,tackle,92; penalty,home,value=15")) == ("away", 96, 1, 4)
    assert then("run,tackle,92;" + "penalty,home;" * 60).ball_on < 100


def test_a_penalty_can_give_a_first_down_or_cost_a_down():
    assert ball(then("run,tackle,25; penalty,home")) == ("away", 30, 1, 10)
    assert ball(then("run,tackle,21; penalty,home,tags=first_down")) == ("away", 26, 1, 10)
    assert ball(then("penalty,away,value=10,tags=loss_of_down")) == ("away", 10, 2, 20)


def test_score_spot_and_down_can_be_set():
    now = then("run,tackle,22; set,ball_on,value=25; set,down,value=4; set,home_score,value=9")
    assert (ball(now), points(now)) == (("away", 25, 4, 5), (9, 0))
    assert ball(then("set,ball_on,value=25")) == ("away", 25, 1, 10)
    assert ball(then("set,to_go,value=3; set,possession,value=home")) == ("home", 80, 1, 10)


def test_house_rules_change_the_allowances_and_the_chain():
    now = then("scramble,tackle,21;" * 3, house(scrambles=3, first_down_yards=15))
    assert ball(now) == ("away", 21, 4, 14)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("run,incomplete", "cannot end in 'incomplete'"),
        ("run,sack,15", "cannot end in 'sack'"),
        ("run,interception,15", "cannot end in 'interception'"),
        ("pass,good", "cannot end in 'good'"),
        ("run", "needs a result"),
        ("run,tackle", "needs a spot"),
        ("run,tackle,34,5", "takes no roll"),
        ("run,touchdown,60", "cannot end at spot '60'"),
        ("pass,sack,25", "cannot gain"),
        ("kickoff,,,80", "a play from scrimmage is due"),
        ("extra_point,good", "a play from scrimmage is due"),
        ("penalty,away,tags=first_down", "cannot carry"),
        ("set,down,value=5", "1 to 4"),
        ("set,weather,value=5", "cannot set 'weather'"),
    ],
)
def test_a_forbidden_row_names_its_line_and_the_rule(row, message):
    with pytest.raises(BadInput, match=f"line 3: .*{message}"):
        game(f"{TOUCHBACK}; {row}")
