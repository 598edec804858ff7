import csv
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import icalendar
import pytest

from buzzref import main
from league.entries import kinds
from league.file import LeagueFile
from scripts.measuring.league.leagues import EIGHT, TWENTY_FOUR, write_table

SAMPLES = Path(__file__).parent / "samples"
HEADER = ("home", "away", "home_score", "away_score")


@pytest.fixture
def cup(league):
    league("new", "cup", "--teams", write_table(Path("teams.csv"), ["team"], *zip(EIGHT)), "--meetings", 2)
    return league


def test_the_fixed_commands(cup):
    games = cup("schedule", "cup", "--json")
    assert len({(game["home"], game["away"]) for game in games}) == 56
    assert Counter(game["round"] for game in games) == dict.fromkeys(range(1, 15), 4)
    write_table(Path("r.csv"), HEADER, ("Lions", "Bears", 21, 7), ("Chiefs", "Lions", 3, 3))
    assert cup("import", "cup", "r.csv") == "2 new results and 0 corrected, from r.csv.\n"
    saved, rows = Path("cup").read_bytes(), cup("standings", "cup", "--json")
    assert [[row[key] for key in ("team", "wins", "losses", "ties")] for row in (*rows[:2], rows[-1])] == [
        ["Lions", 1, 0, 1],
        ["Chiefs", 0, 0, 1],
        ["Bears", 0, 1, 0],
    ]
    cup("import", "cup", "r.csv")
    assert (Path("cup").read_bytes(), cup("standings", "cup", "--json")) == (saved, rows)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("new cup --teams teams.csv", "already exists"),
        ("new other --teams missing.csv", "'missing.csv'"),
        ("new no/folder --teams teams.csv", "'no/folder'"),
        ("new other --teams teams.csv --meetings 0", "not '0'"),
        ("new other --teams teams.csv --meetings 1e9", "not '1e9'"),
        ("new other --teams teams.csv --series 4", "'4'"),
        ("new other --teams teams.csv --format divisions", "'Bears' has no division"),
        ("new other --teams teams.csv --format pools --pools 5", "no opponent"),
        ("new other --teams teams.csv --preset nfl", "'nfl'"),
        ("standings teams.csv", "not a Buzzref league"),
        ("standings other", "does not exist"),
        ("schedule cup --output cup", "would be lost"),
        ("schedule cup --output cup.ics", "has a date"),
        ("standings cup --output table.pdf", "'table.pdf'"),
        ("enter cup result --game 99 --home-score 1 --away-score 0", "no game '99'"),
        ("enter cup withdrawal --team Baers", "Did you mean 'Bears'"),
        ("enter cup dues --team Bears", "is off"),
        ("reverse cup 77", "'77'"),
    ],
)
def test_bad_input_changes_nothing(cup, words, said):
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    assert said in cup(*words.split(), status=2)
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    ("teams", "said"),
    [(["Bears"], "two teams or more"), (["Bears", " BEARS"], "twice"), (range(1281), "may have 1280")],
)
def test_a_bad_list_of_teams(league, teams, said):
    assert said in league("new", "x", "--teams", write_table(Path("t.csv"), ["team"], *zip(teams)), status=2)


def test_a_list_as_people_type_it(league):
    Path("t.csv").write_text("```\nTeam;Division\nBears;North\nLions ;NORTH.\n```\n")
    league("new", "x", "--teams", "t.csv")
    rows = league("standings", "x", "--json")
    assert {row["team"]: row["group"] for row in rows} == {"Bears": "North", "Lions": "North"}


