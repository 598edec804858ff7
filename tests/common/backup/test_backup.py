import json
import os
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from buzzref import main
from buzzref.home import note_league
from common import locks
from common.backup import leagues, manifest
from common.backup.unpacking import unpack
from common.errors import BadInput
from game import rulesets
from game.records import store
from gui.model.saved import saved_parts
from gui.model.settings import SettingsFile, saved_settings

TESTS = Path(__file__).parents[2]
SAMPLE = TESTS / "common/backup/samples/backup-1.zip"
GAME = "games/2026-03-07 Bären at Lions.game"
KEPT = {
    GAME: "game/records/samples/game-1.game",
    "speeds.json": "controller/board/samples/speeds-v1.json",
    "camera-usb.json": "vision/cameras/samples/camera-1.json",
    "boards/Den.field": "vision/samples/field-1.field",
    "seat.json": "league/samples/seat-1.json",
    "hosting/abc/host.json": "league/samples/host-1.json",
    "clips/one/play 0004.mov": "game/records/samples/sheet-1.csv",
}


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def home(buzzref_home):
    for name, sample in KEPT.items():
        (buzzref_home / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(TESTS / sample, buzzref_home / name)
    stored = json.loads((TESTS / "gui/samples/console-1.json").read_bytes())
    stored["unfinished"]["path"] = str(buzzref_home / GAME)
    (buzzref_home / "console.json").write_text(json.dumps(stored))
    return buzzref_home


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    def move():
        monkeypatch.setenv("BUZZREF_HOME", str(tmp_path / "new"))
        return tmp_path / "new"

    return move


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: path.read_bytes() for name, path in named.items() if manifest.is_data(name)}


def archive(path, files, listed=None, method=zipfile.ZIP_DEFLATED, **facts):
    sizes = listed or {name: len(data) for name, data in files.items()}
    items = [{"name": name, "size": size, "modified_s": 0} for name, size in sizes.items()]
    usual = {"format": "buzzref backup", "version": 1, "made": "2026-01-01", "home": "/h", "files": items}
    with zipfile.ZipFile(path, "w", method) as packed:
        packed.writestr(manifest.MANIFEST, json.dumps(usual | facts))
        for name, data in files.items():
            packed.writestr(f"data/{name}", data)
    return path


def test_everything_comes_back_on_another_computer(run, home, tmp_path, elsewhere):
    for scratch in ("reels/1.reel", "post/topic", "games/.one.game.lock", "console.lock"):
        (home / scratch).parent.mkdir(exist_ok=True)
        (home / scratch).touch()
    (home / "seat.json").chmod(0o600)
    os.utime(home / "clips/one/play 0004.mov", (1000, 1000))
    league = Path(shutil.copy(TESTS / "league/samples/format-1.league", tmp_path / "club"))
    (roster := tmp_path / "roster.csv").write_text("number,name\n")
    note_league(league)
    standings = run("league", "standings", league, "--json")
    assert "Saved 10 files" in run("backup", tmp_path / "all.zip", "--also", roster)
    assert (tmp_path / "all.zip").stat().st_mode & 0o077 == 0
    league.unlink()
    roster.unlink()
    new = elsewhere()
    assert str(new / "leagues/club") in run("restore", tmp_path / "all.zip")
    before, after = contents(home), contents(new)
    assert set(after) == {*before, "leagues/club", "extras/roster.csv"}
    assert all(after[name] == before[name] for name in KEPT if name != GAME)
    assert store.read(new / GAME).entries == store.read(home / GAME).entries
    assert run("league", "standings", new / "leagues/club", "--json") == standings
    assert saved_settings(new).unfinished.path == str(new / GAME)
    assert (new / "seat.json").stat().st_mode & 0o077 == 0
    assert (new / "clips/one/play 0004.mov").stat().st_mtime == 1000
    assert not league.exists()


