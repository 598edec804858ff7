from datetime import date
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from common.errors import BadInput
from league.days import read_day
from scripts.measuring.league.leagues import EIGHT, first_listed, import_text, play, play_all, records


@pytest.fixture
def rivals(league_file):
    return league_file(["A", "B"], meetings=4)


def at_home(file):
    return [game.score and game.score.home_score for game in file.read().regular if game.home == "A"]


def test_the_nth_row_fills_the_nth_fixture_and_a_changed_score_corrects_it(rivals):
    import_text(rivals, "A,B,1,0")
    import_text(rivals, "A,B,1,0\nA,B,2,0")
    assert at_home(rivals) == [1, 2]
    import_text(rivals, "A,B,9,0")
    assert at_home(rivals) == [9, 2]


def test_dated_rows_match_on_the_date_first(rivals):
    import_text(rivals, "A,B,1,0,2027-01-02")
    import_text(rivals, "A,B,2,0,2027-01-09")
    assert at_home(rivals) == [1, 2]
    import_text(rivals, "A,B,8,0,2027-01-09\nA,B,1,0,2027-01-02")
    assert at_home(rivals) == [1, 8]
    with pytest.raises(BadInput, match="no other fixture"):
        import_text(rivals, "A,B,3,0,2027-01-16")
    import_text(rivals, "A,B,1,0,2027-01-02\nA,B,8,0,2027-01-16")
    assert rivals.read().scores["4"].played == date(2027, 1, 16)


def test_a_row_finds_the_game_scheduled_for_its_date(league_file):
    file = league_file(["A", "B"], meetings=4, first_day="2027-01-02", rounds_a_day=1)
    import_text(file, "A,B,5,0,2027-01-23")
    assert at_home(file) == [None, 5]


row = st.tuples(
    st.sampled_from(["A,B", "B,A"]),
    st.integers(0, 2),
    st.sampled_from(["", "2027-1-1", "2027-1-2", "2027-1-3", "1/2/2027", "2/1/2027"]),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.lists(st.lists(row, min_size=1, max_size=5), min_size=1, max_size=3))
@example([[("A,B", 0, "2027-1-2"), ("A,B", 0, "1/2/2027")]])
def test_a_file_goes_in_whole_or_not_at_all_and_only_once(league_file, files):
    file = league_file(["A", "B"], meetings=6)
    for rows in files:
        text, before = "\n".join(f"{pair},{points},0,{day}" for pair, points, day in rows), file.log()
        try:
            import_text(file, text)
        except BadInput:
            assert file.log() == before
            continue
        after, kept = file.log(), [(f"{s.home},{s.away}", s.home_score) for s in file.read().scores.values()]
        for pair, points, _ in rows:
            kept.remove((pair, points))
        import_text(file, text)
        assert file.log() == after


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("A,Bee,1,0", "no team 'Bee'"),
        ("A,A,1,0", "cannot play itself"),
        ("B,A,-3,0", "not '-3'"),
        ("B,A,3.5,0", "not '3.5'"),
        ("B,A,7,", "away_score must be"),
        ("B,A,7,0,someday", "'someday' is not a date"),
        ("A,B,2,0\nA,B,3,0", "no other fixture with 'A' at home to 'B'"),
    ],
)
def test_one_bad_row_refuses_the_file(rivals, bad, said):
    with pytest.raises(BadInput, match=rf"line [34]: .*{said}"):
        import_text(rivals, f"A,B,1,0\n{bad}")
    assert not rivals.read().scores


def test_a_whole_season_with_its_playoffs_goes_in_as_one_file(league_file):
    shape = {"advance": 4, "series": 3, "elimination": "double"}
    played, copy = league_file(**shape), league_file(**shape)
    play_all(played, first_listed)
    scores = (game.score for game in played.read().fixtures.values())
    text = "\n".join(f"{s.home},{s.away},{s.home_score},{s.away_score}" for s in scores)
    import_text(copy, text)
    assert (copy.read().champion, records(copy.read())) == ("Bears", records(played.read()))
    assert import_text(copy, text).told == ["Nothing has changed: r.csv has no new results."]


def test_a_dated_file_of_only_the_playoffs_leaves_the_season_be(league_file):
    file = league_file(EIGHT[:4], meetings=2, advance=4, first_day="2027-05-01", rounds_a_day=1)
    play(file, first_listed)
    season = file.read().regular
    import_text(
        file, "Bears,Vikings,3,0,2027-07-01\nLions,Packers,3,0,2027-07-01\nBears,Lions,0,3,2027-07-02"
    )
    assert (file.read().champion, file.read().regular) == ("Lions", season)


