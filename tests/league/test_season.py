from datetime import date

import pytest

from common.errors import BadInput
from league import reports
from league.season import conduct, draft, hearings, picks, rosters
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    enter,
    first_listed,
    play,
    play_all,
    records,
    reverse,
    waiting,
)


@pytest.fixture
def tbl(league_file):
    """Four teams, who play on the 5th or so of each month from April to September."""
    typed = {"format": "round-robin", "series": 1, "first_day": "2027-04-05", "days_apart": 30}
    return league_file(EIGHT[:4], preset="tbl", roster_limit=7, active_limit=6, **typed)


def refused(file, said, kind, **typed):
    before = file.log()
    with pytest.raises(BadInput, match=said):
        enter(file, kind, **typed)
    assert file.log() == before


def sign(file, team, *numbers, day="2027-03-01"):
    for number in numbers:
        enter(file, "signing", team=team, number=number, name=f"{team} {number}", day=day)
        enter(file, "weigh-in", team=team, number=number, grams=4)


def test_all_is_off_until_it_is_turned_on(league_file):
    file = league_file()
    refused(file, "'penalty' is off", "penalty", team="Bears")
    refused(file, "'coach' is off", "coach", team="Bears", name="New")
    assert reports.draft_order(file.read())["picks"] == []


def test_roster_limits_and_the_weigh_in(tbl):
    sign(tbl, "Bears", *range(7))
    refused(tbl, "may have 7", "signing", team="Bears", number=50, name="One more")
    refused(tbl, "6 active players already", "activation", team="Bears", number=6)
    enter(tbl, "weigh-in", team="Bears", number="#0", grams="4,01 g")
    assert list(rosters.line_up(tbl.read(), "Bears", TODAY, False)) == ["1", "2", "3", "4", "5"]
    reverse(tbl)
    assert "0" in rosters.line_up(tbl.read(), "Bears", TODAY, False)


def test_playoffs_need_a_full_month_before_the_last(tbl):
    sign(tbl, "Bears", 1)
    play(tbl, first_listed, waiting(tbl.read())[:1])
    sign(tbl, "Bears", 2, day="2027-07-31")
    sign(tbl, "Bears", 3, day="2027-08-01")
    assert list(rosters.line_up(tbl.read(), "Bears", date(2027, 9, 2), False)) == ["1", "2", "3"]
    assert list(rosters.line_up(tbl.read(), "Bears", date(2027, 10, 2), True)) == ["1", "2"]


def test_trades_keep_to_their_windows_and_limits(tbl):
    sign(tbl, "Bears", 1, 2)
    sign(tbl, "Lions", 1)
    deal = {"team": "Bears", "partner": "Lions", "day": "2027-07-10"}
    refused(tbl, "No trading window", "trade", gives="2", gets="round 1", **deal)
    enter(tbl, "window", opens="2027-07-01", closes="2027-07-31", mid_season="yes")
    refused(tbl, "no cash", "trade", gives="$20", gets="1", **deal)
    refused(tbl, "no player with the number '9'", "trade", gives="9", gets="round 1", **deal)
    refused(tbl, "has a number '1' already", "trade", gives="1", gets="round 1", **deal)
    refused(tbl, "only those of 2028", "trade", gives="2", gets="2029 round 1", **deal)
    refused(tbl, "has not been awarded", "trade", gives="2", gets="bonus", **deal)
    enter(tbl, "trade", gives="#1 as 11, 2", gets="1, round 1, round 2, round 3, round 4", **deal)
    assert {n: one.name for n, one in tbl.read().books.rosters["Lions"].items()} == {
        "11": "Bears 1",
        "2": "Bears 2",
    }
    refused(tbl, "would gain 6", "trade", gives="round 9", gets="round 5", **deal)
    refused(
        tbl, "Lions does not hold", "trade", gives="round 9", gets="round 1", **deal | {"team": "Packers"}
    )


def test_an_entry_that_others_rest_on_is_reversed_after_them(tbl):
    sign(tbl, "Bears", 1)
    last = len(tbl.log())
    with pytest.raises(BadInput, match=f"Entry {last} .* depends on it"):
        reverse(tbl, last - 1)
    reverse(tbl, last)
    reverse(tbl, last - 1)
    assert not tbl.read().books.rosters["Bears"]
    reverse(tbl)
    assert list(tbl.read().books.rosters["Bears"]) == ["1"]