def test_a_leagues_own_ruleset_comes_back_with_those_that_it_inherits(run, home, tmp_path, elsewhere):
    (ours := tmp_path / "ours.toml").write_text('inherits = ["miggle", "club.toml"]\nscrambles = 7')
    (club := tmp_path / "club.toml").write_text("timeouts = 9")
    file = SettingsFile(home)
    file.settings.ruleset, file.settings.unfinished = str(ours), None
    file.save()
    rules = rulesets.load(ours)
    run("backup", tmp_path / "b.zip")
    new = elsewhere()
    run("restore", tmp_path / "b.zip")
    assert saved_settings(new).ruleset == str(ours)
    ours.unlink()
    club.unlink()
    run("restore", tmp_path / "b.zip")
    assert rulesets.load(saved_settings(new).ruleset) == rules
    assert {path.name for path in (new / "extras").iterdir()} == {"ours.toml", "club.toml"}


def test_a_version_1_backup_is_restored(run, buzzref_home):
    run("restore", SAMPLE)
    assert saved_parts(buzzref_home, saved_settings(buzzref_home)).camera == "usb"
    assert store.read(Path(saved_settings(buzzref_home).unfinished.path)).entries
    assert "Club 620" in run("speed", "show")
    assert json.loads(run("league", "standings", buzzref_home / "leagues/club.league", "--json"))


def test_a_version_1_list_of_leagues_is_read_and_a_lost_league_is_named(run, home, tmp_path):
    shutil.copy(SAMPLE.with_name("leagues-1.json"), home / "leagues.json")
    assert leagues.known(home) == [Path("/home/pi/club.league")]
    assert "'/home/pi/club.league' is no longer there" in run("backup", tmp_path)
    (home / "leagues.json").write_text("[")
    note_league(tmp_path / "other")
    assert "damaged" in run("backup", tmp_path)
    assert len(list(tmp_path.glob("buzzref-*.zip"))) == 2


def test_a_restore_keeps_all_that_was_there(run, home, tmp_path):
    run("backup", tmp_path / "old.zip")
    old = contents(home)
    assert "Already as in the backup: 8 files" in run("restore", tmp_path / "old.zip")
    assert contents(home) == old
    newer = {"speeds.json": b"newer", GAME: b"newer", "games/new.game": b"new"}
    for name, data in (newer | {f"{GAME}-journal": b"hot"}).items():
        (home / name).write_bytes(data)
    told = run("restore", tmp_path / "old.zip")
    (aside,) = (home / "replaced").iterdir()
    assert str(aside) in told
    assert contents(aside) == {"speeds.json": b"newer", GAME: b"newer"}
    assert (aside / f"{GAME}-journal").exists() and not (home / f"{GAME}-journal").exists()
    assert (home / "games/new.game").exists() and (home / "speeds.json").read_bytes() == old["speeds.json"]


def test_a_restore_that_fails_half_way_is_undone(run, home, tmp_path):
    backup = archive(tmp_path / "b.zip", {"speeds.json": b"other", "new": b"new", "seat.json/x": b""})
    before = contents(home)
    assert "as it was" in run("restore", backup, status=2)
    assert contents(home) == before and not list(home.glob(".restoring*"))


def test_a_database_is_copied_between_two_changes(run, home, tmp_path, elsewhere):
    done, path = threading.Event(), home / "games/busy.game"
    database = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = 1; CREATE TABLE t (n, filler)")
    database.executemany("INSERT INTO t VALUES (0, zeroblob(3000))", [()] * 200)

    def play():
        while not done.wait(0.002):
            database.execute("UPDATE t SET n = n + 1")

    player = threading.Thread(target=play)
    player.start()
    try:
        with locks.as_console(home):
            for number in range(5):
                run("backup", tmp_path / f"{number}.zip")
    finally:
        done.set()
        player.join()
        database.close()
    new = elsewhere()
    for number in range(5):
        run("restore", tmp_path / f"{number}.zip")
        with closing(sqlite3.connect(new / "games/busy.game")) as copy:
            assert copy.execute("SELECT count(*), count(DISTINCT n) FROM t").fetchone() == (200, 1)