def test_a_playoff_game_cannot_be_tied(league_file):
    with pytest.raises(BadInput, match=r"line 2: .*playoff game"):
        import_text(league_file(EIGHT[:2], format="knockout"), "Bears,Lions,7,7")


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027/3/14", "3/14/2027", "14/3/27", "14.03.2027", "20270314", "46460"),
        *("March 14th, 2027", "Sun, 14 Mar 2027", "14-Mar-27", "2027-03-14T00:00:00", "3/14/2027 7:30 PM"),
    ],
)
def test_dates_as_they_are_written(text):
    assert read_day(text) == date(2027, 3, 14)


@given(st.text("0123456789/-. :marT", max_size=25))
def test_anything_else_is_a_date_or_bad_input(text):
    try:
        assert 1900 <= read_day(text).year <= 2999
    except BadInput as error:
        assert "year-month-day" in str(error)


MARCH, APRIL = date(2027, 3, 4), date(2027, 4, 3)


def days_at_home(file):
    return [game.score.played for game in file.read().regular if game.home == "A" and game.score]


def test_a_date_that_could_be_two_days_is_read_as_the_files_other_dates_are(rivals):
    import_text(rivals, "A,B,1,0,3/4/2027\nA,B,1,0,25/4/2027")
    assert days_at_home(rivals) == [APRIL, date(2027, 4, 25)]


@pytest.mark.parametrize("day", [MARCH, APRIL])
def test_or_as_the_schedule_has_it(league_file, day):
    file = league_file(["A", "B"], meetings=2, first_day=str(day), rounds_a_day=2)
    import_text(file, "A,B,1,0,3/4/2027")
    assert days_at_home(file) == [day]


def test_or_as_an_earlier_result_has_it(rivals):
    import_text(rivals, "A,B,1,0,2027-04-03")
    import_text(rivals, "A,B,9,0,3/4/2027")
    assert (at_home(rivals), days_at_home(rivals)) == ([9, None], [APRIL])


def test_or_is_left_out_if_the_results_are_the_same_either_way(rivals):
    assert "'3/4/2027' could be either" in import_text(rivals, "A,B,1,0,3/4/2027").told[-1]
    assert "Nothing has changed" in import_text(rivals, "A,B,1,0,3/4/2027").told[0]
    import_text(rivals, "A,B,2,0,4/3/2027")
    import_text(rivals, "A,B,9,0,3/4/2027")
    assert (at_home(rivals), days_at_home(rivals)) == ([9, 2], [None, None])


@pytest.mark.parametrize("later", ["3/4/2027\nB,A,1,0,25/4/2027", "2027-04-03"])
def test_a_game_counts_once_when_a_later_file_settles_its_date(rivals, later):
    import_text(rivals, "A,B,1,0,3/4/2027")
    import_text(rivals, f"A,B,1,0,{later}")
    assert (at_home(rivals), days_at_home(rivals)) == ([1, None], [APRIL])


def test_a_date_that_could_be_two_games_is_refused(rivals):
    import_text(rivals, "A,B,1,0,2027-03-04\nA,B,2,0,2027-04-03")
    with pytest.raises(BadInput, match=r"line 2: '3/4/2027' could be either .* which game"):
        import_text(rivals, "A,B,9,0,3/4/2027")
    assert at_home(rivals) == [1, 2]
    import_text(rivals, "A,B,9,0,3/4/2027", day_first=True)
    assert at_home(rivals) == [1, 9]


@pytest.mark.parametrize(("flag", "day"), [("--month-first", MARCH), ("--day-first", APRIL)])
def test_a_season_with_deadlines_must_be_told_which_day(league, flag, day):
    Path("teams.csv").write_text("team,division,conference\nA,East,North\nB,East,North")
    Path("r.csv").write_text("home,away,home_score,away_score,date\nA,B,1,0,3/4/2027")
    league("new", "cup", "--teams", "teams.csv", "--meetings", 2, "--preset", "tbl")
    assert "deadlines" in league("import", "cup", "r.csv", status=2)
    league("import", "cup", "r.csv", flag)
    assert {game["date"] for game in league("schedule", "cup", "--json")} == {str(day), None}


def test_an_import_says_what_it_replaced(league_file):
    file = league_file(["A", "B"], meetings=2)
    import_text(file, "A,B,1,0,2027-01-02")
    told = import_text(file, "A,B,0,7,2027-02-20").warnings
    assert told[-1].endswith("was B 0, A 1 on 2027-01-02, and is now B 7, A 0 on 2027-02-20.")


def test_a_row_too_many_is_refused_with_its_date(rivals):
    import_text(rivals, "A,B,1,0,2027-01-02\nA,B,2,0,2027-01-09")
    with pytest.raises(BadInput, match="for '2027-01-16': the schedule has 2"):
        import_text(rivals, "A,B,3,0,2027-01-16")
