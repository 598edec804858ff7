"""The room for clips: old games' are shrunk, then deleted, and the referee is told."""

import json
import os
import time
from pathlib import Path

import numpy as np
import pytest

from gui.model.replay import clip_room
from gui.model.replay.clip_room import ClipRoom
from gui.model.replay.clips import CLIP_BYTES
from gui.model.settings import ConsoleSettings, saved_settings
from vision.clip import Clip
from vision.frames import Frame
from vision.replay import Packed, save_clip
from vision.shrinking import can_shrink, shrink

SAMPLES = Path(__file__).parent / "samples"
TIMES_S = [0, 0.02, 0.04, 0.1, 0.12, 3.0, 3.02, 3.04]
TURF = np.random.default_rng(0).integers(60, 120, (12, 20, 3), np.uint8).repeat(8, 0).repeat(8, 1)


def film(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    save_clip((Packed.of(Frame(time_s, TURF)) for time_s in TIMES_S), path)
    return path


class Season:
    def __init__(self, folder, shrink_clip=shrink):
        self.room, self.told = ClipRoom(folder, 1e12, shrink_clip), []

    def play(self, game, play, idle=True):
        self.room.open_game = game
        path = film(self.room.folder / game / f"play {play}.mov")
        self.room.add(path)
        self.settle(idle)
        return path

    def settle(self, idle=True):
        for _ in range(2):
            self.told += self.room.step(idle)
            self.room.wait()

    def kept(self):
        return sorted(f"{path.parent.name}/{path.stem}" for path in self.room.folder.glob("*/*.mov"))


@pytest.fixture
def sizes(tmp_path, monkeypatch):
    """Of a clip as it is saved, and once shrunk. A game has two plays."""
    whole = film(tmp_path / "sample.mov").stat().st_size
    shrink(tmp_path / "sample.mov")
    monkeypatch.setattr(clip_room, "GAME_BYTES", 2 * whole)
    return whole, (tmp_path / "sample.mov").stat().st_size


@pytest.fixture
def season(tmp_path):
    return Season(tmp_path / "clips")


def test_a_shrunk_clip_keeps_its_frames_times_and_date(tmp_path):
    path = film(tmp_path / "play 1.mov")
    before = path.stat()
    shrink(path)
    assert path.stat().st_size < before.st_size / 3 and path.stat().st_mtime_ns == before.st_mtime_ns
    frames = list(Clip(path).frames())
    assert [frame.time_s for frame in frames] == pytest.approx(TIMES_S, abs=1e-4)
    assert max(np.abs(frame.image.astype(int) - TURF).mean() for frame in frames) < 8
    assert not can_shrink(path)


def test_twelve_games_are_kept_in_the_room_of_five_by_shrinking_the_oldest(season, sizes):
    season.room.budget_bytes = 5 * 2 * sizes[0]
    paths = [season.play(f"game {game}", play) for game in range(12) for play in (1, 2)]
    assert len(season.kept()) == 24 and not season.told
    whole = [can_shrink(path) for path in paths]
    assert whole == sorted(whole) and whole[-2:] == [True, True] and not whole[0]
    assert sum(path.stat().st_size for path in paths) <= season.room.budget_bytes


def test_the_usual_room_holds_twelve_long_games_even_of_noisy_video():
    game_bytes, shrinks_to = 80 * CLIP_BYTES, 1 / 5.6
    assert game_bytes <= clip_room.GAME_BYTES
    assert game_bytes * (1 + 11 * shrinks_to) < ConsoleSettings().clips_gb * 1e9


@pytest.mark.parametrize(("version", "stored", "now"), [(1, 4, 16), (1, 1, 1), (1, 0, 0), (2, 4, 4)])
def test_who_upgrades_gets_the_larger_room_unless_he_chose_his_own(version, stored, now, tmp_path):
    settings = json.loads((SAMPLES / f"console-{version}.json").read_text()) | {"clips_gb": stored}
    (tmp_path / "console.json").write_text(json.dumps(settings))
    assert saved_settings(tmp_path).clips_gb == now


def test_the_oldest_go_only_when_all_are_shrunk_and_each_game_is_named_once(season, sizes):
    whole, shrunk = sizes
    for play in ("1", "2 challenged", "3", "4"):
        season.play("first", play).with_name(f"play {play[0]}.json").touch()
    season.room.budget_bytes = whole + 3.5 * shrunk
    season.play("second", 1)
    assert season.kept() == ["first/play 2 challenged", "first/play 3", "first/play 4", "second/play 1"]
    season.play("second", 2)
    assert season.kept() == ["first/play 2 challenged", "second/play 1", "second/play 2"]
    assert [path.name for path in season.room.folder.glob("*/*.json")] == ["play 2.json"]
    assert len(season.told) == 1 and "'first'" in season.told[0]


def test_the_open_game_keeps_its_clips_when_challenged_ones_fill_the_room(season, sizes):
    season.room.budget_bytes = sizes[1]
    for play in (1, 2, 3):
        season.play("first", f"{play} challenged")
    newest = [season.play("second", play) for play in (1, 2, 3)]
    assert len(season.kept()) == 6 and all(map(can_shrink, newest)) and not season.told


def test_nothing_is_shrunk_or_deleted_during_a_play(season, sizes):
    old = season.play("first", 1)
    season.room.budget_bytes = 1
    season.play("second", 1, idle=False)
    assert can_shrink(old)
    season.settle()
    assert not old.exists()


@pytest.mark.parametrize("budget_bytes", [0, 1])
def test_a_slip_in_choosing_the_room_deletes_nothing_by_itself(season, budget_bytes):
    for game in ("first", "second"):
        season.play(game, 1)
    season.room = ClipRoom(season.room.folder, budget_bytes, shrink)
    season.settle()
    assert len(season.kept()) == 2 and can_shrink(season.room.folder / "second/play 1.mov")


def test_the_order_survives_a_wall_clock_that_goes_back(season, sizes):
    os.utime(season.play("first", 1), (time.time() + 86_400,) * 2)
    season.play("second", 1)
    season.room.budget_bytes = sizes[0] + 1.5 * sizes[1]
    season.play("third", 1)
    assert season.kept() == ["second/play 1", "third/play 1"]


def test_what_a_killed_console_left_half_written_is_cleared(season):
    old = season.play("first", 1)
    old.with_name(".buzzref-part-99999999-play 2.mov").write_bytes(b"half")
    season.play("second", 1)
    assert list(old.parent.iterdir()) == [old]


def test_shrinking_runs_in_a_process_of_its_own_and_passes_over_a_damaged_clip(tmp_path, sizes):
    season = Season(tmp_path / "clips", shrink_clip=None)
    damaged, old = season.play("first", 1), season.play("first", 2)
    damaged.write_bytes(b"Not a video.")
    season.room.budget_bytes = 3 * sizes[0]
    season.play("second", 1)
    season.room.close()
    # The encoder does not give the same bytes every time.
    assert old.stat().st_size == pytest.approx(sizes[1], rel=0.05) and sizes[1] < 0.9 * sizes[0]
    assert damaged.read_bytes() == b"Not a video."