def test_names_stay_text_in_spreadsheets_and_calendars(league):
    names = ["=SUM(A1)", "Rock; Roll, \\n'); DROP TABLE log;--", "Zürich 🐻"]
    league(
        "new", "x", "--teams", write_table(Path("t.csv"), ["team"], *zip(names)), "--first-day", "2027-05-01"
    )
    league("enter", "x", "result", "--game", 1, "--home-score", 7, "--away-score", 3)
    for name in ("x.csv", "x.ics"):
        league("schedule", "x", "--output", name)
    with Path("x.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["home"] for row in csv.DictReader(file)} == {"'=SUM(A1)", *names[1:]}
    assert "Nothing has changed" in league("import", "x", "x.csv")
    events = icalendar.Calendar.from_ical(Path("x.ics").read_bytes()).walk("VEVENT")
    games = league("schedule", "x", "--json")
    assert [event["summary"] for event in events] == [f"{game['away']} at {game['home']}" for game in games]


def test_a_newer_or_damaged_file_is_refused_untouched(cup):
    whole = Path("cup").read_bytes()
    Path("cut").write_bytes(whole[:5000])
    assert "damaged" in cup("standings", "cut", status=2)
    with closing(sqlite3.connect("cup")) as database:
        database.execute("PRAGMA user_version = 4")
    assert "format 4" in cup("standings", "cup", status=2)


def test_format_1_with_every_kind_of_entry_still_reads(league):
    shutil.copy(SAMPLES / "format-1.league", "old")
    log = league("log", "old", "--json")
    typed = set(kinds.TYPED) - {"rename", "late-team", "board"}
    assert {line["kind"] for line in log} == {*typed, "schedule", "results", "procedures", "reversal"}
    assert league("rosters", "old", "--json")[0]["name"] == "Halfback"
    assert league("stats", "old", "--json")["leaders"]["rush_yards"][0]["value"] == 80
    assert league("draft", "old", "--json")["year"] == 2029
    league(
        "reverse",
        "old",
        next(line["entry"] for line in log if line["kind"] == "results" and line["date"] > "2028"),
    )
    league("reverse", "old", next(line["entry"] for line in log if line["kind"] == "next-season"))
    assert league("bracket", "old", "--json")["champion"] == "Bears"


def test_a_game_handed_in_twice_counts_once_and_gives_stats(cup):
    for _ in range(2):
        said = cup("hand-in", "cup", SAMPLES / "bears-lions.csv")
    assert "already" in said
    assert [row["wins"] for row in cup("standings", "cup", "--json")] == [1] + [0] * 7
    stats = cup("stats", "cup", "--json")
    assert stats["leaders"]["rush_yards"] == [
        {"team": "Bears", "number": "34", "name": "Halfback", "value": 80}
    ]
    assert [team["defense"]["total_yards"] for team in stats["teams"][:2]] == [0, 80]
    assert "Halfback" in cup("stats", "cup")


def test_a_24_team_tbl_season_from_its_schedule_through_tied_playoffs_to_the_draft(league):
    rows = [(club.name, club.division, club.conference) for club in TWENTY_FOUR]
    write_table(Path("teams.csv"), ("team", "division", "conference"), *rows)
    league("new", "tbl", "--teams", "teams.csv", "--preset", "tbl", "--first-day", "2027-04-01")
    # Three tie for East A, with a wild card at stake; in the West, three tie for both wild cards.
    tiers = "EB1 WA1 WB1 EC1 WC1 EB2 EA1=EA2=EA3 WA2=WB2=WC2 EC2 EB3 WA3 WB3 EC3 WC3 EA4 WA4 EB4 WB4 EC4 WC4"
    tier = {team: n for n, tied in enumerate(tiers.split()) for team in tied.split("=")}

    def play_what_is_due():
        games = league("schedule", "tbl", "--json")
        results = [
            (g["home"], g["away"], *((7, 14) if tier[g["away"]] < tier[g["home"]] else (14, 7)))
            for g in games
        ]
        league("import", "tbl", write_table(Path("results.csv"), HEADER, *results))
        return games

    assert len(play_what_is_due()) == 552
    assert "coin toss" in league("standings", "tbl", "--json")[6]["tiebreak"]
    for entry in (
        "ruling --order EA1,EA2,EA3,WA2,WB2,WC2",
        "window --opens 2027-09-01 --closes 2027-09-30 --mid-season yes",
        "penalty --team WC4 --points 2.5",
        "expansion --name Newcomers --division A --conference East",
    ):
        league("enter", "tbl", *entry.split())
    deal = ("--team", "EC4", "--gives", "round 1", "--partner", "EB1", "--gets", "round 2, round 3")
    league("enter", "tbl", "trade", *deal, "--day", "2027-09-15")
    while not (bracket := league("bracket", "tbl", "--json"))["champion"]:
        play_what_is_due()
    matches = {match["title"]: f"{match['away']}@{match['home']}" for match in bracket["matches"]}
    assert matches == {
        "East play-in 1": "EA3@EA1",
        "West play-in 1": "WB2@WA2",
        "West play-in 2": "WB2@WC2",
        "East wild card": "EA2@EB2",
        "West wild card": "WA2@WC2",
        # EB2 has the better record, but a wild card never has the home advantage.
        "East semi-final 1": "EA1@EB1",
        "East semi-final 2": "EB2@EC1",
        "East final": "EC1@EB1",
        "West semi-final 1": "WC2@WA1",
        "West semi-final 2": "WC1@WB1",
        "West final": "WB1@WA1",
        "Final": "WA1@EB1",
    }
    series = [
        g["home"] for g in league("schedule", "tbl", "--json") if (g["stage"] or "").startswith("West wild")
    ]
    assert series == ["WC2", "WC2", "WA2", "WA2", "WA2", "WC2", "WC2"]
    assert bracket["champion"] == "EB1"

    picks = league("draft", "tbl", "--json")["picks"]
    with LeagueFile(Path("tbl")) as file:
        early = [game.score for game in file.read().regular if game.day.month < 9]
    share = {t: sum(s.winner == t for s in early) / sum(t in (s.home, s.away) for s in early) for t in tier}
    first = [share[pick["from"] or pick["team"]] for pick in picks[1:25]]
    assert picks[0]["team"] == "Newcomers" and first == sorted(first)
    assert [(pick["round"], pick["team"]) for pick in picks if pick["from"]] == [
        ("1", "EB1"),
        ("2", "EC4"),
        ("3", "EC4"),
    ]
    assert [(pick["round"], pick["team"]) for pick in picks if pick["forfeited"]] == [("5", "WC4")]
    assert sum(pick["round"] == "Bonus A" for pick in picks) == 23
    league("enter", "tbl", "selection", "--team", "Newcomers", "--name", "Rookie", "--number", 1)
    league("enter", "tbl", "next-season")
    assert len(league("schedule", "tbl", "--json")) == 600
    assert league("draft", "tbl", "--json")["waivers"][0] == "Newcomers"


def test_share_may_come_before_the_leagues_name(monkeypatch, capsys):
    asked = []
    monkeypatch.setattr(
        "buzzref.commands.host.hosting.host", lambda args: asked.append((args.league.name, args.share))
    )
    assert main(["host", "--share", "cup.league"]) == main(["host", "cup.league", "--share"]) == 0
    assert asked == [("cup.league", "")] * 2
    assert main(["host", "--share", "127.0.0.1"]) == main(["host"]) == 2
    assert "Name the league's file" in capsys.readouterr().err