@pytest.mark.parametrize(
    ("points", "rounds", "bonus"),
    [(0.5, [], 2), (1, [8], 2), (1.5, [6], 2), (2, [6, 8], None), (2.5, [5], None), (7.5, [2], None)],
)
def test_points_are_paid_in_picks_by_the_table(tbl, points, rounds, bonus):
    enter(tbl, "penalty", team="Bears", points=points)
    assert [pick.round for pick in picks.bill(tbl.read(), "Bears").picks] == rounds
    assert picks.bonus_after(tbl.read(), "Bears") == bonus


def test_a_coach_chooses_his_picks_and_one_with_none_loses_wins(tbl):
    enter(tbl, "penalty", team="Bears", points=3.5)
    refused(tbl, "pays 2 points, and Bears owes 3", "payment", team="Bears", picks="round 5")
    enter(tbl, "payment", team="Bears", picks="round 5, round 6")
    assert [turn.round for turn in draft.draft_order(tbl.read()) if turn.forfeited] == ["5", "6"]
    enter(tbl, "window", opens="2027-01-01", closes="2027-12-31")
    every = ", ".join(f"round {number}" for number in range(1, 8))
    enter(tbl, "trade", team="Bears", gives=every, partner="Lions", gets="round 9")
    assert picks.bill(tbl.read(), "Bears").unpaid == 2.5
    play_all(tbl, first_listed)
    enter(tbl, "deduction", team="Bears", wins=1)
    assert records(tbl.read())[0] == ("Bears", 5, 1, 0)
    assert picks.bill(tbl.read(), "Bears").unpaid == 0.5


def test_penalties_come_in_halves_in_time_and_dearer_the_second_time(tbl):
    refused(tbl, "halves", "penalty", team="Bears", points=0.7)
    refused(tbl, "too late", "penalty", team="Bears", committed="2027-03-01")
    for _ in range(3):
        enter(tbl, "penalty", team="Bears", offence="late report")
    assert [one.points for one in tbl.read().books.points] == [1, 2, 2]


def test_twelve_points_in_twelve_months_expel(tbl):
    enter(tbl, "penalty", team="Bears", points=6, day="2026-04-01")
    enter(tbl, "penalty", team="Bears", points=6, day="2027-04-01")
    assert conduct.standing(tbl.read(), "Bears") == "good"
    enter(tbl, "penalty", team="Bears", points=6, day="2027-04-02")
    assert conduct.standing(tbl.read(), "Bears") == "expelled"


def test_late_results_cost_half_a_point_and_then_one_more(tbl):
    on_time, late = waiting(tbl.read())[:2]
    play(tbl, first_listed, [on_time], date(2027, 4, 20))
    refused(tbl, "No report is late", "deadlines", day="2027-04-20")
    enter(tbl, "deadlines", day="2027-04-21")
    refused(tbl, "No report is late", "deadlines", day="2027-04-26")  # The 25th is a Sunday.
    enter(tbl, "deadlines", day="2027-04-27")
    assert [(one.team, one.points) for one in tbl.read().books.points] == [(late.home, 0.5), (late.home, 1)]


def test_the_draft_is_fixed_before_the_trading_month(tbl):
    enter(tbl, "window", opens="2027-07-10", closes="2027-07-31", mid_season="yes")
    enter(tbl, "expansion", name="Texans")
    play(tbl, lambda game: first_listed(game) if game.round <= 3 else max(game.teams, key=EIGHT.index))
    assert draft.team_orders(tbl.read())[0] == ["Texans", "Vikings", "Packers", "Lions", "Bears"]


def test_tied_teams_draft_by_head_to_head_or_else_take_turns(tbl):
    play(tbl, lambda game: None)
    first, second = draft.team_orders(tbl.read())[:2]
    assert second == first[1:] + first[:1]
    reverse(tbl)
    wins = {("Bears", "Lions"), ("Lions", "Packers"), ("Vikings", "Bears")}
    for game in waiting(tbl.read())[:6]:
        if winner := next((won for won, lost in wins if game.teams == {won, lost}), None):
            play(tbl, lambda game, winner=winner: winner, [game])
    assert draft.team_orders(tbl.read())[:2] == [["Packers", "Bears", "Lions", "Vikings"]] * 2


