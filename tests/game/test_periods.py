import pytest

from common.errors import BadInput
from game import rulesets
from game.from_calls import jersey
from game.teams import Pair, Team
from scripts.measuring.game.rules import BAEFL
from tests.game.table import AWAY_SCORES, TOUCHBACK, after, ball, points

TIED = "end_period;" * 4
PLAYOFFS = rulesets.load("playoffs")


def test_with_no_toss_home_kicks_first_and_away_in_the_second_half():
    assert (after("").next, after("").possession) == ("kickoff", "home")
    assert after("end_period; end_period").possession == "away"


def test_the_toss_chooses_who_kicks_in_each_half_and_the_ends():
    assert after("toss,home").possession == "away"
    assert after("toss,home; end_period; end_period").possession == "home"
    now = after("toss,home,tags=kick home_left")
    assert (now.possession, now.home_toward) == ("home", "left")
    with pytest.raises(BadInput, match="before the first play"):
        after(f"{TOUCHBACK}; toss,home")


def test_a_change_of_ends_keeps_the_down_the_spot_and_the_hash():
    now = after(f"{TOUCHBACK}; run,tackle,24,across=0; end_period")
    assert (now.period, ball(now), now.home_toward, now.across) == (2, ("away", 24, 2, 6), "left", 0.56)


def test_a_kick_that_is_due_waits_over_the_end_of_a_quarter():
    now = after(f"{TOUCHBACK}; run,tackle,0; end_period")
    assert (now.next, now.possession) == ("free_kick", "away")


def test_half_time_cancels_a_kick_and_resets_the_allowances():
    now = after(f"{TOUCHBACK}; timeout,home; trick,tackle,9; scramble,sack,0; end_period; end_period")
    assert (now.period, now.next, now.possession) == (3, "kickoff", "away")
    assert (now.timeouts, now.scrambles, now.trick_plays) == (Pair(3, 3), Pair(2, 2), Pair(1, 1))


def test_three_timeouts_a_half():
    assert after("timeout,away; timeout,away; end_period; timeout,away").timeouts == Pair(3, 0)
    with pytest.raises(BadInput, match=r"line 5: .*3 a half"):
        after("timeout,away;" * 4)


def test_a_period_does_not_end_before_the_try():
    with pytest.raises(BadInput, match="try"):
        after(f"{TOUCHBACK}; run,touchdown; end_period")


def test_the_fourth_period_ends_the_game_even_when_tied():
    assert (after(TIED).next, after(TIED).period) == ("final", 4)


@pytest.mark.parametrize("row", [TOUCHBACK, "timeout,home", "end_period", "penalty,home"])
def test_nothing_is_played_after_the_final_whistle(row):
    with pytest.raises(BadInput, match="game is over"):
        after(TIED + row)


def test_a_game_of_two_halves():
    rules = rulesets.load("miggle")
    assert after(f"{TOUCHBACK}; end_period", rules).next == "kickoff"
    assert after("end_period; end_period", rules).next == "final"


def test_a_period_can_be_a_number_of_plays():
    rules, fifteen = rulesets.load("beltsville"), TOUCHBACK + ";pass,incomplete" * 15
    assert after(f"{fifteen}; end_period; pass,incomplete", rules).plays == 1
    with pytest.raises(BadInput, match="15 plays"):
        after(f"{fifteen}; pass,incomplete", rules)


def test_overtime_gives_each_team_a_possession_from_the_25():
    assert ball(after(TIED, PLAYOFFS)) == ("away", 75, 1, 10)
    assert ball(after(f"{TIED} toss,home; field_goal,good", PLAYOFFS)) == ("away", 75, 1, 10)
    assert after(f"{AWAY_SCORES}; {TIED}", PLAYOFFS).next == "final"


def test_overtime_is_repeated_while_the_score_is_level():
    now = after(f"{TIED} field_goal,good; field_goal,good", PLAYOFFS)
    assert (now.period, points(now), ball(now)) == (6, (3, 3), ("home", 75, 1, 10))


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("field_goal,good; pass,interception,10", (0, 3)),
        ("field_goal,good; run,touchdown", (6, 3)),
        ("run,touchdown; extra_point,good; run,touchdown; two_point,good", (8, 7)),
        ("run,touchdown; extra_point,good; run,touchdown; extra_point,no_good", (6, 7)),
        ("pass,interception,100", (6, 0)),
        ("run,tackle,0", (2, 0)),
        ("pass,incomplete;" * 4 + "field_goal,good", (3, 0)),
    ],
)
def test_overtime_ends_as_soon_as_it_has_a_winner(rows, score):
    now = after(TIED + rows, PLAYOFFS)
    assert (now.next, points(now)) == ("final", score)


def test_coaches_may_agree_overtime_after_a_tie():
    assert after(f"{TIED} overtime").period == 5
    with pytest.raises(BadInput, match="tie"):
        after(f"{AWAY_SCORES}; {TIED} overtime")


def test_jerseys_go_by_team_or_by_unit():
    now, unit = after(TOUCHBACK), rulesets.load("tournament")
    assert (jersey(now, Team.AWAY, BAEFL), jersey(now, Team.HOME, BAEFL)) == ("white", "dark")
    assert (jersey(now, Team.AWAY, unit), jersey(now, Team.HOME, unit)) == ("dark", "white")
    assert jersey(after(""), Team.HOME, unit) is None
