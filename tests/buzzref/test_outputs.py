"""No command writes over what a user made."""

import shutil
import zipfile
from pathlib import Path

import pytest

import buzzref
from tests.manual import parsers

TESTS = Path(__file__).parents[1]
SAMPLES = {
    "league": TESTS / "league/samples/format-2.league",
    "game": TESTS / "game/records/samples/game-1.game",
    "backup": TESTS / "common/backup/samples/backup-1.zip",
}
SIZES = "--length-mm 762 --width-mm 406 --end-zone-mm 76"
PLAY = "play.mp4 --field club.field --carrier 1,1 --offense dark --toward left"
WRITERS = [
    f"report {PLAY} --ruling none --output kept",
    f"calibrate empty.jpg {SIZES} --output kept",
    f"review {PLAY} --poses kept",
    f"review {PLAY} --picture kept.png",
    f"review {PLAY} --plot kept.png",
    f"review {PLAY} --slow-motion kept.mp4",
    "flash --output kept",
    "speed map --board simulated --plot kept.png",
    "clip frame play.mp4 --output kept.png",
    "camera usb --output kept.png",
]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("command", WRITERS)
def test_a_game_a_league_or_a_backup_is_refused_at_once(command, sample, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    words = command.split()
    kept = Path(shutil.copy(SAMPLES[sample], words[-1]))
    assert buzzref.main([*words, "--force"]) == 2
    assert "never overwritten" in capsys.readouterr().err
    assert kept.read_bytes() == SAMPLES[sample].read_bytes()


def test_another_file_needs_force_and_a_picture_then_replaces_a_picture(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    zipfile.ZipFile(TESTS / "controller/review/samples/play-1.report").extract("clip")
    Path("notes.png").write_text("Bears 21, Lions 7")
    words = ["clip", "frame", "clip", "--output", "notes.png"]
    assert buzzref.main(words) == 2
    assert "'notes.png' already exists" in capsys.readouterr().err
    assert Path("notes.png").read_text() == "Bears 21, Lions 7"
    assert buzzref.main([*words, "--force"]) == 0
    with Path("notes.png").open("ab") as picture:
        picture.write(b"another picture")
    assert buzzref.main(words) == 0
    assert not Path("notes.png").read_bytes().endswith(b"another picture")


def test_an_export_replaces_another_games_only_by_force(tmp_path, capsys):
    def export(game, *more):
        return buzzref.main(["game", "export", str(game), "--output", str(tmp_path / "week3.csv"), *more])

    sheet = TESTS / "game/records/samples/sheet-1.csv"
    assert (export(sheet), export(sheet)) == (0, 0)
    first = (tmp_path / "week3.csv").read_bytes()
    assert export(SAMPLES["game"]) == 2 and "--force" in capsys.readouterr().err
    assert (tmp_path / "week3.csv").read_bytes() == first
    assert export(SAMPLES["game"], "--force") == 0 and (tmp_path / "week3.csv").read_bytes() != first


def test_every_command_that_may_replace_a_file_takes_force():
    writers = {name for name in parsers.leaves() if parsers.flags(name) & {"--output", "--plot", "--picture"}}
    assert {name for name in writers if "--force" not in parsers.flags(name)} == {("game", "simulate")}
