import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest

from common.database import is_database
from common.errors import BadInput
from controller.board.agreement import Agreement, Cause, Speed
from controller.calls.account import PlayNews
from controller.calls.call import Call, Kind, Notice, Remark
from game import history
from game.action import Action, Do
from game.offers.offer import Need, setting
from game.open_game import OpenGame, throw
from game.records import store
from game.records.game import Setup
from game.row import PlayType, Row
from scripts.measuring.game.kills import kill_once
from scripts.measuring.game.rules import BAEFL, house

TIMEOUT = Action(Do.ENTER, Row(PlayType.TIMEOUT, "home"))


class Clock:
    now_s = 5000.0

    def __call__(self):
        return self.now_s


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Owls at #1 Moose? 100%.game"


@pytest.fixture
def open_game(path, clock):
    """Away has the ball on its 20, and has called a run."""
    with OpenGame.new(path, Setup(BAEFL), clock) as open_game:
        open_game.do(Action(Do.CALL, play=PlayType.KICKOFF, roll=80))
        open_game.do(Action(Do.CALL, play=PlayType.RUN, figure=3))
        yield open_game


def test_a_play_from_the_rigs_reports(open_game):
    assert (open_game.switch, open_game.timed_run_s, open_game.play.carrier) == ("home", None, 3)
    open_game.board(True)
    open_game.hear(PlayNews())
    open_game.hear(PlayNews((Call(Kind.TACKLE, True, "Touch.", 1.0, 1.0, 65.5, 0.9),)))
    number = open_game.last.number
    open_game.board(False)
    assert (open_game.last.number, open_game.play) == (number, None)
    assert open_game.headline == "Away ball, 1st and 10 at Away 34½, left hash"
    assert open_game.undo_label == "Run for 14½ yd to Away 34½: first down"
    open_game.undo()
    assert (open_game.undo_label, open_game.redo_label) == ("Snap", "Run for 14½ yd to Away 34½: first down")


def test_a_trick_play_is_crossed_off_when_it_is_called(open_game):
    open_game.do(Action(Do.CALL, play=PlayType.TRICK))
    assert open_game.situation.trick_plays.away == 0


def test_figures_that_fall_together_count_once(open_game, clock):
    falls = PlayNews(notices=tuple(Notice(Remark.FELL_UNTOUCHED, 1.0, player, "Fell.") for player in (1, 2)))
    open_game.board(True)
    open_game.hear(falls)
    clock.now_s += 2
    open_game.hear(falls)
    assert open_game.state.speed.falls == 2


def test_a_lasting_drift_in_speed_offers_an_adjustment(open_game):
    open_game.do(Action(Do.AGREE_SPEED, speed=Speed(0.5, 10.0)))
    for yd_s in [10.0, None] * 5 + [8.0] * 4:
        open_game.pace(yd_s)
    assert not open_game.state.speed.offers
    open_game.pace(8.0)
    assert "20% slower" in open_game.state.speed.offers[0].reason


def test_a_double_press_counts_once(open_game, clock):
    open_game.do(TIMEOUT)
    open_game.do(TIMEOUT)
    clock.now_s += 1
    assert open_game.do(TIMEOUT).state.situation.timeouts.home == 1


def test_each_horn_sounds_once(open_game, clock):
    clock.now_s += 36
    assert (open_game.tick(), open_game.tick()) == (["offense_set_up"], [])
    clock.now_s += 36
    open_game.do(TIMEOUT)
    assert open_game.tick() == ["defense_set_up"]


def test_the_wall_clock_is_ignored(open_game, monkeypatch):
    open_game.board(True)
    monkeypatch.setattr("time.time", lambda: 0.0)
    assert open_game.state.clocks.game.left_s == 1200