def test_a_damaged_game_and_an_odd_name_do_not_stop_a_backup(run, home, tmp_path):
    (home / GAME).write_bytes((home / GAME).read_bytes()[:200])
    (home / "a:b").touch()
    told = run("backup", tmp_path / "b.zip", "--no-clips")
    assert "Saved 7 files" in told and "saved as it is" in told and "'a:b'" in told


def test_a_backup_replaces_nothing_and_is_never_empty(run, home, tmp_path, elsewhere):
    (tmp_path / "only.zip").write_text("precious")
    assert "already exists" in run("backup", tmp_path / "only.zip", status=2)
    assert "Cannot write" in run("backup", tmp_path / "no/where.zip", status=2)
    assert "none.csv" in run("backup", tmp_path, "--also", "none.csv", status=2)
    elsewhere()
    assert "nothing to back up" in run("backup", tmp_path, status=2)
    assert [path.read_text() for path in tmp_path.glob("*.zip")] == ["precious"]


@pytest.mark.parametrize(("user", "words"), [(locks.as_console, "console is open"), (locks.as_host, "host")])
def test_nothing_is_restored_under_a_console_or_a_host(run, home, user, words):
    before = contents(home)
    with locks.as_host(home), user(home):
        assert words in run("restore", SAMPLE, status=2)
    assert contents(home) == before and not list(home.glob(".restoring*"))


@pytest.mark.parametrize(
    "name",
    ["../out", "/tmp/out", "a/../../out", "a\\..\\out", "C:out", ".hidden", "a//b", "logs/x", "g-journal"],
)
def test_an_unsafe_name_is_refused(run, buzzref_home, tmp_path, name):
    backup = archive(tmp_path / "b.zip", {"fine": b"", name: b"x"})
    assert "no place for" in run("restore", backup, status=2)
    assert contents(buzzref_home) == {} and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a Buzzref backup"),
        ({"listed": {"a": 1, "missing": 1}}, "damaged"),
        ({"listed": {"a": 0}}, "damaged"),
        ({"listed": {"a": 1, "a/b": 1}}, "no place for"),
        ({"listed": {"a": manifest.MOST_BYTES + 1}}, "at most"),
        ({"listed": dict.fromkeys(map(str, range(manifest.MOST_FILES + 1)), 0)}, "at most"),
        ({"method": zipfile.ZIP_BZIP2}, "damaged"),
    ],
)
def test_a_wrong_archive_is_refused(run, buzzref_home, tmp_path, changes, words):
    assert words in run("restore", archive(tmp_path / "b.zip", {"a": b"x"}, **changes), status=2)
    assert contents(buzzref_home) == {}


def test_other_files_a_long_list_and_a_full_disk_are_refused(run, monkeypatch, tmp_path):
    for other in (TESTS / "vision/samples/field-1.field", __file__):
        assert "not a Buzzref backup" in run("restore", other, status=2)
    assert "no file" in run("restore", tmp_path, status=2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    assert "no room" in run("restore", SAMPLE, status=2)
    monkeypatch.setattr(manifest, "MOST_LIST_BYTES", 200)
    assert "lists too many" in run("restore", SAMPLE, status=2)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    at=st.integers(-900, SAMPLE.stat().st_size),
    cut=st.sampled_from([0, 1, 4, 10**6]),
    put=st.binary(max_size=4),
)
def test_a_damaged_backup_is_refused_or_is_whole(tmp_path, at, cut, put):
    whole = SAMPLE.read_bytes()
    at %= len(whole)
    (tmp_path / "b.zip").write_bytes(whole[:at] + put + whole[at + cut :])
    try:
        unpacked = unpack(tmp_path / "b.zip", tmp_path)
    except BadInput as refusal:
        assert "b.zip" in str(refusal) and not list(tmp_path.glob(".restoring*"))
    else:
        with zipfile.ZipFile(SAMPLE) as sound:
            for item, path in unpacked.files:
                assert item.name == "console.json" or path.read_bytes() == sound.read(f"data/{item.name}")
