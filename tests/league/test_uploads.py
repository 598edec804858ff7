"""What an upload is taken to say, and what it may not undo."""

from pathlib import Path

import pytest

from common.errors import BadInput
from common.tables import parse_table
from league import reports
from league.schedule.team_lists import as_typed, read_clubs, typed_clubs
from league.season import roster_files
from scripts.measuring.league.leagues import (
    EIGHT,
    TODAY,
    enter,
    first_listed,
    import_text,
    play,
    reverse,
)
from tests.common.tables.test_tabs import workbook

FOUR = EIGHT[:4]
BEARS = "7,Ann Archer,3.9\n8,Bo Baker,3.8\n9,Cy Cole,3.7"


def upload(file, team, rows):
    lines = parse_table(f"number,name,grams\n{rows}".encode(), "r.csv", *roster_files.COLUMNS)
    with file.changing() as change:
        roster_files.take_rosters(change, lines, team, TODAY)
    return " ".join(change.account)


def players(file):
    return [
        (row["team"], row["number"], row["name"], row["grams"]) for row in reports.players(file.read(), TODAY)
    ]


@pytest.fixture
def rostered(league_file):
    file = league_file(FOUR, preset="baefl", trades="any-time")
    upload(file, "Bears", BEARS)
    upload(file, "Lions", "1,Di Dunn,3.5")
    enter(file, "weigh-in", team="Bears", number=7, grams=4.3)
    enter(file, "trade", team="Bears", gives="8", partner="Lions", gets="1 as 8")
    enter(file, "release", team="Bears", number=9)
    enter(file, "signing", team="Bears", number=10, name="Ed")
    return file


def test_a_roster_that_is_uploaded_again_undoes_nothing(rostered):
    before = players(rostered)
    for _ in range(2):
        said = upload(rostered, "Bears", BEARS) + upload(rostered, "Lions", "1,Di Dunn,3.5")
        assert players(rostered) == before
        for words in (
            "weighed in at 4.3 g",
            "Bo Baker was traded",
            "Cy Cole was released",
            "Ed joined Bears",
        ):
            assert words in said


def test_but_it_still_changes_what_no_entry_has(rostered):
    said = upload(rostered, "Bears", "17,Ann Archer,3.9\n8,Di Dunn,3.6\n10,Ed,3.1\n11,Flo,3.2")
    assert "#8 goes from 3.5 g to 3.6 g" in said and ("Bears", "17", "Ann Archer", 4.3) in players(rostered)
    upload(rostered, "Bears", "17,Anne Archer,3.9\n11,Flo,3.2")
    assert players(rostered)[:3] == [
        ("Bears", "11", "Flo", 3.2),
        ("Bears", "17", "Anne Archer", 4.3),
        ("Lions", "8", "Bo Baker", 3.8),
    ]


def test_one_workbook_has_every_roster_and_a_team_with_none_is_listed(league):
    Path("t.csv").write_text("team\nChicago Bears\nLions\nPackers")
    head = ("No.", "Player", "Position")
    tabs = {
        "Bears": [head, (7, "Ann", "QB")],
        "Lions": [head, (1, "Di", "RB")],
        "Owls": [head, (2, "Ed", "")],
    }
    Path("all.xlsx").write_bytes(workbook(**tabs))
    league("new", "cup", "--teams", "t.csv", "--roster-limit", 70)
    said = league("enter", "cup", "roster", "--file", "all.xlsx")
    assert (
        "No roster yet: Packers." in said and "called so: 'Owls'" in said and "not read: 'Position'" in said
    )
    assert [row["team"] for row in league("rosters", "cup", "--json")] == ["Chicago Bears", "Lions"]
    Path("one.csv").write_text("number,name\n3,Flo")
    assert "does not say whose" in league("enter", "cup", "roster", "--file", "one.csv", status=2)


@pytest.mark.parametrize("day", ["", ",2027-01-02"])
@pytest.mark.parametrize(
    ("kind", "typed"),
    [("result", {"home_score": 0, "away_score": 9}), ("forfeit", {"team": "A"}), ("void", {})],
)
def test_results_that_are_imported_again_undo_no_correction(league_file, day, kind, typed):
    file = league_file(["A", "B"], meetings=4)
    import_text(file, f"A,B,1,0{day}")
    enter(file, kind, game=2, **typed)
    corrected = file.read().scores.get("2")
    said = import_text(file, f"A,B,1,0{day}\nA,B,1,0").told
    assert "Line 2 (B 0, A 1) went in before" in said[-1] and "That stands" in said[-1]
    assert file.read().scores.get("2") == corrected and file.read().scores["4"].home_score == 1
    import_text(file, f"A,B,5,0{day}")
    assert file.read().scores["2"].home_score == 5


