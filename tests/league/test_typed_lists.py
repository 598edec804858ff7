"""Teams and results in the forms that hosts really type and keep."""

import pytest

from common.errors import BadInput
from league.schedule.clubs import Club
from league.schedule.team_lists import as_typed, read_clubs, typed_clubs
from scripts.measuring.league.leagues import EIGHT, enter, import_text


@pytest.mark.parametrize(
    "text",
    [
        "Owls\r\n\r\n49ers\r\n",
        "Teams:\nOwls\n49ers",
        "Team name\nOwls\n49ers",
        "1. Owls\n2. 49ers",
        "1)\tOwls\n2)\t49ers",
        "Teams\n- Owls\n- 49ers",
        "\u2022 Owls\n\u2022 49ers",
    ],
)
def test_a_pasted_list_of_teams(text):
    assert typed_clubs(text).clubs == (Club("Owls"), Club("49ers"))


@pytest.mark.parametrize(
    "names",
    [("1. FC Köln", "1. FC Union"), ("Team", "Owls"), ("Team Red", 'The "A", Team'), ("Teams", "- x")],
)
def test_the_list_on_the_page_reads_back_as_it_is(names):
    clubs = tuple(Club(name, coach="Ann, Bo") for name in names)
    assert typed_clubs(as_typed(clubs)).clubs == clubs


def test_a_spreadsheets_own_headings():
    table = b"Team Name;Div.;Conf;Owner\nOwls;A;East;Ann\nFoxes;A;East;Bo\n"
    assert read_clubs(table, "teams.csv")[0][1] == Club("Foxes", "A", "East", "Bo")


def test_byes_headings_and_games_to_come_are_passed_over(league_file):
    file = league_file(EIGHT[:3], meetings=2)
    import_text(file, "Week 1\nBears,Lions,7,3\nPackers,BYE\nWeek 2:,,,\nLions,Bears,-,-\nTBD,TBD,TBD,TBD")
    assert [str(score) for score in file.read().scores.values()] == ["Lions 3, Bears 7"]


@pytest.mark.parametrize("row", ["Bears 7 Lions 3", "Bears,BYE,7,0", "Bears,Lions,7,-", "Bears,Loins"])
def test_a_row_that_may_hold_a_result_is_never_passed_over(league_file, row):
    with pytest.raises(BadInput, match="line 2"):
        import_text(league_file(EIGHT[:3], meetings=2), row)


def test_a_name_with_a_joiner_can_be_chosen_in_a_form(league_file):
    file = league_file(("Bears", "Ab\u200cc"))
    enter(file, "withdrawal", team="ab\u200cc")
    assert list(file.read().withdrawn) == ["Ab\u200cc"]
