"""Workbooks with several tabs, and formulas that were never worked out."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from buzzref import main
from common.errors import BadInput
from common.tables import parse_table, tabs_read
from game.records.rosters import lines_of_team, read_roster

CASES = Path(__file__).parent / "samples"
ROSTER = ("number", "name")


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name.replace("_", " "))
        for row in rows:
            tab.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_every_tab_with_the_table_is_read_and_a_fault_names_its_tab():
    data = workbook(Notes=[["Bring pizza"]], One=[["a", "b"], [1, 2]], Two=[["Title"], ["b", "a"], [4, "x"]])
    lines = parse_table(data, "book", ["a", "b"])
    assert [line.cells for line in lines] == [{"a": "1", "b": "2"}, {"a": "x", "b": "4"}]
    assert tabs_read(lines) == ["Read 1 row from the tab 'One', 1 row from the tab 'Two'."]
    with pytest.raises(BadInput, match="'book', tab 'Two', line 3"):
        lines[1].whole("a")


def test_a_game_sheets_tabs_are_played_in_order(capsys):
    assert main(["game", "check", str(CASES / "sheet_by_half.xlsx"), "--json"]) == 0
    out, said = capsys.readouterr()
    assert (json.loads(out)["score"], json.loads(out)["period"]) == ({"home": 0, "away": 7}, 2)
    assert "'First quarter'" in said and "'Second quarter'" in said


def test_a_formula_with_no_saved_value_is_named_but_only_in_a_column_that_counts():
    with pytest.raises(BadInput, match=r"line 2: .*'C2' has no saved value"):
        parse_table((CASES / "results_formulas.xlsx").read_bytes(), "r", ["home", "home_score"])
    with pytest.raises(BadInput, match="'A3'"):
        parse_table(workbook(One=[["a"], [1], ["=A2"]]), "r", ["a"])
    assert len(parse_table(workbook(One=[["a", "margin"], [1, "=A2"], [None, "=A3"]]), "r", ["a"])) == 1


def test_a_formulas_saved_value_is_read_even_if_it_is_empty():
    saved = io.BytesIO()
    with zipfile.ZipFile(CASES / "results_formulas.xlsx") as old, zipfile.ZipFile(saved, "w") as new:
        for part in old.namelist():
            xml = old.read(part).replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>")
            xml = xml.replace(b"7+14</f><v/>", b"7+14</f><v>21</v>").replace(b'r="D2"', b'r="D2" t="str"')
            new.writestr(part, xml)
    line = parse_table(saved.getvalue(), "r", ["home_score", "away_score"])[0]
    assert line.cells == {"home_score": "21", "away_score": ""}


def test_a_roster_comes_from_its_own_teams_tab():
    path = CASES / "rosters_by_team.xlsx"
    assert read_roster(path, "miami") == read_roster(path, "Miami Dolphins") == {"13": "Quarterback"}
    assert read_roster(path, "Chicago") == {"34": "Halfback"}
    with pytest.raises(BadInput, match="'Chicago, Miami', and none of 'Home'"):
        read_roster(path, "Home")


@pytest.mark.parametrize(
    ("tabs", "numbers"),
    [
        ({"Offense": [ROSTER, (1, "A")], "Defense": [ROSTER, (2, "B")]}, "12"),
        (
            {
                "Owls_offense": [ROSTER, (1, "A")],
                "Owls_defense": [ROSTER, (2, "B")],
                "Rams": [ROSTER, (3, "C")],
            },
            "12",
        ),
        ({"All": [(*ROSTER, "Team"), (1, "A", "Rams"), (2, "B", "Owls"), (3, "C", None)]}, "23"),
        ({"All": [(*ROSTER, "Team"), (1, "A", "OWLS."), (2, "B", "Owls")]}, "12"),
        ({"Spring": [(*ROSTER, "Team"), (1, "A", "Oilers"), (2, "B", "Colts")]}, "12"),
        ({"Rams": [ROSTER, (1, "A")]}, None),
        ({"Owls_B": [ROSTER, (1, "A")], "Rams": [ROSTER, (2, "B")]}, None),
    ],
)
def test_whose_players_they_are(tabs, numbers):
    lines, league = parse_table(workbook(**tabs), "r", ROSTER, ["team"]), ("Owls", "Owls B", "Rams")
    if numbers is None:
        with pytest.raises(BadInput, match="none of 'Owls'"):
            lines_of_team(lines, "Owls", league)
    else:
        assert "".join(line.text("number") for line in lines_of_team(lines, "Owls", league)) == numbers


def test_a_misspelt_team_does_not_lose_a_player():
    lines = parse_table(b"team,number,name\nMiami,1,A\nMaimi,2,B", "r", ROSTER, ["team"])
    with pytest.raises(BadInput, match="line 3: 'Maimi' is no team"):
        lines_of_team(lines, "Miami", ["Miami", "Dallas"])