def test_a_game_resumes_with_the_board_off_and_the_clocks_paused(open_game, clock, path, tmp_path):
    open_game.board(True)
    for _ in range(31):
        clock.now_s += 0.25
        open_game.tick()
    shutil.copy(path, tmp_path / "as the power failed.game")
    clock.now_s = 3.0
    with OpenGame(tmp_path / "as the power failed.game", clock) as again:
        clock.now_s += 600
        state = again.state
        assert (state.in_play, state.board_on, state.clocks.game.left_s) == (True, False, 1193)
        again.board(True)
        clock.now_s += 3
        assert again.state.clocks.game.left_s == 1190
        assert [again.undo().label for _ in range(3)] == ["Snap", "Call: run", "Kickoff: touchback"]


@pytest.mark.parametrize("game", range(2))
def test_a_kill_at_any_moment_loses_nothing_that_was_confirmed(path, game):
    assert all(kill_once(path, seed)[0] <= 2 for seed in range(3 * game, 3 * game + 3))


def test_every_write_is_synced_and_the_log_cannot_be_changed(open_game, path):
    assert open_game._record._database.execute("PRAGMA synchronous").fetchone() == (3,)
    with closing(sqlite3.connect(path)) as database:
        for change in ("DELETE FROM log", "UPDATE log SET entry = ''"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(change)


def test_an_action_does_the_same_work_however_long_the_game(open_game, clock):
    """Counted in SQLite's own steps. `scripts/bench-record` times it."""

    def work():
        steps = []
        open_game._record._database.set_progress_handler(lambda: steps.append(1), 1)
        clock.now_s += 1
        size = len(store._json(open_game.do(setting("home_score", 7))))
        open_game.undo(), open_game.redo(), open_game.offers(), open_game.undo_label
        return len(steps), size

    early = min(work(), work())
    for _ in range(40):
        work()
    late = work()
    assert late[0] == early[0] and late[1] < early[1] + 30


def test_a_full_disk_is_explained_and_nothing_is_lost(open_game, clock, path):
    database = open_game._record._database
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(BadInput, match=r"disk is full.*Everything before it is safe"):
        for points in range(1, 50):
            open_game.do(setting("home_score", points))
    assert open_game.state.situation.score.home == store.read(path).state.situation.score.home == points - 1
    database.execute("PRAGMA max_page_count = 100000")
    assert open_game.do(setting("home_score", points)).state.situation.score.home == points


def test_looking_at_a_game_leaves_a_writers_lock_in_place(open_game, path):
    peek = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('SELECT * FROM pulse')"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert is_database(path)
        assert b"locked" in subprocess.run([sys.executable, "-c", peek, path], capture_output=True).stderr


def test_a_second_copy_is_turned_away_but_may_read(open_game, path, run):
    opening = f"import pathlib, game.open_game as d; d.OpenGame(pathlib.Path({str(path)!r}))"
    assert (
        "open in another copy"
        in subprocess.run([sys.executable, "-c", opening], capture_output=True, text=True).stderr
    )
    with pytest.raises(BadInput, match="open in another copy"):
        OpenGame(path)
    assert run("game", "check", path, "--json")["ball_on"] == 20
    open_game.do(TIMEOUT)
    open_game.close()
    OpenGame(path).close()
    assert list(path.parent.iterdir()) == [path]


def test_a_file_from_a_newer_version_is_explained_and_left_alone(open_game, path, refusal):
    open_game.close()
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {store.FORMAT + 1}")
    saved = path.read_bytes()
    with pytest.raises(BadInput, match="newer Buzzref"):
        OpenGame(path)
    assert "Update Buzzref" in refusal("game", "stats", path)
    assert path.read_bytes() == saved


def test_other_and_damaged_files_are_explained(open_game, path, tmp_path, refusal):
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE other (x)")
    assert "not a Buzzref game" in refusal("game", "check", tmp_path / "other.db")
    (tmp_path / "cut.game").write_bytes(path.read_bytes()[:5000])
    assert "damaged" in refusal("game", "check", tmp_path / "cut.game")
    with pytest.raises(BadInput, match="does not exist"):
        OpenGame(tmp_path / "none.game")
    with pytest.raises(BadInput, match="never overwritten"):
        OpenGame.new(path, Setup(BAEFL))


def test_a_game_keeps_the_rules_that_it_was_played_under(path):
    OpenGame.new(path, Setup(house(timeouts=5, tackling="front_only"))).close()
    with OpenGame(path) as open_game:
        assert (open_game.rules, open_game.situation.timeouts.home) == (
            house(timeouts=5, tackling="front_only"),
            5,
        )


def test_the_first_format_of_game_opens_whole_and_plays_on(samples, tmp_path):
    game = store.read(samples / "game-1.game")
    assert (game.setup.home.name, game.setup.rules.scrambles, len(game.entries)) == ("Moose", 3, 23)
    assert [event.row.play for event in history.standing(game.entries)] == [
        *("note", "toss", "kickoff", "pass", "note", "note", "timeout"),
    ]
    assert game.state.speed.speed.yd_s == 9.5
    with OpenGame(shutil.copy(samples / "game-1.game", tmp_path / "copy.game")) as open_game:
        assert open_game.headline == "Owls ball, 1st and 10 at Owls 47, right hash"
        assert open_game.offers()[0].label == "Flip for the fumble"
        while open_game.undo_label:
            open_game.undo()
        assert open_game.situation.toss_due


def leaves(value, path=()):
    """Every value in a piece of JSON, by the keys that lead to it. A list or an object is its type."""
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    found = {place: leaf for key, part in parts for place, leaf in leaves(part, (*path, key)).items()}
    return found | {path: type(value)}


def test_no_field_of_the_first_format_of_game_is_dropped(samples):
    """A renamed field that has a default would be read as that default, with no error."""
    game = store.read(samples / "game-1.game")
    with closing(sqlite3.connect(f"{(samples / 'game-1.game').as_uri()}?mode=ro", uri=True)) as database:
        rows = database.execute("SELECT setup FROM game").fetchall()
        rows += database.execute("SELECT entry FROM log ORDER BY number").fetchall()
    for (text,), read in zip(rows, (game.setup, *game.entries), strict=True):
        again = json.loads(msgspec.json.encode(read, order="deterministic"))
        assert leaves(json.loads(text)).items() - leaves(again).items() == set()


def test_the_first_format_of_the_agreed_speed_reads_whole():
    """The words and values that the stored game happens not to use."""
    speed = {"level": 0.5, "yd_s": 9.5}
    stored = {
        "rules": {"falls_per_half": 3, "drift": 0.2, "drift_plays": 1},
        "changes": [{"speed": speed, "cause": c, "half": 2} for c in ("both_coaches", "falls", "low_speed")],
        "proposal": speed,
        "agreed_by": ["away", "home"],
        "half": 2,
        "falls": 1,
        "low_speed_upheld": True,
        "first_plays": [9.0],
        "last_plays": [8.0],
    }
    read = msgspec.convert(stored, Agreement)
    assert [change.cause for change in read.changes] == [Cause.BOTH_COACHES, Cause.FALLS, Cause.LOW_SPEED]
    again = json.loads(msgspec.json.encode(read, order="deterministic"))
    assert leaves(stored).items() <= leaves(again).items()


def test_dice_on_screen_cover_their_range():
    dice = random.Random(1)
    thrown = {need: {tuple(throw(need, dice).values()) for _ in range(1500)} for need in Need}
    assert thrown[Need.PERCENTILE] == {(roll,) for roll in range(1, 101)}
    assert thrown[Need.TWO_DICE] == {(10 * a + b,) for a in range(1, 7) for b in range(1, a + 1)}
    assert thrown[Need.DICE_SUM] == {(roll,) for roll in range(2, 13)}
    assert thrown[Need.COIN] == {("heads",), ("tails",)}
