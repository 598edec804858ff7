import csv
import json

from game.action import Action, Do
from game.open_game import OpenGame
from game.records import sheet, store
from game.records.game import Setup
from game.row import PlayType, Row
from game.teams import Squad
from scripts.measuring.game.rules import BAEFL


def filled(counts):
    return {key: count for key, count in counts.items() if count}


def test_the_box_score_of_a_short_game(run, samples):
    box = run("game", "stats", samples / "sheet-1.csv", "--json")
    home, away = box["teams"]["home"], box["teams"]["away"]
    assert filled(away["offense"]) == {
        "plays": 5,
        "first_downs": 2,
        "total_yards": 70,
        "rushes": 2,
        "rush_yards": 6,
        "passes": 2,
        "completions": 2,
        "pass_yards": 72,
        "pass_touchdowns": 1,
        "sacks": 1,
        "sack_yards": 8,
    }
    assert (home["defense"], away["defense"]) == (away["offense"], home["offense"])
    assert filled(away["other"]) == {
        "kick_returns": 1,
        "kick_return_yards": 22.5,
        "interception_yards": 9,
        "field_goals": 1,
        "two_points": 1,
        "two_points_made": 1,
    }
    assert (home["points"], away["points"]) == ([0, 3, 0, 0], [8, 0, 0, 0])
    stretch = {"number": "88", "name": "Stretch", "catches": 2, "catch_yards": 72, "catch_touchdowns": 1}
    assert stretch in map(filled, away["players"])
    assert [(d["team"], d["plays"], d["yards"], d["result"]) for d in box["drives"]] == [
        ("away", 4, 72.5, "touchdown"),
        ("home", 1, 0, "interception"),
        ("away", 1, 0, "missed_field_goal"),
        ("home", 1, -2, "punt"),
        ("away", 1, 2.5, "in_progress"),
    ]
    assert box["plays"][3] == {
        "period": 1,
        "clock": 662,
        "team": "away",
        "down": "2nd and 6½ at Owls 31",
        "score": None,
        "text": "Pass by #12 Lefty caught by #88 Stretch for 27 yd to Moose 42, out of bounds: first down",
    }
    assert "Owls receiving" in run("game", "stats", samples / "sheet-1.csv")


def test_a_paper_game_comes_in_and_goes_out_unchanged(run, samples, tmp_path):
    run("game", "export", samples / "sheet-1.csv", "--output", tmp_path / "a.game")
    run("game", "export", tmp_path / "a.game", "--output", tmp_path / "a.csv")
    run("game", "export", tmp_path / "a.csv", "--output", tmp_path / "b.csv")
    paper, exported = sheet.read_sheet(samples / "sheet-1.csv"), sheet.read_sheet(tmp_path / "a.csv")
    assert (exported.setup, exported.events[:-1]) == (paper.setup, paper.events)
    assert exported.state.clocks.game == paper.state.clocks.game
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_a_sheet_timed_on_a_longer_clock_still_reads_back(run, tmp_path):
    (tmp_path / "a.csv").write_text("play,roll,clock\nkickoff,70,30:00\n")
    run("game", "export", tmp_path / "a.csv", "--output", tmp_path / "b.csv")
    assert run("game", "check", tmp_path / "b.csv", "--json")["ball_on"] == 20


def test_the_log_keeps_what_was_undone_and_overruled(run, samples, tmp_path):
    run("game", "export", samples / "game-1.game", "--output", tmp_path / "log.json")
    log = json.loads((tmp_path / "log.json").read_text("utf-8"))
    assert (log["format"], log["id"]) == (1, store.read(samples / "game-1.game").id)
    said = [(entry["kind"], entry["label"]) for entry in log["entries"]]
    assert ("undo", "Timeout, Away") in said
    assert [label for _, label in said if "caught" in label] == [
        "Pass by #12 caught by #88 for 73 yd: touchdown, Away",
        "Overruled: Pass by #12 caught by #88 for 20 yd to Away 47, out of bounds: first down",
    ]


def test_users_text_stays_text(run, tmp_path):
    script, formula = "<script>alert(1)</script>'); DROP TABLE log;--", '=HYPERLINK("x","{{ 7*7 }}")'
    setup = Setup(BAEFL, Squad(script, {"7": "@Lefty"}), Squad(formula))
    with OpenGame.new(tmp_path / "a.game", setup) as open_game:
        open_game.do(Action(Do.ENTER, Row(PlayType.NOTE, value="-1+<b>\x1b[2J\n+2")))
    for suffix in ("csv", "html", "json"):
        run("game", "export", tmp_path / "a.game", "--output", tmp_path / f"a.{suffix}")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "<script>" not in page and "<b>" not in page and "&lt;script&gt;" in page and "{{ 7*7 }}" in page
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))]
    assert sheet.read_sheet(tmp_path / "a.csv").setup == setup
    assert json.loads((tmp_path / "a.json").read_text("utf-8"))["setup"]["home"]["name"] == script
    assert "\x1b" not in run("game", "stats", tmp_path / "a.game")


def test_an_export_never_destroys_a_game_or_its_own_sheet(run, refusal, samples, tmp_path):
    run("game", "export", samples / "sheet-1.csv", "--output", tmp_path / "a.game")
    run("game", "export", samples / "sheet-1.csv", "--output", tmp_path / "a.csv")
    for output, message in (
        ("a.game", "never overwritten"),
        ("a.csv", "the game itself"),
        ("a.pdf", "End its name in"),
        ("none/a.html", "folder that exists"),
    ):
        assert message in refusal("game", "export", tmp_path / "a.csv", "--output", tmp_path / output)
    assert "Leave out --rules" in refusal("game", "check", tmp_path / "a.game", "--rules", "miggle")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.csv", "a.game"]
