"""Files and values as hosts bring them."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from common.errors import BadInput
from common.tables import parse_table
from league import reports
from league.file import LeagueFile
from league.season import conduct, roster_files
from scripts.measuring.league.leagues import EIGHT, TODAY, change_set_up, enter, records

CASES = Path(__file__).parents[1] / "common/tables/samples"
FOUR = EIGHT[:4]


def test_workbooks_give_every_tab_to_whom_it_belongs(league):
    said = league(
        "new", "cup", "--teams", CASES / "teams_by_division.xlsx", "--meetings", 2, "--preset", "baefl"
    )
    assert "'North'" in said and "'South'" in said
    groups = {row["team"]: row["group"] for row in league("standings", "cup", "--json")}
    assert groups == {"Green Bay": "North", "Chicago": "North", "Dallas": "South", "Miami": "South"}
    assert "'C2'" in league("import", "cup", CASES / "results_formulas.xlsx", status=2)
    said = league("import", "cup", CASES / "results_by_week.xlsx")
    assert "'Week 2'" in said and "4 new results" in said
    roster = ("enter", "cup", "roster", "--file", CASES / "rosters_by_team.xlsx", "--team")
    assert "'Miami'" in league(*roster, "Miami") and "'Chicago'" in league(*roster, "Chicago")
    assert "none of 'Dallas'" in league(*roster, "Dallas", status=2)
    players = [(row["team"], row["number"]) for row in league("rosters", "cup", "--json")]
    assert players == [("Chicago", "34"), ("Miami", "13")]


@pytest.mark.parametrize(
    ("heading", "value", "grams"),
    [
        ("Weight (g)", 3.8, 3.8),
        ("weight_g", 3.8, 3.8),
        ("Weight", 3.8, 3.8),
        ("Weight", 225, None),
        ("Weight (oz)", 0.13, None),
    ],
)
def test_weights_are_read_where_they_are_grams(heading, value, grams):
    lines = parse_table(f"number,name,{heading}\n7,Ann,{value}".encode(), "r.csv", *roster_files.COLUMNS)
    assert roster_files.read_figures(lines)[0].grams == grams


def test_money_may_have_its_thousands_marked(league_file):
    file = league_file(FOUR)
    for text, dues in {
        "1,200": 1200,
        "$1,200.50": 1200.5,
        "1.200,25": 1200.25,
        "2 000": 2000,
        "12,50": 12.5,
    }.items():
        change_set_up(file, dues=text)
        assert file.read().books.settings.dues == dues
    with pytest.raises(BadInput, match="either of two numbers"):
        change_set_up(file, dues="1.200")


def test_a_typed_score_keeps_its_games_day_and_is_late_by_its_own(league_file):
    file = league_file(FOUR, first_day="2027-03-06", rounds_a_day=1, days_apart=60, report_by=20)
    points = {"home_score": 7, "away_score": 3}
    enter(file, "result", game=1, **points)
    enter(file, "result", game=2, played="2027-03-08", **points)
    enter(file, "result", game=3, **points)
    enter(file, "result", game=4, day="2027-05-09", **points)
    days = [row["date"] for row in reports.schedule(file.read())[:4]]
    assert days == ["2027-03-06", "2027-03-08", str(TODAY), "2027-05-09"]
    assert len(conduct.late_reports(file.read(), TODAY)) == 2


def test_a_baefl_season_runs_for_weeks_in_the_year_of_its_first_day(league_file):
    file, named = league_file(FOUR, preset="baefl"), league_file(FOUR, preset="baefl", year=2040)
    for one in (file, named):
        change_set_up(one, first_day="2031-09-06")
    assert {game.day for game in file.read().regular} == {date(2031, 9, day) for day in (6, 13, 20)}
    assert (file.read().year, named.read().year) == (2031, 2040)


def test_rounds_have_their_times(league_file):
    file = league_file(FOUR, starts_at="1:30 pm", round_minutes=45, rounds_a_day=2)
    assert [row["time"] for row in reports.schedule(file.read())[::2]] == ["13:30", "14:15", "13:30"]
    with pytest.raises(BadInput, match="'25:00' is not a time"):
        change_set_up(file, starts_at="25:00")


def test_a_trade_keeps_to_the_roster_limit_before_the_first_game_too(league_file):
    file = league_file(FOUR, roster_limit=1, trades="any-time", draft_rounds=1)
    for team in ("Bears", "Lions"):
        enter(file, "signing", team=team, number=len(file.log()), name="Ann")
    with pytest.raises(BadInput, match="'Lions' would have 2 players"):
        enter(file, "trade", team="Bears", gives=3, partner="Lions", gets="round 1")


def test_a_standing_lets_an_expelled_coach_back_in_until_his_next_point(league_file):
    file = league_file(FOUR, penalties="yes")
    enter(file, "penalty", team="Bears", points=12)
    enter(file, "standing", team="Bears", status="good")
    assert conduct.standing(file.read(), "Bears") == "good"
    enter(file, "penalty", team="Bears")
    assert conduct.standing(file.read(), "Bears") == "expelled"


@pytest.mark.parametrize("dates", [{}, {"first_day": TODAY, "rounds_a_day": 2}])
def test_one_missed_day_counts_once_however_it_is_entered(league_file, dates):
    file, absent = league_file(FOUR, absences="yes", **dates), {"team": "Bears", "excuse": "unexcused"}
    enter(file, "absence", round=1, **absent)
    with pytest.raises(BadInput, match="absent already"):
        enter(file, "absence", round=1, **absent)
    enter(file, "absence", round=2, **absent)
    league = file.read()
    assert (league.books.unexcused["Bears"], league.scores, league.books.suspended) == (1, {}, {})
    enter(file, "absence", round=3, day="2027-04-08", **absent)
    assert records(file.read())[-1] == ("Bears", 0, 1, 0)


def test_both_opponents_may_be_absent(league_file):
    file = league_file(EIGHT[:2], preset="baefl", meetings=2, first_day="2027-04-03")
    for day in ("2027-04-03", "2027-04-10"):
        for team in EIGHT[:2]:
            enter(file, "absence", team=team, excuse="unexcused", day=day)
    rows = reports.schedule(file.read())
    assert [(row["flex"], row["forfeit"]) for row in rows] == [(True, None), (False, "both")]
    assert set(file.read().books.suspended) == {"Bears", "Lions"}


def test_a_game_moves_only_to_a_board_that_there_is(league_file):
    with pytest.raises(BadInput, match="no board '9': this league has 2 boards"):
        enter(league_file(FOUR, boards=2), "move", game=1, board=9)


@pytest.mark.parametrize(("column", "old", "new"), [("entry", ":21", ":23"), ("told", "21", "23")])
def test_an_entry_that_has_changed_on_the_disk_is_noticed(league_file, column, old, new):
    file = league_file(FOUR)
    enter(file, "result", game=1, home_score=21, away_score=3)
    with closing(sqlite3.connect(file.path)) as stored:
        change = f"UPDATE log SET {column} = replace({column}, '{old}', '{new}') WHERE number = 3"
        stored.executescript(f"DROP TRIGGER log_is_not_changed; {change}")
    with pytest.raises(BadInput, match="entry 3 is not as it was written"), LeagueFile(file.path) as again:
        again.read()
