import pytest

from game.engine import snap
from game.offers import offers
from game.offers.offer import Need
from game.row import Illegal, Tag
from game.teams import Team
from scripts.measuring.game.rules import house
from tests.game.table import AWAY_SCORES, TOUCHBACK, Table, ball, points

ONSIDE_DUE = f"{AWAY_SCORES}; {TOUCHBACK}; run,tackle,70; field_goal,good"


@pytest.fixture
def table():
    """Away has the ball on its 40."""
    return Table("kickoff,,,1")


def test_an_ordinary_run_costs_one_offer_and_the_carrier(table):
    first = offers(table.state, table.rules, table.now)[0]
    assert (first.label, first.needs) == ("Run", (Need.CARRIER,))
    table.act(first.filled(figure=7)).do("board_on").see("tackle", 44.5)
    assert ball(table.situation) == ("away", 44.5, 2, 5.5)
    assert not table.state.board_on


def test_the_likely_action_comes_first():
    assert Table().labels[0].startswith("Home won the toss")
    assert Table("toss,home").labels[0] == "Kickoff"
    assert Table(TOUCHBACK + ";pass,incomplete" * 2).labels[0] == "Run"
    assert Table(TOUCHBACK + ";pass,incomplete" * 3).labels[0] == "Punt"
    assert Table(f"{TOUCHBACK}; run,tackle,80" + ";pass,incomplete" * 3).labels[0] == "Field goal"
    assert Table(f"{TOUCHBACK}; run,touchdown").labels[0] == "Extra point is good"
    assert Table(TOUCHBACK).call("pass").buzz().labels[0] == "Complete"


def test_only_legal_actions_are_offered():
    labels = Table(f"{TOUCHBACK}; trick,incomplete" + ";timeout,home" * 3).labels
    assert "Timeout, Away" in labels
    assert not {"Timeout, Home", "Flea flicker", "Field goal", "Take a knee", "Kickoff"} & set(labels)


def test_the_defense_holds_the_switch_on_a_run(table):
    assert table.switch is None
    assert table.call("run").switch == "home"
    assert Table(TOUCHBACK, house(switch_on_runs="offense")).call("run").switch == "away"


def test_the_offense_holds_the_switch_on_a_pass_until_the_catch(table):
    assert table.call("pass", carrier="12").buzz().switch == "away"
    assert table.do("catch", carrier="88", spot=52).switch == "home"
    row = table.buzz().do("down", spot=61).rows[-1]
    assert (row.play, row.passer, row.carrier, row.caught_at, row.spot) == ("pass", "12", "88", 52, 61)


def test_the_tackling_team_holds_the_switch_on_an_interception(table):
    assert table.call("pass").buzz().do("intercept", spot=45).switch == "away"
    assert ball(table.do("board_on").see("tackle", 50).situation) == ("home", 50, 1, 10)


def test_a_catch_in_the_end_zone_scores_at_once(table):
    assert points(table.call("pass").buzz().do("catch", spot=103).situation) == (0, 6)


def test_a_tackled_passer_is_sacked(table):
    table.call("pass").do("board_on").see("tackle", 33)
    assert (table.rows[-1].result, table.situation.ball_on) == ("sack", 33)


def test_a_passer_past_twenty_yards_is_sacked_at_exactly_twenty(table):
    table.call("pass").do("board_on").see("passer_too_deep")
    assert (table.rows[-1].tags, table.situation.ball_on) == ((Tag.TOO_DEEP,), 20)
    assert points(Table(TOUCHBACK).call("pass").do("board_on").see("passer_too_deep").situation) == (2, 0)


def test_the_pass_clocks_horn_proposes_a_sack(table):
    table.call("pass").buzz().wait(20).do("tick")
    assert table.state.horns == ("pass",)
    table.press("Sack: the pass clock ran out", spot=34)
    assert (table.rows[-1].tags, ball(table.situation)) == ((Tag.PASS_CLOCK,), ("away", 34, 2, 16))


def test_a_ball_released_before_the_horn_counts(table):
    table.call("pass").buzz().wait(21).do("catch").do("down", spot=55)
    assert ball(table.situation) == ("away", 55, 1, 10)


def test_a_scramble_is_announced_with_the_board_stopped_on_a_pass(table):
    table.call("pass").do("board_on")
    with pytest.raises(Illegal, match="stopped"):
        table.do("scramble")
    table.do("board_off").do("scramble").buzz().do("hand_over", spot=41)
    assert table.switch == "home"
    now = table.do("down", spot=49).situation
    assert (ball(now), now.scrambles.away) == (("away", 49, 2, 1), 1)


@pytest.mark.parametrize("play", ["option", "trick", "run"])
def test_no_scramble_on_an_option_a_trick_or_a_run(table, play):
    with pytest.raises(Illegal, match="scramble"):
        table.call(play).buzz().do("scramble")


def test_a_passer_cannot_run_without_a_scramble(table):
    with pytest.raises(Illegal, match="scramble"):
        table.call("pass").buzz().do("hand_over")


@pytest.mark.parametrize("step", ["hand_over", "down"])
def test_a_scramble_past_the_line_before_the_hand_over_gains_two_yards(table, step):
    table.call("pass").buzz().do("scramble").buzz().do(step, spot=47)
    assert (table.situation.ball_on, table.rows[-1].tags) == (42, (Tag.LATE_HAND_OVER,))


def test_the_option_hands_the_switch_over_when_it_becomes_a_run(table):
    assert table.call("option").buzz().switch == "away"
    assert table.do("hand_over").switch == "home"
    assert table.do("down", spot=58).situation.scrambles.away == 2