def test_an_expansion_team_has_two_more_places_and_then_one(tbl):
    enter(tbl, "expansion", name="Texans")
    limits = []
    for _ in range(3):
        play_all(tbl, lambda game: min(game.teams))
        enter(tbl, "next-season")
        limits.append(rosters.limit(tbl.read(), "Texans"))
    assert limits == [9, 8, 7]


def test_waivers_go_in_turn(tbl):
    play(tbl, first_listed)
    sign(tbl, "Vikings", 1)
    refused(tbl, "turn of Vikings", "claim", team="Bears", name="Spare", number=5)
    enter(tbl, "claim", team="Vikings", name="Spare", number=5, drop=1)
    assert list(tbl.read().books.rosters["Vikings"]) == ["5"]
    assert enter(tbl, "claim", team="Packers").told == ["Packers passed on waivers."]


def test_an_upheld_protest_replays_the_game_and_costs_a_point(tbl):
    game = waiting(tbl.read())[0]
    protest = {"game": game.id, "team": game.away, "reason": "The spot"}
    refused(tbl, "has not played", "protest", **protest)
    play(tbl, lambda game: game.home, [game])
    refused(tbl, "too late", "protest", day="2027-06-01", **protest)
    enter(tbl, "protest", day="2027-05-31", **protest)
    enter(tbl, "verdict", protest=len(tbl.log()), finding="replay")
    assert waiting(tbl.read())[0] == game
    assert [(one.team, one.points) for one in tbl.read().books.points] == [(game.home, 1)]
    reverse(tbl)
    assert tbl.read().fixture(game.id).score and not tbl.read().books.points


def test_a_rule_needs_the_smaller_of_two_majorities():
    assert [hearings.votes_needed(24, cast) for cast in (24, 19, 18, 16, 10)] == [13, 13, 12, 11, 7]


def test_only_coaches_in_good_standing_vote(league_file):
    file = league_file(votes="yes")
    enter(file, "coach", team="Bears", name="New")
    refused(file, "'Bears' has no vote", "vote", proposal="Wider hashes", yes="Bears")
    narrow = {"yes": "Lions, Packers, Chiefs", "no": "Raiders, Vikings"}
    assert enter(file, "vote", proposal="Wider hashes", **narrow).told[0].startswith("Passed, 3 to 2 with 3")
    enter(file, "approval", team="Bears", **narrow)
    assert conduct.standing(file.read(), "Bears") == "second probation"
    enter(file, "approval", team="Bears", **narrow)
    assert conduct.standing(file.read(), "Bears") == "expelled"
    reverse(file)
    enter(file, "approval", team="Bears", yes="Lions, Packers", no="Raiders")
    assert conduct.standing(file.read(), "Bears") == "good"


def test_the_second_unexcused_absence_forfeits_the_day_and_suspends(league_file):
    file = league_file(preset="baefl", first_day="2027-04-03", rounds_a_day=2)
    enter(file, "absence", team="Bears", excuse="scheduled", day="2027-04-03")
    enter(file, "absence", team="Bears", excuse="unexcused", day="2027-04-10")
    assert sum(game.flex for game in file.read().regular) == 4
    enter(file, "absence", team="Bears", excuse="unexcused", day="2027-04-17")
    assert records(file.read())[-1] == ("Bears", 0, 2, 0)
    assert conduct.standing(file.read(), "Bears") == "good"
    play_all(file, first_listed)
    enter(file, "next-season")
    assert conduct.standing(file.read(), "Bears") == "suspended"


def test_dues(league_file):
    file = league_file(preset="baefl")
    enter(file, "dues", team="Bears", amount="$60")
    assert [row["dues_owed"] for row in reports.coaches(file.read(), TODAY)][:2] == [40, 100]
    refused(file, "owes 40", "dues", team="Bears", amount=50)