def test_nor_one_by_a_later_file_or_of_a_score_that_was_typed_first(league_file):
    file = league_file(["A", "B"], meetings=2)
    enter(file, "result", game=1, home_score=3, away_score=0)
    old = "A,B,1,0\nB,A,3,0"
    import_text(file, old)
    import_text(file, "A,B,2,0")
    enter(file, "result", game=1, home_score=4, away_score=0)
    import_text(file, old)
    assert [game.score.home_score for game in file.read().regular] == [4, 2]
    reverse(file, len(file.log()) - 2)
    import_text(file, old)
    assert [game.score.home_score for game in file.read().regular] == [3, 1]


def test_nor_a_correction_that_changed_who_is_in_the_final(league_file):
    file = league_file(FOUR, meetings=2, advance=4)
    play(file, first_listed)
    sheet = "Bears,Vikings,3,0\nLions,Packers,3,0\nBears,Lions,3,0"
    import_text(file, sheet)
    enter(file, "result", game="P1-1v4", home_score=0, away_score=3)
    before = file.read()
    assert len(import_text(file, sheet).told) == 3 and file.read().fixtures == before.fixtures


def test_a_corrected_row_is_not_taken_for_a_playoff_game(league_file):
    file = league_file(["A", "B"], meetings=2, advance=2)
    import_text(file, "A,B,7,0\nB,A,0,7")
    enter(file, "result", game=2, home_score=8, away_score=0)
    import_text(file, "A,B,7,0\nB,A,0,7")
    assert file.read().champion is None and file.read().scores["2"].home_score == 8


@pytest.mark.parametrize(
    "table",
    [
        "Team,Pool\nOwls,North\nRams,North\nJets,South\nCubs,South",
        "Group;Club;Division\nNorth;Owls;X\nNorth;Rams;Y\nSouth;Jets;X\nSouth;Cubs;Y",
        "Team\nNorth Division\nOwls\nRams\n\nSouth Division\nJets\nCubs",
        "Team,Coach\nNorth,\nOwls,Ann\nRams,Bo\nSouth,\nJets,Cy\nCubs,Di\nWaiting list,\nBees,Ed",
        "North Division\nTeam,Coach\nOwls,Ann\nRams,Bo\nSouth Division\nTeam,Coach\nJets,Cy\nCubs,Di",
        "Seed,Team\nNorth Division,\n1,Owls\n2,Rams\nSouth Division,\n1,Jets\n2,Cubs",
        "Division,Team\nNorth,\n,Owls\n,Rams\nSouth,\n,Jets\n,Cubs",
        {
            "North": [["Team"], ["Owls"], ["Rams"]],
            "Waiting_list": [["Team"], ["Bees"]],
            "South": [["Team"], ["Jets"], ["Cubs"]],
        },
    ],
)
def test_pools_as_hosts_write_them(table):
    data = table.encode() if isinstance(table, str) else workbook(**table)
    clubs = read_clubs(data, "teams").clubs
    assert [(club.name, club.division, club.conference) for club in clubs] == [
        ("Owls", "North", ""),
        ("Rams", "North", ""),
        ("Jets", "South", ""),
        ("Cubs", "South", ""),
    ]


def test_headings_in_a_typed_list_and_teams_that_only_look_like_them():
    clubs = typed_clubs("AFC\nEast:\n1. Jets\n2. Bills\nWest:\n1. Raiders\n2. Chiefs").clubs
    assert as_typed(clubs[1:3]) == "Bills, East, AFC\nRaiders, West, AFC"
    for names in (("Joy Division", "Owls", "Rams"), ("North", "South", "East", "West"), ("Owls", "Reserves")):
        assert tuple(club.name for club in typed_clubs("\n".join(names)).clubs) == names
    assert len(typed_clubs("Pool A\nOwls\nRams", known=["Pool A"]).clubs) == 3
    with pytest.raises(BadInput, match="two teams or more"):
        typed_clubs("Pool A\nPool B")


def test_a_command_prints_what_it_understood_and_asks_nothing(league):
    teams = [
        ["Team", "Pool", "Phone"],
        ["Owls", "A", 1],
        ["Jets", "A", 2],
        ["Rams", "B", 3],
        ["Cubs", "B", 4],
    ]
    Path("t.xlsx").write_bytes(workbook(Teams=teams, Waiting_list=[["Team"], ["Bees"]]))
    assert league("new", "cup", "--teams", "t.xlsx", "--format", "pools").splitlines()[1:5] == [
        "Left out, under the tab 'Waiting list': Bees.",
        "Columns that were not read: 'Phone'.",
        "A (2): Owls, Jets.",
        "B (2): Rams, Cubs.",
    ]


def test_an_export_replaces_nothing_unasked(league):
    Path("t.csv").write_text("team\nOwls\nRams")
    league("new", "cup", "--teams", "t.csv")
    for report in ("schedule", "standings"):
        assert "--force" in league(report, "cup", "--output", "t.csv", status=2)
    assert Path("t.csv").read_text() == "team\nOwls\nRams"
    league("schedule", "cup", "--output", "t.csv", "--force")
    assert "home_score" in Path("t.csv").read_text()