def test_a_pitch_changes_the_carrier(table):
    table.call("option", carrier="12").buzz().do("pitch", carrier="32", figure=4)
    assert (table.switch, table.state.live.figure) == ("home", 4)
    assert table.do("down", spot=45).rows[-1].carrier == "32"


def test_a_shovel_pass_is_a_completion(table):
    row = table.call("pass").buzz().do("shovel").do("down", spot=38).rows[-1]
    assert (row.result, row.tags) == ("tackle", (Tag.CAUGHT, Tag.SHOVEL))


def test_a_trick_play_that_is_called_must_be_played(table):
    table.press("Flea flicker").enter("timeout", "home").enter("penalty", "home").buzz().do("no_play")
    for back_out in (lambda: table.call("run"), lambda: table.enter("punt", roll=53)):
        with pytest.raises(Illegal, match="must be played"):
            back_out()
    assert table.buzz().do("incomplete").situation.trick_plays.away == 0


@pytest.mark.parametrize(
    ("throw", "team"),
    [
        ({"value": "heads"}, "away"),
        ({"value": "tails"}, "home"),
        ({"roll": 4}, "away"),
        ({"roll": 5}, "home"),
    ],
)
def test_a_fumble_goes_to_the_offense_on_heads_or_an_even_die(table, throw, team):
    table.call("run").do("board_on").see("fumble", 50)
    assert table.labels[0] == "Flip for the fumble"
    assert ball(table.do("recover", **throw).situation) == (team, 50, 1, 10)


def test_a_fumble_cannot_be_advanced(table):
    table.call("run").buzz().do("fumble", spot=43).do("board_on")
    assert not table.state.board_on


def test_a_broken_tackle_lets_the_play_go_on(table):
    table.call("run").do("board_on").see("broken_tackle", 42)
    assert table.state.board_on
    assert table.see("tackle", 47).rows[-1].tags == (Tag.BROKEN_TACKLE,)


def test_the_defense_adjusts_once_a_play_after_ten_yards(table):
    table.call("run").do("board_on")
    with pytest.raises(Illegal, match="after 10 yards"):
        table.do("adjust", spot=49.5)
    assert table.do("ten_yards").labels[0] == "Defense adjusts"
    table.do("adjust", spot=50)
    assert (table.state.board_on, table.count) == (False, ("tacklers_adjust", 20))
    with pytest.raises(Illegal, match="once"):
        table.buzz().do("adjust", spot=70)


def test_a_kickoff_runs_its_hang_time_and_then_the_kickers_hold_the_switch():
    table = Table().call("kickoff", roll=30)
    assert snap.timed_run(table.state, table.rules) == 3
    table.buzz(3)
    assert (snap.timed_run(table.state, table.rules), table.switch) == (None, "home")
    assert ball(table.do("board_on").see("tackle", 26).situation) == ("away", 26, 1, 10)


def test_a_kickoff_that_the_roll_settles_needs_no_board():
    assert ball(Table().call("kickoff", roll=3).situation) == ("away", 40, 1, 10)


def test_an_onside_kick_is_declared_before_the_roll():
    with pytest.raises(Illegal, match="declared"):
        Table(ONSIDE_DUE).call("kickoff", roll=30).call("onside")


def test_the_first_figure_to_touch_an_onside_kick_has_the_ball():
    table = Table(ONSIDE_DUE, referee=False).call("onside", roll=10)
    assert (snap.timed_run(table.state, table.rules), table.switch) == (3, "home")
    assert table.buzz(3).do("touch_kick", team=Team.HOME).switch == "away"
    assert ball(table.buzz().do("down", spot=44).situation) == ("home", 44, 1, 10)


def test_an_untouched_onside_kick_goes_to_the_receivers():
    assert ball(Table(ONSIDE_DUE).call("onside").buzz(3).do("untouched").situation) == ("away", 60, 1, 10)


def test_a_fake_field_goal_has_one_second_of_rush_and_then_a_pass_or_a_run():
    table = Table(f"{TOUCHBACK}; run,tackle,70").call("field_goal").call("fake_field_goal")
    assert snap.timed_run(table.state, table.rules) == 1
    assert (table.buzz(1).count, table.switch) == (("pass", 20), "away")
    assert table.do("hand_over").switch == "home"


@pytest.mark.parametrize(("spot", "total"), [(100, 8), (99.9, 6), (0, 6)])
def test_a_two_point_try_is_played_from_the_two(spot, total):
    table = Table(f"{TOUCHBACK}; run,touchdown")
    assert table.situation.ball_on == 98
    assert points(table.call("run").buzz().do("down", spot=spot).situation) == (0, total)


def test_a_turnover_ends_a_try_and_a_scramble_on_it_counts():
    table = Table(f"{TOUCHBACK}; run,touchdown").call("pass").buzz().do("scramble").do("intercept")
    assert (points(table.situation), table.situation.next) == ((0, 6), "kickoff")
    assert table.situation.scrambles.away == 1


def test_a_missing_tap_never_blocks_a_snap(table):
    table.do("board_on").see("tackle", 41).wait(3).do("board_off")
    assert table.state.in_play and table.labels[0] == "Run"
    assert ball(table.call("run").do("down", spot=46).situation) == ("away", 46, 2, 4)


def test_a_game_can_be_kept_with_no_board_at_all(table):
    assert ball(table.call("pass").do("catch").do("down", spot=55).situation) == ("away", 55, 1, 10)


def test_a_penalty_in_a_play_wipes_it_out(table):
    table.call("pass").buzz().do("scramble").enter("penalty", "away")
    assert (ball(table.situation), table.situation.scrambles.away) == (("away", 35, 1, 15), 2)
    assert not table.state.in_play


def test_a_timeout_waits_for_the_end_of_the_play(table):
    with pytest.raises(Illegal, match="end of the play"):
        table.call("run").buzz().enter("timeout", "home")
